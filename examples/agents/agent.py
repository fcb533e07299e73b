"""A cmd: agent that takes the legal actions in rotation.

playfield play wispbind --agent 'cmd:python3 examples/agents/agent.py'
"""

import json
import sys

for number, line in enumerate(sys.stdin):
    turn = json.loads(line)  # game, seat, observation, legalActions, gameOver
    if turn["gameOver"]:
        print("turns played:", number, file=sys.stderr)  # standard output is for actions alone
        break
    legal = turn["legalActions"]
    print(json.dumps(legal[number % len(legal)]), flush=True)

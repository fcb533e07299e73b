"""Plays Wispbind to its end with the official MCP client (pip install mcp), and prints the last step.

python examples/mcp/client.py playfield mcp
python examples/mcp/client.py http://127.0.0.1:8080/mcp
"""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters


async def play(where: str, *args: str) -> None:
    server = where if where.startswith("http") else StdioServerParameters(command=where, args=list(args))
    async with Client(server) as client:
        result = await client.call_tool("start_game", {"game": "wispbind", "seed": 7})
        while not (step := result.structured_content)["gameOver"]:
            action = {**step["legalActions"][0], "count": 30}
            result = await client.call_tool("act", {"session": step["session"], "action": action})
        print(json.dumps(step))


asyncio.run(play(*sys.argv[1:]))

// A cmd: agent that takes the legal actions in rotation.
//
// playfield play wispbind --agent 'cmd:node examples/agents/agent.mjs'

import { createInterface } from "node:readline";

let number = 0;
for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{game: string, seat: number, observation: unknown, legalActions: unknown[], gameOver: boolean}} */
  const turn = JSON.parse(line);
  if (turn.gameOver) {
    console.error("turns played:", number); // standard output is for actions alone
    break;
  }
  console.log(JSON.stringify(turn.legalActions[number++ % turn.legalActions.length]));
}

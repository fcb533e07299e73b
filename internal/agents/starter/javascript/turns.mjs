// Speaks to Playfield: a line of JSON comes in for each turn, and a line with the action goes out.

import { createInterface } from "node:readline";

/**
 * Plays one game. Standard output is for actions alone, so print with console.error.
 * @template Observation
 * @param {(obs: Observation, legalActions: object[]) => object} getAction
 */
export async function play(getAction) {
  for await (const line of createInterface({ input: process.stdin })) {
    const turn = JSON.parse(line);
    if (turn.gameOver) break;
    console.log(JSON.stringify(getAction(turn.observation, turn.legalActions)));
  }
}

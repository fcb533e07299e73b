// An Intricacy bot to start from. It feels its way to the bolt, and tries each move before it repeats one.
//
// Try it:  playfield play intricacy --agent . --set name=claw --show
// Rules:   playfield games intricacy
//
// The program is started afresh for each game. Print with console.error.

import { play } from "./turns.mjs";

/**
 * The parts of the observation that this bot reads. A cell is [x, y].
 * @typedef {{picture: string, boltArea: number[][], pieces: {kind: string, cells: number[][]}[]}} Observation
 */

const STEPS = { E: [1, 0], NE: [0, 1], NW: [-1, 1], W: [-1, 0], SW: [0, -1], SE: [1, -1] };

/** @type {Map<string, number>} */
const tried = new Map(); // by the lock's picture and the move

/**
 * The steps on a grid of hexagons to the nearest of some cells.
 * @param {number} x
 * @param {number} y
 * @param {number[][]} cells
 */
function distance(x, y, cells) {
  return Math.min(...cells.map(([cx, cy]) => Math.max(Math.abs(x - cx), Math.abs(y - cy), Math.abs(x - cx + y - cy))));
}

/** @param {Observation} obs */
function getAction(obs) {
  // The lock opens when the bolt area is empty. The first two pieces are the wrench and the hook.
  const bolt = [...obs.boltArea];
  for (const piece of obs.pieces.slice(2)) {
    if (piece.cells.some(([x, y]) => distance(x, y, obs.boltArea) === 0)) bolt.push(...piece.cells);
  }

  const moves = []; // further is how much further from the bolt each leads
  for (const tool of obs.pieces.slice(0, 2)) {
    const [x, y] = tool.cells[0];
    for (const [dir, [dx, dy]] of Object.entries(STEPS)) {
      moves.push({ type: tool.kind, dir, further: distance(x + dx, y + dy, bolt) - distance(x, y, bolt) });
    }
  }
  moves.push({ type: "turn", dir: "cw", further: 0 }, { type: "turn", dir: "ccw", further: 0 });

  // To do better: work out what each move would do to obs.pieces and obs.springs, and search.
  const rated = moves.map(({ type, dir, further }) => {
    const key = obs.picture + type + dir;
    return { action: { type, dir }, key, cost: 3 * (tried.get(key) ?? 0) + further };
  });
  const { action, key } = rated.reduce((best, other) => (other.cost < best.cost ? other : best));
  tried.set(key, (tried.get(key) ?? 0) + 1);
  return action;
}

await play(getAction);

// A Conveyor bot to start from. It sends the shooter that has the most to hit for its ammo.
//
// Try it:  playfield play conveyor --agent . --show
// Rules:   playfield games conveyor
//
// The program is started afresh for each game. Print with console.error.

import { play } from "./turns.mjs";

/**
 * The parts of the observation that this bot reads.
 * @typedef {{id: string, from: string, ok: boolean}} Choice
 * @typedef {object} Observation
 * @property {{cells: {x: number, y: number, color: string}[], columns: {id: string, color: string}[][]}} config
 *   the level as it began
 * @property {number[]} hits what is left of each cube of config.cells
 * @property {Record<string, number>} ammo by shooter
 * @property {Choice[]} available the shooters at the fronts of the columns and on the bench
 * @property {string} status
 */

/**
 * The cubes that are at an end of their row or column.
 * @param {Observation} obs
 */
function exposed(obs) {
  const cubes = obs.config.cells.filter((_, i) => obs.hits[i] > 0);
  /** @type {number[][]} */
  const rows = [];
  /** @type {number[][]} */
  const columns = [];
  for (const { x, y } of cubes) {
    rows[y] = [...(rows[y] ?? []), x];
    columns[x] = [...(columns[x] ?? []), y];
  }
  /** @type {(place: number, line: number[]) => boolean} */
  const atEnd = (place, line) => place === Math.min(...line) || place === Math.max(...line);
  return cubes.filter(({ x, y }) => atEnd(x, rows[y]) || atEnd(y, columns[x]));
}

/** @param {Observation} obs */
function getAction(obs) {
  if (obs.status === "lost") return { type: "continueRun" }; // only with boosters does a game go on after that
  const targets = exposed(obs);
  const colors = new Map(obs.config.columns.flat().map((shooter) => [shooter.id, shooter.color]));

  /** @param {Choice} choice */
  function worth(choice) {
    // A shooter that spends all its ammo needs no slot on the bench. To do better: look at who stands behind it.
    const hits = targets.filter((cube) => cube.color === colors.get(choice.id)).length;
    if (choice.from === "bench") return hits ? 2 : -1; // it gets its slot back, so it is safe to send if it can hit at all
    return Math.min(1, hits / obs.ammo[choice.id]);
  }

  const ready = obs.available.filter((choice) => choice.ok);
  if (ready.length === 0) return { type: "tick" };
  return { type: "launch", id: ready.reduce((best, other) => (worth(other) > worth(best) ? other : best)).id };
}

await play(getAction);

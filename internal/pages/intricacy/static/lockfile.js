// A draft as a lock file. Only Go reads one.

import { touching } from "./colours.js";
import { among, blocksOf, LETTERS, RAILS, STOP } from "./draft.js";
import { casing, cellNamed } from "./hex.js";
import { MOVE_CHARS, written } from "./view.js";

/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */

/**
 * Gives touching blocks different letters, by trial and error, the most crowded first.
 * @param {Cell[][]} blocks the frame first
 */
function letter(blocks) {
  const near = touching(blocks.map((cells) => ({ kind: "block", fixed: true, cells })));
  const order = [...blocks.keys()].slice(1).sort((a, b) => near[b].length - near[a].length);
  const letters = [LETTERS[0]];
  let tries = 100_000;
  /** @type {(n: number) => boolean} */
  const extend = (n) => {
    if (n === order.length) return true;
    for (const char of LETTERS.slice(1) + LETTERS[0]) {
      const exhausted = tries < 0;
      tries--;
      if (exhausted || near[order[n]].some((j) => letters[j] === char)) continue;
      letters[order[n]] = char;
      const complete = extend(n + 1);
      if (complete) return true;
    }
    letters[order[n]] = "";
    return false;
  };
  const complete = extend(0);
  if (!complete) throw new Error("too many blocks touch one another for a lock file’s five letters");
  return letters;
}

/**
 * @param {Draft} draft
 * @returns {{text: string, cellAt: (line: number, column: number) => Cell}}
 */
export function writeLock(draft) {
  const { frame, door, hook, wrench } = casing(draft.size);
  const chars = { ...draft.grid, [String(door)]: "'", [String(hook)]: "@", [String(wrench)]: "*" };
  const blocks = [frame, ...blocksOf(draft)];
  for (const [i, char] of letter(blocks).entries()) for (const cell of blocks[i]) chars[String(cell)] = char;
  const tracked = Object.values(chars).some((char) => among(STOP + RAILS, char) >= 0);
  const extras = [draft.rolling && "rolling", tracked && "tracks", draft.gaps.length && "gaps"].filter(Boolean);
  const header = [
    draft.title && `Title: ${draft.title}`,
    draft.advice && `Advice: ${draft.advice}`,
    extras.length && `With: ${extras.join(", ")}`,
    ...draft.gaps.map(([from, to]) => `Gap: ${from} ${to}`),
  ].filter(Boolean);
  const cells = Object.keys(chars).map(cellNamed);
  const [top, left] = [Math.max(...cells.map(([, y]) => y)), Math.min(...cells.map(([x, y]) => 2 * x + y))];
  /** @type {string[][]} */
  const rows = Array.from({ length: top - Math.min(...cells.map(([, y]) => y)) + 1 }, () => []);
  for (const [x, y] of cells) rows[top - y][2 * x + y - left] = String(chars[String([x, y])]);
  return {
    text: `${[...header, ...rows.map((row) => Array.from(row, (char = " ") => char).join(""))].join("\n")}\n`,
    cellAt(line, column) {
      const y = top - (line - 1 - header.length);
      return [(column - 1 + left - y) >> 1, y];
    },
  };
}

/** @type {(text: string, moves?: number[]) => string} */
export const withSolution = (text, moves) => (moves?.length ? `${text}Solution:\n${written(moves)}\n` : text);

/** The moves under a file's picture, which need not open it. One that is no move is -1. @type {(text: string) => number[] | undefined} */
export function solutionIn(text) {
  const [, line] = text.match(/^\s*Solution:\s*(\S.*)/m) ?? [];
  return line ? [...line.trim()].map((char) => MOVE_CHARS.indexOf(char)) : undefined;
}

// A draft as a lock file, and back.

import { touching } from "./colours.js";
import { at, blank, blocksOf, put, STOP, tidy, viewOf, WALL } from "./draft.js";
import { casing, cellNamed, step } from "./hex.js";

/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */

const LETTERS = '"#%&~'; // the frame takes the first
const MOVE_CHARS = ".luyhbn-+LUYHBN"; // by move
export const [MIN_SIZE, MAX_SIZE] = [4, 16];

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
      if (tries-- < 0 || near[order[n]].some((j) => letters[j] === char)) continue;
      letters[order[n]] = char;
      if (extend(n + 1)) return true;
    }
    letters[order[n]] = "";
    return false;
  };
  if (!extend(0)) throw new Error("too many blocks touch one another for a lock file’s five letters");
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
  const extras = [draft.rolling && "rolling", Object.values(chars).includes(STOP) && "tracks", draft.gaps.length && "gaps"].filter(Boolean);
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
export const withSolution = (text, moves) =>
  moves?.length ? `${text}Solution:\n${moves.map((move) => MOVE_CHARS[move]).join("")}\n` : text;

/** The gaps that "_" stands for, leaving those that the header names. @param {Draft} draft */
function readGaps(draft) {
  const marks = Object.keys(draft.grid).filter((key) => draft.grid[key] === "_");
  /** @type {(cell: Cell, d: number) => Cell} */
  const beyond = (cell, d) => (at(draft, cell) === "_" ? beyond(step(cell, d), d) : cell);
  if (!draft.gaps.length) {
    const lines = marks
      .map(cellNamed)
      .flatMap((cell) => [0, 1, 2].map((d) => /** @type {[Cell, Cell]} */ ([beyond(cell, d), beyond(cell, d + 3)])));
    draft.gaps = [...new Map(lines.map((ends) => [String(ends), ends])).values()];
  }
  for (const key of marks) delete draft.grid[key];
}

/** Numbers the blocks apart, but lets the largest that is fixed be the wall. @param {Draft} draft */
function numberBlocks(draft) {
  const blocks = viewOf(draft).pieces.filter(({ kind }) => kind === "block");
  const [wall] = blocks.filter(({ fixed }) => fixed).sort((a, b) => b.cells.length - a.cells.length);
  for (const [i, block] of blocks.entries()) for (const cell of block.cells) put(draft, cell, block === wall ? WALL : i + 1);
}

/**
 * Reads a file that the server has written, or, as far as it can, one that the server refused.
 * @param {string} text
 * @returns {Draft | undefined} nothing if it holds no picture of a fit size
 */
export function readLock(text) {
  const lines = text
    .split(/^\s*Solution:/m)[0]
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean);
  const first = lines.findIndex((line) => /^\s*([#%"&~])( \1){2}/.test(line));
  const [header, rows] = [lines.slice(0, first), lines.slice(first)];
  const half = (rows.length - 1) >> 1;
  if (first < 0 || rows.length > 50 || rows.some((row) => row.length > 200)) return undefined;
  const centre = (rows[half].search(/\S/) + rows[half].length - 1) >> 1;
  const marks = rows.flatMap((row, r) =>
    [...row.matchAll(/\S/g)].map(({ 0: char, index }) => ({ char, x: (index - centre + r - half) / 2, y: half - r })),
  );
  const draft = blank(Math.max(...marks.map(({ x }) => x)));
  if (draft.size < MIN_SIZE || draft.size > MAX_SIZE || marks.some(({ x }) => x % 1)) return undefined;
  const values = (/** @type {string} */ key) =>
    header.filter((line) => line.startsWith(`${key}:`)).map((line) => line.slice(key.length + 1).trim());
  Object.assign(draft, {
    title: values("Title")[0] ?? "",
    advice: values("Advice")[0] ?? "",
    rolling: values("With").join().includes("rolling"),
  });
  draft.gaps = values("Gap")
    .filter((ends) => /^-?\d+,-?\d+ -?\d+,-?\d+$/.test(ends))
    .map((ends) => /** @type {[Cell, Cell]} */ (ends.split(" ").map(cellNamed)));
  for (const { char, x, y } of marks) if (!"@*".includes(char)) put(draft, [x, y], LETTERS.includes(char) ? LETTERS.indexOf(char) : char);
  const { frame, door, hook, wrench } = casing(draft.size);
  for (const cell of [...frame, door, hook, wrench]) put(draft, cell);
  readGaps(draft);
  numberBlocks(tidy(draft));
  return draft;
}

// A lock being made, which need not be valid. Only the rules, in Go, say whether it is.

import { count } from "../../frame/dom.js";
import { around, between, casing, cellNamed, DIRS, distance, step } from "./hex.js";

/** @import {Cell} from "./hex.js" */
/** @import {Piece, Spring, View} from "./view.js" */

/**
 * @typedef {object} Draft
 * @property {number} size
 * @property {string} title
 * @property {string} advice
 * @property {boolean} rolling
 * @property {Record<string, string | number>} grid by cell, all but the frame and the tools: a lock file's character, or a block's number
 * @property {[Cell, Cell][]} gaps
 */

/**
 * What Go has made out of a lock file.
 * @typedef {Omit<Draft, "grid"> & {marks: {cell: Cell, char: string}[]}} Reading
 */

export const [MIN_SIZE, MAX_SIZE] = [4, 16];
export const LETTERS = '"#%&~'; // of blocks; the frame takes the first
export const WALL = 0; // the number that all walls share
export const [BALL, PIVOT, STOP] = "Oo|";
export const ARMS = "-'\\./`";
export const RAILS = "=;!";
/** Stretched, relaxed and compressed, each by direction. */
export const COILS = "s1zc()S7ZC[]$95D{}";

/** @type {(size: number) => Draft} */
export const blank = (size) => ({ size, title: "", advice: "", rolling: false, grid: {}, gaps: [] });
/** @type {(draft: Draft, cell: Cell) => string | number | undefined} */
export const at = (draft, cell) => draft.grid[String(cell)];
/** Where a cell's character comes in a list of them, or -1. @type {(chars: string, what: string | number | undefined) => number} */
export const among = (chars, what) => (typeof what === "string" ? chars.indexOf(what) : -1);
/** @type {(draft: Draft) => Cell[]} */
const cellsOf = (draft) => Object.keys(draft.grid).map(cellNamed);
/** @type {(draft: Draft) => number} */
export const freshBlock = (draft) => 1 + Math.max(WALL, ...Object.values(draft.grid).filter((what) => typeof what === "number"));

/** @type {(draft: Draft, cell: Cell, what?: string | number) => void} */
export function put(draft, cell, what) {
  if (what === undefined) delete draft.grid[String(cell)];
  else draft.grid[String(cell)] = what;
}

/** Compression is written at the root and stretch at the end. @type {(draft: Draft, run: Cell[], d: number, natural: number) => void} */
export function wind(draft, run, d, natural) {
  for (const [i, cell] of run.entries()) {
    const strain = i < natural - run.length ? 2 : run.length - i <= 2 * (run.length - natural) ? 0 : 1;
    put(draft, cell, COILS[6 * strain + d]);
  }
}

/** The cells of one number that touch, or that a gap joins. @param {Draft} draft */
export function blocksOf(draft) {
  const taken = new Set();
  /** @type {Cell[][]} */
  const blocks = [];
  for (const first of cellsOf(draft)) {
    if (typeof at(draft, first) !== "number" || taken.has(String(first))) continue;
    const cells = [first];
    taken.add(String(first));
    for (const cell of cells) {
      const across = draft.gaps.filter((ends) => ends.some((end) => distance(end, cell) === 0)).flat();
      for (const next of [...around(cell), ...across]) {
        if (at(draft, next) !== at(draft, first) || taken.has(String(next))) continue;
        taken.add(String(next));
        cells.push(next);
      }
    }
    blocks.push(cells);
  }
  return blocks;
}

/** @type {(draft: Draft) => Piece[]} */
function piecesOf(draft) {
  const { frame, hook, wrench } = casing(draft.size);
  /** @type {(kind: string, cells: Cell[], more?: Partial<Piece>) => Piece} */
  const piece = (kind, cells, more) => ({ kind, cells, fixed: ["frame", "block", "stop"].includes(kind), ...more });
  const holding = (/** @type {string} */ char) => cellsOf(draft).filter((cell) => at(draft, cell) === char);
  const gapsOf = (/** @type {Cell[]} */ cells) =>
    draft.gaps.filter(([from]) => cells.some((cell) => distance(cell, from) === 0)).flatMap((ends) => between(...ends));
  return [
    piece("wrench", [wrench]),
    piece("hook", [hook], { arms: ["NE"] }),
    piece("frame", frame),
    ...blocksOf(draft).map((cells) => piece("block", cells, { gaps: gapsOf(cells) })),
    ...holding(PIVOT).map((cell) => piece("pivot", [cell], { arms: DIRS.filter((_, d) => at(draft, step(cell, d)) === ARMS[d]) })),
    ...holding(BALL).map((cell) => piece("ball", [cell])),
    ...holding(STOP).map((cell) => piece("stop", [cell])),
  ];
}

/** Each unbroken run of coils between two pieces, and each track's rails. @type {(draft: Draft, pieces: Piece[]) => Spring[]} */
function springsOf(draft, pieces) {
  const owners = new Map(pieces.flatMap(({ cells }, i) => (i < 2 ? [] : cells.map((cell) => [String(cell), i]))));
  /** @type {Spring[]} */
  const springs = [];
  for (const [key, root] of owners) {
    const from = cellNamed(key);
    for (const [d, dir] of DIRS.entries()) {
      const rail = pieces[root].kind === "stop" && among(COILS, at(draft, step(from, d))) % 6 !== d;
      let [length, halves, to] = [0, 0, step(from, d)];
      for (; rail ? at(draft, to) === RAILS[d % 3] : among(COILS, at(draft, to)) % 6 === d; to = step(to, d)) {
        length++;
        halves += rail ? 0 : 2 ** Math.floor(among(COILS, at(draft, to)) / 6);
      }
      const end = owners.get(String(to));
      if (length && end !== undefined) springs.push({ root, end, from, to, dir, length, natural: halves >> 1, rail });
    }
  }
  return [...springs, ...carriedRailsOf(draft, pieces, owners)];
}

/**
 * The two rails of each track that runs between two cells of one block, with another block on it.
 * @type {(draft: Draft, pieces: Piece[], owners: Map<string, number>) => Spring[]} owners gives the piece on a cell
 */
function carriedRailsOf(draft, pieces, owners) {
  /** @type {Spring[]} */
  const rails = [];
  for (const [key, root] of owners) {
    const from = cellNamed(key);
    for (const [d, dir] of DIRS.entries()) {
      /** The first cell on from another that is not of a kind. @type {(cell: Cell, passes: (cell: Cell) => boolean) => Cell} */
      const beyond = (cell, passes) => (passes(cell) ? beyond(step(cell, d), passes) : cell);
      const isRail = (/** @type {Cell} */ cell) => at(draft, cell) === RAILS[d % 3];
      const to = beyond(step(from, d), isRail);
      const end = owners.get(String(to));
      if (end === undefined || end === root || pieces[end].kind !== "block") continue;
      const past = beyond(to, (cell) => owners.get(String(cell)) === end);
      const length = distance(from, to) - 1;
      const carried = owners.get(String(beyond(past, isRail))) === root && (length > 0 || isRail(past));
      if (carried) rails.push({ root, end, from, to, dir, length, natural: 0, rail: true });
    }
  }
  return rails;
}

/** A draft as the board draws it. @type {(draft: Draft) => View} */
export function viewOf(draft) {
  const { size, title, advice } = draft;
  const pieces = piecesOf(draft);
  const springs = springsOf(draft, pieces);
  for (const { end } of springs) if (pieces[end].kind === "block") pieces[end].fixed = false;
  return { size, title, advice, pieces, springs, boltArea: casing(size).boltArea, moves: 0, open: false, action: null, groups: [] };
}

/** The cells of arms with no pivot, of coils and rails in no spring or track, and of unknown characters. @param {Draft} draft */
export function looseMarks(draft) {
  const strung = new Set(viewOf(draft).springs.flatMap(({ from, to }) => between(from, to).map(String)));
  return cellsOf(draft).filter((cell) => {
    const [mark, arm] = [at(draft, cell), among(ARMS, at(draft, cell))];
    if (arm >= 0) return at(draft, step(cell, arm, -1)) !== PIVOT;
    return typeof mark === "string" && among(BALL + PIVOT + STOP, mark) < 0 && !strung.has(String(cell));
  });
}

/**
 * Takes away the arms, springs, rails and gaps that an edit has left hanging. Those that came loose in a file stay, to be mended.
 * @type {(draft: Draft, before: Draft) => Draft}
 */
export function tidy(draft, before) {
  draft.gaps = draft.gaps.filter(([from, to]) => typeof at(draft, from) === "number" && at(draft, from) === at(draft, to));
  const spared = new Set(looseMarks(before).map(String));
  for (const cell of looseMarks(draft)) if (!spared.has(String(cell))) put(draft, cell);
  return draft;
}

/** Keeps what fits inside a frame of another size. @type {(draft: Draft, size: number) => Draft} */
export function resized(draft, size) {
  const room = new Set(casing(size).room.map(String));
  return tidy({ ...draft, size, grid: Object.fromEntries(Object.entries(draft.grid).filter(([key]) => room.has(key))) }, draft);
}

/** Numbers the blocks apart, but lets the largest that is fixed be the wall. @param {Draft} draft */
function numberBlocks(draft) {
  const blocks = viewOf(draft).pieces.filter(({ kind }) => kind === "block");
  const [wall] = blocks.filter(({ fixed }) => fixed).sort((a, b) => b.cells.length - a.cells.length);
  for (const [i, block] of blocks.entries()) for (const cell of block.cells) put(draft, cell, block === wall ? WALL : i + 1);
}

/** The draft of a file that has been read. @type {(reading: Reading) => Draft} */
export function draftOf({ size, title, advice, rolling, marks, gaps }) {
  const draft = { ...blank(size), title, advice, rolling, gaps };
  for (const { cell, char } of marks) put(draft, cell, LETTERS.includes(char) ? LETTERS.indexOf(char) : char);
  numberBlocks(draft);
  return draft;
}

/** @type {import("../../frame/drafts.js").Kind<Draft>} */
export const LOCKS = {
  blank: () => blank(5),
  name: (draft) => `${draft.title || "Untitled"} · size ${draft.size}, ${count(piecesOf(draft).length - 3, "piece")}`,
};

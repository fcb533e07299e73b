// What the Go side sends, and the fifteen moves.

import { DIRS, step } from "./hex.js";

/** @import {Cell} from "./hex.js" */

/**
 * @typedef {object} Piece
 * @property {string} kind wrench, hook, block, ball, pivot, stop or frame
 * @property {boolean} fixed
 * @property {Cell[]} cells of a pivot or the hook, only the centre
 * @property {string[]} [arms]
 * @property {string} [momentum]
 * @property {Cell[]} [gaps]
 */
/** @typedef {{root: number, end: number, from: Cell, to: Cell, dir: string, length: number, natural: number, rail?: boolean}} Spring */
/** @typedef {{piece: number, dir: string}} Force */
/**
 * @typedef {object} Group
 * @property {string} phase player, environment or rolling
 * @property {string} outcome moved, resisted or blocked
 * @property {Force[]} forces the source's own first
 * @property {(Force & {at: Cell})[]} obstacles
 * @property {{kind: string, at: Cell[]}[]} clashes
 */
/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} advice
 * @property {number} size
 * @property {number} moves
 * @property {boolean} open
 * @property {Cell[]} boltArea
 * @property {Piece[]} pieces the wrench, the hook, then the rest
 * @property {Spring[]} springs
 * @property {number | null} action the last move; null after a jump
 * @property {Group[]} groups the forces of the last move
 * @property {boolean} [running] the wrench has a free way ahead, and so would ignore an order
 * @property {number[]} [trail] after a jump in play, every move so far
 */
/** @typedef {{lock: string}} Scene */
/** @typedef {{result: string, shortest: boolean, moves: number[], states: number, atLeast: number}} Answer */
/** @typedef {{moves: number, proved: boolean}} Par the shortest solution that was found, with 0 moves if none was */
/** @typedef {{type: string, dir?: string}} Move */

export const WRENCH = 0;
export const HOOK = 1;
export const TOOL_NAMES = ["wrench", "hook"];
export const FULL_SCORE = 1000;

/** By number. @type {Move[]} */
export const MOVES = [
  { type: "wait" },
  ...DIRS.map((dir) => ({ type: "hook", dir })),
  ...["cw", "ccw"].map((dir) => ({ type: "turn", dir })),
  ...DIRS.map((dir) => ({ type: "wrench", dir })),
];

export const MOVE_CHARS = ".luyhbn-+LUYHBN"; // by number

/** Moves as a lock file writes them. @type {(moves: number[]) => string} */
export const written = (moves) => moves.map((move) => MOVE_CHARS[move]).join("");

/** @type {Record<string, string>} */
export const DIR_WORDS = {
  E: "right",
  NE: "up and right",
  NW: "up and left",
  W: "left",
  SW: "down and left",
  SE: "down and right",
  cw: "clockwise",
  ccw: "counterclockwise",
};

/** @param {Move} move */
export function moveWords({ type, dir = "" }) {
  if (type === "wait") return "Wait";
  return `${{ hook: "Move the hook", turn: "Turn the hook", wrench: "Send the wrench" }[type]} ${DIR_WORDS[dir]}`;
}

/** Whether a move is an order that the running wrench would ignore. @type {(view: View, move: Move) => boolean} */
export const ignores = ({ running, pieces }, { type, dir }) => Boolean(running) && type === "wrench" && dir !== pieces[WRENCH].momentum;

/** Every cell that a piece covers, arms included. @type {(piece: Piece) => Cell[]} */
export const bodyOf = ({ cells, arms = [] }) => [...cells, ...arms.map((arm) => step(cells[0], DIRS.indexOf(arm)))];

// What a lesson is made of: steps, the conditions that lead from one to the next, and names for the parts of a lock.

import { middle, same } from "./hex.js";
import { bodyOf, HOOK, WRENCH } from "./view.js";

/** @import {Cell, Point} from "./hex.js" */
/** @import {Piece, View} from "./view.js" */

/** @typedef {Record<string, (view: View) => Point>} Names by word, where on the board it points */
/** @typedef {(view: View) => boolean} Condition */
/**
 * @typedef {object} Step
 * @property {string} say at most 130 characters, which is the room on a phone
 * @property {Condition} [when] of the position alone, so that undo needs no care; if unset, a tool is on the mark of the step before
 * @property {Piece} [mark] where a tool should go
 */
/** @typedef {{names?: Names, steps: Step[]}} Lesson the last step whose condition holds is the one that is said */

export const BOLT = 2; // its place among the pieces, in every lesson

/** @type {(piece: number, n?: number) => (view: View) => Point} */
export const part = (piece, n) => (view) => middle(bodyOf(view.pieces[piece])[n ?? 0]);
/** @type {(...cell: Cell) => () => Point} */
export const place = (x, y) => () => middle([x, y]);
/** The middle of a spring or a rail. @type {(i: number) => (view: View) => Point} */
export const coil = (i) => (view) => {
  const { from, to } = view.springs[i];
  return middle([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
};
/** @type {(view: View) => Point} */
export const gap = ({ pieces }) => middle(/** @type {Cell[]} */ (pieces[BOLT].gaps)[0]);

/** @type {(x: number, y: number, arm?: string) => Piece} */
export const hook = (x, y, arm = "NE") => ({ kind: "hook", fixed: false, cells: [[x, y]], arms: [arm] });
/** @type {(...cell: Cell) => Piece} */
export const wrench = (x, y) => ({ kind: "wrench", fixed: false, cells: [[x, y]] });

/** A piece's first cell passes a test. @type {(piece: number, test: (...cell: Cell) => boolean) => Condition} */
export const lies = (piece, test) => (view) => test(...view.pieces[piece].cells[0]);
/** A pivot no longer has an arm in the direction of its catch. @type {(pivot: number, dir: string) => Condition} */
export const turned = (pivot, dir) => (view) => !view.pieces[pivot].arms?.includes(dir);
/** @type {(view: View, mark: Piece) => boolean} */
export function isOn({ pieces }, mark) {
  const tool = bodyOf(pieces[mark.kind === "hook" ? HOOK : WRENCH]);
  return bodyOf(mark).every((cell, i) => same(cell, tool[i]));
}
/** The wrench starts at x = -4 in every lesson. @type {Condition} */
export const wrenchIsOut = lies(WRENCH, (x) => x > -4);
/** The hook no longer shuts the wrench in. @type {Condition} */
export const wayIsOpen = (view) => wrenchIsOut(view) || view.pieces[HOOK].cells[0][1] > view.pieces[WRENCH].cells[0][1];
/** @type {(first: Condition, second: Condition) => Condition} */
export const both = (first, second) => (view) => first(view) && second(view);

/** The words that any lock has. @type {Names} */
export const NAMES = {
  hook: part(HOOK),
  wrench: part(WRENCH),
  pocket({ boltArea, pieces }) {
    const taken = pieces.flatMap(bodyOf);
    return middle(boltArea.find((cell) => !taken.some((other) => same(cell, other))) ?? boltArea[0]);
  },
};

/** The words that every lesson has. @type {Names} */
export const LESSON_NAMES = { ...NAMES, arm: part(HOOK, 1), bolt: part(BOLT, 1), spring: coil(0), tail: part(BOLT, 4) };

/** @type {(lesson: Lesson, view: View) => Step} */
export function stepOf({ steps }, view) {
  const reached = steps.findLast(({ when }, i) => {
    const mark = steps[i - 1]?.mark;
    return when ? when(view) : mark && isOn(view, mark);
  });
  return reached ?? steps[0];
}

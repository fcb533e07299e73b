// What is wrong with a lock, in the editor's words: the rules' faults, and what plainly keeps a valid lock shut.

import { ARMS, among, at, COILS, looseMarks, RAILS, viewOf } from "./draft.js";
import { around, between, casing, DIRS, same, step } from "./hex.js";
import { bodyOf } from "./view.js";

/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Flaw
 * @property {string} heading
 * @property {string} words
 * @property {Cell} [cell] where it is, to be ringed
 * @property {Cell[]} [guide] a stroke that would mend it, to be drawn as an arrow
 */

const INVALID = "✕ Not valid";
export const STUCK = "✕ It cannot be opened";
const [E, W, SW] = [0, 3, 4];

/** The rules word these for someone who edits the file. @type {[RegExp, string][]} */
const REWORDED = [
  [/; give one end another letter/, ""],
  [/; the file has tabs.*/, ""],
  [/^found (.+?)(, which is no part| in words).*/, "$1 is no part of a lock"],
  [/^found .*"With: (\w+)".*/, "it has $1, but no line above the picture allows them"],
  [/^.*(With|Gap) line.*/, "a line above the picture is wrong"],
  [/^this arm.*/, "an arm has no pivot"],
  [/^this rail is on no track.*/, "a rail is on no track"],
  [/^this spring runs.*/, "a spring ends on nothing"],
  [/^this gap could join.*/, "a gap could join either of two blocks"],
  [/^the frame is broken.*/, "the frame is broken"],
  [/^this . joins the frame.*/, "a block is joined to the frame"],
  [/^this makes the size.*/, "a mark lies too far outside the frame"],
  [/^.* falls between two cells.*/, "a row of the picture is out of line"],
  [/^the picture needs at least.*/, "there is no whole picture of a lock"],
  [/^this spring has length.*/, "this spring is wound too tight or too slack"],
];

/** A fault of a lock file, without its line and column. @param {string} message */
export const reasonOf = (message) =>
  REWORDED.reduce((reason, [pattern, words]) => reason.replace(pattern, words), message.replace(/^(lock: )?(line \d+, column \d+: )?/, ""));

/** @type {(message: string, cellAt?: (line: number, column: number) => Cell) => Flaw} */
export function refusal(message, cellAt) {
  const [, line, column] = message.match(/^line (\d+), column (\d+): /) ?? [];
  const reason = reasonOf(message);
  return { heading: INVALID, words: `${reason[0].toUpperCase()}${reason.slice(1)}.`, cell: line ? cellAt?.(+line, +column) : undefined };
}

/** The first mark from a file that belongs to nothing. @type {(draft: Draft) => Flaw | undefined} */
export function looseFlaw(draft) {
  const [cell] = looseMarks(draft);
  if (!cell) return undefined;
  const mark = at(draft, cell);
  if (among(ARMS, mark) >= 0) {
    const words = "A pivot is missing. Place one in the ring, or erase its arms.";
    return { heading: INVALID, words, cell: step(cell, among(ARMS, mark), -1) };
  }
  const what = among(COILS, mark) >= 0 ? "in no whole spring" : among(RAILS, mark) >= 0 ? "on no whole track" : "no part of a lock";
  return { heading: INVALID, words: `The ringed mark is ${what}. Draw over it, or erase it.`, cell };
}

/** @param {number} size @returns {Cell} */
const holeOf = (size) => [size - (size >> 1), size >> 1];

/** @type {(size: number) => Flaw} */
export function noBolt(size) {
  const hole = holeOf(size);
  const guide = [step(hole, E), hole, step(hole, W), step(step(hole, W), SW)];
  return {
    heading: "Needs a bolt",
    words: "Choose Block, and drag along the arrow. A lock opens when its dashed pocket is empty.",
    guide,
  };
}

/** Whether a block may ever leave the pocket. One that hangs from a moving piece is given the benefit of the doubt.
 * @type {(view: View, bolt: number, fixed: Set<string>) => boolean} */
function mayLeave({ pieces, springs, boltArea }, bolt, fixed) {
  const held = springs.filter(({ end }) => end === bolt);
  if (held.some(({ root }) => pieces[root].kind === "block" && !pieces[root].fixed)) return true;
  return DIRS.some((_, d) => {
    for (let far = 1; ; far++) {
      const gives = held.every(({ dir, length, natural, rail }) => {
        const now = length + (dir === DIRS[d] ? far : dir === DIRS[(d + 3) % 6] ? -far : Number.NaN);
        return rail ? now >= 0 : now >= (natural + 1) >> 1 && now <= 2 * natural;
      });
      const cells = pieces[bolt].cells.map((cell) => step(cell, d, far));
      if (!gives || cells.some((cell) => fixed.has(String(cell)))) return false;
      if (!cells.some((cell) => boltArea.some((other) => same(cell, other)))) return true;
    }
  });
}

/** Whether the tools can get to anything that moves. @type {(view: View, fixed: Set<string>) => boolean} */
function inReach({ size, pieces, springs }, fixed) {
  const { door, room } = casing(size);
  const open = new Set(room.map(String).filter((key) => !fixed.has(key)));
  const reached = [door];
  for (const cell of reached) reached.push(...around(cell).filter((next) => open.delete(String(next))));
  const moving = [
    ...pieces.slice(3).flatMap((piece) => (piece.fixed ? [] : bodyOf(piece))),
    ...springs.flatMap(({ from, to }) => between(from, to)),
  ];
  return moving.some((cell) => reached.some((other) => same(cell, other)));
}

/** Why a valid lock that is shut must stay so, if that needs no search. @type {(draft: Draft) => Flaw | undefined} */
export function plainlyShut(draft) {
  const view = viewOf(draft);
  if (view.springs.some(({ end }) => view.pieces[end].kind === "frame")) return undefined; // then the pocket itself moves
  const fixed = new Set(view.pieces.flatMap(({ fixed, cells }) => (fixed ? cells.map(String) : [])));
  for (const [i, { kind, cells, fixed: still }] of view.pieces.entries()) {
    const cell = cells.find((cell) => view.boltArea.some((other) => same(cell, other)));
    if (!cell || kind === "ball") continue;
    if (kind !== "block") return { heading: STUCK, words: `A ${kind} can never leave the pocket. Move it, or erase it.`, cell };
    if (still) {
      const [tail] = cells.filter(([, y]) => y === cell[1]).sort(([a], [b]) => a - b);
      const guide = [step(tail, W, 3), tail];
      const clear = [1, 2, 3].every((far) => at(draft, step(tail, W, far)) === undefined && !fixed.has(String(step(tail, W, far))));
      const words = `The bolt is fixed, so the lock cannot be opened. Choose Spring, and drag ${clear ? "along the arrow" : "from a wall to the bolt"}.`;
      return { heading: "Needs a spring", words, ...(clear ? { guide } : { cell }) };
    }
    if (!mayLeave(view, i, fixed)) {
      return {
        heading: STUCK,
        words: "The bolt cannot slide clear of the pocket. It moves only along its spring or track, and not through a wall.",
        cell,
      };
    }
  }
  if (!inReach(view, fixed))
    return { heading: STUCK, words: "Walls keep the tools from all that moves. Erase a way in.", cell: casing(draft.size).door };
}

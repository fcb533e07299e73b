// Counts what an edit, or the opening of a file, has taken from a lock.

import { count } from "../../frame/dom.js";
import { at, COILS, LETTERS, looseMarks, viewOf, WALL } from "./draft.js";
import { between, same } from "./hex.js";
import { writeLock } from "./lockfile.js";
import { bodyOf } from "./view.js";

/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */

/** Each thing in a draft, by its name, with its cells. @type {(draft: Draft) => {name: string, cells: Cell[]}[]} */
function thingsIn(draft) {
  const { pieces, springs } = viewOf(draft);
  const each = (/** @type {string} */ name, /** @type {Cell[]} */ cells) => cells.map((cell) => ({ name, cells: [cell] }));
  const rails = springs.filter(({ rail }) => rail);
  return [
    ...pieces.slice(3).flatMap((piece) => {
      const name = piece.kind === "block" ? (at(draft, piece.cells[0]) === WALL ? "wall cell" : "block cell") : piece.kind;
      return [...each(name, piece.cells), ...each("arm", bodyOf(piece).slice(piece.cells.length))];
    }),
    ...springs.filter(({ rail }) => !rail).map(({ from, to }) => ({ name: "spring", cells: between(from, to) })),
    // A track is two rails, one from each stop.
    ...rails
      .filter(({ dir }) => ["E", "NE", "NW"].includes(dir))
      .map(({ end }) => ({ name: "track", cells: rails.filter((rail) => rail.end === end).flatMap(({ from, to }) => between(from, to)) })),
    ...draft.gaps.map((ends) => ({ name: "gap", cells: between(...ends) })),
    ...each("loose mark", looseMarks(draft)),
  ];
}

/**
 * What there is less of, as "2 arms".
 * @param {Draft} before
 * @param {Draft} after
 * @param {Cell[]} [meant] cells whose things were taken away on purpose
 */
export function losses(before, after, meant = []) {
  /** @type {Map<string, number>} */
  const lost = new Map();
  for (const { name, cells } of thingsIn(before)) {
    if (!cells.some((cell) => meant.some((other) => same(cell, other)))) lost.set(name, (lost.get(name) ?? 0) + 1);
  }
  for (const { name } of thingsIn(after)) lost.set(name, (lost.get(name) ?? 0) - 1);
  return [...lost].filter(([, n]) => n > 0).map(([name, n]) => count(n, name));
}

/** A picture's characters, with all letters as one and all coils as one. @type {(text: string, title: string) => string[]} */
function marksOf(text, title) {
  const [picture] = text.split(/^\s*Solution:/m);
  const rows = picture.split("\n").filter((line) => !/\S\S/u.test(line) && line.trim() !== title);
  return [...rows.join("").replace(/\s/g, "")].map((char) => (LETTERS.includes(char) ? LETTERS : COILS.includes(char) ? COILS : char));
}

/** How many characters of a file's picture its draft does not have. @type {(text: string, draft: Draft) => number} */
export function marksLeftOut(text, draft) {
  const open = draft.gaps.flatMap((ends) => between(...ends)).map(() => "_");
  const kept = [...marksOf(writeLock({ ...draft, title: "" }).text, ""), ...open];
  return marksOf(text, draft.title).filter((mark) => !kept.includes(mark) || !kept.splice(kept.indexOf(mark), 1)).length;
}

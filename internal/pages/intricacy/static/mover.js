// The Move tool, which takes a piece elsewhere with all that hangs on it, and never overwrites another.

import { at, freshBlock, put, viewOf, WALL, wind } from "./draft.js";
import { between, casing, DIRS, distance, same, step } from "./hex.js";
import { bodyOf } from "./view.js";

/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */
/** @import {Spring, View} from "./view.js" */

const FIRST = 3; // the pieces before it are the tools and the frame

/**
 * The pieces that go with a cell's: those that hang on them, the whole of a track, and a root of one cell that holds nothing else.
 * @type {(view: View, cell: Cell) => Set<number>}
 */
function loadAt({ pieces, springs }, cell) {
  const isHere = (/** @type {Cell} */ other) => same(cell, other);
  const pressed =
    springs.find(({ from, to }) => between(from, to).some(isHere))?.end ?? pieces.findIndex((piece) => bodyOf(piece).some(isHere));
  const load = new Set(pressed < FIRST ? [] : [pressed]);
  const isPeg = (/** @type {number} */ i) =>
    pieces[i].kind === "block" && pieces[i].cells.length === 1 && springs.filter(({ root, end }) => root === i || end === i).length === 1;
  for (const piece of load) {
    for (const { root, end, rail } of springs) {
      if (root === piece && end >= FIRST) load.add(end);
      if (end === piece && root >= FIRST && (rail || isPeg(root))) load.add(root);
    }
  }
  return load;
}

/**
 * The draft with a load shifted, or nothing if it does not fit. A spring whose root stays behind gets longer or shorter
 * if it is moved along its line. Otherwise it goes along, and gets a wall for a root if it finds none.
 * @type {(draft: Draft, view: View, load: Set<number>, by: Cell) => Draft | undefined}
 */
function shift(draft, { pieces, springs, size }, load, [across, up]) {
  /** @type {(cell: Cell) => Cell} */
  const shifted = ([x, y]) => [x + across, y + up];
  const [moved, room] = [structuredClone(draft), new Set(casing(size).room.map(String))];
  const isFree = (/** @type {Cell} */ cell) => room.has(String(cell)) && at(moved, cell) === undefined;
  const held = springs.filter(({ end }) => load.has(end));
  /** @param {Spring} spring */
  const keepsRoot = ({ root, from, to, dir }) =>
    !load.has(root) && distance(from, shifted(to)) > 1 && same(step(from, DIRS.indexOf(dir), distance(from, shifted(to))), shifted(to));
  const runs = (/** @type {Spring[]} */ some) => some.flatMap(({ from, to }) => between(from, to));
  const bodies = [...load].map((i) => bodyOf(pieces[i]));
  const carried = [...bodies, runs(held.filter((spring) => !keepsRoot(spring)))];

  for (const cell of [...bodies.flat(), ...runs(held)]) put(moved, cell);
  if (!carried.flat().map(shifted).every(isFree)) return undefined;
  for (const [i, cells] of carried.entries()) {
    const own = freshBlock(draft) + i; // so that a block does not join one that it comes to touch
    for (const cell of cells)
      put(moved, shifted(cell), typeof at(draft, cell) === "number" && at(draft, cell) !== WALL ? own : at(draft, cell));
  }
  for (const spring of held.filter(({ root }) => !load.has(root))) {
    const { from, to, dir, length, natural } = spring;
    const run = between(from, shifted(to));
    if (keepsRoot(spring)) {
      if (!run.every(isFree)) return undefined;
      wind(moved, run, DIRS.indexOf(dir), Math.min(2 * run.length, Math.max((run.length + 1) >> 1, natural + run.length - length)));
    } else if (isFree(shifted(from))) put(moved, shifted(from), WALL);
  }
  const isCarried = (/** @type {Cell} */ cell) => bodies.flat().some((other) => same(cell, other));
  moved.gaps = draft.gaps.map(([from, to]) => (isCarried(from) ? [shifted(from), shifted(to)] : [from, to]));
  return viewOf(moved).springs.length < springs.length ? undefined : moved;
}

/** The piece stays at the last cell of the path where it fits. @type {import("./tools.js").Tool["use"]} */
export function move(draft, path) {
  const [view, [x, y]] = [viewOf(draft), path[0]];
  const load = loadAt(view, [x, y]);
  if (!load.size) return "Start on a piece to move it. The frame and the tools stay where they are.";
  for (const [back, [u, v]] of path.toReversed().entries()) {
    const moved = u === x && v === y ? draft : shift(draft, view, load, [u - x, v - y]);
    if (!moved) continue;
    Object.assign(draft, moved);
    return back ? "There is no room for it there." : undefined;
  }
}

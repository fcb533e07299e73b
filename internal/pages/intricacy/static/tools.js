// The editor's tools. Each is given a copy of the draft as it was when the press began, and the cells passed over since.

import { ARMS, among, at, BALL, blocksOf, freshBlock, PIVOT, put, RAILS, STOP, viewOf, WALL, wind } from "./draft.js";
import { bearing, between, casing, DIRS, distance, middle, same, step } from "./hex.js";
import { move } from "./mover.js";

/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {`M${string}`} icon
 * @property {string} help
 * @property {(draft: Draft, path: Cell[]) => string | void} use it may say why it did not do what was asked
 */

/** @type {(draft: Draft, cells: Cell[]) => Cell[]} */
function inside(draft, cells) {
  const room = new Set(casing(draft.size).room.map(String));
  return cells.filter((cell) => room.has(String(cell)));
}

/** @type {(draft: Draft, cells: Cell[], what: string | number) => void} */
function paint(draft, cells, what) {
  for (const cell of inside(draft, cells)) put(draft, cell, what);
}

/** A stroke as a straight line, in the nearest of the six directions. @param {Cell[]} path */
function ruled(path) {
  const [from, last] = [path[0], path[path.length - 1]];
  const d = bearing(middle(from), middle(last));
  const to = step(from, d, distance(from, last));
  return { from, to, d, run: between(from, to) };
}

/** @type {Tool["use"]} */
function spring(draft, path) {
  const { from, to, d, run } = ruled(path);
  const pressed = viewOf(draft).springs.find((s) => !s.rail && between(s.from, s.to).some((cell) => same(cell, from)));
  if (pressed && same(from, to)) {
    const { length, natural } = pressed;
    return wind(
      draft,
      between(pressed.from, pressed.to),
      DIRS.indexOf(pressed.dir),
      natural < 2 * length ? natural + 1 : (length + 1) >> 1,
    );
  }
  if (!run.length || inside(draft, [...run, to]).length <= run.length) return "Drag a spring over three cells or more, inside the frame.";
  if (at(draft, from) === undefined) paint(draft, [from], WALL);
  if (at(draft, to) === undefined) put(draft, to, freshBlock(draft));
  wind(draft, run, d, run.length);
}

/** @type {Tool["use"]} */
function pivot(draft, [first, ...rest]) {
  const arm = among(ARMS, at(draft, first));
  if (arm >= 0 && !rest.length) return put(draft, first);
  const centre = arm >= 0 ? step(first, arm, -1) : first;
  paint(draft, [centre], PIVOT);
  for (const cell of rest.filter((cell) => distance(cell, centre) === 1)) paint(draft, [cell], ARMS[bearing(middle(centre), middle(cell))]);
}

/**
 * Makes a track's two stops one block, unless they are: by a bar along a side where there is room, or else by a gap.
 * @type {(draft: Draft, from: Cell, to: Cell, d: number, carrier: number) => void}
 */
function joinStops(draft, from, to, d, carrier) {
  put(draft, to, carrier);
  if (blocksOf(draft).some((cells) => [from, to].every((stop) => cells.some((cell) => same(cell, stop))))) return;
  const bars = [5, 1].map((side) => [from, ...between(from, to)].map((cell) => step(cell, (d + side) % 6)));
  const fits = (/** @type {Cell[]} */ bar) =>
    inside(draft, bar).length === bar.length && bar.every((cell) => (at(draft, cell) ?? carrier) === carrier);
  const bar = bars.find(fits);
  if (bar) paint(draft, bar, carrier);
  else draft.gaps.push([from, to]);
}

/** A stroke that begins on a block gives it the track to carry. @type {Tool["use"]} */
function track(draft, path) {
  const { from, to, d, run } = ruled(path);
  if (run.length < 2 || inside(draft, [from, ...run, to]).length < run.length + 2)
    return "Drag a track over four cells or more, inside the frame.";
  const begun = at(draft, from);
  const carrier = typeof begun === "number" && begun !== WALL ? begun : undefined;
  const isRider = (/** @type {Cell} */ cell) =>
    typeof at(draft, cell) === "number" && at(draft, cell) !== WALL && at(draft, cell) !== carrier;
  if (!run.some(isRider)) put(draft, run[0], freshBlock(draft));
  paint(
    draft,
    run.filter((cell) => !isRider(cell)),
    RAILS[d % 3],
  );
  if (carrier === undefined) paint(draft, [from, to], STOP);
  else joinStops(draft, from, to, d, carrier);
}

/** @type {Tool["use"]} */
function gap(draft, path) {
  const { from, to, run } = ruled(path);
  const block = at(draft, from);
  if (typeof block !== "number" || !run.length || !inside(draft, [to]).length)
    return "Start a gap on a block, and drag over three cells or more.";
  for (const cell of run) if (at(draft, cell) === block) put(draft, cell);
  put(draft, to, block);
  draft.gaps.push([from, to]);
}

/** @type {Tool["use"]} */
function erase(draft, path) {
  const crossed = (/** @type {Cell} */ cell) => at(draft, cell) === undefined && path.some((other) => same(cell, other));
  draft.gaps = draft.gaps.filter((ends) => !between(...ends).some(crossed));
  for (const cell of path) put(draft, cell);
}

/** @type {Tool["use"]} */
function block(draft, path) {
  const begun = at(draft, path[0]);
  paint(draft, path, typeof begun === "number" && begun !== WALL ? begun : freshBlock(draft));
}

/** @type {Tool[]} */
export const TOOLS = [
  {
    name: "Wall",
    icon: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM5 14l9-9M9 19l11-11",
    help: "Drag to paint walls, which never move.",
    use: (draft, path) => paint(draft, path, WALL),
  },
  {
    name: "Block",
    icon: "M12 3l8 4.5v9L12 21l-8-4.5v-9z",
    help: "Drag to draw a new block, or start on one to extend it. It stays grey and fixed until a spring ends on it.",
    use: block,
  },
  {
    name: "Spring",
    icon: "M2 12h2l2-6 4 12 4-12 4 12 2-6h2",
    help: "Drag in a line from the spring’s root to the block that it holds. Press a spring to wind it tighter, and at last to slacken it.",
    use: spring,
  },
  {
    name: "Pivot",
    icon: "M10 17a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM12 10.5L16 4M13.5 13.5H22M8 16.5L5 21",
    help: "Press to place a pivot, and drag out from it to add arms. Press an arm to take it off.",
    use: pivot,
  },
  {
    name: "Ball",
    icon: "M12 20a8 8 0 100-16 8 8 0 000 16zM8 11a4 4 0 013-3",
    help: "Press to place a ball.",
    use: (draft, path) => paint(draft, path.slice(-1), BALL),
  },
  {
    name: "Track",
    icon: "M3 6v12M21 6v12M3 10h18M3 14h18",
    help: "Drag in a line from one stop to the other, across the block that is to slide. Start on a block to have it carry the track. The original game has no tracks.",
    use: track,
  },
  {
    name: "Gap",
    icon: "M3 8h5v8H3zM16 8h5v8h-5zM11.5 12h1",
    help: "Drag in a line from a block to where it goes on. The cells between stay open. The original game has no gaps.",
    use: gap,
  },
  {
    name: "Erase",
    icon: "M9 20l-5-5L14 5l7 7-8 8zM9 20h12M9 10l7 7",
    help: "Drag to erase. The right button erases with any tool.",
    use: erase,
  },
  {
    name: "Move",
    icon: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    help: "Drag a piece to move it, with its arms and springs and all that hangs on it. By keys, hold Space and move the cursor.",
    use: move,
  },
];

// The grid. On the plane, neighbouring cells are one unit apart and y grows downwards.

import { apart } from "../../frame/paint.js";

/** @typedef {[number, number]} Cell */
/** @typedef {{x: number, y: number}} Point */

export const DIRS = ["E", "NE", "NW", "W", "SW", "SE"];
export const SIXTH = Math.PI / 3;
const ROW = Math.sqrt(3) / 2;
const CORNER = 1 / Math.sqrt(3); // from a cell's middle
const STEP_X = [1, 0, -1, -1, 0, 1];
const STEP_Y = [0, 1, 1, 0, -1, -1];

/** @type {(cell: Cell, d: number, count?: number) => Cell} */
export const step = ([x, y], d, count = 1) => [x + count * STEP_X[d], y + count * STEP_Y[d]];
/** @type {(cell: Cell) => Cell[]} */
export const around = (cell) => DIRS.map((_, d) => step(cell, d));
/** @type {(a: Cell, b?: Cell) => number} */
export const distance = ([x, y], [u, v] = [0, 0]) => Math.max(Math.abs(x - u), Math.abs(y - v), Math.abs(x + y - u - v));
/** @type {(a: Cell, b: Cell) => boolean} */
export const same = (a, b) => distance(a, b) === 0;
/** Undoes String(cell). @type {(key: string) => Cell} */
export const cellNamed = (key) => /** @type {Cell} */ (key.split(",").map(Number));
/** @type {(cell: Cell) => Point} */
export const middle = ([x, y]) => ({ x: x + y / 2, y: -y * ROW });
/** A point at some distance in a direction, which may be fractional. @type {(d: number, far?: number, from?: Point) => Point} */
export const along = (d, far = 1, from = { x: 0, y: 0 }) => ({
  x: from.x + far * Math.cos(d * SIXTH),
  y: from.y - far * Math.sin(d * SIXTH),
});
/** The nearest of the six directions. @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => (Math.round(Math.atan2(from.y - to.y, to.x - from.x) / SIXTH) + 6) % 6;
/** The cells strictly between two that are in line. @type {(from: Cell, to: Cell) => Cell[]} */
export const between = (from, to) =>
  Array.from({ length: Math.max(0, distance(from, to) - 1) }, (_, i) => step(from, bearing(middle(from), middle(to)), i + 1));

/** @param {Point} point */
export function cellAt(point) {
  const y = Math.round(-point.y / ROW) + 0;
  /** @type {Cell} */
  const near = [Math.round(point.x - y / 2) + 0, y];
  return around(near).reduce((best, cell) => (apart(middle(cell), point) < apart(middle(best), point) ? cell : best), near);
}

/**
 * Where a lock of some size has its frame and its pockets. The server checks every lock that is built on this.
 * @param {number} size
 */
export function casing(size) {
  const depth = (size >> 2) + 1;
  /** @type {Cell} */
  const hole = [size - (size >> 1), size >> 1];
  /** @type {(x: number, y: number) => Cell} */
  const byDoor = (x, y) => [x - hole[0], y - hole[1]];
  const [door, wrench, hook] = [byDoor(0, 0), byDoor(-1, 0), byDoor(0, -1)];
  const frame = [byDoor(-2, 1), byDoor(-2, 0), byDoor(-1, -1), byDoor(0, -2), byDoor(1, -2)];
  /** @type {Cell[]} */
  const boltArea = [];
  for (let i = 0; i < depth; i++) {
    for (let n = 0; n <= depth + i; n++) (i && n && n < depth + i ? boltArea : frame).push([hole[0] + depth - n, hole[1] + n - i]);
  }
  const room = [hole, ...boltArea];
  for (let x = -size; x <= size; x++) {
    for (let y = -size; y <= size; y++) {
      const far = distance([x, y]);
      if (far < size) room.push([x, y]);
      else if (far === size && !same([x, y], hole) && !same([x, y], door)) frame.push([x, y]);
    }
  }
  return { frame, boltArea, room, door, wrench, hook };
}

/**
 * The edge of some cells, drawn in a little and with its corners rounded.
 * @param {Cell[]} cells
 * @param {number} inset
 * @param {number} radius
 */
export function outline(cells, inset, radius) {
  const own = new Set(cells.map(String));
  const walked = new Set();
  const path = new Path2D();
  for (const first of cells) {
    for (const side of DIRS.keys()) {
      const corners = [];
      for (let [cell, d] = [first, side]; !own.has(String(step(cell, d))) && !walked.has(`${cell} ${d}`); ) {
        walked.add(`${cell} ${d}`);
        const [corner, next] = [along(d + 0.5, CORNER, middle(cell)), step(cell, (d + 1) % 6)];
        const hollow = own.has(String(next));
        corners.push(along(hollow ? d - 0.5 : d + 0.5, -inset / ROW, corner));
        [cell, d] = hollow ? [next, (d + 5) % 6] : [cell, (d + 1) % 6];
      }
      if (corners.length) round(path, corners, radius);
    }
  }
  return path;
}

/** @type {(path: Path2D, corners: Point[], radius: number) => void} */
function round(path, corners, radius) {
  const last = corners[corners.length - 1];
  path.moveTo((last.x + corners[0].x) / 2, (last.y + corners[0].y) / 2);
  for (const [i, { x, y }] of corners.entries()) {
    const next = corners[(i + 1) % corners.length];
    path.arcTo(x, y, next.x, next.y, radius);
  }
  path.closePath();
}

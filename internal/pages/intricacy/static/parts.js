// How each part of a lock looks. Lengths are in cells, and the light comes from the upper left.

import { apart, circle, speckle, TAU } from "../../frame/paint.js";
import { tint } from "./colours.js";
import { along, around, DIRS, middle, outline, SIXTH } from "./hex.js";

/** @import {Colour} from "./colours.js" */
/** @import {Cell, Point} from "./hex.js" */
/** @import {Piece, Spring} from "./view.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const INK = "#06080c";

/** @type {(g: Pen, style: string, width: number, path?: Path2D) => void} */
export function stroke(g, style, width, path) {
  Object.assign(g, { strokeStyle: style, lineWidth: width, lineCap: "round", lineJoin: "round" });
  if (path) g.stroke(path);
  else g.stroke();
}

/** @type {(g: Pen, style: string | CanvasGradient, path?: Path2D) => void} */
export function flood(g, style, path) {
  g.fillStyle = style;
  if (path) g.fill(path);
  else g.fill();
}

/** @type {(g: Pen, ...points: Point[]) => void} */
export function line(g, ...points) {
  g.beginPath();
  for (const { x, y } of points) g.lineTo(x, y);
}

/** @type {(g: Pen, by: Point, paint: () => void) => void} */
export function shifted(g, { x, y }, paint) {
  g.save();
  g.translate(x, y);
  paint();
  g.restore();
}

/** An arrowhead. @type {(g: Pen, tip: Point, d: number, size: number) => void} */
export const chevron = (g, tip, d, size) => line(g, along(d + 2.15, size, tip), tip, along(d - 2.15, size, tip));

/** An arm along +x: a finger that tapers from a round hub. */
const ARM = new Path2D("M0 -.25L1.08 -.15A.16 .16 0 0 1 1.08 .15L0 .25Z");
const PICK = new Path2D("M0 -.15L.6 -.04Q.8 0 .92 .08C1.14 .2 1.27 -.1 .93 -.33C1.55 -.26 1.5 .42 .96 .33Q.8 .3 .58 .2L0 .17Z");
const SPANNER = new Path2D("M.41 -.15L.02 -.15L-.08 0L.02 .15L.41 .15L.22 .38L-.22 .38L-.44 0L-.22 -.38L.22 -.38Z");

/** @type {WeakMap<Piece, Path2D>} */
const shapes = new WeakMap();

/**
 * A piece's silhouette where it lies.
 * @param {Piece} piece
 * @param {number} turn in sixths, counterclockwise
 */
export function shapeOf(piece, turn) {
  const { kind, cells, arms = [], fixed, momentum = "NE" } = piece;
  if (["block", "frame", "stop"].includes(kind)) {
    const shape = shapes.get(piece) ?? outline(cells, fixed ? 0.022 : 0.06, fixed ? 0.12 : 0.2);
    shapes.set(piece, shape);
    return shape;
  }
  const { x, y } = middle(cells[0]);
  const aimed = (/** @type {string} */ dir) => new DOMMatrix().translate(x, y).rotate(-60 * (DIRS.indexOf(dir) + turn));
  const path = new Path2D();
  if (kind === "wrench") path.addPath(SPANNER, aimed(momentum).scale(1, -1));
  else path.arc(x, y, kind === "hook" ? 0.35 : 0.39, 0, TAU);
  for (const arm of arms) path.addPath(kind === "hook" ? PICK : ARM, aimed(arm));
  return path;
}

/**
 * Fills a shape as a bevelled plate.
 * @type {(g: Pen, shape: Path2D, colour: Colour, at: Point, reach: number, texture?: () => void) => void}
 */
function plate(g, shape, colour, at, reach, texture) {
  stroke(g, INK, 0.06, shape);
  g.save();
  g.clip(shape);
  flood(g, tint(colour, 17), shape);
  shifted(g, { x: 0.03, y: 0.05 }, () => {
    flood(g, tint(colour, -15), shape);
    g.clip(shape);
    g.translate(-0.065, -0.115);
    const sheen = g.createLinearGradient(at.x - reach, at.y - reach, at.x + reach, at.y + reach);
    for (const [i, lighter] of [2, 8, -2, 3, -7].entries()) sheen.addColorStop(i / 4, tint(colour, lighter));
    flood(g, sheen, shape);
  });
  texture?.();
  g.restore();
}

/** @type {(g: Pen, at: Point, radius: number, colour: Colour, slot: number) => void} */
function screw(g, at, radius, colour, slot) {
  circle(g, at.x, at.y, radius);
  stroke(g, tint(colour, -22), radius * 0.5);
  flood(g, tint(colour, 16));
  line(g, along(slot, radius * 0.7, at), along(slot, -radius * 0.7, at));
  stroke(g, tint(colour, -24), radius * 0.32);
}

/** What never moves is hatched and screwed down. @type {(g: Pen, piece: Piece, colour: Colour) => void} */
export function drawFixed(g, piece, colour) {
  const { cells, kind } = piece;
  const hatch = () => {
    const slants = cells.map(middle).map(({ x, y }) => Math.round(x + y));
    g.beginPath();
    for (let x = Math.min(...slants) - 2, last = Math.max(...slants) + 2; x < last; x += 0.2) {
      g.moveTo(x - 22, 22);
      g.lineTo(x + 22, -22);
    }
    stroke(g, "#00000022", 0.035);
  };
  plate(g, shapeOf(piece, 0), colour, middle([0, 0]), 6, kind === "frame" ? undefined : hatch);
  if (kind === "stop") drawStop(g, cells[0]);
  const screwed = cells.filter(([x, y]) => (kind === "frame" ? (x - y) % 3 === 0 : x % 2 === 0 && y % 2 === 0));
  for (const cell of screwed.length ? screwed : [cells[0]]) screw(g, middle(cell), 0.11, colour, 3 * speckle(...cell));
}

/** The ring on a track's stop, which may be a cell of the block that carries the track. @type {(g: Pen, cell: Cell) => void} */
export function drawStop(g, cell) {
  const ring = outline([cell], 0.2, 0.08);
  stroke(g, INK, 0.11, ring);
  stroke(g, "#b6c0d0", 0.06, ring);
}

/** A dashed tie across each cell that a block spans and leaves empty. @type {(g: Pen, piece: Piece, colour: Colour) => void} */
export function drawGaps(g, { gaps = [], cells }, colour) {
  const own = new Set([...cells, ...gaps].map(String));
  g.setLineDash([0.07, 0.13]);
  for (const gap of gaps) {
    const near = around(gap).map((cell) => own.has(String(cell)));
    for (const d of [0, 1, 2].filter((d) => near[d] && near[d + 3])) {
      for (const side of [-0.24, 0.24]) {
        const at = along(d + 1.5, side, middle(gap));
        line(g, along(d, -0.55, at), along(d, 0.55, at));
        stroke(g, tint(colour, 8, 0.85), 0.05);
      }
    }
  }
  g.setLineDash([]);
}

/** @type {(g: Pen, piece: Piece, colour: Colour, turn: number) => void} */
export function drawMover(g, piece, colour, turn) {
  const { kind, cells, arms = [], momentum } = piece;
  const [shape, at] = [shapeOf(piece, turn), middle(cells[0])];
  if (kind === "ball") drawBall(g, shape, colour, at);
  else plate(g, shape, colour, at, kind === "block" ? 3 : 1.3);
  if (kind === "block") {
    for (const { x, y } of cells.map(middle)) {
      circle(g, x, y, 0.13);
      stroke(g, tint(colour, -13, 0.55), 0.035);
    }
  } else if (kind === "pivot") {
    for (const d of arms.map((arm) => DIRS.indexOf(arm) + turn)) {
      line(g, along(d, 0.48, at), along(d, 1, at));
      stroke(g, tint(colour, -17, 0.7), 0.06);
    }
    screw(g, at, 0.18, [215, 12, 60], turn + DIRS.indexOf(arms[0]));
  } else if (kind === "hook") {
    circle(g, at.x, at.y, 0.15);
    stroke(g, tint(colour, -30), 0.07);
    flood(g, "#141a24");
  }
  if (!momentum) return;
  for (const far of [0.62, 0.8]) {
    chevron(g, along(DIRS.indexOf(momentum), far, at), DIRS.indexOf(momentum), 0.2);
    stroke(g, INK, 0.13);
    stroke(g, "#fff", 0.07);
  }
}

/** @type {(g: Pen, shape: Path2D, colour: Colour, at: Point) => void} */
function drawBall(g, shape, colour, { x, y }) {
  const light = g.createRadialGradient(x - 0.13, y - 0.16, 0.02, x, y, 0.44);
  for (const [i, lighter] of [42, 8, -6, -28].entries()) light.addColorStop(i / 3, tint(colour, lighter));
  stroke(g, INK, 0.06, shape);
  flood(g, light, shape);
}

/**
 * A spring keeps its number of coils, so they crowd when it is compressed and part when it is stretched.
 * @type {(g: Pen, spring: Spring, from: Point, to: Point, colours: Colour[]) => void}
 */
export function drawSpring(g, { natural, rail, root, end }, from, to, colours) {
  const [start, finish] = [0.5, apart(from, to) - 0.5];
  g.save();
  g.translate(from.x, from.y);
  g.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  if (rail) drawRail(g, finish);
  else {
    drawCoils(g, start + 0.06, finish - 0.04, Math.max(1, natural) * 3, colours[end]);
    drawSeat(g, start - 0.2, 0.29, colours[root]);
    drawSeat(g, finish - 0.07, 0.27, colours[end]);
  }
  g.restore();
}

/** @type {(g: Pen, x: number, width: number, colour: Colour) => void} */
function drawSeat(g, x, width, colour) {
  g.beginPath();
  g.roundRect(x, -0.28, width, 0.56, 0.05);
  stroke(g, INK, 0.05);
  flood(g, tint(colour, 6));
}

/** @type {(g: Pen, finish: number) => void} */
function drawRail(g, finish) {
  for (let x = 0.75; x < finish; x += 0.5) {
    line(g, { x, y: -0.25 }, { x, y: 0.25 });
    stroke(g, "#4b5568", 0.1);
  }
  for (const y of [-0.15, 0.15]) {
    line(g, { x: 0.3, y }, { x: finish + 0.2, y });
    stroke(g, INK, 0.12);
    stroke(g, "#b6c0d0", 0.065);
  }
}

/** @type {(g: Pen, start: number, finish: number, coils: number, colour: Colour) => void} */
function drawCoils(g, start, finish, coils, colour) {
  const [back, front] = [new Path2D(), new Path2D()];
  const pitch = (finish - start) / (coils + 0.5);
  for (let half = 0; half <= 2 * coils; half++) {
    const [path, side] = half % 2 ? [back, -1] : [front, 1];
    for (let i = 0; i <= 6; i++) {
      const angle = (i * SIXTH) / 2;
      const x = start + (pitch * (half + i / 6)) / 2 + 0.055 * side * Math.sin(angle);
      path[i ? "lineTo" : "moveTo"](x, 0.27 * side * Math.cos(angle));
    }
  }
  const wire = Math.min(0.085, pitch * 0.5);
  const metal = /** @type {Colour} */ ([colour[0], 34, 68]);
  stroke(g, tint(metal, -34), wire, back);
  stroke(g, INK, wire + 0.045, front);
  stroke(g, tint(metal), wire, front);
  stroke(g, tint(metal, 24), wire * 0.3, front);
}

// The lock, as it is drawn in play, in the viewer, on the home page and in the editor.

import { count } from "../../frame/dom.js";
import { Backdrop, circle, Effects, easeOut, glow, write } from "../../frame/paint.js";
import { AMBER, drawDoor, drawFloor, drawWalls, isStill } from "./casing.js";
import { GREEN, Palette } from "./colours.js";
import { drawCrosses, drawGhosts, failureOf, posesAt, sounds, stopsOf } from "./forces.js";
import { middle, outline } from "./hex.js";
import { drawGaps, drawMover, drawSpring, drawStop, flood, shapeOf, shifted, stroke } from "./parts.js";
import { bodyOf } from "./view.js";

/** @import {Clock, Frame, Stage} from "../../frame/types.js" */
/** @import {Colour} from "./colours.js" */
/** @import {Cell, Point} from "./hex.js" */
/** @import {Pen} from "./parts.js" */
/** @import {Par, Scene, View} from "./view.js" */

const MARGIN = 0.85; // cells, from the middle of the outermost

export class LockBoard {
  view = /** @type {View} */ ({});
  /** By piece. @type {Colour[]} */
  colours = [];
  /** In play, the moves so far, by number. @type {number[]} */
  trail = [];
  /** In play, once the search for it has ended. @type {Par | undefined} */
  par;
  /** Paints over the lock, in cells. @type {((g: Pen, clock: Clock) => void) | undefined} */
  overlay;
  /** Writes over all else, in pixels. @type {((g: Pen, clock: Clock) => void) | undefined} */
  lettering;

  #palette = new Palette();
  #floor = new Backdrop();
  #walls = new Backdrop(); // over the floor, so that an edit need not paint both
  #still = "";
  #box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  #place = { x: 0, y: 0, scale: 1 };
  #effects;
  #stage;

  /** @param {Stage<Scene>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#effects = new Effects(stage);
  }

  /** Forgets the last lock's colours and extent, before another is shown. */
  reset() {
    this.#palette = new Palette();
    this.#box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  }

  /** @type {(frame: Frame<View>, before: Frame<View> | null) => void} */
  show({ view }, before) {
    this.view = view;
    this.colours = this.#palette.colour(view.pieces);
    this.#still = JSON.stringify(view.pieces.flatMap((piece, i) => (isStill(piece) ? [piece, this.colours[i]] : [])));
    this.trail = view.action === null ? (view.trail ?? []) : [...this.trail.slice(0, view.moves - 1), view.action];
    for (const { x, y } of view.pieces.flatMap(bodyOf).map(middle)) {
      const { left, right, top, bottom } = this.#box;
      this.#box = { left: Math.min(left, x), right: Math.max(right, x), top: Math.min(top, y), bottom: Math.max(bottom, y) };
    }
    if (!before) return this.#effects.clear();
    sounds(this.#stage.sound, view);
    if (view.open) this.#celebrate();
    const failure = failureOf(view);
    if (!failure) return;
    for (const { x, y } of stopsOf(failure)) this.#effects.burst(x, y, { color: AMBER, count: 5, reach: 0.5, size: 0.04, millis: 300 });
  }

  /** Where a cell is on the canvas. @param {Cell} cell */
  pixelOf(cell) {
    return this.pixelAt(middle(cell));
  }

  /** Where a point of the lock is on the canvas. @param {Point} at */
  pixelAt(at) {
    const { x, y, scale } = this.#place;
    return { x: x + scale * at.x, y: y + scale * at.y };
  }

  /** Where a pixel of the canvas is in the lock. @param {Point} pixel */
  pointAt(pixel) {
    const { x, y, scale } = this.#place;
    return { x: (pixel.x - x) / scale, y: (pixel.y - y) / scale };
  }

  /** @type {(g: Pen, clock: Clock) => boolean} */
  draw(g, clock) {
    const { view, colours } = this;
    const { left, right, top, bottom } = this.#box;
    const scale = Math.min(clock.width / (right - left + 2 * MARGIN), clock.height / (bottom - top + 2 * MARGIN));
    const [x, y] = [(clock.width - scale * (left + right)) / 2, (clock.height - scale * (top + bottom)) / 2];
    this.#place = { x, y, scale };
    this.#walls.draw(g, clock, `${x} ${y} ${scale} ${this.#still}`, (b) => {
      this.#floor.draw(b, clock, `${x} ${y} ${scale} ${view.size}`, (f) => {
        f.transform(scale, 0, 0, scale, x, y);
        drawDoor(f, view.size);
        drawFloor(f, view);
      });
      b.transform(scale, 0, 0, scale, x, y);
      drawWalls(b, view, colours);
    });
    g.save();
    g.transform(scale, 0, 0, scale, x, y);
    this.#drawMechanism(g, clock.blend);
    this.#drawPocket(g, view.open && clock.blend === 1);
    drawCrosses(g, view, clock.blend);
    this.overlay?.(g, clock);
    const playing = this.#effects.draw(g, clock.now);
    g.restore();
    if (this.par) this.#drawPar(g, clock, this.par);
    this.lettering?.(g, clock);
    return playing;
  }

  /** @type {(g: Pen, blend: number) => void} */
  #drawMechanism(g, blend) {
    const { view, colours } = this;
    const poses = posesAt(view, blend);
    const movers = [...view.pieces.entries()].filter(([, piece]) => !isStill(piece)).reverse(); // the tools last, on top
    /** @type {(cell: Cell, piece: number) => Point} */
    const carried = (cell, piece) => ({ x: middle(cell).x + poses[piece].x, y: middle(cell).y + poses[piece].y });
    for (const [i, piece] of movers) {
      shifted(g, { x: poses[i].x + 0.06, y: poses[i].y + 0.11 }, () => flood(g, "#0008", shapeOf(piece, poses[i].turn)));
      shifted(g, poses[i], () => drawGaps(g, piece, colours[i]));
    }
    for (const spring of view.springs) drawSpring(g, spring, carried(spring.from, spring.root), carried(spring.to, spring.end), colours);
    drawGhosts(g, view, colours, blend);
    for (const [i, piece] of movers) shifted(g, poses[i], () => drawMover(g, piece, colours[i], poses[i].turn));
    for (const { rail, root, from } of view.springs) {
      if (rail && view.pieces[root].kind !== "stop") shifted(g, poses[root], () => drawStop(g, from));
    }
  }

  /** The bolt area's edge is drawn over whatever lies in it. @type {(g: Pen, open: boolean) => void} */
  #drawPocket(g, open) {
    const edge = outline(this.view.boltArea, 0.01, 0.12);
    if (open) for (const { x, y } of this.view.boltArea.map(middle)) glow(g, GREEN, x, y, 1.3);
    stroke(g, "#000a", 0.12, edge);
    g.setLineDash(open ? [] : [0.13, 0.13]);
    stroke(g, open ? GREEN : "#fff0c4", 0.06, edge);
    g.setLineDash([]);
  }

  /** @type {(g: Pen, clock: Clock, par: Par) => void} */
  #drawPar(g, { width, height }, { moves, proved }) {
    const size = Math.max(10, Math.min(14, width / 42));
    const [x, y] = [width - 1.2 * size, height - 1.4 * size];
    const words = moves ? (proved ? "shortest way" : "one way found") : proved ? "it cannot be opened" : "no way found";
    write(g, words, x, y, { size, color: "#a9bcc6", weight: 600, align: "right" });
    if (moves) write(g, count(moves, "move"), x, y - 1.4 * size, { size: 1.3 * size, color: "#f3dfae", align: "right" });
  }

  #celebrate() {
    const { x, y } = middle(this.view.boltArea[0]);
    this.#effects.burst(x, y, { color: AMBER, count: 46, reach: 4.5, size: 0.09, fall: 1.5, millis: 1100, delay: 160 });
    if (this.#stage.reducedMotion) return;
    /** @type {import("../../frame/paint.js").Effect} */
    const ripple = (g, t) => {
      g.globalAlpha = 0.7 * (1 - t);
      circle(g, x, y, 2.2 * this.view.size * easeOut(t));
      stroke(g, GREEN, 0.22 * (1 - t));
    };
    for (const delay of [160, 320]) this.#effects.add(1000, ripple, delay);
  }
}

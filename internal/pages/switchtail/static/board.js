// Switchtail's board: the wheels between two moves, their links, and what is under the pointer.

import { Backdrop, circle, clamp, Effects, easeInOut, easeOut, glow, mix, write } from "../../frame/paint.js";
import { celebrate } from "./happenings.js";
import { drawOrder, drawPiece } from "./metal.js";
import { HOT, heatWord, isBench, pocketOf, spotOf, swapAt } from "./view.js";
import { drawDrive, drawHub, Gears, paintFloor } from "./wheels.js";

/** @import {Clock, Frame, Stage} from "../../frame/types.js" */
/** @import {Piece, Place, Point, Spot, View, Wheel} from "./view.js" */

const BENCH_MILLIS = 650; // for the benches to reach their new sites
const DRIVE_SPOKES = 6;
const FINGER = 22; // CSS pixels within which a press finds a link

/** @type {(a: Spot, b: Spot, t: number) => Spot} */
const along = (a, b, t) => ({ x: mix(a.x, b.x, t), y: mix(a.y, b.y, t) });
/** @type {(a: Spot, b: Spot) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class SmithyBoard {
  view = /** @type {View} */ ({});
  #before = this.view;
  /** The wheels as they were last drawn, by id. @type {Record<string, Wheel>} */
  #wheels = {};
  /** @type {{from: Wheel[], at: number} | undefined} */
  #moving;
  /** @type {{pointer?: Spot, hint?: {dir?: number, point?: string}}} */
  #marks = {};
  #place = { left: 0, top: 0, scale: 1 };
  #floor = new Backdrop();
  #gears = new Gears();
  #stage;
  #effects;

  /** @param {Stage<null>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#effects = new Effects(stage);
  }

  /**
   * @param {Frame<View>} frame
   * @param {Frame<View> | null} before
   */
  show({ view }, before) {
    [this.view, this.#before, this.#marks.hint] = [view, before?.view ?? view, undefined];
    this.#pose(0, performance.now());
    if (!before) {
      this.#moving = undefined;
      return this.#effects.clear();
    }
    const benchesMoved = view.events.some(({ type }) => type === "benchesMoved");
    if (benchesMoved && !this.#stage.reducedMotion) this.#moving = { from: before.view.wheels, at: performance.now() };
    celebrate(this.#effects, this.#stage, view, before.view);
  }

  /** @param {{pointer?: Spot, hint?: {dir?: number, point?: string}}} marks the pointer is on the canvas */
  mark(marks) {
    Object.assign(this.#marks, marks);
    this.#stage.wake();
  }

  /** Where on the canvas a link is. @param {string} id */
  linkAt(id) {
    const { left, top, scale } = this.#place;
    const { x, y } = along(...this.#ends(/** @type {Point} */ (this.view.points.find((point) => point.id === id))), 0.5);
    return { x: left + x * scale, y: top + y * scale };
  }

  /** @type {(centre: Spot, x: number, y: number) => number} */
  angleAbout = (centre, x, y) => Math.atan2(this.#onTable(x, y).y - centre.y, this.#onTable(x, y).x - centre.x);

  /**
   * What a point of the canvas is on: a link, a side of the drive wheel, or a wheel that can be dragged.
   * @param {number} x
   * @param {number} y
   */
  targetAt(x, y) {
    const [at, { drive }] = [this.#onTable(x, y), this.view.table];
    const gap = (/** @type {Point} */ point) => Math.min(...[0, 0.5, 1].map((t) => distance(at, along(...this.#ends(point), t))));
    const point = this.view.points
      .filter((link) => gap(link) < Math.max(30, FINGER / this.#place.scale))
      .sort((a, b) => gap(a) - gap(b))[0];
    const wheel = this.view.wheels.find((disc) => !isBench(disc.id) && distance(at, disc) < disc.radius && distance(at, disc) > 40);
    const dir = distance(at, drive) < drive.radius + 10 ? Math.sign(at.x - drive.x) : 0;
    return { point: /** @type {Point | undefined} */ (point), wheel, dir, angle: wheel ? this.angleAbout(wheel, x, y) : 0 };
  }

  /** @type {(x: number, y: number) => Spot} */
  #onTable = (x, y) => ({ x: (x - this.#place.left) / this.#place.scale, y: (y - this.#place.top) / this.#place.scale });
  /** @type {(place: Place, back?: number) => Spot} back is how far short of its place a turn still is */
  #spot = ({ wheel, position }, back = 0) => spotOf(this.#wheels[wheel], position - back * this.#wheels[wheel].sense);
  /** @type {(point: Point) => [Spot, Spot]} */
  #ends = ({ a, b }) => [this.#spot(a), this.#spot(b)];

  /**
   * Stands the wheels part of the way through a move.
   * @param {number} back how far the turn has yet to go, with the sign of its dir
   * @param {number} now
   */
  #pose(back, now) {
    const moved = this.#moving ? easeInOut((now - this.#moving.at) / BENCH_MILLIS) : 1;
    for (const [i, wheel] of this.view.wheels.entries()) {
      const from = this.#moving?.from[i] ?? wheel;
      const angle = mix(from.angle, wheel.angle, moved);
      this.#wheels[wheel.id] = { ...wheel, ...along(from, wheel, moved), angle, offset: wheel.offset - back * wheel.sense };
    }
    if (moved === 1) this.#moving = undefined;
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  draw(g, clock) {
    const { width, height, ratio, now, blend } = clock;
    const { view } = this;
    const { table } = view;
    const scale = Math.min(width / table.width, height / table.height);
    this.#place = { left: (width - table.width * scale) / 2, top: (height - table.height * scale) / 2, scale };
    const back = (view.events.find(({ type }) => type === "turned")?.dir ?? 0) * (1 - easeOut(blend));
    this.#pose(back, now);
    this.#floor.draw(g, clock, "", (b) => paintFloor(b, clock, scale));
    g.translate(this.#place.left, this.#place.top);
    g.scale(scale, scale);

    const { pointer, hint } = this.#marks;
    const target = pointer && this.targetAt(pointer.x, pointer.y);
    if (target) this.#stage.canvas.style.cursor = target.point || target.dir ? "pointer" : target.wheel ? "grab" : "";
    const look = { density: scale * ratio, coloured: table.spokeColours };
    this.#gears.draw(g, { ...table.drive, id: "drive", spokes: DRIVE_SPOKES, sense: 1, offset: -back }, look);
    drawDrive(g, table.drive, hint?.dir ?? target?.dir);
    for (const wheel of Object.values(this.#wheels)) {
      this.#gears.draw(g, wheel, look);
      drawHub(g, wheel, table.arrows);
    }
    this.#drawDents(g);
    const links = this.#moving ? view.points.filter(({ b }) => !isBench(b.wheel)) : view.points;
    for (const point of links) this.#drawLink(g, point, point === target?.point || point.id === hint?.point);
    const shoppe = this.#wheels.shoppe;
    for (const order of view.orders) {
      const position = order.position - back * shoppe.sense;
      drawOrder(g, order, { at: spotOf(shoppe, position), tag: spotOf(shoppe, position, 58), pocket: pocketOf("shoppe") });
    }
    const felt = this.#drawPieces(g, clock, back);
    for (const point of links) this.#drawWay(g, point);
    const playing = this.#effects.draw(g, now);
    if (felt) this.#drawReading(g, felt);
    return playing || Boolean(this.#moving) || (!this.#stage.reducedMotion && (felt?.heat ?? 0) > HOT);
  }

  /**
   * Marks the places that were just struck, which the next move spares.
   * @param {CanvasRenderingContext2D} g
   */
  #drawDents(g) {
    for (const position of this.view.struck) {
      const { x, y } = spotOf(this.#wheels.anvil, position, 66);
      circle(g, x, y, 12);
      g.fillStyle = "#14100e";
      g.fill();
      g.beginPath();
      g.rect(x - 8, y - 7, 16, 6);
      g.rect(x - 2, y - 7, 4, 16);
      g.fillStyle = "#d3dae6";
      g.fill();
    }
  }

  /**
   * A link rings the two pockets that it joins, and is lit when a piece can cross it.
   * @type {(g: CanvasRenderingContext2D, point: Point, chosen: boolean) => void}
   */
  #drawLink(g, point, chosen) {
    const [a, b] = this.#ends(point);
    const open = Boolean(swapAt(this.view, point));
    const way = Math.atan2(b.y - a.y, b.x - a.x);
    if (chosen) glow(g, "#aab4ff", along(a, b, 0.5).x, along(a, b, 0.5).y, 120);
    g.beginPath();
    g.arc(a.x, a.y, pocketOf(point.a.wheel) + 4, way + Math.PI / 2, way - Math.PI / 2);
    g.arc(b.x, b.y, pocketOf(point.b.wheel) + 3, way - Math.PI / 2, way + Math.PI / 2);
    g.closePath();
    Object.assign(g, {
      fillStyle: open ? "#4048d0b0" : "#262a6e70",
      strokeStyle: chosen ? "#fff" : open ? "#c3caff" : "#6a73d8",
      lineWidth: open ? 4.5 : 2.5,
    });
    g.fill();
    g.stroke();
    if (this.#place.scale < 0.45) return; // a phone has no keys to number
    const key = spotOf(this.#wheels[point.a.wheel], point.a.position, pocketOf(point.a.wheel) + 17);
    g.beginPath();
    g.roundRect(key.x - 11, key.y - 11, 22, 22, 5);
    g.fillStyle = open ? "#c3caff" : "#343a8c";
    g.fill();
    write(g, (this.view.points.indexOf(point) + 1) % 10, key.x, key.y + 1, { size: 17, color: open ? "#171a52" : "#c3caff" });
  }

  /**
   * An arrowhead for the way that a piece would cross.
   * @type {(g: CanvasRenderingContext2D, point: Point) => void}
   */
  #drawWay(g, point) {
    const move = swapAt(this.view, point);
    if (!move) return;
    const [from, to] = [this.#spot(move.from), this.#spot(move.to)];
    const [near, far] = [pocketOf(move.from.wheel), pocketOf(move.to.wheel)];
    const at = along(from, to, (1 + (near - far) / distance(from, to)) / 2);
    g.save();
    g.translate(at.x, at.y);
    g.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    const size = isBench(point.b.wheel) ? 7 : 11;
    g.beginPath();
    for (const [x, y] of [
      [-0.7, -1],
      [0.9, 0],
      [-0.7, 1],
    ])
      g.lineTo(x * size, y * size);
    g.fillStyle = "#ffffff";
    g.fill();
    g.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   * @param {number} back
   * @returns {(Piece & Spot) | undefined} the piece under the pointer, which trembles by its heat
   */
  #drawPieces(g, { now, blend }, back) {
    const swapped = this.view.events.find(({ type }) => type === "swapped");
    const pointer = this.#marks.pointer && this.#onTable(this.#marks.pointer.x, this.#marks.pointer.y);
    let felt;
    for (const piece of this.view.pieces.toSorted((a, b) => a.heat - b.heat)) {
      const was = this.#before.pieces.find(({ id }) => id === piece.id) ?? piece;
      let [at, pocket] = [this.#spot(piece, back), pocketOf(piece.wheel)];
      if (swapped?.piece === piece.id && swapped.from) {
        at = along(this.#spot(swapped.from), at, easeOut(blend));
        pocket = mix(pocketOf(swapped.from.wheel), pocket, blend);
      }
      if (pointer && !felt && distance(pointer, at) < pocket + 3) {
        felt = { ...piece, ...at };
        const tremble = this.#stage.reducedMotion || piece.heat <= HOT ? 0 : piece.heat / 18;
        at = { x: at.x + tremble * Math.sin(now / 11), y: at.y + tremble * Math.cos(now / 15) };
      }
      drawPiece(g, { ...piece, heat: mix(was.heat, piece.heat, blend), shape: mix(was.shape, piece.shape, blend) }, at, pocket);
    }
    return felt;
  }

  /** @type {(g: CanvasRenderingContext2D, piece: Piece & Spot) => void} */
  #drawReading(g, { x, y, shape, heat, quality }) {
    const size = 13 / this.#place.scale;
    const words = `shape ${shape} · ${heatWord(heat)} · quality ${this.view.exact ? "" : "~"}${quality}`;
    const half = 0.27 * size * words.length + size / 2;
    const at = { x: clamp(x, half, this.view.table.width - half), y: y < 130 ? y + 44 + size : y - 44 - size };
    g.beginPath();
    g.roundRect(at.x - half, at.y - size, 2 * half, 2 * size, size / 2);
    g.fillStyle = "#fff6e8";
    g.fill();
    write(g, words, at.x, at.y, { size, color: "#1b1410", weight: 600, maxWidth: 2 * half - size });
  }
}

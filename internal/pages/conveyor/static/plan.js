// Where everything stands, in CSS pixels, on a canvas of any shape.

import { clamp, TAU } from "../../frame/paint.js";

/** @import {Track, View} from "./view.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{x: number, y: number, size: number}} Spot a middle, and the size of a shooter that stands there */

/** The way out from each side, in quarter turns clockwise from the right. */
const OUTWARD = { right: 0, bottom: 1, left: 2, top: 3 };
const ROW = 1.12; // the height of a row of shooters, in shooters
const SMALLEST = 26; // pixels; a shooter that is smaller is hard to tap
const FINGER = 42; // pixels across a column that is easy to tap
const THUMBNAIL = 260; // pixels; a canvas no taller is only looked at
export const HEADING = 34; // pixels over the columns, when they are spread

/** The picture and the belt round it, as large as a box allows. */
export class Ring {
  /**
   * @param {Box} box
   * @param {Track} track
   * @param {number} ratio cells are a whole number of the device's pixels, to be sharp
   */
  constructor(box, track, ratio) {
    const snap = (/** @type {number} */ length) => Math.floor(length * ratio) / ratio;
    this.track = track;
    this.belt = clamp(0.078 * Math.min(box.width, box.height), 12, 56); // its width
    this.margin = 0.86 * this.belt; // from the picture to the belt's middle
    const rim = 2 * (this.margin + 0.68 * this.belt);
    const fit = Math.min((box.width - rim) / track.width, (box.height - rim) / track.height, 72);
    this.cell = Math.max(snap(fit), 1 / ratio);
    this.width = this.cell * track.width;
    this.height = this.cell * track.height;
    this.x = snap(box.x + (box.width - this.width) / 2);
    this.y = snap(box.y + (box.height - this.height) / 2);
    this.clockwise = (OUTWARD[track.sides[0]] + 1) % 4 === OUTWARD[track.sides[1]];
  }

  /**
   * A place on the belt, with the way that a rider aims there.
   * @param {number} pos in stations from the gate
   */
  at(pos) {
    const { sides, corners, gap, width, height } = this.track;
    const leg = Math.max(
      0,
      corners.findLastIndex(({ at }) => at <= pos),
    );
    const [side, corner] = [sides[leg], corners[leg].corner];
    const along = pos - corners[leg].at - gap / 2;
    const onSide = clamp(along, 0, side === "top" || side === "bottom" ? width : height);
    const spin = this.clockwise ? 1 : -1;
    const heading = ((OUTWARD[side] + spin) * TAU) / 4;
    const out = ((OUTWARD[side] + (gap ? (spin * (along - onSide)) / gap : 0)) * TAU) / 4;
    const x = this.x + (corner.endsWith("right") ? this.width : 0) + onSide * this.cell * Math.cos(heading);
    const y = this.y + (corner.startsWith("bottom") ? this.height : 0) + onSide * this.cell * Math.sin(heading);
    return { x: x + this.margin * Math.cos(out), y: y + this.margin * Math.sin(out), size: 1.12 * this.belt, aim: out + TAU / 2 };
  }

  /** The middle of the gate's corner. */
  get gate() {
    const { corner } = this.track.corners[0];
    const [across, down] = [corner.endsWith("right") ? 1 : -1, corner.startsWith("bottom") ? 1 : -1];
    const reach = this.margin / Math.SQRT2;
    const [x, y] = [this.x + this.width / 2, this.y + this.height / 2];
    return {
      x: x + across * (this.width / 2 + reach),
      y: y + down * (this.height / 2 + reach),
      size: 1.12 * this.belt,
      out: Math.atan2(down, across),
    };
  }

  /** @type {(x: number, y: number) => {x: number, y: number}} the middle of a cell */
  middle = (x, y) => ({ x: this.x + (x + 0.5) * this.cell, y: this.y + (y + 0.5) * this.cell });
}

/** The columns, with as many rows as fit. */
class Queues {
  /**
   * @param {Box} box
   * @param {number} columns
   * @param {number} rows to make room for
   */
  constructor(box, columns, rows) {
    this.box = box;
    this.pitch = Math.min(box.width / columns, 96);
    this.size = Math.min(0.76 * this.pitch, 68, Math.max(box.height / (ROW * rows + 0.56), Math.min(SMALLEST, box.height / 4)));
    this.rows = Math.max(1, Math.floor((box.height / this.size - 0.55) / ROW));
    this.left = box.x + (box.width - this.pitch * columns) / 2;
  }

  /** @type {(column: number, depth: number) => Spot} */
  at = (column, depth) => ({
    x: this.left + (column + 0.5) * this.pitch,
    y: this.box.y + this.size * (0.78 + ROW * depth),
    size: this.size * (depth ? 0.86 : 1),
  });
}

/** The bench's slots, in rows. */
class Bench {
  /**
   * @param {{x: number, y: number, width: number}} at
   * @param {number} slots
   * @param {number} largest the most that a slot may measure
   */
  constructor({ x, y, width }, slots, largest) {
    const rows = slots <= 8 ? 1 : Math.max(2, Math.round(Math.sqrt(slots / 6)));
    this.across = Math.max(1, Math.ceil(slots / rows));
    this.pitch = Math.min((width - 8) / this.across, rows > 1 ? (1.4 * largest) / rows : largest);
    this.stride = Math.min((width - 8) / this.across, 1.4 * this.pitch);
    this.box = { x, y, width, height: this.pitch * rows + 8 };
  }

  /** @type {(slot: number) => Spot} */
  at = (slot) => ({
    x: this.box.x + this.box.width / 2 + ((slot % this.across) - (this.across - 1) / 2) * this.stride,
    y: this.box.y + 4 + (Math.floor(slot / this.across) + 0.5) * this.pitch,
    size: 0.76 * this.pitch,
  });
}

/**
 * Puts the dock, which is the trays, the bench and the columns, beside the belt on a wide canvas and under it on a tall one.
 * @param {{width: number, height: number, ratio: number}} canvas
 * @param {Track} track
 * @param {View} view
 * @param {boolean} spread for a pick, the columns cover the bench, and as much more as they need
 */
export function planOf({ width, height, ratio }, track, view, spread) {
  const wide = width > 1.05 * height;
  const pad = clamp(0.024 * Math.min(width, height), 5, 18);
  const fingers = height > THUMBNAIL ? FINGER * Math.max(4, view.columns.length) : 0; // four leave room for the count of trays
  const split = wide
    ? Math.max(clamp(0.055 * view.columns.length, 0.31, 0.45) * width, Math.min(Math.max(width - height, fingers), 0.42 * width))
    : Math.min(width, 0.58 * height);
  const field = wide
    ? { x: split + pad, y: pad, width: width - split - 2 * pad, height: height - 2 * pad }
    : { x: pad, y: pad / 2, width: width - 2 * pad, height: split };
  const ring = new Ring(field, track, ratio);
  const tall = Math.min(field.height, Math.max(ring.height + 3.08 * ring.belt, 0.8 * height));
  const dockWidth = wide ? Math.min(split - pad, 440) : Math.min(width - 2 * pad, 520);
  const dock = wide
    ? { x: split - dockWidth, y: (height - tall) / 2, width: dockWidth, height: tall }
    : { x: (width - dockWidth) / 2, y: split + pad / 2, width: dockWidth, height: height - split - pad };
  const caption = clamp(0.085 * Math.min(dock.width, 1.1 * dock.height), 14, 28); // the line of words over the bench
  const bench = new Bench({ ...dock, y: dock.y + caption }, view.bench.length, Math.min(64, 0.2 * dock.height));
  const top = bench.box.y + bench.box.height + pad;
  const longest = Math.max(1, ...view.columns.map((column) => column.length));
  const floor = dock.y + dock.height;
  const room = clamp(SMALLEST * (ROW * longest + 0.6), dock.height - HEADING, floor - HEADING - pad);
  const queues = spread
    ? new Queues({ ...dock, y: floor - room, height: room }, view.columns.length, longest)
    : new Queues({ ...dock, y: top, height: floor - top }, view.columns.length, wide ? 5 : 3);
  return { ring, dock, caption, bench, queues };
}

/** @typedef {ReturnType<typeof planOf>} Plan */

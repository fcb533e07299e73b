// Which part of the table the canvas shows: all of it, or on a small screen one wheel close up.

import { clamp, easeInOut, mix } from "../../frame/paint.js";

/** @import {Spot} from "./view.js" */
/** @typedef {{left: number, top: number, scale: number}} Shot where the table's corner is, and CSS pixels to a table unit */

const SMALL = 0.45; // at a lesser scale, pieces are too small for a finger
const CLOSE = 540; // table units across a close-up: the largest wheel and a little more
const PAN_MILLIS = 320;

export class Camera {
  /** @type {Shot} */
  shot = { left: 0, top: 0, scale: 1 };
  /** The shot that it is moving to. */
  goal = this.shot;
  /** The whole table is too small to play on. */
  small = false;
  #from = this.shot;
  #at = Number.NEGATIVE_INFINITY;

  /**
   * Begins a glide to whatever it is next aimed at.
   * @param {number} now
   */
  glide(now) {
    [this.#from, this.#at] = [this.shot, now];
  }

  /**
   * @param {{width: number, height: number, now: number}} clock
   * @param {{width: number, height: number}} table
   * @param {Spot | undefined} subject what a close-up is of
   * @returns {boolean} whether it is still gliding
   */
  aim({ width, height, now }, table, subject) {
    const whole = Math.min(width / table.width, height / table.height);
    this.small = whole < SMALL;
    const scale = this.small && subject ? Math.min(width, height) / CLOSE : whole;
    /** @type {(room: number, size: number, middle?: number) => number} */
    const edge = (room, size, middle = 0) =>
      size * scale <= room ? (room - size * scale) / 2 : clamp(room / 2 - middle * scale, room - size * scale, 0);
    this.goal = { left: edge(width, table.width, subject?.x), top: edge(height, table.height, subject?.y), scale };
    const [from, to, t] = [this.#from, this.goal, easeInOut((now - this.#at) / PAN_MILLIS)];
    this.shot = { left: mix(from.left, to.left, t), top: mix(from.top, to.top, t), scale: mix(from.scale, to.scale, t) };
    return t < 1;
  }

  /** @type {(at: Spot) => Spot} */
  toTable = ({ x, y }) => ({ x: (x - this.shot.left) / this.shot.scale, y: (y - this.shot.top) / this.shot.scale });
  /** @type {(at: Spot) => Spot} */
  toCanvas = ({ x, y }) => ({ x: this.shot.left + x * this.shot.scale, y: this.shot.top + y * this.shot.scale });
}

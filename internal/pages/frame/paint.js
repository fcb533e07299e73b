// What boards share: easing, text, cached pictures, sparks and floating words.

/** @import {Clock} from "./types.js" */

export const TAU = 2 * Math.PI;
const FAMILY = 'Inter, "Segoe UI", Roboto, -apple-system, "Helvetica Neue", "Liberation Sans", Arial, sans-serif';

/** @type {(from: number, to: number, t: number) => number} */
export const mix = (from, to, t) => from + (to - from) * t;
/** The distance between two points. @type {(a: {x: number, y: number}, b: {x: number, y: number}) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(x: number, low?: number, high?: number) => number} */
export const clamp = (x, low = 0, high = 1) => Math.min(high, Math.max(low, x));
/** @type {(t: number) => number} */
export const easeOut = (t) => 1 - (1 - clamp(t)) ** 3;
/** @type {(t: number) => number} */
export const easeInOut = (t) => clamp(t) ** 2 * (3 - 2 * clamp(t));
/** The same number from 0 to 1 for the same arguments, for texture that holds still. @type {(a: number, b?: number) => number} */
export const speckle = (a, b = 0) => Math.abs(Math.sin(a * 127.1 + b * 311.7) * 43758.5453) % 1;

/**
 * Writes a line, centred on a point unless told otherwise.
 * @param {CanvasRenderingContext2D} g
 * @param {string | number} words
 * @param {number} x
 * @param {number} y
 * @param {{size: number, color: string, weight?: number, align?: CanvasTextAlign, outline?: string, maxWidth?: number}} style
 */
export function write(g, words, x, y, { size, color, weight = 700, align = "center", outline, maxWidth }) {
  g.font = `${weight} ${size}px ${FAMILY}`;
  g.textAlign = align;
  g.textBaseline = "middle";
  if (outline) {
    Object.assign(g, { strokeStyle: outline, lineWidth: size / 4, lineJoin: "round" });
    g.strokeText(String(words), x, y, maxWidth);
  }
  g.fillStyle = color;
  g.fillText(String(words), x, y, maxWidth);
}

/**
 * Begins a path that is a circle.
 * @type {(g: CanvasRenderingContext2D, x: number, y: number, radius: number) => void}
 */
export function circle(g, x, y, radius) {
  g.beginPath();
  g.arc(x, y, Math.max(0, radius), 0, TAU);
}

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/**
 * Draws a soft light. It is far cheaper than shadowBlur.
 * @type {(g: CanvasRenderingContext2D, color: string, x: number, y: number, radius: number) => void} the colour is #rrggbb
 */
export function glow(g, color, x, y, radius) {
  let sprite = glows.get(color);
  if (!sprite) {
    sprite = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
    const s = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
    const light = s.createRadialGradient(64, 64, 0, 64, 64, 64);
    for (const [i, alpha] of ["ff", "90", "48", "20", "0a", "00"].entries()) light.addColorStop(i / 5, color + alpha);
    s.fillStyle = light;
    s.fillRect(0, 0, 128, 128);
    glows.set(color, sprite);
  }
  g.drawImage(sprite, x - radius, y - radius, 2 * radius, 2 * radius);
}

/** A picture of the whole canvas that is painted again only when its size or its key changes. */
export class Backdrop {
  #canvas = document.createElement("canvas");
  #key = "";

  /**
   * @param {CanvasRenderingContext2D} g with no transform of yours
   * @param {Clock} clock
   * @param {string | number} key
   * @param {(g: CanvasRenderingContext2D) => void} paint
   */
  draw(g, { width, height }, key, paint) {
    const [across, down] = [g.canvas.width, g.canvas.height];
    if (this.#key !== `${across} ${down} ${key}`) {
      this.#key = `${across} ${down} ${key}`;
      const b = /** @type {CanvasRenderingContext2D} */ (Object.assign(this.#canvas, { width: across, height: down }).getContext("2d"));
      b.scale(across / width, down / height);
      paint(b);
    }
    g.drawImage(this.#canvas, 0, 0, width, height);
  }
}

/** @typedef {(g: CanvasRenderingContext2D, t: number) => void} Effect t runs from 0 to 1 */

const MAX_EFFECTS = 300;

/** Things that play out and are gone, in whatever units the board draws in. */
export class Effects {
  /** @type {{from: number, millis: number, effect: Effect}[]} */
  #playing = [];
  #stage;

  /** @param {{reducedMotion: boolean}} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /**
   * @param {number} millis
   * @param {Effect} effect
   * @param {number} [delay] in milliseconds
   */
  add(millis, effect, delay = 0) {
    if (this.#playing.length >= MAX_EFFECTS) this.#playing.shift();
    this.#playing.push({ from: performance.now() + delay, millis, effect });
  }

  /**
   * Throws sparks, unless motion is reduced.
   * @param {number} x
   * @param {number} y
   * @param {{color: string, count: number, reach: number, size: number, fall?: number, millis?: number, delay?: number}} burst
   */
  burst(x, y, { color, count, reach, size, fall = 0, millis = 550, delay = 0 }) {
    if (this.#stage.reducedMotion) return;
    const sparks = Array.from({ length: count }, () => ({ angle: TAU * Math.random(), far: reach * mix(0.3, 1, Math.random()) }));
    /** @type {Effect} */
    const effect = (g, t) => {
      g.globalAlpha = 1 - t * t;
      g.fillStyle = color;
      for (const { angle, far } of sparks) {
        const out = far * easeOut(t);
        circle(g, x + out * Math.cos(angle), y + out * Math.sin(angle) + fall * t * t, size * (1 - 0.7 * t));
        g.fill();
      }
    };
    this.add(millis, effect, delay);
  }

  /**
   * Shows words that drift up and fade.
   * @param {string} words
   * @param {number} x
   * @param {number} y
   * @param {{size: number, color: string, millis?: number, delay?: number}} style
   */
  float(words, x, y, { size, color, millis = 1000, delay = 0 }) {
    /** @type {Effect} */
    const effect = (g, t) => {
      g.globalAlpha = clamp(3 * (1 - t));
      write(g, words, x, y - (this.#stage.reducedMotion ? 0 : 1.2 * size * easeOut(t)), { size, color, outline: "#000a" });
    };
    this.add(millis, effect, delay);
  }

  clear() {
    this.#playing = [];
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {number} now
   * @returns {boolean} whether any is still playing
   */
  draw(g, now) {
    this.#playing = this.#playing.filter(({ from, millis }) => now < from + millis);
    for (const { from, millis, effect } of this.#playing) {
      if (now < from) continue;
      g.save();
      effect(g, (now - from) / millis);
      g.restore();
    }
    return this.#playing.length > 0;
  }
}

// The toys: each colour's shades and mark, the cubes and the shooters.

import { circle, mix, TAU, write } from "../../frame/paint.js";

export const INK = "#1b1838";
export const GOLD = "#ffd166";
export const ALARM = "#ff6b7a";

/** The generator's colours, with their names. Each keeps its mark from level to level. */
export const PALETTE = new Map([
  ["#e5383b", "red"],
  ["#ff8c2b", "orange"],
  ["#ffd93b", "yellow"],
  ["#9be04a", "lime"],
  ["#1f9d55", "green"],
  ["#3fd4d9", "cyan"],
  ["#2f6fed", "blue"],
  ["#9a45d6", "purple"],
  ["#ff8fc7", "pink"],
  ["#8f5536", "brown"],
  ["#2b2d4a", "navy"],
  ["#fff4dc", "cream"],
]);

/** Shapes that tell colours apart, from -10 to 10. Colours past these get a number. */
const MARKS = [
  "M0 9C-15-1-7-14 0-5 7-14 15-1 0 9z",
  "M0-9 10 8H-10z",
  "M0-10 3-3.6 10-2.9 4.8 2 6.2 9 0 5.5-6.2 9-4.8 2-10-2.9-3-3.6z",
  "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3z",
  "M-8 8C-10-4-2-9 8-8 9 2 4 10-8 8z",
  "M0-10 9 0 0 10-9 0z",
  "M0-10C12 3 6 9 0 9S-12 3 0-10z",
  "M4-10-8 2H-1L-4 10 8-2H1z",
  "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0M-4 0a4 4 0 1 1 8 0a4 4 0 1 1-8 0",
  "M-9-7H9V-2H-9zM-9 2H9V7H-9z",
  "M2-9A9 9 0 1 0 9 3 7 7 0 0 1 2-9z",
  "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
].map((outline) => new Path2D(outline));

/** @typedef {{hex: string, light: string, dark: string, ink: string, mark: number}} Look the ink shows on the colour */

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/** @type {(from: string, to: string, t: number) => string} */
const tint = (from, to, t) => `rgb(${channels(from).map((value, i) => Math.round(mix(value, channels(to)[i], t)))})`;

/**
 * Gives each of a level's colours a look, with a mark of its own.
 * @param {Record<string, string>} paints #rrggbb by colour
 * @returns {Map<string, Look>}
 */
export function looksOf(paints) {
  const own = [...PALETTE.keys()];
  const taken = new Set(Object.keys(paints).map((color) => own.indexOf(color)));
  let spare = 0;
  const looks = new Map();
  for (const [color, hex] of Object.entries(paints)) {
    while (taken.has(spare)) spare++;
    const [red, green, blue] = channels(hex);
    const ink = 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? tint(hex, INK, 0.75) : "#fff";
    const mark = own.includes(color) ? own.indexOf(color) : spare++;
    looks.set(color, { hex, light: tint(hex, "#ffffff", 0.3), dark: tint(hex, "#120d2e", 0.38), ink, mark });
  }
  return looks;
}

/**
 * Fills a rounded box.
 * @type {(g: CanvasRenderingContext2D, color: string | CanvasGradient, x: number, y: number, width: number, height: number, radius: number) => void}
 */
export function slab(g, color, x, y, width, height, radius) {
  g.beginPath();
  g.roundRect(x, y, width, height, Math.max(0, radius));
  g.fillStyle = color;
  g.fill();
}

/** @type {(g: CanvasRenderingContext2D, look: Look, x: number, y: number, size: number) => void} */
function drawMark(g, { mark, ink }, x, y, size) {
  if (mark >= MARKS.length) return write(g, mark - MARKS.length + 1, x, y, { size: 1.2 * size, color: ink, maxWidth: 1.4 * size });
  g.save();
  g.translate(x, y);
  g.scale(size / 20, size / 20);
  g.fillStyle = ink;
  g.fill(MARKS[mark]);
  g.restore();
}

/** @type {(g: CanvasRenderingContext2D, look: Look, size: number, hits: number) => void} */
function paintCube(g, look, size, hits) {
  const [gap, round] = [0.025 * size, 0.18 * size];
  const side = size - 2 * gap;
  slab(g, look.dark, gap, gap, side, side, round);
  slab(g, look.light, gap, gap, side, 0.84 * side, round);
  slab(g, look.hex, gap, gap + 0.08 * side, side, 0.78 * side, round);
  if (hits > 1) {
    Object.assign(g, { strokeStyle: look.ink, lineWidth: 0.06 * size });
    g.stroke();
    drawMark(g, look, 0.22 * size, 0.27 * size, 0.24 * size);
    write(g, hits, 0.58 * size, 0.53 * size, { size: 0.7 * size, color: "#fff", weight: 800, outline: INK, maxWidth: 0.6 * size });
    return;
  }
  g.globalAlpha = size < 20 ? 0.55 : 0.42;
  drawMark(g, look, size / 2, 0.46 * size, 0.46 * size);
}

/** Draws cubes from pictures that are made once for each size. */
export class Cubes {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #pixels = 0;

  /** @param {number} pixels of the device, to a side */
  resize(pixels) {
    if (pixels !== this.#pixels) this.#sprites.clear();
    this.#pixels = pixels;
  }

  /** @type {(g: CanvasRenderingContext2D, look: Look, x: number, y: number, size: number, hits?: number) => void} from its top left */
  draw = (g, look, x, y, size, hits = 1) => {
    const [key, side] = [`${look.hex} ${look.mark} ${hits}`, Math.max(1, Math.round(this.#pixels))];
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
      paintCube(/** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d")), look, side, hits);
      this.#sprites.set(key, sprite);
    }
    g.drawImage(sprite, x, y, size, size);
  };
}

/**
 * @typedef {object} Pose
 * @property {number} x of its middle
 * @property {number} y
 * @property {number} size
 * @property {number} [aim] in radians, clockwise from the right; up if unset
 * @property {number} [kick] from 1, just after a shot, to 0
 * @property {"awake" | "asleep" | "hurt"} [mood]
 */

/** @type {(g: CanvasRenderingContext2D, look: Look, aim: number, kick: number) => void} */
function drawBarrel(g, look, aim, kick) {
  g.save();
  g.rotate(aim);
  g.translate(-9 * kick, 0);
  slab(g, "#8f96c9", 20, -18, 42, 36, 9);
  g.stroke();
  slab(g, "#e3e7ff", 22, -12, 34, 9, 4);
  g.beginPath();
  g.ellipse(59, 0, 8, 19, 0, 0, TAU);
  g.fillStyle = look.light;
  g.fill();
  g.stroke();
  slab(g, INK, 56, -11, 7, 22, 4);
  g.restore();
}

/** @type {(g: CanvasRenderingContext2D, look: Look, mood: Pose["mood"], aim: number) => void} */
function drawEyes(g, look, mood, aim) {
  for (const x of [-23, 23]) {
    if (mood === "awake") {
      circle(g, x, -18, 10);
      g.fillStyle = "#fff";
      g.fill();
      Object.assign(g, { strokeStyle: INK, lineWidth: 2 });
      g.stroke();
      circle(g, x + 2.5 * Math.cos(aim), -17.5 + 1.5 * Math.sin(aim), 5.5);
      g.fillStyle = INK;
      g.fill();
    } else {
      Object.assign(g, { strokeStyle: look.ink, lineWidth: 3.5, lineCap: "round" });
      g.stroke(new Path2D(mood === "hurt" ? `M${x - 6}-24l12 12m0-12l-12 12` : `M${x - 7}-19q7 8 14 0`));
    }
  }
}

/**
 * A shooter: a plump little tank with its mark on its brow and its ammo on its belly.
 * @param {CanvasRenderingContext2D} g
 * @param {Look} look
 * @param {number | string} ammo
 * @param {Pose} pose
 */
export function drawShooter(g, look, ammo, { x, y, size, aim = -TAU / 4, kick = 0, mood = "awake" }) {
  g.save();
  g.translate(x, y);
  g.scale((size / 100) * (1 + 0.07 * kick), (size / 100) * (1 - 0.05 * kick));
  slab(g, "#0c092b40", -45, 14, 90, 38, 19);
  Object.assign(g, { strokeStyle: INK, lineWidth: 4.5, lineJoin: "round" });
  drawBarrel(g, look, aim, kick);
  for (const left of [-50, 26]) {
    slab(g, "#4a4880", left, 8, 24, 40, 10);
    g.stroke();
  }
  slab(g, look.dark, -44, -40, 88, 84, 29);
  g.stroke();
  const skin = g.createLinearGradient(0, -38, 0, 0);
  skin.addColorStop(0, look.light);
  skin.addColorStop(1, look.hex);
  slab(g, skin, -42, -38, 84, 71, 27);
  drawEyes(g, look, mood, aim);
  drawMark(g, look, 0, -22, 21);
  write(g, ammo, 0, 15, { size: 39, color: "#fff", weight: 800, outline: INK, maxWidth: 70 });
  g.restore();
}

const PORTRAIT = 1.5; // the side of a shooter's picture, in shooters
const MAX_PORTRAITS = 400;

/** Draws shooters that stand still from pictures, which is far cheaper than from their outlines. */
export class Portraits {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();

  /** @type {(g: CanvasRenderingContext2D, look: Look, ammo: number, pose: Pose, ratio: number) => void} */
  draw = (g, look, ammo, { x, y, size, mood }, ratio) => {
    const side = Math.ceil(PORTRAIT * size * ratio);
    const key = `${look.hex} ${look.mark} ${ammo} ${mood} ${side}`;
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      if (this.#sprites.size >= MAX_PORTRAITS) this.#sprites.clear();
      sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const pose = { x: side / 2, y: side / 2, size: size * ratio, mood };
      drawShooter(/** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d")), look, ammo, pose);
      this.#sprites.set(key, sprite);
    }
    const [left, top] = [x, y].map((middle) => Math.round(middle * ratio - side / 2) / ratio);
    g.drawImage(sprite, left, top, side / ratio, side / ratio);
  };
}

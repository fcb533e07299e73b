// All that never moves: the door, the floor of the lock, its frame and its fixed blocks.

import { circle, glow, TAU } from "../../frame/paint.js";
import { casing, middle, outline } from "./hex.js";
import { drawFixed, drawGaps, flood, shapeOf, shifted, stroke } from "./parts.js";

/** @import {Colour} from "./colours.js" */
/** @import {Pen} from "./parts.js" */
/** @import {Piece, View} from "./view.js" */

export const AMBER = "#ffc65c";
const KEYHOLE = new Path2D("M-.06 .02A.13 .13 0 1 1 .06 .02L.12 .24H-.12Z");

/** @type {(piece: Piece) => boolean} */
export const isStill = ({ kind, fixed }) => fixed && kind !== "pivot";

/** An engine-turned rosette, as on the door of a safe. @type {(g: Pen, size: number) => void} */
export function drawDoor(g, size) {
  const light = g.createRadialGradient(-size / 3, -size / 2, 0, 0, 0, 2.4 * size);
  light.addColorStop(0, "#1d3540");
  light.addColorStop(1, "#080e14");
  g.fillStyle = light;
  g.fillRect(-200, -200, 400, 400);
  for (let i = 0; i < 72; i++) {
    circle(g, size * 0.95 * Math.cos((i * TAU) / 72), size * 0.95 * Math.sin((i * TAU) / 72), size * 0.62);
    stroke(g, "#8fd0dc10", 0.022);
  }
  for (const far of [1.57, 1.61]) {
    circle(g, 0, 0, size * far);
    stroke(g, "#d9b36a24", 0.025);
  }
}

/** @type {(g: Pen, view: View) => void} */
export function drawFloor(g, { size, boltArea }) {
  const { frame, room, door, hook, wrench } = casing(size);
  const floor = [...room, door, hook, wrench];
  const whole = outline([...floor, ...frame], 0, 0.12);
  g.save();
  Object.assign(g, { shadowColor: "#000d", shadowBlur: 0.9 * g.getTransform().a, shadowOffsetY: 0.25 * g.getTransform().a });
  flood(g, "#080b11", whole);
  g.restore();
  for (const cell of floor) flood(g, "#131923", outline([cell], 0.03, 0.08));
  for (const cell of boltArea) {
    const { x, y } = middle(cell);
    flood(g, "#4d3413", outline([cell], 0.03, 0.08));
    glow(g, "#b87a1e", x, y, 0.8);
    shifted(g, { x, y }, () => flood(g, "#1d1306", KEYHOLE));
  }
}

/** @type {(g: Pen, view: View, colours: Colour[]) => void} */
export function drawWalls(g, { pieces }, colours) {
  shifted(g, { x: 0.08, y: 0.14 }, () => {
    for (const piece of pieces.filter(isStill)) flood(g, "#0008", shapeOf(piece, 0));
  });
  for (const [i, piece] of pieces.entries()) {
    if (!isStill(piece)) continue;
    drawGaps(g, piece, colours[i]);
    drawFixed(g, piece, colours[i]);
  }
}

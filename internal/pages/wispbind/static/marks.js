// Marks on the ring, in RU from the centre: where a lesson says to turn, and where a wisp hit glass.

import { circle } from "../../frame/paint.js";
import { pointAt, radians } from "./glass.js";
import { RING, STEP } from "./view.js";

const TRACK = RING - 78; // the radius of the arrows

/**
 * Draws a dashed circle where a wisp should go, and an arrow that leads there.
 * @param {CanvasRenderingContext2D} g
 * @param {{from: number, to: number, color: string}} way in AU
 */
export function drawWay(g, { from, to, color }) {
  const side = Math.sign(to - from);
  g.save();
  Object.assign(g, { strokeStyle: color, lineWidth: 9, lineCap: "round", lineJoin: "round" });
  if (Math.abs(to - from) > STEP) {
    g.beginPath();
    g.arc(0, 0, TRACK, radians(from), radians(to), side > 0);
    g.moveTo(...pointAt(to - 45 * side, TRACK - 24));
    g.lineTo(...pointAt(to, TRACK));
    g.lineTo(...pointAt(to - 45 * side, TRACK + 24));
    g.stroke();
  }
  g.setLineDash([13, 17]);
  circle(g, ...pointAt(to), 48);
  g.stroke();
  g.restore();
}

/** @type {(g: CanvasRenderingContext2D, angle: number) => void} */
export function drawCross(g, angle) {
  const [x, y] = pointAt(angle);
  g.beginPath();
  for (const side of [-44, 44]) {
    g.moveTo(x - 44, y - side);
    g.lineTo(x + 44, y + side);
  }
  Object.assign(g, { strokeStyle: "#ff5c7a", lineWidth: 15, lineCap: "round" });
  g.stroke();
}

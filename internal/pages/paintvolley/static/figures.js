// The players and the balls, in tiles.

import { circle, clamp, TAU, write } from "../../frame/paint.js";
import { BALL_RADIUS, PLAYER_HEIGHT, teamOf } from "./view.js";

/** @import {Ball, Spot} from "./view.js" */

const INK = "#22202e";

/** @type {(g: CanvasRenderingContext2D, color: string) => void} */
function inked(g, color) {
  Object.assign(g, { fillStyle: color, strokeStyle: INK, lineWidth: 0.1, lineJoin: "round" });
  g.fill();
  g.stroke();
}

/**
 * Text cannot be set at a tile's size of 1, which a browser may round up.
 * @type {(g: CanvasRenderingContext2D, mark: string, y: number, size: number, color: string) => void}
 */
function stamp(g, mark, y, size, color) {
  g.save();
  g.translate(0, y);
  g.scale(size / 20, size / 20);
  write(g, mark, 0, 0, { size: 20, color });
  g.restore();
}

/**
 * A painter in overalls, whose helmet is as wide as the rules make its head.
 * @param {CanvasRenderingContext2D} g
 * @param {Spot & {seat: number, halfWidth: number, stride: number, squash: number, gaze: Spot}} pose
 *   stride swings the legs, from -1 to 1; squash is 1 just after a header
 */
export function drawPlayer(g, { x, y, seat, halfWidth, stride, squash, gaze }) {
  const team = teamOf(seat);
  g.save();
  g.translate(x, y + PLAYER_HEIGHT);
  g.scale(1 + 0.1 * squash, 1 - 0.14 * squash);
  // A white edge, like a sticker's, keeps it clear of paint in its own colour.
  g.beginPath();
  g.ellipse(0, -1.8, halfWidth + 0.14, 0.88, 0, TAU / 2, TAU);
  g.roundRect(-halfWidth - 0.14, -1.9, 2 * halfWidth + 0.28, 0.36, [0, 0, 0.18, 0.18]);
  g.roundRect(-0.8, -1.7, 1.6, 1.7, 0.3);
  g.roundRect(-1.02, -1.2, 2.04, 0.7, 0.35);
  g.fillStyle = "#ffffff";
  g.fill();
  for (const side of [-1, 1]) {
    g.beginPath();
    g.roundRect(side * 0.3 - 0.24 + 0.22 * side * stride, -0.42 - 0.16 * Math.max(0, side * stride), 0.48, 0.4, [0.1, 0.1, 0.16, 0.16]);
    inked(g, INK);
    circle(g, side * 0.7, -0.85 - 0.14 * side * stride - 0.35 * squash, 0.18);
    inked(g, "#ffe0bd");
  }
  g.beginPath();
  g.roundRect(-0.56, -1.25, 1.12, 0.95, 0.3);
  inked(g, team.dark);
  stamp(g, team.mark, -0.7, 0.56, "#ffffff");
  g.beginPath();
  g.roundRect(-0.62, -2, 1.24, 0.92, [0, 0, 0.45, 0.45]);
  inked(g, "#ffe0bd");
  const [lookX, lookY] = [clamp((gaze.x - x) / 5, -1, 1), clamp((gaze.y - y) / 5, -1, 1)];
  for (const side of [-1, 1]) {
    g.beginPath();
    g.ellipse(side * 0.23 + 0.14 * lookX, -1.47 + 0.05 * lookY, 0.085, 0.13 * (1 - 0.8 * squash), 0, 0, TAU);
    g.fillStyle = INK;
    g.fill();
  }
  g.beginPath();
  g.ellipse(0, -1.85, halfWidth - 0.1, 0.65, 0, TAU / 2, TAU);
  g.closePath();
  inked(g, team.color);
  g.beginPath();
  g.roundRect(-halfWidth, -1.96, 2 * halfWidth, 0.22, 0.11);
  inked(g, "#ffffff");
  g.beginPath();
  g.ellipse(0, -1.9, 0.62 * halfWidth, 0.42, 0, 0.57 * TAU, 0.7 * TAU);
  Object.assign(g, { strokeStyle: "#ffffffb0", lineWidth: 0.1, lineCap: "round" });
  g.stroke();
  g.restore();
}

/**
 * @param {CanvasRenderingContext2D} g
 * @param {Ball} ball
 * @param {Spot[]} trail where it has been, oldest first
 */
export function drawBall(g, { x, y, c }, trail) {
  const team = c < 0 ? undefined : teamOf(c);
  g.save();
  Object.assign(g, { strokeStyle: team?.dark ?? INK, lineCap: "round", globalAlpha: 0.2 });
  for (const [i, from] of trail.entries()) {
    g.beginPath();
    g.moveTo(from.x, from.y);
    for (const to of [...trail.slice(i + 1), { x, y }]) g.lineTo(to.x, to.y);
    g.lineWidth = (1.6 * BALL_RADIUS * (i + 1)) / trail.length;
    if (i % 2 === 0) g.stroke();
  }
  g.globalAlpha = 1;
  g.translate(x, y);
  circle(g, 0, 0, BALL_RADIUS + 0.14);
  g.fillStyle = "#ffffff";
  g.fill();
  circle(g, 0, 0, BALL_RADIUS - 0.03);
  inked(g, team?.dark ?? "#ffffff");
  if (team) stamp(g, team.mark, 0.02, 0.66, "#ffffff");
  g.restore();
}

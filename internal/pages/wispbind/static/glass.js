// Drawing the night, the ring and the glass, in RU from the centre.

import { circle, clamp, glow, mix, speckle, TAU } from "../../frame/paint.js";
import { norm, RING, SPAWN, TURN } from "./view.js";

/** @import {Shade} from "./view.js" */

/** AU as a canvas angle: they rise counterclockwise, and a canvas's run the other way. @param {number} angle */
export const radians = (angle) => (-angle / TURN) * TAU;
/** @type {(angle: number, radius?: number) => [number, number]} */
export const pointAt = (angle, radius = RING) => [radius * Math.cos(radians(angle)), radius * Math.sin(radians(angle))];

const SKIES = [
  ["#13204a", "#3a2a7a"],
  ["#0d2c42", "#17606a"],
  ["#2a1648", "#74285f"],
  ["#0f2e33", "#2c4f8f"],
  ["#33152e", "#7a3d2a"],
];

/**
 * The sky, whose colour changes with the stage, and the dial that the wisps ride.
 * @param {CanvasRenderingContext2D} g
 * @param {{width: number, height: number, scale: number}} room
 * @param {number} stage
 */
export function paintNight(g, { width, height, scale }, stage) {
  const [deep, haze] = SKIES[(stage - 1) % SKIES.length];
  const reach = Math.hypot(width, height) / 2;
  const sky = g.createRadialGradient(width / 2, height / 2, 0, width / 2, height / 2, reach);
  sky.addColorStop(0, deep);
  sky.addColorStop(1, "#04050b");
  g.fillStyle = sky;
  g.fillRect(0, 0, width, height);
  g.globalAlpha = 0.34;
  for (let i = 0; i < 6; i++)
    glow(g, haze, width * speckle(i, stage), height * speckle(stage, i + 9), reach * mix(0.4, 0.8, speckle(i, 4)));
  g.fillStyle = "#dbe6ff";
  for (let i = 0; i < (width * height) / 3200; i++) {
    g.globalAlpha = mix(0.08, 0.6, speckle(i, 3) ** 3);
    circle(g, width * speckle(i, 1), height * speckle(i, 2), mix(0.4, 1.2, speckle(i, 5) ** 2));
    g.fill();
  }
  g.globalAlpha = 1;
  g.translate(width / 2, height / 2);
  g.scale(scale, scale);
  const well = g.createRadialGradient(0, 0, 60, 0, 0, RING);
  well.addColorStop(0, "#03040ae0");
  well.addColorStop(0.8, "#03040a70");
  well.addColorStop(1, "#9fc4ff1c");
  circle(g, 0, 0, RING);
  g.fillStyle = well;
  g.fill();
  Object.assign(g, { strokeStyle: "#b9d2ff70", lineWidth: 3 });
  g.stroke();
  g.beginPath();
  for (let angle = 0; angle < TURN; angle += 72) {
    g.moveTo(...pointAt(angle, RING - 14));
    g.lineTo(...pointAt(angle, RING - (angle % 360 ? 24 : 38)));
  }
  Object.assign(g, { strokeStyle: "#b9d2ff30", lineWidth: 2.5 });
  g.stroke();
}

/**
 * The stretches of glass between a shade's seams, as [from, to] in AU.
 * @param {Shade} shade
 * @returns {[number, number][]}
 */
export function panesOf({ seams }) {
  return seams.map(({ start, width }, i) => {
    const from = start + width;
    return [from, from + norm(seams[(i + 1) % seams.length].start - from)];
  });
}

/**
 * Begins the path of a piece of a ring.
 * @type {(g: CanvasRenderingContext2D, inner: number, outer: number, from: number, to: number) => void}
 */
export function sector(g, inner, outer, from, to) {
  g.beginPath();
  g.arc(0, 0, outer, radians(from), radians(to), true);
  g.arc(0, 0, inner, radians(to), radians(from));
  g.closePath();
}

/**
 * @param {CanvasRenderingContext2D} g
 * @param {Shade} shade
 * @param {number} lag the part of a tick by which the picture is behind the frame
 * @param {boolean} next it is the one to be met next
 */
export function drawShade(g, shade, lag, next) {
  const inner = shade.r + shade.v * lag;
  const outer = inner + shade.thick;
  const presence = clamp((SPAWN - inner) / 36) * (shade.mercied ? 0.3 : next ? 1 : 0.62);
  g.save();
  g.rotate(radians(-shade.spin * lag));
  g.globalAlpha = presence;
  if (next && !shade.mercied && inner > RING) drawBeams(g, shade, inner);
  const smoke = g.createRadialGradient(0, 0, outer, 0, 0, outer + 60);
  smoke.addColorStop(0, "#8d84d63a");
  smoke.addColorStop(1, "#8d84d600");
  const glass = g.createRadialGradient(0, 0, inner, 0, 0, outer);
  glass.addColorStop(0, "#b7bdf0dd");
  glass.addColorStop(0.3, "#565a8cd8");
  glass.addColorStop(1, "#2a2a4ae6");
  for (const [from, to] of panesOf(shade)) {
    sector(g, outer, outer + 60, from, to);
    g.fillStyle = smoke;
    g.fill();
    sector(g, inner, outer, from, to);
    Object.assign(g, { fillStyle: glass, strokeStyle: "#d5daff90", lineWidth: 2 });
    g.fill();
    g.stroke();
    drawFacets(g, shade, inner, from, to);
  }
  g.beginPath();
  for (const edge of shade.seams.flatMap(({ start, width }) => [start, start + width])) {
    g.moveTo(...pointAt(edge, inner - 3));
    g.lineTo(...pointAt(edge, outer + 3));
  }
  Object.assign(g, { strokeStyle: shade.iris > 0 ? "#ffd9a0" : "#f2f7ff", lineWidth: 5, lineCap: "round" });
  g.stroke();
  g.restore();
}

/**
 * The light that falls through each seam on to the ring, which is where a wisp must be.
 * @param {CanvasRenderingContext2D} g
 * @param {Shade} shade
 * @param {number} inner
 */
function drawBeams(g, shade, inner) {
  const light = g.createRadialGradient(0, 0, RING, 0, 0, inner + shade.thick);
  light.addColorStop(0, "#bfe9ff0c");
  light.addColorStop(1, "#bfe9ff30");
  for (const { start, width } of shade.seams) {
    sector(g, RING, inner + shade.thick, start, start + width);
    g.fillStyle = light;
    g.fill();
    g.beginPath();
    g.arc(0, 0, RING, radians(start), radians(start + width), true);
    Object.assign(g, { strokeStyle: "#d6f3ffb0", lineWidth: 7, lineCap: "butt" });
    g.stroke();
  }
}

/**
 * Glints in still glass; in spinning glass, arrowheads that point its way.
 * @type {(g: CanvasRenderingContext2D, shade: Shade, inner: number, from: number, to: number) => void}
 */
function drawFacets(g, { thick, spin }, inner, from, to) {
  const count = Math.floor((to - from) / 110);
  const lean = 11 * Math.sign(spin);
  g.beginPath();
  for (let i = 1; i < count; i++) {
    const angle = mix(from, to, i / count);
    g.moveTo(...pointAt(angle, inner + 4));
    if (spin) g.lineTo(...pointAt(angle + lean, inner + thick / 2));
    g.lineTo(...pointAt(spin ? angle : angle + 14, inner + thick - 4));
  }
  Object.assign(g, { strokeStyle: spin ? "#ffffffa0" : "#ffffff2e", lineWidth: 3 });
  g.stroke();
}

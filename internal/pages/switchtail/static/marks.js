// What is drawn over the wheels: links, the places that the hammer spares, tags, and the ghosts of a preview.

import { apart, circle, glow, write } from "../../frame/paint.js";
import { drawOrder, drawPiece } from "./metal.js";
import { along, isBench, pocketOf, spotOf } from "./view.js";

/** @import {Outlook, Place, Spot, Way, Wheel} from "./view.js" */
/** @typedef {Spot & {pocket: number}} Pocket */

const GHOST_RING = 50; // how far in from the shoppe's pockets a preview stands

/**
 * Marks the places that were just struck, which the next move spares.
 * @type {(g: CanvasRenderingContext2D, anvil: Wheel, struck: number[]) => void}
 */
export function drawDents(g, anvil, struck) {
  for (const position of struck) {
    const { x, y } = spotOf(anvil, position, 66);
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
 * @type {(g: CanvasRenderingContext2D, ends: Pocket[], look: {lit: boolean, chosen: boolean}) => void}
 */
export function drawLink(g, [a, b], { lit, chosen }) {
  const way = Math.atan2(b.y - a.y, b.x - a.x);
  if (chosen) glow(g, "#aab4ff", along(a, b, 0.5).x, along(a, b, 0.5).y, 120);
  g.beginPath();
  g.arc(a.x, a.y, a.pocket + 4, way + Math.PI / 2, way - Math.PI / 2);
  g.arc(b.x, b.y, b.pocket + 3, way - Math.PI / 2, way + Math.PI / 2);
  g.closePath();
  Object.assign(g, {
    fillStyle: lit ? "#4048d0b0" : "#262a6e70",
    strokeStyle: chosen ? "#fff" : lit ? "#c3caff" : "#6a73d8",
    lineWidth: lit ? 4.5 : 2.5,
  });
  g.fill();
  g.stroke();
}

/**
 * An arrowhead for the way that a piece would cross a link.
 * @type {(g: CanvasRenderingContext2D, from: Pocket, to: Pocket) => void}
 */
export function drawCrossing(g, from, to) {
  const at = along(from, to, (1 + (from.pocket - to.pocket) / apart(from, to)) / 2);
  const size = Math.min(from.pocket, to.pocket) / 2.2;
  g.save();
  g.translate(at.x, at.y);
  g.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  g.beginPath();
  g.moveTo(-0.7 * size, -size);
  g.lineTo(0.9 * size, 0);
  g.lineTo(-0.7 * size, size);
  g.fillStyle = "#ffffff";
  g.fill();
  g.restore();
}

/** @type {(g: CanvasRenderingContext2D, at: Pocket, color: string, dashed?: boolean) => void} */
export function drawRing(g, { x, y, pocket }, color, dashed = false) {
  circle(g, x, y, pocket + 7);
  Object.assign(g, { strokeStyle: color, lineWidth: dashed ? 3 : 5 });
  g.setLineDash(dashed ? [7, 6] : []);
  g.stroke();
  g.setLineDash([]);
}

/**
 * A few words on a pale pill.
 * @type {(g: CanvasRenderingContext2D, words: string, at: Spot, size: number, color?: string) => void}
 */
export function drawTag(g, words, { x, y }, size, color = "#fff6e8") {
  const half = 0.29 * size * words.length + size / 3;
  g.beginPath();
  g.roundRect(x - half, y - 0.8 * size, 2 * half, 1.6 * size, size / 2);
  Object.assign(g, { fillStyle: color, strokeStyle: "#0008", lineWidth: 2 });
  g.fill();
  g.stroke();
  write(g, words, x, y + 1, { size, color: "#1b1410", weight: 600, maxWidth: 2 * half - size / 2 });
}

/**
 * Shows where everything will stand after a way. The shoppe is too full for that, so its ghosts make an inner ring.
 * @param {CanvasRenderingContext2D} g
 * @param {Way} way
 * @param {Outlook} outlook
 * @param {Record<string, Wheel>} wheels
 */
export function drawGhosts(g, way, { pieces, orders }, wheels) {
  const { shoppe } = wheels;
  /** @type {(place: Place, inward?: number) => Pocket} */
  const pocketAt = ({ wheel, position }, inward = wheel === "shoppe" ? GHOST_RING : 0) => ({
    ...spotOf(wheels[wheel], position, inward),
    pocket: inward ? 17 : isBench(wheel) ? pocketOf(wheel) : 0.8 * pocketOf(wheel),
  });
  for (const [inward, strokeStyle, lineWidth] of /** @type {const} */ ([
    [0, "#120c1c80", 56],
    [GHOST_RING, "#120c1cf0", 44],
  ])) {
    circle(g, shoppe.x, shoppe.y, apart(shoppe, spotOf(shoppe, 0, inward)));
    Object.assign(g, { strokeStyle, lineWidth });
    g.stroke();
  }
  for (const order of orders) {
    const at = pocketAt({ wheel: "shoppe", position: order.position });
    drawOrder(g, order, { at, pocket: at.pocket });
  }
  for (const piece of pieces) {
    const at = pocketAt(piece);
    if (piece.id !== way.piece || !way.order) drawPiece(g, piece, at, at.pocket);
    if (piece.id === way.piece || piece.wheel !== "shoppe") drawRing(g, at, "#ffffff", true);
  }
  write(g, "AFTERWARDS", shoppe.x, shoppe.y + 118, { size: 19, color: "#ffffff", outline: "#120c1c" });
}

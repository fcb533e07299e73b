// Pieces of metal, and the orders for them.

import { circle, clamp, glow, mix, speckle, TAU, write } from "../../frame/paint.js";
import { HOT } from "./view.js";

/** @import {Order, Piece, Spot} from "./view.js" */

/** The glow of iron by heat, after the cold colour that its quality gives. @type {[number, number[]][]} */
const GLOW = [
  [15, [112, 34, 28]],
  [30, [214, 38, 22]],
  [48, [255, 138, 28]],
  [60, [255, 214, 64]],
  [100, [255, 255, 250]],
];

/** @param {{heat: number, quality: number}} piece */
export function metalColor({ heat, quality }) {
  const grey = mix(26, 176, clamp((quality - 64) / 64) ** 2.5);
  const stops = [/** @type {[number, number[]]} */ ([0, [grey, grey + 5, grey + 14]]), ...GLOW];
  const upper = Math.max(
    1,
    stops.findIndex(([at]) => at >= heat),
  );
  const [[from, low], [to, high]] = [stops[upper - 1], stops[upper]];
  return `rgb(${low.map((part, i) => Math.round(mix(part, high[i], (heat - from) / (to - from)))).join(" ")})`;
}

/** A colour that can be read on a piece. @param {{heat: number, quality: number}} piece */
export const inkOn = ({ heat, quality }) => (heat >= 40 || (heat < 8 && quality > 120) ? "#17120e" : "#ffffff");

/**
 * Begins the path of a shape from 1, a square, to 10, a circle, that fits a pocket.
 * @type {(g: CanvasRenderingContext2D, shape: number, pocket: number) => void}
 */
function outline(g, shape, pocket) {
  const round = (shape - 1) / 9;
  const half = pocket * mix(0.69, 0.86, round);
  g.beginPath();
  g.roundRect(-half, -half, 2 * half, 2 * half, half * round);
}

/**
 * @param {CanvasRenderingContext2D} g
 * @param {Pick<Piece, "id" | "shape" | "heat" | "quality">} piece its numbers need not be whole
 * @param {Spot} at
 * @param {number} pocket
 */
export function drawPiece(g, piece, at, pocket) {
  const { id, shape, heat, quality } = piece;
  g.save();
  g.translate(at.x, at.y);
  if (heat > HOT) {
    Object.assign(g, { globalCompositeOperation: "lighter", globalAlpha: clamp(0.3 + heat / 70) });
    glow(g, heat < 40 ? "#ff3010" : heat < 70 ? "#ff8a1c" : "#ffe9a8", 0, 0, pocket * (1.9 + heat / 45));
    Object.assign(g, { globalCompositeOperation: "source-over", globalAlpha: 1 });
  }
  outline(g, shape, pocket);
  g.fillStyle = metalColor(piece);
  g.fill();
  const sheen = g.createLinearGradient(-pocket, -pocket, pocket, pocket);
  sheen.addColorStop(0.15, "#ffffff66");
  sheen.addColorStop(0.5, "#ffffff00");
  sheen.addColorStop(0.9, heat > HOT ? "#50000055" : "#00000066");
  Object.assign(g, { fillStyle: sheen, strokeStyle: "#ffffff80", lineWidth: 1.5 });
  g.fill();
  g.stroke();
  g.beginPath();
  for (let crack = 0; crack < (80 - quality) / 20; crack++) {
    const angle = TAU * (speckle(id) + 0.29 * crack);
    for (const [i, reach] of [0.7, 0.55, 0.48, 0.3].entries()) {
      const bend = angle + (i % 2 ? 0.25 : 0);
      g[i ? "lineTo" : "moveTo"](pocket * reach * Math.cos(bend), pocket * reach * Math.sin(bend));
    }
  }
  g.strokeStyle = heat >= 40 ? "#3a1500" : "#ffffffb0";
  g.stroke();
  write(g, Math.round(shape), 0, 1, { size: pocket * (pocket < 20 ? 1.15 : 0.98), color: inkOn(piece) });
  // A ray for each tenth of white heat, for those who cannot judge it by colour.
  g.beginPath();
  for (let ray = 0, rays = heat > HOT ? Math.round(heat / 10) : 0; ray < rays; ray++) {
    const angle = (ray - (rays - 1) / 2) * 0.42 - TAU / 4;
    g.moveTo(1.05 * pocket * Math.cos(angle), 1.05 * pocket * Math.sin(angle));
    g.lineTo(1.3 * pocket * Math.cos(angle), 1.3 * pocket * Math.sin(angle));
  }
  Object.assign(g, { strokeStyle: "#fff1cf", lineWidth: pocket / 9, lineCap: "round" });
  g.stroke();
  g.restore();
}

/**
 * An order is a dashed pattern of its shape. A special one has a ring that runs down, and a tag with its moves left.
 * @param {CanvasRenderingContext2D} g
 * @param {Order} order
 * @param {{at: Spot, tag: Spot, pocket: number}} place
 */
export function drawOrder(g, { shape, special, movesLeft }, { at, tag, pocket }) {
  g.save();
  g.translate(at.x, at.y);
  if (special) glow(g, "#ffd24a", 0, 0, 2.4 * pocket);
  circle(g, 0, 0, pocket);
  g.fillStyle = special ? "#ffd24a" : "#0b6b4d";
  g.fill();
  outline(g, shape, 0.9 * pocket);
  Object.assign(g, { strokeStyle: special ? "#43206a" : "#9dffd6", lineWidth: 2.5 });
  g.setLineDash([5, 3.5]);
  g.stroke();
  write(g, shape, 0, 1, { size: 0.95 * pocket, color: special ? "#43206a" : "#ffffff" });
  g.restore();
  if (!special) return;
  g.beginPath();
  g.arc(at.x, at.y, pocket + 3, -TAU / 4, TAU * (movesLeft / 50 - 0.25));
  Object.assign(g, { strokeStyle: "#ffffff", lineWidth: 4 });
  g.stroke();
  g.beginPath();
  g.roundRect(tag.x - 29, tag.y - 14, 58, 28, 14);
  g.fillStyle = "#ffd24a";
  g.fill();
  write(g, `★${movesLeft}`, tag.x, tag.y + 1, { size: 21, color: "#2a1640" });
}

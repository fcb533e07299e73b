// Pieces of metal, and the orders for them.

import { svg } from "../../frame/dom.js";
import { circle, clamp, glow, mix, speckle, TAU, write } from "../../frame/paint.js";
import { HOT } from "./heat.js";
import { OUTLINES } from "./shapes.js";

/** @import {Order, Piece, Spot} from "./view.js" */

/** @typedef {{heat: number, fired: boolean}} Metal */

const [GREY, BLACK] = [
  [176, 181, 190],
  [20, 20, 24],
];
/** The glow of iron by heat. @type {[number, number[]][]} */
const GLOW = [
  [15, [112, 34, 28]],
  [30, [214, 38, 22]],
  [48, [255, 138, 28]],
  [60, [255, 214, 64]],
  [100, [255, 255, 250]],
];

/** Cold metal is grey until it has been in the fire, and black ever after. @param {Metal} piece */
function metalColor({ heat, fired }) {
  const stops = [/** @type {[number, number[]]} */ ([0, fired ? BLACK : GREY]), ...GLOW];
  const upper = Math.max(
    1,
    stops.findIndex(([at]) => at >= heat),
  );
  const [[from, low], [to, high]] = [stops[upper - 1], stops[upper]];
  return `rgb(${low.map((part, i) => Math.round(mix(part, high[i], (heat - from) / (to - from)))).join(" ")})`;
}

/** A colour that can be read on a piece. @param {Metal} piece */
const inkOn = ({ heat, fired }) => (heat >= 40 || (heat < 8 && !fired) ? "#17120e" : "#ffffff");

const PATHS = OUTLINES.map((path) => new Path2D(path));

/** A shape's outline, to fit a pocket. @type {(shape: number, pocket: number) => Path2D} */
function outline(shape, pocket) {
  const path = new Path2D();
  path.addPath(PATHS[shape - 1], { a: pocket / 10, d: pocket / 10 });
  return path;
}

/**
 * A piece or an order, to stand among words.
 * @param {{shape: number} & Partial<Metal>} thing an order has no heat
 */
export function chip({ shape, heat, fired = false }) {
  const [fill, stroke, ink] =
    heat === undefined ? ["#0b6b4d", "#9dffd6", "#ffffff"] : [metalColor({ heat, fired }), "#ffffffb0", inkOn({ heat, fired })];
  const digits = svg("text", { y: 3.4, fill: ink }, document.createTextNode(String(shape)));
  return svg("svg", { viewBox: "-12 -12 24 24", class: "smithy-chip" }, svg("path", { d: OUTLINES[shape - 1], fill, stroke }), digits);
}

/**
 * @param {CanvasRenderingContext2D} g
 * @param {Metal & Pick<Piece, "id" | "shape" | "quality">} piece its heat need not be whole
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
  const path = outline(shape, pocket);
  g.fillStyle = metalColor(piece);
  g.fill(path);
  const sheen = g.createLinearGradient(-pocket, -pocket, pocket, pocket);
  sheen.addColorStop(0.15, piece.fired && heat <= HOT ? "#ffffff24" : "#ffffff66");
  sheen.addColorStop(0.5, "#ffffff00");
  sheen.addColorStop(0.9, heat > HOT ? "#50000055" : "#00000066");
  Object.assign(g, { fillStyle: sheen, strokeStyle: "#ffffffb0", lineWidth: pocket / 12 });
  g.fill(path);
  g.stroke(path);
  g.lineWidth = 1.5;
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
  write(g, shape, 0, 1, { size: pocket * (pocket < 20 ? 1.05 : 0.9), color: inkOn(piece) });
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
 * An order is a green mould of its shape. A special one has a ring that runs down, and a tag with its moves left.
 * @param {CanvasRenderingContext2D} g
 * @param {Order} order
 * @param {{at: Spot, tag?: Spot, pocket: number}} place
 */
export function drawOrder(g, { shape, special, movesLeft }, { at, tag, pocket }) {
  g.save();
  g.translate(at.x, at.y);
  if (special) glow(g, "#ffd24a", 0, 0, 2.4 * pocket);
  circle(g, 0, 0, 1.1 * pocket);
  g.fillStyle = special ? "#ffd24a" : "#7df0c0";
  g.fill();
  g.fillStyle = special ? "#43206a" : "#07553c";
  g.fill(outline(shape, 0.92 * pocket));
  write(g, shape, 0, 1, { size: 0.85 * pocket, color: "#ffffff" });
  g.restore();
  if (!special || !tag) return;
  g.beginPath();
  g.arc(at.x, at.y, pocket + 5, -TAU / 4, TAU * (movesLeft / 50 - 0.25));
  Object.assign(g, { strokeStyle: "#ffffff", lineWidth: 4 });
  g.stroke();
  g.beginPath();
  g.roundRect(tag.x - 29, tag.y - 14, 58, 28, 14);
  g.fillStyle = "#ffd24a";
  g.fill();
  write(g, `★${movesLeft}`, tag.x, tag.y + 1, { size: 21, color: "#2a1640" });
}

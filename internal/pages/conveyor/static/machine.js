// The machine that the toys play on: the floor, the belt, the gate and the dock.

import { circle, TAU, write } from "../../frame/paint.js";
import { ALARM, GOLD, INK, slab } from "./look.js";
import { freeSlots, freeTrays } from "./view.js";

/** @import {Plan, Ring, Spot} from "./plan.js" */
/** @import {View} from "./view.js" */

const SHELL = "#eef0ff";
const SHELL_SIDE = "#a5aae0";
const PALE = "#dfe3ff";

/** @type {(g: CanvasRenderingContext2D, width: number, height: number) => void} */
export function drawFloor(g, width, height) {
  const sky = g.createLinearGradient(0, 0, 0.3 * width, height);
  sky.addColorStop(0, "#5d5bc4");
  sky.addColorStop(1, "#35307e");
  g.fillStyle = sky;
  g.fillRect(0, 0, width, height);
  g.beginPath();
  for (let x = -height; x < width; x += 56) {
    g.moveTo(x, height);
    g.lineTo(x + height, 0);
  }
  Object.assign(g, { strokeStyle: "#ffffff07", lineWidth: 20, lineCap: "square" });
  g.stroke();
}

/**
 * The empty cells of a picture.
 * @type {(g: CanvasRenderingContext2D, at: {x: number, y: number, cell: number}, across: number, down: number) => void}
 */
export function drawWell(g, { x, y, cell }, across, down) {
  g.fillStyle = "#ffffff0d";
  for (let row = 0; row < down; row++) {
    for (let column = row % 2; column < across; column += 2) g.fillRect(x + column * cell, y + row * cell, cell, cell);
  }
}

/** All of the belt that stands still. @type {(g: CanvasRenderingContext2D, ring: Ring) => void} */
export function drawHousing(g, ring) {
  const { x, y, width, height, margin, belt, track } = ring;
  /** @type {(color: string, out: number, drop?: number) => void} so many belts out from the belt's middle */
  const layer = (color, out, drop = 0) => {
    const reach = margin + out * belt;
    slab(g, color, x - reach, y - reach + drop * belt, width + 2 * reach, height + 2 * reach, reach);
  };
  layer("#14104040", 0.7, 0.24);
  layer(SHELL_SIDE, 0.64, 0.12);
  layer(SHELL, 0.64);
  layer(INK, 0.48);
  layer("#34325e", 0.42, 0.04);
  layer(SHELL_SIDE, -0.48, 0.06);
  layer(SHELL, -0.48);
  layer("#3a3a78", -0.63);
  layer("#55589b", -0.68, 0.05);
  drawWell(g, ring, track.width, track.height);
  // A side that does not fire has a striped wall.
  Object.assign(g, { strokeStyle: INK, lineWidth: 0.16 * belt, lineCap: "butt" });
  for (const { at } of track.stations.filter(({ fires }) => !fires)) {
    g.beginPath();
    for (const spot of [ring.at(at - 0.28), ring.at(at + 0.28)]) {
      g.lineTo(spot.x + 0.555 * belt * Math.cos(spot.aim), spot.y + 0.555 * belt * Math.sin(spot.aim));
    }
    g.stroke();
  }
}

/**
 * The belt's arrows, evenly spaced, and the gate.
 * @type {(g: CanvasRenderingContext2D, ring: Ring, travel: number) => void} travel is in stations
 */
export function drawTread(g, ring, travel) {
  const { x, y, width, height, margin, belt } = ring;
  const bend = (TAU * margin) / 4;
  const lap = 2 * (width + height) + 4 * bend;
  const arrows = Math.round(lap / (0.95 * belt));
  const spin = ring.clockwise ? 1 : -1;
  const corners = [x, y, x + width, y, x + width, y + height, x, y + height];
  g.beginPath();
  for (let i = 0; i < arrows; i++) {
    let along = ((((i * lap) / arrows + spin * 0.3 * travel * ring.cell) % lap) + lap) % lap; // clockwise from the top left
    let leg = 0;
    for (; leg < 3 && along > (leg % 2 ? height : width) + bend; leg++) along -= (leg % 2 ? height : width) + bend;
    const straight = Math.min(along, leg % 2 ? height : width);
    const heading = (leg * TAU) / 4 + (along - straight) / margin;
    g.save();
    g.translate(corners[2 * leg] + straight * Math.cos((leg * TAU) / 4), corners[2 * leg + 1] + straight * Math.sin((leg * TAU) / 4));
    g.rotate(heading);
    g.moveTo(-0.09 * spin * belt, -margin - 0.2 * belt);
    g.lineTo(0.09 * spin * belt, -margin);
    g.lineTo(-0.09 * spin * belt, -margin + 0.2 * belt);
    g.restore();
  }
  Object.assign(g, { strokeStyle: "#5f5c9e", lineWidth: 0.1 * belt, lineCap: "round", lineJoin: "round" });
  g.stroke();
  drawGate(g, ring);
}

/** @type {(g: CanvasRenderingContext2D, ring: Ring) => void} */
function drawGate(g, { gate, belt }) {
  g.save();
  g.translate(gate.x, gate.y);
  g.rotate(gate.out);
  g.scale(belt / 100, belt / 100);
  slab(g, GOLD, -70, -21, 146, 42, 14);
  Object.assign(g, { strokeStyle: INK, lineWidth: 6 });
  g.stroke();
  g.fillStyle = INK;
  for (const x of [-50, -14, 22]) g.fill(new Path2D(`M${x} 20l18-40h17l-18 40z`));
  g.restore();
}

/** @type {(g: CanvasRenderingContext2D, spot: Spot) => void} */
export function drawTray(g, { x, y, size }) {
  circle(g, x, y + 0.1 * size, 0.58 * size);
  g.fillStyle = SHELL_SIDE;
  g.fill();
  circle(g, x, y + 0.03 * size, 0.56 * size);
  g.fillStyle = SHELL;
  g.fill();
}

/** @type {(g: CanvasRenderingContext2D, plan: Plan, columns: number) => void} */
export function drawLanes(g, { queues }, columns) {
  const { box, size, pitch } = queues;
  const width = Math.min(pitch - 3, 1.3 * size);
  const shade = g.createLinearGradient(0, box.y, 0, box.y + box.height);
  shade.addColorStop(0, "#ffffff30");
  shade.addColorStop(1, "#ffffff08");
  for (let column = 0; column < columns; column++) {
    slab(g, shade, queues.at(column, 0).x - width / 2, box.y, width, box.height, 0.3 * size);
  }
}

/** The bench, and over it the count of its slots and of the trays. @type {(g: CanvasRenderingContext2D, plan: Plan, view: View) => void} */
export function drawBench(g, { bench, dock, caption }, view) {
  const { x, y, width, height } = bench.box;
  const free = freeSlots(view);
  const [round, size, line] = [0.3 * bench.pitch, Math.max(9, 0.5 * caption), dock.y + 0.48 * caption];
  slab(g, free ? SHELL_SIDE : "#b93a56", x, y + 3, width, height, round);
  slab(g, free ? SHELL : ALARM, x, y, width, height, round);
  for (const slot of view.bench.keys()) {
    const at = bench.at(slot);
    const side = 0.88 * bench.pitch;
    slab(g, "#8f94cf", at.x - side / 2, at.y - side / 2, side, side, 0.28 * side);
    slab(g, "#c5c9f0", at.x - side / 2, at.y - 0.42 * side, side, 0.92 * side, 0.28 * side);
  }
  const words = free ? `BENCH · ${free} FREE` : view.bench.length ? "BENCH FULL!" : "NO BENCH";
  write(g, words, x + 4, line, { size, color: free > 1 ? PALE : GOLD, weight: 800, align: "left" });
  if (width < 150) return; // as on the home page
  const dots = view.trays <= 7 && width > 200 ? view.trays : 0;
  const right = x + width - 4;
  const label = dots ? "TRAYS" : `TRAYS ${freeTrays(view)}`;
  write(g, label, right - (dots ? (dots * 1.15 + 0.3) * size : 0), line, { size, color: PALE, weight: 800, align: "right" });
  for (let i = 0; i < dots; i++) {
    const spot = { x: right - (dots - i - 0.5) * 1.15 * size, y: line - 0.1 * size, size: 0.85 * size };
    if (i < freeTrays(view)) drawTray(g, spot);
    else {
      circle(g, spot.x, spot.y, 0.4 * size);
      Object.assign(g, { strokeStyle: "#ffffff70", lineWidth: 1 });
      g.stroke();
    }
  }
}

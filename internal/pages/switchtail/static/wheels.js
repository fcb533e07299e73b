// The smithy's floor and its wheels.

import { apart, circle, glow, mix, speckle, TAU, write } from "../../frame/paint.js";
import { bearing, isBench, nameOf, pocketOf, spotOf } from "./view.js";

/** @import {Disc, View, Wheel} from "./view.js" */

/** Of a turn with dir -1, then 1. The first is also drawn hollow. */
export const ARROW_COLORS = ["#ffd27a", "#8ff0c4"];

/** @type {Record<string, {face: string, rim: string, spokes: [string, string], teeth: number, does?: string}>} */
const LOOKS = {
  shoppe: { face: "#4a2f6e", rim: "#8562b8", spokes: ["#a584d6", "#4d3475"], teeth: 2, does: "sells" },
  forge: { face: "#6b241b", rim: "#b5503a", spokes: ["#d97a55", "#66251c"], teeth: 3, does: "heats" },
  anvil: { face: "#3d444f", rim: "#8590a0", spokes: ["#a7b2c2", "#454d5a"], teeth: 4, does: "squares" },
  bucket: { face: "#1d4670", rim: "#4a8cc7", spokes: ["#7fb8e6", "#24527f"], teeth: 3 },
  bench: { face: "#6b4728", rim: "#8f6a42", spokes: ["#d1a877", "#54371e"], teeth: 2 },
  bench1: { face: "#a85a1a", rim: "#d98532", spokes: ["#ffc07a", "#7a3f10"], teeth: 2 },
  drive: { face: "#1f5a3c", rim: "#3f9c6a", spokes: ["#000", "#000"], teeth: 3 },
};

/** Outlines on a grid of 24. @type {Record<string, string>} */
const EMBLEMS = {
  shoppe: "M12 3v17M7 20h10M4 6h16M5 6l-3.5 8h7zM19 6l-3.5 8h7z",
  forge: "M12 2c1 5 7 7 7 13a7 7 0 01-14 0c0-3 2-4 3-7 1 1 1.5 2 2 3 2-2 2-6 2-9zM12 22c-4-2-2-5 0-7 2 2 4 5 0 7",
  anvil: "M1 7h22v3c-4 1-7 2-7 5l3 4H7l3-4c0-2-1-3-3-3-3 0-5-2-6-5z",
  bucket: "M12 2c3 5 7 9 7 13a7 7 0 01-14 0c0-4 4-8 7-13z",
};

/** @param {Wheel} wheel */
const outerOf = (wheel) => (isBench(wheel.id) ? 50 : wheel.radius + 7);

/**
 * @param {CanvasRenderingContext2D} g
 * @param {{width: number, height: number}} size
 * @param {number} scale
 */
export function paintFloor(g, { width, height }, scale) {
  g.fillStyle = "#0d0a09";
  g.fillRect(0, 0, width, height);
  const [across, down] = [170 * scale, 100 * scale];
  for (let row = 0; row * down < height; row++) {
    for (let col = -1; col * across < width; col++) {
      g.beginPath();
      g.roundRect((col + (row % 2) / 2) * across + 1.5, row * down + 1.5, across - 3, down - 3, 8 * scale);
      g.fillStyle = `hsl(${mix(14, 30, speckle(row, col))} 12% ${mix(8.5, 12.5, speckle(col, row))}%)`;
      g.fill();
    }
  }
  Object.assign(g, { globalCompositeOperation: "lighter", globalAlpha: 0.55 });
  glow(g, "#b8400f", width / 2 + 120 * scale, height / 2 - 250 * scale, 760 * scale);
  Object.assign(g, { globalCompositeOperation: "source-over", globalAlpha: 1 });
  const soot = g.createRadialGradient(width / 2, height / 2, 0.3 * height, width / 2, height / 2, Math.hypot(width, height) / 2);
  soot.addColorStop(0, "#0000");
  soot.addColorStop(1, "#000b");
  g.fillStyle = soot;
  g.fillRect(0, 0, width, height);
}

/**
 * Paints a wheel about the origin, with its marked spoke along the x axis.
 * @param {CanvasRenderingContext2D} g
 * @param {Wheel} wheel
 * @param {boolean} coloured its spokes alternate
 */
function paintWheel(g, wheel, coloured) {
  const look = LOOKS[wheel.id] ?? LOOKS.bench;
  const [outer, teeth, small] = [outerOf(wheel), look.teeth * wheel.spokes, isBench(wheel.id)];
  const root = outer - (small ? 5 : 13);
  g.beginPath();
  for (let tooth = 0; tooth < teeth; tooth++) {
    for (const [along, reach] of [
      [0.2, root],
      [0.34, outer],
      [0.66, outer],
      [0.8, root],
    ]) {
      g.lineTo(reach * Math.cos((TAU * (tooth + along)) / teeth), reach * Math.sin((TAU * (tooth + along)) / teeth));
    }
  }
  g.closePath();
  Object.assign(g, { fillStyle: look.rim, strokeStyle: "#000a", lineWidth: 2, lineJoin: "round" });
  g.fill();
  g.stroke();
  circle(g, 0, 0, root - (small ? 1 : 5));
  Object.assign(g, { fillStyle: look.face, strokeStyle: "#ffffff30" });
  g.fill();
  g.stroke();
  if (wheel.id === "drive") return;
  const pocket = pocketOf(wheel.id);
  const reach = spotOf({ ...wheel, x: 0, angle: 90 }, 0).x;
  const well = reach - pocket - 9;
  if (!small) {
    circle(g, 0, 0, well);
    Object.assign(g, { fillStyle: "#0a0807d8", strokeStyle: look.rim, lineWidth: 4 });
    g.fill();
    g.stroke();
  }
  for (let spoke = 0; spoke < wheel.spokes; spoke++) {
    // The shoppe's spokes are odd in number, and one stands out to show how far it has turned.
    const marked = wheel.id === "shoppe" && spoke === 0;
    const thin = coloured && spoke % 2 === 1;
    const color = marked ? "#ffd24a" : thin ? look.spokes[1] : coloured ? look.spokes[0] : look.rim;
    g.beginPath();
    g.moveTo(0, 0);
    g.lineTo(reach, 0);
    Object.assign(g, { strokeStyle: color, lineWidth: (marked ? 22 : thin ? 5 : 8) / (small ? 2 : 1) });
    g.stroke();
    const hollow = g.createRadialGradient(reach, 0, pocket / 2, reach, 0, pocket);
    hollow.addColorStop(0, "#1d1715");
    hollow.addColorStop(1, "#060404");
    circle(g, reach, 0, pocket);
    Object.assign(g, { fillStyle: hollow, lineWidth: small ? 1.5 : 3 });
    g.fill();
    g.stroke();
    g.rotate(TAU / wheel.spokes);
  }
}

/** Each wheel painted once at the size that it is shown, to be turned cheaply. */
export class Gears {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #density = 0;

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Wheel} wheel its offset need not be whole
   * @param {{density: number, coloured: boolean}} look density is in device pixels to a table unit
   */
  draw(g, wheel, { density, coloured }) {
    if (density !== this.#density) this.#sprites.clear();
    this.#density = density;
    const half = outerOf(wheel) + 2;
    let sprite = this.#sprites.get(wheel.id);
    if (!sprite) {
      const side = Math.ceil(2 * half * density * 1.25);
      sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const s = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
      s.setTransform(side / (2 * half), 0, 0, side / (2 * half), side / 2, side / 2);
      paintWheel(s, wheel, coloured);
      this.#sprites.set(wheel.id, sprite);
    }
    g.save();
    g.translate(wheel.x, wheel.y);
    g.rotate(bearing(wheel, wheel.offset));
    g.drawImage(sprite, -half, -half, 2 * half, 2 * half);
    g.restore();
  }
}

/**
 * An arrow along the top of a circle that points the way a wheel goes for one dir.
 * @param {CanvasRenderingContext2D} g
 * @param {Disc} disc
 * @param {{dir: number, sense: number, from: number, to: number, size: number}} arrow from and to are radians from the top
 */
function drawArrow(g, { x, y, radius }, { dir, sense, from, to, size }) {
  const [way, color] = [dir * sense, ARROW_COLORS[dir > 0 ? 1 : 0]];
  g.save();
  g.translate(x, y);
  g.scale(way, 1);
  g.beginPath();
  g.arc(0, 0, radius, from - TAU / 4, to - TAU / 4);
  Object.assign(g, { strokeStyle: color, lineWidth: 0.42 * size, lineCap: "round", lineJoin: "round" });
  g.stroke();
  g.rotate(to);
  g.beginPath();
  for (const [along, out] of [
    [0, 1],
    [1.5, 0],
    [0, -1],
  ])
    g.lineTo(along * size, out * size * 0.9 - radius + (along ? (size * size) / radius : 0));
  g.closePath();
  Object.assign(g, { fillStyle: dir > 0 ? color : "#14100e", lineWidth: 0.3 * size });
  g.fill();
  g.stroke();
  g.restore();
}

/**
 * The plate in the middle of a wheel, which does not turn: its name, and at low ranks its arrows.
 * @param {CanvasRenderingContext2D} g
 * @param {Wheel} wheel
 * @param {boolean} arrows
 */
export function drawHub(g, wheel, arrows) {
  const { id, x, y, sense } = wheel;
  if (isBench(id)) {
    circle(g, x, y, 13);
    g.fillStyle = "#14100e";
    g.fill();
    if (arrows) drawArrow(g, { ...wheel, radius: 7 }, { dir: 1, sense, from: -2.6, to: 0.9, size: 4 });
    return;
  }
  const look = LOOKS[id];
  const radius = look.does ? 92 : 41;
  if (id === "forge") glow(g, "#ff5a14", x, y, 210);
  const plate = g.createRadialGradient(x, y + 0.3 * radius, 0, x, y, radius);
  plate.addColorStop(0, id === "forge" ? "#b8420f" : look.face);
  plate.addColorStop(1, "#14100e");
  circle(g, x, y, radius);
  Object.assign(g, { fillStyle: plate, strokeStyle: look.rim, lineWidth: 5 });
  g.fill();
  g.stroke();
  g.save();
  const size = look.does ? 2 : 1;
  g.translate(x - 12 * size, y - (look.does ? 50 : 22));
  g.scale(size, size);
  Object.assign(g, { strokeStyle: look.spokes[0], lineWidth: 1.6, lineJoin: "round", lineCap: "round" });
  g.stroke(new Path2D(EMBLEMS[id]));
  g.restore();
  write(g, nameOf(id).toUpperCase(), x, y + (look.does ? 22 : 13), { size: look.does ? 30 : 15, color: "#fff6e8" });
  if (look.does) write(g, look.does, x, y + 52, { size: 23, color: "#fff6e8b0", weight: 500 });
  const arc = look.does ? { from: 0.16, to: 0.78, size: 10 } : { from: 0.3, to: 0.95, size: 6 };
  for (const dir of arrows ? [-1, 1] : []) drawArrow(g, { ...wheel, radius: radius - (look.does ? 20 : 10) }, { dir, sense, ...arc });
}

/**
 * The two arrows that the drive wheel is worked by.
 * @param {CanvasRenderingContext2D} g
 * @param {View["table"]["drive"]} drive
 * @param {number | undefined} lit the dir of the one to light
 */
export function drawDrive(g, drive, lit) {
  if (lit) glow(g, ARROW_COLORS[lit > 0 ? 1 : 0], drive.x + 38 * lit, drive.y, 80);
  for (const dir of [-1, 1]) drawArrow(g, { ...drive, radius: 44 }, { dir, sense: 1, from: 0.3, to: 1.9, size: 17 });
  write(g, "TURN", drive.x, drive.y + 1, { size: 17, color: "#d9f7e6" });
}

/**
 * Names the benches and the shoppe's gold spoke, which have no room for a plate.
 * @param {CanvasRenderingContext2D} g
 * @param {View} view
 * @param {Record<string, Wheel>} wheels as they stand now
 */
export function drawLabels(g, { points }, wheels) {
  for (const bench of Object.values(wheels).filter(({ id }) => isBench(id))) {
    // The name goes on the side that is away from the wheels that the bench meets.
    const away = { x: 0, y: 0 };
    for (const { a } of points.filter(({ b }) => b.wheel === bench.id)) {
      const main = wheels[a.wheel];
      away.x += (bench.x - main.x) / apart(bench, main);
      away.y += (bench.y - main.y) / apart(bench, main);
    }
    const angle = Math.atan2(away.y, away.x);
    const look = { size: 19, color: "#f0d3ac", outline: "#0d0a09" };
    write(g, "BENCH", bench.x + 92 * Math.cos(angle), bench.y + 68 * Math.sin(angle), look);
  }
  const { shoppe } = wheels;
  const [at, angle] = [spotOf(shoppe, shoppe.offset, 72), bearing(shoppe, shoppe.offset)];
  g.save();
  g.translate(at.x, at.y);
  g.rotate(Math.cos(angle) < 0 ? angle + TAU / 2 : angle);
  write(g, "MARKER", 0, 1, { size: 17, color: "#2a1640", maxWidth: 80 });
  g.restore();
}

// Which shooters go together. Each wears its link's letter, and a chain joins only two that stand side by side, since
// a longer one would pass over others.

import { clamp, write } from "../../frame/paint.js";
import { GOLD, INK, slab } from "./look.js";

/** @import {Actor} from "./crew.js" */
/** @import {Pose} from "./look.js" */
/** @import {Plan} from "./plan.js" */
/** @import {Config} from "./view.js" */

const LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"; // no I or O, which would read as ammo

/**
 * Letters each link of two or more, from the front of the columns back.
 * @param {Config} config
 * @returns {Map<string, string>} by shooter
 */
export function lettersOf({ columns }) {
  const placed = columns.flatMap((column) => column.map((shooter, depth) => ({ ...shooter, depth }))).sort((a, b) => a.depth - b.depth);
  /** The ids of each link. @type {Map<string, string[]>} */
  const links = new Map();
  for (const { id, link } of placed) if (link) links.set(link, [...(links.get(link) ?? []), id]);
  const groups = [...links.values()].filter(({ length }) => length > 1);
  /** @param {number} i */
  const letter = (i) => `${LETTERS[i % LETTERS.length]}${Math.floor(i / LETTERS.length) || ""}`;
  return new Map(groups.flatMap((ids, i) => ids.map((id) => /** @type {const} */ ([id, letter(i)]))));
}

/** @typedef {(g: CanvasRenderingContext2D, queued: Actor[], letters: Map<string, string>) => void} Layer for those in sight in the columns */

/** @type {Layer} */
export function drawChains(g, queued, letters) {
  const linked = queued.filter(({ id }) => letters.has(id));
  for (const { id, index, depth, pose } of linked) {
    const next = linked.find((other) => other.index === index + 1 && other.depth === depth && letters.get(other.id) === letters.get(id));
    // One that is still hopping up its column is not yet beside the other.
    if (pose && next?.pose && Math.abs(pose.y - next.pose.y) < pose.size / 4) drawChain(g, pose, next.pose);
  }
}

/** @type {Layer} */
export function drawTags(g, queued, letters) {
  for (const { id, pose } of queued) {
    const letter = letters.get(id);
    if (letter && pose) drawTag(g, letter, pose.x + 0.3 * pose.size, pose.y - 0.44 * pose.size, pose.size);
  }
}

/**
 * Under each column, says how many more it holds, with the letter of the first of them that is linked.
 * @type {(g: CanvasRenderingContext2D, plan: Plan, columns: string[][], letters: Map<string, string>) => void}
 */
export function drawUnseen(g, { queues }, columns, letters) {
  const size = clamp(0.26 * queues.size, 10, 15);
  for (const [column, ids] of columns.entries()) {
    const [unseen, { x, y }] = [ids.slice(queues.rows), queues.at(column, queues.rows - 1)];
    const letter = letters.get(unseen.find((id) => letters.has(id)) ?? "");
    const [under, aside] = [y + 0.68 * queues.size, letter ? size : 0];
    if (unseen.length) write(g, `+${unseen.length}`, x - aside, under, { size, color: "#fff", outline: "#35307e" });
    if (letter) drawTag(g, letter, x + aside, under, 0.8 * queues.size);
  }
}

/** @type {(g: CanvasRenderingContext2D, from: Pose, to: Pose) => void} */
function drawChain(g, from, to) {
  const size = Math.min(from.size, to.size);
  const path = new Path2D(`M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${(from.y + to.y) / 2 + 0.3 * size} ${to.x} ${to.y}`);
  g.save();
  Object.assign(g, { strokeStyle: INK, lineWidth: 0.19 * size, lineCap: "round" });
  g.stroke(path);
  Object.assign(g, { strokeStyle: GOLD, lineWidth: 0.11 * size });
  g.setLineDash([0.05 * size, 0.13 * size]);
  g.stroke(path);
  g.restore();
}

/**
 * A gold tag with two rings and a link's letter, centred on a point.
 * @type {(g: CanvasRenderingContext2D, letter: string, x: number, y: number, shooterSize: number) => void}
 */
function drawTag(g, letter, x, y, shooterSize) {
  g.save();
  g.translate(x, y);
  const scale = Math.max(12, 0.32 * shooterSize) / 20;
  g.scale(scale, scale);
  slab(g, GOLD, -18, -10, 36, 20, 8);
  Object.assign(g, { strokeStyle: INK, lineWidth: 2 });
  g.stroke();
  g.beginPath();
  g.roundRect(-14, -5.5, 9, 7, 3.5);
  g.roundRect(-10, -1.5, 9, 7, 3.5);
  g.stroke();
  write(g, letter, 8, 1, { size: 17, color: INK, weight: 800, maxWidth: 16 });
  g.restore();
}

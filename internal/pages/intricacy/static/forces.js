// A move's forces, as motion, as ghosts and as sound.

import { clamp, easeInOut } from "../../frame/paint.js";
import { tint } from "./colours.js";
import { along, DIRS, middle } from "./hex.js";
import { flood, line, shapeOf, shifted, stroke } from "./parts.js";
import { HOOK, MOVES, WRENCH } from "./view.js";

/** @import {Colour} from "./colours.js" */
/** @import {Point} from "./hex.js" */
/** @import {Pen} from "./parts.js" */
/** @import {Force, Group, View} from "./view.js" */
/** @typedef {Point & {turn: number}} Pose how far a piece is from where it lies */

const GHOST_REACH = 0.4; // of the move that was tried
const BUMP = 0.1;
const FAILED = "#ff8f80";
const HELD = "#b9c6d6";
/** @type {Colour} */
const GREY = [214, 20, 60];

/** @type {(pose: Pose, dir: string, amount: number) => Pose} */
function moved(pose, dir, amount) {
  if (dir.endsWith("cw")) return { ...pose, turn: pose.turn + (dir === "ccw" ? amount : -amount) };
  return { ...pose, ...along(DIRS.indexOf(dir), amount, pose) };
}

/** Several groups may hold one force, which acts once. @type {(groups: Group[]) => Force[]} */
const forcesOf = (groups) => [...new Map(groups.flatMap(({ forces }) => forces).map((f) => [`${f.piece} ${f.dir}`, f])).values()];

/** The tools' pushes and turns that were resisted. A spring that is merely held is no news. @param {View} view */
const rebuffs = ({ groups }) => groups.filter(({ phase, outcome }) => phase === "player" && outcome === "resisted");

/** @param {View} view */
const blocked = ({ groups }) => groups.filter(({ outcome }) => outcome === "blocked");

/**
 * What the move asked for, if that came to nothing. Only this is shown in red: a wrench that ends its run, or
 * springs that hold each other, are no fault of the move.
 * @param {View} view
 */
export function failureOf({ action, groups }) {
  const { type, dir } = MOVES[action ?? 0];
  const tool = type === "wrench" ? WRENCH : HOOK;
  const own = groups.findLast(({ phase, forces }) => phase === "player" && forces[0].piece === tool && forces[0].dir === dir);
  return own?.outcome === "moved" ? undefined : own;
}

/** Where a group was resisted, or clashed. @type {(group: Group) => Point[]} */
export const stopsOf = ({ outcome, obstacles, clashes }) =>
  (outcome === "resisted" ? obstacles.map(({ at }) => at) : clashes.flatMap(({ at }) => at)).map(middle);

/**
 * Plays the phases one after another, so that a spring is seen to answer the tools.
 * @param {View} view
 * @param {number} blend
 * @returns {Pose[]} by piece
 */
export function posesAt(view, blend) {
  const poses = view.pieces.map(() => ({ x: 0, y: 0, turn: 0 }));
  if (blend >= 1) return poses;
  const moving = view.groups.filter(({ outcome }) => outcome === "moved");
  const phases = [...new Set(moving.map(({ phase }) => phase))];
  for (const [i, name] of phases.entries()) {
    const left = 1 - easeInOut(blend * phases.length - i);
    for (const { piece, dir } of forcesOf(moving.filter(({ phase }) => phase === name))) poses[piece] = moved(poses[piece], dir, -left);
  }
  for (const { piece, dir } of rebuffs(view).flatMap(({ forces }) => forces.slice(0, 1))) {
    poses[piece] = moved(poses[piece], dir, BUMP * Math.sin(Math.PI * blend));
  }
  return poses;
}

/**
 * Shows each blocked force as its piece, dim and part of the way through the move: in its colour if the move failed, or else grey.
 * @type {(g: Pen, view: View, colours: Colour[], blend: number) => void}
 */
export function drawGhosts(g, view, colours, blend) {
  g.save();
  g.globalAlpha = clamp(2 * blend);
  const failed = failureOf(view);
  for (const { piece, dir } of forcesOf(blocked(view))) {
    const colour = failed ? colours[piece] : GREY;
    const pose = moved({ x: 0, y: 0, turn: 0 }, dir, GHOST_REACH * easeInOut(blend));
    const shape = shapeOf(view.pieces[piece], pose.turn);
    shifted(g, pose, () => {
      flood(g, tint(colour, 10, 0.3), shape);
      g.setLineDash([0.08, 0.1]);
      stroke(g, tint(colour, 20, 0.75), 0.035, shape);
    });
  }
  g.restore();
}

/** @type {(g: Pen, view: View, blend: number) => void} */
export function drawCrosses(g, view, blend) {
  g.save();
  g.globalAlpha = clamp(2 * blend);
  const failure = failureOf(view);
  for (const at of blocked(view).flatMap(stopsOf)) drawCross(g, at, HELD);
  for (const at of failure ? stopsOf(failure) : []) drawCross(g, at, FAILED);
  g.restore();
}

/** @type {(g: Pen, at: Point, colour: string) => void} */
function drawCross(g, at, colour) {
  for (const [style, width] of /** @type {const} */ ([
    ["#000b", 0.15],
    [colour, 0.07],
  ])) {
    for (const d of [0.75, 2.25]) {
      line(g, along(d, 0.15, at), along(d, -0.15, at));
      stroke(g, style, width);
    }
  }
}

/** @type {(sound: import("../../frame/sound.js").Sound, view: View) => void} */
export function sounds(sound, view) {
  const moving = view.groups.filter(({ outcome }) => outcome === "moved");
  const kinds = new Set(forcesOf(moving).map(({ piece }) => view.pieces[piece].kind));
  if (moving.some(({ forces }) => forces[0].piece <= HOOK)) sound.noise(kinds.has("hook") ? 3200 : 2100, { seconds: 0.04, volume: 0.45 });
  if (kinds.has("block")) sound.noise(520, { seconds: 0.14, to: 380, volume: 0.7 });
  if (kinds.has("pivot")) sound.tone(1250, { seconds: 0.05, wave: "square", volume: 0.1, delay: 0.06 });
  if (kinds.has("ball")) sound.tone(1900, { seconds: 0.1, volume: 0.2 });
  if (moving.some(({ phase }) => phase === "environment")) sound.tone(190, { to: 330, seconds: 0.2, wave: "triangle", delay: 0.08 });
  if (rebuffs(view).length) sound.tone(120, { to: 70, seconds: 0.1, volume: 0.7 });
  if (view.open) sound.chime([392, 523, 659, 784, 1047]);
}

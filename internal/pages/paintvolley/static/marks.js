// Where each ball will come down, and the marks by which a lesson shows it. Lengths are in tiles.

import { circle, clamp, write } from "../../frame/paint.js";
import { BALL_RADIUS, PLAYER_HEIGHT } from "./view.js";

/** @import {Ball, Court, Spot, View} from "./view.js" */
/**
 * @typedef {object} Landing
 * @property {Ball} ball
 * @property {Spot} at
 * @property {Spot[]} path a spot for each tick until then; none for a ball that is still
 * @property {boolean} jump it is time to jump for it
 */

const LEAP = 1.6; // how far above a standing helmet a ball is met in the air
const CUE = 10; // ticks before that at which to jump, with time to react
const OWN = 25; // ticks by which one's own ball is less urgent than another's
const LONGEST = 300; // ticks; the flattest flight takes about 200
const INK = "#22202e";

/** @type {(at: number, speed: number, size: number) => [number, number]} */
function bounced(at, speed, size) {
  const inside = clamp(at + speed, BALL_RADIUS, size - BALL_RADIUS);
  return [inside, inside === at + speed ? speed : -speed];
}

/**
 * Follows a ball until it next falls to some height, if no one touches it.
 * @type {(ball: Ball, court: Court, height: number) => Spot[]}
 */
function flight({ x, y, vx = 0, vy = 0 }, court, height) {
  const path = [];
  for (let landed = vy === 0; !landed && path.length < LONGEST; ) {
    landed = y < height && y + vy >= height;
    [x, vx] = bounced(x, vx, court.cols);
    [y, vy] = bounced(y, vy, court.rows);
    path.push({ x, y });
  }
  return path;
}

/**
 * Where seat 0 can meet each ball, the most urgent first.
 * @type {(view: View, court: Court, leaps: boolean) => Landing[]}
 */
export function landings(view, court, leaps) {
  const { x } = view.players[0];
  const height = court.rows - PLAYER_HEIGHT - BALL_RADIUS - (leaps ? LEAP : 0);
  const all = view.balls.map((ball) => {
    const path = flight(ball, court, height);
    const at = path.at(-1) ?? ball;
    const jump = path.length === 0 ? Math.abs(at.x - x) < court.halfWidth : leaps && path.length <= CUE && Math.abs(at.x - x) < 3;
    return { ball, at, path, jump };
  });
  /** @param {Landing} landing */
  const wait = ({ ball, at, path }) => (path.length || Math.abs(at.x - x)) + (ball.c === 0 ? OWN : 0);
  return all.sort((a, b) => wait(a) - wait(b));
}

/**
 * Dots each ball's path, and marks the floor under its landing. The first is bold.
 * @type {(g: CanvasRenderingContext2D, marks: Landing[], court: Court) => void}
 */
export function drawMarks(g, marks, court) {
  g.save();
  Object.assign(g, { strokeStyle: INK, lineWidth: 0.06, lineJoin: "round" });
  for (const [i, { at, path, jump }] of marks.entries()) {
    Object.assign(g, { globalAlpha: i === 0 ? 1 : 0.35, fillStyle: "#ffe066" });
    for (const [tick, { x, y }] of path.entries()) {
      if ((path.length - tick) % 3 !== 1) continue; // counted from the end, so that the dots stand still
      circle(g, x, y, 0.18);
      g.fill();
      g.stroke();
    }
    g.beginPath();
    g.moveTo(at.x, at.y + 0.7);
    for (const side of [-1, 1]) g.lineTo(at.x + 1.3 * side, court.rows);
    g.closePath();
    g.fill();
    g.stroke();
    if (i > 0 || !jump) continue;
    g.save();
    g.translate(clamp(at.x, 2.5, court.cols - 2.5), at.y - 2.2);
    g.scale(0.07, 0.07);
    write(g, "Jump!", 0, 0, { size: 20, color: "#ffe066", outline: INK });
    g.restore();
  }
  g.restore();
}

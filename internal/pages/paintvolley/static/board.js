// PaintVolley's board: a plaster wall in a dark hall, with a bar above it that shows who owns how much.

import { apart, Backdrop, circle, clamp, Effects, glow, mix, speckle, write } from "../../frame/paint.js";
import { seatNames } from "../../frame/score.js";
import { drawBall, drawPlayer } from "./figures.js";
import { drawMarks } from "./marks.js";
import { catches, clock, PLAYER_HEIGHT, secondsLeft, teamOf } from "./view.js";
import { Wall } from "./wall.js";

/** @import {Clock, Frame, Stage} from "../../frame/types.js" */
/** @import {Court, Spot, View} from "./view.js" */

const ABOVE = 2.6; // tiles, for the bar
const BELOW = 1.7; // for the floor
const BESIDE = 0.5;
const LONGEST_NAME = 11; // characters
const TRAIL = 7; // ticks
const UNIT = 20; // effects and text are laid out in twentieths of a tile

export class VolleyBoard {
  #frame = /** @type {Frame<View>} */ ({});
  /** The last few views, oldest first. @type {View[]} */
  #past = [];
  /** By seat, when it last headed a ball. @type {number[]} */
  #headedAt = [];
  /** @type {import("./marks.js").Landing[]} */
  #marks = [];
  #place = { left: 0, top: 0, tile: 1 };
  #wall = new Wall();
  #hall = new Backdrop();
  #stage;
  #effects;

  /** @param {Stage<Court>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#effects = new Effects(stage);
  }

  /** The place on the court of a point of the canvas. @type {(x: number, y: number) => Spot} */
  spotAt = (x, y) => ({ x: (x - this.#place.left) / this.#place.tile, y: (y - this.#place.top) / this.#place.tile });

  /** Shows where balls will come down. @param {import("./marks.js").Landing[]} marks */
  mark(marks) {
    this.#marks = marks;
    this.#stage.wake();
  }

  /**
   * @param {Frame<View>} frame
   * @param {Frame<View> | null} before
   */
  show(frame, before) {
    this.#frame = frame;
    this.#past = before ? [...this.#past.slice(1 - TRAIL), before.view] : [];
    if (!before) return this.#effects.clear();
    const { view } = frame;
    const { sound, scene } = this.#stage;
    for (const { ball, seat, from } of catches(view, before.view)) {
      this.#effects.burst(ball.x * UNIT, ball.y * UNIT, { color: teamOf(seat).color, count: 16, reach: 70, size: 6, fall: 40 });
      if (from >= 0) this.#effects.float("Steal!", ball.x * UNIT, (ball.y - 1.6) * UNIT, { size: 24, color: "#ffffff" });
      sound.tone(660, { to: 990, wave: "triangle", delay: 0.05 });
    }
    this.#bounces(view, before.view);
    const left = secondsLeft(view, scene);
    if (left <= 5 && left < secondsLeft(before.view, scene)) sound.tone(left ? 880 : 1320, { seconds: left ? 0.08 : 0.6, volume: 0.35 });
  }

  /** @type {(view: View, before: View) => void} */
  #bounces(view, before) {
    const earlier = this.#past.at(-2) ?? before;
    for (const [i, { x, y, c }] of view.balls.entries()) {
      const rose = y < before.balls[i].y && before.balls[i].y >= earlier.balls[i].y;
      const player = view.players[c];
      if (!rose || !player || Math.abs(player.x - x) > this.#stage.scene.halfWidth + 1 || Math.abs(player.y - y) > 2.2) continue;
      this.#headedAt[c] = performance.now();
      this.#effects.burst(x * UNIT, player.y * UNIT, { color: teamOf(c).dark, count: 6, reach: 36, size: 4, fall: 20, millis: 350 });
      this.#stage.sound.tone(200 + 50 * (c % 4), { to: 420, volume: 0.7 });
    }
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  draw(g, clock) {
    const { width, height, ratio, now, blend } = clock;
    const { cols, rows } = this.#stage.scene;
    const side = Math.max(1, Math.floor(ratio * Math.min(width / (cols + 2 * BESIDE), height / (rows + ABOVE + BELOW))));
    const tile = side / ratio;
    const snap = (/** @type {number} */ length) => Math.round(length * ratio) / ratio;
    const [left, top] = [snap((width - cols * tile) / 2), snap((height - (rows - ABOVE + BELOW) * tile) / 2)];
    this.#place = { left, top, tile };
    this.#hall.draw(g, clock, "", (b) => this.#paintHall(b, clock));
    this.#wall.update(this.#frame.view.grid, side);
    g.drawImage(this.#wall.canvas, left, top, cols * tile, rows * tile);
    g.translate(left, top);
    g.scale(tile, tile);
    drawMarks(g, this.#marks, this.#stage.scene);
    const spots = this.#drawFigures(g, blend, now);
    g.scale(1 / UNIT, 1 / UNIT);
    this.#drawBar(g);
    if (spots.length <= 4) this.#drawNames(g, spots);
    return this.#effects.draw(g, now);
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {number} blend
   * @param {number} now
   */
  #drawFigures(g, blend, now) {
    const { view } = this.#frame;
    const before = this.#past.at(-1) ?? view;
    const { scene, reducedMotion } = this.#stage;
    /** @type {(from: Spot, to: Spot) => Spot} */
    const glide = (from, to) => ({ x: mix(from.x, to.x, blend), y: mix(from.y, to.y, blend) });
    const balls = view.balls.map((ball, i) => ({ ...ball, ...glide(before.balls[i], ball) }));
    const spots = view.players.map((player, seat) => glide(before.players[seat], player));
    for (const [seat, spot] of spots.entries()) {
      const lift = scene.rows - PLAYER_HEIGHT - spot.y;
      g.beginPath();
      g.ellipse(spot.x, scene.rows + 0.12, 0.9 / (1 + 0.25 * Math.abs(lift)), 0.14, 0, 0, 7);
      g.fillStyle = "#00000060";
      g.fill();
      const away = (/** @type {Spot} */ ball) => apart(ball, spot);
      const gaze = balls.reduce((nearest, ball) => (away(ball) < away(nearest) ? ball : nearest));
      const stride = view.players[seat].x === before.players[seat].x ? 0 : Math.sin(1.9 * spot.x);
      const squash = reducedMotion ? 0 : clamp(1 - (now - (this.#headedAt[seat] ?? -1e9)) / 220);
      drawPlayer(g, { ...spot, seat, halfWidth: scene.halfWidth, stride, squash, gaze });
    }
    for (const [i, ball] of balls.entries()) drawBall(g, ball, reducedMotion ? [] : this.#past.map((past) => past.balls[i]));
    return spots;
  }

  /**
   * Names on the floor, each under its player unless that would hide another.
   * @param {CanvasRenderingContext2D} g
   * @param {Spot[]} spots
   */
  #drawNames(g, spots) {
    const { scene, agents } = this.#stage;
    const size = Math.max(13, (10 * UNIT) / this.#place.tile);
    const labels = seatNames(agents).map((name, seat) => {
      const words = `${teamOf(seat).mark} ${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name}`;
      return { words, x: spots[seat].x * UNIT, half: 0.31 * size * (words.length + 1) };
    });
    labels.sort((a, b) => a.x - b.x);
    let [edge, room] = [0, labels.reduce((sum, { half }) => sum + 2 * half, 0)];
    for (const { words, x, half } of labels) {
      room -= 2 * half;
      const at = clamp(x, edge + half, scene.cols * UNIT - room - half);
      write(g, words, at, (scene.rows + 0.85) * UNIT, { size, color: "#ffffff", outline: "#22202e", maxWidth: 2 * half });
      edge = at + half;
    }
  }

  /**
   * Each seat's share of the wall; with two, they push in from either end.
   * @param {CanvasRenderingContext2D} g
   */
  #drawBar(g) {
    const { view, scores } = this.#frame;
    const { scene } = this.#stage;
    const [length, y, thick] = [scene.cols * UNIT, -1.9 * UNIT, 1.15 * UNIT];
    g.save();
    g.beginPath();
    g.roundRect(0, y, length, thick, thick / 2);
    g.fillStyle = "#ffffff1c";
    g.fill();
    g.clip();
    let x = 0;
    for (const [seat, score] of scores.entries()) {
      const [team, share, last] = [teamOf(seat), (length * score) / (scene.cols * scene.rows), seat === 1 && scores.length === 2];
      g.fillStyle = team.color;
      g.fillRect(last ? length - share : x, y, share, thick);
      const label = { size: 15, color: "#22202e", align: /** @type {CanvasTextAlign} */ (last ? "right" : "left") };
      if (share > 56) write(g, `${team.mark} ${score}`, last ? length - 10 : x + 10, y + thick / 2 + 1, label);
      x += share;
    }
    g.restore();
    g.beginPath();
    g.roundRect(length / 2 - 38, y - 5, 76, thick + 10, 12);
    g.fillStyle = secondsLeft(view, scene) <= 5 ? "#ffe08a" : "#f4ecdc";
    g.fill();
    write(g, clock(view, scene), length / 2, y + thick / 2 + 1, { size: 22, color: "#22202e" });
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  #paintHall(g, { width, height }) {
    const { left, top, tile } = this.#place;
    const { cols, rows } = this.#stage.scene;
    const floor = top + rows * tile;
    g.fillStyle = "#23213a";
    g.fillRect(0, 0, width, height);
    glow(g, "#56508f", width / 2, height / 3, 0.8 * width);
    for (let i = 0; i < 70; i++) {
      g.globalAlpha = 0.16;
      circle(g, width * speckle(i, 1), height * speckle(i, 2), tile * mix(0.08, 0.5, speckle(i, 3) ** 3));
      g.fillStyle = teamOf(i % 4).color;
      g.fill();
    }
    g.globalAlpha = 1;
    g.beginPath();
    g.roundRect(left - 0.3 * tile, top - 0.3 * tile, (cols + 0.6) * tile, (rows + 1) * tile, 0.5 * tile);
    g.fillStyle = "#12111f";
    g.fill();
    const boards = g.createLinearGradient(0, floor, 0, floor + 2.5 * tile);
    boards.addColorStop(0, "#c48a52");
    boards.addColorStop(1, "#6d4526");
    g.fillStyle = boards;
    g.fillRect(0, floor, width, height - floor);
    g.beginPath();
    for (let x = -width; x < width; x += 1.6 * tile) {
      g.moveTo(width / 2 + x, floor);
      g.lineTo(width / 2 + x * (1 + (height - floor) / (9 * tile)), height);
    }
    Object.assign(g, { strokeStyle: "#3a221255", lineWidth: 1 });
    g.stroke();
  }
}

// Wispbind's board: the wisps, the hub that shows the run, and what happens when glass passes.

import { Backdrop, circle, clamp, Effects, easeOut, glow, mix, speckle, TAU, write } from "../../frame/paint.js";
import { drawShade, paintNight, panesOf, pointAt, radians, sector } from "./glass.js";
import { drawCross, drawWay } from "./marks.js";
import { between, linedUp, passing, RING, STEP, stageEnded, struck, TURN, wispsOf } from "./view.js";

/** @import {Clock, Frame, Stage} from "../../frame/types.js" */
/** @import {Shade, View} from "./view.js" */

const COLORS = ["#6fe3ff", "#ffc86b", "#ff8fd0", "#9dffb0"];
const SPARK = "#ffd98a";
const EXTENT = 800; // RU from the centre to the nearest edge of the board
const WISP = 29; // RU; about its half width of 34 AU on the ring
const HUB = 190;
const SCALE = [523, 587, 659, 784, 880, 1047, 1175, 1319]; // hertz, by place in the chain

export class WispBoard {
  view = /** @type {View} */ ({});
  #before = this.view;
  #night = new Backdrop();
  #centre = { x: 0, y: 0 };
  #tail = 0; // AU by which the wisps' tails trail
  #turn = 0; // steps to the marks; 0 for none
  #shownAt = 0;
  #drawnAt = 0;
  #struckAt = -1e9;
  #stage;
  #effects;

  /** @param {Stage<null>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#effects = new Effects(stage);
  }

  /** The angle of a point of the canvas, in AU. @type {(x: number, y: number) => number} */
  angleAt = (x, y) => (Math.atan2(this.#centre.y - y, x - this.#centre.x) / TAU) * TURN;

  /** Marks the place that is some steps counterclockwise of the wisps, or none. @param {number} [turn] */
  mark(turn = 0) {
    this.#turn = turn;
    this.#stage.wake();
  }

  /**
   * @param {Frame<View>} frame
   * @param {Frame<View> | null} before
   */
  show({ view }, before) {
    this.view = view;
    this.#shownAt = performance.now();
    this.#before = before?.view ?? view;
    if (!before) return this.#effects.clear();
    const { shade, fate } = passing(view, before.view) ?? {};
    if (shade && fate === "cleared") this.#cleared(shade);
    if (shade && fate === "broke") this.#broke(shade);
    if (stageEnded(view, before.view)) this.#stage.sound.chime([523, 659, 784, 1047]);
    const [inner] = view.shades;
    for (const wisp of inner?.id === before.view.shades[0]?.id ? (inner?.grazed ?? []) : []) {
      if (!before.view.shades[0].grazed.includes(wisp)) this.#grazed(wisp);
    }
  }

  /** @param {number} wisp */
  #grazed(wisp) {
    const angle = wispsOf(this.view)[wisp];
    this.#effects.burst(...pointAt(angle), { color: "#ffffff", count: 12, reach: 110, size: 5 });
    this.#effects.float("graze", ...pointAt(angle, RING - 110), { size: 40, color: COLORS[wisp] });
    this.#stage.sound.noise(5200, { volume: 0.5 });
  }

  /** @param {Shade} shade */
  #cleared(shade) {
    const { view } = this;
    const drift = this.#stage.reducedMotion ? 0 : 130;
    this.#effects.add(480, (g, t) => {
      const inner = shade.r - drift * easeOut(t);
      g.globalAlpha = 0.55 * (1 - t) ** 2;
      g.fillStyle = "#bfe9ff";
      for (const [from, to] of panesOf(shade)) {
        sector(g, inner, inner + shade.thick * (1 - t), from, to);
        g.fill();
      }
    });
    for (const [wisp, angle] of wispsOf(this.#before).entries()) {
      this.#effects.burst(...pointAt(angle), { color: COLORS[wisp], count: 8, reach: 90, size: 6 });
    }
    this.#effects.float(`+${view.score - this.#before.score}`, 0, -HUB - 62, { size: 58, color: "#ffffff", millis: 800 });
    this.#stage.sound.tone(SCALE[(view.chain + 7) % 8], { seconds: 0.4, volume: 0.45 });
    if (view.multiplier > this.#before.multiplier) this.#stage.sound.chime([1047, 1319, 1568]);
  }

  /** @param {Shade} shade */
  #broke(shade) {
    const flight = this.#stage.reducedMotion ? 0 : 1;
    const shards = panesOf(shade).flatMap(([from, to]) => {
      const count = Math.ceil((to - from) / 45);
      return Array.from({ length: count }, (_, i) => mix(from, to, (i + 0.5) / count));
    });
    this.#effects.add(850, (g, t) => {
      g.globalAlpha = 1 - t;
      g.fillStyle = "#ffb3c0";
      g.beginPath();
      for (const [i, angle] of shards.entries()) {
        const [x, y] = pointAt(angle, shade.r + flight * mix(-130, 220, speckle(i, 1)) * easeOut(t));
        const turn = TAU * speckle(i, 2) + 5 * t * flight;
        g.moveTo(x + 24 * Math.cos(turn), y + 24 * Math.sin(turn));
        for (const corner of [2.4, 3.7]) g.lineTo(x + 14 * Math.cos(turn + corner), y + 14 * Math.sin(turn + corner));
      }
      g.fill();
    });
    const hits = struck(this.view, this.#before);
    this.#effects.add(1400, (g, t) => {
      g.globalAlpha = 1 - t ** 3;
      for (const { angle } of hits) drawCross(g, angle);
    });
    this.#effects.float("spark lost", 0, -HUB - 62, { size: 54, color: "#ffa3b3" });
    this.#struckAt = performance.now();
    this.#stage.sound.noise(3000, { to: 500, seconds: 0.5, volume: 1 });
    this.#stage.sound.tone(150, { to: 55, seconds: 0.4, wave: "triangle", volume: 0.9 });
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  draw(g, clock) {
    const { width, height, now, blend } = clock;
    const { view } = this;
    const scale = Math.min(width, height) / (2 * EXTENT);
    const lag = view.tick === this.#before.tick ? 0 : 1 - blend;
    this.#centre = { x: width / 2, y: height / 2 };
    this.#night.draw(g, clock, view.stage, (b) => paintNight(b, { width, height, scale }, view.stage));
    const shake = this.#stage.reducedMotion ? 0 : 7 * clamp(1 - (now - this.#struckAt) / 320);
    g.translate(width / 2 + shake * Math.sin(now / 13), height / 2 + shake * Math.cos(now / 17));
    g.scale(scale, scale);

    for (const shade of view.shades.toReversed()) drawShade(g, shade, lag, shade === view.shades[0]);
    const turned = between(this.#before.theta, view.theta);
    const wanted = now - this.#shownAt < 80 ? turned * 3.2 : 0;
    this.#tail = mix(this.#tail, wanted, clamp((now - this.#drawnAt) / 90));
    this.#drawnAt = now;
    if (view.phase !== "waiting") this.#drawHub(g, lag);
    for (const [wisp, angle] of this.#turn ? wispsOf(view).entries() : []) {
      drawWay(g, { from: angle - turned * lag, to: angle + this.#turn * STEP, color: COLORS[wisp] });
    }
    this.#drawWisps(g, view.theta - turned * lag, now);
    return this.#effects.draw(g, now) || Math.abs(this.#tail) > 2;
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {number} theta
   * @param {number} now
   */
  #drawWisps(g, theta, now) {
    const { view } = this;
    const [next] = view.shades;
    const life = view.sparks === 0 ? 0.25 : view.mercy > 0 ? 0.55 : 1;
    for (const [wisp, angle] of wispsOf(view, theta).entries()) {
      const [x, y] = pointAt(angle);
      const color = COLORS[wisp];
      const thread = g.createLinearGradient(...pointAt(angle, HUB + 26), x, y);
      thread.addColorStop(0, `${color}00`);
      thread.addColorStop(1, `${color}b0`);
      g.beginPath();
      g.moveTo(...pointAt(angle, HUB + 26));
      g.quadraticCurveTo(...pointAt(angle - this.#tail / 2, (HUB + RING) / 2), x, y);
      Object.assign(g, { strokeStyle: thread, lineWidth: 4, globalAlpha: life, globalCompositeOperation: "lighter" });
      g.stroke();
      for (let i = 10; i > 0 && Math.abs(this.#tail) > 2 && !this.#stage.reducedMotion; i--) {
        g.globalAlpha = life * 0.5 * (1 - i / 11);
        glow(g, color, ...pointAt(angle - (this.#tail * i) / 10), WISP * mix(2.2, 0.9, i / 10));
      }
      g.globalAlpha = life;
      glow(g, color, x, y, WISP * (5 + (this.#stage.reducedMotion ? 0 : 0.35 * Math.sin(now / 170 + 2 * wisp))));
      g.globalCompositeOperation = "source-over";
      const core = g.createRadialGradient(x, y, 0, x, y, WISP);
      core.addColorStop(0.35, "#ffffff");
      core.addColorStop(0.8, color);
      core.addColorStop(1, `${color}60`);
      circle(g, x, y, WISP);
      g.fillStyle = core;
      g.fill();
      g.globalAlpha = 1;
      Object.assign(g, { strokeStyle: "#ffffffd8", lineWidth: 4 });
      g.beginPath();
      if (view.mercy > 0 && view.sparks > 0) g.arc(x, y, WISP + 26, 0, (TAU * view.mercy) / 30);
      else if (next && linedUp(next, wispsOf(view)[wisp])) g.arc(x, y, WISP + 13, 0, TAU);
      g.stroke();
    }
  }

  /**
   * The run at a glance, where the eye already is: shades left, the multiplier and the sparks.
   * @param {CanvasRenderingContext2D} g
   * @param {number} lag
   */
  #drawHub(g, lag) {
    const { view } = this;
    const resting = view.phase === "breather";
    g.lineCap = "round";
    for (let i = 0; i < 12; i++) {
      const lit = resting ? clamp(((view.breatherTicks + lag) / 150) * 12 - i) : Number(i < 12 - view.shadesLeft);
      g.beginPath();
      g.arc(0, 0, HUB, radians(900 - 300 * i - 35), radians(900 - 300 * i - 265));
      Object.assign(g, { strokeStyle: `rgb(190 230 255 / ${mix(0.14, 0.9, lit)})`, lineWidth: mix(5, 11, lit) });
      g.stroke();
    }
    const [top, middle, bottom] = resting
      ? ["BREATHER", Math.ceil(view.breatherTicks / 30), `stage ${view.stage} cleared`]
      : [`STAGE ${view.stage}`, `×${view.multiplier}`, view.mercy > 0 && view.sparks > 0 ? "mercy" : `chain ${view.chain}`];
    write(g, top, 0, -104, { size: 34, color: "#a9b9dd" });
    write(g, middle, 0, -22, { size: 116, color: "#f2f7ff" });
    write(g, bottom, 0, 56, { size: 36, color: "#a9b9dd", weight: 500 });
    for (let i = 0; i < 3; i++) {
      const [x, y] = [56 * (i - 1), 116];
      if (i < view.sparks) glow(g, SPARK, x, y, 42);
      g.beginPath();
      for (let corner = 0; corner < 8; corner++) {
        const reach = corner % 2 ? 9 : 24;
        g.lineTo(x + reach * Math.cos((TAU * corner) / 8), y + reach * Math.sin((TAU * corner) / 8));
      }
      g.closePath();
      Object.assign(g, { fillStyle: "#fff3d6", strokeStyle: "#a9b9dd80", lineWidth: 3 });
      if (i < view.sparks) g.fill();
      else g.stroke();
    }
  }
}

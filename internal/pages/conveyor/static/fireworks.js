// What is seen and heard when something happens.

import { circle, clamp, Effects, easeOut, glow, mix, speckle, TAU } from "../../frame/paint.js";
import { drawShooter, GOLD, INK, slab } from "./look.js";

/** @import {Stage} from "../../frame/types.js" */
/** @import {Cubes, Look, Pose} from "./look.js" */
/** @import {Ring} from "./plan.js" */
/** @import {Happening} from "./view.js" */

const FLIGHT = 110; // milliseconds that a shot is in the air
const SCALE = [523, 587, 659, 784, 880, 1047, 1175, 1319]; // pentatonic, so that any run of shots is a tune

export class Fireworks extends Effects {
  #stage;
  #cubes;
  #notes = 0;
  #lastNote = 0;

  /**
   * @param {Stage<unknown>} stage
   * @param {Cubes} cubes
   */
  constructor(stage, cubes) {
    super(stage);
    this.#stage = stage;
    this.#cubes = cubes;
  }

  /**
   * A shot flies, and its cube, which the frame no longer holds, stands until it lands.
   * @param {Ring} ring
   * @param {Happening} shot
   * @param {Look} look
   */
  shot(ring, { x, y, station, cleared }, look) {
    const [from, to, { cell }] = [ring.at(ring.track.stations[station].at), ring.middle(x, y), ring];
    this.add(FLIGHT, (g, t) => {
      if (cleared) this.#cubes.draw(g, look, to.x - cell / 2, to.y - cell / 2, cell);
      const [head, tail] = [t, Math.max(0, t - 0.45)].map((part) => ({ x: mix(from.x, to.x, part), y: mix(from.y, to.y, part) }));
      Object.assign(g, { strokeStyle: look.light, lineWidth: 0.15 * ring.belt, lineCap: "round" });
      g.stroke(new Path2D(`M${tail.x} ${tail.y}L${head.x} ${head.y}`));
      circle(g, head.x, head.y, 0.12 * ring.belt);
      g.fillStyle = "#fff";
      g.fill();
    });
    if (!this.#stage.reducedMotion) this.add(380, (g, t) => shatter(g, look, { ...to, size: cell }, cleared, t), FLIGHT);
    const now = performance.now();
    if (now - this.#lastNote < 55) return;
    this.#notes = now - this.#lastNote > 400 ? 0 : this.#notes + 1;
    this.#lastNote = now;
    const hertz = SCALE[this.#notes % SCALE.length];
    this.#stage.sound.tone(hertz, { seconds: 0.07, volume: 0.22, to: 1.25 * hertz, delay: FLIGHT / 1000 });
  }

  /**
   * A shooter with no ammo spins away.
   * @param {Pose} pose
   * @param {Look} look
   */
  spent(pose, look) {
    const { reducedMotion, sound } = this.#stage;
    this.add(380, (g, t) => {
      g.globalAlpha = clamp(2.5 * (1 - t));
      g.translate(pose.x, pose.y);
      if (!reducedMotion) g.rotate(0.6 * TAU * t * t);
      drawShooter(g, look, 0, { ...pose, x: 0, y: 0, size: pose.size * (reducedMotion ? 1 : 1 + 1.6 * t - 2.5 * t * t) });
    });
    this.burst(pose.x, pose.y, { color: GOLD, count: 12, reach: 1.3 * pose.size, size: 0.09 * pose.size, delay: 220 });
    sound.tone(660, { to: 1320, seconds: 0.2, volume: 0.35, wave: "triangle" });
  }

  /**
   * Confetti, in the picture's colours.
   * @param {Ring} ring
   * @param {Look[]} looks
   */
  won({ x, y, width, height, belt }, looks) {
    this.#stage.sound.chime([523, 659, 784, 1047, 1319]);
    if (this.#stage.reducedMotion) return;
    this.add(2200, (g, t) => {
      g.globalAlpha = clamp(4 * (1 - t));
      for (let i = 0; i < 90; i++) {
        const [angle, far] = [TAU * speckle(i, 1), (0.2 + 0.6 * speckle(i, 2)) * Math.max(width, height) * easeOut(2 * t)];
        g.save();
        g.translate(x + width / 2 + far * Math.cos(angle), y + height / 2 + far * Math.sin(angle) + 0.5 * height * t * t);
        g.rotate(angle + 9 * t);
        g.scale(1, Math.cos(i + 22 * t));
        slab(g, looks[i % looks.length].light, -0.16 * belt, -0.1 * belt, 0.32 * belt, 0.2 * belt, 2);
        g.restore();
      }
    });
  }
}

/** @type {(g: CanvasRenderingContext2D, look: Look, at: Pose, cleared: boolean, t: number) => void} */
function shatter(g, look, { x, y, size }, cleared, t) {
  g.globalAlpha = clamp(1 - 2.5 * t);
  if (t < 0.4) glow(g, "#ffffff", x, y, 1.3 * size);
  if (!cleared) return;
  g.globalAlpha = clamp(2 * (1 - t));
  Object.assign(g, { strokeStyle: INK, lineWidth: 0.03 * size });
  for (let i = 0; i < 4; i++) {
    const [angle, side] = [(TAU * (i + speckle(x + i, y))) / 4, 0.5 * size * (1 - 0.7 * t)];
    const far = size * (0.25 + 0.9 * easeOut(t));
    slab(
      g,
      i % 2 ? look.hex : look.light,
      x + far * Math.cos(angle) - side / 2,
      y + far * Math.sin(angle) + size * t * t - side / 2,
      side,
      side,
      0.2 * side,
    );
    g.stroke();
  }
}

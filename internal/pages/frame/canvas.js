// A canvas that is sharp on any screen and is drawn only while something moves.

import { el } from "./dom.js";
import { Sound } from "./sound.js";

/** @import {AnyPage, Board, Clock, Frame} from "./types.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A canvas that fills its parent. Editors draw on one directly. */
export class Surface {
  #pending = 0;
  #resizing = new ResizeObserver(() => this.#draw(performance.now()));
  #paint;

  /**
   * @param {HTMLElement} parent
   * @param {string} label for a screen reader
   * @param {(g: CanvasRenderingContext2D, clock: Clock) => boolean | undefined} paint returns true to be called again
   */
  constructor(parent, label, paint) {
    this.canvas = el("canvas", { class: "surface", role: "img", "aria-label": label });
    this.#paint = paint;
    parent.prepend(this.canvas);
    this.#resizing.observe(this.canvas);
  }

  /** The user asks for reduced motion. */
  get reducedMotion() {
    return reducedMotion.matches;
  }

  wake = () => {
    this.#pending ||= requestAnimationFrame(() => {
      this.#pending = 0;
      this.#draw(performance.now());
    });
  };

  remove() {
    this.#resizing.disconnect();
    this.canvas.remove();
  }

  /** @param {number} now */
  #draw(now) {
    const { canvas } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 3)];
    const g = canvas.getContext("2d");
    if (!g || width < 40 || height < 40) return;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    g.save();
    g.scale(across / width, down / height);
    const again = this.#paint(g, { width, height, ratio, now, blend: 1 });
    g.restore();
    if (again) this.wake();
  }
}

/** Draws one game's board on a canvas. It is the Stage that a game's page is given. */
export class Display extends Surface {
  sound = new Sound();
  /** @type {Frame<any> | undefined} */
  frame;
  #shownAt = 0;
  #millis = 0;

  /**
   * @param {HTMLElement} parent
   * @param {AnyPage} page
   * @param {{scene: unknown, agents: string[]}} game
   */
  constructor(parent, page, { scene, agents }) {
    super(parent, page.howTo.goal, (g, clock) => this.#perform(g, clock));
    this.scene = scene;
    this.agents = agents;
    /** @type {Board<any>} */
    this.board = page.board(this);
  }

  /**
   * @param {Frame<any>} frame
   * @param {number} millis how long the motion into it takes; 0 for a jump
   */
  show(frame, millis) {
    const before = (millis > 0 && this.frame) || null;
    [this.frame, this.#shownAt, this.#millis] = [frame, performance.now(), before ? millis : 0];
    this.board.show(frame, before);
    this.wake();
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  #perform(g, clock) {
    if (!this.frame) return false;
    // Reduced motion keeps the glide between ticks, which is gentler than a stutter, and cuts anything longer.
    const cut = this.#millis === 0 || (this.reducedMotion && this.#millis > 80);
    const blend = cut ? 1 : Math.min(1, (clock.now - this.#shownAt) / this.#millis);
    return this.board.draw(g, { ...clock, blend }) || blend < 1;
  }
}

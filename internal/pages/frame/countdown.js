// 3, 2, 1 over the board, before a real-time game goes.

import { el, setText } from "./dom.js";

const BEAT = 600; // milliseconds

export class Countdown {
  #figure = el("p", { class: "countdown", role: "timer", hidden: true });
  #timer = 0;

  /** @param {HTMLElement} board */
  constructor(board) {
    board.append(this.#figure);
  }

  /** It is true from `start` until `stop`, so that a game which is yet to hear of it is not started twice. */
  get counting() {
    return !this.#figure.hidden;
  }

  /** @param {() => void} go */
  start(go) {
    if (this.counting) return;
    const beat = (/** @type {number} */ left) => {
      setText(this.#figure, left || "");
      if (left) this.#timer = setTimeout(beat, BEAT, left - 1);
      else go();
    };
    this.#figure.hidden = false;
    beat(3);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#figure.hidden = true;
  }
}

// What a game's editor.js is given: `export default function (editor) {…}`.

import { el, fill } from "./dom.js";
import { Keys } from "./input.js";
import { layout } from "./layout.js";
import { Play } from "./play.js";
import { Socket } from "./socket.js";

/** @import {AnyPage, Setup} from "./types.js" */

export class Editor {
  #game;

  /** @param {{name: string, title: string, page: AnyPage}} game */
  constructor(game) {
    this.#game = game;
    /** The screen to fill: put a Surface in `board`. */
    this.parts = layout(`${game.title} editor`, game.page);
    this.keys = new Keys(this.parts.root);
    /** Its `call` and `cancel` reach the Calls of the game's Go page. */
    this.socket = new Socket(game.name);
    fill(this.parts.tools, el("a", { class: "button", href: `/play/${game.name}` }, "To the game"));
    window.addEventListener("pagehide", () => this.socket.close());
    window.addEventListener("pageshow", (event) => event.persisted && this.socket.connect());
    Object.assign(globalThis, { editor: this }); // for tests and the console
  }

  /**
   * Plays a level in place of the editor, which comes back as it was. The game is not kept.
   * @param {Setup} setup
   * @returns {Promise<Play<any>>} the game as it was left
   */
  test(setup) {
    const { root } = this.parts;
    root.hidden = root.inert = true;
    return new Promise((resolve) => {
      const left = () => {
        root.hidden = root.inert = false;
        resolve(play);
      };
      const play = new Play(this.#game, { setup: { seed: 0, ...setup }, left });
    });
  }
}

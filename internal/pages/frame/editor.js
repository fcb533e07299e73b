// What a game's editor.js is given: `export default function (editor) {…}`.

import { addStyle, el, fill, say } from "./dom.js";
import { draftList } from "./draftlist.js";
import { Drafts } from "./drafts.js";
import { Keys } from "./input.js";
import { layout } from "./layout.js";
import { speakFor } from "./notices.js";
import { pathTo } from "./place.js";
import { Play } from "./play.js";
import { Socket } from "./socket.js";

/** @import {AnyPage, Setup} from "./types.js" */

/**
 * @template T
 * @typedef {{drafts: Drafts<T>, root: HTMLElement, warning: HTMLElement}} OpenDrafts
 */

/**
 * Says what a change took away, if anything.
 * @param {string} lead as "The new size dropped"
 * @param {(string | 0 | false)[]} things as "3 cubes"
 */
export function sayDropped(lead, things) {
  const lost = things.filter((thing) => typeof thing === "string");
  const them = lost.length === 1 && lost[0].startsWith("1 ") ? "it" : "them";
  if (lost.length) say(`${lead} ${new Intl.ListFormat("en-GB").format(lost)}. Undo brings ${them} back.`);
}

/** A game under test, which notes the actions that it has taken. @extends {Play<any>} */
export class Trial extends Play {
  /** By game, since Try again begins another. @type {Map<string, any[]>} */
  #actions = new Map();

  /** Those of this game that were not refused, undone ones too. */
  get actions() {
    return this.#actions.get(this.game.id) ?? [];
  }

  /** @type {Play<any>["act"]} */
  async act(action, how) {
    const { actions } = this;
    this.#actions.set(this.game.id, actions);
    actions.push(action); // its frame comes before its answer
    const refusal = await super.act(action, how);
    if (refusal) actions.splice(actions.lastIndexOf(action), 1);
    return refusal;
  }
}

export class Editor {
  #game;

  /** @param {{name: string, title: string, page: AnyPage}} game */
  constructor(game) {
    this.#game = game;
    speakFor(game.page);
    /** The screen to fill: put a Surface in `board`. */
    this.parts = layout(`${game.title} editor`, game.page);
    this.parts.root.classList.add("editor");
    this.keys = new Keys(this.parts.root);
    /** Its `call` and `cancel` reach the Calls of the game's Go page. */
    this.socket = new Socket(game.name);
    fill(this.parts.tools, el("a", { class: "button", href: pathTo(`play/${game.name}`) }, "The game"));
    window.addEventListener("pagehide", () => this.socket.close());
    window.addEventListener("pageshow", (event) => event.persisted && this.socket.connect());
    Object.assign(globalThis, { editor: this }); // for tests and the console
  }

  /**
   * Opens the game's drafts. Put `root` in the column, and `warning` in the pad.
   * @template T
   * @param {import("./drafts.js").Kind<T>} kind
   * @returns {Promise<OpenDrafts<T>>}
   */
  async openDrafts(kind) {
    const drafts = new Drafts(this.#game.name, kind);
    await Promise.all([drafts.load(), addStyle(new URL("editor.css", import.meta.url))]);
    return { drafts, ...draftList(drafts) };
  }

  /**
   * Plays a level in place of the editor, which comes back as it was. The game is not kept.
   * @param {Setup} setup
   * @param {(trial: Trial) => void} [watch] is called after each frame, so that a win is known however the test is left
   * @returns {Promise<Trial>} the game as it was left
   */
  test(setup, watch) {
    const { root } = this.parts;
    const { page } = this.#game;
    root.hidden = root.inert = true;
    /** @type {AnyPage["control"]} */
    const control = (play, board) => {
      const controls = page.control(play, board) ?? {};
      const update = controls.update?.bind(controls);
      controls.update = (frame) => {
        update?.(frame);
        const isTheLevel = Object.keys(setup.options ?? {}).every((name) => name in play.game.options); // the page may offer others
        if (isTheLevel) watch?.(/** @type {Trial} */ (play));
      };
      return controls;
    };
    return new Promise((resolve) => {
      const left = () => {
        root.hidden = root.inert = false;
        resolve(trial);
      };
      const trial = new Trial({ ...this.#game, page: { ...page, control } }, { setup: { seed: 0, ...setup }, left });
    });
  }
}

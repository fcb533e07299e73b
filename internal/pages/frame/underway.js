// The games that this browser has left unfinished, so that going to another loses none.

import { ago, button, el, fill } from "./dom.js";
import { section } from "./layout.js";
import { memory } from "./memory.js";
import { complain, confirmed } from "./notices.js";

/** @import {AnyPage, Options, Setup} from "./types.js" */

/** @typedef {{resume: string, seed: number, options?: Options, label?: string, at?: number}} Left `resume` is its id */

const MOST = 100; // of one game; past that the oldest is forgotten

/** JSON that does not depend on the order of keys. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

export class UnderWay {
  #name;
  #page;

  /**
   * @param {string} name the game's
   * @param {AnyPage} page
   */
  constructor(name, page) {
    this.#name = name;
    this.#page = page;
  }

  /** The last game that was played, if it is unfinished. @returns {Left | undefined} */
  get last() {
    const last = memory.get(`last:${this.#name}`);
    return last?.unfinished ? last : undefined;
  }

  /** Newest first. The first release kept only the last. @returns {Left[]} */
  get all() {
    const { last } = this;
    const byID = { ...(last && { [last.resume]: last }), ...memory.get(`games:${this.#name}`) };
    return Object.values(byID).sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  }

  /** Whether two setups give the same game. @type {(a: Setup, b: Setup) => boolean} */
  same({ seed, options = {} }, other) {
    return canonical(options) === canonical(other.options ?? {}) && (seed === other.seed || Boolean(this.#page.fixed?.(options)));
  }

  /** The unfinished game of a setup, or else that setup. @type {(setup: Setup) => Setup & {resume?: string}} */
  find(setup) {
    return this.all.find((left) => this.same(setup, left)) ?? setup;
  }

  /** Notes a game as the last one played. @param {Left} game */
  add(game) {
    const kept = this.#keep([{ ...game, at: Date.now() }, ...this.all.filter(({ resume }) => resume !== game.resume)]);
    if (kept && memory.set(`last:${this.#name}`, { ...game, unfinished: true })) return;
    complain("This browser’s storage is full or turned off, so it will not find this game again once the tab is closed.");
  }

  /**
   * @param {string} id of a game that is over or gone
   * @param {boolean} [played] it is the last one played, and so no other is gone back to unasked
   * @returns {boolean} whether it was under way
   */
  remove(id, played) {
    const { all, last } = this;
    this.#keep(all.filter(({ resume }) => resume !== id));
    if (played || last?.resume === id) memory.remove(`last:${this.#name}`);
    return all.some(({ resume }) => resume === id);
  }

  /** @param {Left[]} games */
  #keep(games) {
    return memory.set(`games:${this.#name}`, Object.fromEntries(games.slice(0, MOST).map((game) => [game.resume, game])));
  }

  /**
   * Lists them, but for the one in play.
   * @param {HTMLElement} parent
   * @param {string} current its id
   * @param {(game: Left) => unknown} takeUp
   */
  show(parent, current, takeUp) {
    const row = (/** @type {Left} */ game) => {
      const label = game.label || `Seed ${game.seed}`;
      const forget = async () => {
        const sure = await confirmed(`Forget “${label}”? You will not be able to go on with it.`, "Forget it");
        if (sure) this.remove(game.resume);
        this.show(parent, current, takeUp);
      };
      const words = el("span", {}, label, game.at && el("small", { class: "quiet" }, ago(game.at)));
      return el(
        "li",
        {},
        words,
        button("Go on", () => takeUp(game)),
        button("Forget it", forget, { icon: "close", bare: true }),
      );
    };
    const rows = this.all.filter(({ resume }) => resume !== current).map(row);
    fill(parent, rows.length > 0 && section("Games under way", el("ul", { id: "under-way" }, ...rows)));
  }
}

// Keeps games in Go without anyone having to free them. Go holds only those that were used last; any other is
// a plain value here, which is collected like the rest. A FinalizationRegistry would not do: it never runs inside a
// loop that plays thousands of games.

import { numbers, send, toJSON } from "./go.js";

/** @import {ConveyorState} from "../types/shapes.js" */

const SLOTS = 64;

/** The game in each of Go's slots. @type {Game[]} */
const residents = [];
let calls = 0;

export class Game {
  /** The config, as JSON. */
  config;
  /** In the order that Go numbers them. @type {string[]} */
  #ids = [];
  #slot = -1;
  #lastCall = 0;
  /** The state, as JSON, while the game has no slot. */
  #saved = "";

  /** @param {unknown} config */
  constructor(config) {
    this.config = toJSON(config);
    this.#moveIn();
  }

  /** @type {(name: string, ...args: unknown[]) => any} */
  call(name, ...args) {
    const texts = args.map(toJSON); // first, since a caller's toJSON may play other games
    if (this.#slot < 0) this.#moveIn();
    this.#lastCall = ++calls;
    return send(name, texts, this.#slot);
  }

  /** @returns {ConveyorState} */
  state() {
    const state = this.call("state");
    const next = numbers();
    state.hits = new Array(next());
    for (let cell = 0; cell < state.hits.length; cell++) state.hits[cell] = next();
    state.ammo = Object.fromEntries(this.#ids.map((id) => [id, next()]));
    state.columns = new Array(next());
    for (let x = 0; x < state.columns.length; x++) {
      state.columns[x] = new Array(next());
      for (let depth = 0; depth < state.columns[x].length; depth++) state.columns[x][depth] = this.#ids[next()];
    }
    return state;
  }

  #moveIn() {
    const oldest = residents.length < SLOTS ? undefined : residents.reduce((a, b) => (a.#lastCall < b.#lastCall ? a : b));
    const slot = oldest ? oldest.#slot : residents.length;
    const saved = oldest && JSON.stringify(oldest.state());
    this.#ids = send("create", [this.config], slot); // a config that is refused leaves the slot as it was
    if (oldest && saved) [oldest.#slot, oldest.#saved] = [-1, saved];
    if (this.#saved) send("restore", [this.#saved], slot);
    [residents[slot], this.#slot, this.#saved, this.#lastCall] = [this, slot, "", ++calls];
  }
}

// A level in play. types/sort.d.ts says what each member does.

import { Game } from "./slots.js";

/** @import {ConveyorSort as Declared} from "../types/sort.js" */
/** @import {ConveyorHint, ConveyorSortConfig} from "../types/shapes.js" */

/** @type {(game: Declared) => ConveyorHint | null} */
export let conveyorHint;

/** @implements {Declared} */
export class ConveyorSort {
  #game;

  static {
    conveyorHint = (game) => {
      if (!(game instanceof ConveyorSort)) throw new Error("game: found something else, want what createConveyorSort gives");
      return game.#game.call("hint");
    };
  }

  /** @param {ConveyorSortConfig} config */
  constructor(config) {
    this.#game = new Game(config);
  }

  get config() {
    return JSON.parse(this.#game.config);
  }
  get state() {
    return this.#game.state();
  }
  get track() {
    return this.#game.call("track");
  }
  get status() {
    return this.#game.call("status");
  }
  get time() {
    return this.#game.call("time");
  }
  get remaining() {
    return this.#game.call("remaining");
  }
  get progress() {
    return this.#game.call("progress");
  }
  get freeTrays() {
    return this.#game.call("freeTrays");
  }
  get freeBench() {
    return this.#game.call("freeBench");
  }
  get busy() {
    return this.#game.call("busy");
  }
  riders() {
    return this.#game.call("riders");
  }
  /** @param {string} id */
  colorOf(id) {
    return this.#game.call("colorOf", id) ?? undefined;
  }
  /** @param {string} id */
  ammoOf(id) {
    return this.#game.call("ammoOf", id);
  }
  /** @type {Declared["cellAt"]} */
  cellAt(x, y) {
    const cube = this.#game.call("cellAt", x, y);
    return cube && { color: cube.color, hits: cube.hits };
  }
  /** @param {string} id */
  pointOf(id, margin = 1) {
    return this.#game.call("pointOf", id, margin);
  }
  /** @param {number} pos */
  pointAt(pos, margin = 1) {
    return this.#game.call("pointAt", pos, margin);
  }
  available() {
    return this.#game.call("available");
  }
  /** @param {string} id */
  refusal(id, pick = false) {
    return this.#game.call("refusal", id, Boolean(pick)) || null;
  }
  /** @param {string} id */
  launch(id) {
    return this.#game.call("launch", id);
  }
  /** @param {string} id */
  pick(id) {
    return this.#game.call("pick", id);
  }
  addBench(count = 1) {
    return this.#game.call("addBench", count);
  }
  addTrays(count = 1) {
    return this.#game.call("addTrays", count);
  }
  shuffle() {
    return this.#game.call("shuffle");
  }
  continueRun(slots = 1) {
    return this.#game.call("continueRun", slots);
  }
  /** @param {number} seconds */
  advance(seconds) {
    return this.#game.call("advance", seconds);
  }
  tick() {
    return this.#game.call("tick");
  }
  /** @param {string} id */
  lap(id) {
    return this.#game.call("lap", id) ?? undefined;
  }
  /** @param {readonly string[]} ids */
  laps(ids) {
    return this.#game.call("laps", ids);
  }
  exposed() {
    return this.#game.call("exposed");
  }
  /** @type {Declared["restore"]} */
  restore(state) {
    this.#game.call("restore", state);
  }
}

// A level in play. types/sort.d.ts says what each member does.

import { Game } from "./slots.js";

/** @import {ConveyorSort as Declared} from "../types/sort.js" */
/** @import {ConveyorHint, ConveyorSortConfig} from "../types/shapes.js" */

// A private field could not be read through a Proxy, such as Vue puts round what it is given.
const GAME = Symbol("game");

/** @type {(game: Declared) => ConveyorHint | null} */
export function conveyorHint(game) {
  if (!(game instanceof ConveyorSort)) throw new Error("game: found something else, want what createConveyorSort gives");
  return game[GAME].call("hint");
}

/** @implements {Declared} */
export class ConveyorSort {
  /** @type {Game} */
  [GAME];

  /** @param {ConveyorSortConfig} config */
  constructor(config) {
    this[GAME] = Object.preventExtensions(new Game(config)); // so that Vue leaves this one as it is
  }

  get config() {
    return JSON.parse(this[GAME].config);
  }
  get state() {
    return this[GAME].state();
  }
  get track() {
    return this[GAME].call("track");
  }
  get status() {
    return this[GAME].call("status");
  }
  get time() {
    return this[GAME].call("time");
  }
  get remaining() {
    return this[GAME].call("remaining");
  }
  get progress() {
    return this[GAME].call("progress");
  }
  get freeTrays() {
    return this[GAME].call("freeTrays");
  }
  get freeBench() {
    return this[GAME].call("freeBench");
  }
  get busy() {
    return this[GAME].call("busy");
  }
  riders() {
    return this[GAME].call("riders");
  }
  /** @param {string} id */
  colorOf(id) {
    return this[GAME].call("colorOf", id) ?? undefined;
  }
  /** @param {string} id */
  ammoOf(id) {
    return this[GAME].call("ammoOf", id);
  }
  /** @type {Declared["cellAt"]} */
  cellAt(x, y) {
    const cube = this[GAME].call("cellAt", x, y);
    return cube && { color: cube.color, hits: cube.hits };
  }
  /** @param {string} id */
  pointOf(id, margin = 1) {
    return this[GAME].call("pointOf", id, margin);
  }
  /** @param {number} pos */
  pointAt(pos, margin = 1) {
    return this[GAME].call("pointAt", pos, margin);
  }
  available() {
    return this[GAME].call("available");
  }
  /** @param {string} id */
  refusal(id, pick = false) {
    return this[GAME].call("refusal", id, Boolean(pick)) || null;
  }
  /** @param {string} id */
  launch(id) {
    return this[GAME].call("launch", id);
  }
  /** @param {string} id */
  pick(id) {
    return this[GAME].call("pick", id);
  }
  addBench(count = 1) {
    return this[GAME].call("addBench", count);
  }
  addTrays(count = 1) {
    return this[GAME].call("addTrays", count);
  }
  shuffle() {
    return this[GAME].call("shuffle");
  }
  continueRun(slots = 1) {
    return this[GAME].call("continueRun", slots);
  }
  /** @param {number} seconds */
  advance(seconds) {
    return this[GAME].call("advance", seconds);
  }
  tick() {
    return this[GAME].call("tick");
  }
  /** @param {string} id */
  lap(id) {
    return this[GAME].call("lap", id) ?? undefined;
  }
  /** @param {readonly string[]} ids */
  laps(ids) {
    return this[GAME].call("laps", ids);
  }
  exposed() {
    return this[GAME].call("exposed");
  }
  /** @type {Declared["restore"]} */
  restore(state) {
    this[GAME].call("restore", state);
  }
}

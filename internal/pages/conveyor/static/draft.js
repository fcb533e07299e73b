// The level being made, with its history. This browser keeps it across a reload.

import { memory } from "../../frame/memory.js";
import { looksOf, PALETTE } from "./look.js";

/** @import {Config, Shooter} from "./view.js" */

/** @typedef {{solution: string[], benchPeak: number, difficulty?: string}} Proof taps that win the config as it stands */
/** @typedef {{config: Config, paints: Record<string, string>, name: string, proof?: Proof}} Sheet */

const HISTORY = 100;
const KEY = "conveyor:draft";

export class Draft {
  /** @type {Sheet} */
  sheet = memory.get(KEY) ?? { config: { width: 16, height: 16, cells: [], columns: [] }, paints: {}, name: "level" };
  looks = this.#looksNow();
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get config() {
    return this.sheet.config;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The level as its file holds it: with its proof, or as a bare config. */
  get file() {
    const { config, proof } = this.sheet;
    return proof ? { config, ...proof } : config;
  }

  /**
   * Makes a change, which voids the proof unless it gives a new one.
   * @param {(config: Config, sheet: Sheet) => unknown} edit
   * @param {boolean} [joined] it is undone with the last change, as the rest of a stroke is
   * @returns {boolean} whether anything changed
   */
  change(edit, joined = false) {
    const { proof } = this.sheet;
    const [before, config] = [JSON.stringify(this.sheet), JSON.stringify(this.config)];
    edit(this.config, this.sheet);
    if (JSON.stringify(this.sheet) === before) return false;
    if (this.sheet.proof === proof && JSON.stringify(this.config) !== config) this.sheet.proof = undefined;
    if (!joined) this.#past = [...this.#past.slice(-HISTORY), before];
    this.#future = [];
    this.#settle();
    return true;
  }

  /** @param {Proof} proof it is kept, unless one with a lower peak is known */
  prove(proof) {
    if (this.sheet.proof && this.sheet.proof.benchPeak <= proof.benchPeak) return;
    this.sheet.proof = proof;
    memory.set(KEY, this.sheet);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @type {(from: string[], to: string[]) => void} */
  #travel(from, to) {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(JSON.stringify(this.sheet));
    this.sheet = JSON.parse(sheet);
    this.#settle();
  }

  #settle() {
    this.looks = this.#looksNow();
    memory.set(KEY, this.sheet);
    this.#changed();
  }

  /** The level's own colours get the marks that they will have in play; the rest of the palette follows. */
  #looksNow() {
    const { config, paints } = this.sheet;
    const used = [...new Set([...config.cells, ...config.columns.flat()].map(({ color }) => color))].sort();
    const own = looksOf(Object.fromEntries(used.map((color) => [color, Object.hasOwn(paints, color) ? paints[color] : color])));
    const all = looksOf(Object.fromEntries([...PALETTE.keys()].map((color) => [color, color])));
    const foreign = [...own].filter(([color]) => !PALETTE.has(color));
    return new Map([...foreign, ...all]);
  }
}

/**
 * Puts a cube on some cells, or with no brush empties them.
 * @param {Config} config
 * @param {{x: number, y: number}[]} cells
 * @param {{color: string, hits: number}} [brush]
 */
export function paint(config, cells, brush) {
  const cubes = new Map(config.cells.map((cube) => [cube.y * config.width + cube.x, cube]));
  for (const { x, y } of cells) {
    if (brush) cubes.set(y * config.width + x, { x, y, color: brush.color, hits: brush.hits > 1 ? brush.hits : undefined });
    else cubes.delete(y * config.width + x);
  }
  config.cells = [...cubes].sort(([a], [b]) => a - b).map(([, cube]) => cube);
}

/**
 * The cells that are of one colour with a cell, or as empty, and joined to it.
 * @param {Config} config
 * @param {{x: number, y: number}} start
 */
export function patch({ width, height, cells }, start) {
  const colors = new Map(cells.map(({ x, y, color }) => [y * width + x, color]));
  const color = colors.get(start.y * width + start.x);
  const found = new Map([[start.y * width + start.x, start]]);
  for (const { x, y } of found.values()) {
    for (const next of [-1, 1].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ])) {
      const inside = next.x >= 0 && next.x < width && next.y >= 0 && next.y < height;
      if (inside && colors.get(next.y * width + next.x) === color) found.set(next.y * width + next.x, next);
    }
  }
  return [...found.values()];
}

/** Changes the board's size about its middle. @type {(config: Config, width: number, height: number) => void} */
export function resize(config, width, height) {
  const [across, down] = [(width >> 1) - (config.width >> 1), (height >> 1) - (config.height >> 1)];
  const moved = config.cells.map((cube) => ({ ...cube, x: cube.x + across, y: cube.y + down }));
  Object.assign(config, { width, height, cells: moved.filter(({ x, y }) => x >= 0 && x < width && y >= 0 && y < height) });
}

/** @type {(config: Config, id: string) => {shooter: Shooter, column: number, depth: number} | undefined} */
export function find({ columns }, id) {
  for (const [column, shooters] of columns.entries()) {
    const depth = shooters.findIndex((shooter) => shooter.id === id);
    if (depth >= 0) return { shooter: shooters[depth], column, depth };
  }
  return undefined;
}

/** @type {(config: Config, id: string, column: number, depth: number) => void} */
export function move(config, id, column, depth) {
  const from = find(config, id);
  if (!from || !config.columns[column]) return;
  config.columns[from.column].splice(from.depth, 1);
  config.columns[column].splice(Math.max(0, depth), 0, from.shooter);
}

/** The first name with a prefix and a number that is free. @type {(prefix: string, taken: unknown[]) => string} */
function freeName(prefix, taken) {
  const names = new Set(taken);
  let n = 1;
  while (names.has(prefix + n)) n++;
  return prefix + n;
}

/** Takes a shooter out of its link, which ends if one is left. @type {(config: Config, shooter: Shooter) => void} */
export function unlink({ columns }, shooter) {
  const others = columns.flat().filter((other) => other !== shooter && other.link && other.link === shooter.link);
  for (const loose of others.length === 1 ? [shooter, ...others] : [shooter]) delete loose.link;
}

/** Brings one shooter into the link of another. @type {(config: Config, host: Shooter, guest: Shooter) => void} */
export function link(config, host, guest) {
  unlink(config, guest);
  host.link ??= freeName(
    "link",
    config.columns.flat().map((shooter) => shooter.link),
  );
  guest.link = host.link;
}

/** Adds a shooter at the back of the shortest column, and gives its id. @type {(config: Config, color: string, ammo: number) => string} */
export function recruit({ columns }, color, ammo) {
  if (!columns.length) columns.push([], [], [], []);
  const id = freeName(
    "s",
    columns.flat().map((shooter) => shooter.id),
  );
  columns.reduce((shortest, column) => (column.length < shortest.length ? column : shortest)).push({ id, color, ammo });
  return id;
}

/** The hits that each colour's cubes take beyond its ammo. @param {Config} config */
export function shortfalls({ cells, columns }) {
  /** @type {Map<string, number>} */
  const owed = new Map();
  for (const { color, hits } of cells) owed.set(color, (owed.get(color) ?? 0) + (hits ?? 1));
  for (const { color, ammo } of columns.flat()) owed.set(color, (owed.get(color) ?? 0) - ammo);
  return [...owed].filter(([, hits]) => hits > 0);
}

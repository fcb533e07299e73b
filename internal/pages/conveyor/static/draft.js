// The level being made, and the changes that can be made to it.

import { count } from "../../frame/dom.js";
import { looksOf, PALETTE } from "./look.js";

/** @import {Config, Shooter} from "./view.js" */

/** @typedef {{solution: string[], benchPeak: number, difficulty?: string}} Proof taps that win the config as it stands */
/**
 * @typedef {object} Sheet
 * @property {Config} config
 * @property {Record<string, string>} paints
 * @property {string} name
 * @property {Proof} [proof]
 * @property {string[]} [tested] the launches of a test that was won with no boost, perhaps with several riding
 */

/** @param {Config} config */
export const tally = ({ cells, columns }) => `${count(cells.length, "cube")} · ${count(columns.flat().length, "shooter")}`;

/** @type {import("../../frame/drafts.js").Kind<Sheet>} */
export const SHEETS = {
  blank: () => ({ config: { width: 16, height: 16, cells: [], columns: [] }, paints: {}, name: "level" }),
  name: ({ name, config }) => `${name} · ${tally(config)}`,
};

export class Draft {
  #drafts;
  #changed;

  /**
   * @param {import("../../frame/drafts.js").Drafts<Sheet>} drafts
   * @param {() => void} changed
   */
  constructor(drafts, changed) {
    this.#drafts = drafts;
    this.#changed = changed;
    this.sheet = drafts.value;
    this.looks = this.#looksNow();
    drafts.replaced = () => {
      this.sheet = drafts.value;
      this.#show();
    };
  }

  get config() {
    return this.sheet.config;
  }

  /** The level as its file holds it: with its proof, or as a bare config. */
  get file() {
    const { config, proof } = this.sheet;
    return proof ? { config, ...proof } : config;
  }

  /**
   * Makes a change that can be undone, together with any that were sketched before it.
   * @param {(config: Config, sheet: Sheet) => unknown} edit
   */
  change(edit) {
    this.sketch(edit);
    this.commit();
  }

  /**
   * Shows a change that is not yet kept, as part of a stroke is. It voids what is known of a win, unless it gives a new proof.
   * @param {(config: Config, sheet: Sheet) => unknown} edit
   */
  sketch(edit) {
    const { proof } = this.sheet;
    const [before, config] = [JSON.stringify(this.sheet), JSON.stringify(this.config)];
    edit(this.config, this.sheet);
    if (JSON.stringify(this.sheet) === before) return;
    if (JSON.stringify(this.config) !== config) {
      this.sheet.tested = undefined;
      if (this.sheet.proof === proof) this.sheet.proof = undefined;
    }
    this.#show();
  }

  commit() {
    const { canUndo, canRedo } = this.#drafts;
    this.#drafts.change(this.sheet);
    if (canUndo !== this.#drafts.canUndo || canRedo !== this.#drafts.canRedo) this.#changed();
  }

  /** @param {Proof} proof it is kept, unless one with a lower peak is known */
  prove(proof) {
    if (!this.sheet.proof || proof.benchPeak < this.sheet.proof.benchPeak) this.#learn({ proof });
  }

  /** @param {string[]} tested the launches that won a test */
  pass(tested) {
    this.#learn({ tested });
    this.#show();
  }

  /** @param {Partial<Sheet>} known */
  #learn(known) {
    this.commit();
    this.#drafts.amend(Object.assign(this.sheet, known));
  }

  #show() {
    this.looks = this.#looksNow();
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

/**
 * The config with its shooters and links named by where they stand. Names count up as shooters are added, often in an order that wins.
 * @param {Config} config
 * @returns {Config}
 */
export function disguised(config) {
  const links = [...new Set(config.columns.flat().flatMap(({ link }) => link ?? []))];
  const columns = config.columns.map((column, x) =>
    column.map(({ color, ammo, link }, depth) => ({
      id: `${x + 1}-${depth + 1}`,
      color,
      ammo,
      link: link && `link${links.indexOf(link) + 1}`,
    })),
  );
  return { ...config, columns };
}

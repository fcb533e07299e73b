// The editor's forms: for the picture, the generator and the rules.

import { el, fill } from "../../frame/dom.js";
import { chooser, section } from "../../frame/layout.js";
import { memory } from "../../frame/memory.js";
import { clamp } from "../../frame/paint.js";

/** @import {Draft} from "./draft.js" */

/**
 * A labelled whole number, which is kept in its range. It is disabled while it shows none.
 * @param {string} label
 * @param {string} id
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => unknown} take
 */
export function wholeField(label, id, min, max, take) {
  const input = el("input", { type: "number", id, min, max, inputmode: "numeric" });
  let shown = "";
  input.addEventListener("change", () => {
    const value = clamp(Math.round(input.valueAsNumber), min, max);
    input.value = Number.isNaN(value) ? shown : String(value);
    if (input.value !== shown) take(value);
    shown = input.value;
  });
  /** @param {number | undefined} value */
  const show = (value) => {
    if (shown !== String(value ?? "")) input.value = shown = String(value ?? "");
    input.disabled = value === undefined;
  };
  return { root: el("label", { class: "conveyor-whole" }, el("span", {}, label), input), show };
}

/** @type {(...names: string[]) => [string, string][]} */
const worded = (...names) => names.map((name) => [name, name[0].toUpperCase() + name.slice(1).replace("-", " ")]);

/** @type {[string, string, number, number, number][]} a label, a field, its range and its default */
const COUNTS = [
  ["Bench", "bench", 0, 16, 5],
  ["Trays", "trays", 1, 20, 5],
  ["Burst", "burst", 1, 8, 1],
];

/** @type {[string, string][]} */
const LINES_OF_FIRE = [
  ["first", "The outermost cube"],
  ["first-match", "Past other colours"],
];

/**
 * The rules that a maker most often sets. Any others that a file came with are kept.
 * @param {Draft} draft
 */
export function rulesForm(draft) {
  /** @type {(name: string) => (value: unknown) => void} */
  const set = (name) => (value) => draft.change((config) => Object.assign(config, { [name]: value }));
  /** @type {(name: string) => (value: unknown) => void} */
  const lay = (name) => (value) => set("track")({ ...draft.config.track, [name]: value });
  const counts = COUNTS.map(([label, name, min, max]) => wholeField(label, name, min, max, set(name)));
  const lists = el("div", { class: "own" });
  const update = () => {
    const { config } = draft;
    for (const [i, [, name, , , usual]] of COUNTS.entries()) counts[i].show(config[name] ?? usual);
    if (lists.contains(document.activeElement)) return;
    fill(
      lists,
      chooser("Shots hit", LINES_OF_FIRE, config.lineOfFire ?? "first", set("lineOfFire")),
      chooser("Gate", worded("bottom-left", "bottom-right", "top-right", "top-left"), config.track?.gate ?? "bottom-left", lay("gate")),
      chooser("Belt", worded("counterclockwise", "clockwise"), config.track?.direction ?? "counterclockwise", lay("direction")),
    );
  };
  return { root: section("Rules", el("div", { class: "conveyor-wholes" }, ...counts.map(({ root }) => root)), lists), update };
}

/**
 * Settings that this browser remembers.
 * @template {object} S
 * @param {string} key
 * @param {S} usual
 */
function remembered(key, usual) {
  /** @type {S} */
  const values = { ...usual, ...memory.get(key) };
  /** @type {(name: keyof S) => (value: unknown) => void} */
  const set = (name) => (value) => memory.set(key, Object.assign(values, { [name]: value }));
  return { values, set };
}

/**
 * How a random picture is drawn and an image is fitted, and the hits that the brush gives a cube.
 * @param {{hits: number}} brush
 */
export function sourceForm(brush) {
  const { values: source, set } = remembered("conveyor:source", { style: "sprite", colors: 8, side: 32, hits: 1 });
  const hits = wholeField("Brush hits", "hits", 1, 999, (hits) => set("hits")(Object.assign(brush, { hits }).hits));
  const colors = wholeField("Colours", "colors", 2, 12, set("colors"));
  const side = wholeField("Fit images to", "side", 4, 64, set("side"));
  brush.hits = source.hits;
  hits.show(source.hits);
  colors.show(source.colors);
  side.show(source.side);
  const fields = [
    el("p", { class: "quiet" }, "For a random picture, or an image that you open:"),
    el("div", { class: "conveyor-wholes" }, colors.root, side.root),
    chooser("Style", worded("sprite", "blobs", "rings", "stripes"), source.style, set("style")),
  ];
  return { source, hits: hits.root, fields };
}

/** What the generator is asked for. */
export function recipeForm() {
  const ammo = [10, 20, 30, 40];
  const { values: recipe, set } = remembered("conveyor:recipe", { columns: 4, difficulty: "medium", links: 0, ammo });
  /** @type {(label: string, name: keyof typeof recipe, values: [unknown, string][]) => HTMLElement} */
  const list = (label, name, values) => chooser(label, values, recipe[name], set(name));
  const sizes = [[2, 3, 4, 5], [5, 10, 15], ammo, [40, 80, 120]];
  const fields = [
    list("Difficulty", "difficulty", worded("easy", "medium", "hard", "expert")),
    list(
      "Columns",
      "columns",
      Array.from({ length: 12 }, (_, i) => [i + 1, String(i + 1)]),
    ),
    list(
      "Ammo",
      "ammo",
      sizes.map((ammo) => [ammo, ammo.join(", ")]),
    ),
    list("Links", "links", [
      [0, "None"],
      [0.3, "Some"],
      [0.7, "Many"],
    ]),
  ];
  return { recipe, fields };
}

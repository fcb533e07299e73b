// The built-in locks, how far this browser has got with them, and lock files.

import { button, count, el, fill, icon, messageOf, say } from "../../frame/dom.js";
import { watchFile } from "../../frame/drop.js";
import { onDrop, openButton, readText } from "../../frame/files.js";
import { section } from "../../frame/layout.js";
import { memory } from "../../frame/memory.js";

/** @typedef {import("../../frame/play.js").Play<import("./view.js").View>} Play */
/** @typedef {{name: string, title: string, lesson: boolean, shortest: number}} Entry */

const MAX_FILE = 1; // MiB; the server has the last word, on the text
const OPENED = "intricacy:opened";

/** @type {Entry[]} */
let locks = [];

/**
 * Takes a lock file's text, but leaves a replay to the viewer.
 * @type {(take: (text: string) => unknown) => (file: File) => unknown}
 */
export const lockReader = (take) => (file) =>
  /\.json$/i.test(file.name) ? watchFile(file) : readText(file, MAX_FILE).then(take, (error) => say(`${file.name}: ${messageOf(error)}`));

/** The fewest moves in which each built-in lock has been opened. @returns {Record<string, number>} */
export const opened = () => memory.get(OPENED) ?? {};

/** @type {(play: Play, name: string) => unknown} */
export const startBuiltIn = (play, name) => play.start({ seed: 0, options: { name } });

/** @param {unknown} name */
export const lockAfter = (name) => locks.find((_, i) => i > 0 && locks[i - 1].name === name);

/** @type {(play: Play, entry: Entry, i: number) => HTMLElement} */
function tile(play, { name, title, shortest }, i) {
  const best = opened()[name];
  const mark = best === undefined ? "" : best <= shortest ? "★" : "✓";
  const node = button(`${title}: ${mark ? `opened in ${best}, ` : ""}shortest ${count(shortest, "move")}`, () => startBuiltIn(play, name), {
    id: `lock-${name}`,
    bare: true,
  });
  node.ariaPressed = String(name === play.game.options.name);
  return fill(node, i + 1, mark && el("i", {}, mark));
}

/**
 * Adds the shelf to the panel.
 * @param {Play} play
 * @param {HTMLElement} restart
 * @returns {() => void} to be called when the lock has been opened
 */
export function shelf(play, restart) {
  const [lessons, graded] = [el("div", { class: "lock-shelf" }), el("div", { class: "lock-shelf" })];
  const list = () => {
    fill(lessons, ...locks.filter(({ lesson }) => lesson).map((entry, i) => tile(play, entry, i)));
    fill(graded, ...locks.filter(({ lesson }) => !lesson).map((entry, i) => tile(play, entry, i)));
  };
  const take = lockReader((lock) => play.start({ seed: 0, options: { lock } }));
  const href = `/edit/intricacy#${new URLSearchParams({ lock: play.game.scene.lock })}`;
  const files = [
    restart,
    openButton("Open", { id: "open-lock" }, take),
    el("a", { class: "button", href, id: "edit-lock" }, icon("edit"), "Edit"),
  ];
  const grades = el("h2", {}, "Locks, easy to hard");
  play.panel.append(section("Tutorial", lessons, grades, graded, el("div", { class: "row" }, ...files)));
  onDrop("Drop a lock file to play it", take, play.signal);
  list();
  if (!locks.length) {
    const keep = (/** @type {Entry[]} */ all) => {
      locks = all;
      list();
    };
    play.call("locks").then(keep, () => {}); // the next game asks again
  }
  return () => {
    const [{ name }, { moves }] = [play.game.options, play.frame.view];
    if (typeof name !== "string") return;
    memory.set(OPENED, { ...opened(), [name]: Math.min(moves, opened()[name] ?? moves) });
    list();
  };
}

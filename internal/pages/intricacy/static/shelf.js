// The shelf of built-in locks, and lock files.

import { button, count, el, fill, icon } from "../../frame/dom.js";
import { watchFile } from "../../frame/drop.js";
import { onDrop, openButton, readText } from "../../frame/files.js";
import { section } from "../../frame/layout.js";
import { complain } from "../../frame/notices.js";
import { pathTo } from "../../frame/place.js";
import { builtIn, fewestUnaided, nextUnopened, wasOpened } from "./progress.js";

/** @typedef {import("../../frame/play.js").Play<import("./view.js").View>} Play */
/** @typedef {{name: string, title: string, lesson: boolean, shortest: number}} Entry */

const MAX_FILE = 1; // MiB; the Go side has the last word, on the text
const OPENED = { sign: "✓", meaning: "opened" };
const PERFECT = { sign: "★", meaning: "opened the shortest way, with no help" };

/** @type {Entry[]} */
let locks = [];

/**
 * Takes a lock file's text, but leaves a replay to the viewer.
 * @type {(take: (text: string) => unknown) => (file: File) => unknown}
 */
export const lockReader = (take) => (file) =>
  /\.json$/i.test(file.name) ? watchFile(file) : readText(file, MAX_FILE).then(take, (error) => complain(error, file.name));

/** @type {(play: Play, entry: Entry, i: number) => HTMLElement} */
function tile(play, { name, title, shortest }, i) {
  const mark = fewestUnaided(name) <= shortest ? PERFECT : wasOpened(name) && OPENED;
  const words = `${title}: ${mark ? mark.meaning : "not yet opened"}. The shortest way takes ${count(shortest, "move")}`;
  const node = button(words, () => play.start(builtIn(name)), { id: `lock-${name}` });
  node.title = words;
  node.ariaPressed = String(name === play.game.options.name);
  return fill(node, el("small", {}, i + 1), el("span", {}, title), mark && el("i", {}, mark.sign));
}

/** A list that is unfolded if it holds the lock in play, or else the next to be opened. @type {(play: Play, heading: string, entries: Entry[]) => HTMLElement} */
function rack(play, heading, entries) {
  const current = play.game.options.name ?? nextUnopened();
  const done = entries.filter(({ name }) => wasOpened(name)).length;
  return el(
    "details",
    { class: "lock-rack", open: entries.some(({ name }) => name === current) },
    el("summary", {}, heading, el("small", {}, `${done} of ${entries.length} opened`)),
    el("div", { class: "lock-shelf" }, ...entries.map((entry, i) => tile(play, entry, i))),
  );
}

/**
 * Adds the shelf to the panel.
 * @param {Play} play
 * @returns {() => void} lists the locks again, once one has been opened
 */
export function shelf(play) {
  const racks = el("div", { class: "own" });
  const list = () => {
    const [lessons, graded] = [true, false].map((kind) => locks.filter(({ lesson }) => lesson === kind));
    if (locks.length) fill(racks, rack(play, "Lessons", lessons), rack(play, "Locks, easy to hard", graded));
  };
  const legend = [OPENED, PERFECT].map(({ sign, meaning }) => el("span", {}, el("i", {}, sign), meaning));
  const take = lockReader((lock) => play.start({ seed: 0, options: { lock } }));
  const href = `${pathTo("edit/intricacy")}#${new URLSearchParams({ lock: play.game.scene.lock })}`;
  const files = [
    openButton("Open a file", { id: "open-lock" }, take),
    el("a", { class: "button", href, id: "edit-lock" }, icon("edit"), "Edit"),
  ];
  play.panel.append(section("Shelf", el("p", { class: "lock-legend" }, ...legend), racks, el("div", { class: "row" }, ...files)));
  onDrop("Drop a lock file to play it", take, play.signal);
  list();
  if (!locks.length) {
    const keep = (/** @type {Entry[]} */ all) => {
      locks = all;
      list();
    };
    play.call("locks").then(keep, () => {}); // the next game asks again
  }
  return list;
}

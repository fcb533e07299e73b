// The screen that play, the viewer and the editors share.

import { el } from "./dom.js";
import { root as app, pathTo } from "./place.js";

/** @import {AnyPage} from "./types.js" */

/**
 * Lays out a bar over a board, with a pad of buttons under it and a column beside it. On a phone the
 * column's `hud` goes above the board and the rest below. On its side, the board has the left and all else the right.
 * @param {string} title
 * @param {Pick<AnyPage, "accent" | "aspect">} look
 * @param {HTMLElement} [home] in place of the link to the home page
 */
export function layout(title, { accent, aspect = 1 }, home) {
  const parts = {
    subtitle: el("span", { class: "subtitle" }),
    tools: el("div", { class: "tools" }),
    board: el("div", { class: "board" }),
    pad: el("div", { class: "pad" }),
    /** For a card that must not cover the board. */
    dock: el("div", { class: "dock" }),
    hud: el("section", { class: "hud", "aria-label": "Score" }),
    side: el("div", { class: "side" }),
  };
  home ??= el("a", { href: pathTo(""), class: "logo", "aria-label": "Playfield" }, el("img", { src: `${app}static/icon.svg`, alt: "" }));
  const root = el(
    "div",
    { class: "screen" },
    el("header", { class: "bar" }, home, el("h1", {}, title), parts.subtitle, parts.tools),
    el("main", { class: "table" }, parts.board, parts.pad),
    el("aside", { class: "column" }, parts.dock, parts.hud, parts.side),
  );
  root.style.setProperty("--accent", accent);
  root.style.setProperty("--aspect", String(aspect));
  document.body.append(root);
  return { root, ...parts };
}

/** @typedef {ReturnType<typeof layout>} Layout */

/**
 * A titled part of the column.
 * @param {string} title
 * @param {...import("./dom.js").Child} children
 */
export const section = (title, ...children) => el("section", { class: "section" }, el("h2", {}, title), ...children);

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {[unknown, string][]} values
 * @param {unknown} chosen it is added to the list if it is not in it
 * @param {(value: any) => unknown} choose
 */
export function chooser(label, values, chosen, choose) {
  const isChosen = (/** @type {unknown} */ value) => JSON.stringify(value) === JSON.stringify(chosen); // a value may be a list
  const listed = values.some(([value]) => isChosen(value));
  const all = listed ? values : [...values, /** @type {[unknown, string]} */ ([chosen, String(chosen)])];
  const select = el("select", {}, ...all.map(([value, words]) => el("option", { selected: isChosen(value) }, words)));
  let pointed = false;
  select.addEventListener("pointerdown", () => {
    pointed = true;
  });
  select.addEventListener("change", () => {
    if (pointed) select.blur(); // so that the arrow keys go back to the game
    pointed = false;
    choose(all[select.selectedIndex][0]);
  });
  return el("label", { class: "field" }, el("span", {}, label), select);
}

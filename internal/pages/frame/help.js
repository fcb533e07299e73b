// How to play, and the choice of a new game.

import { button, copy, el } from "./dom.js";
import { chooser, section } from "./layout.js";

/** @import {AnyPage, HowTo, Options, Setup} from "./types.js" */

/** @param {[string, string][]} keys keys parted by spaces, and what they do */
export function keyList(keys) {
  /** @param {string} names */
  const caps = (names) => names.split(" ").map((name) => el("kbd", {}, name));
  return el("dl", { class: "keys" }, ...keys.flatMap(([names, what]) => [el("dt", {}, ...caps(names)), el("dd", {}, what)]));
}

/**
 * The short form, always in sight.
 * @param {HowTo} howTo
 * @param {() => void} more
 */
export function primer({ goal, keys, touch }, more) {
  return section("How to play", el("p", {}, goal), keyList(keys), el("p", { class: "quiet" }, touch), button("Rules and scoring", more));
}

/**
 * @param {string} title
 * @param {HowTo} howTo
 * @param {[string, string][]} moreKeys
 */
export function helpDialog(title, { goal, rules, keys, touch, scoring }, moreKeys) {
  const close = button("Close", () => dialog.close(), { icon: "close", bare: true });
  const pay = scoring.map(([event, points]) => el("tr", {}, el("td", {}, event), el("td", {}, points)));
  const body = el(
    "div",
    {},
    el("header", {}, el("h2", { id: "help-title" }, `How to play ${title}`), close),
    el("p", { class: "lead" }, goal),
    el("ul", {}, ...rules.map((rule) => el("li", {}, rule))),
    section("Scoring", el("table", {}, ...pay)),
    section("Controls", el("p", {}, touch), keyList([...keys, ...moreKeys])),
  );
  const dialog = el("dialog", { class: "help", "aria-labelledby": "help-title" }, body);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  return dialog;
}

/**
 * @param {AnyPage} page
 * @param {{seed: number, options: Options}} current
 * @param {(setup: Setup) => void} start
 * @param {() => Promise<string>} link to the current game
 */
export function newGameForm({ choices = [] }, current, start, link) {
  const names = choices.map(({ name }) => name);
  const options = Object.fromEntries(Object.entries(current.options).filter(([name]) => names.includes(name)));
  const fields = choices.map(({ name, label, values, usual = values[0][0] }) =>
    chooser(label, values, options[name] ?? usual, (value) => {
      options[name] = value;
    }),
  );
  const seed = el("input", { id: "seed", inputmode: "numeric", pattern: "\\s*\\d{1,16}\\s*", placeholder: "any", autocomplete: "off" });
  const submit = () => seed.reportValidity() && start({ seed: seed.value ? Number(seed.value) : undefined, options });
  seed.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  return section(
    "New game",
    ...fields,
    el("label", { class: "field" }, el("span", {}, "Seed"), seed),
    el("p", { class: "quiet" }, "A seed is a number that gives everyone the same game."),
    el(
      "div",
      { class: "row" },
      button("New game", submit, { id: "new-game" }),
      button("Link to this one", async () => copy(await link(), "Copied. The link gives this same game."), { icon: "link" }),
    ),
  );
}

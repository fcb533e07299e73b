// Telling a person what went wrong, and asking before something is lost.

import { button, el, fill, messageOf, toasts } from "./dom.js";

/** @type {(message: string) => string} */
let reword = (message) => message;

/** Has this page's game put its own files' parts into words. @param {import("./types.js").AnyPage} page */
export function speakFor(page) {
  reword = page.reword ?? reword;
}

/** A path in JSON, as "options.rules.trays" or "frames[0].grid", in words. @param {string} path */
function named(path) {
  const parts = path.replace(/^(options|message)(\.|$)/, "").split(".");
  const words = parts.map((part) =>
    part.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`),
  );
  return words[0] ? `the ${words.reverse().join(" of the ")}` : "the link";
}

/**
 * An error as a sentence, with no parser's path in it.
 * @param {unknown} error
 */
export function plainly(error) {
  const text = reword(messageOf(error))
    .replace(/^([\w.[\]]+): (line \d+(, column \d+)?):/, (_, path, place) => `${place} of ${named(path)}:`)
    .replace(/(^|: )([\w.[\]]+): found (.*), want /, (_, lead, path, found) => `${lead}${named(path)} is ${found}, but must be `)
    .replace(/^(options\b[\w.[\]]*|\w+[.[][\w.[\]]+):/, (_, path) => `${named(path)}:`)
    .replace(/\bfound (.*), want /, "it has $1, but needs ")
    .trim();
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/**
 * Shows what went wrong until it is closed, or the next notice comes.
 * @param {unknown} error
 * @param {string} [about] a file's name
 */
export function complain(error, about) {
  const close = button("Close", () => toast.remove(), { icon: "close", bare: true });
  const toast = el("p", { class: "complaint", role: "alert" }, el("span", {}, about && `${about}: `, plainly(error)), close);
  fill(toasts(), toast);
}

/**
 * Asks a question. Enter and Escape both answer no, so that a key still held from play loses nothing.
 * @param {string} question
 * @param {string} yes the button's label
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const dialog = el("dialog", { class: "question" });
  const answers = [
    button("Cancel", () => dialog.close(), { id: "cancel" }),
    button(yes, () => dialog.close("yes"), { primary: true, id: "confirm" }),
  ];
  fill(dialog, el("p", {}, question), el("div", { class: "row" }, ...answers));
  (document.querySelector(".screen:not([hidden])") ?? document.body).appendChild(dialog).showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

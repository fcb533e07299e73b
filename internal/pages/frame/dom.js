// Building the page. Text only ever goes in as text: the content security policy forbids HTML strings.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. An attribute that is a function listens: `{click: run}`.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, ...children);
}

/**
 * Replaces an element's children, passing over any that are false, null or undefined.
 * @template {Element} E
 * @param {E} node
 * @param {...Child} children
 */
export function fill(node, ...children) {
  const kept = children.filter((child) => child !== false && child !== null && child !== undefined);
  node.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return node;
}

/**
 * Sets an element's text, but leaves the page alone if it is the same.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** Outlines on a grid of 24. */
const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  back: "M18 6v12l-9-6zM6 6v12",
  forward: "M6 6v12l9-6zM18 6v12",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 000 12h3",
  clockwise: "M20 12a8 8 0 11-2.6-5.9L20 8.5M20 3.5v5h-5",
  counterclockwise: "M4 12a8 8 0 102.6-5.9L4 8.5M4 3.5v5h5",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  help: "M12 22a10 10 0 100-20 10 10 0 000 20zM9.3 9.3a2.8 2.8 0 115 1.7c-.9 1-2.3 1.2-2.3 2.8M12 17.2v.1",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 010 6M18 6a8 8 0 010 12",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  link: "M10 14a4 4 0 005.7 0l3.3-3.3A4 4 0 0013.3 5L12 6.3M14 10a4 4 0 00-5.7 0L5 13.3a4 4 0 005.7 5.7l1.3-1.3",
  save: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  open: "M3 7a2 2 0 012-2h4l2 2.5h8a2 2 0 012 2V17a2 2 0 01-2 2H5a2 2 0 01-2-2z",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  close: "M6 6l12 12M18 6L6 18",
};

/** @typedef {keyof typeof ICONS | `M${string}`} Icon one of ours by name, or a path of your own */

/** @param {Icon} name */
export function icon(name) {
  const d = name in ICONS ? ICONS[/** @type {keyof typeof ICONS} */ (name)] : name;
  return svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, svg("path", { d }));
}

/**
 * A button. One pressed by pointer gives the focus back, so that Space goes on reaching the game.
 * @param {string} label
 * @param {() => unknown} run
 * @param {{icon?: Icon, bare?: boolean, primary?: boolean, id?: string}} [look] a bare one shows only its icon
 */
export function button(label, run, { icon: name, bare, primary, id } = {}) {
  const node = el("button", { type: "button", id, class: primary ? "button primary" : "button" });
  node.addEventListener("click", (event) => {
    if (event.detail > 0) node.blur();
    run();
  });
  node.classList.toggle("bare", Boolean(bare));
  return relabel(node, label, name);
}

/**
 * @param {HTMLButtonElement} node
 * @param {string} label
 * @param {Icon} [name]
 */
export function relabel(node, label, name) {
  if (node.ariaLabel === label) return node;
  const bare = node.classList.contains("bare");
  node.ariaLabel = label;
  if (bare) node.title = label;
  return fill(node, name && icon(name), !bare && el("span", {}, label));
}

/** @param {number} n */
export const number = (n) => n.toLocaleString("en");

/** As "1 move" or "2 moves". @type {(n: number, thing: string) => string} */
export const count = (n, thing) => `${number(n)} ${thing}${n === 1 ? "" : "s"}`;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** As "5 min. ago". @param {number} at as Date.now() */
export function ago(at) {
  const minutes = Math.round((at - Date.now()) / 60_000);
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });
  if (minutes > -1) return "just now";
  if (minutes > -60) return words.format(minutes, "minute");
  return minutes > -1440 ? words.format(Math.round(minutes / 60), "hour") : words.format(Math.round(minutes / 1440), "day");
}

/** Where one notice at a time is shown. */
export const toasts = () => document.querySelector("#toasts") ?? document.body.appendChild(el("div", { id: "toasts", role: "status" }));

/**
 * Shows news for a few seconds, and has a screen reader say it. What went wrong is for `complain`, in notices.js.
 * @param {string} text
 */
export function say(text) {
  const toast = el("p", {}, text);
  fill(toasts(), toast);
  setTimeout(() => toast.remove(), 2500 + 40 * text.length);
}

/**
 * @param {string} text
 * @param {string} done what to say once it is copied
 */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    say(done);
  } catch {
    window.prompt("Copy this:", text); // there is no clipboard over plain HTTP, except on localhost
  }
}

/**
 * Loads a game's own style sheet: `await addStyle(new URL("page.css", import.meta.url))`.
 * @param {URL} url
 */
export function addStyle(url) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: url.href });
  document.head.append(link);
  return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
}

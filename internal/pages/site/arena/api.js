// The arena's routes, and keeping the page up with them.

import { el, fill, number } from "../frame/dom.js";

/**
 * @typedef {object} Game
 * @property {string} slug
 * @property {string} name
 * @property {string} description
 * @property {boolean} solo it has one seat
 * @property {number} bots in its standings, beside the built-in players
 * @property {number} moveTime seconds, or 0 if it has no limit of its own
 */

/**
 * @typedef {object} Overview
 * @property {string} you an author's name, "host", or "" for a visitor
 * @property {Game[]} games
 * @property {string} closed why uploads are, if they are
 * @property {boolean} frozen
 * @property {string} [deadline]
 * @property {number} thinkTime seconds for a game
 */

/**
 * @typedef {object} Standing
 * @property {string} id
 * @property {string} name
 * @property {string} owner empty for a built-in player
 * @property {number} version
 * @property {number} rank
 * @property {number} [rating]
 * @property {number} [mean] in place of a rating, in a game of one seat
 * @property {number} low
 * @property {number} high
 * @property {number} games
 */

/**
 * @typedef {object} Details
 * @property {string} label
 * @property {string} at
 * @property {"queued" | "playing" | "ranked" | "failed"} status
 * @property {number} [wins]
 * @property {number} [draws]
 * @property {number} [losses]
 * @property {boolean} [yours]
 * @property {string} [reason] for which it failed
 * @property {string} [warning] of a fault that did not fail it
 * @property {Version[]} versions
 */

/** It has a rank only while it is in the standings, and a figure only once it has been. @typedef {Standing & Details} Version */

export class Refusal extends Error {
  /** @param {{reason?: string, message: string}} answer */
  constructor({ reason, message }) {
    super(message);
    this.reason = reason;
  }
}

/**
 * @param {string} route under /api/arena
 * @param {string} [method]
 * @param {Blob | string} [body]
 */
export async function ask(route, method, body) {
  const response = await fetch(`/api/arena${route}`, { method, body });
  const answer = await response.json().catch(() => ({ message: `the server answered ${response.status}` })); // as a proxy may
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/**
 * Refreshes the page now and again, more often while something is about to change.
 * @param {() => Promise<boolean>} refresh
 * @param {(answered: boolean) => void} told
 * @returns {() => Promise<void>} which refreshes it at once
 */
export function follow(refresh, told) {
  let timer = 0;
  const again = async () => {
    const soon = document.hidden && timer ? false : await refresh().catch(() => undefined);
    told(soon !== undefined);
    clearTimeout(timer);
    timer = setTimeout(again, soon ? 600 : 3000);
  };
  document.addEventListener("visibilitychange", again);
  again();
  return again;
}

/** A part of the page that is built again only when what it shows has changed. */
export class Part {
  /** @type {string | undefined} */
  #shown;

  /** @param {string} name its class */
  constructor(name) {
    this.node = el("div", { class: name });
  }

  /**
   * It waits for the next refresh if that would take something from under a press, the keyboard or a selection.
   * @param {unknown} data
   * @param {() => import("../frame/dom.js").Child[]} build
   */
  show(data, build) {
    const text = JSON.stringify(data ?? null);
    const selection = getSelection();
    const selected = selection?.type === "Range" && this.node.contains(selection.anchorNode);
    if (text === this.#shown || selected || this.node.querySelector("a:active, button:active, a:focus-visible")) return;
    this.#shown = text;
    fill(this.node, ...build());
  }
}

/** @type {(game: Game, id?: string) => string} */
export const linkTo = ({ slug }, id) => `/?game=${slug}${id ? `&bot=${id}` : ""}`;

/** A rating or a score, with no more figures than tell anything. @param {number} value */
export const figure = (value) => number(Math.abs(value) < 100 ? Math.round(value * 10) / 10 : Math.round(value));

/** @param {Standing} standing */
export const measureOf = ({ rating, mean }) => rating ?? mean;

/** @param {Version} version */
export const isWaiting = ({ status }) => status === "queued" || status === "playing";

/** Where a version stands, in a word or two. @param {Version} version */
export function statusBadge({ status, rank }) {
  const words = { queued: "queued", playing: "first games", failed: "failed", ranked: rank ? `rank ${rank}` : "replaced" };
  return el("span", { class: `badge ${status === "ranked" && !rank ? "" : status}` }, words[status]);
}

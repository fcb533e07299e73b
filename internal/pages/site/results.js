// The home page's lists of finished games.

import { ago, el, icon, number } from "./frame/dom.js";
import { fetchJSON } from "./frame/http.js";
import { watchLink } from "./frame/place.js";

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} game
 * @property {string} variant
 * @property {number[]} scores by seat
 * @property {boolean} assisted
 * @property {boolean} abandoned
 * @property {string} at
 */

/** A match has no result unless it was played out, and then it has both sides'. @param {Listing} played */
function resultOf({ scores: [own, ...rivals], abandoned }) {
  if (abandoned) return el("span", { class: "badge" }, "abandoned");
  return el("strong", {}, rivals.length ? `${number(own)} – ${number(Math.max(...rivals))}` : number(own));
}

/**
 * @param {{name: string, title: string}[]} games
 * @returns {Promise<HTMLElement[]>} the best scores, and the recent replays
 */
export async function resultLists(games) {
  /** @type {{bests: Listing[], recent: Listing[]}} */
  const { bests, recent } = await fetchJSON("app/home");
  /** @param {Listing} played */
  const row = (played) => {
    const title = games.find(({ name }) => name === played.game)?.title ?? played.game;
    const about = [played.variant, ago(Date.parse(played.at))].filter(Boolean).join(" · ");
    const what = el("span", {}, el("b", {}, title), el("small", {}, about));
    const assisted = played.assisted && el("span", { class: "badge", title: "It used a hint or undo" }, "assisted");
    return el("li", {}, el("a", { href: watchLink(`game:${played.id}`) }, what, assisted, resultOf(played), icon("play")));
  };
  /** @type {(id: string, title: string, listed: Listing[], none: string) => HTMLElement} */
  const list = (id, title, listed, none) =>
    el(
      "section",
      { id },
      el("h2", {}, title),
      listed.length ? el("ol", { class: "results" }, ...listed.map(row)) : el("p", { class: "quiet" }, none),
    );
  const inOrder = games.flatMap(({ name }) => bests.filter(({ game, scores }) => game === name && scores[0] > 0).slice(0, 3));
  return [
    list("bests", "Best scores", inOrder, "Score in a game to set the first."),
    list("recent", "Recent replays", recent, "None yet. You can also drop a replay file on this page."),
  ];
}

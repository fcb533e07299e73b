// A game's standings.

import { el, icon, number } from "../frame/dom.js";
import { ask, figure, linkTo, measureOf } from "./api.js";

/** @import {Game, Overview, Part, Standing} from "./api.js" */

/** A standing's interval, as far as it is on the scale. @type {(standing: Standing, least: number, most: number) => HTMLElement} */
function bar(standing, least, most) {
  const value = measureOf(standing) ?? 0;
  if (value < least || value > most) return el("small", {}, value < least ? "← further down" : "further up →");
  const node = el("div", { class: "interval", "aria-hidden": "true" });
  const places = { "--low": Math.max(least, standing.low), "--value": value, "--high": Math.min(most, standing.high) };
  for (const [name, at] of Object.entries(places)) node.style.setProperty(name, `${(100 * (at - least)) / (most - least || 1)}%`);
  return node;
}

/** @type {(game: Game, standings: Standing[], you: string) => HTMLElement} */
function table(game, standings, you) {
  const entered = standings.filter(({ owner }) => owner);
  const scale = entered.length > 1 ? entered : standings; // a built-in player may be so far off as to shrink every bar to a dot
  const [least, most] = [Math.min(...scale.map(({ low }) => low)), Math.max(...scale.map(({ high }) => high))];
  const row = (/** @type {Standing} */ standing) => {
    const { id, rank, name, owner, version, low, high, games } = standing;
    const by = el("small", {}, ...(owner ? [`v${version}, by `, el("bdi", {}, owner)] : ["built in"]));
    const value = games ? [el("b", {}, figure(measureOf(standing) ?? 0)), el("small", {}, `${figure(low)} to ${figure(high)}`)] : ["–"];
    return el(
      "tr",
      { class: Boolean(you) && owner === you && "yours" },
      el("td", {}, rank),
      el("th", { scope: "row" }, el("a", { href: linkTo(game, id) }, el("bdi", {}, name), by)),
      el("td", {}, ...value),
      el("td", {}, games > 0 && bar(standing, least, most)),
      el("td", {}, number(games)),
    );
  };
  const heads = ["Rank", "Bot", game.solo ? "Mean score" : "Rating", "Likely range", "Games"].map((head) =>
    el("th", { scope: "col" }, head),
  );
  return el("table", { id: "standings" }, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...standings.map(row)));
}

/** @type {(part: Part, game: Game, overview: Overview) => Promise<boolean>} */
export async function standingsPage(part, game, { you }) {
  const { standings } = await ask(`/${game.slug}/standings`);
  const scale = game.solo
    ? "Each game is on a new seed, and bots are ranked by their mean score."
    : "Ratings average 1,500, and a lead of 400 wins ten games in eleven.";
  part.show([standings, you], () => [
    el(
      "div",
      { class: "heading" },
      el("div", {}, el("h1", {}, game.name), el("p", { class: "quiet wide-only" }, game.description)),
      el("a", { class: "button", href: `/play/${game.slug}` }, icon("play"), "Try the game"),
    ),
    el("p", {}, `Choose a bot to watch its games${game.solo ? "" : ", or to play against it"}.`),
    table(game, standings, you),
    el(
      "p",
      { class: "quiet small" },
      scale,
      " The range is a 95% interval. It narrows as a bot plays, and where two overlap the order may change.",
    ),
  ]);
  return false;
}

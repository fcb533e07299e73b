// An arena's page: /?game=NAME for its standings, and with &bot=ID for one version of a bot.

import { accountPanel, accountTools, freshKey } from "./arena/account.js";
import { ask, follow, linkTo, Part } from "./arena/api.js";
import { botPage } from "./arena/bot.js";
import { ownBots } from "./arena/own.js";
import { standingsPage } from "./arena/standings.js";
import { el, fill } from "./frame/dom.js";

/** @import {Game, Overview} from "./arena/api.js" */

const query = new URLSearchParams(location.search);
const [tools, tabs, terms, content, account, own] = ["tools", "tabs", "terms", "content", "account", "own"].map((name) => new Part(name));
const away = el("p", { class: "away", role: "status", hidden: true }, "The arena does not answer. This page keeps trying.");

/** @type {(overview: Overview, chosen: Game) => HTMLElement[]} */
const gameTabs = ({ games }, chosen) =>
  games.map((game) =>
    el(
      "a",
      { href: linkTo(game), "aria-current": game === chosen && "page" },
      game.name,
      game.bots > 0 && el("span", { class: "badge" }, game.bots),
    ),
  );

/** @param {Overview} overview */
function termsOf({ frozen, closed, deadline }) {
  const when = deadline && new Date(deadline).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  if (frozen) return "The host has frozen the table. No more games are played.";
  if (closed) return `Uploads closed on ${when}, your time. Games go on until the table settles.`;
  return when && `Uploads close on ${when}, your time.`;
}

/** The game in the link, or else the busiest. It is chosen once. @type {string | null} */
let slug = query.get("game");

/** @returns {Promise<boolean>} whether something is about to change */
async function refresh() {
  /** @type {Overview} */
  const overview = await ask("");
  const busiest = overview.games.toSorted((a, b) => b.bots - a.bots || Number(a.solo) - Number(b.solo))[0];
  const game = overview.games.find((game) => game.slug === slug) ?? busiest;
  const id = query.get("bot");
  slug = game.slug;
  document.title = `${game.name} · Playfield arena`;
  tools.show(overview.you, () => accountTools(overview.you));
  tabs.show(overview.games, () => gameTabs(overview, game));
  terms.show(termsOf(overview), () => [termsOf(overview)]);
  account.show([overview.you, freshKey], () => accountPanel(overview.you, again));
  const waiting = await Promise.all([
    id ? botPage(content, game, id, overview) : standingsPage(content, game, overview),
    ownBots(own, game, overview, id),
  ]);
  return waiting.includes(true);
}

const logo = el("a", { class: "logo", href: "/" }, el("img", { src: "/static/icon.svg", alt: "" }), "Playfield arena");
const side = el("aside", {}, account.node, own.node);
const main = el("main", { class: query.has("bot") ? "of-bot" : "of-game" }, side, content.node);
tabs.node.role = "navigation";
fill(document.body, el("div", { class: "home" }, el("header", { class: "top" }, logo, tools.node), tabs.node, terms.node, away, main));
const again = follow(refresh, (answered) => away.toggleAttribute("hidden", answered));
window.addEventListener("hashchange", () => location.reload()); // an invitation, pasted into a tab that is open

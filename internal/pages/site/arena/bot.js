// One version of a bot: how it stands, its games, and the other versions.

import { ago, button, count, el, fill, icon, number } from "../frame/dom.js";
import { linkTo as gameLink } from "../frame/link.js";
import { complain, confirmed } from "../frame/notices.js";
import { watchLink } from "../frame/place.js";
import { ask, figure, isWaiting, linkTo, measureOf, Part, Refusal, statusBadge } from "./api.js";

/** @import {Child} from "../frame/dom.js" */
/** @import {Game, Overview, Version} from "./api.js" */

/** @typedef {{id: string, score: number, fault?: string, result?: string, rival?: string, against?: number}} Played */

/** @type {Record<string, string>} */
const FAULTS = {
  load: "did not load",
  exception: "raised an exception",
  timeout: "was too slow",
  hang: "hung",
  crash: "crashed",
  invalid: "gave no action",
  refused: "made an illegal move",
  budget: "ran out of think time",
};

const [summary, tools, games, history] = ["summary", "row", "games-played", "history"].map((name) => new Part(name));

/** @type {(game: Game, version: Version) => string} */
const routeOf = (game, { id }) => `/${game.slug}/bots/${id}`;

/** @type {(game: Game, version: Version, overview: Overview) => Child[]} */
function standing(game, version, { frozen }) {
  const { status, rank, low, high, games: played, wins, draws, losses, reason, warning } = version;
  const stat = (/** @type {string} */ name, /** @type {string} */ value, /** @type {string} */ note = "") =>
    el("div", {}, el("dt", {}, name), el("dd", {}, value, el("small", {}, note)));
  const value = measureOf(version);
  const kept = version.versions.find((other) => other.rank);
  if (isWaiting(version)) {
    const step = status === "queued" ? "It plays a trial game, to see that it runs…" : `It runs. It is playing its first games: ${played}…`;
    return [el("p", { class: "notice waiting", role: "status" }, frozen ? "The table was frozen before it had a rank." : step)];
  }
  if (status === "failed") {
    const outcome = kept ? `This version failed, so v${kept.version} keeps its place.` : "This version failed, so it has no rank.";
    return [el("div", { class: "notice failure", role: "status" }, el("p", {}, outcome), reason && el("pre", { id: "reason" }, reason))];
  }
  return [
    el(
      "dl",
      { class: "stats" },
      rank ? stat("Rank", String(rank)) : stat("Rank", "–", kept && `replaced by v${kept.version}`),
      value !== undefined && stat(game.solo ? "Mean score" : "Rating", figure(value), `${figure(low)} to ${figure(high)}`),
      stat("Games", number(played), wins === undefined ? "" : `${wins} won, ${draws} drawn, ${losses} lost`),
    ),
    warning && el("div", { class: "notice failure" }, el("p", {}, "It runs, but not without a fault:"), el("pre", {}, warning)),
  ];
}

/** @type {(game: Game, version: Version, all: boolean) => Promise<void>} */
async function remove(game, version, all) {
  const what = all ? `every version of “${version.name}”` : `v${version.version} of “${version.name}”`;
  const sure = await confirmed(`Remove ${what}, with its code, log and games? This cannot be undone.`, "Remove");
  if (sure)
    await ask(`${routeOf(game, version)}${all ? "?versions=all" : ""}`, "DELETE").then(() => location.assign(linkTo(game)), complain);
}

/** @type {(game: Game, version: Version, overview: Overview) => Child[]} */
function toolsOf(game, version, { you, closed }) {
  const own = `/api/arena${routeOf(game, version)}`;
  const play = gameLink(game.slug, { options: { opponent: version.label } });
  const removable = version.yours && (!closed || you === "host");
  return [
    !game.solo && version.rank > 0 && el("a", { class: "button primary", id: "challenge", href: play }, icon("play"), "Play against it"),
    version.yours && el("a", { class: "button", id: "log", href: `${own}/log` }, "Log"),
    version.yours && el("a", { class: "button", id: "source", href: `${own}/source` }, icon("save"), "Code"),
    removable && button("Remove", () => remove(game, version, false), { id: "remove" }),
    removable && version.versions.length > 1 && button("Remove all versions", () => remove(game, version, true)),
  ];
}

/** @param {Played} played */
const gameRow = ({ id, score, fault, result, rival, against = 0 }) =>
  el(
    "li",
    {},
    el(
      "a",
      { href: watchLink(`arena:${id}`), class: result },
      el("strong", {}, result ? `${result[0].toUpperCase()}${result.slice(1)} ${number(score)}–${number(against)}` : count(score, "point")),
      el("span", {}, rival && "against ", rival && el("bdi", {}, rival), fault && el("small", { class: "bad" }, FAULTS[fault] ?? fault)),
      el("span", { class: "watch" }, icon("play"), "Watch"),
    ),
  );

/** The games as they were when the list was made, so that its rows stay put. @type {(game: Game, version: Version) => Child[]} */
function gameList(game, version) {
  const [rows, seen] = [el("ul", { class: "rows", id: "games" }), new Set()];
  let from = 0;
  const load = async () => {
    /** @type {{games: Played[], more: boolean}} */
    const answer = await ask(`${routeOf(game, version)}/games?from=${from}`);
    rows.append(...answer.games.filter(({ id }) => !seen.has(id)).map(gameRow));
    for (const { id } of answer.games) seen.add(id);
    from += answer.games.length;
    more.hidden = !answer.more;
  };
  const more = Object.assign(
    button("Show more", () => load().catch(complain)),
    { hidden: true },
  );
  const fresh = button("Bring the list up to date", () => fill(games.node, ...gameList(game, version)), { id: "newer" });
  load().catch(complain);
  const title = el("h2", {}, game.solo ? "Games, worst first" : "Games, losses first");
  return [el("div", { class: "heading" }, title, version.rank > 0 && fresh), rows, more];
}

/** @type {(game: Game, version: Version) => Child[]} */
function historyOf(game, { id, versions }) {
  const row = (/** @type {Version} */ version) => {
    const value = measureOf(version);
    const words = value === undefined ? "" : `${figure(value)} (${figure(version.low)} to ${figure(version.high)})`;
    return el(
      "a",
      { href: linkTo(game, version.id), "aria-current": version.id === id && "page" },
      el("strong", {}, `v${version.version}`),
      el("span", {}, words, el("small", {}, `${count(version.games, "game")}, uploaded ${ago(Date.parse(version.at))}`)),
      statusBadge(version),
    );
  };
  return [el("h2", {}, "Versions"), el("ul", { class: "rows", id: "versions" }, ...versions.map((version) => el("li", {}, row(version))))];
}

/**
 * @type {(part: Part, game: Game, id: string, overview: Overview) => Promise<boolean>} whether it is yet to be ranked
 */
export async function botPage(part, game, id, overview) {
  const back = el("a", { class: "back", href: linkTo(game) }, icon("left"), `${game.name} standings`);
  /** @type {Version | undefined} */
  const version = await ask(`/${game.slug}/bots/${encodeURIComponent(id)}`).catch((error) => {
    if (!(error instanceof Refusal && error.reason === "not_found")) throw error;
  });
  if (!version) {
    part.show("none", () => [back, el("h1", {}, "There is no such bot"), el("p", {}, "It may have been removed.")]);
    return false;
  }
  const { name, owner, status, rank, yours } = version;
  const by = el("p", { class: "quiet" }, ...(owner ? [`Version ${version.version}, by `, el("bdi", {}, owner)] : ["A built-in player"]));
  part.show(id, () => [back, el("div", {}, el("h1", {}, name), by), summary.node, tools.node, history.node, games.node]);
  summary.show([version, overview.frozen], () => standing(game, version, overview));
  tools.show([rank > 0, yours, version.versions.length, overview.closed], () => toolsOf(game, version, overview));
  history.show(version.versions, () => (version.versions.length > 1 ? historyOf(game, version) : []));
  games.show([status, version.games > 0], () => (version.games > 0 && !isWaiting(version) ? gameList(game, version) : []));
  return isWaiting(version) && !overview.frozen;
}

// The home page.

import { Display } from "./frame/canvas.js";
import { button, copy, el, fill, icon } from "./frame/dom.js";
import { takeReplays, watchFile } from "./frame/drop.js";
import { openButton } from "./frame/files.js";
import { linkTo, loadPage } from "./frame/link.js";
import { complain } from "./frame/notices.js";
import { onSite, pathTo, root } from "./frame/place.js";
import { Playback, Playhead } from "./frame/playback.js";
import { UnderWay } from "./frame/underway.js";
import { resultLists } from "./results.js";
import { savesCard } from "./saves.js";

/** @typedef {{name: string, title: string, description: string, editor: boolean}} Entry */

const POSTER_LOOP = 6000; // milliseconds of play that a picture shows under the pointer

takeReplays();
/** @type {Entry[]} */
const games = JSON.parse(document.body.dataset.games ?? "[]");
/** The date in UTC, as 20270131. */
const today = Number(new Date().toISOString().slice(0, 10).replaceAll("-", ""));

/**
 * Draws a real game with its own board, and plays it while the pointer is on the card.
 * @param {HTMLElement} card
 * @param {HTMLElement} picture
 * @param {string} name
 * @param {import("./frame/types.js").AnyPage} page
 */
async function poster(card, picture, name, page) {
  const playback = await Playback.open(`poster:${name}`);
  const display = new Display(picture, page, playback.heading);
  display.sound.silenced = true;
  const playhead = new Playhead(playback, { show: (frame, millis) => display.show(frame, Math.min(millis, page.moveMillis ?? 160)) });
  await playhead.seek(playback.last);
  card.addEventListener("pointerenter", async (event) => {
    if (event.pointerType !== "mouse" || display.reducedMotion) return;
    if (playhead.at === playback.last) await playhead.seek(playback.last - Math.round(POSTER_LOOP / playhead.period));
    if (card.matches(":hover")) playhead.play();
  });
  card.addEventListener("pointerleave", () => playhead.pause());
}

/** @param {Entry} game */
function gameCard({ name, title, description, editor }) {
  const href = linkTo(name, {});
  const picture = el("a", { class: "picture", href, tabindex: -1, "aria-hidden": "true" });
  const way = el("a", { class: "button primary", href }, icon("play"), "Play");
  const ways = el(
    "div",
    { class: "row" },
    way,
    el("a", { class: "button", href: linkTo(name, { seed: today }) }, "Today’s seed"),
    editor && el("a", { class: "button", href: pathTo(`edit/${name}`) }, icon("edit"), "Editor"),
  );
  const card = el("article", { class: "game", id: name }, picture, el("h2", {}, title), el("p", {}, description), ways);
  loadPage(name).then((page) => {
    const label = new UnderWay(name, page).last ? "Continue" : (page.onward?.()?.label ?? "Play");
    fill(way, icon("play"), label).ariaLabel = `${label}: ${title}`;
    card.style.setProperty("--accent", page.accent);
    return poster(card, picture, name, page).catch(complain);
  });
  return card;
}

function agents() {
  const ways = [
    ["Over HTTP", `curl ${location.origin}/api/games`],
    ["As MCP tools", "playfield mcp"],
    ["Scored beside the built-in players", "playfield eval --agent bot.py --out run"],
  ];
  /** @param {string} command */
  const snippet = (command) =>
    el(
      "div",
      { class: "snippet" },
      el("code", {}, command),
      button("Copy", () => copy(command, "Copied.")),
    );
  return el(
    "section",
    { class: "game agents", id: "agents" },
    el("h2", {}, "Connect an agent"),
    el("p", {}, "Programs and language models play these same games, on the same seeds, by the same rules."),
    ...ways.map(([title, command]) => el("div", {}, el("h3", {}, title), snippet(command))),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button", href: "/llms.txt" }, "llms.txt"),
      el("a", { class: "button", href: "/openapi.json" }, "OpenAPI"),
    ),
  );
}

const cards = el("div", { class: "games" });
const lists = el("div", { class: "lists" });

function show() {
  const listing = resultLists(games).then((sections) => fill(lists, ...sections), complain);
  fill(cards, ...games.map(gameCard), onSite ? savesCard(show) : agents());
  return listing;
}

show();
document.body.append(
  el(
    "div",
    { class: "home" },
    el(
      "header",
      { class: "top" },
      el("span", { class: "logo" }, el("img", { src: `${root}static/icon.svg`, alt: "" }), "Playfield"),
      openButton("Open a replay", { id: "open", accept: ".json" }, watchFile),
    ),
    el(
      "main",
      {},
      el(
        "div",
        { class: "hero" },
        el("h1", {}, "Games for people and programs"),
        el(
          "p",
          {},
          "A seed is a number that gives everyone the same game, and every run can be watched again. Today’s seed is ",
          el("b", { id: "today" }, today),
          ".",
        ),
      ),
      cards,
      lists,
    ),
  ),
);
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

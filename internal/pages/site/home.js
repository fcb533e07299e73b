// The home page.

import { Display } from "./frame/canvas.js";
import { button, copy, el, icon, number } from "./frame/dom.js";
import { takeReplays, watchFile } from "./frame/drop.js";
import { openButton } from "./frame/files.js";
import { fetchJSON } from "./frame/http.js";
import { drawSeed, linkTo, loadPage } from "./frame/link.js";
import { memory } from "./frame/memory.js";
import { Playback, Playhead } from "./frame/playback.js";

/** @typedef {{name: string, title: string, description: string, editor: boolean}} Entry */
/** @typedef {{id: string, game: string, variant: string, seed: number, score: number, assisted: boolean, at: string}} Finished */

const POSTER_LOOP = 6000; // milliseconds of play that a picture shows under the pointer

takeReplays();
/** @type {{games: Entry[], today: number, bests: Finished[], recent: Finished[]}} */
const { games, today, bests, recent } = await fetchJSON("/app/home");

/**
 * Draws a real game with its own board, and plays it while the pointer is on the card.
 * @param {HTMLElement} card
 * @param {HTMLElement} picture
 * @param {string} name
 */
async function poster(card, picture, name) {
  const [page, playback] = await Promise.all([loadPage(name), Playback.open(`poster:${name}`)]);
  card.style.setProperty("--accent", page.accent);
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
  const unfinished = memory.get(`last:${name}`)?.unfinished;
  const href = linkTo(name, unfinished ? {} : { seed: drawSeed() });
  const picture = el("a", { class: "picture", href, tabindex: -1, "aria-hidden": "true" });
  const ways = el(
    "div",
    { class: "row" },
    el(
      "a",
      { class: "button primary", href, "aria-label": `${unfinished ? "Continue" : "Play"} ${title}` },
      icon("play"),
      unfinished ? "Continue" : "Play",
    ),
    el("a", { class: "button", href: linkTo(name, { seed: today }) }, "Today’s seed"),
    editor && el("a", { class: "button", href: `/edit/${name}` }, icon("edit"), "Editor"),
  );
  const card = el("article", { class: "game", id: name }, picture, el("h2", {}, title), el("p", {}, description), ways);
  poster(card, picture, name);
  return card;
}

/** @param {string} at */
function ago(at) {
  const minutes = Math.round((Date.parse(at) - Date.now()) / 60_000);
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });
  if (minutes > -1) return "just now";
  if (minutes > -60) return words.format(minutes, "minute");
  return minutes > -1440 ? words.format(Math.round(minutes / 60), "hour") : words.format(Math.round(minutes / 1440), "day");
}

/**
 * @param {Finished[]} finished
 * @param {string} none what to say if there are none
 * @param {(game: Finished) => string} note
 */
function scoreList(finished, none, note) {
  const rows = finished.map((played) => {
    const title = games.find(({ name }) => name === played.game)?.title ?? played.game;
    const what = el("span", {}, el("b", {}, title), el("small", {}, [played.variant, note(played)].filter(Boolean).join(" · ")));
    const assisted = played.assisted && el("span", { class: "badge", title: "It used a hint or undo" }, "assisted");
    return el(
      "li",
      {},
      el("a", { href: `/watch?replay=game:${played.id}` }, what, assisted, el("strong", {}, number(played.score)), icon("play")),
    );
  });
  return rows.length ? el("ol", { class: "results" }, ...rows) : el("p", { class: "quiet" }, none);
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

const inOrder = games.flatMap(({ name }) => bests.filter(({ game }) => game === name).slice(0, 3));
document.body.append(
  el(
    "div",
    { class: "home" },
    el(
      "header",
      { class: "top" },
      el("span", { class: "logo" }, el("img", { src: "/static/icon.svg", alt: "" }), "Playfield"),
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
          "A seed gives everyone the same game, and every run can be watched again. Today’s seed is ",
          el("b", { id: "today" }, today),
          ".",
        ),
      ),
      el("div", { class: "games" }, ...games.map(gameCard), agents()),
      el(
        "div",
        { class: "lists" },
        el(
          "section",
          { id: "bests" },
          el("h2", {}, "Best scores"),
          scoreList(inOrder, "Finish a game to set the first.", ({ seed }) => `seed ${seed}`),
        ),
        el(
          "section",
          { id: "recent" },
          el("h2", {}, "Recent replays"),
          scoreList(recent, "None yet. You can also drop a replay file on this page.", ({ at }) => ago(at)),
        ),
      ),
    ),
  ),
);
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

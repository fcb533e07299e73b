// The cards: start, pause, trouble and the end screen.

import { button, el, fill, number } from "./dom.js";
import { saveText } from "./files.js";
import { fetchJSON } from "./http.js";
import { complain } from "./notices.js";
import { onSite, root, watchLink } from "./place.js";
import { seatNames } from "./score.js";

/** @import {Child} from "./dom.js" */
/** @import {Play} from "./play.js" */

/** As in frame.css. */
const phone = matchMedia("(max-width: 760px), (max-height: 480px)");

/** A card lies over the board, but for the end's, which would hide the outcome, and on a phone, where any would. */
export class Cards {
  #key = "";
  #layer = el("div", { class: "cards", "aria-live": "polite" });
  #parts;

  /** @param {import("./layout.js").Layout} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#place();
    phone.addEventListener("change", () => this.#place());
  }

  /**
   * Shows one card, or none for an empty key. It is built only when the key changes.
   * @param {string} key its first word is the card's class
   * @param {() => Child[]} [build]
   */
  show(key, build) {
    if (key === this.#key) return;
    this.#key = key;
    this.#place();
    fill(this.#layer, build && el("section", { class: `card ${key.split(" ")[0]}` }, ...build()));
  }

  #place() {
    const parent = phone.matches || this.#key === "end" ? this.#parts.dock : this.#parts.board;
    if (this.#layer.parentNode !== parent) parent.append(this.#layer);
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...Child} buttons
 */
export const notice = (title, text, ...buttons) => [el("h2", {}, title), el("p", {}, text), el("div", { class: "row" }, ...buttons)];

/**
 * Lists what the points were for, if they are all accounted for, as they are not after a reload.
 * @param {Map<string, number>} totals
 * @param {number} score
 */
function account(totals, score) {
  if (totals.size < 2 || [...totals.values()].reduce((sum, points) => sum + points) !== score) return null;
  const rows = [...totals].map(([why, points]) => el("tr", {}, el("td", {}, why), el("td", {}, number(points))));
  return el("table", {}, ...rows);
}

/**
 * A link to the same game as best plays it, which comes only once best has finished it. Its room is kept meanwhile.
 * @param {string} id
 * @param {AbortSignal} signal
 */
function watchBest(id, signal) {
  const place = el("div", { class: "expert quiet" }, "The Expert is playing this game…");
  const offer = (/** @type {import("./playback.js").Heading} */ { graph, end, source }) => {
    const points = number(graph[graph.length - 1][0]);
    const score = el("span", { class: "quiet" }, end === "ended" ? `It scores ${points}` : `It is stopped at ${points}, still going`);
    fill(place, el("a", { class: "button", id: "watch-best", href: watchLink(source) }, "Watch the Expert play this game", score));
  };
  fetchJSON(`app/reel?replay=best:${id}`, { signal }).then(offer, () => fill(place, "The Expert could not play this game in time."));
  return place;
}

/** @type {(play: Play<any>, id: string) => HTMLElement} */
function saveLink({ name, game }, id) {
  const file = `${name}-${game.seed}.json`;
  if (!onSite) return el("a", { id: "save-replay", href: `${root}app/replays/${id}`, download: file }, "Save it");
  /** @param {Event} event */
  const click = (event) => {
    event.preventDefault();
    fetchJSON(`app/replays/${id}`).then((replay) => saveText(file, JSON.stringify(replay)), complain);
  };
  return el("a", { id: "save-replay", href: "#", download: file, click }, "Save it");
}

/**
 * @param {Play<any>} play
 * @param {Map<string, number>} totals
 * @param {() => void} hide
 */
export function endScreen(play, totals, hide) {
  const { frame, game, status } = play;
  const { title, text, figure, offers = [], retry } = play.page.ending(frame, play);
  const { replay = "", newBest = false } = status.result ?? {};
  const again = { label: "Try again", run: () => play.start({ seed: game.seed, options: game.options }, { afresh: true }) };
  const fresh = { label: "Another game", run: () => play.start({ options: game.options }) };
  const onward = offers.length || play.page.fixed?.(game.options) ? offers : [fresh];
  const all = play.practice
    ? [{ label: "Back to the editor", run: () => play.close() }, again]
    : retry
      ? [again, ...onward]
      : [...onward, again];
  const names = seatNames(game.agents);
  const scores = frame.scores.map((score, seat) =>
    el("p", {}, el("b", {}, number(score)), el("span", {}, names.length > 1 ? names[seat] : "points")),
  );
  return [
    button("Close", hide, { icon: "close", bare: true }),
    el("h2", {}, title),
    el("div", { class: "final" }, ...scores.slice(0, 4)),
    el(
      "p",
      { class: "badges" },
      newBest && el("span", { class: "badge best" }, "★ New best"),
      status.assisted && el("span", { class: "badge" }, "Assisted"),
    ),
    text && el("p", {}, text),
    el("div", { class: "row" }, ...all.map(({ label, run }, i) => button(label, run, { primary: i === 0 }))),
    figure ?? (names.length === 1 && account(totals, frame.scores[0])),
    replay && !game.againstBot && watchBest(replay, play.signal),
    replay &&
      el(
        "p",
        { class: "links" },
        el("a", { id: "watch-replay", href: watchLink(`game:${replay}`) }, "Watch your replay"),
        saveLink(play, replay),
      ),
  ];
}

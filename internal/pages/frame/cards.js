// The cards laid over the board: start, pause, trouble and the end screen.

import { button, el, fill, number } from "./dom.js";
import { fetchJSON } from "./http.js";
import { seatNames } from "./score.js";

/** @import {Child} from "./dom.js" */
/** @import {Play} from "./play.js" */

export class Cards {
  #key = "";
  #layer = el("div", { class: "cards", "aria-live": "polite" });

  /** @param {HTMLElement} board */
  constructor(board) {
    board.append(this.#layer);
  }

  /**
   * Shows one card, or none for an empty key. It is built only when the key changes.
   * @param {string} key its first word is the card's class
   * @param {() => Child[]} [build]
   */
  show(key, build) {
    if (key === this.#key) return;
    this.#key = key;
    fill(this.#layer, build && el("section", { class: `card ${key.split(" ")[0]}` }, ...build()));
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
 * A link to best's game, which gains best's score once the server has played it.
 * @param {string} id
 * @param {AbortSignal} signal
 */
function watchBest(id, signal) {
  const score = el("span", { class: "quiet" });
  fetchJSON(`/app/reel?replay=best:${id}`, { signal }).then(
    (playback) => playback.warning || fill(score, `scores ${number(playback.graph.at(-1)[0])}`),
    () => {}, // the link still works, and explains for itself
  );
  const words = el("span", {}, "Watch ", el("code", {}, "best"), " play this seed");
  return el("a", { class: "button wide", id: "watch-best", href: `/watch?replay=best:${id}` }, words, score);
}

/**
 * @param {Play<any>} play
 * @param {Map<string, number>} totals
 * @param {() => void} hide
 */
export function endScreen(play, totals, hide) {
  const { frame, game, status } = play;
  const { title, text, figure, offers = [] } = play.page.ending(frame, play);
  const { replay = "", newBest = false } = status.result ?? {};
  const again = { label: "Try again", run: () => play.start({ seed: game.seed, options: game.options }) };
  const fresh = { label: "New seed", run: () => play.start({ options: game.options }) };
  const all = play.practice
    ? [{ label: "Back to the editor", run: () => play.close() }, again]
    : [...offers, ...(offers.length ? [again] : [fresh, again])];
  const names = seatNames(game.agents);
  const scores = frame.scores.map((score, seat) =>
    el("p", {}, el("b", {}, number(score)), names.length > 1 && el("span", {}, names[seat])),
  );
  return [
    button("Look at the board", hide, { icon: "close", bare: true }),
    el("h2", {}, title),
    el("div", { class: "final" }, ...scores.slice(0, 4)),
    el(
      "p",
      { class: "badges" },
      newBest && el("span", { class: "badge best" }, "★ New best"),
      status.assisted && el("span", { class: "badge" }, "Assisted"),
    ),
    text && el("p", {}, text),
    figure ?? (names.length === 1 && account(totals, frame.scores[0])),
    el("div", { class: "row" }, ...all.map(({ label, run }, i) => button(label, run, { primary: i === 0 }))),
    replay && watchBest(replay, play.signal),
    replay &&
      el(
        "p",
        { class: "links" },
        el("a", { id: "watch-replay", href: `/watch?replay=game:${replay}` }, "Watch your replay"),
        el("a", { href: `/app/replays/${replay}`, download: true }, "Save it"),
      ),
  ];
}

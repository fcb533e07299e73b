// The score, the figures beside it, and the account of points as they come.

import { el, fill, number, setText } from "./dom.js";

/** @import {AnyPage, Frame, Gain} from "./types.js" */

const FEED_LENGTH = 5;

/** What people know the built-in players as. @type {Map<string, string>} */
const PLAYERS = new Map([
  ["random", "Rookie"],
  ["greedy", "Regular"],
  ["best@1", "Veteran"], // a page is told a version only where there is a newer one
  ["best", "Expert"],
]);

/** A built-in player's name for people. Any other is left as it is. @param {string} agent */
export function playerName(agent) {
  const [player, version] = agent.split("@");
  return PLAYERS.get(agent) ?? (PLAYERS.has(player) ? `${PLAYERS.get(player)} ${version}` : agent);
}

/**
 * What to call each seat. A game among programs keeps their names, as its report has them.
 * @param {string[]} agents
 */
export function seatNames(agents) {
  const people = agents.filter((agent) => agent === "person").length;
  if (!people) return agents;
  return agents.map((agent, seat) => (agent !== "person" ? playerName(agent) : people === 1 ? "You" : `Player ${seat + 1}`));
}

/** @param {number} points */
const signed = (points) => `${points < 0 ? "−" : "+"}${number(Math.abs(points))}`;

/** @param {Gain} gain */
function gainRow({ why, points, detail, bad }) {
  const amount = points === undefined ? "" : signed(points);
  const words = el("span", {}, why, detail && el("small", {}, detail));
  return el("li", { class: bad && "bad" }, el("b", {}, amount || (bad ? "✕" : "")), words);
}

export class Scoreboard {
  /** Points so far, by what they were for. @type {Map<string, number>} */
  totals = new Map();
  #stats = el("dl", { class: "stats" });
  #feed = el("ol", { class: "feed", "aria-label": "Latest points" });
  #shownStats = "";
  /** @type {Map<string, {row: Element, points: number}>} */
  #tallies = new Map();
  #scores;
  #page;
  #scene;
  #caption = el("span", {}, "Score");
  /** The game waits for moves. */
  #stepped;

  /**
   * @param {HTMLElement} parent
   * @param {AnyPage} page
   * @param {{scene: unknown, agents: string[], rate: number}} game
   */
  constructor(parent, page, { scene, agents, rate }) {
    this.#page = page;
    this.#scene = scene;
    this.#stepped = !rate;
    this.#scores = agents.map((_, seat) => el("b", { id: seat === 0 && "score" }));
    this.note = el("span", { class: "note" });
    const rows = seatNames(agents).map((name, seat) => {
      const look = agents.length > 1 ? page.seat?.(seat) : undefined;
      const mark = look && el("i", { "aria-hidden": "true" }, look.mark);
      if (mark) mark.style.color = look.color;
      return el("p", {}, agents.length > 1 ? el("span", {}, mark, name) : this.#caption, this.#scores[seat]);
    });
    const scores = el("div", { class: agents.length > 2 ? "scores many" : "scores" }, ...rows);
    fill(parent, el("div", { class: "headline" }, scores, this.note), this.#stats, this.#feed);
  }

  /**
   * @param {Frame<unknown>} frame
   * @param {Frame<unknown>} [before] none after a jump
   */
  show(frame, before) {
    const headline = this.#page.headline?.(frame.view, this.#scene);
    setText(this.#caption, headline?.label ?? "Score");
    for (const [seat, node] of this.#scores.entries()) setText(node, headline?.value ?? number(frame.scores[seat]));
    const stats = this.#page.stats(frame.view, this.#scene);
    if (JSON.stringify(stats) !== this.#shownStats) {
      this.#shownStats = JSON.stringify(stats);
      fill(this.#stats, ...stats.map(({ label, value }) => el("div", {}, el("dt", {}, label), el("dd", {}, value))));
    }
    if (!before) {
      fill(this.#feed);
      return;
    }
    const gains = this.#page.explain(frame, before);
    if (this.#stepped || gains.some(({ bad }) => !bad)) for (const failure of this.#feed.querySelectorAll(".bad")) failure.remove();
    for (const gain of gains) {
      if (gain.points) this.totals.set(gain.why, (this.totals.get(gain.why) ?? 0) + gain.points);
      this.#tell(gain);
    }
  }

  /** @param {Gain} gain */
  #tell(gain) {
    const tally = gain.tally ? this.#tallies.get(gain.why) : undefined;
    if (tally?.row.isConnected) {
      tally.points += gain.points ?? 0;
      setText(tally.row.children[0], signed(tally.points));
      return;
    }
    const row = gainRow(gain);
    if (gain.tally) this.#tallies.set(gain.why, { row, points: gain.points ?? 0 });
    else this.#tallies.clear();
    this.#feed.prepend(row);
    this.#feed.children[FEED_LENGTH]?.remove();
  }
}

// What is known of the draft: its faults, its solution and its grade.

import { count, el, fill } from "../../frame/dom.js";
import { plainly } from "../../frame/notices.js";
import { refusalOf } from "../../frame/socket.js";
import { shortfalls } from "./draft.js";
import { nameOf, swatch } from "./easel.js";
import { linkFault } from "./faults.js";

/** @import {Child} from "../../frame/dom.js" */
/** @import {Socket} from "../../frame/socket.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Look} from "./look.js" */

/** @typedef {{result: string, benchPeak: number, minimal: boolean, launches: string[], lowerBound: number}} Solution */

const CHECK_DELAY = 150; // milliseconds after the last change, so that a stroke is checked once

/** @param {Solution} found */
function solved({ result, benchPeak, minimal, launches, lowerBound }) {
  if (result === "none") return [el("b", { class: "bad" }, "✕ No win one at a time"), "It may still be won with several riding at once."];
  if (result === "unknown") return [el("b", {}, "? Not settled"), "No win was found in the time allowed."];
  const proved = minimal ? "No win one at a time needs fewer." : `One with as few as ${lowerBound} is not ruled out.`;
  return [el("b", { class: "good" }, "✓ Solved"), `${count(launches.length, "tap")} and ${count(benchPeak, "bench slot")}. ${proved}`];
}

/** @param {{name: string, winRate: number, wins: number, games: number}[]} players */
function winRates(players) {
  const rows = players.flatMap(({ name, winRate, wins, games }) => [
    el("span", {}, name),
    el("meter", { value: winRate, "aria-label": `${name} wins` }),
    el("span", {}, `${wins}/${games}`),
  ]);
  return el("div", { class: "conveyor-rates" }, ...rows);
}

/** A warning about colours, by their names and without its figures. @param {string} warning */
const noted = (warning) => `Note: ${warning.replace(/"(#\w+)"/g, (_, color) => nameOf(color)).replace(/ \(a difference of.*/, "")}.`;

export class Verdict {
  root = el("div", { id: "verdict", role: "status" });
  /** The level has no fault that is known. */
  sound = false;
  #timer = 0;
  /** The calls made since the last change, which the next one stops. @type {Set<string>} */
  #asked = new Set();
  #draft;
  #socket;
  #changed;

  /**
   * @param {Draft} draft
   * @param {Socket} socket
   * @param {() => void} changed is called when `sound` may have
   */
  constructor(draft, socket, changed) {
    this.#draft = draft;
    this.#socket = socket;
    this.#changed = changed;
  }

  update() {
    const { config, looks } = this.#draft;
    const [short, fault] = [shortfalls(config), linkFault(config)];
    clearTimeout(this.#timer);
    for (const name of this.#asked) this.#socket.cancel(name);
    this.#asked.clear();
    this.sound = config.cells.length > 0 && short.length === 0 && !fault;
    if (!config.cells.length)
      return this.#say(el("b", {}, "Begin with a picture"), "Drag on the board to paint one, or press Random, or Open an image.");
    if (!config.columns.flat().length)
      return this.#say(el("b", {}, "Now it needs shooters"), "Press Generate shooters, or add them one by one with +.");
    if (fault) return this.#say(el("b", { class: "bad" }, `✕ ${fault.title}`), fault.words);
    if (short.length) {
      const owed = short.map(([color, hits]) => el("span", {}, swatch(/** @type {Look} */ (looks.get(color))), `${hits} ${nameOf(color)}`));
      return this.#say(
        el("b", { class: "bad" }, "✕ Short of ammo"),
        el("p", { class: "conveyor-owed" }, ...owed),
        "Add shooters, or generate again.",
      );
    }
    this.#sayKnown();
    this.#timer = setTimeout(() => this.#check(), CHECK_DELAY);
  }

  /**
   * Makes a call about the config as it stands. It gives nothing if the config has changed meanwhile.
   * @type {(name: string, input: unknown) => Promise<any>}
   */
  async ask(name, input) {
    const asked = JSON.stringify(this.#draft.config);
    const current = () => asked === JSON.stringify(this.#draft.config);
    this.#asked.add(name);
    try {
      const answer = await this.#socket.call(name, input);
      return current() ? answer : undefined;
    } catch (error) {
      if (current()) throw error;
    }
  }

  async solve() {
    const found = await this.ask("solve", this.#draft.config);
    if (!found) return;
    this.#keep(found);
    this.#say(...solved(found));
  }

  async grade() {
    const report = await this.ask("grade", this.#draft.file);
    if (!report) return;
    const { difficulty, hintPeak, bench, minimum, players } = report;
    const least = minimum.result === "won" && `The ${minimum.minimal ? "least possible" : "least found"} is ${minimum.benchPeak}.`;
    const hinted = difficulty ? `The hint player needs ${hintPeak} of ${count(bench, "slot")}.` : "The hint player loses.";
    this.#keep(minimum);
    this.#say(
      el("b", {}, difficulty ? `Graded ${difficulty}` : least ? "Graded past the hint player" : "No win was found"),
      `${hinted} ${least || ""}`,
      winRates(players),
      el("small", {}, "Wins by simulated players, who are not calibrated against people."),
    );
  }

  #sayKnown() {
    const { proof, tested } = this.#draft.sheet;
    const winnable = el("b", { class: "good" }, "✓ It can be won");
    const taps = proof && `${count(proof.solution.length, "tap")} and ${count(proof.benchPeak, "bench slot")}`;
    if (proof) this.#say(winnable, `In ${taps}${proof.difficulty ? `, which is ${proof.difficulty}` : ""}.`);
    else if (tested) this.#say(winnable, "You won it in a test. A file keeps only a win made one at a time, which Solve looks for.");
    else this.#say(el("b", {}, "Not yet solved"), "Press Solve, or win a Test with no boost, to learn whether it can be won.");
  }

  /** @param {Solution} found */
  #keep({ result, launches, benchPeak }) {
    if (result === "won") this.#draft.prove({ solution: launches, benchPeak });
  }

  async #check() {
    try {
      const { config, sheet } = this.#draft;
      const { warnings = [], proof } = (await this.ask("check", { config, solution: sheet.tested })) ?? {};
      if (proof) {
        this.#draft.prove(proof);
        this.#sayKnown();
      }
      this.root.append(...warnings.slice(0, 3).map((/** @type {string} */ warning) => el("small", {}, noted(warning))));
    } catch (error) {
      if (refusalOf(error)) return;
      this.sound = false;
      this.#say(el("b", { class: "bad" }, "✕ It cannot be played"), plainly(error));
      this.#changed();
    }
  }

  /** @param {...Child} lines */
  #say(...lines) {
    fill(this.root, ...lines.map((line) => (typeof line === "string" ? el("p", {}, line) : line)));
  }
}

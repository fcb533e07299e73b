// The smith's hand: the piece that it holds, the ways that piece can go, and the making of many moves at one gesture.

import { complain } from "../../frame/notices.js";
import { clamp } from "../../frame/paint.js";
import { refusalOf } from "../../frame/socket.js";
import { gainsOf, whyNot } from "./telling.js";
import { pieceOf, swapAt } from "./view.js";

/** @import {Action, Outlook, Play, View, Way} from "./view.js" */

const TRAVEL = { whole: 1000, least: 45, most: 170 }; // milliseconds, of a way and of one move of it
const PASSING = ["cancelled", "offline", "game_over"]; // refusals of a call that a later frame makes good

export class Hand {
  /** The id of the piece in hand. @type {number | undefined} */
  held;
  /** Where that piece can go. It is undefined while that is worked out. @type {Way[] | undefined} */
  ways = [];
  /** The way that is being looked at. @type {{way: Way, outlook?: Outlook} | undefined} */
  preview;
  /** Why the last gesture stopped, until the next move. */
  note = "";
  /** Why the last input did nothing, until the next gesture begins or ends. */
  refusal = "";
  /** What has gone wrong in the last gesture, which the feed shows for only one of its moves. @type {Set<string>} */
  mishaps = new Set();
  /** The gesture that is making moves, if any. @type {symbol | undefined} */
  #gesture;
  /** How many moves of its own are still to be shown. */
  #acting = 0;
  /** @type {Promise<unknown>} */
  #finding = Promise.resolve();
  #seen;
  #play;
  #changed;

  /**
   * @param {Play} play
   * @param {() => void} changed is called whenever there is something new to show
   */
  constructor(play, changed) {
    this.#play = play;
    this.#changed = changed;
    this.#seen = play.frame.view;
    play.signal.addEventListener("abort", () => this.stop());
  }

  get view() {
    return this.#play.frame.view;
  }

  get piece() {
    return pieceOf(this.view, this.held);
  }

  get busy() {
    return Boolean(this.#gesture);
  }

  /** Takes in a frame. The hand follows whatever piece is swapped, and a move that is not its own stops it. */
  see() {
    const { view } = this;
    if (view !== this.#seen) {
      const ours = this.#acting > 0 && view.move === this.#seen.move + 1;
      if (ours) for (const { why, bad } of gainsOf(view)) bad && this.mishaps.add(`${why}.`);
      else this.#begin(undefined);
      [this.#seen, this.preview, this.note] = [view, undefined, ""];
      this.held = pieceOf(view, view.events.find(({ type }) => type === "swapped")?.piece ?? this.held)?.id;
      this.#findWays();
    }
    this.#changed();
  }

  /** Takes a piece in hand, or none. It is not a move. @param {number | undefined} id */
  take(id) {
    this.#begin(undefined);
    this.held = id;
    this.#findWays();
    this.#changed();
  }

  /** Says why nothing was done. @param {string} refusal */
  tell(refusal) {
    [this.refusal, this.preview] = [refusal, undefined];
    this.#changed();
  }

  /** Says so if the wheels are still moving, and so cannot take another order. */
  refuses() {
    if (this.busy) this.tell("The wheels are still moving. Wait, or press the table to stop them.");
    return this.busy;
  }

  /** Shows a way before it is taken, or none. @param {Way | undefined} way */
  async look(way) {
    if (this.busy || JSON.stringify(way) === JSON.stringify(this.preview?.way)) return;
    /** @type {Hand["preview"]} */
    const preview = way && { way };
    this.preview = preview;
    this.#changed();
    if (!preview) return;
    preview.outlook = await this.#ask("foresee", { actions: preview.way.actions });
    this.#changed();
  }

  /**
   * Takes one of the piece's ways, once they are known.
   * @param {() => Way | undefined} choose
   * @param {string} errand where it was meant to go: a kind of wheel, "sell" or "link"
   */
  async go(choose, errand) {
    if (this.refuses()) return;
    if (!this.ways) this.#findWays();
    for (let awaited; awaited !== this.#finding; await awaited) awaited = this.#finding;
    if (!this.ways || this.busy) return;
    const way = choose();
    if (way) await this.travel(way);
    else this.tell(whyNot(this.view, this.piece, errand));
  }

  /**
   * Makes a way's moves. It stops before a sale that was not foreseen, as when an order has just appeared in the way.
   * @param {Way} way
   */
  travel({ actions, order }, millis = clamp(TRAVEL.whole / actions.length, TRAVEL.least, TRAVEL.most)) {
    return this.work((view, made) => {
      const action = actions[made];
      if (!action) return "";
      if (made > 0 && view.events.some(({ type }) => type === "shattered")) return "Stopped short.";
      const point = "point" in action && view.points.find(({ id }) => id === action.point);
      const met = point && swapAt(view, point)?.order;
      if (met && (met.id !== order || made < actions.length - 1)) return "Stopped: a new order would have taken the piece.";
      if (!met && order && made === actions.length - 1) return "Stopped: the order is gone.";
      return { action, millis: made < actions.length - 1 ? millis : 0 };
    });
  }

  /**
   * Makes moves as one gesture, which one undo takes back, in place of any other gesture.
   * @param {(view: View, made: number) => {action: Action, millis: number} | string} next gives a move and the wait after
   *   it, or else why to stop
   */
  async work(next) {
    const gesture = Symbol();
    this.#begin(gesture);
    let step = next(this.view, 0);
    for (let made = 1; typeof step !== "string"; made++) {
      const { action, millis } = step;
      const rest = new Promise((done) => setTimeout(done, millis));
      this.#acting++;
      const refusal = await this.#play.act(action, { joined: made > 1 });
      this.#acting--;
      await rest;
      if (this.#gesture !== gesture) return;
      step = refusal || this.#play.status.result ? "" : next(this.view, made);
    }
    this.stop(step);
  }

  /** Ends the gesture where it has got to. */
  stop(note = "") {
    if (!this.busy) return;
    [this.#gesture, this.note, this.refusal] = [undefined, note, ""];
    if (this.#play.signal.aborted) return;
    this.#findWays();
    this.#changed();
  }

  /** Forgets the last gesture. @param {symbol | undefined} gesture the next, if any */
  #begin(gesture) {
    [this.#gesture, this.preview, this.note, this.refusal] = [gesture, undefined, "", ""];
    this.mishaps.clear();
  }

  #findWays() {
    const { held, view } = this;
    const wanted = held !== undefined && !this.#play.status.result;
    this.ways = wanted ? undefined : [];
    if (!wanted || this.busy) return;
    this.#finding = this.#ask("ways", { piece: held }).then((ways) => {
      if (held !== this.held || view !== this.view || !ways) return;
      this.ways = ways;
      this.#changed();
    });
  }

  /** @type {(name: string, input: unknown) => Promise<any>} it gives undefined if the call fails */
  #ask = (name, input) => this.#play.call(name, input).catch((error) => void (PASSING.includes(refusalOf(error)) || complain(error)));
}

// A game in play: the connection, the board, and all that a game's controls may do.

import { Display } from "./canvas.js";
import { Chrome } from "./chrome.js";
import { el, say } from "./dom.js";
import { bindPointer, Keys } from "./input.js";
import { drawSeed, linkTo } from "./link.js";
import { complain, confirmed, plainly, speakFor } from "./notices.js";
import { refusalOf, Socket } from "./socket.js";
import { UnderWay } from "./underway.js";

/** @import {AnyPage, Controls, Frame, Options, Setup} from "./types.js" */
/** @import {KeyBinding, PointerBinding} from "./input.js" */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} seed
 * @property {Options} options as in its link
 * @property {string} variant the options in words
 * @property {string[]} agents
 * @property {any} scene
 * @property {number} rate ticks a second
 * @property {boolean} realTime
 * @property {boolean} undo
 * @property {boolean} hint
 * @property {boolean} againstBot one of an arena's
 * @property {{score: number, assisted: boolean} | null} best of this variant, before this game
 */

/**
 * @typedef {object} Status
 * @property {number} speed
 * @property {boolean} [fresh] nothing has been played
 * @property {boolean} [paused]
 * @property {boolean} [running] the clock is running
 * @property {boolean} [canUndo]
 * @property {boolean} [canRedo]
 * @property {boolean} [assisted]
 * @property {{replay: string, end: string, newBest: boolean}} [result] set once it is over
 */

const SEEN_EVERY = 8; // ticks; the server's clock stands if it hears nothing for 30
const SILENCE = 8000; // milliseconds without a tick, after which the connection is taken for dead

/** @template V */
export class Play {
  /** Under the board, for the game's own buttons. */
  pad = el("div", { class: "own" });
  /** In the column, for the game's own sections. */
  panel = el("div", { class: "own" });
  game = /** @type {Game} */ ({});
  frame = /** @type {Frame<V>} */ ({});
  /** @type {Status} */
  status = { speed: 1 };
  /** @type {Display | undefined} */
  display;

  /** @type {Controls<V> | undefined} */
  #controls;
  /** @type {Keys | undefined} */
  #keys;
  /** What to ask for on connecting. @type {Setup & {resume?: string}} */
  #wanted;
  /** The game last announced. It is taken up with its first frame, which comes next, so that the two always agree. */
  #announced = this.game;
  #thisGame = new AbortController();
  #whole = new AbortController();
  #ticks = 0;
  #watchdog = 0;
  #chrome;
  #socket;
  #left;

  /**
   * @param {{name: string, title: string, page: AnyPage}} game
   * @param {{setup: Setup, left?: () => void}} from a link; or with `left`, a level under test, which is not kept
   */
  constructor({ name, title, page }, { setup, left }) {
    this.name = name;
    this.page = page;
    this.practice = Boolean(left);
    this.underWay = new UnderWay(name, page);
    this.#left = left;
    this.#wanted = left ? setup : this.#linked(setup);
    speakFor(page);
    this.#chrome = new Chrome(this, title);
    this.#socket = new Socket(name, {
      opened: () => this.#join(),
      heard: (message) => this.#hear(message),
      closed: (reason, why) => this.#chrome.offline(reason, why, () => this.#socket.connect()),
    });
    const { signal } = this.#whole;
    document.addEventListener("visibilitychange", () => document.hidden && this.rest(), { signal });
    window.addEventListener("pagehide", () => this.#socket.close(), { signal });
    window.addEventListener("pageshow", (event) => event.persisted && this.#socket.connect(), { signal });
    if (!left) window.addEventListener("hashchange", () => location.reload(), { signal });
    Object.assign(globalThis, { play: this }); // for tests and the console
  }

  /** Ends when this game is left for another. */
  get signal() {
    return this.#thisGame.signal;
  }

  /** A real-time game is waiting for Start or Resume. */
  get waiting() {
    return Boolean(this.status.paused || (this.status.fresh && this.page.ready && !this.status.running));
  }

  /** This game in words. */
  get label() {
    const { variant, seed, options } = this.game;
    return [variant, !this.page.fixed?.(options) && seed !== 0 && `seed ${seed}`].filter(Boolean).join(" · ");
  }

  /** It has been played, and is not over. */
  get #atStake() {
    return Boolean(this.game.id && !this.status.fresh && !this.status.result);
  }

  /**
   * Goes to another game on the same page, and keeps this one to come back to. A setup that was left unfinished is taken up
   * where it was, unless it is wanted afresh. If the game cannot start, says why and plays on.
   * @param {Setup & {resume?: string}} setup
   * @param {{afresh?: boolean}} [how]
   * @returns {Promise<boolean>} whether it started
   */
  async start(setup, { afresh = this.practice } = {}) {
    const left = this.#atStake && !this.practice;
    const search = !afresh && !setup.resume;
    if (search && left && this.underWay.same(setup, this.game)) return true;
    const { seed = drawSeed(), options = {}, resume } = search ? this.underWay.find(setup) : setup;
    this.#chrome.busy(true);
    const refusal = await this.#ask({ type: "start", seed, options, resume, practice: this.practice, keep: left });
    this.#chrome.busy(false);
    if (refusal) return false;
    if (left) say("The game that you left is kept, under “Games under way”.");
    this.#checkResumed(resume);
    return true;
  }

  /**
   * Takes a wire action at once.
   * @param {unknown} action
   * @param {{joined?: boolean}} [how] a joined action is undone together with the one before it
   * @returns {Promise<string>} the rules' refusal, or "" once the frame that it led to has been shown
   */
  act(action, how) {
    return this.#ask({ type: "act", action, ...how });
  }

  /**
   * Sets the action that the clock takes for a seat, on every tick or on some number of them. Null lets go.
   * @param {unknown} action
   * @param {{seat?: number, ticks?: number}} [how]
   */
  hold(action, how) {
    this.#socket.tell({ type: "hold", action, ...how });
  }

  /**
   * Asks for one of the Calls of the game's Go page. It fails with a Refused.
   * @param {string} name
   * @param {unknown} [input]
   */
  call(name, input) {
    return this.#socket.call(name, input);
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (this.game.realTime) this.#socket.tell({ type: "pause", paused });
  }

  /** Stops the clock or the countdown, if either runs. */
  rest() {
    this.#chrome.stopCounting();
    if (this.status.running) this.pause(true);
  }

  /** Starts a game that is waiting, or resumes it, after any countdown. */
  proceed() {
    const go = () => {
      const opening = this.status.fresh && this.page.ready?.action;
      if (opening) this.act(opening);
      else this.pause(false);
    };
    if (this.page.ready?.countdown) this.#chrome.countDown(go);
    else go();
  }

  /** @param {number} speed from 1 to the Go page's MaxSpeed */
  setSpeed(speed) {
    return this.#ask({ type: "speed", speed });
  }

  undo() {
    return this.#ask({ type: "undo" });
  }

  redo() {
    return this.#ask({ type: "redo" });
  }

  /**
   * Jumps to where some wire actions lead from the start of the game. It needs the Go page's MaxRetrace.
   * @param {unknown[]} actions
   */
  retrace(actions) {
    return this.#ask({ type: "retrace", actions });
  }

  /** Ends the game where it stands, and keeps its score. */
  resign() {
    return this.#ask({ type: "resign" });
  }

  /**
   * Resigns, if the person says so.
   * @param {string} question
   * @param {string} yes the button's label
   */
  async giveUp(question, yes) {
    this.rest();
    const sure = await confirmed(question, yes);
    if (sure) await this.resign();
    return sure;
  }

  async hint() {
    try {
      const result = await this.call("hint");
      this.#controls?.hint?.(result);
    } catch (error) {
      this.#explain(error);
    }
  }

  /**
   * Binds keys, over the frame's own. They do nothing once the game is over, and set a waiting game going.
   * @param {string} names as "ArrowLeft KeyA Shift+Tab"
   * @param {KeyBinding | KeyBinding["down"]} binding
   */
  key(names, binding) {
    const { down, ...rest } = typeof binding === "function" ? { down: binding } : binding;
    this.#keys?.bind(names, { ...rest, down: (event) => this.#engage() && down(event) });
  }

  /**
   * Follows the pointer on the board. A press sets a waiting game going.
   * @param {PointerBinding} binding
   */
  pointer(binding) {
    if (!this.display) return;
    bindPointer(this.display.canvas, { ...binding, down: (at) => this.#engage() && binding.down?.(at) }, this.signal);
  }

  /** Takes the screen away. */
  close() {
    this.#thisGame.abort();
    this.#whole.abort();
    this.#chrome.stopCounting();
    clearTimeout(this.#watchdog);
    this.#socket.close();
    this.display?.remove();
    this.#chrome.parts.root.remove();
    this.#left?.();
  }

  #engage() {
    if (this.waiting) this.proceed();
    return !this.status.result;
  }

  /**
   * The game in this tab's history. Else, for a bare link, where the player left off.
   * @param {Setup} link
   */
  #linked(link) {
    if (history.state?.resume) return { ...link, resume: history.state.resume };
    const bare = link.seed === undefined && !Object.keys(link.options ?? {}).length;
    return (bare && this.underWay.last) || this.underWay.find((bare && this.page.onward?.()?.setup) || link);
  }

  async #join() {
    const { seed = drawSeed(), options = {}, resume } = this.#wanted;
    try {
      await this.#socket.ask({ type: "start", seed, options, resume, practice: this.practice });
      this.#checkResumed(resume);
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal !== "offline") this.#chrome.failed(plainly(error), refusal === "busy" ? () => this.#join() : undefined);
    }
  }

  /** Owns up if a game that was under way has had to begin again. @param {string} [id] */
  #checkResumed(id) {
    if (!id || id === this.game.id || !this.underWay.remove(id)) return;
    this.#chrome.listGames();
    complain("The game that you left is no longer kept, so it begins again.");
  }

  /** @param {object} message */
  async #ask(message) {
    try {
      await this.#socket.ask(message);
      return "";
    } catch (error) {
      this.#explain(error);
      return refusalOf(error) || "malformed";
    }
  }

  /** Shows an error, unless it is the rules' refusal, which the game shows, or a lost connection. @param {unknown} error */
  #explain(error) {
    if (["", "busy"].includes(refusalOf(error))) complain(error);
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "game") {
      this.#announced = message;
      return;
    }
    if (message.cause === "start") this.#seat(this.#announced);
    const wasAtStake = this.#atStake;
    this.status = message.status;
    if (message.type === "frame") this.#show(message);
    if (message.cause === "start" || wasAtStake !== this.#atStake) this.#remember();
    this.#controls?.update?.(this.frame);
    this.#chrome.update();
    clearTimeout(this.#watchdog);
    if (!this.status.running) return;
    if (document.hidden) this.pause(true);
    this.#watchdog = setTimeout(() => this.#socket.connect(), SILENCE);
  }

  /** @param {Game} game */
  #seat(game) {
    const same = game.id === this.game.id;
    this.game = game;
    this.#wanted = { seed: game.seed, options: game.options, resume: game.id };
    if (same) return;
    this.#thisGame.abort();
    this.#thisGame = new AbortController();
    this.#controls = this.#keys = undefined;
    this.display?.remove();
    this.display = new Display(this.#chrome.parts.board, this.page, game);
    this.#chrome.seat();
    if (!this.practice) history.replaceState({ resume: game.id }, "", linkTo(this.name, game));
  }

  /** @param {Frame<V> & {cause: string}} message */
  #show({ view, scores, cause }) {
    const before = cause === "tick" || cause === "act" ? this.frame : undefined;
    const millis = this.game.realTime ? 1000 / (this.game.rate * this.status.speed) : (this.page.moveMillis ?? 160);
    this.frame = { view, scores };
    this.display?.show(this.frame, before ? millis : 0);
    this.#chrome.show(before);
    if (cause === "tick") {
      this.#ticks++;
      if (this.#ticks % SEEN_EVERY === 0) this.#socket.tell({ type: "seen" });
    }
    if (this.#keys) return;
    this.#keys = new Keys(this.#chrome.parts.root, this.signal);
    this.#chrome.bind(this.#keys);
    this.#controls = this.page.control(this, this.display?.board);
  }

  #remember() {
    const { id: resume, seed, options } = this.game;
    if (this.practice) return;
    if (this.#atStake) this.underWay.add({ resume, seed, options, label: this.label });
    else this.underWay.remove(resume, !this.status.fresh);
  }
}

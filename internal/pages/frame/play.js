// A game in play: the connection, the board, and all that a game's controls may do.

import { Display } from "./canvas.js";
import { Chrome } from "./chrome.js";
import { el, messageOf, say } from "./dom.js";
import { bindPointer, Keys } from "./input.js";
import { drawSeed, linkTo, readLink } from "./link.js";
import { memory } from "./memory.js";
import { refusalOf, Socket } from "./socket.js";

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
  #thisGame = new AbortController();
  #whole = new AbortController();
  #ticks = 0;
  #watchdog = 0;
  #chrome;
  #socket;
  #left;

  /**
   * @param {{name: string, title: string, page: AnyPage}} game
   * @param {{setup: Setup, left: () => void}} [practice] for a level under test, which has no link and is not kept
   */
  constructor({ name, title, page }, practice) {
    this.name = name;
    this.page = page;
    this.practice = Boolean(practice);
    this.#left = practice?.left;
    this.#wanted = practice?.setup ?? this.#linked();
    this.#chrome = new Chrome(this, title);
    this.#socket = new Socket(name, {
      opened: () => this.#join(),
      heard: (message) => this.#hear(message),
      closed: (reason, why) => this.#chrome.offline(reason, why, () => this.#socket.connect()),
    });
    const { signal } = this.#whole;
    const rest = () => this.status.running && this.pause(true);
    document.addEventListener("visibilitychange", () => document.hidden && rest(), { signal });
    window.addEventListener("pagehide", () => this.#socket.close(), { signal });
    window.addEventListener("pageshow", (event) => event.persisted && this.#socket.connect(), { signal });
    if (!practice) window.addEventListener("hashchange", () => location.reload(), { signal });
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

  /**
   * Leaves this game for another, on the same page. If that cannot start, says why and plays on.
   * @param {Setup} setup
   * @returns {Promise<boolean>} whether it started
   */
  async start({ seed = drawSeed(), options = {} }) {
    this.#chrome.busy(true);
    const refusal = await this.#ask({ type: "start", seed, options, practice: this.practice });
    this.#chrome.busy(false);
    return !refusal;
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

  /** Starts a game that is waiting, or resumes it. */
  proceed() {
    const opening = this.status.fresh && this.page.ready?.action;
    if (opening) this.act(opening);
    else this.pause(false);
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

  /** The game in this tab's history; else the one last left unfinished, if the link is bare or is its own. */
  #linked() {
    const here = location.pathname + location.search + location.hash;
    const last = memory.get(`last:${this.name}`);
    const wanted = readLink();
    if (history.state?.resume) return { ...wanted, resume: history.state.resume };
    if (last?.unfinished && [linkTo(this.name, last), linkTo(this.name, {})].includes(here)) return last;
    return wanted;
  }

  async #join() {
    const { seed = drawSeed(), options = {}, resume } = this.#wanted;
    try {
      await this.#socket.ask({ type: "start", seed, options, resume, practice: this.practice });
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal !== "offline") this.#chrome.failed(messageOf(error), refusal === "busy" ? () => this.#join() : undefined);
    }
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
    if (["", "busy"].includes(refusalOf(error))) say(messageOf(error));
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "game") return this.#seat(message);
    const wasOpen = !this.status.fresh && !this.status.result;
    this.status = message.status;
    if (message.type === "frame") this.#show(message);
    if (message.cause === "start" || wasOpen !== (!this.status.fresh && !this.status.result)) this.#remember();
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
    if (!this.practice) memory.set(`last:${this.name}`, { ...this.#wanted, unfinished: !this.status.fresh && !this.status.result });
  }
}

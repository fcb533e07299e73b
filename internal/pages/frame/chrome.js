// Everything round the board of a game in play: the bar, the score, the tools and the cards.

import { Cards, endScreen, notice } from "./cards.js";
import { Countdown } from "./countdown.js";
import { button, el, fill, number, relabel, setText } from "./dom.js";
import { helpDialog, newGameForm, primer } from "./help.js";
import { layout } from "./layout.js";
import { shareLink } from "./link.js";
import { Scoreboard } from "./score.js";
import { soundButton } from "./sound.js";

/** @import {Play} from "./play.js" */
/** @import {Closing} from "./socket.js" */
/** @import {Frame} from "./types.js" */

const END_DELAY = 900; // milliseconds for the last move to play out before the end screen

export class Chrome {
  #aids = el("div", { class: "aids" });
  #form = el("div", { class: "own" });
  #games = el("div", { class: "own" });
  #sound = soundButton();
  #pause = button("Pause", () => this.#togglePause(), { bare: true, id: "pause" });
  #undo = button("Undo", () => this.#play.undo(), { icon: "undo", id: "undo" });
  #redo = button("Redo", () => this.#play.redo(), { icon: "redo", id: "redo" });
  #hint = button("Hint", () => this.#askHint(), { icon: "hint", id: "hint" });
  #result = button("Result", () => this.#setEnding("shown"), { primary: true });
  /** @type {"none" | "due" | "shown" | "hidden"} */
  #ending = "none";
  #timer = 0;
  /** @type {Scoreboard | undefined} */
  #score;
  #play;
  #title;
  #cards;
  #countdown;

  /**
   * @param {Play<any>} play
   * @param {string} title
   */
  constructor(play, title) {
    this.#play = play;
    this.#title = title;
    const back = play.practice ? button("Editor", () => play.close(), { icon: "left", id: "leave-test" }) : undefined;
    this.parts = layout(title, play.page, back);
    this.#cards = new Cards(this.parts);
    this.#countdown = new Countdown(this.parts.board);
    this.#pause.hidden = true;
    const help = button("How to play (?)", () => this.#help(), { icon: "help", bare: true, id: "help" });
    fill(this.parts.tools, this.#pause, this.#sound, help);
    fill(this.parts.pad, play.pad, this.#aids);
    const howTo = primer(play.page.howTo, () => this.#help());
    fill(this.parts.side, play.panel, this.#games, howTo, this.#form);
    this.busy(true);
  }

  /** Sets the screen for a new game. */
  seat() {
    const play = this.#play;
    const { game } = play;
    this.#score = new Scoreboard(this.parts.hud, play.page, game);
    this.#ending = "none";
    clearTimeout(this.#timer);
    fill(play.pad);
    fill(play.panel);
    fill(this.#aids, game.undo && this.#undo, game.undo && this.#redo, game.hint && this.#hint, this.#result);
    const start = (/** @type {import("./types.js").Setup} */ setup) => play.start(setup, { afresh: true });
    fill(this.#form, !play.practice && newGameForm(play.page, game, start, () => shareLink(play.name, game)));
    this.listGames();
    this.#countdown.stop();
    setText(this.parts.subtitle, play.practice ? "Testing your level" : play.label);
    this.#pause.hidden = !game.realTime;
    this.parts.root.scrollIntoView();
  }

  listGames() {
    const play = this.#play;
    if (!play.practice) play.underWay.show(this.#games, play.game.id, (game) => play.start(game));
  }

  /** @param {() => void} go is called at the end of the count, unless one is under way already */
  countDown(go) {
    this.#countdown.start(go);
    this.#showCard();
  }

  stopCounting() {
    if (!this.#countdown.counting) return;
    this.#countdown.stop();
    this.#showCard();
  }

  /** @param {import("./input.js").Keys} keys */
  bind(keys) {
    const play = this.#play;
    keys.bind("KeyM", () => this.#sound.click());
    keys.bind("Shift+Slash F1", () => this.#help());
    keys.bind("Enter Space", () => play.waiting && play.proceed());
    if (play.game.realTime) keys.bind("KeyP Escape", () => this.#togglePause());
    if (play.game.hint) keys.bind("KeyH", () => this.#hint.click());
    if (!play.game.undo) return;
    keys.bindUndo(play);
    keys.bind("Backspace", { down: () => play.undo(), repeat: true });
  }

  /** @param {Frame<unknown>} [before] */
  show(before) {
    this.#score?.show(this.#play.frame, before);
  }

  update() {
    const play = this.#play;
    const { status } = play;
    this.busy(false);
    if (!play.waiting) this.#countdown.stop();
    relabel(this.#pause, status.paused ? "Resume (P)" : "Pause (P)", status.paused ? "play" : "pause");
    this.#pause.toggleAttribute("disabled", Boolean(status.result || (status.fresh && !status.running)));
    this.#undo.toggleAttribute("disabled", !status.canUndo);
    this.#redo.toggleAttribute("disabled", !status.canRedo);
    this.#hint.toggleAttribute("disabled", Boolean(status.result));
    const { best } = play.game;
    const notes = [best && !play.practice && `Best ${number(best.score)}`, status.assisted && "assisted"];
    if (this.#score) setText(this.#score.note, notes.filter(Boolean).join(" · "));
    if (!status.result) {
      clearTimeout(this.#timer);
      this.#ending = "none";
    } else if (this.#ending === "none") {
      this.#ending = "due";
      this.#timer = setTimeout(() => this.#setEnding("shown"), END_DELAY);
    }
    this.#showCard();
  }

  /** @param {boolean} busy */
  busy(busy) {
    this.parts.board.classList.toggle("busy", busy);
  }

  /**
   * @param {string} reason
   * @param {Closing} why
   * @param {() => void} connect for when the socket will not try again by itself
   */
  offline(reason, why, connect) {
    this.#countdown.stop();
    const text = `${reason || "The connection was lost."} Your game is kept.`;
    const back = (/** @type {string} */ label) => button(label, connect, { primary: true, id: "reconnect" });
    if (why === "taken") this.#cards.show("taken", () => notice("Open elsewhere", reason, back("Play it here")));
    else if (why === "gave way") this.#cards.show("aside", () => notice("Set aside", text, back("Play on")));
    else this.#cards.show(`offline ${reason}`, () => notice("Reconnecting…", text));
  }

  /**
   * @param {string} message
   * @param {() => void} [retry] if the same game may yet start
   */
  failed(message, retry) {
    const play = this.#play;
    const again = retry && button("Try again", retry, { primary: true });
    const way = play.practice ? button("Back to the editor", () => play.close()) : button("Play a standard game", () => play.start({}));
    this.busy(false);
    this.#cards.show(`failed ${message}`, () => notice("This game cannot start", message, again, way));
  }

  #showCard() {
    const play = this.#play;
    const { ready } = play.page;
    const go = (/** @type {string} */ label) => button(label, () => play.proceed(), { primary: true, icon: "play", id: "proceed" });
    this.#result.toggleAttribute("hidden", this.#ending !== "hidden");
    if (this.#ending === "shown") {
      this.#cards.show("end", () => endScreen(play, this.#score?.totals ?? new Map(), () => this.#setEnding("hidden")));
    } else if (this.#countdown.counting) {
      this.#cards.show("");
    } else if (play.waiting && play.status.fresh && ready) {
      const text = typeof ready.text === "string" ? ready.text : ready.text(play.game);
      this.#cards.show(`ready ${play.game.id}`, () => [el("p", {}, text), go("Start")]);
    } else if (play.waiting) {
      const giveUp = () => play.giveUp("End this game now? You will not be able to go on with it.", "End it");
      const end = !play.status.fresh && button("End the game", giveUp, { id: "resign" });
      this.#cards.show("paused", () => notice("Paused", "Your game is kept, even if you close the page.", go("Resume"), end));
    } else {
      this.#cards.show("");
    }
  }

  /** @param {"shown" | "hidden"} ending */
  #setEnding(ending) {
    this.#ending = ending;
    this.#showCard();
    if (ending === "hidden") return;
    // Enter goes on. The button gets no focus, since a key still held from play would press it.
    const card = /** @type {HTMLElement} */ (this.parts.dock.querySelector(".card"));
    card.querySelector(".row")?.scrollIntoView({ block: "nearest" });
    card.tabIndex = -1;
    card.focus({ preventScroll: true });
    card.addEventListener("keydown", (event) => {
      if (event.target === card && event.key === "Enter" && !event.repeat)
        card.querySelector("button.primary")?.dispatchEvent(new MouseEvent("click"));
    });
  }

  #togglePause() {
    if (this.#countdown.counting) this.stopCounting();
    else if (this.#play.waiting) this.#play.proceed();
    else this.#play.pause(true);
  }

  async #askHint() {
    this.#hint.classList.add("busy");
    await this.#play.hint();
    this.#hint.classList.remove("busy");
  }

  #help() {
    const { game, page } = this.#play;
    this.#play.rest();
    /** @type {[unknown, string, string][]} */
    const keys = [
      [game.realTime, "P", "Pause"],
      [game.undo, "U", "Undo, or with Shift redo; marks the run as assisted"],
      [game.hint, "H", "Hint; marks the run as assisted"],
      [true, "M", "Sound on or off"],
    ];
    const mine = keys.filter(([has]) => has).map(([, name, what]) => /** @type {[string, string]} */ ([name, what]));
    const dialog = this.parts.root.appendChild(helpDialog(this.#title, page.howTo, mine));
    dialog.addEventListener("close", () => dialog.remove());
    dialog.showModal();
  }
}

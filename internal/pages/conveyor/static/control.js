// Taps and keys, and the choice of the line that is told under the board.

import { count, el, fill, setText } from "../../frame/dom.js";
import { apart } from "../../frame/paint.js";
import { tipsFor, warningOf } from "./coach.js";
import { kitOf } from "./kit.js";
import { LESSONS, teach } from "./lessons.js";
import { lessonOf } from "./progress.js";
import { keepProgress, levelMap } from "./run.js";
import { boostsLeft, busy, isJammed } from "./view.js";

/** @import {Touch} from "../../frame/input.js" */
/** @import {Play} from "../../frame/play.js" */
/** @import {ConveyorBoard} from "./board.js" */
/** @import {Line} from "./lessons.js" */
/** @import {View} from "./view.js" */

const COLUMN_KEYS = "1234567890";
const BENCH_KEYS = "QWERTYUIO";
/** A press so soon after the last and so near to it is the second half of a double click. */
const DOUBLE = { millis: 280, pixels: 12 };

/** @type {Record<string, string>} */
const REFUSALS = {
  "not-at-front": "Only the front of a column can go.",
  "link-not-at-front": "Linked shooters go together: bring all with that gold letter to the front.",
  "no-tray": "There are too few free trays. Wait for a rider to finish.",
  "bad-count": "There is no room for more.",
};

/** @type {Record<string, (hits: number) => string>} */
const HINTS = {
  clears: () => "The one with the arrow spends every shot.",
  hits: (hits) => `The one with the arrow lands ${count(hits, "shot")} and comes back.`,
  digs: () => "Nothing can hit yet. Send the one with the arrow, to reach those behind it.",
};

class Hands {
  #line = el("p", { id: "line", "aria-live": "polite" });
  #levels = el("div", { class: "own" });
  /** The answer to the last input. It stands until a shooter is sent, or one comes off the belt. @type {Line | undefined} */
  #note;
  /** The last press, unless it was the second of a double click. @type {Touch | undefined} */
  #pressed;
  #status = "";
  #riders = 0;
  #boosting = false;
  #play;
  #board;
  #kit;
  #tips;

  /**
   * @param {Play<View>} play
   * @param {ConveyorBoard} board
   */
  constructor(play, board) {
    this.#play = play;
    this.#board = board;
    this.#tips = tipsFor(play.game.scene);
    this.#kit = kitOf(play, (type) => (type === "pick" ? this.#togglePicking() : this.#boost({ type })));
    if (!matchMedia("(pointer: coarse)").matches) board.keys = { columns: COLUMN_KEYS, bench: BENCH_KEYS };
    this.#bind();
    fill(play.pad, this.#line, this.#kit.node);
    fill(play.panel, this.#levels);
  }

  get #view() {
    return this.#play.frame.view;
  }

  #bind() {
    const [play, board] = [this.#play, this.#board];
    for (const [i, key] of [...COLUMN_KEYS].entries())
      play.key(`Digit${key} Numpad${key}`, () => this.#send(this.#view.columns[i]?.[0], `Column ${i + 1} has no shooter.`));
    for (const [i, key] of [...BENCH_KEYS].entries())
      play.key(`Key${key}`, () => this.#send(this.#view.bench[i], `Slot ${i + 1} of the bench has no shooter.`));
    play.key("ArrowLeft", { down: () => this.#step(-1, 0), repeat: true });
    play.key("ArrowRight", { down: () => this.#step(1, 0), repeat: true });
    play.key("ArrowUp", { down: () => this.#step(0, -1), repeat: true });
    play.key("ArrowDown", { down: () => this.#step(0, 1), repeat: true });
    play.key("Space Enter", () => play.waiting || this.#send(board.focus, "First choose a shooter, with the arrow keys."));
    play.key("Escape", () => play.waiting || (board.picking ? this.#togglePicking() : play.pause(true)));
    play.pointer({
      down: (at) => at.event.button === 0 && this.#press(at),
      move: (at) => at.event.pointerType === "mouse" && this.#focus(board.shooterAt(at)),
      leave: () => this.#focus(""),
    });
  }

  /** @param {Touch} at */
  #press(at) {
    const last = this.#pressed;
    const double = last && at.event.timeStamp - last.event.timeStamp < DOUBLE.millis && apart(at, last) < DOUBLE.pixels;
    this.#pressed = double ? undefined : at;
    if (double && !warningOf(this.#view)) this.#tell({ words: "A double click counts as one press." });
    if (double) return;
    const id = this.#board.shooterAt(at);
    if (id) this.#send(id);
    else if (this.#board.picking) this.#togglePicking();
  }

  /** @param {string} id */
  #focus(id) {
    const { display } = this.#play;
    if (!display || id === this.#board.focus) return;
    this.#board.focus = id;
    display.canvas.style.cursor = id ? "pointer" : "";
    display.wake();
  }

  /** Moves the focus along a row, or between the bench and the columns. @type {(across: number, down: number) => void} */
  #step(across, down) {
    const { bench, columns } = this.#view;
    const depths = this.#board.picking ? Math.max(...columns.map(({ length }) => length)) : 1;
    const queued = Array.from({ length: depths }, (_, depth) => columns.map((column) => column[depth]));
    const rows = [this.#board.picking ? [] : bench, ...queued].map((row) => row.flatMap((id) => id ?? [])).filter(({ length }) => length);
    const at = rows.findIndex((row) => row.includes(this.#board.focus));
    if (at < 0) return this.#focus(queued[0]?.find(Boolean) ?? rows[0]?.[0] ?? "");
    const [row, place] = [rows[at + down] ?? rows[at], rows[at].indexOf(this.#board.focus)];
    this.#focus(row[(Math.min(place, row.length - 1) + across + row.length) % row.length]);
  }

  /** @type {(id: string | null | undefined, ifNone?: string) => Promise<void>} */
  async #send(id, ifNone = "") {
    if (this.#view.status !== "playing") return;
    if (!id) return this.#tell({ words: ifNone });
    const board = this.#board;
    const column = this.#view.columns.findIndex((ids) => ids.includes(id));
    const picked = board.picking && column >= 0;
    const sent = await (picked ? this.#boost({ type: "pick", id }) : this.#act({ type: "launch", id, settle: false }));
    if (sent && board.focus === id) this.#focus(this.#view.columns[column]?.[0] ?? "");
  }

  /**
   * Takes an action, or says why the rules refuse it.
   * @param {{type: string, id?: string, settle?: boolean}} action
   */
  async #act(action) {
    const refusal = await this.#play.act(action);
    if (this.#play.signal.aborted) return false;
    if (!refusal) {
      this.#board.picking = false;
      this.#tell(undefined);
    } else if (refusal in REFUSALS) {
      this.#board.refuse(action.id ?? "");
      this.#tell({ words: REFUSALS[refusal] });
    }
    return !refusal;
  }

  /** @param {{type: string, id?: string}} action */
  async #boost(action) {
    if (this.#boosting || !this.#hasBoost()) return false;
    this.#boosting = true;
    const done = await this.#act(action);
    this.#boosting = false;
    return done;
  }

  /** Says so if there is none. */
  #hasBoost() {
    const { scene } = this.#play.game;
    const has = boostsLeft(this.#view, scene) > 0;
    if (!has) this.#tell({ words: scene.boosters ? "This level’s boosts are spent." : "This level has no boosts." });
    return has;
  }

  #togglePicking() {
    if (!this.#hasBoost()) return;
    this.#board.picking = !this.#board.picking;
    this.#tell(undefined);
  }

  /** @param {Line | undefined} note */
  #tell(note) {
    this.#note = note;
    this.update();
  }

  /** @returns {Line} */
  #lineNow() {
    const [view, { game, status }] = [this.#view, this.#play];
    if (status.result) return { words: view.status === "won" ? "The picture is cleared." : "The level is over." };
    if (view.status === "lost") return { words: "The bench was full! Spend a boost on one more slot, and play on?", tone: "bad" };
    if (this.#note) return this.#note;
    if (this.#board.picking)
      return { words: "Press any shooter in the columns to send it, for one boost. Press Pick again to keep the boost." };
    if (isJammed(view)) return { words: "The links cross, so nobody can go. Only Pick can untangle them.", tone: "bad" };
    const lesson = lessonOf(game.options);
    // The earlier lessons have warnings of their own.
    const warning = lesson > 0 && lesson < LESSONS.length ? undefined : warningOf(view);
    return warning ?? (lesson ? teach(lesson, view, game.scene) : this.#tips(view));
  }

  update() {
    const [play, view, board] = [this.#play, this.#view, this.#board];
    if (view.status !== "playing") board.picking = false;
    if (busy(view) < this.#riders) this.#note = undefined;
    if (view.status !== this.#status && !play.practice) {
      keepProgress(play);
      fill(this.#levels, levelMap(play));
    }
    [this.#status, this.#riders] = [view.status, busy(view)];
    const stuck = view.status === "lost" || isJammed(view);
    if (stuck && !play.status.result && boostsLeft(view, play.game.scene) === 0) play.resign();
    const { words, tone = "", point = "" } = this.#lineNow();
    setText(this.#line, words);
    this.#line.className = `conveyor-line ${tone}`;
    if (point !== board.hinted) play.display?.wake();
    board.hinted = point;
    this.#kit.update(board.picking);
  }

  /** @param {{id: string, hits: number, why: string} | null} hint */
  hint(hint) {
    if (hint) this.#tell({ words: HINTS[hint.why](hint.hits), point: hint.id });
    else if (busy(this.#view)) this.#tell({ words: "Wait for the riders to finish." });
    else if (!isJammed(this.#view)) this.#tell({ words: "No shooter is safe to send on its own.", tone: "warn" });
  }
}

/** @type {(play: Play<View>, board: ConveyorBoard) => Hands} */
export const control = (play, board) => new Hands(play, board);

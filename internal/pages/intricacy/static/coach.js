// The words beside the board. What they name is labelled in the lock, and a button that they ask for is lit.

import { button, count, el, fill } from "../../frame/dom.js";
import { GREEN } from "./colours.js";
import { middle } from "./hex.js";
import { Labels } from "./labels.js";
import { LESSONS } from "./lessons.js";
import { flood, shapeOf, stroke } from "./parts.js";
import { builtIn, isNewcomer, ORDER, placeOf } from "./progress.js";
import { LESSON_NAMES, NAMES, stepOf } from "./steps.js";
import { MOVES, moveWords } from "./view.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Names} from "./steps.js" */
/** @import {Pen} from "./parts.js" */
/** @import {Play} from "./shelf.js" */
/** @import {Answer, Piece, View} from "./view.js" */
/** @typedef {{lead?: string, say: string, tone?: "good" | "bad", mark?: Piece, names?: Names}} Advice */

/** By a button's id, the words that ask for it. */
const CUES = {
  wait: /Press Wait/,
  wrench: /Press Wrench|(Send|Steer) the wrench/,
  hook: /(move|take up|put) the hook/i,
  "turn-cw": /hook clockwise/,
  "turn-ccw": /hook counterclockwise/,
};
const GOAL = "Empty the dashed pocket, with the hook and the wrench.";
const RUNNING = "The wrench runs a cell with each move, and cannot be steered yet. Press Wait (S) until it stops.";
const IGNORED = "The wrench takes no order while it runs, so no move was spent. Press Wait (S) until it stops.";
const ROLLING = "A ball is rolling, a cell with each move. Press Wait (S) until it stops.";
const JAMMED = "The lock cannot be opened from here. Press Undo (U) to take moves back.";

/** @param {Answer} answer */
function hintWords({ result, moves, shortest }) {
  if (result === "none") return JAMMED;
  if (result !== "solved") return "No way from here was found in the few seconds that a hint has. There may still be one.";
  const first = moves[0] ? moveWords(MOVES[moves[0]]) : "Press Wait (S)";
  return `${first}. ${shortest ? "The shortest way" : "The way that was found"} from here takes ${count(moves.length, "move")}.`;
}

export class Coach {
  node = el("p", { class: "lock-advice", "aria-live": "polite" });
  /** @type {Piece | undefined} */
  #mark;
  #labels;
  #lesson;
  #play;
  #board;
  #pad;

  /**
   * @param {Play} play
   * @param {LockBoard} board
   * @param {HTMLElement} pad holds the buttons that make moves
   */
  constructor(play, board, pad) {
    this.#play = play;
    this.#board = board;
    this.#pad = pad;
    this.#lesson = LESSONS[String(play.game.options.name)];
    this.#labels = new Labels(board);
    board.lettering = (g, clock) => this.#labels.draw(g, clock);
  }

  /** Says what the position calls for. */
  async advise() {
    const { view } = this.#board;
    this.#tell(this.#adviceFor(view));
    if (!this.#lesson || view.open || !view.moves) return;
    const said = this.node.firstChild;
    const jammed = await this.#play.call("jammed").catch(() => false); // the next move asks again
    if (jammed && this.#board.view === view && said?.isConnected) this.#tell({ lead: "Jammed", say: JAMMED, tone: "bad" });
  }

  /** @param {Answer} answer */
  hint(answer) {
    this.#tell({ lead: "Hint", say: hintWords(answer) });
  }

  /** Says that the wrench was given an order that it would have ignored. */
  ignored() {
    this.#tell({ lead: "Still running", say: IGNORED, tone: "bad" });
  }

  /** Draws where the lesson asks a tool to go. @param {Pen} g */
  drawMark(g) {
    if (!this.#mark) return;
    const shape = shapeOf(this.#mark, 0);
    flood(g, `${GREEN}50`, shape);
    g.setLineDash([0.09, 0.1]);
    stroke(g, GREEN, 0.05, shape);
    g.setLineDash([]);
  }

  /** @type {(view: View) => Advice} */
  #adviceFor(view) {
    const lesson = this.#lesson;
    const lead = lesson ? placeOf(String(this.#play.game.options.name)) : view.title;
    if (view.open) return { lead, say: "The pocket is empty, so the lock is open.", tone: "good", names: lesson ? NAMES : {} };
    if (!lesson) return { lead, say: view.advice || (view.running ? RUNNING : GOAL), names: view.moves ? {} : NAMES };
    const step = stepOf(lesson, view);
    if (view.running) return { lead, say: RUNNING, mark: step.mark };
    const ball = view.pieces.find(({ kind, momentum }) => kind === "ball" && momentum);
    return ball ? { lead, say: ROLLING, names: { ball: () => middle(ball.cells[0]) } } : { lead, ...step };
  }

  /** @param {Advice} advice */
  #tell({ lead, say, tone, mark, names = this.#lesson ? { ...LESSON_NAMES, ...this.#lesson.names } : NAMES }) {
    const { view } = this.#board;
    /** @type {Map<string, Names[string]>} */
    const known = new Map(Object.entries(names));
    if (mark) known.set("mark", () => middle(mark.cells[0]));
    const words = say.split(/( \([A-Z]\)|\b[a-z]+\b)/);
    this.#mark = mark;
    this.#labels.set(
      [...known].filter(([word]) => words.includes(word)).map(([word, find]) => ({ word, at: find(view) })),
      mark,
    );
    /** @param {string} word */
    const marked = (word) => {
      if (known.has(word)) return el("em", {}, word);
      return /^ \([A-Z]\)$/.test(word) ? el("span", { class: "lock-key" }, word) : word;
    };
    this.node.className = `lock-advice ${tone ?? ""}`;
    fill(this.node, el("span", {}, lead && el("b", {}, lead), ...words.map(marked)), this.#invitation());
    for (const [id, cue] of Object.entries(CUES)) this.#pad.querySelector(`#${id}`)?.classList.toggle("cued", cue.test(say));
    this.#play.display?.wake();
  }

  /** For someone who came by a link to some other lock. */
  #invitation() {
    const play = this.#play;
    const wanted = !play.practice && !this.#lesson && !this.#board.view.moves && isNewcomer();
    return wanted && button("Learn first", () => play.start(builtIn(ORDER[0])), { id: "tutorial", primary: true });
  }
}

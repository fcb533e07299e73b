// What is known of the lock being made: whether it is valid, and how it can be opened.

import { button, count, el, fill, messageOf, number, relabel, setText } from "../../frame/dom.js";
import { complain } from "../../frame/notices.js";
import { refusalOf } from "../../frame/socket.js";
import { looseFlaw, noBolt, plainlyShut, refusal, STUCK } from "./flaws.js";
import { withSolution, writeLock } from "./lockfile.js";

/** @import {Editor} from "../../frame/editor.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Flaw} from "./flaws.js" */
/** @import {Answer} from "./view.js" */
/** @import {Workbench} from "./workbench.js" */

const RETRY = 1000; // milliseconds, while the rules are out of reach or busy
const MAX_SOLUTIONS = 100; // of a draft, as in editor.go

/** @param {Answer} answer */
function answerWords({ result, moves, shortest, states, atLeast }) {
  if (result === "none") return `It cannot be opened: all ${number(states)} positions were tried.`;
  if (result === "unknown") return `No solution was found in the time allowed, and any takes at least ${count(atLeast, "move")}.`;
  return `Solved in ${count(moves.length, "move")}, ${shortest ? "which is the shortest way" : "though there may be a shorter way"}.`;
}

/** What a solution depends on. @param {Draft} draft */
const mechanismOf = (draft) => writeLock({ ...draft, title: "", advice: "" }).text;

/**
 * A draft's notes hold `solutions`, the moves that have opened it at any time, which every check tries again, and `shut`,
 * the last mechanism that was proved to have none.
 */
export class Inspector {
  verdict = el("p", { class: "lock-advice", id: "verdict", role: "status" });
  answer = el("p", { id: "answer", role: "status" });
  test = button("Test", () => this.#runTest(), { id: "test", icon: "play", primary: true });
  solve = button("Solve", () => this.#runSolver(), { id: "solve", icon: "hint" });
  watch = button("Watch the solution", () => this.#film(), { id: "watch", icon: "forward" });
  /** The file without a solution, while the draft is valid and shut and may be opened. */
  ready = "";
  /** The shortest solution known. @type {number[] | undefined} */
  solution;
  /** Ends when the draft as it stands has been judged. */
  judged = Promise.resolve();
  #checks = 0;
  #solving = false;
  #editor;
  #bench;
  #changed;

  /**
   * @param {Editor} editor
   * @param {Workbench} bench
   * @param {() => void} changed is called when `ready` may have
   */
  constructor(editor, bench, changed) {
    this.#editor = editor;
    this.#bench = bench;
    this.#changed = changed;
  }

  /** Judges the draft afresh. @param {string} [news] to say in place of what is known of a solution */
  update(news) {
    if (this.#solving) this.#editor.socket.cancel("solve");
    [this.ready, this.solution] = ["", undefined];
    this.#tell("");
    this.judged = this.#check(news);
  }

  /** @param {string} [news] */
  async #check(news) {
    const { draft, drafts } = this.#bench;
    const mine = ++this.#checks;
    const loose = looseFlaw(draft);
    if (loose) return this.#fault(loose);
    let written;
    try {
      written = writeLock(draft);
      const { lock, open, solution } = await this.#editor.socket.call("check", { lock: written.text, solutions: drafts.notes.solutions });
      if (mine !== this.#checks) return;
      const proved = drafts.notes.shut === mechanismOf(draft) && {
        heading: STUCK,
        words: "Every position was tried. Change the lock, and solve it again.",
      };
      const flaw = open ? noBolt(draft.size) : !solution && (plainlyShut(draft) ?? proved);
      if (flaw) return this.#fault(flaw, news);
      [this.ready, this.solution] = [lock, solution ?? undefined];
      if (solution) this.#judge("good", "✓ Valid", "It can be opened. Add pieces to make it harder, or save and share it.");
      else this.#judge("", "Valid, but not yet opened", "Press Test to pick it, or Solve to learn whether it can be opened.");
      this.#tell(news ?? (solution ? `A solution of ${count(solution.length, "move")} is known, and is saved with the lock.` : ""));
    } catch (error) {
      if (mine !== this.#checks || refusalOf(error) === "cancelled") return;
      if (!["offline", "busy"].includes(refusalOf(error))) return this.#fault(refusal(messageOf(error), written?.cellAt));
      setTimeout(() => mine === this.#checks && this.update(news), RETRY);
      this.#judge("", "Not checked yet", "Trying again. You can go on drawing.");
    }
  }

  /** @type {(flaw: Flaw, news?: string) => void} */
  #fault(flaw, news = "") {
    this.#judge(flaw.heading.startsWith("✕") ? "bad" : "", flaw.heading, flaw.words, flaw);
    this.#tell(news);
  }

  /** @type {(mood: string, heading: string, words: string, flaw?: Flaw) => void} */
  #judge(mood, heading, words, flaw) {
    this.verdict.className = `lock-advice ${mood}`;
    fill(this.verdict, el("span", {}, el("b", {}, heading), " ", words));
    Object.assign(this.#bench, { fault: flaw?.cell, guide: flaw?.guide });
    this.#bench.display.wake();
  }

  /** Says what is known of a solution, and offers what can be done next. @param {string} words */
  #tell(words) {
    setText(this.answer, words);
    this.answer.hidden = !words;
    this.test.disabled = this.solve.disabled = !this.ready;
    this.watch.hidden = !this.solution;
    this.#changed();
  }

  /** @param {number[]} moves */
  #learn(moves) {
    const { drafts } = this.#bench;
    /** @type {number[][]} */
    const known = drafts.notes.solutions ?? [];
    const others = known.filter((other) => String(other) !== String(moves));
    if (moves.length <= (this.solution?.length ?? Infinity)) drafts.note({ solutions: [...others, moves].slice(-MAX_SOLUTIONS) });
  }

  async #runSolver() {
    const { socket } = this.#editor;
    if (this.#solving) return socket.cancel("solve");
    const { draft, drafts } = this.#bench;
    this.#solving = true;
    relabel(this.solve, "Stop", "close");
    this.#tell("Solving…");
    /** @type {Answer | undefined} */
    const answer = await socket
      .call("solve", { lock: this.ready })
      .catch((error) => void (refusalOf(error) === "cancelled" || complain(error)));
    this.#solving = false;
    relabel(this.solve, "Solve", "hint");
    if (draft !== this.#bench.draft) return;
    if (answer?.result === "solved") this.#learn(answer.moves);
    if (answer?.result === "none") drafts.note({ shut: mechanismOf(draft) });
    this.update(answer && answerWords(answer));
  }

  /** A test that opens the lock is a solution too. */
  async #runTest() {
    await this.#editor.test({ options: { lock: withSolution(this.ready, this.solution) } }, ({ frame, display }) => {
      if (frame.view.open && display) this.#learn(/** @type {import("./board.js").LockBoard} */ (display.board).trail);
    });
    this.update();
  }

  async #film() {
    const { draft } = this.#bench;
    const views = await this.#editor.socket
      .call("film", { lock: withSolution(this.ready, this.solution) })
      .catch((error) => void complain(error));
    if (!views || draft !== this.#bench.draft) return;
    this.#editor.parts.board.scrollIntoView({ block: "nearest" });
    this.#bench.play(views);
  }
}

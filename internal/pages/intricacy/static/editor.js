// Intricacy's editor: draw a lock, hear from the server whether it is valid, test it, solve it and save it.

import { addStyle, button, copy, count, el, fill, messageOf, number, relabel, say, setText } from "../../frame/dom.js";
import { onDrop, openButton, saveText } from "../../frame/files.js";
import { keyList } from "../../frame/help.js";
import { chooser, section } from "../../frame/layout.js";
import { linkTo } from "../../frame/link.js";
import { memory } from "../../frame/memory.js";
import { refusalOf } from "../../frame/socket.js";
import { soundButton } from "../../frame/sound.js";
import { blank, draftOf, MAX_SIZE, MIN_SIZE, resized } from "./draft.js";
import { withSolution, writeLock } from "./lockfile.js";
import { lockReader } from "./shelf.js";
import { TOOLS } from "./tools.js";
import { DRAFT, Workbench } from "./workbench.js";

/** @import {Editor} from "../../frame/editor.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Answer} from "./view.js" */

const RETRY = 1000; // milliseconds, while the server is away or busy
/** @type {[string, string][]} */
const KEYS = [
  ["1 … 8", "Choose a tool"],
  ["W E A D Z X", "Move the cursor"],
  ["Space", "Press, or hold to drag"],
  ["U", "Undo, or with Shift redo"],
];

/** @param {Answer} answer */
function answerWords({ result, moves, shortest, states, atLeast }) {
  if (result === "none") return `It cannot be opened: all ${number(states)} positions were tried.`;
  if (result === "unknown")
    return `No solution was found in a few seconds, and any takes at least ${count(atLeast, "move")}. playfield intricacy solve searches for longer.`;
  return `Solved in ${count(moves.length, "move")}, ${shortest ? "which is the shortest way" : "though there may be a shorter way"}.`;
}

/** What a solution depends on. @param {Draft} draft */
const mechanismOf = (draft) => writeLock({ ...draft, title: "", advice: "" }).text;

class LockEditor {
  /** The file as the server writes it, while the draft is valid and shut. */
  #valid = "";
  /** The shortest solution known of each mechanism so far. @type {Map<string, number[]>} */
  #solutions = new Map();
  #solving = false;
  /** The change under way comes from the fields, which must keep the focus. */
  #typing = false;
  #verdict = el("p", { class: "lock-verdict", id: "verdict", role: "status" });
  #answer = el("p", { id: "answer", role: "status" });
  #help = el("p", {});
  #details = el("div", { class: "own" });
  #file = el("pre", { class: "lock-file" });
  #test = button("Test", () => this.#runTest(), { id: "test", icon: "play", primary: true });
  #solve = button("Solve", () => this.#runSolver(), { id: "solve", icon: "hint" });
  #watch = button("Watch the solution", () => this.#film(), { id: "watch", icon: "forward" });
  #share = button("Link", () => this.#copyLink(), { id: "share", icon: "link" });
  #undo = button("Undo (U)", () => this.bench.undo(), { id: "undo", icon: "undo", bare: true });
  #redo = button("Redo (Shift+U)", () => this.bench.redo(), { id: "redo", icon: "redo", bare: true });
  #tools = TOOLS.map(({ name, icon }, i) => button(name, () => this.#take(i), { id: `tool-${name.toLowerCase()}`, icon }));
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const { parts, keys } = editor;
    const bench = new Workbench(editor, memory.get(DRAFT) ?? blank(5), () => this.#refresh());
    this.bench = bench;
    const open = lockReader((text) => this.open(text));
    const files = [
      button("Save", () => this.#save(), { id: "save", icon: "save" }),
      openButton("Open", { id: "open-lock" }, open),
      this.#share,
      button("Clear", () => bench.change(blank(bench.draft.size)), { id: "clear" }),
    ];
    parts.tools.prepend(soundButton());
    fill(parts.pad, this.#verdict, el("div", { class: "lock-tools" }, ...this.#tools), this.#undo, this.#redo);
    fill(
      parts.side,
      section("Tool", this.#help),
      section("Try it", el("div", { class: "row" }, this.#test, this.#solve), this.#answer, this.#watch),
      section("Lock", this.#details, el("div", { class: "row" }, ...files), el("details", {}, el("summary", {}, "The file"), this.#file)),
      el("div", { class: "lock-keys" }, section("Controls", keyList(KEYS))),
    );
    for (const i of TOOLS.keys()) keys.bind(`Digit${i + 1}`, () => this.#take(i));
    keys.bindUndo(bench);
    onDrop("Drop a lock file to edit it", (file) => parts.root.hidden || open(file));
    this.#take(TOOLS.indexOf(bench.tool));
    this.#refresh();
  }

  /** Opens a file, even an invalid one if its picture can be made out. @param {string} text */
  async open(text) {
    const opened = await this.#editor.socket.call("open", { lock: text }).catch((error) => say(messageOf(error)));
    if (opened) {
      const draft = draftOf(opened.draft);
      if (opened.fault) say(opened.fault);
      if (opened.solution) this.#learn(draft, opened.solution);
      this.bench.change(draft);
    }
    this.#refresh();
  }

  /** @param {number} chosen */
  #take(chosen) {
    this.bench.tool = TOOLS[chosen];
    for (const [i, node] of this.#tools.entries()) node.ariaPressed = String(i === chosen);
    setText(this.#help, TOOLS[chosen].help);
  }

  /** @type {(draft: Draft, moves: number[]) => void} */
  #learn(draft, moves) {
    const known = this.#solutions.get(mechanismOf(draft));
    if (!known || moves.length < known.length) this.#solutions.set(mechanismOf(draft), moves);
  }

  get #solution() {
    return this.#valid ? this.#solutions.get(mechanismOf(this.bench.draft)) : undefined;
  }

  #refresh() {
    const { draft, past, future } = this.bench;
    if (this.#solving) this.#editor.socket.cancel("solve");
    [this.#undo.disabled, this.#redo.disabled] = [!past.length, !future.length];
    setText(this.#editor.parts.subtitle, draft.title);
    if (!this.#typing) this.#fillDetails();
    this.#valid = "";
    this.#tell("");
    this.#check();
  }

  #fillDetails() {
    const { bench } = this;
    const change = (/** @type {Draft} */ draft) => {
      this.#typing = true;
      bench.change(draft);
      this.#typing = false;
    };
    /** @type {(label: string, name: "title" | "advice") => HTMLElement} */
    const field = (label, name) => {
      const input = (/** @type {{target: HTMLInputElement}} */ { target }) => change({ ...bench.draft, [name]: target.value });
      return el(
        "label",
        { class: "field" },
        el("span", {}, label),
        el("input", { id: name, value: bench.draft[name], maxlength: 400, input }),
      );
    };
    const sizes = Array.from(
      { length: MAX_SIZE - MIN_SIZE + 1 },
      (_, i) => /** @type {[number, string]} */ ([MIN_SIZE + i, `${MIN_SIZE + i}`]),
    );
    /** @type {[boolean, string][]} */
    const balls = [
      [false, "Stay where pushed"],
      [true, "Roll on"],
    ];
    fill(
      this.#details,
      field("Title", "title"),
      field("Advice", "advice"),
      chooser("Size", sizes, bench.draft.size, (size) => change(resized(bench.draft, size))),
      chooser("Balls", balls, bench.draft.rolling, (rolling) => change({ ...bench.draft, rolling })),
    );
  }

  async #check() {
    const { bench } = this;
    const { draft } = bench;
    let written;
    try {
      written = writeLock(draft);
      setText(this.#file, written.text);
      const { lock, open } = await this.#editor.socket.call("check", { lock: written.text });
      if (draft !== bench.draft) return;
      [this.#valid, bench.fault] = [open ? "" : lock, undefined];
      if (open) this.#judge("", "Needs a bolt", "Draw a block that reaches into the dashed pocket, and hang it on a spring.");
      else this.#judge("good", "✓ Valid", "Test it, or have it solved.");
    } catch (error) {
      if (draft !== bench.draft || refusalOf(error) === "cancelled") return;
      if (["offline", "busy"].includes(refusalOf(error))) {
        setTimeout(() => draft === bench.draft && this.#check(), RETRY);
        return this.#judge("", "Waiting for the server…", "Your lock is kept.");
      }
      const [, line, column, reason = messageOf(error)] = messageOf(error).match(/^line (\d+), column (\d+): (.*)/) ?? [];
      bench.fault = line ? written?.cellAt(Number(line), Number(column)) : undefined;
      this.#judge("bad", "✕ Invalid", `${reason[0].toUpperCase()}${reason.slice(1).replace("; give one end another letter", "")}.`);
    }
  }

  /** @type {(mood: string, heading: string, words: string) => void} */
  #judge(mood, heading, words) {
    this.#verdict.className = `lock-verdict ${mood}`;
    fill(this.#verdict, el("span", {}, el("b", {}, heading), words));
    this.#tell(this.#solution ? `A solution of ${count(this.#solution.length, "move")} is known, and is saved with the lock.` : "");
    this.bench.display.wake();
  }

  /** Says what is known of a solution, and offers what can be done next. @param {string} words */
  #tell(words) {
    setText(this.#answer, words);
    this.#answer.hidden = !words;
    this.#test.disabled = this.#solve.disabled = this.#share.disabled = !this.#valid;
    this.#watch.hidden = !this.#solution;
  }

  async #runSolver() {
    const { socket } = this.#editor;
    if (this.#solving) return socket.cancel("solve");
    const { draft } = this.bench;
    this.#solving = true;
    relabel(this.#solve, "Stop", "close");
    this.#tell("Solving…");
    try {
      const answer = await socket.call("solve", { lock: this.#valid });
      if (answer.result === "solved") this.#learn(draft, answer.moves);
      if (draft === this.bench.draft) this.#tell(answerWords(answer));
    } catch (error) {
      if (draft === this.bench.draft) this.#tell(refusalOf(error) === "cancelled" ? "" : messageOf(error));
    }
    this.#solving = false;
    relabel(this.#solve, "Solve", "hint");
  }

  /** A test that opens the lock is a solution too. */
  async #runTest() {
    const { draft } = this.bench;
    const { frame, display } = await this.#editor.test({ options: { lock: withSolution(this.#valid, this.#solution) } });
    if (!frame.view?.open || !display) return;
    this.#learn(draft, /** @type {import("./board.js").LockBoard} */ (display.board).trail);
    this.#refresh();
  }

  async #film() {
    const { draft } = this.bench;
    const lock = withSolution(this.#valid, this.#solution);
    const views = await this.#editor.socket.call("film", { lock }).catch((error) => say(messageOf(error)));
    if (!views || draft !== this.bench.draft) return;
    this.#editor.parts.board.scrollIntoView({ block: "nearest" });
    this.bench.play(views);
  }

  /** The link holds the whole lock, and not its solution. */
  #copyLink() {
    const link = new URL(linkTo("intricacy", { seed: 0, options: { lock: this.#valid } }), location.href);
    return copy(link.href, "Copied. The link opens this lock to be picked.");
  }

  /** An unfinished lock is saved as it stands, so that no work is lost. */
  #save() {
    const words = this.bench.draft.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
    saveText(`${words.join("-").slice(0, 60)}.lock`, withSolution(this.#valid || (this.#file.textContent ?? ""), this.#solution));
    if (this.bench.fault) say("Saved, but it cannot be played until it is valid.");
  }
}

/** @param {Editor} editor */
export default async function (editor) {
  await addStyle(new URL("editor.css", import.meta.url));
  const locks = new LockEditor(editor);
  Object.assign(editor, { bench: locks.bench }); // for tests and the console
  const linked = new URLSearchParams(location.hash.slice(1)).get("lock");
  if (!linked) return;
  history.replaceState(null, "", location.pathname);
  await locks.open(linked);
}

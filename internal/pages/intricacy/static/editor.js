// Intricacy's editor: draw a lock, learn whether it is valid, test it, solve it, save it and share it.

import { addStyle, button, copy, count, el, fill, messageOf, say, setText } from "../../frame/dom.js";
import { watchFile } from "../../frame/drop.js";
import { sayDropped } from "../../frame/editor.js";
import { onDrop, openButton, readText, saveText } from "../../frame/files.js";
import { keyList } from "../../frame/help.js";
import { chooser, section } from "../../frame/layout.js";
import { shareLink } from "../../frame/link.js";
import { complain } from "../../frame/notices.js";
import { refusalOf } from "../../frame/socket.js";
import { soundButton } from "../../frame/sound.js";
import { draftOf, LOCKS, looseMarks, MAX_SIZE, MIN_SIZE, put, resized } from "./draft.js";
import { reasonOf } from "./flaws.js";
import { Inspector } from "./inspector.js";
import { solutionIn, withSolution, writeLock } from "./lockfile.js";
import { losses, marksLeftOut } from "./losses.js";
import { TOOLS } from "./tools.js";
import { Workbench } from "./workbench.js";

/** @import {Editor, OpenDrafts} from "../../frame/editor.js" */
/** @import {Draft} from "./draft.js" */

const MAX_FILE = 1; // MiB, as in editor.go
const MAX_MOVES = 500; // of a solution, as in page.go
/** @type {[string, string][]} */
const KEYS = [
  ["1 … 9", "Choose a tool"],
  ["W E A D Z X", "Move the cursor"],
  ["Space", "Press, or hold to drag"],
  ["U", "Undo, or with Shift redo"],
];

/** The draft's file, or nothing if its blocks cannot be lettered. @param {Draft} draft */
function textOf(draft) {
  try {
    return writeLock(draft).text;
  } catch {
    return "";
  }
}

class LockEditor {
  /** The change under way comes from the fields, which must keep the focus. */
  #typing = false;
  /** The field that made the last step, which further typing in it joins. */
  #typed = "";
  #help = el("p", {});
  #details = el("div", { class: "own" });
  #file = el("pre", { class: "lock-file" });
  #share = button("Share link", () => this.#copyLink(), { id: "share", icon: "link" });
  #sweep = button("Erase every loose mark", () => this.#eraseLoose(), { id: "sweep" });
  #undo = button("Undo", () => this.bench.drafts.undo(), { id: "undo", icon: "undo" });
  #redo = button("Redo", () => this.bench.drafts.redo(), { id: "redo", icon: "redo" });
  #tools = TOOLS.map(({ name, icon }, i) => button(name, () => this.#take(i), { id: `tool-${name.toLowerCase()}`, icon }));
  #editor;
  #inspector;

  /**
   * @param {Editor} editor
   * @param {OpenDrafts<Draft>} kept
   */
  constructor(editor, { drafts, root, warning }) {
    this.#editor = editor;
    const { parts, keys } = editor;
    const bench = new Workbench(editor, drafts, () => this.#refresh());
    this.bench = bench;
    this.#inspector = new Inspector(editor, bench, () => this.#share.toggleAttribute("disabled", !this.#inspector.ready));
    const { verdict, test, solve, answer, watch } = this.#inspector;
    /** @type {(...buttons: HTMLElement[]) => HTMLElement} */
    const row = (...buttons) => el("div", { class: "row" }, ...buttons);
    const save = button("Save", () => this.#save(), { id: "save", icon: "save" });
    const open = openButton("Open", { id: "open-lock" }, (file) => this.#openFile(file));
    const clear = () => this.#replace("Clear took away", { ...bench.draft, grid: {}, gaps: [] });
    const file = el("details", {}, el("summary", {}, "The file"), this.#file);
    parts.root.classList.add("lock-editor");
    parts.tools.prepend(soundButton());
    fill(parts.pad, warning, verdict, el("div", { class: "lock-tools" }, ...this.#tools, this.#undo, this.#redo));
    fill(
      parts.side,
      section("Tool", this.#help, this.#sweep),
      section("Try it", row(test, solve), row(save, this.#share), answer, watch), // what comes and goes is last, so no button moves
      section("Lock", this.#details, row(open, button("Clear", clear, { id: "clear" })), file),
      root,
      el("div", { class: "lock-editor-keys" }, section("Controls", keyList(KEYS))),
    );
    for (const i of TOOLS.keys()) keys.bind(`Digit${i + 1}`, () => this.#take(i));
    keys.bindUndo(drafts);
    onDrop("Drop a lock file to edit it", (file) => parts.root.hidden || this.#openFile(file));
    this.#take(TOOLS.indexOf(bench.tool));
    this.#refresh();
  }

  /** A replay is left to the viewer. @param {File} file */
  async #openFile(file) {
    if (/\.json$/i.test(file.name)) return watchFile(file);
    await readText(file, MAX_FILE).then(
      (text) => this.open(text, file.name),
      (error) => complain(error, file.name),
    );
  }

  /**
   * Begins a new draft from a file, even an invalid one if its picture can be made out, and says what is not as it was.
   * @param {string} text
   * @param {string} name
   * @returns {Promise<boolean>} whether there is no point in trying again
   */
  async open(text, name) {
    let opened;
    try {
      opened = await this.#editor.socket.call("open", { lock: text });
    } catch (error) {
      complain(refusalOf(error) ? error : `It cannot be opened: ${reasonOf(messageOf(error))}.`, name);
      return !refusalOf(error);
    }
    const [draft, moves] = [draftOf(opened.draft), solutionIn(text)?.slice(0, MAX_MOVES)];
    const usable = moves && !moves.includes(-1); // it is kept though it fails, since a mended lock may yield to it
    this.bench.drafts.begin(draft, { solutions: usable ? [moves] : [] });
    const missing = textOf(draft) ? marksLeftOut(text, draft) : 0;
    const news = [
      opened.fault && `It was not valid: ${reasonOf(opened.fault)}.`,
      missing && `Left out: ${count(missing, "mark")} of its picture, on the frame or part of no piece.`,
      opened.skipsLine && "A line above its picture was not understood, and is left out.",
      moves && !opened.solution && (!opened.fault || !usable) && "Its solution does not open it.",
    ].filter(Boolean);
    if (news.length) complain(news.join(" "), name);
    else say(`${name} is open as a new draft.`);
    return true;
  }

  /** @param {number} chosen */
  #take(chosen) {
    this.bench.tool = TOOLS[chosen];
    for (const [i, node] of this.#tools.entries()) node.ariaPressed = String(i === chosen);
    fill(this.#help, el("b", {}, `${TOOLS[chosen].name}. `), TOOLS[chosen].help);
  }

  #refresh() {
    const { draft, drafts } = this.bench;
    [this.#undo.disabled, this.#redo.disabled] = [!drafts.canUndo, !drafts.canRedo];
    setText(this.#editor.parts.subtitle, draft.title);
    setText(this.#file, textOf(draft));
    this.#sweep.hidden = !looseMarks(draft).length;
    if (!this.#typing) this.#fillDetails();
    this.#inspector.update();
  }

  /** Makes a change, and says what it took away. @type {(lead: string, draft: Draft) => void} */
  #replace(lead, draft) {
    sayDropped(lead, losses(this.bench.draft, draft));
    this.bench.change(draft);
  }

  #eraseLoose() {
    const draft = structuredClone(this.bench.draft);
    for (const cell of looseMarks(draft)) put(draft, cell);
    this.#replace("That took away", draft);
  }

  #fillDetails() {
    const { bench } = this;
    this.#typed = "";
    /** @type {(field: string, edit: () => void) => void} */
    const fromField = (field, edit) => {
      this.#typing = true;
      edit();
      [this.#typing, this.#typed] = [false, field];
    };
    /** @type {(label: string, name: "title" | "advice") => HTMLElement} */
    const field = (label, name) => {
      const input = (/** @type {{target: HTMLInputElement}} */ { target }) =>
        fromField(name, () => bench.change({ ...bench.draft, [name]: target.value }, this.#typed === name));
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
      chooser("Size", sizes, bench.draft.size, (size) =>
        fromField("", () => this.#replace("The new size dropped", resized(bench.draft, size))),
      ),
      chooser("Balls", balls, bench.draft.rolling, (rolling) => fromField("", () => bench.change({ ...bench.draft, rolling }))),
    );
  }

  /** The link holds the whole lock, and not its solution. */
  async #copyLink() {
    const link = await shareLink("intricacy", { seed: 0, options: { lock: this.#inspector.ready } });
    await copy(link, "Link copied. It opens this lock to be picked, and holds no solution.");
  }

  /** An unfinished lock is saved as it stands, so that no work is lost. */
  async #save() {
    await this.#inspector.judged;
    const [{ draft }, { ready, solution }] = [this.bench, this.#inspector];
    const text = ready || textOf(draft);
    if (!text) return complain("It cannot be saved: too many blocks touch one another. Erase one of them.");
    const words = draft.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"];
    saveText(`${words.join("-").slice(0, 60)}.lock`, withSolution(text, solution));
    say(
      solution
        ? "Saved, with its solution."
        : ready
          ? "Saved without a solution, as none is known."
          : "Saved unfinished. Open it here to go on.",
    );
  }
}

/** @param {Editor} editor */
export default async function (editor) {
  const [kept] = await Promise.all([editor.openDrafts(LOCKS), addStyle(new URL("editor.css", import.meta.url))]);
  const locks = new LockEditor(editor, kept);
  Object.assign(editor, { drafts: kept.drafts, bench: locks.bench }); // for tests and the console
  const openLinked = async () => {
    const linked = new URLSearchParams(location.hash.slice(1)).get("lock");
    const done = linked && (await locks.open(linked, "The game’s lock"));
    if (done) history.replaceState(history.state, "", location.pathname);
  };
  window.addEventListener("hashchange", () => (editor.parts.root.hidden ? location.reload() : openLinked()));
  await openLinked();
}

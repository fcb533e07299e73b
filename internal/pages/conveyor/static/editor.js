// Conveyor's editor: paint or drop a picture, give it shooters, then solve, grade, play and save it.

import { addStyle, button, copy, count, el, fill, messageOf, say, setText } from "../../frame/dom.js";
import { sayDropped } from "../../frame/editor.js";
import { onDrop, openButton, saveText } from "../../frame/files.js";
import { keyList } from "../../frame/help.js";
import { section } from "../../frame/layout.js";
import { drawSeed, shareLink } from "../../frame/link.js";
import { complain } from "../../frame/notices.js";
import { refusalOf } from "../../frame/socket.js";
import { Draft, disguised, resize, SHEETS, tally } from "./draft.js";
import { Easel } from "./easel.js";
import { recipeForm, rulesForm, sourceForm, wholeField } from "./fields.js";
import { Rack } from "./rack.js";
import { encode, fileFault } from "./upload.js";
import { Verdict } from "./verdict.js";

/** @import {Sheet} from "./draft.js" */
/** @import {Editor} from "../../frame/editor.js" */

/** @type {[string, string][]} */
const KEYS = [
  ["B F E", "Brush, fill, erase"],
  ["← → Space", "Move the brush, and paint"],
  ["Shift ← →", "Move the chosen shooter"],
  ["L Del", "Link it, or remove it"],
  ["U", "Undo, or with Shift redo"],
];

/** @type {(n: number, thing: string) => string | 0} */
const some = (n, thing) => n && count(n, thing);

class Workshop {
  #recipe = recipeForm();
  #name = el("input", { id: "name", maxlength: 60, input: () => this.#rename() });
  #width = wholeField("Width", "width", 1, 64, (width) => this.#resize(width, this.draft.config.height));
  #height = wholeField("Height", "height", 1, 64, (height) => this.#resize(this.draft.config.width, height));
  #undo = button("Undo", () => this.#drafts.undo(), { icon: "undo", bare: true, id: "undo" });
  #redo = button("Redo", () => this.#drafts.redo(), { icon: "redo", bare: true, id: "redo" });
  #generate = task("Generate shooters", { id: "generate", primary: true }, () => this.#deal());
  #trials = [
    button("Test", () => this.#test(), { id: "test", icon: "play" }),
    task("Solve", { id: "solve" }, () => this.#verdict.solve()),
    task("Grade", { id: "grade" }, () => this.#verdict.grade()),
  ];
  #share = task("Share link", { id: "share", icon: "link" }, () => this.#copyLink());
  /** The last step is a new name, which further typing joins. */
  #naming = false;
  #editor;
  #drafts;
  #source;
  #rules;
  #rack;
  #verdict;

  /**
   * @param {Editor} editor
   * @param {import("../../frame/editor.js").OpenDrafts<Sheet>} kept
   */
  constructor(editor, { drafts, root, warning }) {
    const { parts, keys, socket } = editor;
    this.#editor = editor;
    this.#drafts = drafts;
    this.draft = new Draft(drafts, () => this.#update());
    this.easel = new Easel(this.draft, keys);
    this.#source = sourceForm(this.easel.brush);
    this.#rules = rulesForm(this.draft);
    this.#rack = new Rack(this.draft, keys, this.easel.brush);
    this.#verdict = new Verdict(this.draft, socket, () => this.#enable());
    parts.root.classList.add("conveyor-editor");
    parts.hud.ariaLabel = "The level";
    fill(parts.board, this.easel.root).after(this.#rack.root);
    fill(parts.pad, warning, this.easel.palette, el("div", { class: "row" }, ...this.easel.tools, this.#undo, this.#redo));
    const save = task("Save", { id: "save", icon: "save" }, () => this.#save());
    // The verdict's height changes, so it comes after the buttons.
    fill(parts.hud, el("div", { class: "row" }, ...this.#trials), el("div", { class: "row" }, save, this.#share), this.#verdict.root);
    const help = el(
      "p",
      { class: "quiet" },
      "Drag a shooter to move it. Tap it to link it or set its ammo. The right button erases cubes.",
    );
    const shooters = section("Shooters", this.#generate, ...this.#recipe.fields);
    root.firstChild?.after(el("label", { class: "field" }, el("span", {}, "Name"), this.#name));
    fill(parts.side, shooters, this.#pictureForm(), root, this.#rules.root, section("Controls", help, keyList(KEYS)));
    keys.bindUndo(drafts);
    onDrop("Drop a picture or a level", (file) => parts.root.hidden || this.#open(file));
    this.#update();
  }

  #pictureForm() {
    return section(
      "Picture",
      el(
        "div",
        { class: "row" },
        openButton("Open", { id: "open", accept: "image/*,.json" }, (file) => this.#open(file)),
        task("Random", { id: "random" }, () => this.#drawOne()),
        button("Clear", () => this.#repaint("Clear took away", { cells: [] }), { id: "clear" }),
      ),
      el("div", { class: "conveyor-wholes" }, this.#width.root, this.#height.root, this.#source.hits),
      ...this.#source.fields,
    );
  }

  #update() {
    const { config, sheet } = this.draft;
    for (const part of [this.easel, this.#rack, this.#rules, this.#verdict]) part.update();
    this.#width.show(config.width);
    this.#height.show(config.height);
    this.#naming = false;
    if (this.#name.value !== sheet.name) this.#name.value = sheet.name;
    setText(this.#editor.parts.subtitle, tally(config));
    this.#enable();
  }

  #enable() {
    for (const use of [...this.#trials, this.#share]) use.disabled = !this.#verdict.sound;
    [this.#undo.disabled, this.#redo.disabled] = [!this.#drafts.canUndo, !this.#drafts.canRedo];
    this.#generate.disabled = !this.draft.config.cells.length;
  }

  #rename() {
    const sheet = Object.assign(this.draft.sheet, { name: this.#name.value });
    if (this.#naming) this.#drafts.amend(sheet);
    else this.#drafts.change(sheet);
    this.#naming = true;
    this.#enable();
  }

  /** @type {(width: number, height: number) => void} */
  #resize(width, height) {
    const before = this.draft.config.cells.length;
    this.draft.change((config) => resize(config, width, height));
    sayDropped("The new size dropped", [some(before - this.draft.config.cells.length, "cube")]);
  }

  /** Puts another picture on the easel, with no shooters. @type {(lead: string, picture: object) => void} */
  #repaint(lead, picture) {
    const { cells, columns } = this.draft.config;
    this.draft.change((config) => Object.assign(config, picture, { columns: [] }));
    sayDropped(lead, [some(cells.length, "cube"), some(columns.flat().length, "shooter")]);
  }

  async #drawOne() {
    const [{ width, height }, { style, colors }] = [this.draft.config, this.#source.source];
    const options = { seed: drawSeed(), width: Math.max(4, width), height: Math.max(4, height), style, colors };
    const picture = await this.#verdict.ask("draw", options);
    if (picture) this.#repaint("The new picture replaced", picture);
  }

  async #deal() {
    const { width, height, cells, columns, ...rules } = this.draft.config;
    const { recipe } = this.#recipe;
    const level = await this.#verdict.ask("generate", { ...recipe, seed: drawSeed(), picture: { width, height, cells }, rules });
    if (!level) return;
    const { config, ...proof } = level;
    this.draft.change((_, sheet) => Object.assign(sheet, { config, proof }));
    const missed = proof.difficulty !== recipe.difficulty;
    const nearest = missed ? `The nearest to ${recipe.difficulty} that this picture gave is ${proof.difficulty}. ` : "";
    if (columns.flat().length) sayDropped(`${nearest}The new shooters replaced`, [count(columns.flat().length, "shooter")]);
    else if (missed) say(nearest.trim());
  }

  /** A win that took a boost proves nothing of the level. */
  #test() {
    return this.#editor.test({ options: { level: this.draft.config } }, ({ frame, actions }) => {
      const plays = actions.filter(({ type }) => type !== "tick");
      if (frame.view.status === "won" && plays.every(({ type }) => type === "launch")) this.draft.pass(plays.map(({ id }) => id));
    });
  }

  /** A file begins a new draft. @param {File} file */
  async #open(file) {
    try {
      const { side, colors } = this.#source.source;
      const { config, paints, notes, proof } = await this.#editor.socket.call("open", { data: await encode(file), side, colors });
      // A picture takes the rules as they are set; a level has its own.
      const whole = config.columns ? config : { ...this.draft.config, ...config, columns: [] };
      this.#drafts.begin({ config: whole, paints, name: file.name.replace(/\.[^.]*$/, "") || "level", proof });
      if (config.columns && notes?.length) complain(notes.join("; "), file.name);
      else say(`Opened ${file.name} as a new draft${notes?.length ? `: ${notes.join("; ")}` : ""}.`);
    } catch (error) {
      if (refusalOf(error) !== "cancelled") complain(refusalOf(error) ? error : fileFault(messageOf(error)), file.name);
    }
  }

  /** Whatever becomes of the search for a solution, the level is saved. */
  async #save() {
    const { key } = this.#drafts;
    const asked = structuredClone({ file: this.draft.file, name: this.draft.sheet.name });
    if (this.#verdict.sound && !this.draft.sheet.proof) await this.#verdict.solve().catch(() => {});
    const { file, name } = key === this.#drafts.key ? { file: this.draft.file, name: this.draft.sheet.name } : asked;
    saveText(`${name.trim() || "level"}.json`, `${JSON.stringify(file)}\n`);
    if ("solution" in file) say("Saved, with its solution.");
    else say(this.#verdict.sound ? "Saved without a solution, as none was found." : "Saved unfinished. Open it here to go on.");
  }

  async #copyLink() {
    const link = await shareLink("conveyor", { seed: 0, options: { level: disguised(this.draft.config) } });
    await copy(link, "Link copied. It opens this level to be played, and holds no solution.");
  }
}

/**
 * A button for work that takes time. It shows that it is busy, and says what went wrong.
 * @type {(label: string, look: Parameters<typeof button>[2], work: () => Promise<unknown>) => HTMLButtonElement}
 */
function task(label, look, work) {
  const run = async () => {
    if (node.classList.contains("busy")) return;
    node.classList.add("busy");
    try {
      await work();
    } catch (error) {
      if (refusalOf(error) !== "cancelled") complain(error);
    }
    node.classList.remove("busy");
  };
  const node = button(label, run, look);
  return node;
}

/** @param {Editor} editor */
export default async function (editor) {
  const [kept] = await Promise.all([editor.openDrafts(SHEETS), addStyle(new URL("editor.css", import.meta.url))]);
  Object.assign(editor, { drafts: kept.drafts, workshop: new Workshop(editor, kept) }); // for tests and the console
}

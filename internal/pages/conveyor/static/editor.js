// Conveyor's editor: paint or drop a picture, give it shooters, then solve, grade, play and save it.

import { addStyle, button, count, el, fill, messageOf, say, setText } from "../../frame/dom.js";
import { onDrop, openButton, saveText } from "../../frame/files.js";
import { keyList } from "../../frame/help.js";
import { chooser, section } from "../../frame/layout.js";
import { drawSeed } from "../../frame/link.js";
import { refusalOf } from "../../frame/socket.js";
import { Draft, resize } from "./draft.js";
import { Easel } from "./easel.js";
import { recipeForm, rulesForm, wholeField, worded } from "./fields.js";
import { Rack } from "./rack.js";
import { encode } from "./upload.js";
import { Verdict } from "./verdict.js";

/** @import {Editor} from "../../frame/editor.js" */

/** @type {[string, string][]} */
const KEYS = [
  ["B F E", "Brush, fill, erase"],
  ["← → Space", "Move the brush, and paint"],
  ["Shift ← →", "Move the chosen shooter"],
  ["L Del", "Link it, or remove it"],
  ["U", "Undo, or with Shift redo"],
];

class Workshop {
  draft = new Draft(() => this.#update());
  #source = { style: "sprite", colors: 8, side: 32 };
  #recipe = recipeForm();
  #rules = rulesForm(this.draft);
  #width = wholeField("Width", "width", 1, 64, (width) => this.draft.change((config) => resize(config, width, config.height)));
  #height = wholeField("Height", "height", 1, 64, (height) => this.draft.change((config) => resize(config, config.width, height)));
  #undo = button("Undo", () => this.draft.undo(), { icon: "undo", bare: true, id: "undo" });
  #redo = button("Redo", () => this.draft.redo(), { icon: "redo", bare: true, id: "redo" });
  #generate = task("Generate shooters", { id: "generate", primary: true }, () => this.#deal());
  #uses = [
    task("Solve", { id: "solve" }, () => this.#verdict.solve()),
    task("Grade", { id: "grade" }, () => this.#verdict.grade()),
    button("Test", () => this.#editor.test({ options: { level: this.draft.config } }), { id: "test" }),
    task("Save", { id: "save" }, () => this.#save()),
  ];
  #editor;
  #rack;
  #verdict;

  /** @param {Editor} editor */
  constructor(editor) {
    const { parts, keys, socket } = editor;
    this.#editor = editor;
    this.easel = new Easel(this.draft, keys);
    this.#rack = new Rack(this.draft, keys, this.easel.brush);
    this.#verdict = new Verdict(this.draft, socket, () => this.#enable());
    parts.root.classList.add("conveyor-editor");
    parts.hud.ariaLabel = "The level";
    fill(parts.board, this.easel.root, this.#rack.root);
    fill(parts.pad, this.easel.palette, el("div", { class: "row" }, ...this.easel.tools, this.#undo, this.#redo));
    fill(parts.hud, this.#verdict.root, el("div", { class: "row" }, ...this.#uses));
    const help = el(
      "p",
      { class: "quiet" },
      "Drag a shooter to move it. Tap it to link it or set its ammo. The right button erases cubes.",
    );
    const shooters = section("Shooters", this.#generate, ...this.#recipe.fields);
    fill(parts.side, shooters, this.#pictureForm(), this.#rules.root, section("Controls", help, keyList(KEYS)));
    keys.bindUndo(this.draft);
    onDrop("Drop a picture or a level", (file) => parts.root.hidden || this.#open(file));
    this.#update();
  }

  #pictureForm() {
    const source = this.#source;
    const hits = wholeField("Brush hits", "hits", 1, 999, (hits) => Object.assign(this.easel.brush, { hits }));
    const colors = wholeField("Colours", "colors", 2, 12, (colors) => Object.assign(source, { colors }));
    const side = wholeField("Fit images to", "side", 4, 64, (side) => Object.assign(source, { side }));
    hits.show(1);
    colors.show(source.colors);
    side.show(source.side);
    const clear = () => this.draft.change((config) => Object.assign(config, { cells: [], columns: [] }));
    return section(
      "Picture",
      el(
        "div",
        { class: "row" },
        openButton("Open", { id: "open", accept: "image/*,.json" }, (file) => this.#open(file)),
        task("Random", { id: "random" }, () => this.#drawOne()),
        button("Clear", clear, { id: "clear" }),
      ),
      el("div", { class: "conveyor-wholes" }, this.#width.root, this.#height.root, hits.root),
      el("p", { class: "quiet" }, "For a random picture, or an image that you open:"),
      el("div", { class: "conveyor-wholes" }, colors.root, side.root),
      chooser("Style", worded("sprite", "blobs", "rings", "stripes"), source.style, (style) => Object.assign(source, { style })),
    );
  }

  #update() {
    const { config, canUndo, canRedo } = this.draft;
    for (const part of [this.easel, this.#rack, this.#rules, this.#verdict]) part.update();
    this.#width.show(config.width);
    this.#height.show(config.height);
    [this.#undo.disabled, this.#redo.disabled, this.#generate.disabled] = [!canUndo, !canRedo, !config.cells.length];
    setText(this.#editor.parts.subtitle, `${count(config.cells.length, "cube")} · ${count(config.columns.flat().length, "shooter")}`);
    this.#enable();
  }

  #enable() {
    for (const use of this.#uses) use.disabled = !this.#verdict.sound;
  }

  async #drawOne() {
    const [{ width, height }, { style, colors }] = [this.draft.config, this.#source];
    const options = { seed: drawSeed(), width: Math.max(4, width), height: Math.max(4, height), style, colors };
    const picture = await this.#editor.socket.call("draw", options);
    this.draft.change((config) => Object.assign(config, picture, { columns: [] }));
  }

  async #deal() {
    const { width, height, cells, columns: _, ...rules } = this.draft.config;
    const { recipe } = this.#recipe;
    const level = await this.#verdict.ask("generate", { ...recipe, seed: drawSeed(), picture: { width, height, cells }, rules });
    if (!level) return;
    const { config, ...proof } = level;
    this.draft.change((_, sheet) => Object.assign(sheet, { config, proof }));
    if (proof.difficulty !== recipe.difficulty) say(`The nearest to ${recipe.difficulty} that this picture gave is ${proof.difficulty}.`);
  }

  /** @param {File} file */
  async #open(file) {
    try {
      const { side, colors } = this.#source;
      const opened = await this.#editor.socket.call("open", { data: await encode(file), side, colors });
      const { config, paints, notes, solution, benchPeak } = opened;
      const [name, proof] = [file.name.replace(/\.[^.]*$/, "") || "level", solution ? { solution, benchPeak } : undefined];
      // A picture takes the rules as they are set; a level has its own.
      const whole = config.columns ? config : { ...this.draft.config, ...config, columns: [] };
      this.draft.change((_, sheet) => Object.assign(sheet, { config: whole, paints, name, proof }));
      say(`Opened ${file.name}${notes?.length ? `: ${notes.join("; ")}` : ""}.`);
    } catch (error) {
      say(`${file.name}: ${messageOf(error)}`);
    }
  }

  async #save() {
    if (!this.draft.sheet.proof) await this.#verdict.solve();
    if (!this.#verdict.sound) return;
    saveText(`${this.draft.sheet.name}.json`, `${JSON.stringify(this.draft.file)}\n`);
    say(this.draft.sheet.proof ? "Saved, with its solution." : "Saved without a solution, as none was found.");
  }
}

/**
 * A button for work on the server. It shows that it is busy, and says what went wrong.
 * @type {(label: string, look: Parameters<typeof button>[2], work: () => Promise<unknown>) => HTMLButtonElement}
 */
function task(label, look, work) {
  const run = async () => {
    if (node.classList.contains("busy")) return;
    node.classList.add("busy");
    try {
      await work();
    } catch (error) {
      if (refusalOf(error) !== "cancelled") say(messageOf(error));
    }
    node.classList.remove("busy");
  };
  const node = button(label, run, look);
  return node;
}

/** @param {Editor} editor */
export default async function (editor) {
  await addStyle(new URL("editor.css", import.meta.url));
  Object.assign(editor, { workshop: new Workshop(editor) }); // for tests and the console
}

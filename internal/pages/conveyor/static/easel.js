// The editor's picture, and the tools that paint it.

import { Surface } from "../../frame/canvas.js";
import { button, el, fill } from "../../frame/dom.js";
import { bindPointer } from "../../frame/input.js";
import { clamp, mix, write } from "../../frame/paint.js";
import { paint, patch } from "./draft.js";
import { Cubes, PALETTE, slab } from "./look.js";
import { drawWell } from "./machine.js";

/** @import {Icon} from "../../frame/dom.js" */
/** @import {Keys} from "../../frame/input.js" */
/** @import {Clock} from "../../frame/types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Look} from "./look.js" */
/** @typedef {{x: number, y: number}} Cell */

/** @type {[string, string, Icon][]} */
const TOOLS = [
  ["Brush", "B", "edit"],
  ["Fill", "F", "M10 3l9 9-7 7-8-8 7-7M4 11h14M20 16c2 3 1.5 5 0 5s-2-2 0-5"],
  ["Erase", "E", "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11"],
];

/** @type {(color: string) => string} */
export const nameOf = (color) => PALETTE.get(color) ?? color;

/** A small picture of a cube. @param {Look} look */
export function swatch(look) {
  const [canvas, cubes] = [el("canvas", { width: 96, height: 96, class: "conveyor-cube" }), new Cubes()];
  cubes.resize(96);
  cubes.draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), look, 0, 0, 96);
  return canvas;
}

export class Easel {
  root = el("div", { class: "conveyor-easel" });
  palette = el("div", { class: "conveyor-palette", role: "group", "aria-label": "Colours" });
  tools = TOOLS.map(([name, key, icon]) =>
    Object.assign(
      button(name, () => this.#choose(name, this.brush.color), { icon, id: name.toLowerCase() }),
      { title: `${name} (${key})` },
    ),
  );
  brush = { color: "#e5383b", hits: 1 };
  #tool = "Brush";
  #cubes = new Cubes();
  #grid = { x: 0, y: 0, cell: 1 };
  /** @type {Cell | undefined} */
  #cursor;
  /** @type {{last: Cell, erasing: boolean} | undefined} */
  #stroke;
  #shownColors = "";
  #surface = new Surface(this.root, "The picture", (g, clock) => this.#draw(g, clock));
  #draft;

  /**
   * @param {Draft} draft
   * @param {Keys} keys
   */
  constructor(draft, keys) {
    this.#draft = draft;
    bindPointer(this.#surface.canvas, {
      down: (at) => this.#begin(this.#cellAt(at), at.event.button === 2),
      move: (at) => this.#moveTo(this.#cellAt(at)),
      up: () => this.#end(),
      leave: () => this.#moveTo(undefined),
    });
    for (const [name, key] of TOOLS) keys.bind(`Key${key}`, () => this.#choose(name, this.brush.color));
    for (const [name, [across, down]] of Object.entries({ Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] })) {
      keys.bind(`Arrow${name}`, { down: () => this.#nudge(across, down), repeat: true });
    }
    keys.bind("Space", { down: () => this.#cursor && this.#begin(this.#cursor, false), up: () => this.#end() });
  }

  /** The middle of a cell, on the canvas. @type {(x: number, y: number) => Cell} */
  middle = (x, y) => ({ x: this.#grid.x + (x + 0.5) * this.#grid.cell, y: this.#grid.y + (y + 0.5) * this.#grid.cell });

  update() {
    const { looks } = this.#draft;
    if (!looks.has(this.brush.color)) [this.brush.color] = looks.keys();
    if (this.#shownColors !== JSON.stringify([...looks])) {
      this.#shownColors = JSON.stringify([...looks]);
      const pots = [...looks].map(([color, look]) => {
        const pot = button(nameOf(color), () => this.#choose(this.#tool === "Erase" ? "Brush" : this.#tool, color), { bare: true });
        return fill(Object.assign(pot, { value: color }), swatch(look));
      });
      fill(this.palette, ...pots);
    }
    for (const pot of this.palette.querySelectorAll("button")) pot.ariaPressed = String(pot.value === this.brush.color);
    for (const tool of this.tools) tool.ariaPressed = String(tool.ariaLabel === this.#tool);
    this.#surface.wake();
  }

  /** @type {(tool: string, color: string) => void} */
  #choose(tool, color) {
    [this.#tool, this.brush.color] = [tool, color];
    this.update();
  }

  /** @param {Cell} point */
  #cellAt({ x, y }) {
    return { x: Math.floor((x - this.#grid.x) / this.#grid.cell), y: Math.floor((y - this.#grid.y) / this.#grid.cell) };
  }

  /** @param {Cell} cell */
  #holds({ x, y }) {
    return x >= 0 && y >= 0 && x < this.#draft.config.width && y < this.#draft.config.height;
  }

  /** @type {(cell: Cell, erasing: boolean) => void} */
  #begin(cell, erasing) {
    if (this.#tool !== "Fill") {
      this.#stroke = { last: cell, erasing: erasing || this.#tool === "Erase" };
      this.#moveTo(cell);
    } else if (this.#holds(cell)) this.#draft.change((config) => paint(config, patch(config, cell), erasing ? undefined : this.brush));
  }

  #end() {
    this.#stroke = undefined;
    this.#draft.commit();
  }

  /** @type {(across: number, down: number) => void} */
  #nudge(across, down) {
    const { width, height } = this.#draft.config;
    const { x, y } = this.#cursor ?? { x: (width >> 1) - across, y: (height >> 1) - down };
    this.#moveTo({ x: clamp(x + across, 0, width - 1), y: clamp(y + down, 0, height - 1) });
  }

  /** A stroke takes in every cell on the way, however fast the pointer goes. @param {Cell | undefined} cell */
  #moveTo(cell) {
    const stroke = this.#stroke;
    this.#cursor = cell;
    this.#surface.wake();
    if (!stroke || !cell) return;
    const { last } = stroke;
    const steps = Math.max(1, Math.abs(cell.x - last.x), Math.abs(cell.y - last.y));
    const line = Array.from({ length: steps + 1 }, (_, i) => ({
      x: Math.round(mix(last.x, cell.x, i / steps)),
      y: Math.round(mix(last.y, cell.y, i / steps)),
    }));
    const cells = line.filter((at) => this.#holds(at));
    stroke.last = cell;
    this.#draft.sketch((config) => paint(config, cells, stroke.erasing ? undefined : this.brush));
  }

  /** @type {(g: CanvasRenderingContext2D, clock: Clock) => undefined} */
  #draw(g, clock) {
    const { config, looks } = this.#draft;
    const snap = (/** @type {number} */ length) => Math.floor(length * clock.ratio) / clock.ratio;
    const cell = snap(clamp(Math.min((clock.width - 40) / config.width, (clock.height - 44) / config.height), 1, 64));
    const [width, height] = [cell * config.width, cell * config.height];
    const [x, y] = [snap((clock.width - width) / 2), snap((clock.height - height) / 2)];
    this.#grid = { x, y, cell };
    g.clearRect(0, 0, clock.width, clock.height);
    slab(g, "#a5aae0", x - 11, y - 7, width + 22, height + 22, 16);
    slab(g, "#eef0ff", x - 11, y - 11, width + 22, height + 22, 16);
    slab(g, "#55589b", x - 4, y - 4, width + 8, height + 8, 9);
    drawWell(g, this.#grid, config.width, config.height);
    this.#cubes.resize(cell * clock.ratio);
    for (const cube of config.cells) {
      this.#cubes.draw(g, /** @type {Look} */ (looks.get(cube.color)), x + cube.x * cell, y + cube.y * cell, cell, cube.hits);
    }
    if (!config.cells.length) {
      write(g, "Paint here, or drop a picture", x + width / 2, y + height / 2, {
        size: 18,
        color: "#dfe3ff",
        maxWidth: Math.max(120, width - 20),
      });
    }
    if (!this.#cursor || !this.#holds(this.#cursor)) return;
    Object.assign(g, { strokeStyle: "#fff", lineWidth: 2, lineJoin: "round" });
    g.strokeRect(x + this.#cursor.x * cell, y + this.#cursor.y * cell, cell, cell);
  }
}

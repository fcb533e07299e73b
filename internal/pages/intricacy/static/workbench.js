// The editor's board: strokes by pointer or keyboard, undo, and the playing of a solution.

import { Display } from "../../frame/canvas.js";
import { bindPointer } from "../../frame/input.js";
import { memory } from "../../frame/memory.js";
import { circle } from "../../frame/paint.js";
import { tidy, viewOf } from "./draft.js";
import { bearing, cellAt, distance, middle, outline, same, step } from "./hex.js";
import page from "./page.js";
import { flood, shifted, stroke } from "./parts.js";
import { TOOLS } from "./tools.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */
/** @import {Tool} from "./tools.js" */
/** @import {View} from "./view.js" */

export const DRAFT = "intricacy:draft";
const MAX_UNDO = 200;
const FILM_MILLIS = 260; // a move
const BANG = new Path2D("M0 -.14V.02M0 .14v.005");

export class Workbench {
  tool = TOOLS[1];
  /** Where the lock is invalid. @type {Cell | undefined} */
  fault;
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** @type {Cell | undefined} */
  #cursor;
  /** @type {{tool: Tool, path: Cell[]} | undefined} */
  #stroke;
  #film = 0;
  #changed;

  /**
   * @param {import("../../frame/editor.js").Editor} editor
   * @param {Draft} draft
   * @param {() => void} changed
   */
  constructor({ parts, keys }, draft, changed) {
    this.draft = draft;
    this.#changed = changed;
    this.display = new Display(parts.board, page, { scene: null, agents: [] });
    this.display.canvas.ariaLabel = "The lock being made";
    this.board = /** @type {LockBoard} */ (this.display.board);
    this.board.overlay = (g) => this.#film || this.#drawMarks(g);
    bindPointer(this.display.canvas, {
      down: (at) => this.#begin(cellAt(this.board.pointAt(at)), at.event.button === 2 ? TOOLS[TOOLS.length - 1] : this.tool),
      move: (at) => this.#point(cellAt(this.board.pointAt(at))),
      up: ({ event }) => this.#end(event.type !== "pointercancel"),
      leave: () => this.#stroke || this.#point(undefined),
    });
    for (const [d, names] of ["KeyD ArrowRight", "KeyE ArrowUp", "KeyW", "KeyA ArrowLeft", "KeyZ ArrowDown", "KeyX"].entries()) {
      keys.bind(names, { down: () => this.#nudge(d), repeat: true });
    }
    keys.bind("Space KeyS", { down: () => this.#begin(this.#cursor ?? [0, 0], this.tool), up: () => this.#end(true) });
    this.#show(draft);
  }

  /** Makes a change that can be undone. @param {Draft} draft */
  change(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return this.#show(draft);
    [this.past, this.future] = [[...this.past.slice(-MAX_UNDO), this.draft], []];
    this.#settle(draft);
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  /** Plays a solution, and then shows the draft again. @param {View[]} views */
  play(views) {
    clearTimeout(this.#film);
    this.board.reset();
    const next = (/** @type {number} */ i) => {
      if (i === views.length) return this.#show(this.draft);
      this.display.show({ view: views[i], scores: [] }, i && 0.8 * FILM_MILLIS);
      this.#film = setTimeout(next, views[i].open ? 1400 : FILM_MILLIS, i + 1);
    };
    next(0);
  }

  /** @type {(from: Draft[], to: Draft[]) => void} */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.#settle(draft);
  }

  /** @param {Draft} draft */
  #settle(draft) {
    this.draft = draft;
    memory.set(DRAFT, draft);
    this.#show(draft);
    this.#changed();
  }

  /** @param {Draft} draft */
  #show(draft) {
    clearTimeout(this.#film);
    this.#film = 0;
    this.board.reset();
    this.display.show({ view: viewOf(draft), scores: [] }, 0);
  }

  /** The draft as the stroke so far would leave it. */
  #stroked() {
    const draft = structuredClone(this.draft);
    this.#stroke?.tool.use(draft, this.#stroke.path);
    return tidy(draft);
  }

  /** @type {(cell: Cell, tool: Tool) => void} */
  #begin(cell, tool) {
    if (this.#film) return this.#show(this.draft);
    [this.#cursor, this.#stroke] = [cell, { tool, path: [cell] }];
    this.#show(this.#stroked());
  }

  /** @param {number} d */
  #nudge(d) {
    const cell = step(this.#cursor ?? [0, 0], d, this.#cursor ? 1 : 0);
    if (distance(cell) <= this.draft.size + (this.draft.size >> 2) + 1) this.#point(cell);
  }

  /** @param {Cell | undefined} cell */
  #point(cell) {
    if (String(cell) === String(this.#cursor)) return;
    this.#cursor = cell;
    this.display.wake();
    if (!cell || !this.#stroke) return;
    const { path } = this.#stroke;
    // A quick pointer skips cells, and a block must be unbroken.
    for (let last = path[path.length - 1]; !same(last, cell); path.push(last)) last = step(last, bearing(middle(last), middle(cell)));
    this.#show(this.#stroked());
  }

  /** @param {boolean} keep */
  #end(keep) {
    if (!this.#stroke) return;
    const draft = keep ? this.#stroked() : this.draft;
    this.#stroke = undefined;
    this.change(draft);
  }

  /** @param {CanvasRenderingContext2D} g */
  #drawMarks(g) {
    if (this.#cursor) {
      const edge = outline([this.#cursor], 0.02, 0.1);
      flood(g, "#ffffff1c", edge);
      stroke(g, "#fffc", 0.05, edge);
    }
    if (!this.fault || this.#stroke) return;
    const { x, y } = middle(this.fault);
    circle(g, x, y, 0.66);
    stroke(g, "#000c", 0.2);
    stroke(g, "#fff", 0.09);
    circle(g, x + 0.5, y - 0.5, 0.27);
    stroke(g, "#000c", 0.1);
    flood(g, "#fff");
    shifted(g, { x: x + 0.5, y: y - 0.5 }, () => stroke(g, "#c22", 0.08, BANG));
  }
}

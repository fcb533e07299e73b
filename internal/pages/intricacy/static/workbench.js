// The editor's board: strokes by pointer or keyboard, and the playing of a solution.

import { Display } from "../../frame/canvas.js";
import { say } from "../../frame/dom.js";
import { sayDropped } from "../../frame/editor.js";
import { bindPointer } from "../../frame/input.js";
import { tidy, viewOf } from "./draft.js";
import { drawCursor, drawFault, drawGuide, drawLoose } from "./editmarks.js";
import { bearing, cellAt, distance, middle, same, step } from "./hex.js";
import { losses } from "./losses.js";
import page from "./page.js";
import { TOOLS } from "./tools.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Cell} from "./hex.js" */
/** @import {Tool} from "./tools.js" */
/** @import {View} from "./view.js" */

const FILM_MILLIS = 260; // a move
const ERASE = /** @type {Tool} */ (TOOLS.find(({ name }) => name === "Erase"));

export class Workbench {
  tool = TOOLS[1];
  /** Where the lock is invalid. @type {Cell | undefined} */
  fault;
  /** A stroke to suggest. @type {Cell[] | undefined} */
  guide;
  /** @type {Cell | undefined} */
  #cursor;
  /** @type {{tool: Tool, path: Cell[]} | undefined} */
  #stroke;
  #film = 0;
  #shown;
  #changed;

  /**
   * @param {import("../../frame/editor.js").Editor} editor
   * @param {import("../../frame/drafts.js").Drafts<Draft>} drafts
   * @param {() => void} changed
   */
  constructor({ parts, keys }, drafts, changed) {
    this.drafts = drafts;
    this.draft = this.#shown = drafts.value;
    drafts.replaced = () => this.#settle(drafts.value);
    this.#changed = changed;
    this.display = new Display(parts.board, page, { scene: null, agents: [] });
    this.display.canvas.ariaLabel = "The lock being made";
    this.board = /** @type {LockBoard} */ (this.display.board);
    this.board.overlay = (g) => this.#film || this.#drawMarks(g);
    bindPointer(this.display.canvas, {
      down: (at) => this.#begin(cellAt(this.board.pointAt(at)), at.event.button === 2 ? ERASE : this.tool),
      move: (at) => this.#point(cellAt(this.board.pointAt(at))),
      up: ({ event }) => this.#end(event.type !== "pointercancel"),
      leave: () => this.#stroke || this.#point(undefined),
    });
    for (const [d, names] of ["KeyD ArrowRight", "KeyE ArrowUp", "KeyW", "KeyA ArrowLeft", "KeyZ ArrowDown", "KeyX"].entries()) {
      keys.bind(names, { down: () => this.#nudge(d), repeat: true });
    }
    keys.bind("Space KeyS", { down: () => this.#begin(this.#cursor ?? [0, 0], this.tool), up: () => this.#end(true) });
    this.#show(this.draft);
  }

  /**
   * Makes a change that can be undone.
   * @param {Draft} draft
   * @param {boolean} [joined] it is undone with the last change, as the rest of a title is
   */
  change(draft, joined) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return this.#show(draft);
    if (joined) this.drafts.amend(draft);
    else this.drafts.change(draft);
    this.#settle(draft);
  }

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

  /** @param {Draft} draft */
  #settle(draft) {
    this.draft = draft;
    this.#show(draft);
    this.#changed();
  }

  /** @param {Draft} draft */
  #show(draft) {
    clearTimeout(this.#film);
    [this.#film, this.#shown] = [0, draft];
    this.board.reset();
    this.display.show({ view: viewOf(draft), scores: [] }, 0);
  }

  /** The draft as the stroke so far would leave it. */
  #stroked() {
    const draft = structuredClone(this.draft);
    const objection = this.#stroke?.tool.use(draft, this.#stroke.path);
    return { draft: tidy(draft, this.draft), objection };
  }

  /** @type {(cell: Cell, tool: Tool) => void} */
  #begin(cell, tool) {
    if (this.#film) return this.#show(this.draft);
    [this.#cursor, this.#stroke] = [cell, { tool, path: [cell] }];
    this.#show(this.#stroked().draft);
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
    this.#show(this.#stroked().draft);
  }

  /** @param {boolean} keep */
  #end(keep) {
    if (!this.#stroke) return;
    const [before, { tool, path }, { draft, objection }] = [this.draft, this.#stroke, this.#stroked()];
    this.#stroke = undefined;
    if (!keep) return this.#show(before);
    this.change(draft);
    if (objection) say(objection);
    // Cells that are painted over are in plain sight, as is what is erased, or an arm that is pressed to take it off.
    const erased = tool === ERASE || (tool.name === "Pivot" && !(String(path[0]) in draft.grid));
    const lost = losses(before, draft, erased ? path : []).filter((thing) => !/cell|loose/.test(thing));
    sayDropped("That also took away", lost);
  }

  /** @param {CanvasRenderingContext2D} g */
  #drawMarks(g) {
    drawLoose(g, this.#shown);
    if (this.guide) drawGuide(g, this.guide);
    if (this.#cursor) drawCursor(g, this.#cursor);
    if (this.fault && !this.#stroke) drawFault(g, this.fault);
  }
}

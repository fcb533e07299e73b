// The pointer on the board, and the marks that show what a press would do.

import { apart, circle } from "../../frame/paint.js";
import { GREEN, tint } from "./colours.js";
import { along, bearing, casing, cellAt, DIRS, middle, SIXTH, same, step } from "./hex.js";
import { chevron, line, stroke } from "./parts.js";
import { bodyOf, HOOK, ignores, TOOL_NAMES, WRENCH } from "./view.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Point} from "./hex.js" */
/** @import {Pen} from "./parts.js" */
/** @import {Move} from "./view.js" */

const ARM = 2; // a handle, as WRENCH and HOOK are
const HANDLE_REACH = 0.62; // cells

export class Hands {
  tool = HOOK;
  /** @type {Move | undefined} */
  hint;
  /** @type {Point | undefined} */
  #pointer;
  /** @type {{handle: number | undefined, from: Point, tapped: Move | undefined, dragged: boolean} | undefined} */
  #press;
  #busy = false;
  /** The cell that a drag failed to reach, so that no more moves are spent on it. */
  #futile = "";
  #board;
  #act;
  #changed;

  /**
   * @param {LockBoard} board
   * @param {(move: Move) => Promise<string>} act
   * @param {() => void} changed is called when the tool or the marks change
   */
  constructor(board, act, changed) {
    this.#board = board;
    this.#act = act;
    this.#changed = changed;
  }

  /** @param {number} tool */
  take(tool) {
    this.tool = tool;
    this.#changed();
  }

  /** @type {import("../../frame/input.js").PointerBinding} */
  binding = {
    down: (pixel) => {
      if (pixel.event.button !== 0) return;
      const from = this.#board.pointAt(pixel);
      if (!this.#inside(from)) return;
      const handle = this.#handleAt(from);
      [this.#press, this.#futile] = [{ handle, from, tapped: this.#tapAt(from), dragged: false }, ""];
      if (handle !== undefined) this.take(handle === WRENCH ? WRENCH : HOOK);
    },
    move: (pixel) => {
      this.#pointer = this.#board.pointAt(pixel);
      if (this.#press && apart(this.#press.from, this.#pointer) > 0.45) this.#press.dragged = true;
      this.#follow();
      this.#changed();
    },
    up: (pixel) => {
      const press = this.#press;
      this.#press = undefined;
      if (!press || pixel.event.type === "pointercancel") return;
      if (!press.dragged && press.tapped) this.#act(press.tapped);
      else if (press.dragged && press.handle === undefined) this.#act(this.#push(bearing(press.from, this.#board.pointAt(pixel))));
    },
    leave: () => {
      this.#pointer = undefined;
      this.#changed();
    },
  };

  /** The wrench's middle, the hook's and its arm's, by handle. */
  get #handles() {
    return this.#board.view.pieces.slice(0, 2).flatMap(bodyOf);
  }

  /** A press counts only within the frame. @param {Point} point */
  #inside(point) {
    const [{ room, door, hook, wrench }, pressed] = [casing(this.#board.view.size), cellAt(point)];
    return this.#handleAt(point) !== undefined || [...room, door, hook, wrench].some((cell) => same(cell, pressed));
  }

  /** @param {Point} point */
  #handleAt(point) {
    const far = this.#handles.map((cell) => apart(middle(cell), point));
    return Math.min(...far) < HANDLE_REACH ? far.indexOf(Math.min(...far)) : undefined;
  }

  /** @type {(d: number) => Move} */
  #push(d) {
    return { type: TOOL_NAMES[this.tool], dir: DIRS[d] };
  }

  /** A tap takes up the other tool, lets a running wrench run on, or sends the tool in hand that way. @param {Point} point */
  #tapAt(point) {
    const handle = this.#handleAt(point);
    if (handle === undefined || (handle === ARM && this.tool === HOOK)) return this.#push(bearing(middle(this.#handles[this.tool]), point));
    return handle === WRENCH && this.tool === WRENCH && this.#board.view.running ? { type: "wait" } : undefined;
  }

  /** Moves the handle that is held towards the pointer, a move at a time, for as long as that brings it nearer. */
  async #follow() {
    const [handle, to] = [this.#press?.handle, this.#pointer];
    if (this.#busy || handle === undefined || !to || !this.#press?.dragged || String(cellAt(to)) === this.#futile) return;
    const from = middle(this.#handles[handle]);
    const move = handle === ARM ? this.#swing(to) : apart(from, to) > 0.7 && this.#push(bearing(from, to));
    if (!move) return;
    this.#busy = true;
    const refusal = await this.#act(move);
    if (refusal || apart(middle(this.#handles[handle]), to) >= apart(from, to)) this.#futile = String(cellAt(to));
    setTimeout(() => {
      this.#busy = false;
      this.#follow();
    }, 90);
  }

  /** @param {Point} to */
  #swing(to) {
    const [, hub, arm] = this.#handles.map(middle);
    const sixths = (bearing(hub, to) - bearing(hub, arm) + 6) % 6;
    return sixths > 0 && apart(hub, to) > 0.5 && { type: "turn", dir: sixths <= 3 ? "ccw" : "cw" };
  }

  /** @param {Pen} g */
  draw(g) {
    const { view, colours } = this.#board;
    if (view.open) return;
    const cell = this.#handles[this.tool];
    const at = middle(cell);
    const aim = this.#pointer && !this.#press && this.#inside(this.#pointer) ? this.#tapAt(this.#pointer)?.dir : undefined;
    const taken = view.pieces.flatMap(bodyOf);
    circle(g, at.x, at.y, 0.52);
    stroke(g, tint(colours[this.tool], 0, 0.6), 0.035);
    for (const [d, dir] of DIRS.entries()) {
      if (ignores(view, this.#push(d))) continue;
      if (dir !== aim && taken.some((other) => same(other, step(cell, d)))) continue;
      chevron(g, along(d, 1.02, at), d, dir === aim ? 0.26 : 0.14);
      if (dir === aim) stroke(g, "#000a", 0.17);
      stroke(g, tint(colours[this.tool], 8, dir === aim ? 1 : 0.5), dir === aim ? 0.09 : 0.05);
    }
    if (this.hint?.dir) this.#drawHint(g, this.hint.type, this.hint.dir);
  }

  /** @type {(g: Pen, type: string, dir: string) => void} */
  #drawHint(g, type, dir) {
    const [wrench, hub, arm] = this.#handles.map(middle);
    const sense = dir === "ccw" ? 1 : -1;
    const [from, d] = type === "turn" ? [hub, bearing(hub, arm)] : [type === "hook" ? hub : wrench, DIRS.indexOf(dir)];
    for (const [style, width] of /** @type {const} */ ([
      ["#000c", 0.24],
      [GREEN, 0.12],
    ])) {
      if (type === "turn") {
        g.beginPath();
        g.arc(hub.x, hub.y, 1.1, -d * SIXTH, -(d + sense) * SIXTH, sense > 0);
      } else line(g, along(d, 0.4, from), along(d, 1.25, from));
      stroke(g, style, width);
      if (type === "turn") chevron(g, along(d + sense, 1.1, hub), d + 2.35 * sense, 0.32);
      else chevron(g, along(d, 1.25, from), d, 0.32);
      stroke(g, style, width);
    }
  }
}

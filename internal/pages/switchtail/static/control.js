// Turning and swapping, and the figures that are too small to read on the table.

import { button, el, fill, say } from "../../frame/dom.js";
import { holdButton } from "../../frame/input.js";
import { section } from "../../frame/layout.js";
import { TAU } from "../../frame/paint.js";
import { inkOn, metalColor } from "./metal.js";
import { heatWord, isBench, nameOf, swapAt } from "./view.js";
import { ARROW_COLORS } from "./wheels.js";

/** @import {Piece, Point, View, Wheel} from "./view.js" */
/** @import {SmithyBoard} from "./board.js" */
/** @typedef {import("../../frame/play.js").Play<View>} Play */

const MAIN_POINTS = 4; // the first in the list, which never move
const MAX_POINTS = 10; // with those of the benches
const REPEAT = { after: 380, every: 190 }; // milliseconds, while a turn is held
/** @type {Record<string, string>} */
const REFUSALS = {
  nothing_to_swap: "There is no piece at that link. Turn the wheels to bring one.",
  occupied: "Both ends of that link hold a piece.",
};

/**
 * @param {Play} play
 * @param {SmithyBoard} board
 */
export function control(play, board) {
  /** @param {number} dir */
  const turn = (dir) => play.act({ type: "turn", dir });
  /** @param {Point | undefined} point */
  const swap = async (point) => {
    const refusal = point ? await play.act({ type: "swap", point: point.id }) : "";
    if (refusal in REFUSALS) say(REFUSALS[refusal]);
  };
  const swapNumber = (/** @type {number} */ i) => swap(play.frame.view.points[i]);
  const [back, on] = [-1, 1].map((dir) => repeating(() => turn(dir), play.signal));
  play.key("ArrowLeft KeyA", back);
  play.key("ArrowRight KeyD", on);
  for (let i = 0; i < MAX_POINTS; i++) play.key(`Digit${(i + 1) % 10} Numpad${(i + 1) % 10}`, () => swapNumber(i));
  point(play, board, { turn, swap });

  const swaps = Array.from({ length: MAX_POINTS }, (_, i) => el("button", { type: "button", class: "button", click: () => swapNumber(i) }));
  const turners = [
    holdButton("Turn counterclockwise", back, { icon: "counterclockwise", bare: true, id: "counterclockwise" }),
    holdButton("Turn clockwise", on, { icon: "clockwise", bare: true, id: "clockwise" }),
  ];
  for (const [i, node] of turners.entries()) {
    node.classList.add("smithy-turn");
    node.style.color = ARROW_COLORS[i];
  }
  const works = el("ul", { class: "smithy-works" });
  const main = el("div", { class: "smithy-swaps" }, ...swaps.slice(0, MAIN_POINTS));
  const benches = el("div", { class: "smithy-swaps benches" }, ...swaps.slice(MAIN_POINTS));
  fill(play.pad, turners[0], main, turners[1], benches);
  const stop = button("End the hour now", () => play.resign(), { id: "resign" });
  fill(play.panel, section("In the works", works, stop));
  return {
    /** @param {{view: View}} frame */
    update({ view }) {
      for (const [i, node] of swaps.entries()) labelSwap(node, view, view.points[i], Boolean(play.status.result));
      stop.toggleAttribute("hidden", view.fulfilled === 0 || Boolean(play.status.result));
      const rows = worksOf(view);
      fill(works, ...(rows.length ? rows : [el("p", { class: "quiet" }, "Nothing. Swap a piece from the shoppe to the forge.")]));
    },
    /** @param {{dir?: number, point?: string}} action */
    hint(action) {
      board.mark({ hint: action });
      const way = action.dir === 1 ? "clockwise" : "counterclockwise";
      say(action.point ? `Swap at the ${action.point.split("-").map(nameOf).join("–")} link.` : `Turn ${way}.`);
    },
  };
}

/**
 * Runs once when pressed, and then steadily while held. The system's own key repeat is too fast to stop on a spoke.
 * @param {() => unknown} run
 * @param {AbortSignal} signal
 */
function repeating(run, signal) {
  let timer = 0;
  const up = () => clearTimeout(timer);
  const again = (/** @type {number} */ wait) => {
    run();
    up();
    timer = setTimeout(again, wait, REPEAT.every);
  };
  signal.addEventListener("abort", up);
  return { down: () => again(REPEAT.after), up };
}

/**
 * A press on a link swaps, one on the drive wheel turns, and a drag round any wheel turns it a spoke at a time.
 * @param {Play} play
 * @param {SmithyBoard} board
 * @param {{turn: (dir: number) => unknown, swap: (point: Point) => unknown}} moves
 */
function point(play, board, { turn, swap }) {
  /** @type {{wheel?: Wheel, angle: number, turned: boolean} | undefined} */
  let drag;
  play.pointer({
    down({ x, y }) {
      const { wheel, angle } = board.targetAt(x, y);
      drag = { wheel, angle, turned: false };
      board.mark({ pointer: { x, y } });
    },
    move({ x, y }) {
      board.mark({ pointer: { x, y } });
      if (!drag?.wheel) return;
      const step = TAU / drag.wheel.spokes;
      const swept = board.angleAbout(drag.wheel, x, y) - drag.angle;
      const gap = Math.atan2(Math.sin(swept), Math.cos(swept));
      if (Math.abs(gap) < 0.7 * step) return;
      Object.assign(drag, { angle: drag.angle + Math.sign(gap) * step, turned: true });
      turn(Math.sign(gap) * drag.wheel.sense);
    },
    up({ x, y, event }) {
      const { point, dir } = board.targetAt(x, y);
      if (drag && !drag.turned && event.type === "pointerup") {
        if (point) swap(point);
        else if (dir) turn(dir);
      }
      drag = undefined;
    },
    leave: () => matchMedia("(pointer: coarse)").matches || board.mark({ pointer: undefined }),
  });
}

/** @param {Piece | {shape: number}} thing a piece, or an order */
function chip(thing) {
  const node = el("i", { class: "heat" in thing ? "smithy-chip" : "smithy-chip order" }, thing.shape);
  node.style.borderRadius = `${(50 * (thing.shape - 1)) / 9}%`;
  if ("heat" in thing) Object.assign(node.style, { background: metalColor(thing), color: inkOn(thing) });
  return node;
}

/** @type {(node: HTMLButtonElement, view: View, point: Point | undefined, over: boolean) => void} */
function labelSwap(node, view, point, over) {
  const move = point && swapAt(view, point);
  [node.hidden, node.disabled] = [!point, !move || over];
  if (move) {
    const deed = move.order ? `Sell as ${move.order.shape}` : `To ${nameOf(move.to.wheel)}`;
    const detail = isBench(move.to.wheel) ? `from ${move.from.wheel}` : heatWord(move.piece.heat);
    fill(node, chip(move.piece), el("span", {}, deed, el("small", {}, detail)));
  } else if (point) fill(node, el("span", {}, `${point.a.wheel} –`, el("small", {}, nameOf(point.b.wheel))));
}

/** The special orders, then each piece that has left the shoppe. @param {View} view */
function worksOf(view) {
  const about = view.exact ? "" : "~";
  const specials = view.orders.filter(({ special }) => special);
  const pieces = view.pieces.filter(({ fresh }) => !fresh);
  return [
    ...specials.map((order) => el("li", {}, chip(order), el("span", {}, `★ Special order: ${order.movesLeft} moves left`))),
    ...pieces.map((piece) =>
      el(
        "li",
        {},
        chip(piece),
        el("span", {}, nameOf(piece.wheel)),
        el("b", {}, heatWord(piece.heat)),
        el("span", { class: "quiet" }, `quality ${about}${piece.quality}`),
      ),
    ),
  ];
}

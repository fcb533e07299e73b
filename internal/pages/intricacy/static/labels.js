// Words on the board, each with a line to the part that it names.

import { apart, circle, mix, write } from "../../frame/paint.js";
import { isStill } from "./casing.js";
import { along, between, casing } from "./hex.js";
import { flood, line, stroke } from "./parts.js";
import { bodyOf } from "./view.js";

/** @import {Clock} from "../../frame/types.js" */
/** @import {LockBoard} from "./board.js" */
/** @import {Point} from "./hex.js" */
/** @import {Pen} from "./parts.js" */
/** @import {Piece} from "./view.js" */
/** @typedef {{word: string, at: Point}} Label it points at a place in the lock */
/** @typedef {Point & {width: number, height: number}} Box by its middle, in pixels */

const PAPER = "#f6f1e2";
const INK = "#10141c";
const REACHES = [1, 1.4, 1.9, 2.5, 3.2]; // cells, from a part to the middle of its label
const BEARINGS = 16;
/** What it costs to cover each thing, in cells of line. */
const COSTS = { floor: 0.7, mover: 4, named: 12, line: 6, label: 100 };

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/** Specks along the line from a label to its part. @type {(from: Point, to: Point) => Box[]} */
const specks = (from, to) => [0.25, 0.5, 0.75].map((t) => ({ x: mix(from.x, to.x, t), y: mix(from.y, to.y, t), width: 4, height: 4 }));

/**
 * Puts each label near its part, on a wall where it can, so that it hides nothing that matters.
 * @type {(board: LockBoard, labels: Label[], mark: Piece | undefined, clock: Clock, size: number) => (Box & {word: string, to: Point})[]}
 */
function arrange(board, labels, mark, clock, size) {
  const { pieces, springs } = board.view;
  const cell = apart(board.pixelOf([0, 0]), board.pixelOf([1, 0]));
  /** @type {(at: Point, cost: number) => Box & {cost: number}} */
  const spot = (at, cost) => ({ ...at, width: 0.85 * cell, height: 0.85 * cell, cost });
  const walls = new Set(pieces.filter(isStill).flatMap(bodyOf).map(String));
  const floor = casing(board.view.size).room.filter((at) => !walls.has(String(at)));
  const movers = [...pieces.filter((piece) => !isStill(piece)), ...(mark ? [mark] : [])].flatMap(bodyOf);
  movers.push(...springs.flatMap(({ from, to }) => between(from, to)));
  const taken = [
    ...floor.map((at) => spot(board.pixelOf(at), COSTS.floor)),
    ...movers.map((at) => spot(board.pixelOf(at), COSTS.mover)),
    ...labels.map(({ at }) => spot(board.pixelAt(at), COSTS.named)),
  ];
  /** @type {ReturnType<typeof arrange>} */
  const placed = [];
  for (const { word, at } of labels) {
    const [to, width, height] = [board.pixelAt(at), size * (0.58 * word.length + 1), 1.5 * size];
    const boxes = REACHES.flatMap((reach) =>
      Array.from({ length: BEARINGS }, (_, i) => {
        const box = { ...along((6 * i) / BEARINGS, reach * cell, to), width, height };
        const cut = Math.min(box.x, clock.width - box.x) < width / 2 || Math.min(box.y, clock.height - box.y) < height / 2;
        const cost = taken.reduce((sum, other) => sum + (overlap(box, other) ? other.cost : 0), reach + (cut ? COSTS.label : 0));
        const crossed = specks(box, to).some((speck) => placed.some((other) => overlap(speck, other)));
        return { ...box, cost: cost + (crossed ? COSTS.named : 0) };
      }),
    );
    const box = boxes.reduce((best, other) => (other.cost < best.cost ? other : best));
    taken.push({ ...box, width: width + 6, height: height + 6, cost: COSTS.label });
    taken.push(...specks(box, to).map((speck) => ({ ...speck, cost: COSTS.line })));
    placed.push({ ...box, word, to });
  }
  return placed;
}

export class Labels {
  /** @type {Label[]} */
  #labels = [];
  /** A lesson's mark, to be kept clear. @type {Piece | undefined} */
  #mark;
  /** @type {ReturnType<typeof arrange>} */
  #placed = [];
  /** The size of canvas that they were placed for. */
  #placedFor = "";
  #board;

  /** @param {LockBoard} board */
  constructor(board) {
    this.#board = board;
  }

  /** @type {(labels: Label[], mark?: Piece) => void} */
  set(labels, mark) {
    [this.#labels, this.#mark, this.#placedFor] = [labels, mark, ""];
  }

  /** @type {(g: Pen, clock: Clock) => void} */
  draw(g, clock) {
    const size = clock.width < 600 ? 12 : 14;
    if (this.#placedFor !== `${clock.width} ${clock.height}`) {
      this.#placedFor = `${clock.width} ${clock.height}`;
      this.#placed = arrange(this.#board, this.#labels, this.#mark, clock, size);
    }
    for (const { to, ...box } of this.#placed) {
      line(g, box, to);
      stroke(g, "#000a", 3.5);
      stroke(g, PAPER, 1.5);
      circle(g, to.x, to.y, 3);
      stroke(g, "#000a", 2);
      flood(g, PAPER);
    }
    for (const { word, x, y, width, height } of this.#placed) {
      g.beginPath();
      g.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
      stroke(g, "#000a", 2);
      flood(g, PAPER);
      write(g, word, x, y, { size, color: INK, weight: 600, maxWidth: width - size / 2 });
    }
  }
}

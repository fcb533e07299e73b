// A Switchtail bot to start from. It forges nothing: it lifts pieces onto a bench, and drops them on orders.
//
// Try it:  playfield play switchtail --agent . --show
// Rules:   playfield games switchtail
//
// The program is started afresh for each game. Print with console.error.

import { play } from "./turns.mjs";

/**
 * The parts of the observation that this bot reads.
 * @typedef {{wheel: string, position: number}} Place
 * @typedef {object} Observation
 * @property {{id: string, a: Place, b: Place}[]} points where two wheels meet
 * @property {(Place & {shape: number})[]} pieces
 * @property {{position: number, shape: number}[]} orders on the shoppe
 */

/**
 * The piece at one end of a swap point, if there is one.
 * @param {Observation} obs
 * @param {Place} end
 */
function pieceAt(obs, end) {
  return obs.pieces.find((piece) => piece.wheel === end.wheel && piece.position === end.position);
}

/** @param {Observation} obs */
function getAction(obs) {
  // The benches move about, but bench1 always meets the shoppe.
  const [point] = obs.points.filter(({ id }) => id === "shoppe-bench1");
  const swap = { type: "swap", point: point.id };
  const onShoppe = pieceAt(obs, point.a);
  const onBench = pieceAt(obs, point.b);
  if (onShoppe && !onBench) return swap; // each piece that leaves the shoppe brings an order

  // An order pays by how near the piece is to its shape.
  // To do better: heat a piece on the forge, and let the anvil hammer it to that shape.
  const order = obs.orders.find(({ position }) => position === point.a.position);
  if (order && onBench && !onShoppe) {
    const nearest = Math.min(...obs.orders.map(({ shape }) => Math.abs(shape - onBench.shape)));
    if (Math.abs(order.shape - onBench.shape) === nearest) return swap;
  }
  return { type: "turn", dir: 1 };
}

await play(getAction);

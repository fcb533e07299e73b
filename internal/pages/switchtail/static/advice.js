// The reason for a hint.

import { blowWords, heatWord, isCool, ORANGE, WORKABLE } from "./heat.js";
import { shapeWords } from "./shapes.js";
import { movesOf } from "./telling.js";
import { nameOf, orderOf, pieceOf, wheelOf } from "./view.js";

/** @import {Piece, View, Way} from "./view.js" */
/** @typedef {Way & {working: boolean, shaped: boolean}} Advice `shaped`: one more blow would not make the piece worth more */

/** Why to turn, with a piece on the forge or the anvil. @type {(view: View, piece: Piece, dir: number, shaped: boolean) => string} */
function whyTurn(view, { wheel, position, heat, shape }, dir, shaped) {
  if (wheel === "forge") {
    return heat < ORANGE && !shaped
      ? `the ${shape} is ${heatWord(heat)}, still short of orange, where blows work best`
      : `the ${shape} must get to a free link to leave the fire`;
  }
  const { sense, spokes } = wheelOf(view, wheel);
  const spared = view.struck.includes((position + dir * sense + spokes) % spokes);
  if (shaped)
    return `the ${shapeWords(shape)} is worth keeping, and must get to a link${spared ? "; the hammer spares the place that it moves to" : ""}`;
  if (heat < WORKABLE) return `the ${shape} has cooled to ${heatWord(heat)}, and must get to a link to leave the anvil`;
  if (spared) return `this keeps the ${shape} near a link, though the hammer will spare it this move`;
  return `the hammer may strike the ${shape} there, and at ${heatWord(heat)} it is ${heat < 65 ? `hot enough: ${blowWords(heat)}` : "still cooling toward orange"}`;
}

/** Why to take a piece to a wheel. @type {(view: View, piece: Piece, wheel: string, advice: Advice) => string} */
function whyCarry(view, piece, wheel, { working, shaped }) {
  const { heat } = piece;
  if (wheel === "forge")
    return working
      ? "a short heat now keeps it near orange, and wastes less than a long one"
      : "it will pay more once it is heated and hammered";
  if (wheel === "anvil" && working)
    return shaped ? "that gets it out of the fire" : `it is ${heatWord(heat)}, and more fire would only wear it`;
  if (wheel === "bucket") return "that cools it at once, out of the hammer’s reach";
  if (piece.fresh) return "a piece that leaves the shoppe brings an order";
  return `${shaped ? "its shape is worth keeping, and " : ""}there it can ${isCool(heat, view.exact) ? "wait" : "cool"} unharmed`;
}

/** @type {(view: View, advice: Advice) => string} */
export function tellAdvice(view, advice) {
  const [piece, order, [first]] = [pieceOf(view, advice.piece), orderOf(view, advice.order), advice.actions];
  if (piece && order) {
    const why = order.special
      ? "a special order pays double, but lapses"
      : order.shape === piece.shape
        ? "it is the shape ordered"
        : "no other sale in reach pays better";
    return `Sell the ${piece.shape} to the order for ${shapeWords(order.shape)}, for about ${advice.pay} in ${movesOf(advice)}: ${why}.`;
  }
  if (piece && advice.to)
    return `Take the ${piece.shape} to the ${nameOf(advice.to.wheel)}: ${whyCarry(view, piece, advice.to.wheel, advice)}.`;
  if (!piece || !("dir" in first))
    return `Turn for ${movesOf(advice)}: nothing is ready to sell, and meanwhile metal cools and orders come.`;
  const way = first.dir > 0 ? "clockwise" : "counterclockwise";
  return `Turn ${way}: ${whyTurn(view, piece, first.dir, advice.shaped)}.${advice.shaped ? "" : " The Hold button makes such moves for you."}`;
}

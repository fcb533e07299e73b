// The lesson: a short hour in which each step is told. It goes by the table alone, so it follows a learner who strays.

import { heatWord, isCool } from "./heat.js";
import { isReady, isShaped, workOf } from "./rock.js";
import { shapeWords } from "./shapes.js";
import { goalOf } from "./view.js";

/** @import {Setup} from "../../frame/types.js" */
/** @import {Piece, View} from "./view.js" */
/** @typedef {{words: string, next?: string, piece?: number}} Step `next` is the id of a button, and `piece` one to take in hand */

/** @type {Setup} */
export const LESSON = { seed: 363, options: { pieces: 2 } }; // a 6 and a 7, and a first order for 3
const MOST_PIECES = 3;

/** @param {View} view */
export const isLesson = ({ piecesLeft, fulfilled, shattered }) => piecesLeft + fulfilled + shattered <= MOST_PIECES;

/** @type {(view: View) => Step} */
function choose({ pieces, piecesLeft, fulfilled, shattered }) {
  // A piece already begun comes first, and then the one that needs the fewest blows, but some.
  const effort = (/** @type {Piece} */ { fresh, shape }) => (fresh ? (shape > 5 ? shape : 11) : 0);
  const [{ id, shape, fresh }] = pieces.toSorted((a, b) => effort(a) - effort(b));
  const why = fulfilled + shattered ? `${piecesLeft} to go.` : "Each piece shows its shape, from 10 (circular) down to 1 (square).";
  return { words: `${fresh ? why : ""} Press the ringed ${shape} to take it in hand.`.trim(), piece: id };
}

/** @type {(view: View, piece: Piece) => Step} */
function shapeIt(view, piece) {
  const { wheel, heat, fired } = piece;
  const goal = `shape ${shapeWords(goalOf(view, piece))}`;
  if (wheel === "forge") {
    return isReady(view, piece)
      ? { words: "It is hot enough, and every move in the fire wears it. Press “To anvil”.", next: "anvil" }
      : {
          words: `An order wants ${goal}. Fire rounds and wears metal, but blows need it orange. Keep “Hold to heat” pressed until it stops.`,
          next: "rock",
        };
  }
  if (workOf(view, piece) === "hammer") {
    return {
      words: `Keep “Hold to hammer” pressed until it stops at ${goal}. Each good blow takes 1 off, and a dip in the fire keeps it orange.`,
      next: "rock",
    };
  }
  const next = wheel === "bucket" ? "anvil" : "forge";
  const why = fired ? `It is not yet ${goal}, and ${heatWord(heat)} metal is too cool for blows.` : "Only hot metal can be shaped.";
  return {
    words: `${why} Press “To ${next}”.`,
    next,
  };
}

/** @type {(view: View, piece: Piece) => Step} */
function sellIt(view, piece) {
  const { wheel, heat, shape } = piece;
  if (wheel === "forge" || (wheel === "anvil" && !isCool(heat, view.exact))) {
    const fits = view.orders.some((order) => order.shape === shape);
    const why = fits
      ? `Shape ${shapeWords(shape)}, as ordered!`
      : goalOf(view, piece) < shape
        ? "It is too worn for more."
        : "That is square enough.";
    return { words: `${why} Press “To shoppe”, where it can cool for nothing. The bucket is quicker, but costs quality.`, next: "shoppe" };
  }
  if (!isCool(heat, view.exact))
    return { words: "A hot piece sells for half. Keep “Hold to cool” pressed until it is black.", next: "rock" };
  return { words: "It is cool. Press “Sell”, or the order itself, and it will be carried there.", next: "sell" };
}

/**
 * What a learner should do next.
 * @param {View} view an hour that is not over
 * @param {Piece | undefined} piece the one in hand
 * @returns {Step}
 */
export function stepOf(view, piece) {
  if (!piece) return choose(view);
  if (piece.fresh)
    return { words: "Press “To forge”. The wheels turn until the piece can cross a blue link, and an order comes in.", next: "forge" };
  return isShaped(view, piece) ? sellIt(view, piece) : shapeIt(view, piece);
}

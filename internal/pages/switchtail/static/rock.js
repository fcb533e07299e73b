// Rocking a piece to and fro while a button is held: in the fire, under the hammer, or to let it cool.

import { heatWord, isCool, ORANGE, WORKABLE } from "./heat.js";
import { shapeWords } from "./shapes.js";
import { goalOf, pieceOf, turn, wheelOf } from "./view.js";

/** @import {Hand} from "./hand.js" */
/** @import {Piece, View} from "./view.js" */
/** @typedef {"heat" | "hammer" | "cool"} Work */

const STOKE = 8; // the heat that a move on the forge adds, on average
const LEASH = 2; // positions that a piece may stray from its link
/** Milliseconds to a move: slow enough to let go in time. @type {Record<Work, number>} */
const PACE = { heat: 420, hammer: 420, cool: 150 };

/**
 * Positions from a piece to its wheel's end of a link, the shorter way, positive if that is clockwise.
 * @type {(view: View, piece: Piece, link: string) => number}
 */
function gapTo(view, { wheel, position }, link) {
  const { spokes } = wheelOf(view, wheel);
  const end = view.points.flatMap(({ id, a, b }) => (id === link ? [a, b] : [])).find((place) => place.wheel === wheel);
  return ((((end?.position ?? position) - position + 1.5 * spokes) % spokes) - spokes / 2) | 0;
}

/** What rocking a piece would do for it. @type {(view: View, piece: Piece) => Work | undefined} */
export function workOf(view, { wheel, heat }) {
  if (wheel === "forge") return "heat";
  if (wheel === "anvil" && heat >= WORKABLE) return "hammer";
  return isCool(heat, view.exact) ? undefined : "cool";
}

/** A piece on the forge would be orange by the time that it reached the anvil. @type {(view: View, piece: Piece) => boolean} */
export const isReady = (view, piece) => piece.heat + STOKE * Math.abs(gapTo(view, piece, "forge-anvil")) >= ORANGE;

/** Why some work is done, or "". @type {(view: View, piece: Piece, work: Work) => string} */
function doneWith(view, piece, work) {
  if (work === "heat") return isReady(view, piece) ? "Hot enough. Take it to the anvil before the fire wears it further." : "";
  if (work === "cool") return isCool(piece.heat, view.exact) ? "It is cool enough to sell." : "";
  if (view.orders.some(({ shape }) => shape === piece.shape)) return `An order wants this ${shapeWords(piece.shape)}. Take it off to cool.`;
  if (piece.shape === 1) return "It is square, and blows can do no more. Take it off to cool.";
  return piece.heat < WORKABLE ? `It has cooled to ${heatWord(piece.heat)}, and blows no longer work. Heat it again.` : "";
}

/**
 * The dir to turn. A piece keeps near the link that it will leave by. On the anvil it seeks the places that the hammer
 * may strike next, or when it is only cooling, those that it will spare.
 * @type {(view: View, piece: Piece, work: Work) => number}
 */
function dirOf(view, piece, work) {
  const { sense, spokes } = wheelOf(view, piece.wheel);
  if (piece.wheel !== "forge" && piece.wheel !== "anvil") return view.move % 2 ? 1 : -1;
  const nearlyDone = piece.wheel === "anvil" && piece.shape - goalOf(view, piece) <= 1;
  const gap = gapTo(view, piece, nearlyDone ? "shoppe-anvil" : "forge-anvil");
  const toward = gap < 0 ? -1 : 1;
  const good = (/** @type {number} */ step) =>
    Math.abs(gap - step) <= LEASH && view.struck.includes((piece.position + step + spokes) % spokes) === (work === "cool");
  return sense * (piece.wheel === "anvil" && !good(toward) && good(-toward) ? -toward : toward);
}

/**
 * Rocks the piece in hand from `down` until `up`, or until its work comes to be done. A second press carries on.
 * @param {Hand} hand
 */
export function rocking(hand) {
  let rocks = false;
  return {
    async down() {
      const { piece: first, view: start } = hand;
      const work = first && workOf(start, first);
      if (!work || hand.busy) return;
      let before = doneWith(start, first, work);
      rocks = true;
      await hand.work((view) => {
        const piece = pieceOf(view, first.id);
        const done = piece ? doneWith(view, piece, work) : "It shattered.";
        if (!piece || (done && done !== before)) return done;
        before = done;
        return { action: turn(dirOf(view, piece, work)), millis: PACE[work] };
      });
      rocks = false;
    },
    up() {
      if (rocks) hand.stop();
      rocks = false;
    },
  };
}

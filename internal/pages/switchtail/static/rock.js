// Rocking a piece to and fro while a button is held: in the fire, under the hammer, or to let it cool.

import { isCool, ORANGE, RED, WORKABLE } from "./heat.js";
import { shapeWords } from "./shapes.js";
import { TAKE_ONE } from "./telling.js";
import { goalOf, pieceOf, swapAt, turn, wheelOf } from "./view.js";

/** @import {Hand} from "./hand.js" */
/** @import {Action, Piece, View} from "./view.js" */
/** @typedef {"heat" | "hammer" | "cool"} Work */

const WORN = 48; // quality at which another heat costs more than it gains
const JUNCTION = "forge-anvil";
const STOKE = 8; // the heat that a move on the forge adds, on average
const DULL = 45; // the heat under which a piece dips into the fire
const LEASH = 2; // positions that a piece may stray from its link
/** Milliseconds to a move: slow enough to let go in time. @type {Record<Work, number>} */
const PACE = { heat: 420, hammer: 340, cool: 150 };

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
  if (wheel === "anvil" && heat >= RED) return "hammer";
  return isCool(heat, view.exact) ? undefined : "cool";
}

/** A piece on the forge would be orange by the time that it reached the anvil. @type {(view: View, piece: Piece) => boolean} */
export const isReady = (view, piece) => piece.heat + STOKE * Math.abs(gapTo(view, piece, JUNCTION)) >= ORANGE;

/** More blows would bring a piece no nearer to any order, or are not worth their wear. @type {(view: View, piece: Piece) => boolean} */
export const isShaped = (view, piece) => goalOf(view, piece) === piece.shape || piece.quality <= WORN;

/** Why some work is done, or "". @type {(view: View, piece: Piece, work: Work) => string} */
function doneWith(view, piece, work) {
  if (work === "heat") return isReady(view, piece) ? "Hot enough. Take it to the anvil before the fire wears it further." : "";
  if (work === "cool") return isCool(piece.heat, view.exact) ? "It is cool enough to sell." : "";
  if (view.orders.some(({ shape }) => shape === piece.shape)) return `An order wants this ${shapeWords(piece.shape)}. Take it off to cool.`;
  if (goalOf(view, piece) === piece.shape) return "No order wants it any squarer. Take it off to cool.";
  return piece.quality <= WORN ? "It is too worn to gain by more blows. Take it off to cool." : "";
}

/**
 * The next move of some work. A piece keeps near the link that it will leave by. Under the hammer it seeks the places
 * that may be struck, and dips into the fire when it dulls, since short heats waste least.
 * @type {(view: View, piece: Piece, work: Work) => Action}
 */
function moveOf(view, piece, work) {
  const { wheel, heat, position } = piece;
  if (wheel !== "forge" && wheel !== "anvil") return turn(view.move % 2 ? 1 : -1);
  const nearlyDone = wheel === "anvil" && piece.shape - goalOf(view, piece) <= 1;
  const dull = heat < (nearlyDone ? WORKABLE : DULL); // the last blow should fall near the way out
  const crossing = work === "hammer" && (wheel === "anvil" ? dull : heat >= WORKABLE);
  const gap = gapTo(view, piece, nearlyDone && !crossing ? "shoppe-anvil" : JUNCTION);
  const free = view.points.some((point) => point.id === JUNCTION && swapAt(view, point));
  if (crossing && gap === 0 && free) return { type: "swap", point: JUNCTION };
  const { sense, spokes } = wheelOf(view, wheel);
  const toward = gap < 0 ? -1 : 1;
  const good = (/** @type {number} */ step) =>
    Math.abs(gap - step) <= LEASH && view.struck.includes((position + step + spokes) % spokes) === (work === "cool");
  return turn(sense * (wheel === "anvil" && !crossing && !good(toward) && good(-toward) ? -toward : toward));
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
      if (hand.refuses()) return;
      if (!work)
        return hand.tell(first ? "It is cold. Rocking heats a piece on the forge, hammers a hot one on the anvil, or cools it." : TAKE_ONE);
      let before = doneWith(start, first, work);
      rocks = true;
      await hand.work((view) => {
        const piece = pieceOf(view, first.id);
        const done = piece ? doneWith(view, piece, work) : "";
        if (!piece || (done && done !== before)) return done;
        before = done;
        return { action: moveOf(view, piece, work), millis: PACE[work] };
      });
      rocks = false;
    },
    up() {
      if (rocks) hand.stop();
      rocks = false;
    },
  };
}

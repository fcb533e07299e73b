// Words for a piece, for what a way will cost, and for what a sale paid.

import { count } from "../../frame/dom.js";
import { blowWords, heatWord, RED } from "./heat.js";
import { shapeWords } from "./shapes.js";
import { isBench, nameOf, orderOf, pieceOf } from "./view.js";

/** @import {Gain} from "../../frame/types.js" */
/** @import {Fate, Order, Outlook, Pay, Piece, View, Way} from "./view.js" */

const FULL_QUALITY = 128;
const QUALITY_STEP = 16; // to which the page is served it

export const TAKE_ONE = "First press a piece, to take it in hand.";

/** @param {Way} way */
export const movesOf = ({ actions }) => count(actions.length, "move");

/** @type {(view: View, piece: Piece) => string} */
export const qualityOf = ({ exact }, { quality, fresh }) => `quality ${exact || fresh ? "" : "about "}${quality}`;

/** @type {(view: View, piece: Piece) => string} */
export function tellPiece(view, piece) {
  const blows = piece.wheel === "forge" || piece.wheel === "anvil" ? `: ${blowWords(piece.heat)}` : "";
  return `Shape ${shapeWords(piece.shape)}, ${qualityOf(view, piece)}, ${heatWord(piece.heat)}${blows}.`;
}

/** @param {View} view */
export function tellWanted({ orders }) {
  const shapes = [...new Set(orders.map(({ shape }) => shape))].sort((a, b) => a - b);
  return shapes.length ? `Orders want ${shapes.join(", ")}.` : "";
}

/** Why a piece has no way to a kind of wheel, to "sell" or to a "link". @type {(view: View, piece: Piece | undefined, errand: string) => string} */
export function whyNot({ orders }, piece, errand) {
  if (!piece) return TAKE_ONE;
  const here = nameOf(piece.wheel);
  if (errand === here) return `It is on the ${here} already.`;
  if (errand === "link") return `That link has no free way from the ${here}.`;
  if (errand !== "sell") return `No link with a free spoke leads straight from the ${here} to the ${errand}.`;
  if (!orders.length) return "There is no order yet. One comes when a piece first leaves the shoppe.";
  const working = here === "forge" || (here === "anvil" && piece.heat >= RED);
  return working
    ? "It might change shape on the way to an order. Take it to a bench or the shoppe first."
    : "No way to an order is free now.";
}

/** @param {Order} order */
export const tellOrder = ({ shape, special, movesLeft }) =>
  `${special ? "A special" : "An"} order for shape ${shapeWords(shape)}${special ? `, with ${count(movesLeft, "move")} left` : ""}.`;

/**
 * What some moves will do to a piece, or "" if nothing.
 * @type {(was: Piece, fate: Fate, sold: boolean) => string}
 */
function tellFate(was, { heat, loss, reshapes, shatters }, sold) {
  /** @type {(verb: string, ...changes: (string | false)[]) => string | false} */
  const clause = (verb, ...changes) => changes.some(Boolean) && `${verb} ${changes.filter(Boolean).join(" and ")}`;
  const should = clause("should", !sold && heat !== was.heat && `be ${heatWord(heat)}`, loss > 0 && `lose about ${loss} quality`);
  const may = clause("may", reshapes >= 10 && `change shape (${reshapes}%)`, shatters > 0 && `shatter (${shatters}%)`);
  return [should, may].filter(Boolean).join(", and ");
}

/**
 * Says what a way does and, once its outlook is known, what it costs.
 * @param {View} view
 * @param {Way} way
 * @param {Outlook} [outlook]
 */
export function tellWay(view, way, outlook) {
  const order = orderOf(view, way.order);
  const byBench = way.actions.some((action) => "point" in action && action.point.includes("bench"));
  const deed = order
    ? `Sell as a ${shapeWords(order.shape)}${way.pay === undefined ? "" : ` for about ${way.pay}`}${byBench ? ", by way of a bench" : ""}`
    : way.to
      ? `To ${isBench(way.to.wheel) ? "a" : "the"} ${nameOf(way.to.wheel)}`
      : "Turn the wheels";
  const fates = (outlook?.pieces ?? []).flatMap((fate) => {
    const [was, carried] = [pieceOf(view, fate.id), fate.id === way.piece];
    const words = was && (carried || fate.loss > 0) && tellFate(was, fate, carried && Boolean(order));
    return words ? [`${carried ? "It" : `The ${was.shape} on the ${nameOf(was.wheel)}`} ${words}.`] : [];
  });
  const lapses = outlook && view.orders.some(({ id }) => !outlook.orders.some((open) => open.id === id));
  const costs = [...fates, ...(lapses ? ["A special order lapses."] : [])];
  return [`${deed}: ${movesOf(way)}.`, ...(costs.length || !outlook ? costs : ["No piece is harmed."])].join(" ");
}

/**
 * The quality that a sale was reckoned from. The page is served it rounded, but the points tell it, or nearly.
 * @type {(pay: Pay, exact: boolean) => string}
 */
function soldQuality({ points, quality, movesLeft, combo, quarters, hot, special }, exact) {
  const payOf = (/** @type {number} */ q) => (((q + movesLeft + combo) * quarters) >> (hot ? 3 : 2)) * (special ? 2 : 1);
  const near = exact ? [quality] : Array.from({ length: QUALITY_STEP }, (_, i) => quality - QUALITY_STEP / 2 + i);
  const fitting = near.filter((q) => q > 0 && q <= FULL_QUALITY && payOf(q) === points);
  return `quality ${fitting.length > 1 ? "about " : ""}${fitting[0]}`;
}

/**
 * Says how a sale came to its points.
 * @type {(pay: Pay, shape: number, exact: boolean) => string}
 */
export function tellPay(pay, shape, exact) {
  const { movesLeft, combo, wanted, quarters, hot, special } = pay;
  const sum = [soldQuality(pay, exact), special && `${count(movesLeft, "move")} left`, combo > 0 && `combo ${combo}`];
  const fit = quarters < 4 && `×${"¼½¾"[quarters - 1]} for shape ${shape}, not ${wanted}`;
  return [sum.filter(Boolean).join(" + "), fit, hot && "×½ hot", special && "×2"].filter(Boolean).join(", ");
}

/** @type {(view: View) => Gain[]} */
export function gainsOf({ events, exact }) {
  return events.flatMap(
    /** @returns {Gain[]} */
    ({ type, pay, shape = 0 }) => {
      if (type === "shattered") return [{ why: "A piece shattered", bad: true }];
      if (type === "orderVanished") return [{ why: "A special order lapsed", bad: true }];
      if (!pay) return [];
      const why = pay.special ? "Special order" : pay.quarters === 4 ? "Exact order" : "Rough order";
      return [{ why, points: pay.points, detail: tellPay(pay, shape, exact) }];
    },
  );
}

// Reading Switchtail's observation. Lengths are in table units, and a wheel's positions count clockwise.

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {Spot & {radius: number, angle: number}} Disc */
/** @typedef {Disc & {id: string, spokes: number, sense: number, offset: number}} Wheel */
/** @typedef {{wheel: string, position: number}} Place */
/** @typedef {{id: string, a: Place, b: Place}} Point */
/** @typedef {Place & {id: number, shape: number, heat: number, quality: number, fresh: boolean}} Piece */
/** @typedef {{id: number, position: number, shape: number, special: boolean, movesLeft: number}} Order */
/**
 * @typedef {object} Pay
 * @property {number} points
 * @property {number} quality
 * @property {number} movesLeft
 * @property {number} combo
 * @property {number} wanted
 * @property {number} quarters
 * @property {boolean} hot
 * @property {boolean} special
 */
/** @typedef {{type: string, dir?: number, piece?: number, from?: Place, at?: Place, shape?: number, pay?: Pay}} Happening */
/**
 * @typedef {object} View
 * @property {number} move
 * @property {number} piecesLeft
 * @property {number} fulfilled
 * @property {number} shattered
 * @property {number} rank
 * @property {boolean} exact
 * @property {number} combo
 * @property {Wheel[]} wheels
 * @property {Point[]} points
 * @property {Piece[]} pieces
 * @property {Order[]} orders
 * @property {number[]} struck
 * @property {Happening[]} events
 * @property {{width: number, height: number, drive: Disc, arrows: boolean, spokeColours: boolean}} table
 * @property {{grade: string, meanQuality: number}} [result]
 */

export const HOT = 10; // heat above this halves a sale

/** @param {string} id */
export const isBench = (id) => id.startsWith("bench");
/** @param {string} id */
export const nameOf = (id) => (isBench(id) ? "bench" : id);
/** @type {(view: View, id: string) => Wheel} */
export const wheelOf = (view, id) => /** @type {Wheel} */ (view.wheels.find((wheel) => wheel.id === id));
/** @type {(view: View, place: Place) => Piece | undefined} */
const pieceAt = (view, { wheel, position }) => view.pieces.find((piece) => piece.wheel === wheel && piece.position === position);
/** @type {(view: View, place: Place) => Order | undefined} */
const orderAt = (view, place) => view.orders.find(({ position }) => place.wheel === "shoppe" && position === place.position);

/** The radius of a wheel's pockets. @param {string} id */
export const pocketOf = (id) => (isBench(id) ? 14.5 : id === "shoppe" ? 24.5 : 27);

/** A position's bearing from its wheel's centre, as a canvas angle. @type {(wheel: Wheel, position: number) => number} */
export const bearing = (wheel, position) => ((wheel.angle - 90 + (360 * position) / wheel.spokes) * Math.PI) / 180;

/**
 * The middle of a pocket, or a spot some way in from it.
 * @param {Wheel} wheel
 * @param {number} position it need not be whole
 * @returns {Spot}
 */
export function spotOf(wheel, position, inward = 0) {
  const reach = (isBench(wheel.id) ? 29 : wheel.radius - 14 - pocketOf(wheel.id)) - inward;
  return { x: wheel.x + reach * Math.cos(bearing(wheel, position)), y: wheel.y + reach * Math.sin(bearing(wheel, position)) };
}

/**
 * What a swap at a point would move, if anything.
 * @param {View} view
 * @param {Point} point
 */
export function swapAt(view, { a, b }) {
  const [first, second] = [pieceAt(view, a), pieceAt(view, b)];
  if (first && !second) return { piece: first, from: a, to: b, order: orderAt(view, b) };
  if (second && !first) return { piece: second, from: b, to: a, order: orderAt(view, a) };
  return undefined;
}

/** A smith's word for a heat. @param {number} heat */
export function heatWord(heat) {
  if (heat <= HOT) return heat > 0 ? "cool" : "cold";
  if (heat <= 35) return heat < 25 ? "warm" : "red";
  if (heat < 65) return heat < 55 ? "orange" : "yellow";
  return heat < 85 ? "too hot" : "white hot";
}

/**
 * Says how a sale came to its points.
 * @param {Pay} pay
 * @param {number} shape of the piece
 */
function termsOf({ quality, movesLeft, combo, wanted, quarters, hot, special }, shape, exact = false) {
  const sum = [`quality ${exact ? "" : "~"}${quality}`, special && `${movesLeft} moves left`, combo > 0 && `combo ${combo}`];
  const fit = quarters === 4 ? "exact shape" : `×${"¼½¾"[quarters - 1]} for shape ${shape}, not ${wanted}`;
  return [sum.filter(Boolean).join(" + "), fit, hot && "×½ hot", special && "×2"].filter(Boolean).join(", ");
}

/** @type {(view: View) => import("../../frame/types.js").Gain[]} */
export function gainsOf({ events, exact }) {
  return events.flatMap(
    /** @returns {import("../../frame/types.js").Gain[]} */
    ({ type, pay, shape = 0 }) => {
      if (type === "shattered") return [{ why: "A piece shattered", bad: true }];
      if (type === "orderVanished") return [{ why: "A special order lapsed", bad: true }];
      if (!pay) return [];
      const why = pay.special ? "Special order" : pay.quarters === 4 ? "Exact order" : "Rough order";
      return [{ why, points: pay.points, detail: termsOf(pay, shape, exact) }];
    },
  );
}

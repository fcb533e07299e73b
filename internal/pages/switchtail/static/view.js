// Reading Switchtail's observation. Lengths are in table units, and a wheel's positions count clockwise.

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {Spot & {radius: number, angle: number}} Disc */
/** @typedef {Disc & {id: string, spokes: number, sense: number, offset: number}} Wheel */
/** @typedef {{wheel: string, position: number}} Place */
/** @typedef {{id: string, a: Place, b: Place}} Point */
/** @typedef {Place & {id: number, shape: number, heat: number, quality: number, fresh: boolean, fired: boolean}} Piece */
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
 * @property {number} forged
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
 * @property {string} [standing]
 */
/** @typedef {{name: string, sold: number, score: number, forged: number, moves: number}} Standing */
/** @typedef {{standings: Standing[]}} Scene */
/** @typedef {import("../../frame/play.js").Play<View>} Play */

/** @typedef {{type: "turn", dir: number} | {type: "swap", point: string}} Action */
/**
 * The moves that one gesture makes. The fields after `actions` tell of the last of them, if that is a swap.
 * @typedef {{actions: Action[], piece?: number, to?: Place, order?: number, pay?: number}} Way
 */
/** @typedef {Piece & {loss: number, reshapes: number, shatters: number}} Fate a piece after a way; its odds are in percent */
/** @typedef {{pieces: Fate[], orders: Order[]}} Outlook */

/** @param {string} id */
export const isBench = (id) => id.startsWith("bench");
/** @param {string} id */
export const nameOf = (id) => (isBench(id) ? "bench" : id);
/** @type {(view: View, id: string) => Wheel} */
export const wheelOf = (view, id) => /** @type {Wheel} */ (view.wheels.find((wheel) => wheel.id === id));
/** @type {(view: View, id: number | undefined) => Piece | undefined} */
export const pieceOf = (view, id) => view.pieces.find((piece) => piece.id === id);
/** @type {(view: View, id: number | undefined) => Order | undefined} */
export const orderOf = (view, id) => view.orders.find((order) => order.id === id);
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

/**
 * The shape to hammer a piece to: the nearest that an order wants and that blows can reach, or else its own.
 * @param {View} view
 * @param {Piece} piece
 */
export function goalOf({ orders }, { shape }) {
  const reachable = orders.map((order) => order.shape).filter((wanted) => wanted <= shape);
  return reachable.length ? Math.max(...reachable) : shape;
}

/** @type {(dir: number) => Action} */
export const turn = (dir) => ({ type: "turn", dir });

/** The id of the link that a way ends by crossing. @param {Way} way */
export function linkOf({ actions }) {
  const last = actions.at(-1);
  return last?.type === "swap" ? last.point : undefined;
}

/** @type {(a: Spot, b: Spot, t: number) => Spot} */
export const along = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

// Reading Wispbind's observation. Angles are in AU, 3600 to the turn, and radii in RU.

/** @typedef {{start: number, width: number}} Seam */
/**
 * @typedef {object} Shade
 * @property {number} id
 * @property {number} r
 * @property {number} thick
 * @property {number} v
 * @property {number} spin
 * @property {number} iris
 * @property {number} ticksToImpact
 * @property {boolean} mercied
 * @property {number[]} grazed
 * @property {boolean} split
 * @property {Seam[]} seams
 */
/**
 * @typedef {object} View
 * @property {"waiting" | "playing" | "breather" | "done"} phase
 * @property {number} tick
 * @property {number} stage
 * @property {number} theta
 * @property {number[]} offsets
 * @property {number} sparks
 * @property {boolean} sparkSpent
 * @property {number} chain
 * @property {number} multiplier
 * @property {number} score
 * @property {number} mercy
 * @property {number} breatherTicks
 * @property {number} shadesLeft
 * @property {Shade[]} shades
 */

export const TURN = 3600;
export const STEP = 72;
export const RING = 480;
export const SPAWN = 784;
const HALF_WIDTH = 34;

/** @param {number} angle */
export const norm = (angle) => ((angle % TURN) + TURN) % TURN;
/** The short way round from one angle to another. @type {(from: number, to: number) => number} */
export const between = (from, to) => norm(to - from + TURN / 2) - TURN / 2;
/** @type {(view: View, theta?: number) => number[]} */
export const wispsOf = (view, theta = view.theta) => [0, ...view.offsets].map((offset) => theta + offset);
/** Whether a wisp is in line with a seam as it stands. @type {(shade: Shade, angle: number) => boolean} */
export const linedUp = (shade, angle) => shade.seams.some(({ start, width }) => norm(angle - start - HALF_WIDTH) <= width - 2 * HALF_WIDTH);

/**
 * What became of the innermost shade between two frames.
 * @param {View} view
 * @param {View} before
 * @returns {{shade: Shade, fate: "cleared" | "broke" | "spared"} | undefined}
 */
export function passing(view, before) {
  const [shade] = before.shades;
  if (!shade || view.shades.some(({ id }) => id === shade.id)) return undefined;
  return { shade, fate: view.mercy > before.mercy ? "broke" : view.chain > before.chain ? "cleared" : "spared" };
}

/** @type {(view: View, before: View) => boolean} */
export const stageEnded = (view, before) => before.shadesLeft > 0 && view.shadesLeft === 0 && view.sparks > 0;

/**
 * Names the parts of a rise in the score.
 * @param {View} view
 * @param {View} before
 */
export function gainsOf(view, before) {
  /** @type {import("../../frame/types.js").Gain[]} */
  const gains = [];
  const { shade, fate } = passing(view, before) ?? {};
  if (fate === "broke")
    gains.push({ why: "Glass took a spark", detail: before.chain > 0 ? `chain of ${before.chain} lost` : "", bad: true });
  if (shade && fate === "cleared") {
    const grazes = shade.grazed.length;
    if (grazes) gains.push({ why: "Graze", points: 10 * grazes, detail: grazes > 1 ? `${grazes} wisps` : "" });
    if (shade.split) gains.push({ why: "Split", points: 15, detail: "different seams" });
    gains.push({ why: "Shade cleared", points: 25 * view.multiplier, detail: view.multiplier > 1 ? `25 × ${view.multiplier}` : "" });
  }
  if (stageEnded(view, before)) {
    gains.push({ why: "Stage cleared", points: 150 + 50 * view.stage });
    if (!view.sparkSpent) gains.push({ why: "No spark lost", points: 200 });
  }
  if (view.phase === "done" && before.phase !== "done" && view.sparks > 0) {
    gains.push({ why: "Sparks banked", points: 100 * view.sparks, detail: `100 × ${view.sparks}` });
  }
  return gains;
}

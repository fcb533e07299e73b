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
const GONE = 444; // RU; a shade whose outer edge is inside this has passed
/** The wisps by their colours. */
const NAMES = ["blue", "gold", "pink", "green"];

/** @param {number} angle */
export const norm = (angle) => ((angle % TURN) + TURN) % TURN;
/** The short way round from one angle to another. @type {(from: number, to: number) => number} */
export const between = (from, to) => norm(to - from + TURN / 2) - TURN / 2;
/** @type {(view: View, theta?: number) => number[]} */
export const wispsOf = (view, theta = view.theta) => [0, ...view.offsets].map((offset) => theta + offset);
/** Whether a wisp is in line with a seam as it stands. @type {(shade: Shade, angle: number) => boolean} */
export const linedUp = (shade, angle) => shade.seams.some(({ start, width }) => norm(angle - start - HALF_WIDTH) <= width - 2 * HALF_WIDTH);

/**
 * A shade with its seams as they will be in some ticks, once its iris has closed.
 * @type {(shade: Shade, ticks: number) => Shade}
 */
const ahead = (shade, ticks) => ({
  ...shade,
  seams: shade.seams.map(({ start, width }) => ({ start: start + shade.spin * ticks, width: width - shade.iris })),
});

/**
 * The steps to turn, counterclockwise if above 0, to the middle of the nearest place where the wisps can hold still while
 * the next shade passes. It is 0 if they are in such a place, and undefined if no shade is to be met.
 * @param {View} view
 */
export function turnNeeded(view) {
  const shade = view.shades.find(({ mercied }) => !mercied);
  if (!shade) return undefined;
  const lastTest = Math.floor((shade.r + shade.thick - GONE) / shade.v);
  const tests = [ahead(shade, shade.ticksToImpact), ahead(shade, lastTest)];
  /** @param {number} steps */
  const fits = (steps) => tests.every((test) => wispsOf(view, view.theta + steps * STEP).every((angle) => linedUp(test, angle)));
  const nearest = Array.from({ length: TURN / STEP + 1 }, (_, i) => (i % 2 ? (i + 1) / 2 : -i / 2)).find(fits);
  if (!nearest) return nearest === undefined ? undefined : 0;
  let farthest = nearest;
  while (fits(farthest + Math.sign(nearest))) farthest += Math.sign(nearest);
  return Math.trunc((nearest + farthest) / 2);
}

/**
 * The wisps that broke a shade between two frames. The offsets are the earlier frame's, since a stage's end changes them.
 * @type {(view: View, before: View) => {wisp: number, angle: number}[]}
 */
export const struck = (view, before) =>
  wispsOf(before, view.theta).flatMap((angle, wisp) => (linedUp(ahead(before.shades[0], 1), angle) ? [] : [{ wisp, angle }]));

/**
 * Says how a spark was lost between two frames, if one was.
 * @param {View} view
 * @param {View} before
 */
export function whyBroken(view, before) {
  const { shade, fate } = passing(view, before) ?? {};
  if (!shade || fate !== "broke") return "";
  if (shade.ticksToImpact === 0 && view.theta !== before.theta) return "You turned into the glass as it passed.";
  const wisps = struck(view, before);
  if (wisps.length === 1) return `The ${NAMES[wisps[0].wisp]} wisp hit the glass.`;
  return `${before.offsets.length === 1 ? "Both" : wisps.length} wisps hit the glass.`;
}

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

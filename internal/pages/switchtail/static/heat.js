// What a smith reads from the colour of metal. The page is served heat to the nearest ten.

export const HOT = 10; // heat above this halves a sale
export const RED = 25; // the least heat that looks red
export const WORKABLE = 35; // the least heat at which blows are worth their wear
export const ORANGE = 50; // the heat at which they work best

/** By tens of heat: its word, and how many blows in ten square a piece that looks so. @type {[string, number][]} */
export const HEATS = [
  ["cold", 0],
  ["warm", 0],
  ["dull red", 0],
  ["red", 0],
  ["red-orange", 4],
  ["orange", 8],
  ["yellow", 4],
  ["pale yellow", 0],
  ["white", 0],
  ["white", 0],
  ["white", 0],
];

/** @param {number} heat */
export const heatWord = (heat) => HEATS[Math.round(heat / 10)][0];

/** @param {number} heat */
export function blowWords(heat) {
  const odds = HEATS[Math.round(heat / 10)][1];
  return odds ? `about ${odds} blows in 10 work` : `too ${heat < ORANGE ? "cool" : "hot"} for blows`;
}

/** A piece is sure not to be sold as hot. A rounded 10 may be as much as 14. @type {(heat: number, exact: boolean) => boolean} */
export const isCool = (heat, exact) => heat <= (exact ? HOT : 0);

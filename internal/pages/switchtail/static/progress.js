// Where this browser goes on: with the lesson, or at its rank.

import { memory } from "../../frame/memory.js";
import { isLesson, LESSON } from "./lesson.js";
import { scaleOf } from "./standing.js";

/** @import {Setup} from "../../frame/types.js" */
/** @import {Play} from "./view.js" */

/** @type {[number, string][]} */
export const RANKS = [
  [1, "1: every aid"],
  [2, "2: no arrows"],
  [3, "3: plain spokes"],
  [4, "4: one bench"],
  [5, "5: harsh forge"],
  [6, "6: harsher forge"],
  [7, "7: harshest forge"],
];
const PROMOTED = "Renowned"; // the least standing that leads to the next rank
const TAUGHT = "switchtail:taught";
const TAKEN = "switchtail:ranks"; // by rank, when it was last played or earned, in milliseconds

/** An hour of any length has been played to its end. */
export const isTaught = () => Boolean(memory.get(TAUGHT));

/** @param {number} rank */
const takeRank = (rank) => memory.set(TAKEN, { ...memory.get(TAKEN), [rank]: Date.now() });

/** The rank that an hour's standing has earned, or else its own. @param {Play} play */
export function rankAfter(play) {
  const { rank, standing = "" } = play.frame.view;
  const names = scaleOf(play).map(({ name }) => name);
  return Math.min(RANKS.length, rank + Number(names.indexOf(standing) >= names.indexOf(PROMOTED)));
}

/** Keeps what an hour says of the smith. One that is only looked at says nothing. @param {Play} play */
export function keepProgress(play) {
  const { view } = play.frame;
  if (view.result) memory.set(TAUGHT, true);
  if (view.move > 0 && !isLesson(view)) takeRank(rankAfter(play));
}

/** The rank last played or earned, if any. Earlier releases kept only the highest standing, and the last hour. */
function keptRank() {
  const [latest] = Object.entries(memory.get(TAKEN) ?? {}).sort(([, a], [, b]) => b - a);
  const known = [latest?.[0], memory.get("last:switchtail")?.options?.rank, memory.get("switchtail:standing")?.rank];
  return known.map(Number).find((number) => RANKS.some(([rank]) => rank === number));
}

/** A whole hour at this browser's rank. @returns {Setup} */
const wholeHour = () => ({ options: { rank: keptRank() ?? 1 } });

/** @returns {{setup: Setup, label: string}} */
export function onward() {
  const rank = keptRank();
  return rank || isTaught() ? { setup: wholeHour(), label: `Rank ${rank ?? 1}` } : { setup: LESSON, label: "Learn" };
}

/** @param {Play} play */
export function skipLesson(play) {
  takeRank(keptRank() ?? 1);
  return play.start(wholeHour());
}

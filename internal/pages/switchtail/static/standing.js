// The scale of standings, and the highest that this browser has earned.

import { el, number } from "../../frame/dom.js";
import { memory } from "../../frame/memory.js";

/** @import {Play, Scene, Standing} from "./view.js" */
/** @typedef {{name: string, rank: number}} Earned */

/** @param {Play} play */
export const scaleOf = (play) => /** @type {Scene} */ (play.game.scene).standings;

/** Hours with hints, undo or exact readings are kept apart. @type {(assisted: boolean) => string} */
const keyOf = (assisted) => `switchtail:standing${assisted ? ":assisted" : ""}`;

/** @type {(play: Play, assisted: boolean) => (Earned & {step: number}) | undefined} */
function kept(play, assisted) {
  const earned = memory.get(keyOf(assisted));
  const step = scaleOf(play).findIndex(({ name }) => name === earned?.name);
  return step < 0 ? undefined : { ...earned, step };
}

/** Keeps an ended hour's standing if it is higher than the one kept, or as high at a higher rank. @param {Play} play */
export function keepStanding(play) {
  const { standing, rank, exact } = play.frame.view;
  const assisted = Boolean(play.status.assisted) || exact;
  const [step, old] = [scaleOf(play).findIndex(({ name }) => name === standing), kept(play, assisted)];
  if (step >= 0 && (!old || (step - old.step || rank - old.rank) > 0)) memory.set(keyOf(assisted), { name: standing, rank });
}

/** @param {Play} play */
export function tellStanding(play) {
  const [own, helped] = [kept(play, false), kept(play, true)];
  const words = (/** @type {Earned} */ { name, rank }) => `${name}, at rank ${rank}`;
  const yours = own ? `Yours is ${words(own)}.` : "Finish a whole hour unassisted to earn one.";
  return helped && helped.step > (own?.step ?? -1) ? `${yours} Assisted, you reached ${words(helped)}.` : yours;
}

/** What a step asks beyond the one below. @type {(step: Standing, below: Standing | undefined) => string} */
function needs(step, below) {
  if (!below) return "use up every piece";
  const more = [
    step.sold > below.sold && `sell ${step.sold}`,
    step.score > below.score && `score ${number(step.score)}`,
    step.forged > below.forged && `forge ${step.forged}`,
    step.moves < below.moves && `in ${number(step.moves)} moves`,
  ];
  return more.filter(Boolean).join(", ");
}

/**
 * The scale, from the top down.
 * @param {Play} play
 * @param {string} [reached] the standing to point out; by default the one kept
 */
export function ladder(play, reached = kept(play, false)?.name) {
  const rows = scaleOf(play).map((step, i, all) =>
    el("li", { "aria-current": step.name === reached && "step" }, el("b", {}, step.name), el("span", {}, needs(step, all[i - 1]))),
  );
  const key = el("p", {}, "Each step also asks all that is under it. To forge a piece is to hammer it to 4 or squarer, and sell it.");
  return el("div", { class: "smithy-ladder" }, el("ol", { reversed: true, "aria-label": "Standings" }, ...rows.reverse()), key);
}

// The run of levels, and what this browser remembers of it: stars, and the boosts of the level in play.

import { button, count, el } from "../../frame/dom.js";
import { section } from "../../frame/layout.js";
import { memory } from "../../frame/memory.js";
import { cubesLeft, isJammed } from "./view.js";

/** @import {Play} from "../../frame/play.js" */
/** @import {View} from "./view.js" */

export const BOOSTS = 3; // a level; the rules leave their price to the game that sells them
const LAST = 999;

/** @param {Play<View>} play */
export function boostsUsed(play) {
  const kept = memory.get("conveyor:boosts");
  return Number(kept?.[play.game.id]) || 0;
}

/** @param {Play<View>} play */
export function useBoost(play) {
  const recent = Object.entries(memory.get("conveyor:boosts") ?? {}).slice(-20);
  memory.set("conveyor:boosts", { ...Object.fromEntries(recent), [play.game.id]: boostsUsed(play) + 1 });
}

/** The level's place in the run, or 0 if it is not of the run. @param {Play<View>} play */
function stageOf({ game }) {
  const { stage = 1, boosters: _, ...own } = game.options;
  return Object.keys(own).length ? 0 : Number(stage);
}

/** @returns {Record<string, number>} by level */
const earned = () => memory.get("conveyor:stars") ?? {};
/** @param {number} n */
const stars = (n) => "★".repeat(n) + "☆".repeat(3 - n);
/** @param {Play<View>} play */
const hasSpareSlot = ({ frame, game }) => frame.view.benchPeak < Math.max(1, game.scene.config.bench);
/** @param {Play<View>} play */
const isUnaided = (play) => !play.status.assisted && boostsUsed(play) === 0;
/** @param {Play<View>} play */
const starsOf = (play) => 1 + Number(hasSpareSlot(play)) + Number(isUnaided(play));

/** Keeps the stars of a level that is won. @param {Play<View>} play */
export function keepStars(play) {
  const stage = stageOf(play);
  if (stage) memory.set("conveyor:stars", { ...earned(), [stage]: Math.max(earned()[stage] ?? 0, starsOf(play)) });
}

/**
 * Seeds go up with the levels, so that one link gives a whole run.
 * @param {Play<View>} play
 * @param {number} stage
 */
function goTo(play, stage) {
  const seed = Math.abs(play.game.seed + stage - (stageOf(play) || 1)) % 2 ** 53;
  return play.start({ seed, options: { stage, boosters: play.game.scene.boosters ? undefined : false } });
}

/** The ten levels round this one, and a way to the first that is not yet won. @param {Play<View>} play */
export function levelMap(play) {
  const [here, won] = [stageOf(play), earned()];
  const furthest = Math.min(LAST, 1 + Math.max(0, ...Object.keys(won).map(Number)));
  const first = Math.min(LAST - 9, Math.max(1, (here || furthest) - 4));
  const levels = Array.from({ length: 10 }, (_, i) => {
    const stage = first + i;
    const node = button(String(stage), () => goTo(play, stage));
    node.append(el("small", {}, stars(won[stage] ?? 0)));
    node.classList.toggle("won", stage in won);
    const ariaLabel = `Level ${stage}, ${count(won[stage] ?? 0, "star")}`;
    return Object.assign(node, { ariaLabel, ariaPressed: String(stage === here), disabled: stage > Math.max(furthest, here) });
  });
  const onward = furthest > Math.max(1, here) && button(`Go on to level ${furthest}`, () => goTo(play, furthest), { icon: "forward" });
  const editor = el("a", { class: "button", href: "/edit/conveyor" }, "Make your own");
  return section("Levels", el("div", { class: "conveyor-levels" }, ...levels), el("div", { class: "row" }, onward, editor));
}

/** @type {import("../../frame/types.js").AnyPage["ending"]} */
export function ending({ view }, play) {
  const stage = stageOf(play);
  if (view.status !== "won") {
    const again = { label: "Another picture", run: () => play.start({ options: play.game.options }) };
    const title = view.status === "lost" ? "The bench is full" : isJammed(view) ? "The links cross" : "Level ended";
    return { title, text: `${count(cubesLeft(view), "cube")} still stood.`, offers: stage ? [again] : [] };
  }
  const missed = [!hasSpareSlot(play) && "never filling the bench", !isUnaided(play) && "using no boost or hint"].filter(Boolean);
  const peak = `The bench held ${count(view.benchPeak, "shooter")} at most.`;
  return {
    title: `${stage ? `Level ${stage} cleared` : "Cleared"} ${stars(starsOf(play))}`,
    text: missed.length ? `${peak} There is a star for ${missed.join(", and one for ")}.` : peak,
    offers: stage && stage < LAST ? [{ label: "Next level", run: () => goTo(play, stage + 1) }] : [],
  };
}

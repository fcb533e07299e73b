// How far this browser has come: the lessons, the stars of each level, and the seed to go on with.

import { memory } from "../../frame/memory.js";
import { LESSONS } from "./lessons.js";

/** @import {Options, Setup} from "../../frame/types.js" */

export const LAST = 999;
const STARS = "conveyor:stars"; // by level
const REACHED = "conveyor:reached"; // by level, the setup with which it was last the next to win
const TAUGHT = "conveyor:lessons"; // true by lesson, and for "skipped"

/** @type {(key: string, name: string | number, value: unknown) => void} */
const keep = (key, name, value) => memory.set(key, { ...memory.get(key), [name]: value });

/** A level's place in the run, or 0 if it is not of the run. @param {Options} options */
export function stageOf({ stage = 1, boosters: _, ...own }) {
  return Object.keys(own).length ? 0 : Number(stage);
}

/** A lesson's number, or 0. @param {Options} options */
export const lessonOf = ({ lesson = 0 }) => Number(lesson);

/** @returns {Record<string, number>} by level */
export const earned = () => memory.get(STARS) ?? {};
/** The level after the highest that is won. */
export const furthest = () => Math.min(LAST, 1 + Math.max(0, ...Object.keys(earned()).map(Number)));
/** @param {number} lesson */
export const isTaught = (lesson) => Boolean(memory.get(TAUGHT)?.[lesson]);
/** @param {number | "skipped"} lesson */
export const keepLesson = (lesson) => keep(TAUGHT, lesson, true);
/** @type {(stage: number, stars: number) => void} */
export const keepStars = (stage, stars) => keep(STARS, stage, Math.max(earned()[stage] ?? 0, stars));

/** The seed of the last run's level 0, which may be below zero. */
let origin = 0;

/**
 * Another level of the same run. Seeds go up with the levels, so that one link gives a whole run.
 * @param {{seed: number, options: Options}} from a level of the run
 * @param {number} stage
 * @returns {Setup}
 */
export function along({ seed, options }, stage) {
  if (stage === stageOf(options)) return { seed, options };
  // A seed below zero is mirrored, so the way back from there needs the origin.
  if (Math.abs(origin + stageOf(options)) !== seed) origin = seed - stageOf(options);
  return { seed: Math.abs(origin + stage) % 2 ** 53, options: { stage, ...(options.boosters === false && { boosters: false }) } };
}

/** Notes the run of a level that is the next to win, or that has just led to it. @param {{seed: number, options: Options}} game */
export function keepRun(game) {
  keep(REACHED, furthest(), along(game, furthest()));
}

/**
 * A level of the run that this browser is on. Earlier releases kept only the last game, and a browser may have neither.
 * @param {number} stage
 * @returns {Setup}
 */
export function levelAt(stage) {
  const known = [memory.get(REACHED)?.[furthest()], memory.get("last:conveyor")];
  const from = known.find((setup) => Number.isInteger(setup?.seed) && stageOf(setup.options ?? {}));
  return from ? along({ options: {}, ...from }, stage) : { options: { stage } };
}

/** @returns {{setup: Setup, label: string}} */
export function onward() {
  const next = 1 + Math.max(0, ...LESSONS.map((_, i) => i + 1).filter(isTaught));
  const learning = furthest() === 1 && !memory.get(TAUGHT)?.skipped && next <= LESSONS.length;
  if (learning) return { setup: { options: { lesson: next } }, label: next > 1 ? `Lesson ${next}` : "Learn" };
  return { setup: levelAt(furthest()), label: `Level ${furthest()}` };
}

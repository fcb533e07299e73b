// The steps from the first lesson to the strongest opponent.

import { Course } from "../../frame/course.js";

/** @import {Options} from "../../frame/types.js" */

/** Tiles that pass the first lesson. A ball that only goes up and down paints 24. */
export const GOAL = 100;

/** @typedef {{intro: string, leaps: boolean}} Lesson in one that `leaps`, the marks are for meeting a ball in the air */

/** @param {Options} options */
export const isLesson = (options) => options.rules === "lesson";

/** @type {(options: Options) => Lesson | undefined} */
export function lessonOf(options) {
  if (!isLesson(options)) return undefined;
  if (options.players === 1) return { intro: `Alone, on a slow clock. Head the ball, and have it paint ${GOAL} tiles.`, leaps: false };
  if (options.opponent === "random") return { intro: "A short, slow match. A ball paints for whoever touched it last.", leaps: false };
  return { intro: "A slow match against a quick rival. Jump to meet each ball first.", leaps: true };
}

export const course = new Course({
  game: "paintvolley",
  steps: [
    { id: "lesson-alone", name: "First headers", options: { rules: "lesson", players: 1 } },
    { id: "lesson-random", name: "First match", options: { rules: "lesson", opponent: "random" } },
    { id: "random", name: "Beat Rookie", options: { opponent: "random" } },
    { id: "lesson-greedy", name: "Jump first", options: { rules: "lesson" } },
    { id: "greedy", name: "Beat Regular", options: {} },
    { id: "best", name: "Beat Veteran", options: { opponent: "best@1" } },
    { id: "best-2", name: "Beat Expert", options: { opponent: "best" } },
  ],
  defaults: { opponent: "greedy", rules: "contest", players: 2 },
  isLesson,
  skipTo: { opponent: "random" },
  passes({ frame: { view, scores }, game }) {
    const [own, ...rivals] = scores;
    return view.tick === game.scene.max_ticks && (rivals.length > 0 ? own > Math.max(...rivals) : own >= GOAL);
  },
});

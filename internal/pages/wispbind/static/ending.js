// The end card's words.

import { number } from "../../frame/dom.js";
import { course, lessonOf } from "./lessons.js";

/** @import {Ending, Frame} from "../../frame/types.js" */
/** @import {View} from "./view.js" */

/** @type {(frame: Frame<View>, play: import("../../frame/play.js").Play<View>) => Ending} */
export function ending({ view }, play) {
  const { best, options } = play.game;
  const lesson = lessonOf(options);
  const offers = course.offers(play);
  const reached = `You reached stage ${view.stage}.`;
  if (view.sparks === 0) {
    const beats = best && view.score > best.score ? ` That beats the best score so far, ${number(best.score)}.` : "";
    const lessonText = "Each ring of glass that hit a wisp took a spark. Put every wisp in a gap, and hold still while the glass passes.";
    return { title: "The last spark is out", text: lesson ? lessonText : reached + beats, offers };
  }
  if (view.phase !== "done") return { title: "Run ended", text: reached, offers };
  const sparks = view.sparkSpent ? "" : ", and lost no spark in it";
  if (lesson?.last === view.stage) return { title: "Lesson passed", text: `You came through stage ${view.stage}${sparks}.`, offers };
  const early = lesson ? " Carry on at the breather to pass the lesson." : "";
  return { title: "Banked", text: `You came through stage ${view.stage} with ${view.sparks} of 3 sparks.${early}`, offers };
}

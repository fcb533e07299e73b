// The end card's words.

import { count } from "../../frame/dom.js";
import { seatNames } from "../../frame/score.js";
import { course, GOAL, lessonOf } from "./lessons.js";

/** @import {Ending, Frame} from "../../frame/types.js" */
/** @import {View} from "./view.js" */
/** @typedef {import("../../frame/play.js").Play<View>} Play */

/** @type {(frame: Frame<View>, play: Play) => Ending} */
export function ending({ scores, view }, play) {
  const offers = course.offers(play);
  if (view.tick < play.game.scene.max_ticks) return { title: scores.length > 1 ? "Match abandoned" : "Ended early", offers };
  return { ...(scores.length > 1 ? ofMatch(scores, play) : alone(scores[0], play)), offers };
}

/** @type {(score: number, play: Play) => Ending} */
function alone(score, play) {
  const painted = `You painted ${count(score, "tile")}.`;
  if (!lessonOf(play.game.options)) return { title: "Time is up", text: painted };
  if (score >= GOAL) return { title: "Lesson passed", text: painted };
  const how =
    score === 0 ? "Jump under the ball to set it going." : "Take the ball on the edge of your helmet, so that it flies at a slant.";
  return { title: "Time is up", text: `${painted} The lesson asks for ${GOAL}. ${how}` };
}

/** @type {(scores: number[], play: Play) => Ending} */
function ofMatch(scores, play) {
  const [most, second] = scores.toSorted((a, b) => b - a);
  if (most === second) return { title: "A draw", text: "Not a tile between the leaders." };
  const winner = scores.indexOf(most);
  const name = seatNames(play.game.agents)[winner];
  const tip = play.game.agents[winner] === "person" ? "" : " Jump to meet each ball: the higher helmet takes it.";
  return { title: name === "You" ? "You win" : `${name} wins`, text: `By ${count(most - second, "tile")}.${tip}` };
}

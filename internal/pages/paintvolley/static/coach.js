// A lesson as it is played: the marks on the board, and the line of coaching.

import { byDevice } from "../../frame/course.js";
import { count } from "../../frame/dom.js";
import { course, GOAL } from "./lessons.js";
import { landings } from "./marks.js";
import { catches } from "./view.js";

/** @import {Frame} from "../../frame/types.js" */
/** @import {Landing} from "./marks.js" */
/** @import {View} from "./view.js" */

const NEWS_TICKS = 45; // for which a steal is spoken of
const UPRIGHT = 0.05; // tiles a tick; a ball that moves sideways by less paints one column

/**
 * @param {import("../../frame/play.js").Play<View>} play
 * @param {import("./board.js").VolleyBoard} board
 * @param {import("./lessons.js").Lesson} lesson
 * @returns {() => void} to call after each frame
 */
export function coach(play, board, { leaps }) {
  const say = course.coach(play);
  let before = play.frame.view;
  let news = { words: "", bad: false, until: 0 };
  return () => {
    const { view } = play.frame;
    const marks = landings(view, play.game.scene, leaps);
    board.mark(play.status.result ? [] : marks);
    for (const { seat, from } of catches(view, before)) {
      const lost = `Your ball was stolen. ${leaps ? "The higher helmet takes it, so jump for it." : "Touch it to win it back."}`;
      if (from >= 0)
        news = { words: seat === 0 ? "A steal! That ball now paints for you." : lost, bad: seat > 0, until: view.tick + NEWS_TICKS };
    }
    before = view;
    if (play.status.result) say("Time is up.");
    else if (view.tick < news.until) say(news.words, news.bad);
    else say(advice(play.frame, marks, leaps));
  };
}

/** @type {(frame: Frame<View>, marks: Landing[], leaps: boolean) => string} */
function advice({ view, scores }, marks, leaps) {
  const walk = byDevice("with ← and →", "with the arrows");
  const jump = byDevice("Press ↑", "Tap the jump button");
  const [{ ball, path, jump: under }] = marks;
  if (path.length === 0 && !view.balls.some(({ c }) => c === 0)) {
    return under ? `You are the coral painter. ${jump} to head the ball above you.` : `Walk under a white ball ${walk}, and jump.`;
  }
  if (leaps) return "Run to the bright yellow mark, and jump as the ball comes down. Jump over your rival, too.";
  if (ball.c === 0 && Math.abs(ball.vx ?? 0) < UPRIGHT) {
    return `Straight up paints one stripe. Step just off the yellow mark ${walk}, to slant the ball.`;
  }
  if (scores.length > 1) {
    if (view.balls.every(({ c }) => c === 0)) return "Both balls paint for you. Meet them at the yellow marks to keep them.";
    return `Walk to the bright yellow mark ${walk}. Any ball that you touch turns your colour.`;
  }
  if (scores[0] >= GOAL) return `That is ${GOAL}! Meet the ball at the mark. The edge of your helmet sends it to that side.`;
  return `It paints as it flies, and comes down at the yellow mark. ${count(GOAL - scores[0], "tile")} to go.`;
}

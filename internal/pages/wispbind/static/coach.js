// A lesson as it is played: the mark on the board, the line of coaching, and the clock that waits.

import { byDevice } from "../../frame/course.js";
import { count } from "../../frame/dom.js";
import { course } from "./lessons.js";
import { passing, SPAWN, turnNeeded, whyBroken } from "./view.js";

/** @import {Lesson} from "./lessons.js" */
/** @import {View} from "./view.js" */

/** Times the lesson's own pace; at most maxSpeed in lessons.go. */
const SPEEDS = { waiting: 1, turning: 2, linedUp: 5 };
const IN_SIGHT = SPAWN - 24; // RU; a shade fades in, and is not marked until it can be seen
const LINGER = 3; // ticks after a turn for which the clock keeps its pace, so that taps are even

/**
 * @param {import("../../frame/play.js").Play<View>} play
 * @param {import("./board.js").WispBoard} board
 * @param {Lesson} lesson
 * @returns {(steering: boolean) => void} to call after each frame, and when the player begins to steer
 */
export function coach(play, board, lesson) {
  const say = course.coach(play);
  let before = play.frame.view;
  let [loss, steeredAt, speed] = ["", -LINGER, 1];
  return (steering) => {
    const { view } = play.frame;
    const turn = view.shades[0]?.r <= IN_SIGHT ? turnNeeded(view) : undefined;
    if (steering || view.theta !== before.theta) steeredAt = view.tick;
    // A loss is explained until the next shade has been met.
    if (passing(view, before) || view.phase === "breather") loss = whyBroken(view, before);
    before = view;
    board.mark(lesson.marked && !play.status.result ? turn : undefined);
    if (loss && (turn !== 0 || view.mercy > 0 || !lesson.patient)) say(lossWords(view, lesson, loss), true);
    else say(advice(view, lesson, turn));

    if (!play.status.running) speed = play.status.speed;
    if (!lesson.patient || !play.status.running) return;
    const wanted = view.tick - steeredAt < LINGER ? SPEEDS.turning : turn ? SPEEDS.waiting : SPEEDS.linedUp;
    if (wanted !== speed) play.setSpeed(wanted);
    speed = wanted;
  };
}

/** @type {(view: View, lesson: Lesson, loss: string) => string} */
function lossWords(view, lesson, loss) {
  if (view.sparks === 0) return `${loss} That was your last spark.`;
  return `${loss} ${count(view.sparks, "spark")} left.${lesson.marked ? " Turn to the dashed marks." : ""}`;
}

/** @type {(view: View, lesson: Lesson, turn: number | undefined) => string} */
function advice(view, lesson, turn) {
  const [shade] = view.shades;
  if (view.phase === "waiting") return `The two lights are your wisps. ${byDevice("← and →", "The round arrows")} turn them together.`;
  if (view.phase === "done") return "All twelve shades are behind you.";
  if (view.phase === "breather") return "A breather, and a spark back if you lost one. Carry on, or Bank to stop with a bonus.";
  if (!lesson.marked) return "Put each wisp on a lit arc. It wears a white ring when it is lined up.";
  if (turn === undefined) return "Here comes a ring of glass.";
  if (!turn) return shade.ticksToImpact === 0 ? "Hold still until the glass has passed." : praise(view);
  if (Math.abs(turn) <= 2) return `Nearly there. ${byDevice(`Tap ${turn > 0 ? "←" : "→"}.`, "Tap a dashed mark.")}`;
  const how = byDevice(`Hold ${turn > 0 ? "←" : "→"} to turn to the dashed marks, or click one.`, "Tap a dashed mark to turn there.");
  if (shade.spin !== 0) return `${how} They show where the seams will be.`;
  if (shade.seams.length > 2) return `${how} The other seam is a decoy.`;
  return view.chain === 0 && lesson.patient ? `${how} The glass is slow until you do.` : how;
}

/** What to say while the wisps are lined up, when there is time to read. @param {View} view */
function praise(view) {
  if (view.chain === 0) return "Lined up: both wisps wear a white ring. Now let the glass pass.";
  if (view.chain < 3) return "Lined up. A ring of glass is a shade, and its gaps are seams.";
  if (view.chain < 5) return "Lined up. The three stars are your sparks: touching glass costs one.";
  if (view.chain < 8) return `Lined up. That is a chain of ${view.chain}; from 8, each shade pays double.`;
  return `Lined up. ${count(view.shadesLeft, "shade")} to go.`;
}

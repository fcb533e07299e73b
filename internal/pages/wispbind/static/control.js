// Turning the wisps: by keys, by buttons, and by dragging round the ring.

import { button, el, fill, relabel } from "../../frame/dom.js";
import { holdButton } from "../../frame/input.js";
import { coach } from "./coach.js";
import { course, lessonOf } from "./lessons.js";
import { between, norm, STEP, wispsOf } from "./view.js";

/** @import {View} from "./view.js" */
/** @typedef {import("../../frame/play.js").Play<View>} Play */

const SETTLED = 3; // frames without a turn, after which the last one asked for is taken to be over

/** @param {number} dir */
const tick = (dir) => ({ type: "tick", dir });

/**
 * @param {Play} play
 * @param {import("./board.js").WispBoard} board
 */
export function control(play, board) {
  /** Ways being held; the latest wins. @type {number[]} */
  const held = [];
  const lesson = lessonOf(play.game.options);
  const chase = drag(play, board, () => teach?.(true));
  const steer = () => {
    chase.drop();
    play.hold(held.length ? tick(held[held.length - 1]) : null);
  };
  /** @param {number} dir */
  const turn = (dir) => ({
    down() {
      if (play.waiting) play.proceed();
      held.push(dir);
      steer();
      teach?.(true);
    },
    up() {
      if (held.includes(dir)) held.splice(held.indexOf(dir), 1);
      steer();
    },
  });
  /** @param {number} dir */
  const nudge = (dir) => () => {
    chase.drop();
    play.hold(tick(dir), { ticks: 1 });
    teach?.(true);
  };
  const carryOn = () => play.frame.view.phase === "breather" && play.act({ type: "continue" });
  const bank = () => play.act({ type: "endRun" });

  play.key("ArrowLeft KeyA", turn(1));
  play.key("ArrowRight KeyD", turn(-1));
  play.key("KeyQ ArrowUp", { down: nudge(1), repeat: true });
  play.key("KeyE ArrowDown", { down: nudge(-1), repeat: true });
  play.key("Space Enter", carryOn);
  play.key("KeyB", bank);

  const bankButton = button("Bank", bank, { id: "bank" });
  const breather = el("div", { class: "row" }, button("Carry on", carryOn, { primary: true, id: "carry-on" }), bankButton);
  const buttons = [
    holdButton("Turn counterclockwise", turn(1), { icon: "counterclockwise", bare: true, id: "counterclockwise" }),
    !lesson?.marked && breather, // a lesson with marks is one stage
    holdButton("Turn clockwise", turn(-1), { icon: "clockwise", bare: true, id: "clockwise" }),
  ];
  fill(play.pad, el("div", { class: "wispbind-pad" }, ...buttons));
  const teach = lesson && coach(play, board, lesson);
  const keep = course.follow(play);
  return {
    /** @param {{view: View}} frame */
    update({ view }) {
      // They keep their room, so that the turning buttons never move under a thumb.
      for (const node of breather.children) node.toggleAttribute("disabled", view.phase !== "breather" || Boolean(play.status.result));
      relabel(bankButton, `Bank +${100 * view.sparks}`);
      chase.follow();
      teach?.(held.length > 0);
      keep();
    },
  };
}

/**
 * Has the wisp nearest to a press chase the pointer.
 * @param {Play} play
 * @param {import("./board.js").WispBoard} board
 * @param {() => void} pressed is told of each press
 * @returns {{follow: () => void, drop: () => void}} `follow` is called after each frame
 */
function drag(play, board, pressed) {
  /** @type {{wisp: number, goal: number, pressed: boolean} | undefined} */
  let aim;
  let [target, theta, still] = [-1, -1, 0];
  const follow = () => {
    const { view } = play.frame;
    [still, theta] = [view.theta === theta ? still + 1 : 0, view.theta];
    if (!aim) return;
    const steps = Math.round(between(wispsOf(view)[aim.wisp] ?? theta, aim.goal) / STEP);
    // The frame is a little old, so a turn is asked for once, by its count, and mended only when it has ended.
    if (norm(theta + steps * STEP) !== target || (steps !== 0 && still > SETTLED)) {
      play.hold(steps === 0 ? null : tick(Math.sign(steps)), { ticks: Math.abs(steps) });
      [target, still] = [norm(theta + steps * STEP), 0];
    }
    if (!aim.pressed && steps === 0) aim = undefined;
  };
  play.pointer({
    down({ x, y }) {
      const goal = board.angleAt(x, y);
      const gaps = wispsOf(play.frame.view).map((angle) => Math.abs(between(angle, goal)));
      target = -1;
      aim = { wisp: gaps.indexOf(Math.min(...gaps)), goal, pressed: true };
      follow();
      pressed();
    },
    move({ x, y }) {
      if (aim?.pressed) aim.goal = board.angleAt(x, y);
    },
    up() {
      if (aim) aim.pressed = false;
    },
  });
  return {
    follow,
    drop() {
      aim = undefined;
    },
  };
}

// The buttons under the board: the boosts and double speed, or after a loss the offer to play on.

import { button, count, el, setText } from "../../frame/dom.js";
import { memory } from "../../frame/memory.js";
import { lessonOf } from "./progress.js";
import { skipLessons } from "./run.js";
import { BOOSTS, boostsLeft } from "./view.js";

/** @import {Icon} from "../../frame/dom.js" */
/** @import {Play} from "../../frame/play.js" */
/** @import {View} from "./view.js" */

/** @type {{id: string, label: string, key: string, icon: Icon, does: string}[]} */
const BOOSTERS = [
  { id: "pick", label: "Pick", key: "Z", icon: "M12 21V9M7 13l5-5 5 5M5 4h14", does: "Send any shooter from a column" },
  {
    id: "shuffle",
    label: "Shuffle",
    key: "X",
    icon: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
    does: "Shuffle the columns",
  },
  { id: "addBench", label: "Slot", key: "C", icon: "M4 4h16v16H4zM12 8v8M8 12h8", does: "Add a slot to the bench" },
  { id: "addTrays", label: "Tray", key: "V", icon: "M12 21a9 9 0 100-18 9 9 0 000 18zM12 8v8M8 12h8", does: "Add a tray" },
];

/**
 * @param {Play<View>} play
 * @param {(booster: string) => void} use takes a booster's name in the rules
 * @returns {{node: HTMLElement, update: (picking: boolean) => void}}
 */
export function kitOf(play, use) {
  const { scene, options } = play.game;
  const boosters = BOOSTERS.map(({ id, label, key, icon, does }) => {
    // After a loss, one more slot is the way to play on.
    play.key(`Key${key}`, () => use(id === "addBench" && play.frame.view.status === "lost" ? "continueRun" : id));
    return Object.assign(
      button(label, () => use(id), { id, icon }),
      { title: `${does} (${key})` },
    );
  });

  const hurry = () => {
    const speed = 3 - play.status.speed;
    memory.set("conveyor:speed", speed);
    play.setSpeed(speed);
  };
  const fast = button("2×", hurry, { id: "fast", icon: "M4 6v12l8-6zM13 6v12l8-6z" });
  Object.assign(fast, { title: "Double speed (F)", ariaLabel: "Double speed" });
  play.key("KeyF", hurry);
  if (memory.get("conveyor:speed") === 2) play.setSpeed(2);

  const carryOn = button("Play on", () => use("continueRun"), { primary: true, id: "continue" });
  carryOn.title = "Spend a boost on one more slot (C)";
  const giveUp = button("Give up", () => play.giveUp("Give up this level? It ends as lost.", "Give up"), { id: "give-up" });
  const left = el("span", { class: "conveyor-boosts", role: "img" });
  // A phone has no room for both. The lesson with boosts is the last, and the column has a way out of it.
  const skip = lessonOf(options) > 0 && button("Skip the lessons", () => skipLessons(play), { id: "skip" });
  const node = el("div", { class: "conveyor-kit" }, ...(scene.boosters ? [left, ...boosters, carryOn, giveUp] : [skip]), fast);
  // The second half of a double click would spend a second boost.
  node.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });

  return {
    node,
    update(picking) {
      const { view } = play.frame;
      const boosts = boostsLeft(view, scene);
      const offering = view.status === "lost" && boosts > 0 && !play.status.result;
      for (const usual of [...boosters, fast]) usual.hidden = offering;
      for (const offer of [carryOn, giveUp]) offer.hidden = !offering;
      for (const booster of boosters) booster.disabled = boosts === 0 || Boolean(play.status.result);
      boosters[0].ariaPressed = String(picking);
      fast.ariaPressed = String(play.status.speed === 2);
      setText(left, "◆".repeat(boosts) + "◇".repeat(BOOSTS - boosts));
      left.ariaLabel = `${count(boosts, "boost")} left`;
    },
  };
}

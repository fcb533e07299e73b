// The line under the board in a level: a warning when the bench is about to fill, or else what is new here.

import { count } from "../../frame/dom.js";
import { memory } from "../../frame/memory.js";
import { busy, freeSlots } from "./view.js";

/** @import {Line} from "./lessons.js" */
/** @import {Scene, View} from "./view.js" */

const MET = "conveyor:met"; // the tips of levels that were won, by name
const USUAL_BENCH = 5;

/** Each is told while it applies, until a level that has it is won. @type {{name: string, has: (config: Scene["config"]) => boolean, now: (view: View) => boolean, words: string}[]} */
const TIPS = [
  {
    name: "sending",
    has: () => true,
    now: (view) => view.launches === 0,
    words: "Press a shooter at the front of a column to send it. One with shots left comes back to the bench, and a full bench loses.",
  },
  {
    name: "bench",
    has: () => true,
    now: (view) => view.bench.some(Boolean),
    words: "A shooter on the bench can go again. Press it once its colour is in the open.",
  },
  {
    name: "short bench",
    has: ({ bench }) => bench < USUAL_BENCH,
    now: (view) => view.launches === 0,
    words: "New: the bench is shorter here. Count its slots before you send.",
  },
  {
    name: "tough cubes",
    has: ({ cells }) => cells.some(({ hits = 1 }) => hits > 1),
    now: (view) => view.hits.some((hits) => hits > 1),
    words: "New: a cube with a number takes that many hits.",
  },
  {
    name: "links",
    has: ({ columns }) => columns.flat().some(({ link }) => link),
    now: (view) => Object.keys(view.links).length > 0,
    words: "New: shooters with the same gold letter are linked. They go together, once all are at the front.",
  },
  {
    name: "walls",
    has: ({ track }) => track.firing.length < 4,
    now: () => true,
    words: "New: nobody fires from a side with a striped wall.",
  },
];

/** Notes that a level was won, so that its tips are not told again. @param {Scene} scene */
export function keepTips({ config }) {
  memory.set(MET, { ...memory.get(MET), ...Object.fromEntries(TIPS.filter(({ has }) => has(config)).map(({ name }) => [name, true])) });
}

/** @type {(view: View) => Line | undefined} */
export function warningOf(view) {
  const [free, riders] = [freeSlots(view), busy(view)];
  if (!view.bench.length) return { words: "There is no bench. A shooter that comes back with shots left loses the level.", tone: "warn" };
  if (free === 0) return { words: "The bench is full! One more shooter coming back with shots left loses the level.", tone: "bad" };
  if (free === 1) return { words: "One slot is left. A shooter that comes back to a full bench loses the level.", tone: "warn" };
  if (riders <= free) return undefined;
  return { words: `${count(riders, "rider")}, and only ${free} free slots. If too many come back, the level is lost.`, tone: "warn" };
}

/**
 * @param {Scene} scene
 * @returns {(view: View) => Line}
 */
export function tipsFor({ config }) {
  const met = memory.get(MET) ?? {};
  const tips = TIPS.filter(({ name, has }) => !met[name] && has(config));
  const usual =
    config.lineOfFire === "first"
      ? "Send the colours that are outermost, and keep a slot of the bench free."
      : "Here a shooter fires past other colours. Keep a slot of the bench free.";
  return (view) => ({ words: tips.find(({ now }) => now(view))?.words ?? usual });
}

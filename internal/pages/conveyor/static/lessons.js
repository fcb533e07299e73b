// What each lesson says. It goes by the board alone, so it follows a learner who strays. The levels are in ../lessons.go.

import { PALETTE } from "./look.js";
import { busy, freeSlots } from "./view.js";

/** @import {Scene, View} from "./view.js" */
/** @typedef {{words: string, point?: string, tone?: "warn" | "bad"}} Line `point` is a shooter to point at */

/**
 * What a lesson goes by. Colours are named as in the palette.
 * @typedef {object} Scan
 * @property {View} view
 * @property {(color: string) => string | undefined} front a shooter of that colour at the front of a column
 * @property {(color: string) => string | undefined} benched
 * @property {(color: string) => boolean} stands it has cubes left
 */

/** @type {{teach: (scan: Scan) => Line, learnt: string}[]} */
export const LESSONS = [
  {
    learnt: "A shooter rides one lap, and fires at the cubes of its colour.",
    teach({ view, front, benched }) {
      if (!view.launches) return { words: "Press the red shooter at the front to send it round the belt.", point: front("red") };
      if (busy(view)) return { words: "It fires at each red cube that it passes. Its number is the shots that it has left." };
      if (benched("red")) return { words: "One came back with shots left. Press it to send it again.", point: benched("red") };
      return { words: "A shooter leaves when its shots are spent. Send the next, until no cube is left.", point: front("red") };
    },
  },
  {
    learnt: "Only the outermost cubes can be hit, so a picture peels from the outside in.",
    teach({ view, front, benched, stands }) {
      const [blue, yellow] = ["blue", "yellow"].map((color) => front(color) ?? benched(color));
      if (blue && !yellow) return { words: "Yellow cannot shoot through blue. Send blue to clear the way.", point: blue };
      if (blue && benched("yellow")) return { words: "Yellow hit nothing, and waits on the bench. Send blue first.", point: blue };
      if (blue) return { words: "Only the outermost cubes can be hit. Yellow is hidden behind blue, so send blue first.", point: blue };
      if (stands("blue")) return { words: "Blue is peeling the outside away." };
      return busy(view) ? { words: "Nothing hides the yellow now." } : { words: "Yellow is in the open now. Send it.", point: yellow };
    },
  },
  {
    learnt: "A shooter with shots left waits on the bench, and can go again.",
    teach({ front, benched, stands }) {
      if (front("pink"))
        return { words: "You need green, but pink stands in its way. Send pink, though it cannot hit.", point: front("pink") };
      if (front("green") && !benched("pink")) return { words: "Pink has nothing to hit, so it will come back with all its shots." };
      if (front("green")) return { words: "Pink waits on the bench, and green is at the front. Send green.", point: front("green") };
      if (stands("green")) return { words: "Green is opening the way for pink." };
      if (benched("pink")) return { words: "Press pink on the bench to send it again. That frees its slot.", point: benched("pink") };
      const last = front("cream") ?? benched("cream");
      return last && !stands("pink")
        ? { words: "Finish with the last shooter.", point: last }
        : { words: "The picture peels, layer by layer." };
    },
  },
  {
    learnt: "Bench only the shooters that are in your way, and keep a slot free.",
    teach({ view, front, benched, stands }) {
      const free = freeSlots(view);
      if (front("orange")) {
        if (!free) return { words: "The bench is full, and orange has no slot to come back to. Send it to see a loss.", tone: "bad" };
        if (free > busy(view) && view.launches)
          return {
            words: "That used a slot for nothing. Keep the last for orange, which blocks purple.",
            point: front("orange"),
            tone: "warn",
          };
        if (view.launches) return { words: "Two slots cannot hold three shooters. One more coming back would lose.", tone: "warn" };
        return { words: "A shooter that comes back to a full bench loses, and this one has two slots. Reach purple by filling only one." };
      }
      const next = ["purple", "orange", "cyan", "yellow"].find(stands) ?? "";
      const id = front(next) ?? benched(next);
      if (!id) return { words: "A shooter that spends every shot leaves, and needs no slot." };
      if (free) return { words: `Now ${next} is outermost. Send it, and keep the rest off the bench.`, point: id };
      return { words: `The bench is full, so send only one that will spend every shot: ${next}.`, point: id, tone: "warn" };
    },
  },
  {
    learnt: "The levels have larger pictures, and the same rules.",
    teach({ view }) {
      if (view.launches < 3) return { words: "You need not wait for a lap to end. Send three now: one can ride on each tray." };
      if (view.boosts) return { words: "That was a boost. You have three in each level, and there is a star for using none." };
      return { words: "If you are stuck, a boost helps: Pick sends any shooter, and Slot makes the bench longer. Clear the picture." };
    },
  },
];

/** @type {(lesson: number, view: View, scene: Scene) => Line} */
export function teach(lesson, view, { config }) {
  const shooters = config.columns.flat();
  /** @type {(ids: (string | null)[]) => (name: string) => string | undefined} */
  const among = (ids) => (name) => shooters.find(({ id, color }) => ids.includes(id) && PALETTE.get(color) === name)?.id;
  return LESSONS[lesson - 1].teach({
    view,
    front: among(view.columns.map(([id]) => id)),
    benched: among(view.bench),
    stands: (name) => config.cells.some(({ x, y, color }) => view.hits[y * config.width + x] && PALETTE.get(color) === name),
  });
}

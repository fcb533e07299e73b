// A Wispbind bot to start from. It turns the short way to where every wisp fits the next shade.
//
// Try it:  playfield play wispbind --agent . --set stages=3 --show
// Rules:   playfield games wispbind
//
// The program is started afresh for each game. Print with console.error.

import { play } from "./turns.mjs";

/**
 * The parts of the observation that this bot reads.
 * @typedef {{ticksToImpact: number, spin: number, iris: number, seams: {start: number, width: number}[]}} Shade
 * @typedef {{phase: string, theta: number, offsets: number[], shades: Shade[]}} Observation
 */

const CIRCLE = 3600; // angles are in AU
const STEP = 72; // the AU that the wisps turn in a tick

/**
 * Whether a wisp at this angle will be in a seam when the shade arrives.
 * @param {Shade} shade
 * @param {number} angle
 */
function fits(shade, angle) {
  const drift = shade.spin * shade.ticksToImpact;
  return shade.seams.some((seam) => {
    const into = (((angle - seam.start - drift) % CIRCLE) + CIRCLE) % CIRCLE;
    return into < seam.width - shade.iris; // iris is the width that each seam has yet to lose
  });
}

/** @param {Observation} obs */
function getAction(obs) {
  if (obs.phase === "waiting") return { type: "start" };
  if (obs.phase === "breather") return { type: "continue" };

  // The first wisp is at theta, and each other is an offset from it. Shades are listed innermost first.
  const wisps = [0, ...obs.offsets].map((offset) => obs.theta + offset);
  const shade = obs.shades[0];
  // To do better: a shade keeps spinning while it passes, so find a place that fits until it is gone.
  for (let ticks = 0; shade && ticks <= CIRCLE / STEP / 2; ticks++) {
    for (const way of [1, -1]) {
      if (wisps.every((wisp) => fits(shade, wisp + way * ticks * STEP))) return { type: "tick", dir: ticks ? way : 0 };
    }
  }
  return { type: "tick", dir: 0 };
}

await play(getAction);

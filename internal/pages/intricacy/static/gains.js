// What a move paid, or why it came to nothing.

import { failureOf } from "./forces.js";
import { FULL_SCORE, TOOL_NAMES } from "./view.js";

/** @import {Gain} from "../../frame/types.js" */
/** @import {View} from "./view.js" */

/** @type {Record<string, string>} */
const CLASHES = { mismatch: "two forces on one piece", collision: "two pieces, one cell", overstrain: "a spring at its limit" };

/** @type {(view: View) => Gain[]} */
export function gainsOf(view) {
  if (view.open) {
    return [
      { why: "Lock opened", points: FULL_SCORE },
      { why: "Moves", points: -view.moves },
    ];
  }
  const failure = failureOf(view);
  if (!failure) return [];
  if (failure.outcome === "blocked") return [{ why: "Blocked", detail: CLASHES[failure.clashes[0].kind], bad: true }];
  return [{ why: `The ${TOOL_NAMES[failure.forces[0].piece]} is stopped`, detail: "at the cross", bad: true }];
}

// What a move paid, or why it came to nothing.

import { blocked, rebuffs } from "./forces.js";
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
  const stopped = rebuffs(view).map(({ forces }) => ({ why: `The ${TOOL_NAMES[forces[0].piece]} is stopped`, bad: true }));
  const clash = blocked(view).find(({ phase }) => phase === "player")?.clashes[0];
  return clash ? [...stopped, { why: "Blocked", detail: CLASHES[clash.kind], bad: true }] : stopped;
}

// The keys and the buttons that make moves.

import { button, el } from "../../frame/dom.js";
import { along, DIRS } from "./hex.js";
import { DIR_WORDS, HOOK, MOVES, TOOL_NAMES, WRENCH } from "./view.js";

/** @import {Hands} from "./hands.js" */
/** @import {Play} from "./shelf.js" */
/** @import {Move} from "./view.js" */

/** By direction: the keys round S, and those round the number pad's 5. */
const KEYS = ["KeyD Numpad6", "KeyE Numpad9", "KeyW Numpad7", "KeyA Numpad4", "KeyZ Numpad1", "KeyX Numpad3"];
/** @type {`M${string}`[]} */
const TOOL_ICONS = [
  "M21 9h-8l-2 3 2 3h8l-4 5.5H7.5L3 12l4.5-8.5H17z",
  "M6.5 21a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM9 15l9-6a3.2 3.2 0 10-5-3.5",
];

/** @type {(d: number) => `M${string}`} */
function arrow(d) {
  const tip = along(d, 8, { x: 12, y: 12 });
  const [a, b, tail] = [along(d + 2.3, 7, tip), along(d - 2.3, 7, tip), along(d, -16, tip)];
  return `M${tail.x} ${tail.y}L${tip.x} ${tip.y}M${a.x} ${a.y}L${tip.x} ${tip.y}L${b.x} ${b.y}`;
}

/**
 * Binds the keys and makes the buttons.
 * @type {(play: Play, hands: Hands, act: (move: Move) => unknown) => {pad: HTMLElement, tools: HTMLElement[]}}
 */
export function bindMoves(play, hands, act) {
  /** @type {(d: number, other?: boolean) => unknown} */
  const push = (d, other) => act({ type: TOOL_NAMES[other ? 1 - hands.tool : hands.tool], dir: DIRS[d] });
  const turn = (/** @type {string} */ dir) => act({ type: "turn", dir });
  const wait = () => act(MOVES[0]);
  for (const [d, names] of KEYS.entries()) play.key(names, (event) => push(d, event.shiftKey));
  play.key("KeyQ ArrowLeft", () => turn("ccw"));
  play.key("KeyR ArrowRight", () => turn("cw"));
  play.key("KeyS Space Numpad5", wait);
  play.key("KeyF ArrowUp ArrowDown Numpad0", () => hands.take(1 - hands.tool));
  const tools = ["Wrench", "Hook"].map((label, tool) =>
    button(label, () => hands.take(tool), { id: TOOL_NAMES[tool], icon: TOOL_ICONS[tool] }),
  );
  const arrows = [3, 2, 4, 1, 5, 0].map((d) =>
    button(`Go ${DIR_WORDS[DIRS[d]]}`, () => push(d), { id: `go-${DIRS[d]}`, icon: arrow(d), bare: true }),
  );
  const pad = el(
    "div",
    { class: "lock-pad" },
    tools[HOOK],
    tools[WRENCH],
    ...arrows,
    button("Turn the hook counterclockwise (Q)", () => turn("ccw"), { id: "turn-ccw", icon: "counterclockwise", bare: true }),
    button("Turn the hook clockwise (R)", () => turn("cw"), { id: "turn-cw", icon: "clockwise", bare: true }),
    button("Wait", wait, { id: "wait" }),
  );
  for (const [d, dir] of DIRS.entries()) pad.querySelector(`#go-${dir}`)?.setAttribute("aria-keyshortcuts", KEYS[d]["Key".length]);
  for (const [id, key] of Object.entries({ "turn-ccw": "Q", "turn-cw": "R", wait: "S" })) {
    pad.querySelector(`#${id}`)?.setAttribute("aria-keyshortcuts", key);
  }
  return { pad, tools };
}

// Keys, buttons, advice and hints.

import { button, count, el, fill } from "../../frame/dom.js";
import { refusalOf } from "../../frame/socket.js";
import { BookmarkList } from "./bookmarklist.js";
import { Hands } from "./hands.js";
import { along, DIRS } from "./hex.js";
import { opened, shelf, startBuiltIn } from "./shelf.js";
import { DIR_WORDS, HOOK, MOVES, moveWords, TOOL_NAMES, WRENCH } from "./view.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Play} from "./shelf.js" */
/** @import {Answer, Move, View} from "./view.js" */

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

/** @param {Answer} answer */
function hintWords({ result, moves, shortest }) {
  if (result === "none") return "The lock cannot be opened from here. Undo, or start again.";
  if (result !== "solved") return "The solver found no way from here in the time that it had.";
  return `${moveWords(MOVES[moves[0]])}. ${shortest ? "The shortest way" : "The best way found"} from here takes ${count(moves.length, "move")}.`;
}

/**
 * Binds the keys and makes the buttons.
 * @type {(play: Play, hands: Hands, act: (move: Move) => unknown) => {pad: HTMLElement, tools: HTMLElement[]}}
 */
function bindMoves(play, hands, act) {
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

/** What is said under the board while there is no hint. @type {(play: Play, view: View) => import("../../frame/dom.js").Child[]} */
function adviceOf(play, { title, advice }) {
  const stranger = !play.practice && !advice && !Object.keys(opened()).length;
  const invitation = stranger && button("Start the tutorial", () => startBuiltIn(play, "bolt"), { id: "tutorial", primary: true });
  return [el("span", {}, title && el("b", {}, title), advice || "Empty the dashed pocket at the upper right."), invitation];
}

/** @type {(play: Play, board: LockBoard) => import("../../frame/types.js").Controls<View>} */
export function control(play, board) {
  const advice = el("p", { class: "lock-advice", "aria-live": "polite" });
  let lastMove = Promise.resolve("");
  const hands = new Hands(board, act, refresh);
  const { pad, tools } = bindMoves(play, hands, act);
  const bookmarks = new BookmarkList(play, board, () => lastMove);
  fill(play.panel, bookmarks.section);
  const restart = button("Restart", () => play.start({ seed: play.game.seed, options: play.game.options }), { id: "restart" });
  const recordOpening = play.practice ? undefined : shelf(play, restart);
  /** The hint on show. @type {Answer | undefined} */
  let answer;
  /** @type {View | undefined} */
  let shown;
  let asking = false;

  /** @param {Move} move */
  function act(move) {
    lastMove = play.act(move);
    return lastMove;
  }

  function refresh() {
    for (const [tool, node] of tools.entries()) node.ariaPressed = String(tool === hands.tool);
    play.display?.wake();
  }

  /** @param {Answer} [next] */
  function hint(next) {
    if (!next && !answer && advice.firstChild) return;
    answer = next;
    hands.hint = next && MOVES[next.moves[0]];
    if (hands.hint?.dir) hands.tool = hands.hint.type === "wrench" ? WRENCH : HOOK;
    fill(advice, ...(next ? [el("span", {}, el("b", {}, "Hint"), hintWords(next))] : adviceOf(play, board.view)));
    refresh();
  }

  /** A call is lost with its connection, so this is tried on every frame until it is answered. */
  async function askPar() {
    if (board.par || asking) return;
    asking = true;
    try {
      board.par = await play.call("shortest", play.game.options);
    } catch (error) {
      asking = refusalOf(error) !== "offline";
    }
    refresh();
  }

  board.overlay = (g, { blend }) => blend === 1 && hands.draw(g);
  play.pointer(hands.binding);
  fill(play.pad, advice, pad);
  if (play.practice) play.panel.append(restart);
  return {
    hint,
    update({ view }) {
      if (view === shown) return;
      shown = view;
      askPar();
      bookmarks.update();
      restart.disabled = view.moves === 0;
      if (view.open) recordOpening?.();
      // An unproved way is followed to its end, because asking again could lead round in a circle.
      const following = answer && !answer.shortest && answer.moves.length > 1 && answer.moves[0] === view.action;
      hint(following && answer ? { ...answer, moves: answer.moves.slice(1) } : undefined);
    },
  };
}

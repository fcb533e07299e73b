// Joins the input, the advice and the panel to a game in play.

import { button, fill } from "../../frame/dom.js";
import { refusalOf } from "../../frame/socket.js";
import { BookmarkList } from "./bookmarklist.js";
import { Coach } from "./coach.js";
import { Hands } from "./hands.js";
import { bindMoves } from "./pad.js";
import { recordOpening } from "./progress.js";
import { shelf } from "./shelf.js";
import { HOOK, ignores, MOVES, WRENCH } from "./view.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Play} from "./shelf.js" */
/** @import {Answer, Move, View} from "./view.js" */

/** @type {(play: Play, board: LockBoard) => import("../../frame/types.js").Controls<View>} */
export function control(play, board) {
  const { seed, options } = play.game;
  const { signal } = play;
  const hands = new Hands(board, act, refresh);
  const { pad, tools } = bindMoves(play, hands, act);
  const coach = new Coach(play, board, pad);
  const restart = button("Restart", () => play.start({ seed, options }, { afresh: true }), { id: "restart" });
  const bookmarks = new BookmarkList(play, board, () => lastMove);
  fill(play.panel, bookmarks.section);
  bookmarks.section.querySelector(".row")?.append(restart);
  const relist = play.practice ? undefined : shelf(play);
  let lastMove = Promise.resolve("");
  /** Moves that wait for those before them to be shown. */
  let queued = 0;
  /** The hint on show. @type {Answer | undefined} */
  let answer;
  /** @type {View | undefined} */
  let shown;
  let asking = false;

  /** Whether the wrench heeds an order depends on the moves before it, so it waits for them. @param {Move} move */
  function act(move) {
    if (move.type !== "wrench" && !queued) {
      lastMove = play.act(move);
      return lastMove;
    }
    queued++;
    lastMove = lastMove.then(() => {
      queued--;
      if (signal.aborted) return "cancelled";
      if (!ignores(board.view, move)) return play.act(move);
      coach.ignored();
      return "ignored";
    });
    return lastMove;
  }

  function refresh() {
    for (const [tool, node] of tools.entries()) node.ariaPressed = String(tool === hands.tool);
    play.display?.wake();
  }

  /** @param {Answer} [next] */
  function hint(next) {
    answer = next;
    hands.hint = next && MOVES[next.moves[0]];
    if (hands.hint?.dir) hands.tool = hands.hint.type === "wrench" ? WRENCH : HOOK;
    if (next) coach.hint(next);
    else coach.advise();
    refresh();
  }

  /** A call is lost with its connection, or refused under load, so this is tried on every frame until it is answered. */
  async function askPar() {
    if (board.par || asking) return;
    asking = true;
    try {
      board.par = await play.call("shortest", options);
      refresh();
      const second = !board.par?.proved && !signal.aborted && (await play.call("prove"));
      if (second?.proved) board.par = second;
    } catch (error) {
      asking = !["offline", "busy"].includes(refusalOf(error));
    }
    refresh();
  }

  board.overlay = (g, { blend }) => {
    coach.drawMark(g);
    if (blend === 1) hands.draw(g);
  };
  play.pointer(hands.binding);
  fill(play.pad, coach.node, pad);
  return {
    hint,
    update({ view }) {
      if (view === shown) return;
      shown = view;
      askPar();
      bookmarks.update();
      restart.disabled = view.moves === 0;
      if (view.open && typeof options.name === "string") {
        recordOpening(options.name, view.moves, Boolean(play.status.assisted));
        relist?.();
      }
      // An unproved way is followed to its end, because asking again could lead round in a circle.
      const following = answer && !answer.shortest && answer.moves.length > 1 && answer.moves[0] === view.action;
      hint(following && answer ? { ...answer, moves: answer.moves.slice(1) } : undefined);
    },
  };
}

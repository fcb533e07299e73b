// Joins the hand to the table, the keys and the buttons, and chooses the line that is told under the table.

import { button, el, fill, relabel, setText } from "../../frame/dom.js";
import { tellAdvice } from "./advice.js";
import { Hand } from "./hand.js";
import { isCool } from "./heat.js";
import { isLesson, LESSON, stepOf } from "./lesson.js";
import { padOf, wayOut } from "./pad.js";
import { crossing, followPointer } from "./pointer.js";
import { isTaught, keepProgress, onward, skipLesson } from "./progress.js";
import { isShaped } from "./rock.js";
import { gainsOf, tellOrder, tellPiece, tellWanted, tellWay } from "./telling.js";
import { isBench, pieceOf } from "./view.js";
import { worksOf } from "./works.js";

/** @import {Advice} from "./advice.js" */
/** @import {SmithyBoard, Target} from "./board.js" */
/** @import {Step} from "./lesson.js" */
/** @import {Play, View} from "./view.js" */

const MAIN_POINTS = 4; // the first in the list, which never move
const IDLE = "Press a piece to take it in hand, or drag a wheel round.";
const BENCH = "A bench holds pieces unharmed. One that rides it comes back to another spoke, such as an order’s.";

/**
 * @param {Play} play
 * @param {SmithyBoard} board
 */
export function control(play, board) {
  /** @type {Target} */
  let felt = {};
  /** @type {{advice: Advice, view: View} | undefined} */
  let hinted;
  /** The wheel of the piece in hand, which a close-up follows. @type {string | undefined} */
  let followed;
  const hand = new Hand(play, show);
  const pad = padOf(play, hand);
  const giveUp = followPointer(play, board, hand, (target) => {
    felt = target;
    show();
  });
  bindKeys(play, hand, giveUp);

  const [line, cost] = [el("p", { id: "line", "aria-live": "polite" }), el("p", { class: "smithy-cost", id: "cost" })];
  const obey = button("Do it", () => hinted && hand.travel(hinted.advice), { primary: true, id: "obey" });
  obey.addEventListener("pointerenter", () => hand.look(hinted?.advice));
  const offer = button("Take the lesson", () => play.start(LESSON), { primary: onward().setup === LESSON, id: "lesson" });
  const skip = button("Skip the lesson", () => skipLesson(play), { id: "skip" });
  const zoom = button("", () => zoomTo(board.subject ? undefined : (followed ?? "shoppe")), { id: "zoom" });
  fill(play.pad, el("div", { class: "smithy-line" }, line, obey, offer, skip), pad.node, zoom);
  const overlay = el("div", { class: "smithy-overlay" }, cost);
  play.display?.canvas.after(overlay);
  const sizing = new ResizeObserver(() => requestAnimationFrame(show));
  sizing.observe(overlay);
  play.signal.addEventListener("abort", () => {
    sizing.disconnect();
    overlay.remove();
  });

  const showWorks = worksOf(play, (piece) => {
    hand.take(piece.id);
    zoomTo(piece.wheel);
  });
  board.closeUp("shoppe");

  /** @param {string | undefined} wheel */
  function zoomTo(wheel) {
    board.closeUp(wheel);
    show();
  }

  function show() {
    const { view, piece, held, ways, preview } = hand;
    const over = Boolean(play.status.result);
    if (hinted?.view !== view) hinted = undefined;
    const step = isLesson(view) && !over ? stepOf(view, piece) : undefined;
    const { small } = board.camera;
    const costs = preview ? tellWay(view, preview.way, preview.outlook) : tellFelt();
    // A small table has no corner to spare for the cost. The lesson's words stand still during a gesture, to be read.
    if (hinted) setText(line, tellAdvice(view, hinted.advice));
    else if (small && costs && (preview || !step)) setText(line, costs);
    else if (hand.busy && hand.refusal) setText(line, hand.refusal);
    else if (!step || !hand.busy) setText(line, [...hand.mishaps, hand.refusal, tellNext(step)].join(" ").trim());
    setText(cost, small ? "" : costs);
    const unbegun = play.status.fresh && !piece && !hinted;
    [offer.hidden, skip.hidden] = [!unbegun || Boolean(step) || isTaught(), !unbegun || !step];
    [obey.hidden, zoom.hidden] = [!hinted, !small];
    const dipping = hand.busy && followed === "anvil" && piece?.wheel === "forge"; // too brief to follow
    const wheel = dipping ? followed : piece?.wheel;
    if (wheel && wheel !== followed) board.closeUp(board.subject && wheel);
    else if (!piece && followed) board.closeUp(board.subject && (pieceOf(view, step?.piece)?.wheel ?? "shoppe"));
    followed = wheel;
    relabel(zoom, board.subject ? "Whole table" : "Close up");
    const finished = piece?.wheel === "anvil" && !isCool(piece.heat, view.exact) && isShaped(view, piece);
    pad.update(
      hand.busy
        ? undefined
        : (step?.next ?? (hinted?.advice.working && !hinted.advice.shaped ? "rock" : finished ? wayOut(hand) : undefined)),
    );
    board.mark({ held, ways, suggested: hinted?.advice.piece ?? step?.piece, way: preview?.way, outlook: preview?.outlook });
  }

  /** @param {Step | undefined} step of the lesson */
  function tellNext(step) {
    const { view, piece, note, refusal } = hand;
    if (step) return step.words;
    if (refusal) return "";
    if (note) return note;
    if (piece) return `${tellPiece(view, piece)} ${tellWanted(view)}`;
    const sale = gainsOf(view).find(({ detail }) => detail); // a phone has no room for it beside the score
    return sale ? `Sold for ${sale.points}: ${sale.detail}.` : play.status.result ? "The hour is over." : IDLE;
  }

  function tellFelt() {
    if (felt.piece) return tellPiece(hand.view, felt.piece);
    if (felt.order) return tellOrder(felt.order);
    return felt.wheel && !felt.point && isBench(felt.wheel.id) ? BENCH : "";
  }

  return {
    update() {
      felt = {};
      hand.see();
      showWorks();
      keepProgress(play);
    },
    /** @param {Advice} advice */
    hint(advice) {
      hinted = { advice, view: hand.view };
      hand.take(advice.piece);
      hand.look(advice);
    },
  };
}

/** @type {(play: Play, hand: Hand, giveUp: () => void) => void} */
function bindKeys(play, hand, giveUp) {
  for (let i = 0; i < MAIN_POINTS; i++) {
    play.key(`Digit${i + 1} Numpad${i + 1}`, () => {
      const way = crossing(hand.view, hand.view.points[i]);
      if (way) hand.travel(way);
      else hand.tell("A swap needs a piece at just one end of the link.");
    });
  }
  /** Takes the next piece in hand: those in the works first, and then round the shoppe. @param {number} by */
  const next = (by) => {
    const pieces = hand.view.pieces.toSorted((a, b) => Number(a.fresh) - Number(b.fresh) || a.position - b.position);
    const at = pieces.findIndex(({ id }) => id === hand.held);
    hand.take(pieces.at((Math.max(at, by < 0 ? 0 : -1) + by) % pieces.length)?.id);
  };
  play.key("ArrowDown", { down: () => next(1), repeat: true });
  play.key("ArrowUp", { down: () => next(-1), repeat: true });
  play.key("Escape", () => {
    giveUp();
    hand.stop();
  });
}

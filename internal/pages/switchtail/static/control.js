// Joins the hand to the table, the keys and the buttons, and chooses the line that is told under the table.

import { button, el, fill, relabel, say, setText } from "../../frame/dom.js";
import { section } from "../../frame/layout.js";
import { memory } from "../../frame/memory.js";
import { tellAdvice } from "./advice.js";
import { Hand } from "./hand.js";
import { heatWord, isCool } from "./heat.js";
import { isLesson, LESSON, stepOf } from "./lesson.js";
import { chip } from "./metal.js";
import { padOf, wayOut } from "./pad.js";
import { crossing, followPointer } from "./pointer.js";
import { isShaped } from "./rock.js";
import { keepStanding, ladder, tellStanding } from "./standing.js";
import { gainsOf, qualityOf, tellOrder, tellPiece, tellWanted, tellWay } from "./telling.js";
import { isBench, nameOf, pieceOf } from "./view.js";

/** @import {Advice} from "./advice.js" */
/** @import {SmithyBoard, Target} from "./board.js" */
/** @import {Step} from "./lesson.js" */
/** @import {Play, View} from "./view.js" */

const MAIN_POINTS = 4; // the first in the list, which never move
const TAUGHT = "switchtail:taught";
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
  const offer = button("Take the lesson", () => play.start(LESSON), { primary: !memory.get(TAUGHT), id: "lesson" });
  const zoom = button("", () => zoomTo(board.subject ? undefined : (followed ?? "shoppe")), { id: "zoom" });
  fill(play.pad, el("div", { class: "smithy-line" }, line, obey, offer), pad.node);
  const overlay = el("div", { class: "smithy-overlay" }, cost, zoom);
  play.display?.canvas.after(overlay);
  const sizing = new ResizeObserver(() => requestAnimationFrame(show));
  sizing.observe(overlay);
  play.signal.addEventListener("abort", () => {
    sizing.disconnect();
    overlay.remove();
  });

  const [works, standing] = [el("div", { class: "smithy-works" }), el("div", { class: "own" })];
  const stop = button("End the hour now", () => play.resign(), { id: "resign" });
  fill(play.panel, section("In the works", works, stop), section("Standing", standing));
  showStanding();
  board.closeUp("shoppe");

  /** @param {string | undefined} wheel */
  function zoomTo(wheel) {
    board.closeUp(wheel);
    show();
  }

  function showStanding() {
    const summary = el("summary", { click: (event) => event.detail > 0 && event.target.blur() }, "The scale"); // Space stays the game's
    fill(standing, el("p", { id: "standing" }, tellStanding(play)), el("details", {}, summary, ladder(play)));
  }

  function show() {
    const { view, piece, held, ways, preview } = hand;
    const over = Boolean(play.status.result);
    if (hinted?.view !== view) hinted = undefined;
    const step = isLesson(view) && !over ? stepOf(view, piece) : undefined;
    const unbegun = play.status.fresh && !step && !hinted;
    // The lesson's words stand still during a gesture, to be read.
    if (!step || !hand.busy) setText(line, hinted ? tellAdvice(view, hinted.advice) : tellNext(step));
    setText(cost, preview ? tellWay(view, preview.way, preview.outlook) : tellFelt());
    [obey.hidden, offer.hidden, zoom.hidden] = [!hinted, !unbegun, !board.camera.small];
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
    const { view, piece, note } = hand;
    if (step) return step.words;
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
      const { view } = hand;
      felt = {};
      hand.see();
      stop.hidden = view.fulfilled === 0 || Boolean(play.status.result);
      const rows = worksOf(hand, zoomTo);
      fill(works, ...(rows.length ? rows : [el("p", { class: "quiet" }, "Nothing yet.")]));
      if (view.result) memory.set(TAUGHT, true);
      if (!view.standing) return;
      keepStanding(play);
      showStanding();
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
      else say("A swap needs a piece at just one end of the link.");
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

/**
 * The special orders, then each piece that has left the shoppe, which a press takes in hand.
 * @param {Hand} hand
 * @param {(wheel: string) => void} zoomTo
 */
function worksOf(hand, zoomTo) {
  const { view } = hand;
  const specials = view.orders.filter(({ special }) => special);
  const pieces = view.pieces.filter(({ fresh }) => !fresh);
  return [
    ...specials.map((order) => el("p", {}, chip(order), el("span", {}, `★ Special order: ${order.movesLeft} moves left`))),
    ...pieces.map((piece) => {
      const take = button("", () => {
        hand.take(piece.id);
        zoomTo(piece.wheel);
      });
      take.removeAttribute("aria-label");
      const quality = el("span", { class: "quiet" }, qualityOf(view, piece));
      return fill(take, chip(piece), el("span", {}, nameOf(piece.wheel)), el("b", {}, heatWord(piece.heat)), quality);
    }),
  ];
}

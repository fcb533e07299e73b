// The column beside the table: the metal in the works, the way to end the hour, and the smith's standing.

import { button, count, el, fill } from "../../frame/dom.js";
import { section } from "../../frame/layout.js";
import { heatWord } from "./heat.js";
import { isLesson } from "./lesson.js";
import { chip } from "./metal.js";
import { skipLesson } from "./progress.js";
import { keepStanding, ladder, tellStanding } from "./standing.js";
import { qualityOf } from "./telling.js";
import { nameOf } from "./view.js";

/** @import {Piece, Play, View} from "./view.js" */

/**
 * The special orders, then each piece that has left the shoppe.
 * @type {(view: View, take: (piece: Piece) => void) => HTMLElement[]}
 */
function rowsOf(view, take) {
  const specials = view.orders.filter(({ special }) => special);
  const pieces = view.pieces.filter(({ fresh }) => !fresh);
  return [
    ...specials.map((order) => el("p", {}, chip(order), el("span", {}, `★ Special order: ${count(order.movesLeft, "move")} left`))),
    ...pieces.map((piece) => {
      const row = button("", () => take(piece));
      row.removeAttribute("aria-label");
      const quality = el("span", { class: "quiet" }, qualityOf(view, piece));
      return fill(row, chip(piece), el("span", {}, nameOf(piece.wheel)), el("b", {}, heatWord(piece.heat)), quality);
    }),
  ];
}

/**
 * Fills the panel.
 * @param {Play} play
 * @param {(piece: Piece) => void} take is called when a piece's row is pressed
 * @returns {() => void} shows the latest frame
 */
export function worksOf(play, take) {
  const [works, standing] = [el("div", { class: "smithy-works" }), el("div", { class: "own" })];
  const ask = () => {
    const left = count(play.frame.view.piecesLeft, "piece");
    play.giveUp(`End the hour with ${left} unsold? It then earns no standing.`, "End the hour");
  };
  const stop = button("End the hour", ask, { id: "resign" });
  const skip = button("Skip the lesson", () => skipLesson(play));
  const showStanding = () => {
    const summary = el("summary", { click: (event) => event.detail > 0 && event.target.blur() }, "The scale"); // Space stays the game's
    fill(standing, el("p", { id: "standing" }, tellStanding(play)), el("details", {}, summary, ladder(play)));
  };
  fill(play.panel, section("In the works", works, stop, skip), section("Standing", standing));
  showStanding();
  return () => {
    const [{ view }, { fresh, result }] = [play.frame, play.status];
    stop.hidden = Boolean(fresh || result) || isLesson(view);
    skip.hidden = Boolean(result) || !isLesson(view);
    const rows = rowsOf(view, take);
    fill(works, ...(rows.length ? rows : [el("p", { class: "quiet" }, result ? "Nothing." : "Nothing yet.")]));
    if (!view.standing) return;
    keepStanding(play);
    showStanding();
  };
}

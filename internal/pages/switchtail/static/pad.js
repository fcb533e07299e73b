// The buttons under the table. Each keeps its place, so that a second press never lands on another.

import { el, fill, setText } from "../../frame/dom.js";
import { bindPointer, holdButton } from "../../frame/input.js";
import { heatWord } from "./heat.js";
import { chip } from "./metal.js";
import { rocking, workOf } from "./rock.js";
import { movesOf } from "./telling.js";
import { goalOf, nameOf, orderOf, turn } from "./view.js";
import { ARROW_COLORS } from "./wheels.js";

/** @import {Hand} from "./hand.js" */
/** @import {Play, Way} from "./view.js" */

const REPEAT = { after: 380, every: 190 }; // milliseconds, while a turn is held
const HASTE = 1 / 4; // points that a move is worth, in choosing between sales

/** Where a piece can be sent, and by which key. */
const ERRANDS = { forge: "KeyF", anvil: "KeyN", shoppe: "KeyO", bench: "KeyB", bucket: "KeyK", sell: "KeyS" };

/** The shortest way to a kind of wheel, or the best sale. @type {(hand: Hand, errand: string) => Way | undefined} */
function wayFor({ ways = [] }, errand) {
  const worth = (/** @type {Way} */ { pay = 0, actions }) => pay - HASTE * actions.length;
  return ways.filter(({ order, to }) => errand === (order ? "sell" : nameOf(to?.wheel ?? ""))).sort((a, b) => worth(b) - worth(a))[0];
}

/** The errand that soonest takes a piece to where it can cool unharmed. @param {Hand} hand */
export function wayOut(hand) {
  const moves = (/** @type {string} */ errand) => wayFor(hand, errand)?.actions.length ?? Number.POSITIVE_INFINITY;
  return moves("bench") < moves("shoppe") ? "bench" : "shoppe";
}

/** @type {(play: Play, hand: Hand, errand: string, key: string) => {node: HTMLElement, update: () => void}} */
function errandButton(play, hand, errand, key) {
  const [mark, name, detail] = [el("i"), el("b", {}, errand === "sell" ? "Sell" : `To ${errand}`), el("small")];
  const node = el("button", { type: "button", class: "button", id: errand }, mark, el("span", {}, name, detail));
  const way = () => wayFor(hand, errand);
  const [look, away] = [() => hand.look(way()), () => hand.look(undefined)];
  const go = () => hand.go(way, errand);
  // A finger presses to look, and lifts to go or slides off to leave it.
  bindPointer(node, {
    down: look,
    move: look,
    leave: away,
    up({ x, y, event }) {
      const on = x >= 0 && y >= 0 && x <= node.offsetWidth && y <= node.offsetHeight;
      if (on && event.type === "pointerup" && event.button === 0) go();
      else away();
    },
  });
  node.addEventListener("click", (event) => (event.detail > 0 ? node.blur() : go()));
  node.addEventListener("focus", () => node.matches(":focus-visible") && look());
  node.addEventListener("blur", away);
  play.key(key, go);
  const update = () => {
    node.ariaBusy = String(hand.busy);
    if (!hand.ways) return;
    const found = way();
    const order = orderOf(hand.view, found?.order);
    node.ariaDisabled = String(!found); // it keeps the focus, as a disabled button would not
    fill(mark, order && chip(order));
    if (errand === "sell") setText(name, found ? `Sell ≈${found.pay}` : "Sell");
    setText(detail, found ? movesOf(found) : "–");
  };
  return { node, update };
}

/** Turns once when pressed, and then steadily while held. @type {(hand: Hand, dir: number) => {down: () => void, up: () => void}} */
function turning(hand, dir) {
  let turns = false;
  return {
    down() {
      turns = true;
      hand.work((_, made) => ({ action: turn(dir), millis: made ? REPEAT.every : REPEAT.after }));
    },
    up() {
      if (turns) hand.stop();
      turns = false;
    },
  };
}

/**
 * @param {Play} play
 * @param {Hand} hand
 * @returns {{node: HTMLElement, update: (next?: string) => void}} `next` is the id of a button to point out
 */
export function padOf(play, hand) {
  const turners = [-1, 1].map((dir, i) => {
    const [held, way] = [turning(hand, dir), /** @type {const} */ (["counterclockwise", "clockwise"])[i]];
    const node = holdButton(`Turn ${way}`, held, { icon: way, bare: true, id: way });
    node.style.color = ARROW_COLORS[i];
    play.key(["ArrowLeft KeyA", "ArrowRight KeyD"][i], held);
    return node;
  });
  const rock = rocking(hand);
  const [mark, name, detail] = [el("i"), el("b"), el("small")];
  const rocker = fill(holdButton("", rock, { id: "rock" }), mark, el("span", {}, name, detail));
  rocker.removeAttribute("aria-label");
  play.key("Space", rock);
  const errands = Object.entries(ERRANDS).map(([errand, key]) => errandButton(play, hand, errand, key));
  const buttons = [turners[0], rocker, turners[1], ...errands.map(({ node }) => node)];
  const node = el("div", { class: "smithy-pad" }, ...buttons);
  return {
    node,
    update(next) {
      const { piece, view } = hand;
      const work = piece && !play.status.result && workOf(view, piece);
      const goal = piece && (work === "heat" || work === "hammer") && goalOf(view, piece);
      const aim = goal && goal < piece.shape ? `, aiming for ${goal}` : "";
      rocker.ariaDisabled = String(!work);
      fill(mark, piece && chip(piece));
      if (!hand.busy) setText(name, `Hold to ${work || "rock"}`);
      setText(detail, piece ? heatWord(piece.heat) + aim : "no piece in hand");
      for (const { update } of errands) update();
      for (const node of buttons) node.classList.toggle("next", node.id === next);
    },
  };
}

// The mouse and the finger on the table. A press shows what it would do, and letting go does it.

import { apart, clamp, TAU } from "../../frame/paint.js";
import { linkOf, swapAt, turn } from "./view.js";

/** @import {SmithyBoard, Target} from "./board.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Play, Point, Spot, View, Way, Wheel} from "./view.js" */

const SLIP = 9; // CSS pixels that a press may move and still be a click
const DOUBLE = 280; // milliseconds within which a second press on the same spot is half of a double click
const OFF = 90; // table units past a wheel's rim, at which a drag has left it
const MAX_DRAG = 50; // turns
const CATCH_UP = 35; // milliseconds to each move of a drag

/** The swap at a link that a piece stands at now. @type {(view: View, point: Point) => Way | undefined} */
export function crossing(view, point) {
  const move = swapAt(view, point);
  return move && { actions: [{ type: "swap", point: point.id }], piece: move.piece.id, to: move.to, order: move.order?.id };
}

/** What a click on a target would do: with the piece in hand if it can go there. @type {(hand: Hand, target: Target) => Way | undefined} */
function wayTo({ view, ways = [], held }, { order, point, dir }) {
  if (dir) return { actions: [turn(dir)] };
  if (point) return ways.find((way) => !way.order && linkOf(way) === point.id) ?? crossing(view, point);
  if (!order) return undefined;
  const ready = view.points.map((link) => crossing(view, link)).filter((way) => held === undefined || way?.piece === held);
  return [...ways, ...ready].find((way) => way?.order === order.id);
}

/** @type {(lead: number) => Way | undefined} */
function turning(lead) {
  const turns = Math.round(Math.abs(lead));
  return turns ? { actions: Array(turns).fill(turn(Math.sign(lead))) } : undefined;
}

/**
 * @param {Play} play
 * @param {SmithyBoard} board
 * @param {Hand} hand
 * @param {(target: Target) => void} feel is told what the pointer is on
 * @returns {() => void} gives up a press that is under way
 */
export function followPointer(play, board, hand, feel) {
  /** `lead` is set once it is a drag. @type {{from: Spot, last: Spot, target: Target, lead?: number} | undefined} */
  let press;
  /** The last press, unless it was on the drive wheel, where each of many quick ones is meant. @type {(Spot & {at: number}) | undefined} */
  let previous;
  /** The whole table is showing on a small screen, where a finger cannot be sure of its target. */
  const farOff = () => board.camera.small && !board.subject;

  /** @param {Spot} pointer */
  const hover = (pointer) => {
    const target = board.targetAt(pointer);
    const way = farOff() || play.status.result ? undefined : wayTo(hand, target);
    board.mark({ pointer });
    if (play.display) play.display.canvas.style.cursor = way || target.piece ? "pointer" : target.wheel ? "grab" : "";
    feel(target);
    hand.look(target.dir ? undefined : way);
  };
  const away = () => {
    board.mark({ pointer: undefined });
    feel({});
    hand.look(undefined);
  };
  const giveUp = () => {
    press = undefined;
    board.mark({ lead: 0 });
    away();
  };
  /** Turns that a drag makes between two points. @type {(wheel: Wheel, from: Spot, to: Spot) => number} */
  const swept = (wheel, from, to) => {
    const [a, b] = [from, to].map(board.camera.toTable).map(({ x, y }) => Math.atan2(y - wheel.y, x - wheel.x));
    const atHub = apart(board.camera.toTable(to), wheel) < wheel.radius / 4; // where a slip would be half a turn
    return atHub ? 0 : (wheel.sense * wheel.spokes * Math.atan2(Math.sin(b - a), Math.cos(b - a))) / TAU;
  };
  /** @param {Target} target */
  const click = (target) => {
    const { piece, wheel, order, point, dir } = target;
    const zooms = farOff();
    if (piece) hand.take(piece.id);
    else if (!zooms && (order || point || dir)) hand.go(() => wayTo(hand, target), order ? "sell" : "link");
    else if (!board.camera.small) hand.take(undefined);
    if (wheel && (piece || zooms || !(order || point || dir))) board.closeUp(piece?.wheel ?? (wheel.id === "drive" ? "anvil" : wheel.id));
  };

  play.pointer({
    down({ x, y, event }) {
      const double = previous && event.timeStamp - previous.at < DOUBLE && apart(previous, { x, y }) < SLIP;
      if (double || event.button !== 0) return;
      const target = board.targetAt({ x, y });
      previous = target.dir ? undefined : { x, y, at: event.timeStamp };
      if (hand.busy) return hand.stop("Stopped, since you pressed the table.");
      press = { from: { x, y }, last: { x, y }, target };
      hover({ x, y });
    },
    move({ x, y, pressed }) {
      if (!pressed) return hover({ x, y });
      if (!press || (press.lead === undefined && apart(press.from, { x, y }) < SLIP)) return;
      const { wheel, piece } = press.target;
      if (!wheel || apart(board.camera.toTable({ x, y }), wheel) > wheel.radius + OFF) {
        giveUp();
        if (piece) hand.take(piece.id); // it was being pulled to another wheel
        return (
          wheel &&
          hand.tell(
            piece ? "Pieces are not dragged. It is in hand: press where it should go." : "The drag left its wheel, so nothing was turned.",
          )
        );
      }
      press.lead = clamp((press.lead ?? 0) + swept(wheel, press.last, { x, y }), -MAX_DRAG, MAX_DRAG);
      press.last = { x, y };
      board.mark({ lead: press.lead, pointer: undefined });
      feel({});
      hand.look(turning(press.lead));
    },
    async up({ event }) {
      if (!press || event.type !== "pointerup") return press && giveUp();
      const { target, lead } = press;
      const way = turning(lead ?? 0);
      press = undefined;
      away();
      if (lead === undefined) return click(target);
      board.mark({ lead: way ? Math.sign(lead) * way.actions.length : 0 });
      if (way) await hand.travel(way, CATCH_UP);
      if (!press) board.mark({ lead: 0 });
    },
    leave: () => press || away(),
  });
  return giveUp;
}

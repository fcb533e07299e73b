// Switchtail's board: the wheels between two moves, and what is under the pointer.

import { apart, Backdrop, Effects, easeInOut, easeOut, mix } from "../../frame/paint.js";
import { Camera } from "./camera.js";
import { celebrate } from "./happenings.js";
import { HOT } from "./heat.js";
import { drawCrossing, drawDents, drawGhosts, drawLink, drawRing, drawTag } from "./marks.js";
import { drawOrder, drawPiece } from "./metal.js";
import { movesOf } from "./telling.js";
import { along, isBench, linkOf, orderOf, pieceOf, pocketOf, spotOf, swapAt } from "./view.js";
import { drawDrive, drawHub, drawLabels, Gears, paintFloor } from "./wheels.js";

/** @import {Clock, Frame, Stage} from "../../frame/types.js" */
/** @import {Pocket} from "./marks.js" */
/** @import {Order, Outlook, Piece, Place, Point, Scene, Spot, View, Way, Wheel} from "./view.js" */

/**
 * What the controls have the board show.
 * @typedef {object} Marks
 * @property {Spot} [pointer] on the canvas
 * @property {number} [held] the piece in hand
 * @property {number} [suggested] a piece to take in hand
 * @property {Way[]} [ways] of the piece in hand
 * @property {Way} [way] that is being previewed
 * @property {Outlook} [outlook] of that way
 * @property {number} [lead] turns that a drag has made and the game has not; it need not be whole
 */
/** @typedef {{piece?: Piece, order?: Order, point?: Point, dir?: number, wheel?: Wheel}} Target all but `wheel` exclude each other */

const BENCH_MILLIS = 650; // for the benches to reach their new sites
const DRIVE_SPOKES = 6;
const TAG = 12; // CSS pixels, of a tag's letters

export class SmithyBoard {
  view = /** @type {View} */ ({});
  camera = new Camera();
  /** The wheel that a small screen shows close up, if any. @type {string | undefined} */
  subject;
  #before = this.view;
  /** The wheels as they were last drawn, by id. @type {Record<string, Wheel>} */
  #wheels = {};
  /** @type {{from: Wheel[], at: number} | undefined} */
  #moving;
  /** @type {Marks} */
  #marks = {};
  /** The dir of the turn that the last frame brought, unless a drag has already shown it. */
  #turning = 0;
  /** How far short of the frame the wheels are drawn, in turns. */
  #back = 0;
  #floor = new Backdrop();
  #gears = new Gears();
  #stage;
  #effects;

  /** @param {Stage<Scene>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#effects = new Effects(stage);
  }

  /**
   * @param {Frame<View>} frame
   * @param {Frame<View> | null} before
   */
  show({ view }, before) {
    [this.view, this.#before] = [view, before?.view ?? view];
    this.#turning = view.events.find(({ type }) => type === "turned")?.dir ?? 0;
    if (this.#marks.lead) [this.#marks.lead, this.#turning] = [this.#marks.lead - this.#turning, 0];
    this.#pose(1, performance.now());
    if (!before) {
      this.#moving = undefined;
      return this.#effects.clear();
    }
    const benchesMoved = view.events.some(({ type }) => type === "benchesMoved");
    if (benchesMoved && !this.#stage.reducedMotion) this.#moving = { from: before.view.wheels, at: performance.now() };
    celebrate(this.#effects, this.#stage, view, before.view);
  }

  /** @param {Marks} marks */
  mark(marks) {
    Object.assign(this.#marks, marks);
    this.#stage.wake();
  }

  /** Has a small screen show one wheel, or the whole table. @param {string | undefined} wheel */
  closeUp(wheel) {
    if (wheel === this.subject) return;
    this.subject = wheel;
    if (this.camera.small && !this.#stage.reducedMotion) this.camera.glide(performance.now());
    this.#stage.wake();
  }

  /** Where on the canvas a place is. @param {Place} place its position need not be whole */
  placeAt = ({ wheel, position }) => this.camera.toCanvas(spotOf(this.#wheels[wheel], position));

  /**
   * What a point of the canvas is on.
   * @param {Spot} pointer
   * @returns {Target}
   */
  targetAt(pointer) {
    const [at, { view }] = [this.camera.toTable(pointer), this];
    /** @type {<T>(things: T[], gap: (thing: T) => number) => T | undefined} the nearest with a gap under 0 */
    const nearest = (things, gap) => things.filter((thing) => gap(thing) < 0).sort((a, b) => gap(a) - gap(b))[0];
    const outside = (/** @type {Pocket} */ pocket) => apart(at, pocket) - pocket.pocket - 4;
    const drive = this.#drive();
    const wheel = nearest([drive, ...Object.values(this.#wheels)], (disc) => apart(at, disc) - disc.radius - 10);
    const piece = nearest(view.pieces, (place) => outside(this.#pocket(place)));
    if (piece) return { wheel, piece };
    const order = nearest(view.orders, ({ position }) => outside(this.#pocket({ wheel: "shoppe", position })));
    if (order) return { wheel, order };
    const point = nearest(view.points, (link) => {
      const [a, b] = this.#ends(link);
      return Math.min(...[0, 0.5, 1].map((t) => apart(at, along(a, b, t)))) - 32;
    });
    return point ? { wheel, point } : { wheel, dir: wheel === drive ? Math.sign(at.x - drive.x) : 0 };
  }

  /** @returns {Wheel} */
  #drive = () => ({ ...this.view.table.drive, id: "drive", spokes: DRIVE_SPOKES, sense: 1, offset: -this.#back });

  /** @type {(place: Place, back?: number) => Pocket} back is how far short of its place a turn still is */
  #pocket = ({ wheel, position }, back = 0) => ({
    ...spotOf(this.#wheels[wheel], position - back * this.#wheels[wheel].sense),
    pocket: pocketOf(wheel),
  });
  /** @type {(point: Point) => Pocket[]} */
  #ends = ({ a, b }) => [this.#pocket(a), this.#pocket(b)];

  /**
   * Stands the wheels part of the way through a move.
   * @param {number} blend
   * @param {number} now
   */
  #pose(blend, now) {
    this.#back = this.#turning * (1 - easeOut(blend)) - (this.#marks.lead ?? 0);
    const moved = this.#moving ? easeInOut((now - this.#moving.at) / BENCH_MILLIS) : 1;
    for (const [i, wheel] of this.view.wheels.entries()) {
      const from = this.#moving?.from[i] ?? wheel;
      const angle = mix(from.angle, wheel.angle, moved);
      this.#wheels[wheel.id] = { ...wheel, ...along(from, wheel, moved), angle, offset: wheel.offset - this.#back * wheel.sense };
    }
    if (moved === 1) this.#moving = undefined;
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  draw(g, clock) {
    const { view, camera } = this;
    const { table } = view;
    this.#pose(clock.blend, clock.now);
    const gliding = camera.aim(clock, table, this.#wheels[this.subject ?? ""]);
    this.#floor.draw(g, clock, camera.goal.scale, (b) => paintFloor(b, clock, camera.goal.scale));
    g.translate(camera.shot.left, camera.shot.top);
    g.scale(camera.shot.scale, camera.shot.scale);

    const { pointer, way, outlook, lead } = this.#marks;
    const target = pointer && !lead ? this.targetAt(pointer) : {};
    const look = { density: camera.goal.scale * clock.ratio, coloured: table.spokeColours };
    this.#gears.draw(g, this.#drive(), look);
    drawDrive(g, table.drive, way?.actions.length === 1 && "dir" in way.actions[0] ? way.actions[0].dir : target.dir);
    for (const wheel of Object.values(this.#wheels)) {
      this.#gears.draw(g, wheel, look);
      drawHub(g, wheel, table.arrows);
    }
    drawLabels(g, view, this.#wheels);
    drawDents(g, this.#wheels.anvil, view.struck);
    const links = this.#moving ? view.points.filter(({ b }) => !isBench(b.wheel)) : view.points;
    const crossings = links.map((point) => (lead ? undefined : swapAt(view, point)));
    for (const [i, point] of links.entries()) {
      drawLink(g, this.#ends(point), { lit: Boolean(crossings[i]), chosen: point.id === (way ? linkOf(way) : target.point?.id) });
    }
    this.#drawOrders(g);
    this.#drawPieces(g, clock, target.piece);
    for (const move of crossings) if (move) drawCrossing(g, this.#pocket(move.from), this.#pocket(move.to));
    if (way && outlook && !lead) drawGhosts(g, way, outlook, this.#wheels);
    else if (!way && (this.subject || !camera.small)) this.#drawTags(g);
    const playing = this.#effects.draw(g, clock.now);
    return playing || gliding || Boolean(this.#moving) || (!this.#stage.reducedMotion && (target.piece?.heat ?? 0) > HOT);
  }

  /** @param {CanvasRenderingContext2D} g */
  #drawOrders(g) {
    const { shoppe } = this.#wheels;
    for (const order of this.view.orders) {
      const position = order.position - this.#back * shoppe.sense;
      drawOrder(g, order, { at: spotOf(shoppe, position), tag: spotOf(shoppe, position, 58), pocket: pocketOf("shoppe") });
    }
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   * @param {Piece | undefined} felt the piece under the pointer, which trembles by its heat
   */
  #drawPieces(g, { now, blend }, felt) {
    const swapped = this.view.events.find(({ type }) => type === "swapped");
    for (const piece of this.view.pieces.toSorted((a, b) => a.heat - b.heat)) {
      const was = pieceOf(this.#before, piece.id) ?? piece;
      let at = this.#pocket(piece, this.#back);
      if (swapped?.piece === piece.id && swapped.from) {
        const from = this.#pocket(swapped.from);
        at = { ...along(from, at, easeOut(blend)), pocket: mix(from.pocket, at.pocket, blend) };
      }
      if (piece.id === this.#marks.held) drawRing(g, at, "#ffffff");
      else if (piece.id === this.#marks.suggested) drawRing(g, at, "#ffb454");
      const tremble = piece !== felt || this.#stage.reducedMotion || piece.heat <= HOT ? 0 : piece.heat / 18;
      const shaken = { x: at.x + tremble * Math.sin(now / 11), y: at.y + tremble * Math.cos(now / 15) };
      drawPiece(g, { ...piece, heat: mix(was.heat, piece.heat, blend), shape: (blend < 0.9 ? was : piece).shape }, shaken, at.pocket);
    }
  }

  /**
   * Tags each link with the moves that the piece in hand needs to cross it, and each order with what it would pay.
   * @param {CanvasRenderingContext2D} g
   */
  #drawTags(g) {
    const size = TAG / this.camera.shot.scale;
    for (const way of this.#marks.ways ?? []) {
      const order = orderOf(this.view, way.order);
      if (order) {
        const at = spotOf(this.#wheels.shoppe, order.position, order.special ? 92 : 52);
        drawTag(g, `≈${way.pay}`, at, size, "#7df0c0");
      } else if (way.to) {
        const { wheel, position } = way.to;
        drawTag(g, movesOf(way), spotOf(this.#wheels[wheel], position, wheel === "shoppe" ? 76 : 0), size); // clear of the orders
      }
    }
  }
}

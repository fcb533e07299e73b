// Conveyor's board: it draws each frame, and says which shooter is under a point.

import { Backdrop, easeOut, TAU, write } from "../../frame/paint.js";
import { Crew, homeOf } from "./crew.js";
import { Fireworks } from "./fireworks.js";
import { drawChains, drawTags, drawUnseen, lettersOf } from "./links.js";
import { ALARM, Cubes, drawShooter, GOLD, INK, looksOf, Portraits, slab } from "./look.js";
import { drawBench, drawFloor, drawHousing, drawLanes, drawTray, drawTread } from "./machine.js";
import { HEADING, planOf } from "./plan.js";
import { freeSlots } from "./view.js";

/** @import {Clock, Frame, Stage} from "../../frame/types.js" */
/** @import {Actor} from "./crew.js" */
/** @import {Look, Pose} from "./look.js" */
/** @import {Plan, Spot} from "./plan.js" */
/** @import {Scene, View} from "./view.js" */

const REBUILD = 700; // milliseconds in which a cleared picture comes back, as a prize

export class ConveyorBoard {
  /** The shooter that the pointer or the arrow keys are on. */
  focus = "";
  hinted = "";
  /** The keys to show beside the columns and the slots. */
  keys = { columns: "", bench: "" };
  #picking = false;
  #view = /** @type {View} */ ({});
  /** @type {Plan | undefined} */
  #plan;
  #crew = new Crew();
  #cubes = new Cubes();
  #portraits = new Portraits();
  #ratio = 1;
  #backdrop = new Backdrop();
  #travel = 0;
  #wonAt = -REBUILD;
  #stage;
  #looks;
  #colors;
  #letters;
  #fireworks;

  /** @param {Stage<Scene>} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#looks = looksOf(stage.scene.paints);
    this.#colors = new Map(stage.scene.config.columns.flat().map(({ id, color }) => [id, color]));
    this.#letters = lettersOf(stage.scene.config);
    this.#fireworks = new Fireworks(stage, this.#cubes);
  }

  /** The columns are spread out, so that any shooter in them can be picked. */
  get picking() {
    return this.#picking;
  }

  set picking(picking) {
    if (picking === this.#picking) return;
    this.#picking = picking;
    this.#crew.stir();
    this.#stage.wake();
  }

  /**
   * Where a shooter stands once it is at rest.
   * @param {string} id
   */
  spotOf(id) {
    const actor = this.#crew.actors.get(id);
    return actor && this.#plan && homeOf(actor, this.#plan);
  }

  /**
   * The waiting shooter nearest to a point, if one is within a finger's reach.
   * @param {{x: number, y: number}} point
   */
  shooterAt({ x, y }) {
    let [found, nearest] = ["", 0.85];
    for (const actor of this.#inSight()) {
      const spot = this.spotOf(actor.id);
      if (!spot || !(actor.zone === "column" || (actor.zone === "bench" && !this.#picking))) continue;
      const far = Math.max(Math.abs(spot.x - x), Math.abs(spot.y - y)) / spot.size;
      if (far < nearest) [found, nearest] = [actor.id, far];
    }
    return found;
  }

  /** @param {string} id it shakes its head, and so do those linked to it */
  refuse(id) {
    for (const actor of this.#crew.actors.values()) if (this.#goesWith(actor.id, id)) actor.refused = performance.now();
    this.#stage.sound.tone(180, { to: 140, volume: 0.4, wave: "triangle" });
    this.#stage.wake();
  }

  /**
   * @param {Frame<View>} frame
   * @param {Frame<View> | null} before
   */
  show({ view }, before) {
    this.#view = view;
    if (before) this.#celebrate(view, before.view);
    else this.#fireworks.clear();
    this.#crew.cast(view, !before);
  }

  /** @type {(view: View, before: View) => void} */
  #celebrate(view, before) {
    const [{ sound, reducedMotion }, ring] = [this.#stage, this.#plan?.ring];
    if (view.launches > before.launches) sound.tone(300, { to: 620, seconds: 0.14, volume: 0.4 });
    if (view.bench.length > before.bench.length || view.trays > before.trays) sound.chime([587, 880]);
    if (!ring) return;
    for (const event of view.events) {
      const actor = this.#crew.actors.get(event.id);
      if (event.type === "shot") {
        if (actor) actor.fired = performance.now();
        this.#fireworks.shot(ring, event, this.#lookOf(event.id));
      } else if (event.type === "spent") this.#fireworks.spent(ring.at(event.pos), this.#lookOf(event.id));
      else if (event.type === "returned") sound.tone(freeSlots(view) ? 330 : 220, { to: 200, seconds: 0.18, wave: "triangle" });
      else if (event.type === "lost") sound.chime([311, 262, 196]);
      else if (event.type === "won") {
        this.#wonAt = reducedMotion ? -REBUILD : performance.now() + 200;
        this.#fireworks.won(ring, [...this.#looks.values()]);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} g
   * @param {Clock} clock
   */
  draw(g, clock) {
    const [view, { scene, reducedMotion }] = [this.#view, this.#stage];
    const plan = planOf(clock, scene.track, view, this.#picking);
    [this.#plan, this.#ratio] = [plan, clock.ratio];
    this.#backdrop.draw(g, clock, "", (b) => {
      drawFloor(b, clock.width, clock.height);
      drawHousing(b, plan.ring);
    });
    const lead = this.#crew.actors.get(view.belt[0]?.id);
    const was = lead?.drawnPos ?? 0;
    const moving = this.#crew.pose(plan, clock, reducedMotion);
    if (lead && !reducedMotion) this.#travel += Math.max(0, lead.drawnPos - was);
    drawTread(g, plan.ring, this.#travel);
    const rebuilding = this.#drawPicture(g, plan, clock);
    drawBench(g, plan, view);
    if (!this.#picking) this.#drawQueues(g, plan);
    this.#drawShooters(g, (actor) => actor.zone !== "column");
    const sparkling = this.#fireworks.draw(g, clock.now);
    if (this.#picking) {
      const { x, y, width, height } = plan.queues.box;
      slab(g, "#241f55", x - 4, y - HEADING, width + 8, height + HEADING + 4, 14);
      write(g, "Pick any shooter to send", x + width / 2, y - HEADING / 2, { size: 16, color: GOLD, weight: 800, maxWidth: width });
      this.#drawQueues(g, plan);
    } else this.#drawKeys(g, plan);
    const pointing = this.#drawHint(g, reducedMotion ? 0 : clock.now);
    return moving || rebuilding || sparkling || (pointing && !reducedMotion);
  }

  /** @type {(g: CanvasRenderingContext2D, plan: Plan, clock: Clock) => boolean} */
  #drawPicture(g, { ring }, { now, ratio }) {
    const { cells, width, height } = this.#stage.scene.config;
    const won = this.#view.status === "won";
    const rebuilt = (now - this.#wonAt) / REBUILD;
    this.#cubes.resize(ring.cell * ratio);
    for (const { x, y, color } of cells) {
      const hits = this.#view.hits[y * width + x];
      const size = ring.cell * (won ? easeOut(3 * rebuilt - (2 * (x + y)) / (width + height)) : Math.sign(hits));
      const inset = (ring.cell - size) / 2;
      const look = /** @type {Look} */ (this.#looks.get(color));
      if (size) this.#cubes.draw(g, look, ring.x + x * ring.cell + inset, ring.y + y * ring.cell + inset, size, hits || 1);
    }
    return won && rebuilt < 1;
  }

  /** @type {(g: CanvasRenderingContext2D, plan: Plan) => void} */
  #drawQueues(g, plan) {
    drawLanes(g, plan, this.#view.columns.length);
    const queued = this.#inSight().filter(({ zone }) => zone === "column");
    drawChains(g, queued, this.#letters);
    this.#drawShooters(g, (actor) => actor.zone === "column");
    drawTags(g, queued, this.#letters);
    drawUnseen(g, plan, this.#view.columns, this.#letters);
  }

  /** @type {(g: CanvasRenderingContext2D, which: (actor: Actor) => boolean) => void} */
  #drawShooters(g, which) {
    const { ammo, held, status } = this.#view;
    for (const { id, zone, depth, pose } of this.#inSight().filter(which)) {
      if (!pose) continue;
      const riding = zone === "belt" || zone === "gate";
      if (riding && id !== held) drawTray(g, pose);
      if (id === held) outline(g, pose, ALARM);
      else if (!riding && status === "playing" && this.#goesWith(id, this.focus)) outline(g, pose, "#fff");
      const mood = id === held ? "hurt" : depth > 0 && !this.#picking ? "asleep" : "awake";
      const draw = riding || pose.size !== this.spotOf(id)?.size ? drawShooter : this.#portraits.draw;
      draw(g, this.#lookOf(id), ammo[id], { ...pose, mood }, this.#ratio);
    }
  }

  /** @type {(g: CanvasRenderingContext2D, plan: Plan) => void} */
  #drawKeys(g, { queues, bench }) {
    /** @type {(key: string | undefined, spot: Spot) => void} */
    const cap = (key, { x, y, size }) => {
      if (!key || size < 30) return;
      slab(g, INK, x - 0.5 * size - 5, y - 0.5 * size - 9, 16, 16, 5);
      write(g, key, x - 0.5 * size + 3, y - 0.5 * size - 0.5, { size: 11, color: "#fff" });
    };
    for (const [column, ids] of this.#view.columns.entries()) if (ids.length) cap(this.keys.columns[column], queues.at(column, 0));
    for (const [slot, id] of this.#view.bench.entries()) if (id) cap(this.keys.bench[slot], bench.at(slot));
  }

  /** @type {(g: CanvasRenderingContext2D, now: number) => boolean} */
  #drawHint(g, now) {
    const pose = this.#crew.actors.get(this.hinted)?.pose;
    if (!pose) return false;
    outline(g, pose, GOLD);
    g.save();
    g.translate(pose.x, pose.y - pose.size * (0.44 + 0.07 * Math.sin((TAU * now) / 700)));
    g.scale(pose.size / 90, -pose.size / 90); // from above, where it hides no shooter of the column
    const arrow = new Path2D("M0 0 22 24H9V44H-9V24H-22z");
    Object.assign(g, { fillStyle: GOLD, strokeStyle: INK, lineWidth: 8, lineJoin: "round" });
    g.stroke(arrow);
    g.fill(arrow);
    g.restore();
    return true;
  }

  /** @type {(id: string, other: string) => boolean} */
  #goesWith(id, other) {
    const { links } = this.#view;
    return id === other || (Object.hasOwn(links, id) && links[id] === links[other]);
  }

  #inSight() {
    return [...this.#crew.actors.values()].filter(({ depth }) => depth < (this.#plan?.queues.rows ?? 0));
  }

  /** @param {string} id */
  #lookOf(id) {
    return /** @type {Look} */ (this.#looks.get(this.#colors.get(id) ?? ""));
  }
}

/** @type {(g: CanvasRenderingContext2D, pose: Pose, color: string) => void} */
function outline(g, { x, y, size }, color) {
  g.beginPath();
  g.roundRect(x - 0.54 * size, y - 0.5 * size, 1.08 * size, 1.05 * size, 0.36 * size);
  Object.assign(g, { strokeStyle: color, lineWidth: Math.max(2, 0.06 * size) });
  g.stroke();
}

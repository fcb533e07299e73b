// The shooters: where each belongs, and its hop to there from where it was.

import { clamp, easeOut, mix, TAU } from "../../frame/paint.js";

/** @import {Pose} from "./look.js" */
/** @import {Plan} from "./plan.js" */
/** @import {View} from "./view.js" */

const HOP = 280; // milliseconds
const KICK = 110;
const SHAKE = 320;

/**
 * @typedef {object} Actor
 * @property {string} id
 * @property {"column" | "bench" | "gate" | "belt"} zone
 * @property {number} index its column or slot, or its place in the line at the gate
 * @property {number} depth in its column
 * @property {number} pos on the belt, in this frame
 * @property {number} fromPos as last drawn before this frame
 * @property {number} drawnPos
 * @property {Pose} [pose] as last drawn
 * @property {Pose} [from] where its hop began
 * @property {boolean} far its hop is to another zone
 * @property {number} hopped when, as are the next two
 * @property {number} fired
 * @property {number} refused
 */

export class Crew {
  /** Those in play, in the order to draw them. @type {Map<string, Actor>} */
  actors = new Map();

  /**
   * @param {View} view
   * @param {boolean} jump nobody hops
   */
  cast(view, jump) {
    const old = jump ? new Map() : this.actors;
    this.actors = new Map();
    /** @type {(id: string, zone: Actor["zone"], index: number, depth?: number, pos?: number) => void} */
    const put = (id, zone, index, depth = 0, pos = 0) => {
      /** @type {Actor} */
      const actor = old.get(id) ?? { id, zone, index, depth, drawnPos: pos, far: false, hopped: -HOP, fired: -KICK, refused: -SHAKE };
      const boarding = actor.zone === "gate" && zone === "belt" && performance.now() - actor.hopped < HOP / 2;
      if (!boarding && (actor.zone !== zone || actor.index !== index || actor.depth !== depth)) hop(actor, actor.zone !== zone);
      const fromPos = actor.zone === "belt" ? Math.min(actor.drawnPos, pos) : 0;
      this.actors.set(id, Object.assign(actor, { zone, index, depth, pos, fromPos }));
    };
    for (const [column, ids] of view.columns.entries()) {
      for (const [depth, id] of ids.entries()) put(id, "column", column, depth);
    }
    for (const [slot, id] of view.bench.entries()) if (id) put(id, "bench", slot);
    for (const [i, id] of [...view.staging.entries()].reverse()) put(id, "gate", i);
    for (const { id, pos } of view.belt.toReversed()) put(id, "belt", 0, 0, pos);
    if (view.held) put(view.held, "gate", 0);
  }

  /** Has the queued shooters hop, as when the columns are laid out anew. */
  stir() {
    for (const actor of this.actors.values()) if (actor.zone === "column") hop(actor, false);
  }

  /**
   * Gives everyone in sight a pose.
   * @param {Plan} plan
   * @param {{now: number, blend: number}} clock
   * @param {boolean} reducedMotion
   * @returns {boolean} whether any is still moving
   */
  pose(plan, { now, blend }, reducedMotion) {
    let moving = false;
    for (const actor of this.actors.values()) {
      actor.drawnPos = mix(actor.fromPos, actor.pos, blend);
      const home = homeOf(actor, plan);
      const [t, kick, shake] = [(now - actor.hopped) / HOP, 1 - (now - actor.fired) / KICK, 1 - (now - actor.refused) / SHAKE];
      actor.pose = home;
      if (reducedMotion) continue;
      moving ||= t < 1 || kick > 0 || shake > 0;
      if (actor.from && t < 1) {
        const [part, lift] = [easeOut(t), actor.far ? Math.sin((TAU / 2) * clamp(t)) : 0];
        home.x = mix(actor.from.x, home.x, part);
        home.y = mix(actor.from.y, home.y, part) - 0.6 * lift * home.size;
        home.size = mix(actor.from.size, home.size, part) * (1 + 0.2 * lift);
      }
      home.kick = clamp(kick);
      home.x += 0.14 * home.size * clamp(shake) * Math.sin(3 * TAU * shake);
    }
    return moving;
  }
}

/** @type {(actor: Actor, far: boolean) => void} */
function hop(actor, far) {
  Object.assign(actor, { from: actor.pose, far, hopped: performance.now() });
}

/** @type {(actor: Actor, plan: Plan) => Pose} */
export function homeOf({ zone, index, depth, drawnPos }, { ring, bench, queues }) {
  if (zone === "belt") return ring.at(drawnPos);
  if (zone === "bench") return bench.at(index);
  if (zone === "column") return queues.at(index, Math.min(depth, queues.rows));
  const { x, y, size, out } = ring.gate;
  return { x, y: y - Math.sign(Math.sin(out)) * 0.3 * size * index, size, aim: out + TAU / 2 };
}

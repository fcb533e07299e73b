// What a move sets off: hammer blows, steam, sparks and coins.

import { circle, clamp, easeOut, glow, mix, speckle } from "../../frame/paint.js";
import { drawPiece } from "./metal.js";
import { bearing, pocketOf, spotOf, wheelOf } from "./view.js";

/** @import {Effects} from "../../frame/paint.js" */
/** @import {Stage} from "../../frame/types.js" */
/** @import {Happening, Scene, Spot, View} from "./view.js" */

const LANDING = 150; // milliseconds after a move at which its pieces have come to rest

/**
 * A hammer that swings out from the middle of the anvil on to a position.
 * @param {View} view
 * @param {number} position
 * @returns {import("../../frame/paint.js").Effect}
 */
function hammer(view, position) {
  const anvil = wheelOf(view, "anvil");
  const pivot = spotOf(anvil, position, 84);
  return (g, t) => {
    const raised = t < 0.4 ? 1 - (t / 0.4) ** 3 : 0.5 * easeOut((t - 0.4) / 0.6);
    g.globalAlpha = clamp(6 * t) * clamp(3 * (1 - t));
    g.translate(pivot.x, pivot.y);
    g.rotate(bearing(anvil, position) - 0.25 - 0.6 * raised);
    g.scale(1 + 0.15 * raised, 1 + 0.15 * raised);
    Object.assign(g, { strokeStyle: "#0b0908", lineWidth: 2.5 });
    for (const [color, x, y, width, height] of /** @type {const} */ ([
      ["#b98548", 0, -5, 76, 10],
      ["#d3dae6", 68, -22, 26, 42],
    ])) {
      g.beginPath();
      g.roundRect(x, y, width, height, 4);
      g.fillStyle = color;
      g.fill();
      g.stroke();
    }
  };
}

/** @type {(at: Spot) => import("../../frame/paint.js").Effect} */
const steam = (at) => (g, t) => {
  g.globalAlpha = 0.8 * (1 - t);
  for (let puff = 0; puff < 7; puff++) {
    glow(g, "#e4f1ff", at.x + 110 * (speckle(puff) - 0.5) * t, at.y - mix(30, 130, speckle(puff, 1)) * easeOut(t), mix(25, 80, t));
  }
};

/** @type {(at: Spot) => import("../../frame/paint.js").Effect} */
const ripple = (at) => (g, t) => {
  circle(g, at.x, at.y, mix(26, 70, easeOut(t)));
  Object.assign(g, { strokeStyle: "#ffe9b8", lineWidth: 5, globalAlpha: 1 - t });
  g.stroke();
};

/**
 * @param {Effects} effects
 * @param {Stage<Scene>} stage
 * @param {View} view
 * @param {View} before
 */
export function celebrate(effects, stage, view, before) {
  const working = view.pieces.some(({ wheel }) => wheel === "anvil");
  for (const position of working && !stage.reducedMotion ? view.struck : []) effects.add(380, hammer(view, position));
  for (const event of view.events) {
    sound(stage.sound, event);
    if (!event.at) continue;
    const at = spotOf(wheelOf(view, event.at.wheel), event.at.position);
    const sparks = (/** @type {string} */ color, /** @type {number} */ count, /** @type {number} */ reach, fall = 30) =>
      effects.burst(at.x, at.y, { color, count, reach, size: 4.5, fall, delay: LANDING });
    const piece = before.pieces.find(({ id }) => id === event.piece);
    if (event.type === "heated") sparks("#ffab4a", 5, 40, -45);
    else if (event.type === "struck") sparks(piece && piece.heat > 30 ? "#ffe08a" : "#c6cfdd", piece && piece.heat > 30 ? 18 : 5, 95);
    else if (event.type === "quenched" && piece?.heat && !stage.reducedMotion) effects.add(1100, steam(at), LANDING);
    else if (event.type === "orderPlaced" && !stage.reducedMotion) effects.add(600, ripple(at), LANDING);
    else if (event.type === "orderVanished") effects.float("lapsed", at.x, at.y, { size: 28, color: "#ffb0a8" });
    else if (event.type === "shattered") {
      sparks("#8d939e", 26, 130, 90);
      effects.float("shattered", at.x, at.y - 30, { size: 32, color: "#ffb0a8", millis: 1500 });
    } else if (event.type === "paid" && piece) {
      effects.add(450, (g, t) => drawPiece(g, piece, at, pocketOf("shoppe") * (1 - t * t) + 0.1));
      sparks("#ffd24a", 22, 120, 60);
      effects.float(`+${event.pay?.points}`, at.x, at.y - 40, { size: 50, color: "#ffe08a", millis: 1500 });
    }
  }
}

/**
 * @param {import("../../frame/sound.js").Sound} out
 * @param {Happening} event
 */
function sound(out, { type, pay }) {
  const delay = LANDING / 1000;
  if (type === "turned") out.noise(700, { seconds: 0.06, volume: 0.5 });
  else if (type === "swapped") out.tone(330, { to: 470, wave: "triangle", seconds: 0.09 });
  else if (type === "struck") for (const hertz of [1240, 3310]) out.tone(hertz, { seconds: 0.3, volume: 0.2, delay });
  else if (type === "quenched") out.noise(6000, { to: 2500, seconds: 0.6, delay });
  else if (type === "shattered") out.noise(2400, { to: 400, seconds: 0.45, volume: 1 });
  else if (type === "paid") out.chime(pay?.quarters === 4 ? [784, 988, 1319] : [587, 784]);
}

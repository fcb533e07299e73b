// What a frame holds, and what it paid.

import { count } from "../../frame/dom.js";

/** @import {Frame, Gain} from "../../frame/types.js" */

/** @typedef {{x: number, y: number, color: string, hits?: number}} Cube */
/** @typedef {{id: string, color: string, ammo: number, link?: string}} Shooter */
/** @typedef {"bottom" | "right" | "top" | "left"} Side */
/** @typedef {{width: number, height: number, cells: Cube[], columns: Shooter[][], bench?: number, trays?: number} & Record<string, any>} Config */

/**
 * @typedef {object} Track
 * @property {number} width
 * @property {number} height
 * @property {number} length of a lap, in stations
 * @property {number} gap the length of a corner
 * @property {Side[]} sides in the order passed
 * @property {{corner: string, at: number}[]} corners the gate's first
 * @property {{side: Side, at: number, fires: boolean}[]} stations
 */

/** @typedef {{config: Config & {bench: number, trays: number}, track: Track, paints: Record<string, string>, boosters: boolean}} Scene */
/** @typedef {{type: string, id: string, x: number, y: number, station: number, cleared: boolean, pos: number}} Happening */

/**
 * @typedef {object} View
 * @property {number[]} hits left on each cell, row by row
 * @property {string[][]} columns
 * @property {Record<string, string>} links
 * @property {Record<string, number>} ammo
 * @property {string[]} staging
 * @property {{id: string, pos: number}[]} belt
 * @property {(string | null)[]} bench
 * @property {number} trays
 * @property {"playing" | "won" | "lost"} status
 * @property {string | null} held
 * @property {number} shots
 * @property {number} launches
 * @property {number} benchPeak
 * @property {number} boosts used so far
 * @property {{id: string, group: string[], ok: boolean}[]} available
 * @property {Happening[]} events of the steps since the last frame
 */

export const BOOSTS = 3; // a level; the rules leave their price to the game that sells them
const WIN_BONUS = 100;

/** @param {View} view */
export const cubesLeft = (view) => view.hits.reduce((cubes, hits) => cubes + Math.sign(hits), 0);
/** The shooters on the belt or at the gate. @param {View} view */
export const busy = (view) => view.belt.length + view.staging.length;
/** @param {View} view */
export const freeTrays = (view) => view.trays - busy(view);
/** @type {(view: View, scene: Scene) => number} */
export const boostsLeft = (view, scene) => (scene.boosters ? Math.max(0, BOOSTS - view.boosts) : 0);
/** @param {View} view */
export const freeSlots = (view) => view.bench.filter((id) => id === null).length;

/**
 * @param {Frame<View>} frame
 * @param {Frame<View>} before
 * @returns {Gain[]}
 */
export function gainsOf({ view, scores }, before) {
  const hits = view.shots - before.view.shots;
  const spare = scores[0] - view.shots - WIN_BONUS;
  /** @type {Gain[]} */
  const gains = hits > 0 ? [{ why: "Hits", points: hits, tally: true }] : [];
  if (before.view.status === "lost" && view.status !== "lost") gains.push({ why: "Played on" });
  for (const { type, id } of view.events) {
    if (type === "returned") gains.push({ why: "To the bench", detail: `${count(view.ammo[id], "shot")} left` });
    if (type === "lost") gains.push({ why: "The bench is full", bad: true });
    if (type === "won") gains.push({ why: "Picture cleared", points: WIN_BONUS });
    if (type === "won" && spare > 0) gains.push({ why: "Slots never needed", points: spare });
  }
  return gains;
}

/** Nobody is out and nobody can be sent, which only links that cross bring about. @param {View} view */
export const isJammed = (view) => view.status === "playing" && !busy(view) && !view.available.some(({ ok }) => ok);

// The pieces' colours. Two that touch never share one.

import { around } from "./hex.js";
import { bodyOf } from "./view.js";

/** @import {Piece} from "./view.js" */
/** @typedef {[hue: number, saturation: number, lightness: number]} Colour */

/** Of what shows the way: a hint, a lesson's mark and an opened pocket. */
export const GREEN = "#8bf0b0";

/** @type {Record<string, Colour>} */
const OWN = { frame: [39, 46, 45], hook: [48, 100, 72], wrench: [195, 45, 88] };
/** @type {Colour[]} */
const ENAMELS = [
  [6, 74, 60],
  [168, 58, 46],
  [262, 62, 68],
  [208, 76, 58],
  [92, 48, 54],
  [326, 62, 66],
  [26, 88, 58],
  [186, 62, 62],
  [138, 42, 42],
  [292, 42, 54],
];

/** There is no end of either kind, so a piece can always differ from its neighbours. @type {(n: number) => Colour} */
const enamel = (n) => ENAMELS[n] ?? [(n * 137.5) % 360, 50, 62];
/** @type {(n: number) => Colour} */
const steel = (n) => [(214 + n * 67) % 360, n ? 9 : 19, 27 + 5 * (n % 3)];

/** @type {(colour: Colour, lighter?: number, alpha?: number) => string} */
export const tint = ([h, s, l], lighter = 0, alpha = 1) => `hsl(${h} ${s}% ${l + lighter}% / ${alpha})`;

/** For each piece, the others that it touches. @param {Piece[]} pieces */
export function touching(pieces) {
  const bodies = pieces.map(bodyOf);
  const owners = new Map(bodies.flatMap((body, i) => body.map((cell) => [String(cell), i])));
  return bodies.map((body, i) =>
    [...new Set(body.flatMap(around).flatMap((cell) => owners.get(String(cell)) ?? []))].filter((j) => j !== i),
  );
}

/** Colours a lock as it changes. A piece keeps its colour until it meets another of the same. */
export class Palette {
  /** By piece. @type {number[]} */
  #picks = [];

  /** @param {Piece[]} pieces */
  colour(pieces) {
    const ranges = pieces.map(({ kind, fixed }) => (kind in OWN ? undefined : fixed && kind !== "pivot" ? steel : enamel));
    let enamels = 0;
    const picks = ranges.map((range, i) => this.#picks[i] ?? (range === enamel ? enamels++ % ENAMELS.length : 0));
    for (const [i, neighbours] of touching(pieces).entries()) {
      const rivals = neighbours.filter((j) => ranges[j] === ranges[i]);
      if (!rivals.some((j) => j < i && picks[j] === picks[i])) continue;
      for (picks[i] = 0; rivals.some((j) => picks[j] === picks[i]); ) picks[i]++;
    }
    this.#picks = picks;
    return pieces.map(({ kind }, i) => ranges[i]?.(picks[i]) ?? OWN[kind]);
  }
}

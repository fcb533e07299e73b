// The positions that are marked in a lock. They belong to the lock, so they outlast a reload and a restart.

import { memory } from "../../frame/memory.js";
import { MOVE_CHARS } from "./view.js";

/** @typedef {Record<string, string>} Marked by a bookmark's digit, the moves that lead to it, as a lock file writes a solution */

/** Holds a list of pairs, a lock's digest and its Marked, with the one that was last changed first. Browsers keep this form. */
const KEY = "intricacy:bookmarks";
const MAX_LOCKS = 200;
export const DIGITS = [..."123456789"];

/** FNV-1a, in 64 bits. @param {string} text */
function digestOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

/** @returns {[string, Marked][]} */
function stored() {
  const locks = memory.get(KEY);
  return Array.isArray(locks) ? locks.filter((pair) => pair?.length === 2) : [];
}

/** @param {unknown} moves */
const isWritten = (moves) => typeof moves === "string" && [...moves].every((char) => MOVE_CHARS.includes(char));

export class Bookmarks {
  /** All that there is of them if they are not kept, or the browser has no room. @type {Marked} */
  #marked = {};
  #digest;
  /** What was stored when that was last looked at, so that another tab's change is noticed. */
  #seen = "";

  /** @param {string} [lock] the text of its file; without it, nothing is kept */
  constructor(lock) {
    this.#digest = lock && digestOf(lock);
  }

  /** @returns {Marked} */
  get all() {
    const kept = this.#kept();
    if (JSON.stringify(kept) !== this.#seen) {
      this.#seen = JSON.stringify(kept);
      this.#marked = Object.fromEntries(DIGITS.filter((digit) => isWritten(kept[digit])).map((digit) => [digit, kept[digit]]));
    }
    return this.#marked;
  }

  /** The digit of the bookmark that has these moves. @param {string} moves */
  find(moves) {
    return Object.entries(this.all).find(([, marked]) => marked === moves)?.[0];
  }

  /**
   * @param {string} moves
   * @returns {string | undefined} the bookmark's digit, unless all are taken
   */
  add(moves) {
    const { all } = this;
    const digit = this.find(moves) ?? DIGITS.find((digit) => !(digit in all));
    if (digit) this.#keep({ ...all, [digit]: moves });
    return digit;
  }

  /** The others keep their digits. @param {string} digit */
  remove(digit) {
    this.#keep(Object.fromEntries(Object.entries(this.all).filter(([other]) => other !== digit)));
  }

  /** @returns {Marked} */
  #kept() {
    return (this.#digest && stored().find(([digest]) => digest === this.#digest)?.[1]) || {};
  }

  /** @param {Marked} marked */
  #keep(marked) {
    this.#marked = marked;
    if (!this.#digest) return;
    const others = stored().filter(([digest]) => digest !== this.#digest);
    const own = Object.keys(marked).length ? [[this.#digest, marked]] : [];
    memory.set(KEY, [...own, ...others].slice(0, MAX_LOCKS));
    this.#seen = JSON.stringify(this.#kept());
  }
}

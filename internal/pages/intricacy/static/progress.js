// How far this browser has got with the built-in locks, and which comes next.

import { memory } from "../../frame/memory.js";
import { LESSONS } from "./lessons.js";

/** @import {Setup} from "../../frame/types.js" */

/** Each holds, by a lock's name, the fewest moves in which it was opened: with no help, and with some. Browsers keep this form. */
const [UNAIDED, ASSISTED] = ["intricacy:opened", "intricacy:assisted"];
/** Holds the name of the lock that was opened last. */
const LATEST = "intricacy:latest";

const LESSON_ORDER = Object.keys(LESSONS);
const GRADED = ["easy", "medium", "hard"].flatMap((grade) => [1, 2, 3, 4].map((n) => `${grade}-${n}`));
/** The built-in locks, in the order of play. */
export const ORDER = [...LESSON_ORDER, ...GRADED];

/** As "Lesson 3" or "Lock 7". @param {string} name */
export const placeOf = (name) => (name in LESSONS ? `Lesson ${LESSON_ORDER.indexOf(name) + 1}` : `Lock ${GRADED.indexOf(name) + 1}`);

/** @type {(name: string) => Setup} */
export const builtIn = (name) => ({ seed: 0, options: { name } });

/** @type {(key: string, name: string) => number} */
function fewest(key, name) {
  const moves = memory.get(key)?.[name];
  return typeof moves === "number" ? moves : Infinity;
}

/** The fewest moves in which a lock was opened with no help; Infinity if it never was. @param {string} name */
export const fewestUnaided = (name) => fewest(UNAIDED, name);

/** @param {string} name */
export const wasOpened = (name) => Math.min(fewest(UNAIDED, name), fewest(ASSISTED, name)) < Infinity;

export const isNewcomer = () => !ORDER.some(wasOpened);

/** @type {(name: string, moves: number, assisted: boolean) => void} */
export function recordOpening(name, moves, assisted) {
  const key = assisted ? ASSISTED : UNAIDED;
  if (moves < fewest(key, name)) memory.set(key, { ...memory.get(key), [name]: moves });
  memory.set(LATEST, name);
}

/**
 * The first lock that was never opened, looking from one lock onwards and then from the start.
 * @param {unknown} [from] by default the lock that was opened last, or else the furthest that was
 */
export function nextUnopened(from = memory.get(LATEST)) {
  const i = ORDER.indexOf(String(from));
  return [...ORDER.slice(i < 0 ? Math.max(0, ORDER.findLastIndex(wasOpened)) : i), ...ORDER].find((name) => !wasOpened(name));
}

/** @returns {{setup: Setup, label: string}} */
export function onward() {
  const next = nextUnopened();
  if (!next) return { setup: { options: { difficulty: "hard" } }, label: "A new lock" };
  return { setup: builtIn(next), label: isNewcomer() ? "Learn" : placeOf(next) };
}

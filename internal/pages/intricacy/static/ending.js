// The end card's words, which claim only what is proved, and where it leads.

import { count } from "../../frame/dom.js";
import { builtIn, nextUnopened, placeOf } from "./progress.js";

/** @import {Ending, Frame, Offer} from "../../frame/types.js" */
/** @import {LockBoard} from "./board.js" */
/** @import {Play} from "./shelf.js" */
/** @import {Par, View} from "./view.js" */

/** @type {Record<string, string>} */
const HARDER = { easy: "medium", medium: "hard" };

/**
 * A search that ran out of time, or a file's own solution, shows only that a way exists: a shorter one may too.
 * @type {(moves: number, par: Par | undefined, assisted: boolean) => Ending}
 */
function verdict(moves, par, assisted) {
  const opened = `Opened in ${count(moves, "move")}`;
  if (!par?.proved) {
    const found = par?.moves && par.moves < moves ? ` It can be done in ${par.moves}.` : "";
    return { title: "Unlocked", text: `${opened}.${found} There may be a shorter way.` };
  }
  if (moves > par.moves) return { title: "Unlocked", text: `${opened}. The shortest way takes ${par.moves}.` };
  if (assisted) return { title: "Unlocked", text: `${opened}, the shortest way. Do it with no hint, undo or bookmark for a perfect pick.` };
  return { title: "A perfect pick", text: `${opened}, with no help. There is no shorter way.` };
}

/** @type {(play: Play) => Offer[]} */
function offersOf(play) {
  const { name, lock, difficulty = "easy", with: rules } = play.game.options;
  const next = (name || lock) && nextUnopened(name);
  if (typeof next === "string" && next) return [{ label: `Next: ${placeOf(next)}`, run: () => play.start(builtIn(next)) }];
  const grade = name || lock ? "hard" : String(difficulty);
  /** @type {(label: string, difficulty: string) => Offer} */
  const offer = (label, difficulty) => ({ label, run: () => play.start({ options: { difficulty, ...(rules ? { with: rules } : {}) } }) });
  return [offer("Another lock", grade), ...(HARDER[grade] ? [offer("A harder one", HARDER[grade])] : [])];
}

/** @type {(frame: Frame<View>, play: Play) => Ending} */
export function ending({ view: { open, moves } }, play) {
  if (!open) return { title: "Still shut", text: `The lock held out for ${count(moves, "move")}.` };
  const par = /** @type {LockBoard | undefined} */ (play.display?.board)?.par;
  return { ...verdict(moves, par, Boolean(play.status.assisted)), offers: offersOf(play) };
}

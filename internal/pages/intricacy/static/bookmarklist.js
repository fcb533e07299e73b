// The bookmarks in the panel, and their keys.

import { button, count, el, fill, say } from "../../frame/dom.js";
import { section } from "../../frame/layout.js";
import { Bookmarks, DIGITS } from "./bookmarks.js";
import { DIR_WORDS, MOVE_CHARS, MOVES, written } from "./view.js";

/** @import {LockBoard} from "./board.js" */
/** @import {Play} from "./shelf.js" */

const RIBBON = "M7 4h10v16l-5-4-5 4z";

/** @param {string} moves as a lock file writes them */
const actionsOf = (moves) => [...moves].map((char) => MOVES[MOVE_CHARS.indexOf(char)]);

/** How far a position is from the start, and the move that led to it. @param {string} moves */
function wordsFor(moves) {
  const last = actionsOf(moves).at(-1);
  return last ? [count(moves.length, "move"), [last.type, DIR_WORDS[last.dir ?? ""]].join(" ").trim()] : ["The start", ""];
}

export class BookmarkList {
  #list = el("ol", { class: "lock-bookmarks" });
  #mark = button("Bookmark", () => this.#add(), { id: "bookmark", icon: RIBBON });
  #return = button("Return", () => this.#go(this.#left), { id: "bookmark-return", icon: "back" });
  section = section("Going back", el("div", { class: "row" }, this.#mark, this.#return), this.#list);
  /** The moves of the position that the last jump left, so that a slip loses nothing. @type {string | undefined} */
  #left;
  #listed = "";
  #bookmarks;
  #play;
  #board;
  #settled;

  /**
   * @param {Play} play
   * @param {LockBoard} board
   * @param {() => Promise<unknown>} settled waits until the moves that have been sent are shown
   */
  constructor(play, board, settled) {
    this.#play = play;
    this.#board = board;
    this.#settled = settled;
    this.#bookmarks = new Bookmarks(play.practice ? undefined : play.game.scene.lock);
    this.#mark.setAttribute("aria-keyshortcuts", "B");
    this.#mark.title = "Mark this position (B)";
    this.#return.title = "Return to where you were before going to a bookmark (0)";
    this.#return.setAttribute("aria-keyshortcuts", "0");
    play.key("KeyB", () => this.#add());
    play.key("Shift+KeyB", () => this.#removeHere());
    play.key("Digit0", () => this.#go(this.#left));
    for (const digit of DIGITS) play.key(`Digit${digit}`, () => this.#go(this.#bookmarks.all[digit]));
  }

  /** Shows which bookmark, if any, is the position on the board. */
  update() {
    const { all } = this.#bookmarks;
    if (JSON.stringify(all) !== this.#listed) {
      this.#listed = JSON.stringify(all);
      fill(this.#list, ...Object.entries(all).map(([digit, moves]) => this.#row(digit, moves)));
    }
    for (const [i, moves] of Object.values(all).entries()) {
      this.#list.children[i].children[0].ariaPressed = String(moves === this.#here);
    }
    this.#mark.disabled = Boolean(this.#play.status.result);
    this.#return.disabled = this.#left === undefined || this.#left === this.#here;
  }

  get #here() {
    return written(this.#board.trail);
  }

  /** @type {(digit: string, moves: string) => HTMLElement} */
  #row(digit, moves) {
    const [far, last] = wordsFor(moves);
    const go = button(`Go to bookmark ${digit}: ${far}${last && `, ending with ${last}`}`, () => this.#go(moves), {
      id: `bookmark-${digit}`,
    });
    go.setAttribute("aria-keyshortcuts", digit);
    const remove = () => {
      if (this.#list.contains(document.activeElement)) this.#mark.focus(); // its own row is about to go
      this.#remove(digit);
    };
    return el(
      "li",
      {},
      fill(go, el("kbd", {}, digit), el("span", {}, far), el("small", {}, last)),
      button(`Remove bookmark ${digit}`, remove, { id: `bookmark-remove-${digit}`, icon: "close", bare: true }),
    );
  }

  async #add() {
    await this.#settled();
    if (this.#play.status.result) return;
    const digit = this.#bookmarks.add(this.#here);
    say(digit ? `This is bookmark ${digit}.` : `A lock has room for ${DIGITS.length} bookmarks. Remove one first.`);
    this.update();
  }

  /** @param {string} digit */
  #remove(digit) {
    this.#bookmarks.remove(digit);
    say(`Bookmark ${digit} is removed.`);
    this.update();
  }

  async #removeHere() {
    await this.#settled();
    const digit = this.#bookmarks.find(this.#here);
    if (digit) this.#remove(digit);
    else say("This position has no bookmark. Go to one to remove it.");
  }

  /** @param {string | undefined} moves */
  async #go(moves) {
    await this.#settled();
    const [from, over] = [this.#here, this.#play.status.result];
    if (moves === undefined || moves === from) return;
    const refusal = await this.#play.retrace(actionsOf(moves));
    if (refusal) return;
    // A finished game is kept already, and a hop between bookmarks should not forget the position that has none.
    if (!over && (this.#left === undefined || !this.#bookmarks.find(from))) this.#left = from;
    this.update();
  }
}

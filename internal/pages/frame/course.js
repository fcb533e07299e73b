// A game's course: steps that lead from its lessons up to the whole game, and how far this browser has come.

import { addStyle, button, el, fill, setText } from "./dom.js";
import { section } from "./layout.js";
import { memory } from "./memory.js";

/** @import {Offer, Options} from "./types.js" */
/** @typedef {import("./play.js").Play<any>} Play */
/**
 * @typedef {object} Step
 * @property {string} id progress is stored under it, so it never changes
 * @property {string} name
 * @property {Options} options its link's
 */

await addStyle(new URL("course.css", import.meta.url));

/** Of two ways to say what to press, the one for this device. @type {(keys: string, touch: string) => string} */
export const byDevice = (keys, touch) => (matchMedia("(pointer: coarse)").matches ? touch : keys);

export class Course {
  #plan;

  /**
   * @param {object} plan
   * @param {string} plan.game
   * @param {Step[]} plan.steps
   * @param {Options} plan.defaults what a link means by the options that it leaves out
   * @param {(options: Options) => boolean} plan.isLesson
   * @param {Options} plan.skipTo the game for someone who wants no lessons
   * @param {(play: Play) => boolean} plan.passes whether a finished game passes its step
   */
  constructor(plan) {
    this.#plan = plan;
  }

  /** The lessons for a newcomer, and otherwise the kind of game last played, or the step that it led to. */
  onward() {
    const { game, steps, isLesson } = this.#plan;
    const at = memory.get(`onward:${game}`);
    const options = typeof at === "string" ? JSON.parse(at) : memory.get(`last:${game}`)?.options;
    const step = options ? this.#stepOf(options) : steps[0];
    const setup = { options: step?.options ?? options };
    if (!isLesson(setup.options)) return { setup };
    return { setup, label: step === steps[0] ? "Learn" : "Next lesson" };
  }

  /**
   * Lists the steps beside a game, and keeps what comes of it.
   * @param {Play} play
   * @returns {() => void} to call after each frame
   */
  follow(play) {
    const { game } = this.#plan;
    const { options } = play.game;
    const list = el("div", { class: "course" });
    const show = () => fill(list, ...this.#plan.steps.map((step) => this.#tile(play, step)));
    play.panel.append(section("Step by step", list));
    show();
    this.#goOnWith(options);
    let kept = false;
    return () => {
      if (kept || !play.status.result) return;
      kept = true;
      const step = this.#stepOf(options);
      if (!step || !this.#plan.passes(play)) return;
      memory.set(`passed:${game}`, { ...this.#passed, [step.id]: true });
      this.#goOnWith((this.#after(step) ?? step).options);
      show();
    };
  }

  /**
   * Puts a line of coaching over a lesson's buttons, with a way out of the lessons.
   * @param {Play} play
   * @returns {(words: string, bad?: boolean) => void} says something there
   */
  coach(play) {
    const line = el("p", { id: "coach", role: "status" });
    const skip = button("Skip lessons", () => play.start({ options: this.#plan.skipTo }), { id: "skip-lessons" });
    play.pad.prepend(el("div", { class: "course-coach" }, line, skip));
    return (words, bad = false) => {
      setText(line, words);
      line.classList.toggle("bad", bad);
    };
  }

  /**
   * The end card's buttons: on to the next step after a pass, and otherwise another go or an easier step.
   * @param {Play} play
   * @returns {Offer[]}
   */
  offers(play) {
    const { steps, isLesson, passes } = this.#plan;
    const { options } = play.game;
    /** @type {(label: string, options: Options) => Offer} */
    const offer = (label, options) => ({ label, run: () => play.start({ options }) });
    const step = this.#stepOf(options);
    const next = step && this.#after(step);
    if (next && passes(play)) return [offer(`Next: ${next.name}`, next.options)];
    if (isLesson(options)) return [];
    const earlier = step ? steps.slice(0, steps.indexOf(step)) : [];
    const missed = passes(play) ? undefined : earlier.find(({ id, options }) => isLesson(options) && !this.#passed[id]);
    return [offer("Another game", options), ...(missed ? [offer(`Learn: ${missed.name}`, missed.options)] : [])];
  }

  /** @returns {Record<string, boolean>} by a step's id */
  get #passed() {
    return memory.get(`passed:${this.#plan.game}`) ?? {};
  }

  /** It is kept as text, since an import would merge two objects into the options of neither. @param {Options} options */
  #goOnWith(options) {
    memory.set(`onward:${this.#plan.game}`, JSON.stringify(options));
  }

  /** @param {Options} options */
  #stepOf(options) {
    /** @param {Options} given */
    const whole = (given) => JSON.stringify(Object.entries({ ...this.#plan.defaults, ...given }).sort());
    return this.#plan.steps.find((step) => whole(step.options) === whole(options));
  }

  /** @type {(step: Step) => Step | undefined} */
  #after = (step) => this.#plan.steps[this.#plan.steps.indexOf(step) + 1];

  /** @type {(play: Play, step: Step) => HTMLElement} */
  #tile(play, step) {
    const label = this.#passed[step.id] ? `✓ ${step.name}` : step.name;
    const current = step === this.#stepOf(play.game.options);
    const choose = () => (!current || play.status.result) && play.start({ options: step.options });
    const tile = button(label, choose, { id: `step-${step.id}` });
    tile.ariaPressed = String(current);
    return tile;
  }
}

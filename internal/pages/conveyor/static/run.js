// The run of lessons and levels on the page: its map, its stars, and how each of them ends.

import { button, count, el } from "../../frame/dom.js";
import { section } from "../../frame/layout.js";
import { pathTo } from "../../frame/place.js";
import { keepTips } from "./coach.js";
import { LESSONS } from "./lessons.js";
import { along, earned, furthest, isTaught, keepLesson, keepRun, keepStars, LAST, lessonOf, levelAt, stageOf } from "./progress.js";
import { cubesLeft, isJammed } from "./view.js";

/** @import {Play} from "../../frame/play.js" */
/** @import {Ending, Setup} from "../../frame/types.js" */
/** @import {View} from "./view.js" */

/** @param {number} n */
const stars = (n) => "★".repeat(n) + "☆".repeat(3 - n);
/** @param {Play<View>} play */
const hasSpareSlot = ({ frame, game }) => frame.view.benchPeak < Math.max(1, game.scene.config.bench);
/** @param {Play<View>} play */
const isUnaided = ({ status, frame }) => !status.assisted && frame.view.boosts === 0;
/** @param {Play<View>} play */
const starsOf = (play) => 1 + Number(hasSpareSlot(play)) + Number(isUnaided(play));

/** Keeps what a level has come to, when it opens and when it is won. @param {Play<View>} play */
export function keepProgress(play) {
  const { game, frame } = play;
  const [stage, lesson, won] = [stageOf(game.options), lessonOf(game.options), frame.view.status === "won"];
  const leads = stage >= furthest();
  if (won && lesson) keepLesson(lesson);
  if (won && stage) keepStars(stage, starsOf(play));
  if (won && (!lesson || lesson === LESSONS.length)) keepTips(game.scene);
  if (won ? leads : stage === furthest()) keepRun(game);
}

/**
 * Opens a level of the run, as it was left if it is under way. Links may spell one level's options in several ways.
 * @type {(play: Play<View>, setup: Setup) => Promise<unknown>}
 */
function open(play, setup) {
  const keyOf = (/** @type {Setup} */ { seed, options = {} }) => [seed, stageOf(options), options.boosters === false].join();
  const { seed, options } = play.underWay.all.find((left) => keyOf(left) === keyOf(setup)) ?? setup;
  return play.start({ seed, options });
}

/** @type {(play: Play<View>, stage: number) => Promise<unknown>} */
const goTo = (play, stage) => open(play, stageOf(play.game.options) ? along(play.game, stage) : levelAt(stage));
/** @type {(play: Play<View>, lesson: number) => Promise<unknown>} */
const learn = (play, lesson) => play.start({ options: { lesson } });

/** @param {Play<View>} play */
export function skipLessons(play) {
  keepLesson("skipped");
  return goTo(play, furthest());
}

/** @type {(number: number, run: () => unknown, look: {mark: string, name: string, done: boolean, here: boolean}) => HTMLButtonElement} */
function tile(number, run, { mark, name, done, here }) {
  const node = button(String(number), run);
  node.append(el("small", {}, mark));
  node.classList.toggle("won", done);
  return Object.assign(node, { ariaLabel: name, ariaPressed: String(here) });
}

/** @param {Play<View>} play */
function lessonMap(play) {
  const tiles = LESSONS.map((_, i) => {
    const [lesson, done] = [i + 1, isTaught(i + 1)];
    const look = { mark: done ? "done" : "to do", name: `Lesson ${lesson}${done ? ", done" : ""}`, done };
    return tile(lesson, () => learn(play, lesson), { ...look, here: lesson === lessonOf(play.game.options) });
  });
  const skip = button(`Go on to level ${furthest()}`, () => skipLessons(play), { icon: "forward" });
  return section("Lessons", el("div", { class: "conveyor-levels" }, ...tiles), skip);
}

/** The lessons, or the ten levels round this one and a way to the first that is not yet won. @param {Play<View>} play */
export function levelMap(play) {
  if (lessonOf(play.game.options)) return lessonMap(play);
  const [here, won, next] = [stageOf(play.game.options), earned(), furthest()];
  const first = Math.min(LAST - 9, Math.max(1, (here || next) - 4));
  const tiles = Array.from({ length: 10 }, (_, i) => {
    const stage = first + i;
    const look = { mark: stars(won[stage] ?? 0), name: `Level ${stage}, ${count(won[stage] ?? 0, "star")}` };
    const node = tile(stage, () => goTo(play, stage), { ...look, done: stage in won, here: stage === here });
    return Object.assign(node, { disabled: stage > Math.max(next, here) });
  });
  const onward = next > Math.max(1, here) && button(`Go on to level ${next}`, () => open(play, levelAt(next)), { icon: "forward" });
  const lessons = button("Lessons", () => learn(play, 1), { id: "lessons" });
  const editor = el("a", { class: "button", href: pathTo("edit/conveyor") }, "Make your own");
  return section("Levels", el("div", { class: "conveyor-levels" }, ...tiles), el("div", { class: "row" }, onward, lessons, editor));
}

/** @type {(view: View, play: Play<View>) => Ending} */
function loss(view, play) {
  const { options } = play.game;
  const another = { label: "Another picture", run: () => play.start({ options }) };
  const [title, why] =
    view.status === "lost"
      ? ["The bench is full", "A shooter came back with shots left, and had no slot. "]
      : isJammed(view)
        ? ["The links cross", "Each waits behind another, so nobody can go. "]
        : ["Level ended", ""];
  return { title, text: `${why}${count(cubesLeft(view), "cube")} still stood.`, offers: stageOf(options) ? [another] : [], retry: true };
}

/** @type {(frame: {view: View}, play: Play<View>) => Ending} */
export function ending({ view }, play) {
  const [stage, lesson] = [stageOf(play.game.options), lessonOf(play.game.options)];
  if (view.status !== "won") return loss(view, play);
  if (lesson) {
    const next =
      lesson < LESSONS.length
        ? { label: "Next lesson", run: () => learn(play, lesson + 1) }
        : { label: `Play level ${furthest()}`, run: () => goTo(play, furthest()) };
    return { title: `Lesson ${lesson} done`, text: LESSONS[lesson - 1].learnt, offers: [next] };
  }
  const missed = [!hasSpareSlot(play) && "never filling the bench", !isUnaided(play) && "using no boost or hint"].filter(Boolean);
  const peak = `The bench held ${count(view.benchPeak, "shooter")} at most.`;
  return {
    title: `${stage ? `Level ${stage} cleared` : "Cleared"} ${stars(starsOf(play))}`,
    text: missed.length ? `${peak} There is a star for ${missed.join(", and one for ")}.` : peak,
    offers: stage && stage < LAST ? [{ label: "Next level", run: () => goTo(play, stage + 1) }] : [],
  };
}

// The steps from the first lesson to the endless run.

import { Course } from "../../frame/course.js";

/** @import {Options} from "../../frame/types.js" */
/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} intro
 * @property {number} last its last stage
 * @property {boolean} [marked] the board shows where to turn
 * @property {boolean} [patient] the clock crawls until the wisps are lined up
 */

/** As in lessons.go. @type {Lesson[]} */
const LESSONS = [
  {
    name: "First turns",
    last: 1,
    marked: true,
    patient: true,
    intro: "Turn your two wisps into the gaps before each ring of glass arrives.",
  },
  { name: "Decoys", last: 2, marked: true, patient: true, intro: "Now some gaps are decoys. Find the turn that fits both wisps." },
  { name: "Spin", last: 3, marked: true, intro: "Now the glass spins, and the clock does not wait for you." },
  { name: "No marks", last: 2, intro: "Two stages, nearly at full speed. Find the turns yourself." },
];

/** @type {(options: Options) => Lesson | undefined} */
export const lessonOf = (options) => LESSONS[Number(options.lesson) - 1];

/** @param {Options} options */
export const isLesson = (options) => Boolean(lessonOf(options));

export const course = new Course({
  game: "wispbind",
  steps: [
    ...LESSONS.map(({ name }, i) => ({ id: `lesson-${i + 1}`, name, options: { lesson: i + 1 } })),
    ...[3, 6, 12].map((stages) => ({ id: `stages-${stages}`, name: `${stages} stages`, options: { stages } })),
    { id: "endless", name: "Endless", options: {} },
  ],
  defaults: { stages: 0, firstStage: 1 },
  isLesson,
  skipTo: {},
  passes: ({ frame: { view }, game: { options } }) =>
    view.phase === "done" && view.sparks > 0 && view.stage === (lessonOf(options)?.last ?? options.stages),
});

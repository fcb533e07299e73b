// PaintVolley's page: its words, its score and its controls.

import { addStyle } from "../../frame/dom.js";
import { VolleyBoard } from "./board.js";
import { control } from "./control.js";
import { ending } from "./ending.js";
import { course, isLesson, lessonOf } from "./lessons.js";
import { clock, gainsOf, teamOf } from "./view.js";

await addStyle(new URL("page.css", import.meta.url));

/** @type {import("../../frame/types.js").Page<import("./view.js").View, import("./view.js").Court, VolleyBoard>} */
export default {
  accent: "#ff9d7a",
  aspect: 1.16,
  howTo: {
    goal: "Head a ball and it paints the wall in your colour. Own the most tiles when time is up.",
    rules: [
      "A ball starts still and blank above your head. Jump to set it going.",
      "The middle of your helmet sends a ball straight up, and the edges send it off to that side.",
      "A ball takes the colour of whoever touched it last, so steal your opponent’s. Paint covers paint.",
      "The higher helmet takes a ball, so jump to meet it before your opponent does.",
      "Balls feel no gravity, and bounce off the walls, the ceiling and the floor.",
      "Players block each other. Jump over, or stand on a head, which stops that player from jumping.",
    ],
    keys: [
      ["← →", "Walk"],
      ["↑ Space", "Jump"],
      ["A D W", "The same; with two people, these are the left player’s"],
    ],
    touch: "Hold the buttons, or drag on the court to walk and press above your head to jump.",
    scoring: [["Each tile in your colour at the end", "1"]],
  },
  choices: [
    {
      name: "opponent",
      label: "Against",
      usual: "greedy",
      values: [
        ["random", "Rookie: gentle"],
        ["greedy", "Regular: a fair fight"],
        ["best@1", "Veteran: very hard"],
        ["best", "Expert: the strongest"],
        ["person", "a friend on this keyboard"],
      ],
    },
    {
      name: "rules",
      label: "Rules",
      values: [
        ["contest", "Contest"],
        ["wide", "Wide helmets, higher jump"],
        ["lesson", "Lesson: slow, with marks"],
      ],
    },
  ],
  onward: () => course.onward(),
  fixed: isLesson,
  ready: { text: (game) => lessonOf(game.options)?.intro ?? "Jump to head your ball, then keep it yours.", countdown: true },
  board: (stage) => new VolleyBoard(stage),
  control,
  seat: (seat) => ({ color: teamOf(seat).color, mark: teamOf(seat).mark }),
  stats: (view, court) => [
    { label: "Time", value: clock(view, court) },
    { label: "Bare", value: view.grid.join("").split(".").length - 1 },
  ],
  explain: (frame, before) => gainsOf(frame.view, before.view),
  ending,
};

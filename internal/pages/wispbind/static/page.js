// Wispbind's page: its words, its score and its controls.

import { addStyle } from "../../frame/dom.js";
import { WispBoard } from "./board.js";
import { control } from "./control.js";
import { ending } from "./ending.js";
import { course, isLesson, lessonOf } from "./lessons.js";
import { gainsOf } from "./view.js";

await addStyle(new URL("page.css", import.meta.url));

/** @type {import("../../frame/types.js").Page<import("./view.js").View, null, WispBoard>} */
export default {
  accent: "#7fe6ff",
  howTo: {
    goal: "Your wisps turn as one. Put every wisp in a gap while each ring of glass closes through them.",
    rules: [
      "The rings are shades, and their gaps are seams. Some turn always fits every wisp, and there is always time to reach it.",
      "Some seams are decoys, which fit one wisp and leave another out. A wisp wears a ring when it is lined up with the next shade.",
      "A wisp that meets glass costs one of your three sparks and your chain. For a second of mercy, glass then passes through you.",
      "Twelve shades make a stage, which gives back a spark. At the breather that follows, carry on or bank your sparks and stop.",
      "Later shades spin, narrow and thicken, and more wisps join the binding.",
    ],
    keys: [
      ["← A", "Turn counterclockwise"],
      ["→ D", "Turn clockwise"],
      ["Q E", "Turn by one step"],
      ["Space", "Start, or carry on"],
      ["B", "Bank, at a breather"],
    ],
    touch: "Press or drag anywhere round the ring, and the nearest wisp goes there.",
    scoring: [
      ["A shade cleared", "25 × multiplier"],
      ["Every 8 shades in a chain", "multiplier +1, up to 8"],
      ["Wisps in different seams", "15"],
      ["Each wisp that grazes an edge", "10"],
      ["A stage cleared", "150 + 50 × stage"],
      ["…with no spark lost", "200"],
      ["Each spark banked", "100"],
    ],
  },
  choices: [
    {
      name: "stages",
      label: "Length",
      values: [
        [0, "Endless"],
        [1, "1 stage"],
        [3, "3 stages"],
        [6, "6 stages"],
        [12, "12 stages"],
      ],
    },
  ],
  onward: () => course.onward(),
  fixed: isLesson,
  ready: {
    text: (game) => lessonOf(game.options)?.intro ?? "Turn the wisps into the gaps in the glass.",
    action: { type: "start" },
    countdown: true,
  },
  board: (stage) => new WispBoard(stage),
  control,
  stats: (view) => [
    { label: "Stage", value: view.stage },
    { label: "Sparks", value: "◆".repeat(view.sparks) + "◇".repeat(3 - view.sparks) },
    { label: "Chain", value: view.chain },
    { label: "Pay", value: `×${view.multiplier}` },
  ],
  explain: (frame, before) => gainsOf(frame.view, before.view),
  ending,
};

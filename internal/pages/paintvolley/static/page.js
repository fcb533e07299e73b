// PaintVolley's page: its words, its score and its controls.

import { count } from "../../frame/dom.js";
import { seatNames } from "../../frame/score.js";
import { VolleyBoard } from "./board.js";
import { control } from "./control.js";
import { clock, gainsOf, teamOf } from "./view.js";

/** @type {import("../../frame/types.js").Page<import("./view.js").View, import("./view.js").Court, VolleyBoard>} */
export default {
  accent: "#ff9d7a",
  aspect: 1.16,
  howTo: {
    goal: "Head a ball and it paints the wall in your colour. Own the most tiles after 50 seconds.",
    rules: [
      "A ball starts still and blank above your head. Jump to set it going.",
      "The middle of your helmet sends a ball straight up, and the edges send it off to that side.",
      "A ball takes the colour of whoever touched it last, so steal your opponent’s. Paint covers paint.",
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
      values: [
        ["greedy", "greedy: a fair match"],
        ["random", "random: easy"],
        ["best", "best: very hard"],
        ["person", "a friend on this keyboard"],
      ],
    },
    {
      name: "rules",
      label: "Helmets",
      values: [
        ["contest", "Contest"],
        ["wide", "Wide, with a higher jump"],
      ],
    },
  ],
  ready: { text: "Jump to head your ball, then keep it yours." },
  board: (stage) => new VolleyBoard(stage),
  control,
  seat: (seat) => ({ color: teamOf(seat).color, mark: teamOf(seat).mark }),
  stats: (view, court) => [
    { label: "Time", value: clock(view, court) },
    { label: "Bare tiles", value: view.grid.join("").split(".").length - 1 },
  ],
  explain: (frame, before) => gainsOf(frame.view, before.view),
  ending({ scores, view }, play) {
    const most = Math.max(...scores);
    const names = seatNames(play.game.agents).filter((_, seat) => scores[seat] === most);
    const lead = most - (scores.toSorted((a, b) => b - a)[1] ?? 0);
    if (view.tick < play.game.scene.max_ticks) return { title: "Match abandoned" };
    if (names.length > 1) return { title: "A draw", text: "Not a tile between you." };
    return { title: names[0] === "You" ? "You win" : `${names[0]} wins`, text: `By ${count(lead, "tile")}.` };
  },
};

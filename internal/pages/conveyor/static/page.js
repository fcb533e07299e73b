// Conveyor's page: its words, its score and its controls.

import { addStyle } from "../../frame/dom.js";
import { ConveyorBoard } from "./board.js";
import { control } from "./control.js";
import { GOLD } from "./look.js";
import { onward } from "./progress.js";
import reword from "./reword.js";
import { ending } from "./run.js";
import { BOOSTS, cubesLeft, gainsOf } from "./view.js";

await addStyle(new URL("page.css", import.meta.url));

/** @type {import("../../frame/types.js").Page<import("./view.js").View, import("./view.js").Scene, ConveyorBoard>} */
export default {
  accent: GOLD,
  aspect: 0.62,
  howTo: {
    goal: "Send shooters round the belt to clear the picture. Each hits only the outermost cubes of its own colour and mark.",
    rules: [
      "The number on a shooter is its ammo. It leaves when that is spent. With shots left it waits on the bench, and can go again.",
      "A shooter that comes back to a full bench loses the level.",
      "Only the front of a column can go. You need not wait for a lap to end: one can ride for each tray.",
      "Shooters with the same gold letter are linked. They go together, once all are at the front and each has a tray.",
      "A cube with a number takes that many hits.",
      `You have ${BOOSTS} boosts a level: pick any shooter, shuffle the columns, add a slot or a tray, or play on after a loss.`,
      "A level has three stars: for clearing it, for never filling the bench, and for using no boost or hint.",
    ],
    keys: [
      ["1 2 3 …", "Send from a column"],
      ["Q W E …", "Send from the bench"],
      ["← → Space", "Choose and send"],
      ["Z X C V", "Pick, shuffle, slot, tray"],
      ["Esc", "Put Pick away, or pause"],
      ["F", "Double speed"],
    ],
    touch: "Tap a shooter at the front of a column, or one on the bench.",
    scoring: [
      ["Each hit", "1"],
      ["The picture cleared", "100"],
      ["…and each of the level’s slots never needed", "100"],
    ],
  },
  choices: [
    { name: "stage", label: "Start at", values: [1, 5, 10, 15, 20].map((stage) => [stage, `Level ${stage}`]) },
    {
      name: "boosters",
      label: "Boosts",
      values: [
        [true, "On"],
        [false, "Off"],
      ],
    },
  ],
  board: (stage) => new ConveyorBoard(stage),
  control,
  stats: (view) => [
    { label: "Cubes", value: cubesLeft(view) },
    { label: "Sent", value: view.launches },
    { label: "Bench peak", value: `${view.benchPeak} of ${view.bench.length}` },
  ],
  explain: gainsOf,
  ending,
  onward,
  fixed: (options) => "lesson" in options || "level" in options,
  reword,
};

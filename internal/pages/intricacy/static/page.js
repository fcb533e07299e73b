// Intricacy's page: its words, its score and its controls.

import { addStyle } from "../../frame/dom.js";
import { LockBoard } from "./board.js";
import { control } from "./control.js";
import { ending } from "./ending.js";
import { reword } from "./faults.js";
import { gainsOf } from "./gains.js";
import { onward } from "./progress.js";

/** @import {Scene, View} from "./view.js" */

await addStyle(new URL("page.css", import.meta.url));

const MAX_MOVES = 500;

/** @type {import("../../frame/types.js").Page<View, Scene, LockBoard>} */
export default {
  accent: "#f0c674",
  aspect: 1.12,
  moveMillis: 190,
  howTo: {
    goal: "Pick the lock with a hook and a wrench. It opens when the dashed pocket at the upper right is empty.",
    rules: [
      "The hook moves a cell at a time, and turns its arm. Both push what they meet, and the arm claws what it cannot shove.",
      "The wrench runs on, a cell with every move, until something stops it. Only then does it take a new direction. Wait lets a move go by.",
      "Grey blocks with screws never move. Coloured blocks hang on springs, which give along their length, never bend, and push back once you let go.",
      "Pivots turn when an arm is pushed from the side. Balls stay where they are pushed, and can jam a lock for good.",
      "A red cross marks what stopped your move. Forces that clash are all blocked, at a grey cross, and each is shown as a dim ghost of the move that it tried.",
      "In some locks balls roll on, blocks slide on rails that another block may carry, or a block has an open gap, drawn as dotted ties. The lessons show each.",
      "A bookmark keeps a position to go back to, whatever you play or undo after it. Going back marks the run as assisted.",
      "A perfect pick is the shortest way that there is, with no hint, undo or going back.",
    ],
    keys: [
      ["W E", "Up: left, right"],
      ["A D", "Left, right"],
      ["Z X", "Down: left, right"],
      ["Q R", "Turn the hook"],
      ["F", "Change tool, or hold Shift"],
      ["S", "Wait"],
      ["B", "Bookmark, or with Shift remove it"],
      ["1 … 9", "Go to a bookmark"],
      ["0", "Return to where you were"],
    ],
    touch: "Drag a tool to move it, and the hook’s arm to turn it. Or press a tool, then press inside the lock, the way that it should go.",
    scoring: [
      ["Opening the lock", "1,000"],
      ["Each move, waiting too", "−1"],
      [`Still shut after ${MAX_MOVES} moves`, "0"],
    ],
  },
  choices: [
    {
      name: "difficulty",
      label: "Difficulty",
      values: [
        ["easy", "Easy: 12 to 19 moves"],
        ["medium", "Medium: 20 to 34"],
        ["hard", "Hard: 35 or more"],
      ],
    },
    {
      name: "with",
      label: "Extra rules",
      values: [
        [[], "None"],
        [["rolling"], "Rolling balls"],
        [["tracks"], "Tracks"],
        [["gaps"], "Gaps"],
        [["rolling", "tracks"], "Rolling and tracks"],
        [["rolling", "gaps"], "Rolling and gaps"],
        [["tracks", "gaps"], "Tracks and gaps"],
        [["rolling", "tracks", "gaps"], "All three"],
      ],
    },
  ],
  board: (stage) => new LockBoard(stage),
  control,
  headline: ({ moves }) => ({ label: "Moves", value: moves }),
  stats: ({ open, running }) => [
    { label: "Lock", value: open ? "Open" : "Shut" },
    { label: "Wrench", value: running && !open ? "Running" : "Ready" },
  ],
  explain: ({ view }) => gainsOf(view),
  ending,
  onward,
  reword,
  fixed: ({ name, lock }) => Boolean(name || lock),
};

// Switchtail's page: its words, its score and its controls.

import { addStyle } from "../../frame/dom.js";
import { SmithyBoard } from "./board.js";
import { control } from "./control.js";
import { gainsOf } from "./view.js";

await addStyle(new URL("page.css", import.meta.url));

const TOP_RANK = 5;

/** @type {import("../../frame/types.js").Page<import("./view.js").View, null, SmithyBoard>} */
export default {
  accent: "#ffb454",
  aspect: 1.13,
  moveMillis: 170,
  howTo: {
    goal: "Heat metal on the forge, hammer it squarer on the anvil, let it cool, and swap it on to an order for its shape.",
    rules: [
      "A move is a turn of all the wheels, or a swap across a blue link that has a piece at just one end. Time passes only when you move.",
      "Each piece shows its shape, from 1 (square) to 10 (circle). Orders, with dashed outlines, appear on the shoppe as pieces leave it, and ask for 1 to 5.",
      "The forge heats pieces, but wears away their quality and rounds them. Do not leave them there long.",
      "The anvil strikes four places a move. A blow squares a piece by one step: always at orange heat, never at red or cooler, nor when too hot. A hammer sign marks a place just struck, which the next move spares.",
      "Pieces cool slowly by themselves. The bucket cools them at once, at a cost in quality. Benches just hold them, and move after each sale.",
      "Worn metal darkens and cracks, and shatters when no quality is left. The hour ends when every piece is gone.",
      "Higher ranks take away the wheels’ arrows, the spokes’ colours and the benches, and have a harsher forge.",
    ],
    keys: [
      ["← →", "Turn the wheels"],
      ["1 … 0", "Swap at that link"],
    ],
    touch: "Drag a wheel round to turn, and press a lit link to swap. Point at a piece to feel its heat.",
    scoring: [
      ["A sale of the exact shape", "its quality, up to 128"],
      ["One step off; two; more", "×¾; ×½; ×¼"],
      ["Still hot", "×½"],
      ["Two exact sales in a row", "+25, less the moves between"],
      ["A special order", "+ its moves left, then ×2"],
    ],
  },
  choices: [
    {
      name: "rank",
      label: "Rank",
      values: [
        [1, "1: every aid"],
        [2, "2: no arrows"],
        [3, "3: plain spokes"],
        [4, "4: one bench"],
        [5, "5: harshest forge"],
      ],
    },
  ],
  board: (stage) => new SmithyBoard(stage),
  control,
  stats: (view) => [
    { label: "Pieces", value: view.piecesLeft },
    { label: "Sold", value: view.fulfilled },
    { label: "Combo", value: view.combo ? `+${view.combo}` : "–" },
    { label: "Move", value: view.move },
  ],
  explain: ({ view }) => gainsOf(view),
  ending({ view: { result, rank, fulfilled, shattered } }, play) {
    const text = `${fulfilled} sold${result && fulfilled ? ` at a mean quality of ${result.meanQuality}` : ""}, and ${shattered} shattered.`;
    const promoted = rank < TOP_RANK && ["good", "excellent", "masterly"].includes(result?.grade ?? "");
    const next = { label: `Try rank ${rank + 1}`, run: () => play.start({ options: { ...play.game.options, rank: rank + 1 } }) };
    const title = result ? `${result.grade[0].toUpperCase()}${result.grade.slice(1)} work` : "Tools down";
    return { title, text, offers: promoted ? [next] : [] };
  },
};

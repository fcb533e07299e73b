// Switchtail's page: its words, its score and its controls.

import { addStyle, count } from "../../frame/dom.js";
import { SmithyBoard } from "./board.js";
import { control } from "./control.js";
import { blowWords, ORANGE } from "./heat.js";
import { isLesson } from "./lesson.js";
import { onward, RANKS, rankAfter } from "./progress.js";
import { ladder } from "./standing.js";
import { gainsOf } from "./telling.js";

/** @import {Play, Scene, View} from "./view.js" */

await addStyle(new URL("page.css", import.meta.url));

/** @type {(view: View, play: Play) => import("../../frame/types.js").Ending} */
function ending(view, play) {
  const { result, standing, rank, fulfilled, shattered, forged, move } = view;
  const done = `${fulfilled} sold${standing ? `, ${forged} of them forged,` : ""} and ${shattered} shattered, in ${count(move, "move")}.`;
  if (!result) return { title: "Tools down", text: `${done} An hour that is left unfinished earns no standing.` };
  if (!standing) {
    const each = Math.round(play.frame.scores[0] / (view.piecesLeft + fulfilled + shattered));
    const text = `${done} That is ${each} a piece. An unworked piece far from its order fetches 32, and one forged to fit fetches all its quality. In a whole hour, finish several before you sell: exact sales close together earn a combo.`;
    const whole = { label: "Play a whole hour", run: () => play.start({ options: { rank } }) };
    return { title: isLesson(view) ? "Lesson done" : "A short hour", text, offers: [whole] };
  }
  const next = { label: `Try rank ${rank + 1}`, run: () => play.start({ options: { ...play.game.options, rank: rank + 1 } }) };
  return { title: standing, text: done, figure: ladder(play, standing), offers: rankAfter(play) > rank ? [next] : [] };
}

/** @type {import("../../frame/types.js").Page<View, Scene, SmithyBoard>} */
export default {
  accent: "#ffb454",
  aspect: 1.05,
  moveMillis: 170,
  howTo: {
    goal: "Heat metal on the forge, hammer it squarer on the anvil, let it cool, and sell it to an order for its shape.",
    rules: [
      "A move is one turn of all the wheels, or a swap across a blue link that has a piece at just one end. One gesture may make many moves, and each counts. Time passes only when you move.",
      "Each piece shows its shape: 1 square, 2 rectangular, 3 diamond, 4 octagonal, 5 rounded, then lumps up to 10, the circle. Orders are green, come to the shoppe as pieces leave it, and ask for 1 to 5. A gold one is special, and lapses.",
      "Any order takes any piece that is swapped on to it, whatever its shape or heat, and pays less for a poor fit. A piece that starts far from every order may be better sold as it is.",
      "The forge heats a piece from red through orange and yellow to white. It also wears away quality and rounds the shape, faster the hotter it is.",
      `The anvil strikes four of its twelve places a move, and a blow that works takes 1 off the shape. At orange ${blowWords(ORANGE)}. At red-orange or yellow ${blowWords(ORANGE + 10)}, and at any other heat hardly one. “Hold to hammer” rocks a piece under the blows, and dips it into the fire whenever it dulls. A hammer sign marks a place just struck, which the next move spares.`,
      "Pieces cool slowly by themselves, and are black when cold once they have been heated. The bucket cools them at once, at a cost in quality.",
      "A bench holds pieces unharmed, and moves after each sale. A piece that rides a bench or the anvil comes back to another spoke of the shoppe, which is how it gets to an order. The gold marker spoke only shows how far the shoppe has turned.",
      "Worn metal cracks, and shatters when no quality is left. The hour ends when every piece is gone, and a whole hour earns one of nine standings.",
      "Higher ranks take away the wheels’ arrows, the spokes’ colours and the benches, and have a harsher forge.",
    ],
    keys: [
      ["↑ ↓", "Take another piece in hand"],
      ["F N O", "To the forge, anvil, shoppe"],
      ["B K S", "To a bench, the bucket; sell"],
      ["Space", "Hold to heat, hammer or cool"],
      ["← →", "Turn the wheels"],
    ],
    touch:
      "Press a piece, then the link or the order to bring it to. Drag a wheel round to turn. Nothing moves until you let go, and sliding off gives it up.",
    scoring: [
      ["A sale of the exact shape", "its quality, up to 128"],
      ["One step off; two; more", "×¾; ×½; ×¼"],
      ["Still hot", "×½"],
      ["Two exact sales in a row", "+25, less the moves between"],
      ["A special order", "+ its moves left, then ×2"],
    ],
  },
  choices: [
    { name: "rank", label: "Rank", values: RANKS },
    {
      name: "pieces",
      label: "Length",
      values: [
        [20, "A whole hour: 20 pieces"],
        [8, "A short one: 8"],
        [2, "A lesson: 2"],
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
  ending: ({ view }, play) => ending(view, play),
  onward,
};

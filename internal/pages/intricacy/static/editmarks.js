// What the editor draws over a lock. Lengths are in cells.

import { circle } from "../../frame/paint.js";
import { ARMS, among, at, looseMarks } from "./draft.js";
import { along, bearing, middle, outline } from "./hex.js";
import { chevron, flood, line, shifted, stroke } from "./parts.js";

/** @import {Cell} from "./hex.js" */
/** @import {Pen} from "./parts.js" */

const BANG = new Path2D("M0 -.14V.02M0 .14v.005");
const LOOSE = "#ff9a9a";

/** @type {(g: Pen, cell: Cell) => void} */
export function drawCursor(g, cell) {
  const edge = outline([cell], 0.02, 0.1);
  flood(g, "#ffffff1c", edge);
  stroke(g, "#fffc", 0.05, edge);
}

/** @type {(g: Pen, cell: Cell) => void} */
export function drawFault(g, cell) {
  const { x, y } = middle(cell);
  circle(g, x, y, 0.66);
  stroke(g, "#000c", 0.2);
  stroke(g, "#fff", 0.09);
  circle(g, x + 0.5, y - 0.5, 0.27);
  stroke(g, "#000c", 0.1);
  flood(g, "#fff");
  shifted(g, { x: x + 0.5, y: y - 0.5 }, () => stroke(g, "#c22", 0.08, BANG));
}

/** An arrow along a stroke, from a dot where it begins. @type {(g: Pen, path: Cell[]) => void} */
export function drawGuide(g, path) {
  const points = path.map(middle);
  const [before, tip] = points.slice(-2);
  line(g, ...points);
  stroke(g, "#000a", 0.2);
  stroke(g, "#fff", 0.08);
  chevron(g, tip, bearing(before, tip), 0.36);
  stroke(g, "#fff", 0.08);
  circle(g, points[0].x, points[0].y, 0.17);
  flood(g, "#fff");
}

/** A loose arm points at its missing pivot. Any other loose mark is shown as its file has it.
 * @type {(g: Pen, draft: import("./draft.js").Draft) => void} */
export function drawLoose(g, draft) {
  for (const cell of looseMarks(draft)) {
    const arm = among(ARMS, at(draft, cell));
    shifted(g, middle(cell), () => {
      if (arm >= 0) {
        line(g, along(arm, 0.1), along(arm, -0.6));
        return stroke(g, LOOSE, 0.26);
      }
      g.scale(0.02, 0.02); // some browsers draw no font under a pixel
      Object.assign(g, { font: "bold 36px monospace", textAlign: "center", textBaseline: "middle", fillStyle: LOOSE });
      g.fillText(String(at(draft, cell)), 0, 0);
    });
  }
}

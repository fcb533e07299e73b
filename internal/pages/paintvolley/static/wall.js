// The wall and its paint, kept as a picture of which only the changed tiles are painted again.

import { speckle, write } from "../../frame/paint.js";
import { teamOf } from "./view.js";

const PLASTER = ["#f4ecdc", "#f1e8d6", "#efe6d3"];
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export class Wall {
  canvas = document.createElement("canvas");
  /** @type {string[]} */
  #painted = [];
  #side = 0;

  /**
   * @param {string[]} grid
   * @param {number} side of a tile, in whole device pixels
   */
  update(grid, side) {
    if (side !== this.#side) {
      Object.assign(this.canvas, { width: side * grid[0].length, height: side * grid.length });
      [this.#side, this.#painted] = [side, []];
    }
    const g = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const changed = (/** @type {number} */ col, /** @type {number} */ row) => grid[row]?.[col] !== this.#painted[row]?.[col];
    for (const [row, tiles] of grid.entries()) {
      if ([-1, 0, 1].every((dy) => grid[row + dy] === this.#painted[row + dy])) continue;
      for (let col = 0; col < tiles.length; col++) {
        if (changed(col, row) || SIDES.some(([dx, dy]) => changed(col + dx, row + dy))) this.#tile(g, grid, col, row);
      }
    }
    this.#painted = grid;
  }

  /**
   * Paint runs together with its own colour, and is rounded wherever it ends.
   * @type {(g: CanvasRenderingContext2D, grid: string[], col: number, row: number) => void}
   */
  #tile(g, grid, col, row) {
    const [side, owner] = [this.#side, grid[row][col]];
    const [x, y] = [col * side, row * side];
    g.fillStyle = "#e2d7c0";
    g.fillRect(x, y, side, side);
    g.fillStyle = PLASTER[Math.floor(speckle(col, row) * PLASTER.length)];
    g.fillRect(x + 1, y + 1, side - 1, side - 1);
    if (owner === ".") return;
    const team = teamOf(Number.parseInt(owner, 36));
    const [up, right, down, left] = SIDES.map(([dx, dy]) => grid[row + dy]?.[col + dx] === owner);
    const corners = [up || left, up || right, down || right, down || left].map((joined) => (joined ? 0 : 0.42 * side));
    g.beginPath();
    g.roundRect(x, y, side, side, corners);
    g.fillStyle = team.color;
    g.fill();
    g.save();
    g.clip();
    g.fillStyle = "#ffffff48";
    if (!up) g.fillRect(x, y, side, 0.13 * side);
    g.globalAlpha = 0.3;
    g.fillStyle = team.dark;
    if (!down) g.fillRect(x, y + 0.87 * side, side, 0.13 * side);
    g.globalAlpha = 0.42;
    write(g, team.mark, x + side / 2, y + side / 2, { size: 0.5 * side, color: team.dark });
    g.restore();
  }
}

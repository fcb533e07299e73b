// Reading PaintVolley's view. Lengths are in tiles, from the top left.

/** @typedef {{cols: number, rows: number, max_ticks: number, halfWidth: number}} Court */
/** @typedef {{x: number, y: number}} Spot a player's y is the top of its head */
/** @typedef {Spot & {c: number, vx?: number, vy?: number}} Ball c is the seat whose colour it has, or -1; speeds are by the tick */
/** @typedef {{tick: number, grid: string[], balls: Ball[], players: Spot[]}} View */
/** @typedef {{name: string, color: string, dark: string, mark: string}} Team */

const RATE = 30;
export const PLAYER_HEIGHT = 2.5;
export const BALL_RADIUS = 0.6;

const TEAMS = [
  { name: "Coral", color: "#ff6f52", dark: "#a82f1c", mark: "●" },
  { name: "Blue", color: "#35a7f0", dark: "#124f94", mark: "▲" },
  { name: "Yellow", color: "#ffc531", dark: "#96650a", mark: "■" },
  { name: "Violet", color: "#a983f5", dark: "#54309e", mark: "◆" },
  { name: "Green", color: "#48c987", dark: "#176b42", mark: "▼" },
  { name: "Pink", color: "#f783c4", dark: "#9c2668", mark: "★" },
];

/**
 * A seat's paint, and the mark that tells it apart without colour.
 * @param {number} seat
 * @returns {Team}
 */
export function teamOf(seat) {
  const hue = (seat * 137.5) % 360;
  return TEAMS[seat] ?? { name: "Seat", color: `hsl(${hue} 70% 62%)`, dark: `hsl(${hue} 70% 28%)`, mark: String(seat) };
}

/** @type {(view: View, court: Court) => number} */
export const secondsLeft = (view, court) => Math.ceil((court.max_ticks - view.tick) / RATE);

/** @type {(view: View, court: Court) => string} */
export function clock(view, court) {
  const seconds = secondsLeft(view, court);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * The balls that changed colour between two frames.
 * @param {View} view
 * @param {View} before
 */
export function catches(view, before) {
  return view.balls.flatMap((ball, i) =>
    ball.c === before.balls[i].c || ball.c < 0 ? [] : [{ ball, seat: ball.c, from: before.balls[i].c }],
  );
}

/**
 * Who caught a ball, and who painted which tiles.
 * @param {View} view
 * @param {View} before
 */
export function gainsOf(view, before) {
  /** @param {number} seat */
  const name = (seat) => `${teamOf(seat).mark} ${teamOf(seat).name}`;
  /** @type {import("../../frame/types.js").Gain[]} */
  const gains = catches(view, before).map(({ seat, from }) => ({ why: `${name(seat)} ${from < 0 ? "serves" : "steals a ball"}` }));
  for (const [row, tiles] of view.grid.entries()) {
    for (let col = 0; tiles !== before.grid[row] && col < tiles.length; col++) {
      const [owner, was] = [tiles[col], before.grid[row][col]].map((tile) => Number.parseInt(tile, 36));
      if (Number.isNaN(owner) || owner === was) continue;
      gains.push({
        why: `${name(owner)} ${Number.isNaN(was) ? "paints bare tiles" : `paints over ${teamOf(was).name}`}`,
        points: 1,
        tally: true,
      });
    }
  }
  return gains;
}

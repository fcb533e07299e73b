import type {
  ConveyorHint,
  ConveyorPicture,
  ConveyorPlay,
  ConveyorPoint,
  ConveyorSortConfig,
  ConveyorStation,
  ConveyorTrack,
  ConveyorTrackOptions,
} from "./shapes.js";
import type { ConveyorSort } from "./sort.js";

export type * from "./shapes.js";
export { ConveyorSort } from "./sort.js";

/** Twelve colours that are easy to tell apart, as `#rrggbb`. */
export const CONVEYOR_PALETTE: readonly string[];

/** Puts a level in play. A fault in the config throws, with the field's path. */
export function createConveyorSort(config: ConveyorSortConfig): ConveyorSort;

/** A good launch by a rule of thumb. It is null when waiting is best, or nothing is safe. It changes nothing. */
export function conveyorHint(game: ConveyorSort): ConveyorHint | null;

/** The belt of a board that has 1 to 64 cells a side. */
export function conveyorTrack(width: number, height: number, options?: ConveyorTrackOptions): ConveyorTrack;

/** Where to draw what is `pos` stations from the gate, on a belt `margin` cells (0 to 16, default 1) from the board. */
export function conveyorPoint(track: ConveyorTrack, pos: number, margin?: number): ConveyorPoint;

/** The cells in front of a station, the nearest first, each as `y * width + x`. */
export function stationLine(track: ConveyorTrack, station: ConveyorStation): number[];

/** Reads a picture from text, the top row first. A character is a key of the palette; `.` and a space are no cube. */
export function pictureFromRows(rows: readonly string[], palette: Readonly<Record<string, string>>): ConveyorPicture;

/** Follows the hint, one launch at a time, for at most `maxLaunches` (1 to 2³¹ − 1; default 2000). Only a win proves anything. */
export function playConveyor(config: ConveyorSortConfig, options?: { maxLaunches?: number }): ConveyorPlay;

/** Makes launches one at a time. Those after a win or a loss are left out; any other that is refused throws. */
export function replayConveyor(config: ConveyorSortConfig, launches: readonly string[]): ConveyorPlay;

import type { ConveyorDifficulty, ConveyorLevel, ConveyorPicture, ConveyorRuleOptions, ConveyorSortConfig } from "./shapes.js";

/** Draws a picture from a seed. An option that is out of range throws. */
export function conveyorPicture(options: ConveyorPictureOptions): ConveyorPicture;

/** Makes a level and its solution, the same as `playfield conveyor generate`. It throws if it finds none that can be won. */
export function generateConveyorSort(options: ConveyorGenerateOptions): ConveyorLevel;

/** Finds the least bench peak of any win one at a time, looking at up to `positions` (1 to 2³¹ − 1; default 200,000). */
export function solveConveyor(config: ConveyorSortConfig, options?: { positions?: number }): ConveyorSolution;

/** A mirrored figure, patches, bands about the middle, or straight bands. */
export type ConveyorPictureStyle = "sprite" | "blobs" | "rings" | "stripes";

export interface ConveyorPictureOptions {
  /** 0 to 4,294,967,295. */
  seed: number;
  /** 4 to 64. */
  width: number;
  /** 4 to 64. */
  height: number;
  /** 2 to 12; default 4. */
  colors?: number;
  /** Default `sprite`. */
  style?: ConveyorPictureStyle;
  /** No fewer than `colors`; default `CONVEYOR_PALETTE`. */
  palette?: readonly string[];
  /** Put a ground behind a sprite; default true. */
  fill?: boolean;
}

export interface ConveyorGenerateOptions {
  /** 0 to 4,294,967,295. */
  seed: number;
  /** Default: one drawn with the next four options. */
  picture?: ConveyorPicture;
  /** 4 to 64; default 20. */
  width?: number;
  /** 4 to 64; default 20. */
  height?: number;
  /** 2 to 12; default 4. */
  colors?: number;
  /** Default `sprite`. */
  style?: ConveyorPictureStyle;
  /** 1 to 12; default 4. */
  columns?: number;
  /** What a shooter may carry, each 1 to 999; default 10, 20, 30 and 40. The last of a colour carries the rest. */
  ammo?: readonly number[];
  /** Default `medium`. */
  difficulty?: ConveyorDifficulty;
  /** The chance, 0 to 1, of linking two shooters of a colour that go in a row; default 0. */
  links?: number;
  rules?: ConveyorRuleOptions;
  /** Deals to try, 1 to 400; default 60. */
  attempts?: number;
}

export interface ConveyorSolution {
  /** `none` is proved, but only of play one at a time. `unknown` means that the positions ran out. */
  result: "won" | "none" | "unknown";
  /** Of the launches; null without a win. */
  benchPeak: number | null;
  /** No win one at a time has a lower peak. */
  minimal: boolean;
  launches: string[];
  /** No win one at a time has a peak below this. */
  lowerBound: number;
  /** Names links that cross, if the level has any. */
  fault?: string;
}

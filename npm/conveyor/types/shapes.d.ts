// The plain data of the game. A distance on the belt is in stations, which are one cell apart.

export type ConveyorSide = "bottom" | "right" | "top" | "left";
export type ConveyorCorner = "bottom-left" | "bottom-right" | "top-right" | "top-left";

/** By the share of the bench that the hint player needs: up to 20%, 60%, 80% or more. */
export type ConveyorDifficulty = "easy" | "medium" | "hard" | "expert";

/** With `first`, a cube of another colour stops a shot. With `first-match` it does not. */
export type ConveyorLineOfFire = "first" | "first-match";

export interface ConveyorCell {
  /** 0 is the left. */
  x: number;
  /** 0 is the top. */
  y: number;
  /** Any CSS colour. It matches a shooter's only if the strings are equal. */
  color: string;
  /** 1 to 999; default 1. */
  hits?: number;
}

export interface ConveyorPicture {
  /** 1 to 64. */
  width: number;
  /** 1 to 64. */
  height: number;
  /** At most one to a cell. */
  cells: ConveyorCell[];
}

export interface ConveyorShooter {
  /** Its own, of 1 to 100 characters. */
  id: string;
  color: string;
  /** 1 to 9,999. */
  ammo: number;
  /** Those with one link stand in different columns, and leave them together. */
  link?: string;
}

export interface ConveyorTrackOptions {
  /** Where a lap begins and ends; default `bottom-left`. */
  gate?: ConveyorCorner;
  /** On screen; default `counterclockwise`. */
  direction?: "clockwise" | "counterclockwise";
  /** Default: all four. */
  firing?: ConveyorSide[];
  /** A corner's length, 0 to 8; default 1. */
  cornerGap?: number;
}

export interface ConveyorSortConfig extends ConveyorPicture {
  /** 1 to 12 queues, front first, with enough ammo of each colour for its cubes. */
  columns: ConveyorShooter[][];
  /** How many may be out at once, 1 to 20; default 5. */
  trays?: number;
  /** Slots, 0 to 16; default 5. */
  bench?: number;
  /** Stations a second, 1 to 200; default 24. */
  speed?: number;
  /** From one rider to the next at the gate, 0.25 to 20; default 1.5. */
  spacing?: number;
  /** Steps a second, 30 to 960; default 120. */
  tickRate?: number;
  /** Default `first`. */
  lineOfFire?: ConveyorLineOfFire;
  /** The most shots at a station, 1 to 8; default 1. */
  burst?: number;
  track?: ConveyorTrackOptions;
  /** Of `shuffle`, 0 to 4,294,967,295; default 1. */
  seed?: number;
}

export type ConveyorRuleOptions = Omit<ConveyorSortConfig, "width" | "height" | "cells" | "columns">;

export interface ConveyorLevel {
  config: ConveyorSortConfig;
  /** Launches that win one at a time, for `replayConveyor`. */
  solution: string[];
  /** Of the solution. */
  benchPeak: number;
  /** As asked for. */
  difficulty: ConveyorDifficulty;
}

export interface ConveyorStation {
  side: ConveyorSide;
  /** Its column on the top or bottom, and else its row. */
  index: number;
  /** From the gate. */
  at: number;
  fires: boolean;
}

/** Each list is in the order of travel, from the gate. */
export interface ConveyorTrack {
  width: number;
  height: number;
  /** Of a lap. */
  length: number;
  /** A corner's length. */
  gap: number;
  sides: ConveyorSide[];
  stations: ConveyorStation[];
  /** `at` is a corner's middle. */
  corners: { corner: ConveyorCorner; at: number }[];
}

/** In cells from the board's top left corner, with y down. */
export interface ConveyorPoint {
  x: number;
  y: number;
  /** Of travel, in radians clockwise from +x. */
  angle: number;
  /** Null round a corner. */
  side: ConveyorSide | null;
}

export interface ConveyorRider {
  id: string;
  /** From the gate. */
  pos: number;
  /** The station that it comes to next, as an index of the track's. */
  next: number;
}

export interface ConveyorState {
  /** What each cell still takes, at `y * width + x`. */
  hits: number[];
  /** Who is queued, front first. */
  columns: string[][];
  /** By id, for those who are queued. */
  links: Record<string, string>;
  /** By id. */
  ammo: Record<string, number>;
  /** Who waits at the gate, in the order sent. */
  staging: string[];
  belt: ConveyorRider[];
  /** Null is a free slot. */
  bench: (string | null)[];
  /** Boosters included. */
  trays: number;
  status: "playing" | "won" | "lost";
  /** Who found the bench full. */
  held: string | null;
  /** Steps so far. */
  tick: number;
  /** Seconds that do not yet pay for a step. */
  carry: number;
  shots: number;
  /** Each shooter of a link counts. */
  launches: number;
  /** The fullest that the bench has been. */
  benchPeak: number;
  /** Where `shuffle` is in its random numbers. */
  rng: number[];
}

export type ConveyorEvent =
  | { type: "launched"; id: string; from: "column" | "bench" | "pick"; index: number }
  | { type: "entered"; id: string }
  | { type: "shot"; id: string; x: number; y: number; station: number; hitsLeft: number; cleared: boolean; ammo: number }
  | { type: "spent"; id: string; pos: number }
  | { type: "returned"; id: string; slot: number }
  | { type: "lost"; id: string; reason: "bench-full" }
  | { type: "continued"; id: string; slot: number }
  | { type: "won" };

export type ConveyorRefusal =
  "not-playing" | "unknown-shooter" | "not-at-front" | "link-not-at-front" | "not-queued" | "no-tray" | "not-lost" | "bad-count";

/** An action that is refused changes nothing. */
export type ConveyorResult =
  { valid: true; reason?: undefined; events: ConveyorEvent[] } | { valid: false; reason: ConveyorRefusal; events: [] };

export interface ConveyorChoice {
  id: string;
  /** It and those linked to it. */
  group: string[];
  from: "column" | "bench";
  /** Of that column or slot. */
  index: number;
  /** It can be launched now. */
  ok: boolean;
  reason?: ConveyorRefusal;
}

export interface ConveyorLap {
  hits: number;
  /** It fires its last shot, and so does not come back. */
  spent: boolean;
  /** One for each hit, in order. */
  cells: { x: number; y: number }[];
}

export interface ConveyorHint {
  id: string;
  /** By it and those linked to it. */
  hits: number;
  /** It spends every shot; it lands some; or it only uncovers the shooter behind it. */
  why: "clears" | "hits" | "digs";
}

/** The end of play one at a time, in which each launch waits for an empty belt. */
export interface ConveyorPlay {
  won: boolean;
  /** Those that were made. */
  launches: string[];
  benchPeak: number;
  seconds: number;
}

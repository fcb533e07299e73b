import type {
  ConveyorChoice,
  ConveyorEvent,
  ConveyorLap,
  ConveyorPoint,
  ConveyorRefusal,
  ConveyorResult,
  ConveyorSortConfig,
  ConveyorState,
  ConveyorTrack,
} from "./shapes.js";

/** A level in play. Only `advance` and `tick` move time. All that it returns is a copy, and it needs no freeing. */
export class ConveyorSort {
  /** A fault in the config throws, with the field's path. */
  constructor(config: ConveyorSortConfig);

  get config(): ConveyorSortConfig;
  /** With the config, this is a whole save. */
  get state(): ConveyorState;
  get track(): ConveyorTrack;
  get status(): ConveyorState["status"];
  /** Seconds, counting whole steps only. */
  get time(): number;
  /** How many cubes stand. */
  get remaining(): number;
  /** The share of all hits that have landed, 0 to 1. */
  get progress(): number;
  get freeTrays(): number;
  get freeBench(): number;
  /** How many shooters hold a tray. */
  get busy(): number;

  /** Who is on the belt, in the order they got on. */
  riders(): { id: string; pos: number; color: string; ammo: number }[];
  colorOf(id: string): string | undefined;
  /** It is 0 if there is no such shooter. */
  ammoOf(id: string): number;
  /** A cube and the hits that it still takes, if one stands there. */
  cellAt(x: number, y: number): { color: string; hits: number } | null;
  /** `pointAt` of a shooter, if it is riding. */
  pointOf(id: string, margin?: number): ConveyorPoint | null;
  /** `conveyorPoint` on this level's track. */
  pointAt(pos: number, margin?: number): ConveyorPoint;
  /** The columns' fronts, and then the bench. */
  available(): ConveyorChoice[];
  /** What `launch`, or with `pick` set `pick`, would refuse with. */
  refusal(id: string, pick?: boolean): ConveyorRefusal | null;

  /** Sends a shooter from the bench, or from the front of a column together with those linked to it. */
  launch(id: string): ConveyorResult;
  /** A booster: `launch` from any depth of a column. */
  pick(id: string): ConveyorResult;
  /** A booster: 1 (the default) to 8 more slots. */
  addBench(count?: number): ConveyorResult;
  /** A booster: 1 (the default) to 8 more trays. */
  addTrays(count?: number): ConveyorResult;
  /** A booster: the queued shooters without a link change places. */
  shuffle(): ConveyorResult;
  /** A booster for a lost level: 1 (the default) to 8 more slots, the first of them for the held shooter. */
  continueRun(slots?: number): ConveyorResult;

  /** Runs the steps that 0 to 10 more seconds pay for, and keeps the change. Any other number throws. */
  advance(seconds: number): ConveyorEvent[];
  /** Runs one step. */
  tick(): ConveyorEvent[];

  /** Looks ahead at a shooter's lap, as if nobody else were riding. */
  lap(id: string): ConveyorLap | undefined;
  /** Looks ahead at laps in turn, each on the board that the last leaves. An unknown id throws. */
  laps(ids: readonly string[]): ConveyorLap[];
  /** By colour, how many cubes some station could hit now. A colour with none is left out. */
  exposed(): Record<string, number>;
  /** Goes back to a `state` of this level. One that play could not give throws, and changes nothing. */
  restore(state: ConveyorState): void;
}

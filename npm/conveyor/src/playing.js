// All that playing needs. types/playing.d.ts says what each does.

import { call } from "./go.js";
import { ConveyorSort } from "./sort.js";

/** @import * as declared from "../types/playing.js" */

export { ConveyorSort, conveyorHint } from "./sort.js";

/** The stations are most of a track, and Go needs none of them. @param {declared.ConveyorTrack} track */
const outline = (track) => ({ ...track, stations: undefined });

/** @type {typeof declared.CONVEYOR_PALETTE} */
export const CONVEYOR_PALETTE = Object.freeze(call("CONVEYOR_PALETTE"));

/** @type {typeof declared.createConveyorSort} */
export const createConveyorSort = (config) => new ConveyorSort(config);

/** @type {typeof declared.conveyorTrack} */
export const conveyorTrack = (width, height, options = {}) => call("conveyorTrack", width, height, options);

/** @type {typeof declared.conveyorPoint} */
export const conveyorPoint = (track, pos, margin = 1) => call("conveyorPoint", pos, margin, outline(track));

/** @type {typeof declared.stationLine} */
export const stationLine = (track, station) => call("stationLine", outline(track), station);

/** @type {typeof declared.pictureFromRows} */
export const pictureFromRows = (rows, palette) => call("pictureFromRows", rows, palette);

/** @type {typeof declared.playConveyor} */
export const playConveyor = (config, options = {}) => call("playConveyor", config, options);

/** @type {typeof declared.replayConveyor} */
export const replayConveyor = (config, launches) => call("replayConveyor", config, launches);

// The package that only plays. build.js makes this its index.

import * as playing from "./playing.js";

export * from "./playing.js";

/** @type {typeof import("../types/play.js").conveyorSort} */
export const conveyorSort = () => ({ conveyorSort: { ...playing } });

// The whole package.

import * as making from "./making.js";
import * as playing from "./playing.js";

export * from "./making.js";
export * from "./playing.js";

/** @type {typeof import("../types/index.js").conveyorSort} */
export const conveyorSort = () => ({ conveyorSort: { ...playing, ...making } });

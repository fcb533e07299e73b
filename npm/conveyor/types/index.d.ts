import type * as making from "./making.js";
import type * as playing from "./playing.js";

export * from "./making.js";
export * from "./playing.js";

/** Every other export under one key, to merge into a game: `Object.assign(game, conveyorSort())`. */
export function conveyorSort(): { conveyorSort: typeof playing & typeof making };

// The generators and the solver. types/making.d.ts says what each does.

import { call } from "./go.js";

/** @import * as declared from "../types/making.js" */

/** @type {typeof declared.conveyorPicture} */
export const conveyorPicture = (options) => call("conveyorPicture", options);

/** @type {typeof declared.generateConveyorSort} */
export const generateConveyorSort = (options) => call("generateConveyorSort", options);

/** @type {typeof declared.solveConveyor} */
export const solveConveyor = (config, options = {}) => call("solveConveyor", config, options);

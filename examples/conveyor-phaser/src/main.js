// Starts the game, on the levels of levels.json or, until there is one, on generated levels.

import * as Phaser from "phaser";
import { generateConveyorSort } from "playfield-conveyor";
import { Level } from "./level.js";
import { HEIGHT, WIDTH } from "./look.js";

/** @import {ConveyorLevel} from "playfield-conveyor" */

const [bundled] = Object.values(import.meta.glob("../levels.json", { eager: true, import: "default" }));
const levels =
  /** @type {ConveyorLevel[] | undefined} */ (bundled) ??
  /** @type {const} */ (["easy", "medium", "hard", "expert"]).map((difficulty, i) =>
    generateConveyorSort({ seed: i, width: 14, height: 14, colors: 3 + i, ammo: [5, 10, 15], difficulty }),
  );

const phaser = new Phaser.Game({
  backgroundColor: "#4a46a3",
  scale: { width: WIDTH, height: HEIGHT, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  scene: new Level(levels),
});

Object.assign(window, { phaser }); // for the browser's console

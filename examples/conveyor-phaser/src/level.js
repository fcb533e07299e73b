// One level in play: taps go to the rules, and what the rules tell goes to the board.

import * as Phaser from "phaser";
import { createConveyorSort } from "playfield-conveyor";
import { Board } from "./board.js";
import { button, HEIGHT, INK, label, WIDTH } from "./look.js";

/** @import {ConveyorLevel, ConveyorRefusal, ConveyorResult} from "playfield-conveyor" */

const RULE = "Tap a front shooter. With shots left it comes back\nto the bench, and a full bench loses.";

/** @type {Partial<Record<ConveyorRefusal, string>>} */
const REFUSALS = {
  "not-at-front": "Only the front of a column can go.",
  "link-not-at-front": "Linked shooters must all be at the front.",
  "no-tray": "Wait for a rider to finish.",
};

export class Level extends Phaser.Scene {
  /** What the player did, for `playfield conveyor replay --events`. @type {object[]} */
  actions = [];

  /** @param {ConveyorLevel[]} levels */
  constructor(levels) {
    super("level");
    this.levels = levels;
    this.number = 0;
    this.sort = createConveyorSort(levels[0].config);
  }

  /** @param {{number?: number}} start */
  create({ number = 0 }) {
    const sort = createConveyorSort(this.levels[number].config);
    Object.assign(this, { number, sort, actions: [] });
    label(this, WIDTH / 2, 50, `Level ${number + 1} of ${this.levels.length}`, 40);
    this.advice = label(this, WIDTH / 2, HEIGHT - 62, RULE, 24);
    this.board = new Board(this, sort, (id) => this.#did({ type: "launch", id }, sort.launch(id)));
    button(this, 95, 50, "Shuffle", () => this.#did({ type: "shuffle" }, sort.shuffle()));
    button(this, WIDTH - 95, 50, "Restart", () => this.scene.restart({ number }));
  }

  /** @type {(time: number, milliseconds: number) => void} */
  update(_time, milliseconds) {
    const seconds = Math.min(milliseconds / 1000, 0.1); // a tab that was hidden does not leap ahead
    for (const event of this.sort.advance(seconds)) {
      this.board?.show(event);
      if (event.type === "won" || event.type === "lost") this.#end(event.type === "won");
    }
    this.board?.draw(this.sort.state, seconds);
  }

  /** @type {(action: object, result: ConveyorResult) => void} */
  #did(action, result) {
    if (result.valid) this.actions.push({ tick: this.sort.state.tick, ...action });
    this.advice?.setText((result.reason && REFUSALS[result.reason]) ?? RULE);
  }

  /** @param {boolean} won */
  #end(won) {
    const next = (this.number + 1) % this.levels.length;
    const playOn = () => {
      const result = this.sort.continueRun();
      this.#did({ type: "continueRun" }, result);
      if (result.valid) card.destroy();
    };
    const card = this.add.container(WIDTH / 2, 410, [
      this.add.rectangle(0, 0, 580, 360, INK, 0.92),
      label(this, 0, -110, won ? "Cleared!" : "The bench is full", 48),
      won
        ? button(this, 0, 0, next ? "Next level" : "Play again", () => this.scene.restart({ number: next }))
        : button(this, 0, 0, "Play on with one more slot", playOn),
      button(this, 0, 105, "Save this game", () => this.#save()),
    ]);
  }

  /** A real game would post this to its server. */
  #save() {
    const { tick, status, benchPeak } = this.sort.state;
    const log = JSON.stringify({ actions: this.actions, tick, won: status === "won", benchPeak });
    const href = `data:application/json,${encodeURIComponent(log)}`;
    Object.assign(document.createElement("a"), { href, download: "game.json" }).click();
  }
}

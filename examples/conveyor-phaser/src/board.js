// Draws a level: the picture, the belt, the bench and the shooters. It holds no rules.

import { INK, label, tint, WIDTH } from "./look.js";

/** @import * as Phaser from "phaser" */
/** @import {ConveyorEvent, ConveyorSort, ConveyorState} from "playfield-conveyor" */

const PICTURE = { y: 410, side: 440 }; // its middle, and the most that it takes, in pixels
const BELT_OUT = 56; // pixels from the picture to the belt's middle
const [BENCH_Y, COLUMNS_Y, PITCH, ROWS] = [790, 900, 84, 3];

export class Board {
  /** By `x,y`. @type {Map<string, Phaser.GameObjects.Rectangle>} */
  #cubes = new Map();
  /** By id. @type {Map<string, {body: Phaser.GameObjects.Container, ammo: Phaser.GameObjects.Text}>} */
  #shooters = new Map();
  #scene;
  #sort;
  #size;
  #corner;
  #fittings;

  /**
   * @param {Phaser.Scene} scene
   * @param {ConveyorSort} sort
   * @param {(id: string) => void} tap
   */
  constructor(scene, sort, tap) {
    const { width, height, cells, columns } = sort.config;
    this.#scene = scene;
    this.#sort = sort;
    this.#size = Math.min(56, PICTURE.side / Math.max(width, height));
    this.#corner = { x: (WIDTH - width * this.#size) / 2, y: PICTURE.y - (height * this.#size) / 2 };
    const [left, top] = [this.#corner.x - BELT_OUT, this.#corner.y - BELT_OUT];
    const [across, down] = [width * this.#size + 2 * BELT_OUT, height * this.#size + 2 * BELT_OUT];
    const belt = scene.add.graphics();
    belt.fillStyle(INK).fillRoundedRect(left - 30, top - 30, across + 60, down + 60, BELT_OUT + 30);
    belt.fillStyle(0x8f8bd6).fillRoundedRect(left + 30, top + 30, across - 60, down - 60, BELT_OUT - 30);
    for (const { x, y, color } of cells) {
      const at = this.#pixel(x + 0.5, y + 0.5);
      this.#cubes.set(`${x},${y}`, scene.add.rectangle(at.x, at.y, this.#size * 0.92, this.#size * 0.92, tint(color)));
    }
    this.#fittings = scene.add.graphics();
    for (const { id, color } of columns.flat()) {
      const ammo = label(scene, 0, 0, "");
      const disc = scene.add.circle(0, 0, 34, tint(color)).setStrokeStyle(4, 0xffffff);
      const body = scene.add.container(WIDTH / 2, COLUMNS_Y + ROWS * PITCH, [disc, ammo]);
      body.setName(id).setSize(PITCH, PITCH).setInteractive({ useHandCursor: true });
      body.on("pointerdown", () => tap(id));
      this.#shooters.set(id, { body, ammo });
    }
  }

  /** @type {(x: number, y: number) => {x: number, y: number}} */
  #pixel(x, y) {
    return { x: this.#corner.x + x * this.#size, y: this.#corner.y + y * this.#size };
  }

  /** @param {number} pos */
  #onBelt(pos) {
    const { x, y } = this.#sort.pointAt(pos, BELT_OUT / this.#size);
    return this.#pixel(x, y);
  }

  /**
   * Moves each shooter toward where the state has it.
   * @param {ConveyorState} state
   * @param {number} seconds since the last frame
   */
  draw(state, seconds) {
    /** @type {(i: number, count: number) => number} */
    const across = (i, count) => WIDTH / 2 + (i - (count - 1) / 2) * Math.min(PITCH + 16, WIDTH / count);
    /** @type {Map<string | null, {x: number, y: number, scale?: number}>} */
    const places = new Map();
    this.#fittings.clear().fillStyle(INK, 0.6).lineStyle(8, 0xffd166);
    for (const [slot, id] of state.bench.entries()) {
      places.set(id, { x: across(slot, state.bench.length), y: BENCH_Y });
      this.#fittings.fillRoundedRect(across(slot, state.bench.length) - 42, BENCH_Y - 42, 84, 84, 16);
    }
    for (const [x, column] of state.columns.entries()) {
      for (const [depth, id] of column.slice(0, ROWS + 1).entries()) {
        places.set(id, { x: across(x, state.columns.length), y: COLUMNS_Y + depth * PITCH * 0.9, scale: depth ? 0.8 : 1.1 });
      }
    }
    for (const id of [...state.staging, state.held]) places.set(id, this.#onBelt(0));
    for (const { id, pos } of state.belt) places.set(id, this.#onBelt(pos));

    /** The last shooter drawn of each link. @type {Map<string, Phaser.GameObjects.Container>} */
    const chains = new Map();
    for (const [id, { body, ammo }] of this.#shooters) {
      const place = places.get(id);
      body.setVisible(Boolean(place));
      if (!place) continue;
      const pull = 1 - Math.exp(-25 * seconds);
      body.setPosition(body.x + (place.x - body.x) * pull, body.y + (place.y - body.y) * pull).setScale(place.scale ?? 1);
      ammo.setText(String(state.ammo[id]));
      const partner = chains.get(state.links[id]);
      if (partner) this.#fittings.lineBetween(partner.x, partner.y, body.x, body.y);
      if (state.links[id]) chains.set(state.links[id], body);
    }
  }

  /** @param {ConveyorEvent} event */
  show(event) {
    if (event.type !== "shot") return;
    const [cube, from] = [this.#cubes.get(`${event.x},${event.y}`), this.#shooters.get(event.id)?.body];
    if (!cube || !from) return;
    const shot = this.#scene.add.circle(from.x, from.y, 7, cube.fillColor);
    this.#scene.tweens.add({ targets: shot, x: cube.x, y: cube.y, duration: 100, onComplete: () => shot.destroy() });
    if (event.cleared) this.#scene.tweens.add({ targets: cube, scale: 0, delay: 100, duration: 140 });
  }
}

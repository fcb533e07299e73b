// The editor's columns of shooters, to drag about, link and arm.

import { button, el, fill, say, svg } from "../../frame/dom.js";
import { bindPointer } from "../../frame/input.js";
import { clamp } from "../../frame/paint.js";
import { find, link, move, recruit, shortfalls, unlink } from "./draft.js";
import { nameOf } from "./easel.js";
import { linkFault } from "./faults.js";
import { wholeField } from "./fields.js";
import { drawShooter } from "./look.js";

/** @import {Keys} from "../../frame/input.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Look} from "./look.js" */
/** @import {Shooter} from "./view.js" */

const ROW = 60; // pixels
const NARROWEST = 48;
const TOP = 18; // pixels above the first row, for the columns' numbers
const SLIP = 6; // pixels that a press may wander and still be a tap

export class Rack {
  #lanes = el("div", { class: "conveyor-lanes" });
  #chains = svg("svg", { "aria-hidden": "true" });
  #yard = el("div", { class: "conveyor-yard" }, this.#lanes, this.#chains);
  #caption = el("h2");
  #ammo = wholeField("Ammo", "ammo", 1, 9999, (ammo) => this.#edit((shooter) => Object.assign(shooter, { ammo })));
  #link = button("Link", () => this.#toggleLink(), { id: "link", icon: "link" });
  #remove = button("Remove", () => this.#discard(), { id: "remove", icon: "close", bare: true });
  #add = button("Add a shooter", () => this.#enlist(), { id: "add", icon: "M12 5v14M5 12h14", bare: true });
  root = el(
    "div",
    { class: "conveyor-rack" },
    this.#caption,
    el("div", { class: "conveyor-scroll" }, this.#yard),
    el("div", { class: "row" }, this.#add, this.#ammo.root, this.#link, this.#remove),
  );
  /** @type {Map<string, HTMLButtonElement>} */
  #chips = new Map();
  #chosen = "";
  #linking = false;
  #draft;
  #brush;

  /**
   * @param {Draft} draft
   * @param {Keys} keys
   * @param {{color: string}} brush gives a new shooter its colour, when no colour is short of ammo
   */
  constructor(draft, keys, brush) {
    this.#draft = draft;
    this.#brush = brush;
    for (const [name, [across, down]] of Object.entries({ Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] })) {
      keys.bind(`Shift+Arrow${name}`, () => {
        const at = find(draft.config, this.#chosen);
        if (at) draft.change((config) => move(config, this.#chosen, at.column + across, at.depth + down));
      });
    }
    keys.bind("KeyL", () => this.#link.click());
    keys.bind("Delete Backspace", () => this.#remove.click());
    keys.bind("Escape", () => this.#choose(""));
  }

  update() {
    const { columns } = this.#draft.config;
    const chosen = find(this.#draft.config, this.#chosen)?.shooter;
    this.#linking &&= Boolean(chosen);
    const depth = Math.max(3, ...columns.map(({ length }) => length));
    Object.assign(this.#yard.style, {
      height: columns.length ? `${TOP + ROW * depth + 8}px` : "",
      minWidth: `${NARROWEST * columns.length}px`,
    });
    fill(
      this.#lanes,
      ...(columns.length ? columns.map((_, i) => el("i", {}, i + 1)) : [el("p", {}, "None yet. Generate them, then drag them about.")]),
    );
    this.#place();
    fill(this.#caption, this.#linking ? "Choose one in another column" : "Shooters · place 1 is at the top");
    this.#ammo.show(chosen?.ammo);
    this.#link.disabled = this.#remove.disabled = !chosen;
    this.#link.ariaPressed = String(this.#linking || Boolean(chosen?.link));
    this.#link.title = chosen?.link ? "Unlink (L)" : "Link to another (L)";
  }

  /** Chips are kept from one change to the next, so that they glide and keep the focus. */
  #place() {
    const { columns } = this.#draft.config;
    const gone = new Map(this.#chips);
    const ends = new Map();
    const chains = [];
    const faulty = new Set(linkFault(this.#draft.config)?.ids);
    for (const [column, shooters] of columns.entries()) {
      for (const [depth, shooter] of shooters.entries()) {
        const [x, y] = [`${(100 * (column + 0.5)) / columns.length}%`, TOP + ROW * (depth + 0.5)];
        const chip = this.#chips.get(shooter.id) ?? this.#newChip(shooter.id);
        gone.delete(shooter.id);
        this.#dress(chip, shooter);
        Object.assign(chip.style, { left: x, top: `${y}px` });
        chip.ariaLabel = `${nameOf(shooter.color)}, ${shooter.ammo} shots, column ${column + 1}, place ${depth + 1}${shooter.link ? ", linked" : ""}`;
        chip.classList.toggle("faulty", faulty.has(shooter.id));
        chip.ariaPressed = String(shooter.id === this.#chosen);
        const end = shooter.link && ends.get(shooter.link);
        if (end) chains.push(svg("line", { ...end, x2: x, y2: y }), svg("line", { ...end, x2: x, y2: y, class: "gold" }));
        ends.set(shooter.link, { x1: x, y1: y });
      }
    }
    fill(this.#chains, ...chains);
    for (const [id, chip] of gone) {
      chip.remove();
      this.#chips.delete(id);
    }
  }

  /** @type {(chip: HTMLButtonElement, shooter: Shooter) => void} */
  #dress(chip, { color, ammo }) {
    const look = /** @type {Look} */ (this.#draft.looks.get(color));
    const dress = `${look.hex} ${look.mark} ${ammo}`;
    if (chip.dataset.dress === dress) return;
    const side = Math.ceil(ROW * Math.min(3, Math.max(2, devicePixelRatio)));
    const canvas = el("canvas", { width: side, height: side });
    drawShooter(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), look, ammo, {
      x: side / 2,
      y: 0.55 * side,
      size: 0.8 * side,
    });
    fill(chip, canvas).dataset.dress = dress;
  }

  /** @param {string} id */
  #newChip(id) {
    const chip = el("button", { type: "button", class: "conveyor-chip", "data-id": id, click: ({ detail }) => detail || this.#tap(id) });
    let from = { clientX: 0, clientY: 0 };
    bindPointer(chip, {
      down: ({ event }) => {
        from = event;
      },
      move: ({ event, pressed }) => {
        const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
        if (pressed && (chip.style.translate || Math.hypot(across, down) > SLIP)) chip.style.translate = `${across}px ${down}px`;
        chip.classList.toggle("lifted", Boolean(chip.style.translate));
      },
      up: ({ event }) => {
        const dragged = Boolean(chip.style.translate);
        chip.style.translate = "";
        chip.classList.remove("lifted");
        if (event.type === "pointercancel") return;
        if (dragged) this.#drop(id, event);
        else this.#tap(id);
      },
    });
    this.#chips.set(id, chip);
    return this.#yard.appendChild(chip);
  }

  /** @type {(id: string, at: PointerEvent) => void} */
  #drop(id, { clientX, clientY }) {
    const [box, { length }] = [this.#yard.getBoundingClientRect(), this.#draft.config.columns];
    const column = clamp(Math.floor((length * (clientX - box.left)) / box.width), 0, length - 1);
    this.#draft.change((config) => move(config, id, column, Math.floor((clientY - box.top - TOP) / ROW)));
    this.#choose(id);
  }

  /** @param {string} id */
  #tap(id) {
    const [guest, host] = [this.#chosen, id].map((one) => find(this.#draft.config, one));
    if (this.#linking && guest && host && id !== this.#chosen) {
      if (guest.column === host.column) return say("Linked shooters must stand in different columns.");
      this.#draft.change((config) => link(config, host.shooter, guest.shooter));
    }
    this.#choose(id);
  }

  /** @param {string} id */
  #choose(id) {
    [this.#chosen, this.#linking] = [id, false];
    this.update();
  }

  /** @param {(shooter: Shooter, column: Shooter[]) => unknown} edit */
  #edit(edit) {
    const at = find(this.#draft.config, this.#chosen);
    if (at) this.#draft.change(({ columns }) => edit(at.shooter, columns[at.column]));
  }

  #toggleLink() {
    if (this.#linking || !find(this.#draft.config, this.#chosen)?.shooter.link) this.#linking = !this.#linking;
    else this.#edit((shooter) => unlink(this.#draft.config, shooter));
    this.update();
  }

  #discard() {
    this.#edit((shooter, column) => {
      unlink(this.#draft.config, shooter);
      column.splice(column.indexOf(shooter), 1);
    });
  }

  #enlist() {
    const [color, ammo] = shortfalls(this.#draft.config)[0] ?? [this.#brush.color, 10];
    this.#draft.change((config) => {
      this.#chosen = recruit(config, color, Math.min(ammo, 9999));
    });
  }
}

// Taps, keys and boosters.

import { button, count, el, fill, say, setText } from "../../frame/dom.js";
import { memory } from "../../frame/memory.js";
import { BOOSTS, boostsUsed, keepStars, levelMap, useBoost } from "./run.js";
import { isJammed } from "./view.js";

/** @import {Icon} from "../../frame/dom.js" */
/** @import {Play} from "../../frame/play.js" */
/** @import {ConveyorBoard} from "./board.js" */
/** @import {View} from "./view.js" */

const COLUMN_KEYS = "1234567890";
const BENCH_KEYS = "QWERTYUIO";

/** @type {Record<string, string>} */
const REFUSALS = {
  "not-at-front": "Only the front of a column can go.",
  "link-not-at-front": "Linked shooters go together: bring them all to the front.",
  "no-tray": "There are too few free trays. Wait for a rider to finish.",
  "bad-count": "There is no room for more.",
};

/** @type {Record<string, (hits: number) => string>} */
const HINTS = {
  clears: () => "This one spends every shot.",
  hits: (hits) => `This one lands ${count(hits, "shot")} and comes back.`,
  digs: () => "Nothing can hit yet. Send this one to reach those behind it.",
};

/** @type {{id: string, label: string, key: string, icon: Icon, does: string}[]} */
const BOOSTERS = [
  { id: "pick", label: "Pick", key: "Z", icon: "M12 21V9M7 13l5-5 5 5M5 4h14", does: "Send any shooter from a column" },
  {
    id: "shuffle",
    label: "Shuffle",
    key: "X",
    icon: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
    does: "Shuffle the columns",
  },
  { id: "addBench", label: "Slot", key: "C", icon: "M4 4h16v16H4zM12 8v8M8 12h8", does: "Add a slot to the bench" },
  { id: "addTrays", label: "Tray", key: "V", icon: "M12 21a9 9 0 100-18 9 9 0 000 18zM12 8v8M8 12h8", does: "Add a tray" },
];

class Hands {
  #left = el("span", { class: "conveyor-boosts", role: "img" });
  #rescue = el("div", { class: "conveyor-rescue", role: "alert", hidden: true });
  #levels = el("div", { class: "own" });
  #fast = button("2×", () => this.#setSpeed(3 - this.#play.status.speed), { id: "fast", icon: "M4 6v12l8-6zM13 6v12l8-6z" });
  /** @type {HTMLButtonElement[]} */
  #boosters = [];
  #status = "";
  #boosting = false;
  #play;
  #board;

  /**
   * @param {Play<View>} play
   * @param {ConveyorBoard} board
   */
  constructor(play, board) {
    this.#play = play;
    this.#board = board;
    if (!matchMedia("(pointer: coarse)").matches) board.keys = { columns: COLUMN_KEYS, bench: BENCH_KEYS };
    this.#bindShooters();
    if (play.game.scene.boosters) this.#bindBoosters();
    play.key("KeyF", () => this.#fast.click());
    Object.assign(this.#fast, { title: "Double speed (F)", ariaLabel: "Double speed" });
    const kit = el("div", { class: "conveyor-kit" }, play.game.scene.boosters && this.#left, ...this.#boosters, this.#fast);
    fill(play.pad, kit);
    fill(play.panel, this.#levels);
    play.display?.canvas.after(this.#rescue);
    play.signal.addEventListener("abort", () => this.#rescue.remove());
    if (memory.get("conveyor:speed") === 2) play.setSpeed(2);
  }

  get #view() {
    return this.#play.frame.view;
  }

  #bindShooters() {
    const [play, board] = [this.#play, this.#board];
    for (const [i, key] of [...COLUMN_KEYS].entries()) play.key(`Digit${key} Numpad${key}`, () => this.#send(this.#view.columns[i]?.[0]));
    for (const [i, key] of [...BENCH_KEYS].entries()) play.key(`Key${key}`, () => this.#send(this.#view.bench[i]));
    play.key("ArrowLeft", { down: () => this.#step(-1, 0), repeat: true });
    play.key("ArrowRight", { down: () => this.#step(1, 0), repeat: true });
    play.key("ArrowUp", { down: () => this.#step(0, -1), repeat: true });
    play.key("ArrowDown", { down: () => this.#step(0, 1), repeat: true });
    play.key("Space Enter", () => (this.#view.status === "lost" ? this.#carryOn() : play.waiting || this.#send(board.focus)));
    play.pointer({
      down: (at) => {
        const id = board.shooterAt(at);
        if (id) this.#send(id);
        else this.#setPicking(false);
      },
      move: (at) => at.event.pointerType === "mouse" && this.#focus(board.shooterAt(at)),
      leave: () => this.#focus(""),
    });
  }

  #bindBoosters() {
    this.#boosters = BOOSTERS.map(({ id, label, key, icon, does }) => {
      const use = () => (id === "pick" ? this.#setPicking(!this.#board.picking) : this.#boost({ type: id }));
      const node = Object.assign(button(label, use, { id, icon }), { title: `${does} (${key})` });
      this.#play.key(`Key${key}`, () => node.click());
      return node;
    });
    fill(
      this.#rescue,
      el("h2", {}, "The bench is full!"),
      el("p", {}, "Spend a boost on one more slot, and play on?"),
      el(
        "div",
        { class: "row" },
        button("Play on", () => this.#carryOn(), { primary: true, id: "continue" }),
        button("Give up", () => this.#play.resign(), { id: "give-up" }),
      ),
    );
  }

  /** @param {string} id */
  #focus(id) {
    const { display } = this.#play;
    if (!display || id === this.#board.focus) return;
    this.#board.focus = id;
    display.canvas.style.cursor = id ? "pointer" : "";
    display.wake();
  }

  /** Moves the focus along a row, or between the bench and the columns. @type {(across: number, down: number) => void} */
  #step(across, down) {
    const { bench, columns } = this.#view;
    const depths = this.#board.picking ? Math.max(...columns.map(({ length }) => length)) : 1;
    const queued = Array.from({ length: depths }, (_, depth) => columns.map((column) => column[depth]));
    const rows = [this.#board.picking ? [] : bench, ...queued].map((row) => row.flatMap((id) => id ?? [])).filter(({ length }) => length);
    const at = rows.findIndex((row) => row.includes(this.#board.focus));
    if (at < 0) return this.#focus(queued[0]?.find(Boolean) ?? rows[0]?.[0] ?? "");
    const [row, place] = [rows[at + down] ?? rows[at], rows[at].indexOf(this.#board.focus)];
    this.#focus(row[(Math.min(place, row.length - 1) + across + row.length) % row.length]);
  }

  /** @param {string | null | undefined} id */
  async #send(id) {
    if (!id || this.#view.status !== "playing") return;
    const board = this.#board;
    const column = this.#view.columns.findIndex((ids) => ids.includes(id));
    const picked = board.picking && column >= 0;
    const refusal = await (picked ? this.#boost({ type: "pick", id }) : this.#play.act({ type: "launch", id, settle: false }));
    if (refusal in REFUSALS) {
      board.refuse(id);
      say(REFUSALS[refusal]);
    }
    if (refusal) return;
    board.hinted = "";
    this.#setPicking(false);
    if (board.focus === id) this.#focus(this.#view.columns[column]?.[0] ?? "");
  }

  /** @param {{type: string, id?: string}} action */
  async #boost(action) {
    if (this.#boosting || boostsUsed(this.#play) >= BOOSTS) return "no-boost";
    this.#boosting = true;
    const refusal = await this.#play.act(action);
    this.#boosting = false;
    if (refusal) return refusal;
    useBoost(this.#play);
    this.#board.hinted = "";
    this.#setPicking(false);
    return "";
  }

  #carryOn() {
    return this.#boost({ type: "continueRun" });
  }

  /** @param {boolean} picking */
  #setPicking(picking) {
    this.#board.picking = picking;
    this.update();
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    memory.set("conveyor:speed", speed);
    this.#play.setSpeed(speed);
  }

  update() {
    const play = this.#play;
    const { status } = this.#view;
    if (status !== "playing") Object.assign(this.#board, { picking: false, hinted: "" });
    if (status !== this.#status) {
      if (status === "won") keepStars(play);
      fill(this.#levels, !play.practice && levelMap(play));
    }
    this.#status = status;
    const left = Math.max(0, BOOSTS - boostsUsed(play));
    const stuck = status === "lost" && !play.status.result;
    const jammed = isJammed(this.#view) && !play.status.result && (left === 0 || !play.game.scene.boosters);
    if (jammed || (stuck && left === 0)) play.resign();
    this.#rescue.hidden = !stuck || left === 0;
    this.#fast.ariaPressed = String(play.status.speed === 2);
    setText(this.#left, "◆".repeat(left) + "◇".repeat(BOOSTS - left));
    this.#left.ariaLabel = `${count(left, "boost")} left`;
    for (const node of this.#boosters) node.disabled = left === 0 || status !== "playing" || Boolean(play.status.result);
    this.#boosters[0]?.setAttribute("aria-pressed", String(this.#board.picking));
  }

  /** @param {{id: string, hits: number, why: string} | null} hint */
  hint(hint) {
    const { belt, staging } = this.#view;
    this.#board.hinted = hint?.id ?? "";
    this.#play.display?.wake();
    if (hint) say(HINTS[hint.why](hint.hits));
    else if (isJammed(this.#view)) say("The links cross, so nobody can go. Only Pick can untangle them.");
    else say(belt.length + staging.length ? "Wait for the riders to finish." : "No shooter is safe to send on its own.");
  }
}

/** @type {(play: Play<View>, board: ConveyorBoard) => Hands} */
export const control = (play, board) => new Hands(play, board);

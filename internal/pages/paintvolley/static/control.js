// Walking and jumping, for one person or for two on one keyboard.

import { el, fill } from "../../frame/dom.js";
import { holdButton } from "../../frame/input.js";
import { coach } from "./coach.js";
import { course, lessonOf } from "./lessons.js";
import { teamOf } from "./view.js";

/** @typedef {import("../../frame/play.js").Play<import("./view.js").View>} Play */
/** @typedef {"LEFT" | "RIGHT" | "JUMP"} Press */

const LETTERS = { LEFT: "KeyA", RIGHT: "KeyD", JUMP: "KeyW" };
const ARROWS = { LEFT: "ArrowLeft", RIGHT: "ArrowRight", JUMP: "ArrowUp" };
const STRIDE = 0.5; // tiles a tick

/** What one person is holding down. */
class Hands {
  /** @type {Press[]} */
  #held = [];
  #play;

  /**
   * @param {Play} play
   * @param {number} seat
   */
  constructor(play, seat) {
    this.#play = play;
    this.seat = seat;
  }

  /** @param {Press} press */
  binding(press) {
    return {
      down: () => {
        if (this.#play.waiting) this.#play.proceed();
        this.#held.push(press);
        this.#send();
      },
      up: () => {
        if (this.#held.includes(press)) this.#held.splice(this.#held.indexOf(press), 1);
        this.#send();
      },
    };
  }

  #send() {
    const walk = this.#held.findLast((press) => press !== "JUMP");
    const action = [this.#held.includes("JUMP") && "JUMP", walk].filter(Boolean).join("_");
    this.#play.hold(action || null, { seat: this.seat });
  }
}

/**
 * @param {Play} play
 * @param {import("./board.js").VolleyBoard} board
 */
export function control(play, board) {
  const people = play.game.agents.flatMap((agent, seat) => (agent === "person" ? [new Hands(play, seat)] : [])).slice(0, 2);
  for (const press of /** @type {Press[]} */ (["LEFT", "RIGHT", "JUMP"])) {
    play.key(LETTERS[press], people[0].binding(press));
    play.key(ARROWS[press], people[people.length - 1].binding(press));
  }
  if (people.length === 1) play.key("Space", people[0].binding("JUMP"));
  fill(play.pad, el("div", { class: "paintvolley-pad" }, ...people.flatMap((hands) => buttons(hands, people.length > 1))));
  const lesson = lessonOf(play.game.options);
  const [walk, teach, keep] = [drag(play, board), lesson && coach(play, board, lesson), course.follow(play)];
  return {
    update() {
      walk();
      teach?.();
      keep();
    },
  };
}

/**
 * @param {Hands} hands
 * @param {boolean} shared two people have buttons
 */
function buttons(hands, shared) {
  const { name, color, mark } = teamOf(hands.seat);
  const row = [
    holdButton(`${name}: left`, hands.binding("LEFT"), { icon: "left", bare: true }),
    holdButton(`${name}: right`, hands.binding("RIGHT"), { icon: "right", bare: true }),
    holdButton(`${name}: jump`, hands.binding("JUMP"), { icon: "M12 16V4M6 10l6-6 6 6M5 20h14", bare: true, id: `jump-${hands.seat}` }),
  ];
  for (const node of row) node.style.color = color;
  if (shared) row[2].append(mark);
  return row;
}

/**
 * Walks the first player to the pointer while it is pressed. A press above its head jumps first.
 * @param {Play} play
 * @param {import("./board.js").VolleyBoard} board
 * @returns {() => void} to call after each frame
 */
function drag(play, board) {
  /** @type {number | undefined} */
  let goal;
  const walk = () => {
    if (goal === undefined) return;
    const steps = Math.round((goal - play.frame.view.players[0].x) / STRIDE);
    if (steps !== 0) play.hold(steps < 0 ? "LEFT" : "RIGHT", { ticks: Math.min(Math.abs(steps), 8) });
  };
  play.pointer({
    down({ x, y }) {
      const spot = board.spotAt(x, y);
      goal = spot.x;
      if (spot.y < play.frame.view.players[0].y - 1) play.hold("JUMP");
      play.hold(null); // the jump still gets its tick
      walk();
    },
    move({ x, y, pressed }) {
      if (pressed && goal !== undefined) goal = board.spotAt(x, y).x;
    },
    up() {
      goal = undefined;
    },
  });
  return walk;
}

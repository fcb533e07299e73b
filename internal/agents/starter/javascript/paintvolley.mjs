// A PaintVolley bot to start from. It runs under the ball that it can reach soonest. A move may take 0.1 s.
//
// Try it:  playfield play paintvolley --agent . --agent greedy --show
// Rules:   playfield games paintvolley
//
// The program is started afresh for each game. Print with console.error.

import { play } from "./turns.mjs";

/**
 * The parts of the observation that this bot reads.
 * @typedef {{x: number, y: number, vx: number, vy: number, color: number}} Ball
 * @typedef {object} Observation
 * @property {{id: number}} you
 * @property {{width: number, height: number}} field
 * @property {{ball_radius: number, player_height: number, player_half_width: number, player_speed: number}} rules
 * @property {{x: number, color: number, can_jump: boolean}[]} players
 * @property {Ball[]} balls
 */

const LOOK_AHEAD = 200; // ticks

/**
 * Where the ball next comes down to a standing player's head, and in how many ticks.
 * @param {Ball} ball
 * @param {Observation} obs
 */
function landing({ x, y, vx, vy }, obs) {
  const radius = obs.rules.ball_radius;
  const right = obs.field.width - radius;
  const bottom = obs.field.height - radius;
  const head = bottom - obs.rules.player_height; // y grows downwards
  if (vy === 0) return { x, ticks: 0 }; // balls hang still until someone jumps into them
  for (let ticks = 0; ticks < LOOK_AHEAD; ticks++) {
    if (vy > 0 && y >= head) return { x, ticks };
    x += vx;
    y += vy;
    if (x < radius || x > right) [x, vx] = [Math.min(Math.max(x, radius), right), -vx];
    if (y < radius || y > bottom) [y, vy] = [Math.min(Math.max(y, radius), bottom), -vy];
  }
  return { x, ticks: LOOK_AHEAD };
}

/**
 * The type of an action is LEFT, RIGHT, JUMP, JUMP_LEFT, JUMP_RIGHT or NONE.
 * @param {Observation} obs
 */
function getAction(obs) {
  const me = obs.players[obs.you.id];
  const { player_speed: speed, player_half_width: halfWidth } = obs.rules;

  /** @param {Ball} ball */
  function cost(ball) {
    const { x, ticks } = landing(ball, obs);
    const walk = Math.abs(x - me.x) / speed;
    const tooLate = ball.vy !== 0 && walk > ticks + 3;
    // Taking someone else's ball starts your paint and stops theirs, so prefer those.
    return Math.max(ticks, walk) + (tooLate ? 100 : 0) + (ball.color === me.color ? 30 : 0);
  }

  const ball = obs.balls.reduce((best, other) => (cost(other) < cost(best) ? other : best));
  const { x } = landing(ball, obs);
  if (ball.vy === 0 && Math.abs(x - me.x) < halfWidth && me.can_jump) return { type: "JUMP" };

  // A ball leaves towards the side of the head that it hit. Send it across the middle.
  // To do better: aim at tiles you do not own (obs.tiles[row][col]), and jump to get there first.
  const stance = x + (x > obs.field.width / 2 ? halfWidth / 2 : -halfWidth / 2);
  if (Math.abs(stance - me.x) <= speed / 2) return { type: "NONE" };
  const step = stance > me.x ? "RIGHT" : "LEFT";

  // Players are solid, so hop over one that is in the way.
  const ahead = me.x + (step === "RIGHT" ? speed : -speed);
  const blocked = obs.players.some((other) => other !== me && Math.abs(other.x - ahead) < 2 * halfWidth);
  return { type: blocked ? `JUMP_${step}` : step };
}

await play(getAction);

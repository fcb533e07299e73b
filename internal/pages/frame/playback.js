// A replay that the server has made ready. Its frames come a chunk at a time.

import { checkSize } from "./files.js";
import { fetchJSON } from "./http.js";
import { playerName } from "./score.js";

/** @import {Frame, Options} from "./types.js" */

/**
 * @typedef {object} Heading
 * @property {string} source names it to the server
 * @property {string} game
 * @property {string} title
 * @property {number | null} seed
 * @property {Options | null} options
 * @property {string[]} agents as they are shown
 * @property {string} end
 * @property {unknown} scene
 * @property {number} rate frames a second; 0 for a game that waits for moves
 * @property {number} frames
 * @property {number} chunk frames in each
 * @property {number[][]} graph the scores at evenly spaced frames
 * @property {string} [warning]
 */

const KEPT_CHUNKS = 16;
export const MAX_FILE = 32; // MiB

export class Playback {
  /** @type {Map<number, {loading: Promise<unknown>, frames?: Frame<unknown>[]}>} */
  #chunks = new Map();

  /** @param {Heading} heading */
  constructor(heading) {
    /** The agents as the replay has them. */
    this.players = heading.agents;
    const isTheAppsOwn = /^(best|poster):/.test(heading.source);
    this.heading = isTheAppsOwn ? { ...heading, agents: heading.agents.map(playerName) } : heading;
    this.last = heading.frames - 1;
  }

  /** @param {string} source */
  static async open(source) {
    return new Playback(await fetchJSON(`app/reel?${new URLSearchParams({ replay: source })}`));
  }

  /** @param {Blob} file */
  static async upload(file) {
    checkSize(file, MAX_FILE);
    return new Playback(await fetchJSON("app/reel", { body: file }));
  }

  /**
   * A frame, if it has come.
   * @param {number} n
   */
  peek(n) {
    const size = this.heading.chunk;
    return this.#chunks.get(Math.floor(n / size))?.frames?.[n % size];
  }

  /**
   * Fetches a frame's chunk, unless it is here or on its way.
   * @param {number} n
   */
  async load(n) {
    const number = Math.floor(Math.min(n, this.last) / this.heading.chunk);
    const chunk = this.#chunks.get(number) ?? this.#fetch(number);
    this.#chunks.delete(number); // so that it is the last to go
    this.#chunks.set(number, chunk);
    for (const old of [...this.#chunks.keys()].slice(0, -KEPT_CHUNKS)) this.#chunks.delete(old);
    await chunk.loading;
  }

  /** @param {number} number */
  #fetch(number) {
    const query = new URLSearchParams({ replay: this.heading.source, chunk: String(number) });
    /** @type {{loading: Promise<unknown>, frames?: Frame<unknown>[]}} */
    const chunk = { loading: fetchJSON(`app/reel?${query}`).then(({ frames }) => Object.assign(chunk, { frames })) };
    chunk.loading.catch(() => this.#chunks.delete(number));
    return chunk;
  }
}

/** A position in a Playback. While playing it advances with the wall clock, and waits for frames that are still loading. */
export class Playhead {
  at = -1;
  playing = false;
  speed = 1;
  #wanted = 0;
  #timer = 0;
  #playback;
  #listener;

  /**
   * @param {Playback} playback
   * @param {object} listener
   * @param {(frame: Frame<unknown>, millis: number) => void} listener.show millis is 0 after a jump
   * @param {() => void} [listener.stopped]
   * @param {(error: unknown) => void} [listener.failed]
   */
  constructor(playback, listener) {
    this.#playback = playback;
    this.#listener = listener;
  }

  /** Milliseconds from frame to frame. A game of many moves is shown faster than one of few. */
  get period() {
    const { rate, frames } = this.#playback.heading;
    return 1000 / ((rate || (frames > 150 ? 5 : 2.5)) * this.speed);
  }

  /** @param {number} n */
  async seek(n) {
    const wanted = Math.max(0, Math.min(n, this.#playback.last));
    this.#wanted = wanted;
    const loaded = await this.#load(wanted);
    if (!loaded || this.#wanted !== wanted || this.at === wanted) return;
    this.#show(wanted, wanted === this.at + 1 && this.at >= 0 ? this.period : 0);
  }

  /** @param {number} frames back, if negative */
  step(frames) {
    this.pause();
    return this.seek(this.#wanted + frames);
  }

  play() {
    if (this.playing) return;
    this.playing = true;
    this.#run(performance.now());
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.playing = false;
    this.#listener.stopped?.();
  }

  /** @param {number} due when the next frame should be shown */
  #run(due) {
    const [now, playback] = [performance.now(), this.#playback];
    let next = Math.max(due, now - 250);
    while (next <= now && this.at === this.#wanted && playback.peek(this.at + 1)) {
      this.#wanted++;
      this.#show(this.#wanted, this.period);
      next += this.period;
    }
    if (this.at === playback.last && this.#wanted === this.at) return this.pause();
    this.#load(this.#wanted + 1);
    this.#load(this.#wanted + playback.heading.chunk);
    this.#timer = setTimeout(() => this.#run(next), Math.max(8, next - now));
  }

  /**
   * @param {number} n
   * @param {number} millis
   */
  #show(n, millis) {
    const frame = this.#playback.peek(n);
    if (!frame) return;
    this.at = n;
    this.#listener.show(frame, millis);
  }

  /** @param {number} n */
  async #load(n) {
    try {
      await this.#playback.load(n);
      return true;
    } catch (error) {
      this.pause();
      this.#listener.failed?.(error);
      return false;
    }
  }
}

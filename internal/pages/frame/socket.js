// The WebSocket to the server, which reconnects when it drops. On a site of plain files it is a line to a worker.

import { onSite, root } from "./place.js";
import { Line } from "./worker.js";

const TAKEN = 4000; // the close code for a game that was opened elsewhere
const GAVE_WAY = 4001; // and for a page whose place a full server needed
const MAX_MESSAGE = 1 << 20; // bytes
const LOST = "The connection is lost.";

/** What the server said no to. `refusal` is the rules' code, "cancelled", "offline", "busy", or empty for bad input. */
class Refused extends Error {
  /**
   * @param {string} message
   * @param {string} [refusal]
   */
  constructor(message, refusal = "") {
    super(message);
    this.refusal = refusal;
  }
}

/**
 * An error's refusal, or "" if it has none.
 * @param {unknown} error
 */
export const refusalOf = (error) => (error instanceof Refused ? error.refusal : "");

/** @typedef {"lost" | "taken" | "gave way"} Closing only a lost connection is made again unasked */

/**
 * @typedef {object} Listener
 * @property {() => void} [opened] is called on every connection, the first included
 * @property {(message: any) => void} [heard]
 * @property {(reason: string, why: Closing) => void} [closed]
 */

export class Socket {
  /** @type {WebSocket | Line | undefined} */
  #live;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** Questions asked while connecting. @type {string[]} */
  #queue = [];
  #lastID = 0;
  #failures = 0;
  #retry = 0;
  #gaveWay = false;
  #game;
  #listener;

  /**
   * @param {string} game
   * @param {Listener} [listener]
   */
  constructor(game, listener = {}) {
    this.#game = game;
    this.#listener = listener;
    this.connect();
  }

  /** Connects afresh, in place of any connection that there is. */
  connect() {
    this.close();
    this.#gaveWay = false;
    const socket = onSite ? new Line(this.#game, TAKEN) : new WebSocket(`${root.href.replace(/^http/, "ws")}app/socket/${this.#game}`);
    this.#live = socket;
    socket.onopen = () => {
      for (const text of this.#queue.splice(0)) socket.send(text);
      this.#listener.opened?.();
    };
    socket.onmessage = (/** @type {{data: string}} */ { data }) => this.#hear(JSON.parse(data));
    socket.onclose = (/** @type {{code: number, reason: string}} */ { code, reason }) => {
      this.close(reason);
      const wait = Math.min(250 * 2 ** this.#failures++, 4000);
      this.#gaveWay = code === GAVE_WAY;
      const why = this.#gaveWay ? "gave way" : code === TAKEN ? "taken" : "lost";
      if (why === "lost") this.#retry = setTimeout(() => this.connect(), wait);
      this.#listener.closed?.(reason, why);
    };
  }

  /** @param {string} [reason] the server's, for whoever is waiting for an answer */
  close(reason) {
    clearTimeout(this.#retry);
    if (this.#live) Object.assign(this.#live, { onopen: null, onmessage: null, onclose: null }).close();
    this.#live = undefined;
    this.#queue = [];
    for (const { reject } of this.#waiting.values()) reject(new Refused(reason || LOST, "offline"));
    this.#waiting.clear();
  }

  /**
   * Sends a message that needs no answer, if there is a connection.
   * @param {object} message
   */
  tell(message) {
    if (this.#live?.readyState === WebSocket.OPEN) this.#live.send(JSON.stringify(message));
  }

  /**
   * @param {object} message
   * @returns {Promise<any>} its result; it fails with a Refused
   */
  ask(message) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastID;
      const text = JSON.stringify({ ...message, id });
      if (!this.#live) throw new Refused(LOST, "offline");
      if (new Blob([text]).size > MAX_MESSAGE) throw new Refused("That is larger than the limit of 1 MiB.");
      this.#waiting.set(id, { resolve, reject });
      if (this.#live.readyState === WebSocket.OPEN) this.#live.send(text);
      else this.#queue.push(text);
    });
  }

  /**
   * Asks for one of the Calls of the game's Go page. It cancels any earlier call of the same name.
   * @param {string} name
   * @param {unknown} [input]
   */
  call(name, input) {
    if (this.#gaveWay && !this.#listener.opened) this.connect(); // an editor has no game to take up first
    return this.ask({ type: "call", name, input });
  }

  /** @param {string} name */
  cancel(name) {
    this.tell({ type: "cancel", name });
  }

  /** @param {any} message */
  #hear(message) {
    this.#failures = 0;
    if (message.type !== "reply") return this.#listener.heard?.(message);
    const asker = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.error) asker?.reject(new Refused(message.error, message.refusal));
    else asker?.resolve(message.result);
  }
}

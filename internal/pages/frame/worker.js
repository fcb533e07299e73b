// On a site of plain files, the way to the worker that stands in for the server. site/engine.js is its other end.

import { complain } from "./notices.js";
import { root } from "./place.js";

/** @typedef {{game: string} | {route: string, body?: Uint8Array}} Job a session of live play, or one request */
/** @typedef {{message: string} | {warning: string} | {end: "finished" | "failed" | "taken", text: string}} News */

const LOST = "The game could not be loaded. It needs a connection the first time, and a browser with WebAssembly.";

/** @type {Worker | undefined} */
let worker;
/** Whoever is waiting on it. @type {Set<(news: News) => void>} */
const listeners = new Set();
let warned = false;

/** The content security policy lets a worker start only from an address that has been through this. */
const trusted = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("own", { createScriptURL: String });
/** @type {(path: string) => string} */
const script = (path) => trusted?.createScriptURL(root + path) ?? root + path;

function start() {
  const started = new Worker(script("static/engine.js"), { type: "module" });
  const fail = () => {
    started.terminate();
    worker = undefined;
    for (const hear of listeners) hear({ end: "failed", text: LOST });
  };
  started.onerror = fail;
  started.onmessage = ({ data }) => {
    // Only once the engine is here, so that it is not fetched twice. Over plain HTTP there is no offline play.
    if (data === "ready") navigator.serviceWorker?.register(script("offline.js")).catch(() => {});
    else fail();
  };
  const engine = location.pathname.startsWith(`${root.pathname}edit/`) ? "edit.wasm" : "play.wasm";
  started.postMessage({ engine, handOver: navigator.serviceWorker?.controller === null });
  return started;
}

/**
 * @param {Job} job
 * @param {(news: News) => void} listen
 * @returns {(message: string | null) => void} sends a message; null ends the job, of which nothing more is heard
 */
function begin(job, listen) {
  const { port1: port, port2: theirs } = new MessageChannel();
  /** @param {News} news */
  const hear = (news) => {
    if ("end" in news) listeners.delete(hear);
    listen(news);
  };
  listeners.add(hear);
  port.onmessage = ({ data }) => listeners.has(hear) && hear(data);
  worker ??= start();
  worker.postMessage(job, [theirs]);
  return (message) => {
    if (message === null) listeners.delete(hear);
    port.postMessage(message);
  };
}

/**
 * Asks for one of the server's routes.
 * @param {string} route
 * @param {{body?: Blob, signal?: AbortSignal}} request
 * @returns {Promise<any>} its JSON
 */
export async function ask(route, { body, signal }) {
  const job = { route, body: body && new Uint8Array(await body.arrayBuffer()) };
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const send = begin(job, (news) => {
      if ("end" in news) news.end === "finished" ? resolve(JSON.parse(news.text)) : reject(new Error(news.text));
    });
    signal?.addEventListener("abort", () => {
      send(null);
      reject(signal.reason);
    });
  });
}

/** As much of a WebSocket as socket.js uses. */
export class Line {
  readyState = /** @type {number} */ (WebSocket.OPEN);
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number, reason: string}) => void) | null} */
  onclose = null;

  /**
   * @param {string} game
   * @param {number} taken the code to close with when another tab takes the game
   */
  constructor(game, taken) {
    this.send = begin({ game }, (news) => {
      if ("message" in news) this.onmessage?.({ data: news.message });
      else if ("end" in news) this.onclose?.({ code: news.end === "taken" ? taken : 0, reason: news.text });
      else if (!warned) {
        warned = true;
        complain("This browser is not keeping your games: its storage is full or turned off. You can still play.");
      }
    });
    queueMicrotask(() => this.onopen?.());
  }

  close() {
    this.send(null);
  }
}

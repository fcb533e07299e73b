// The worker of a site of plain files. It runs cmd/wasm, which takes its jobs and its storage from `worker`.

import { vault } from "./frame/vault.js";

/** @import {Job as Asked, News} from "./frame/worker.js" */

/** Things to be taken in the order that they came. @template T */
class Queue {
  /** @type {T[]} */
  #items = [];
  #wake = () => {};

  /** @param {T} item */
  put(item) {
    this.#items.push(item);
    this.#wake();
  }

  /** For one taker at a time. */
  async take() {
    if (!this.#items.length) await new Promise((resolve) => (this.#wake = () => resolve(null)));
    return this.#items.shift();
  }
}

/** Each tab says here which game it takes up, and any other that holds that game lets it go. */
const tabs = new BroadcastChannel("playfield:holding");
/** By the id of a game. @type {Map<string, Job>} */
const holders = new Map();
tabs.onmessage = ({ data: id }) => holders.get(id)?.yield();

class Job {
  /** @type {Queue<string | null>} */
  #inbox = new Queue();
  #stop = () => {};
  stopped = new Promise((resolve) => (this.#stop = () => resolve(null)));
  #port;

  /**
   * @param {Asked} asked
   * @param {MessagePort} port
   */
  constructor(asked, port) {
    Object.assign(this, asked);
    this.#port = port;
    port.onmessage = ({ data }) => {
      this.#inbox.put(data);
      if (data === null && "route" in asked) this.#stop();
    };
  }

  nextMessage = () => this.#inbox.take();
  send = (/** @type {string} */ message) => this.#tell({ message });
  warn = (/** @type {string} */ warning) => this.#tell({ warning });
  finish = (/** @type {string} */ text) => this.#tell({ end: "finished", text });
  fail = (/** @type {string} */ text) => this.#tell({ end: "failed", text });
  yield = () => this.#tell({ end: "taken", text: "This game is now open somewhere else." });
  release = (/** @type {string} */ id) => holders.get(id) === this && holders.delete(id);

  /** @param {string} id */
  hold(id) {
    holders.set(id, this);
    tabs.postMessage(id);
  }

  /** @param {News} news */
  #tell(news) {
    this.#port.postMessage(news);
    if (!("end" in news)) return;
    for (const id of holders.keys()) this.release(id);
    this.#port.close();
    this.#inbox.put(null);
    this.#stop();
  }
}

/** @type {Queue<Job>} */
const jobs = new Queue();
const worker = {
  nextJob: () => jobs.take(),
  get: async (/** @type {string} */ key) => (await vault.get(key))?.text,
  put: (/** @type {string} */ key, /** @type {string} */ text) => vault.put(key, { at: Date.now(), text }),
  remove: vault.remove,
  all: async (/** @type {string} */ prefix) => (await vault.entries(prefix)).map(([, { text }]) => text),
};
Object.assign(globalThis, { worker });

/**
 * Runs the engine until it stops, as it does only by a fault.
 * @param {{engine: string, handOver: boolean}} how with handOver it is left for the service worker, which is yet to come
 */
async function run({ engine, handOver }) {
  const url = new URL(engine, import.meta.url);
  const [response] = await Promise.all([fetch(url), import(new URL("wasm_exec.js", url).href)]);
  const bytes = await response.arrayBuffer(); // not compiled as it streams, since that needs the host to know its type
  const go = new /** @type {any} */ (globalThis).Go();
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
  const running = go.run(instance);
  if (handOver) {
    const kept = caches.open(`playfield ${new URL("..", url)} engine`).then((cache) => cache.put(url, new Response(bytes)));
    await kept.catch(() => {}); // it is then fetched again
  }
  postMessage("ready");
  await running;
}

self.onmessage = ({ data, ports: [port] }) => {
  const stopped = () => postMessage("stopped");
  if (port) jobs.put(new Job(data, port));
  else run(data).then(stopped, stopped);
};

// Starts the Go rules, and makes calls to them. cmd/conveyor-wasm is the other side.

import packed from "./wasm.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(length: number) => number} room
 * @property {(slot: number, length: number) => number} call
 * @property {() => number} numbers
 */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const [SUCCESS, BAD_FILE, NOT_SUPPORTED] = [0, 8, 52]; // WASI's error numbers

/** @type {Exports} */
let go;
const memory = () => new DataView(go.memory.buffer); // never kept, since growing replaces the buffer

/** Says that there are no arguments, or no environment. @type {(count: number, size: number) => number} */
function none(count, size) {
  for (const address of [count, size]) memory().setUint32(address, 0, true);
  return SUCCESS;
}

/** The little of WASI that Go's runtime needs: the rules themselves have no clock and no files. @type {WebAssembly.ModuleImports} */
const system = {
  args_sizes_get: none,
  environ_sizes_get: none,
  sched_yield: () => SUCCESS,
  fd_prestat_get: () => BAD_FILE,
  /** @type {(clock: number, precision: bigint, address: number) => number} */
  clock_time_get(_clock, _precision, address) {
    memory().setBigUint64(address, BigInt(Math.floor(performance.now() * 1e6) + 1), true); // nanoseconds; Go refuses 0
    return SUCCESS;
  },
  /** @type {(address: number, length: number) => number} */
  random_get(address, length) {
    crypto.getRandomValues(new Uint8Array(go.memory.buffer, address, length));
    return SUCCESS;
  },
  /** Go sleeps here while its collector waits. It wakes at once. @type {(a: number, b: number, c: number, count: number) => number} */
  poll_oneoff(_subscriptions, _events, _length, count) {
    memory().setUint32(count, 0, true);
    return SUCCESS;
  },
  proc_exit() {
    throw new Error("playfield-conveyor has stopped, perhaps for want of memory");
  },
};

async function start() {
  const text = atob(packed);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  for (const { name } of WebAssembly.Module.imports(module)) system[name] ??= () => NOT_SUPPORTED;
  go = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system })).exports);
  go._initialize();
}

await start();

/** JSON would turn NaN and the infinities into null, which stands for a default. @type {(key: string, value: unknown) => unknown} */
const spellOut = (_key, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);

/** @param {unknown} value */
export const toJSON = (value) => JSON.stringify(value, spellOut) ?? "";

/**
 * Makes a call, and throws what the rules refuse.
 * @param {string} name
 * @param {string[]} args each as JSON
 * @param {number} [slot] of the game that it is about
 * @returns {any}
 */
export function send(name, args, slot = 0) {
  const text = [name, ...args].join("\n");
  const size = 3 * text.length; // the most that UTF-8 needs
  const to = go.room(size) >>> 0;
  const length = go.call(slot, encoder.encodeInto(text, new Uint8Array(go.memory.buffer, to, size)).written);
  const from = go.room(0) >>> 0;
  const answer = decoder.decode(new Uint8Array(go.memory.buffer, from, Math.abs(length)));
  if (length < 0) throw new Error(answer);
  return JSON.parse(answer);
}

/** Makes a call that is about no game. @type {(name: string, ...args: unknown[]) => any} */
export const call = (name, ...args) => send(name, args.map(toJSON));

/** Gives a function that reads the last answer's numbers in turn. It is good until the next call. */
export function numbers() {
  const from = go.numbers() >>> 0;
  const list = new Int32Array(go.memory.buffer, from);
  let next = 0;
  return () => list[next++];
}

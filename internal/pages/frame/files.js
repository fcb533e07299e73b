// Opening and saving the user's files.

import { button, el } from "./dom.js";

/**
 * A button that opens a file. Its input has the id `${id}-file`.
 * @param {string} label
 * @param {{id: string, accept?: string, primary?: boolean}} look
 * @param {(file: File) => unknown} take
 */
export function openButton(label, { id, accept, primary }, take) {
  const input = el("input", { type: "file", id: `${id}-file`, accept, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) take(file);
    input.value = "";
  });
  const opener = button(label, () => input.click(), { icon: "open", id, primary });
  return el("span", { class: "opener" }, opener, input);
}

/** Whoever has asked for dropped files, in order. @type {{signal?: AbortSignal}[]} */
const takers = [];

/**
 * Takes a file that is dropped anywhere on the page, unless a later caller does.
 * @param {string} invitation shown while one is dragged over it
 * @param {(file: File) => unknown} take
 * @param {AbortSignal} [signal]
 */
export function onDrop(invitation, take, signal) {
  const { dataset } = document.body;
  const taker = { signal };
  takers.push(taker);
  /** @param {DragEvent} event */
  const listen = (event) => {
    if (!event.dataTransfer?.types.includes("Files") || takers.findLast((other) => !other.signal?.aborted) !== taker) return;
    event.preventDefault();
    if (event.type === "dragover") dataset.drop = invitation;
    else if (event.type === "drop" || !event.relatedTarget) delete dataset.drop;
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) take(file);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) window.addEventListener(type, listen, { signal });
}

/**
 * Reads text as people save it, and as the server does: UTF-8 or UTF-16, with any line ends.
 * @param {File} file
 * @param {number} limit in MiB
 */
export async function readText(file, limit) {
  checkSize(file, limit);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  const big = first === 0 || (first === 0xfe && second === 0xff);
  const little = second === 0 || (first === 0xff && second === 0xfe);
  const encoding = big ? "utf-16be" : little ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error("it is not UTF-8 or UTF-16 text; save the file as UTF-8");
  }
}

/**
 * @param {Blob} file
 * @param {number} limit in MiB
 */
export function checkSize(file, limit) {
  if (file.size > limit * 2 ** 20) throw new Error(`larger than the limit of ${limit} MiB`);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

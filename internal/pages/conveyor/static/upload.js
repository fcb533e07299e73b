// Makes a user's file ready to be read in Go, and words what is wrong with one.

import { checkSize, readText } from "../../frame/files.js";
import reword from "./reword.js";

const LARGEST = 700 * 1024; // bytes that fit in a message, as base 64
const SHRUNK = 384; // pixels a side, whose PNG always fits
const MAX_IMAGE = 64; // MiB
const MAX_TEXT = 8; // MiB

/** @param {Blob} blob */
async function base64(blob) {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {File} file */
async function shrink(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error("it is not an image that this browser can read");
  });
  const scale = Math.min(1, SHRUNK / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.round(scale * image.width) || 1, Math.round(scale * image.height) || 1);
  const g = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  g.imageSmoothingEnabled = false; // so that pixel art gains no colours
  g.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** JSON without its indents, which with UTF-16 can make a level many times its size. @param {File} file */
async function compact(file) {
  const lines = (await readText(file, MAX_TEXT)).split("\n");
  const text = new Blob([lines.map((line) => line.trim()).join("\n")]);
  if (text.size > LARGEST) throw new Error(`larger than the limit of ${LARGEST >> 10} KiB, even without its indents`);
  return text;
}

/**
 * A file as it is, in base 64. An image that is large, or of a kind that only the browser knows, goes as a small PNG.
 * @param {File} file
 */
export async function encode(file) {
  if (!file.type.startsWith("image/")) return base64(file.size > LARGEST ? await compact(file) : file);
  checkSize(file, MAX_IMAGE);
  return base64(file.size > LARGEST || !/png|gif|jpeg/.test(file.type) ? await shrink(file) : file);
}

/** @type {[RegExp, string][]} */
const FAULTS = [
  [/from a later release/, "It was made by a later release of Playfield, and this one cannot open it."],
  [/^(not JSON|more follows the JSON|nested too deep)/, "It is damaged: a part of it is missing or garbled."],
  [/^found .*, want a PNG/, "It is not a level, nor a PNG, GIF or JPEG image."],
  [/image is damaged/, "The image is damaged."],
  [/^found only transparent/, "The image is too transparent to give any cube."],
  [/^found an image of/, "The image is too large. Open a smaller copy."],
  [/^found a JPEG of/, "This JPEG cannot be read. Save it again from another program."],
];

/** Why a file cannot be opened, in plain words. @param {string} message */
export function fileFault(message) {
  const [, known] = FAULTS.find(([form]) => form.test(message)) ?? [];
  return known ?? (reword(message) === message ? message : `It is damaged. ${reword(message)}`);
}

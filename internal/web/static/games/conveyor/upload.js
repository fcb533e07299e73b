// Makes a user's file ready for the server to read.

const LARGEST = 700 * 1024; // bytes that fit in a message, as base 64
const SHRUNK = 384; // pixels a side, whose PNG always fits
const LARGEST_IMAGE = 64 << 20;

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

/**
 * A file as it is, in base 64. An image that is large, or of a kind that only the browser knows, goes as a small PNG.
 * @param {File} file
 */
export async function encode(file) {
  const image = file.type.startsWith("image/");
  const limit = image ? LARGEST_IMAGE : LARGEST;
  if (file.size > limit) throw new Error(`it is larger than the limit of ${image ? "64 MiB" : "700 KiB"}`);
  return base64(image && (file.size > LARGEST || !/png|gif|jpeg/.test(file.type)) ? await shrink(file) : file);
}

// A game's link: /play/NAME?seed=7&option=value.

import { say } from "./dom.js";
import { pathTo } from "./place.js";

/** @import {AnyPage, Options, Setup} from "./types.js" */

const LONGEST_QUERY = 2000; // characters; a longer one goes after #, which no server sees
const LONGEST_PLAIN = 300; // characters of a link to be shared; a longer one is packed
const MAX_PACKED = 1; // MiB
const TRACKING = /^(utm_|mc_|_|ref|source$|si$|igsh|.*clid$)/; // parameters that are not worth a word

/** @param {string} text */
function guess(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Text as gzip in base64url. @param {string} text */
async function pack(text) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * What a link holds as gzip in base64url.
 * @param {string} packed
 * @param {number} limit in MiB, once unpacked
 */
export async function unpack(packed, limit) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > limit * 2 ** 20) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded)).blob();
  } catch {
    throw new Error(
      size > limit * 2 ** 20 ? `the link holds more than ${limit} MiB` : "the link is cut short or damaged; ask for it again",
    );
  }
}

/**
 * Reads this page's link. A seed that is no number is passed on as it is, to be explained with any other fault.
 * @param {string[]} names of the game's options. Other sites add parameters of their own, which are left out.
 * @returns {Promise<{seed?: number, options: Options}>}
 */
export async function readLink(names) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const packed = fragment.get("packed");
  const more = packed === null ? fragment : new URLSearchParams(await (await unpack(packed, MAX_PACKED)).text());
  const given = [...new URLSearchParams(location.search), ...more];
  const isKnown = (/** @type {string} */ name) => name === "seed" || names.includes(name);
  const strays = given.map(([name]) => name).filter((name) => !isKnown(name) && !TRACKING.test(name));
  if (strays.length) say(`This game has no setting “${strays[0].slice(0, 40)}”, so that part of the link is left out.`);
  const { seed, ...options } = Object.fromEntries(given.filter(([name]) => isKnown(name)).map(([name, text]) => [name, guess(text)]));
  return { seed: typeof seed === "string" && /^\d+$/.test(seed) ? Number(seed) : seed, options };
}

/**
 * @param {string} game
 * @param {Setup} setup
 */
export function linkTo(game, { seed, options }) {
  const query = new URLSearchParams(seed === undefined ? {} : { seed: String(seed) });
  for (const [name, value] of Object.entries(options ?? {})) {
    query.set(name, typeof value === "string" && guess(value) === value ? value : JSON.stringify(value));
  }
  const text = String(query);
  return `${pathTo(`play/${game}`)}${text && (text.length > LONGEST_QUERY ? "#" : "?")}${text}`;
}

/**
 * A whole link, to be given to someone else.
 * @param {string} game
 * @param {Setup} setup
 */
export async function shareLink(game, setup) {
  const link = new URL(linkTo(game, setup), location.href);
  const query = (link.search || link.hash).slice(1);
  if (query.length > LONGEST_PLAIN) Object.assign(link, { search: "", hash: `packed=${await pack(query)}` });
  return link.href;
}

/** A seed short enough to read out. */
export const drawSeed = () => Math.floor(Math.random() * 1_000_000);

/**
 * @param {string} game
 * @returns {Promise<AnyPage>}
 */
export const loadPage = async (game) => (await import(`../games/${game}/page.js`)).default;

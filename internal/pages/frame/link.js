// A game's link: /play/NAME?seed=7&option=value.

/** @import {AnyPage, Options, Setup} from "./types.js" */

const LONGEST_QUERY = 2000; // characters; a longer one goes after #, which no server sees

/** @param {string} text */
function guess(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Reads this page's link. A seed that is no number is passed on as it is, for the server to explain.
 * @returns {{seed?: number, options: Options}}
 */
export function readLink() {
  const query = new URLSearchParams(location.search || location.hash.slice(1));
  const given = [...query].filter(([name]) => !/^(utm_|fbclid$|gclid$)/.test(name));
  const { seed, ...options } = Object.fromEntries(given.map(([name, text]) => [name, guess(text)]));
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
  return `/play/${game}${text && (text.length > LONGEST_QUERY ? "#" : "?")}${text}`;
}

/** A seed short enough to read out. */
export const drawSeed = () => Math.floor(Math.random() * 1_000_000);

/**
 * @param {string} game
 * @returns {Promise<AnyPage>}
 */
export const loadPage = async (game) => (await import(`../games/${game}/page.js`)).default;

// Which tab may write a draft. A claim is a flag in `memory` that holds the tab's name.

import { memory } from "./memory.js";

/** A name that nothing else has. */
export const freshName = () => crypto.getRandomValues(new Uint32Array(2)).reduce((name, n) => name + n.toString(36), "");

const TAB = `tab-${freshName()}`;
/** @type {Set<string>} */
const held = new Set();

// A tab that is killed leaves its flags but not its lock. Plain HTTP has no locks, and there such a flag stands.
/** @type {Promise<boolean>} */
const locked = new Promise((granted) => {
  const forever = () => new Promise(() => granted(true));
  if (navigator.locks) navigator.locks.request(TAB, forever).catch(() => granted(false));
  else granted(false);
});

/** @param {string} key */
const holderOf = (key) => memory.get(`open:${key}`) ?? TAB;

export const claims = {
  /** Claims a key that no other tab knows of. @param {string} key */
  make(key) {
    memory.set(`open:${key}`, TAB);
    held.add(key);
  },

  /** Claims a key, unless another tab has, or the flag cannot be stored. @param {string} key */
  async seek(key) {
    /** @type {LockInfo[] | false | undefined} */
    const living = (await locked) && (await navigator.locks.query()).held;
    const holder = holderOf(key);
    if (holder !== TAB && (!living || living.some(({ name }) => name === holder))) return;
    const flagged = memory.set(`open:${key}`, TAB);
    if (flagged) held.add(key);
  },

  /** Of two tabs that claimed at once, only the later holds. @param {string} key */
  holds: (key) => held.has(key) && holderOf(key) === TAB,

  /** Gives up every claim but some. @param {...string} kept */
  release(...kept) {
    for (const key of [...held].filter((key) => !kept.includes(key))) {
      if (claims.holds(key)) memory.remove(`open:${key}`);
      held.delete(key);
    }
  },
};

// What this browser remembers. Where storage is forbidden or full it remembers nothing more.

const PREFIX = "playfield:";

/** @type {<T>(use: () => T, otherwise: T) => T} */
function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

export const memory = {
  /** @type {(key: string) => any} */
  get: (key) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null"), null),
  /** Reports whether it is kept. @type {(key: string, value: unknown) => boolean} */
  set: (key, value) =>
    attempt(() => {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      return true;
    }, false),
  /** @type {(key: string) => void} */
  remove: (key) => attempt(() => localStorage.removeItem(PREFIX + key), undefined),
  keys: () => attempt(() => Object.keys(localStorage), []).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])),
};

// What this browser remembers. Where storage is forbidden it remembers nothing.

export const memory = {
  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`playfield:${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @type {(key: string, value: unknown) => void} */
  set(key, value) {
    try {
      localStorage.setItem(`playfield:${key}`, JSON.stringify(value));
    } catch {}
  },
};

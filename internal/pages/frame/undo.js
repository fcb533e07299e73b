// A draft's undo and redo, as patches to its JSON, so that they are small enough to be stored with every change.

/**
 * The last patch of `past` turns `text` into the text before it, and so on back. `future` does the same for redo.
 * @typedef {{text: string, past: string[], future: string[]}} Steps
 */
/** @typedef {(string | [start: number, end: number])[]} Patch new pieces, and runs of old ones. A piece ends at each `}` */

const MAX_STEPS = 200;
const MAX_PAST = 2_000_000; // characters; a picture of 64 × 64 cubes takes 150,000

/** @type {(from: string, to: string) => string} */
function patchOf(from, to) {
  const old = from.split("}");
  const places = new Map(old.map((piece, i) => [piece, i]));
  /** @type {Patch} */
  const patch = [];
  for (const piece of to.split("}")) {
    const [last, place] = [patch.at(-1), places.get(piece)];
    if (Array.isArray(last) && old[last[1]] === piece) last[1]++;
    else patch.push(place === undefined ? piece : [place, place + 1]);
  }
  return JSON.stringify(patch);
}

/** @type {(from: string, patch: string) => string} */
function patched(from, patch) {
  const old = from.split("}");
  return /** @type {Patch} */ (JSON.parse(patch)).flatMap((part) => (Array.isArray(part) ? old.slice(...part) : part)).join("}");
}

/** Makes a step, and forgets the oldest that are past the limits. @type {(steps: Steps, text: string) => Steps} */
export function stepped(steps, text) {
  const past = [...steps.past, patchOf(text, steps.text)].slice(-MAX_STEPS);
  let size = past.reduce((sum, patch) => sum + patch.length, 0);
  while (size > MAX_PAST && past.length > 1) size -= past.shift()?.length ?? 0;
  return { text, past, future: [] };
}

/** Changes the text without a step: undo and redo lead where they did. @type {(steps: Steps, text: string) => Steps} */
export function amended(steps, text) {
  const rebased = (/** @type {string[]} */ patches) =>
    patches.map((patch, i) => (i === patches.length - 1 ? patchOf(text, patched(steps.text, patch)) : patch));
  return { text, past: rebased(steps.past), future: rebased(steps.future) };
}

/** @type {(steps: Steps) => Steps} there must be a step to undo */
export function undone({ text, past, future }) {
  const earlier = patched(text, past[past.length - 1]);
  return { text: earlier, past: past.slice(0, -1), future: [...future, patchOf(earlier, text)] };
}

/** @type {(steps: Steps) => Steps} there must be a step to redo */
export function redone({ text, past, future }) {
  const mirrored = undone({ text, past: future, future: past });
  return { text: mirrored.text, past: mirrored.future, future: mirrored.past };
}

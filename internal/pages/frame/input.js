// Keys, pointers and held buttons. Every binding ends with its signal.

import { button } from "./dom.js";

/**
 * @typedef {object} KeyBinding
 * @property {(event: KeyboardEvent) => unknown} down
 * @property {() => unknown} [up] is also called when the window loses the focus
 * @property {boolean} [repeat] call `down` again while the key is held
 */

/**
 * Names a key by its place on the keyboard, as "KeyZ". With Ctrl or Cmd it is named by its letter, as "Mod+KeyZ".
 * @param {KeyboardEvent} event
 */
function namesOf(event) {
  const modified = event.ctrlKey || event.metaKey;
  const code = modified && /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  const mod = modified ? "Mod+" : "";
  return event.shiftKey ? [`${mod}Shift+${code}`, mod + code] : [mod + code];
}

/** @param {KeyboardEvent} event */
function isTheBrowsers({ target, code, altKey }) {
  if (altKey || document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest("[inert]")) return false;
  if (target.matches("input:not([type=range]), select, textarea")) return true;
  return target.matches("button, a, summary") && ["Space", "Enter", "Tab"].includes(code);
}

export class Keys {
  /** @type {Map<string, KeyBinding>} */
  #bindings = new Map();
  /** @type {Map<string, KeyBinding>} */
  #held = new Map();

  /**
   * @param {Element} owner its keys are deaf while it is inert
   * @param {AbortSignal} [signal]
   */
  constructor(owner, signal) {
    window.addEventListener("keydown", (event) => owner.closest("[inert]") || this.#press(event), { signal });
    window.addEventListener("keyup", (event) => this.#release(event.code), { signal });
    window.addEventListener("blur", () => this.#release(...this.#held.keys()), { signal });
  }

  /**
   * Binds keys, in place of whatever they did.
   * @param {string} names parted by spaces, as "ArrowLeft KeyA Shift+Tab Mod+KeyZ"
   * @param {KeyBinding | KeyBinding["down"]} binding
   */
  bind(names, binding) {
    for (const name of names.split(" ")) this.#bindings.set(name, typeof binding === "function" ? { down: binding } : binding);
  }

  /** @param {{undo: () => unknown, redo: () => unknown}} history */
  bindUndo(history) {
    this.bind("KeyU Mod+KeyZ", { down: () => history.undo(), repeat: true });
    this.bind("Shift+KeyU Mod+KeyY Mod+Shift+KeyZ", { down: () => history.redo(), repeat: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [binding] = namesOf(event).flatMap((name) => this.#bindings.get(name) ?? []);
    if (!binding || isTheBrowsers(event)) return;
    event.preventDefault();
    if (event.repeat && !binding.repeat) return;
    this.#held.set(event.code, binding);
    binding.down(event);
  }

  /** @param {...string} codes */
  #release(...codes) {
    for (const code of codes) {
      this.#held.get(code)?.up?.();
      this.#held.delete(code);
    }
  }
}

/** @typedef {{x: number, y: number, pressed: boolean, event: PointerEvent}} Touch in CSS pixels from the canvas's top left */

/**
 * @typedef {object} PointerBinding
 * @property {(at: Touch) => unknown} [down]
 * @property {(at: Touch) => unknown} [move] whether pressed or not
 * @property {(at: Touch) => unknown} [up] `at.event.type` is "pointercancel" if the press was given up
 * @property {() => unknown} [leave]
 */

/**
 * Follows a mouse, a pen or one finger.
 * @param {HTMLElement} target
 * @param {PointerBinding} binding
 * @param {AbortSignal} [signal]
 */
export function bindPointer(target, { down, move, up, leave }, signal) {
  /** @type {number | undefined} */
  let pressing;
  /** @param {PointerEvent} event */
  const touch = (event) => {
    const box = target.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top, pressed: pressing !== undefined, event };
  };
  /** @param {PointerEvent} event */
  const press = (event) => {
    if (pressing !== undefined) return;
    pressing = event.pointerId;
    if (event.isTrusted) target.setPointerCapture(pressing);
    down?.(touch(event));
  };
  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (pressing !== event.pointerId) return;
    pressing = undefined;
    up?.(touch(event));
  };
  target.addEventListener("pointerdown", press, { signal });
  target.addEventListener("pointermove", (event) => (pressing ?? event.pointerId) === event.pointerId && move?.(touch(event)), { signal });
  target.addEventListener("pointerup", lift, { signal });
  target.addEventListener("pointercancel", lift, { signal });
  target.addEventListener("pointerleave", () => leave?.(), { signal });
  target.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}

/**
 * A button that acts for as long as it is pressed.
 * @param {string} label
 * @param {{down: () => unknown, up: () => unknown}} binding
 * @param {Parameters<typeof button>[2]} [look]
 */
export function holdButton(label, { down, up }, look) {
  const node = button(label, () => {}, look);
  node.classList.add("hold");
  bindPointer(node, { down: ({ event }) => event.button === 0 && down(), up });
  node.addEventListener("click", (event) => {
    if (event.detail > 0) return;
    down(); // a click by keyboard is one short press
    up();
  });
  return node;
}

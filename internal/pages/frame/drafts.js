// An editor's drafts. Each is one record of the vault, with its own undo and redo, and is written at every change.

import { claims, freshName } from "./claims.js";
import { say } from "./dom.js";
import { memory } from "./memory.js";
import { amended, redone, stepped, undone } from "./undo.js";
import { vault } from "./vault.js";

/** @typedef {import("./undo.js").Steps & {format: number, at: number, notes: Record<string, any>}} Kept */

/**
 * What a game says of its drafts, whose values are JSON.
 * @template T
 * @typedef {object} Kind
 * @property {() => T} blank
 * @property {(value: T) => string} name for the list. It throws if the value is damaged
 */

const FORMAT = 1;

/** @type {(value: unknown, notes?: Kept["notes"]) => Kept} */
const recordOf = (value, notes = {}) => ({ format: FORMAT, at: Date.now(), text: JSON.stringify(value), past: [], future: [], notes });

/** @template T */
export class Drafts {
  /** The vault's key of the draft that is open. */
  key = "";
  /** The browser does not keep what it is given. */
  failing = false;
  /** Is called when undo, redo or another draft has replaced the value. */
  replaced = () => {};
  /** Is called when the list or `failing` may have changed. */
  listed = () => {};

  /** @type {Map<string, Kept>} */
  #records = new Map();
  /** Those that the vault has not taken yet. They stay claimed, and go with the next write. @type {Map<string, Kept>} */
  #unwritten = new Map();
  /** The key that `open` last claimed. */
  #opening = "";
  #record;
  #game;
  #kind;

  /**
   * @param {string} game
   * @param {Kind<T>} kind
   */
  constructor(game, kind) {
    this.#game = game;
    this.#kind = kind;
    this.#record = recordOf(kind.blank());
  }

  /** Opens the draft that this tab had, or else the latest. */
  async load() {
    await this.#read();
    await this.#adoptReleased();
    const mine = history.state?.draft;
    if (!this.key) await (mine && !this.#records.has(mine) ? this.begin() : this.#openFirst(mine));
    window.addEventListener("focus", () => this.#read());
    window.addEventListener("pagehide", () => claims.release());
    window.addEventListener("pageshow", (event) => event.persisted && this.open(this.key));
  }

  /** A copy of the open draft. @returns {T} */
  get value() {
    return JSON.parse(this.#record.text);
  }

  /** What is known of the draft and is not undone. */
  get notes() {
    return this.#record.notes;
  }

  get canUndo() {
    return this.#record.past.length > 0;
  }

  get canRedo() {
    return this.#record.future.length > 0;
  }

  /** The latest first. One with a fault cannot be opened, and is left as it is. */
  get list() {
    const records = new Map([...this.#records, [this.key, this.#record]]);
    return [...records].map(([key, record]) => ({ key, at: record.at, ...this.#describe(record) })).sort((a, b) => b.at - a.at);
  }

  /** Makes a step that can be undone. @param {T} value */
  change(value) {
    const text = JSON.stringify(value);
    if (text !== this.#record.text) this.#keep(stepped(this.#record, text));
  }

  /** Changes the draft as part of the last step. @param {T} value */
  amend(value) {
    const text = JSON.stringify(value);
    if (text !== this.#record.text) this.#keep(amended(this.#record, text));
  }

  /** @param {Kept["notes"]} notes are added to the draft's */
  note(notes) {
    this.#keep({ notes: { ...this.notes, ...notes } });
  }

  undo() {
    if (!this.canUndo) return;
    this.#keep(undone(this.#record));
    this.replaced();
  }

  redo() {
    if (!this.canRedo) return;
    this.#keep(redone(this.#record));
    this.replaced();
  }

  /**
   * Begins another draft. A blank one is not kept until it is changed.
   * @param {T} [value]
   * @param {Kept["notes"]} [notes]
   */
  begin(value, notes) {
    const key = this.#freshKey();
    const record = recordOf(value ?? this.#kind.blank(), notes);
    if (value) this.#write(key, record);
    this.#show(key, record);
  }

  /** @param {string} key */
  async open(key) {
    this.#opening = key;
    await claims.seek(key);
    const stored = await vault.get(key).catch(() => undefined);
    const record = this.#unwritten.get(key) ?? /** @type {Kept | undefined} */ (stored) ?? this.#records.get(key);
    if (record && !this.#describe(record).fault) this.#show(key, record);
    else if (!this.key) this.begin();
  }

  /** @param {string} key */
  async remove(key) {
    const stored = !this.#unwritten.delete(key);
    await vault.remove(key).catch((error) => stored && Promise.reject(error));
    this.#records.delete(key);
    if (key === this.key) await this.#openFirst("", key);
    this.listed();
  }

  /** Opens the latest draft that can be, or a new one. @type {(preferred?: string, shunned?: string) => unknown} */
  #openFirst(preferred, shunned) {
    const keys = this.list.filter(({ key, fault }) => key && key !== shunned && !fault).map(({ key }) => key);
    return keys.length ? this.open(keys.find((key) => key === preferred) ?? keys[0]) : this.begin();
  }

  /** Takes in the one draft that earlier releases kept in `memory`. It stays there until the vault has it. */
  async #adoptReleased() {
    const released = `${this.#game}:draft`;
    const value = memory.get(released);
    if (!value) return;
    const [key, record] = [this.#freshKey(), recordOf(value)];
    await this.#write(key, record);
    if (!this.failing) memory.remove(released);
    if (!this.#describe(record).fault) this.#show(key, record);
  }

  /** Naming a large level means parsing it, so it is done once. @type {WeakMap<Kept, {name: string, fault?: string}>} */
  #descriptions = new WeakMap();

  /** @param {Kept} record */
  #describe(record) {
    if (record.format > FORMAT) return { name: "From a later release", fault: "This draft needs a later release of Playfield." };
    try {
      if (!(Array.isArray(record.past) && Array.isArray(record.future) && record.notes)) throw new TypeError("no draft");
      const description = this.#descriptions.get(record) ?? { name: this.#kind.name(JSON.parse(record.text)) };
      this.#descriptions.set(record, description);
      return description;
    } catch {
      return { name: "Damaged", fault: "This draft is damaged, and cannot be opened." };
    }
  }

  #freshKey() {
    const key = `draft:${this.#game}:${freshName()}`;
    claims.make(key);
    return key;
  }

  /** @type {(key: string, record: Kept) => void} */
  #show(key, record) {
    this.#turnTo(key);
    this.#record = record;
    this.replaced();
    this.listed();
  }

  /** @param {string} key */
  #turnTo(key) {
    [this.key, this.#opening] = [key, ""];
    history.replaceState({ ...history.state, draft: key }, "");
    claims.release(key, ...this.#unwritten.keys());
  }

  /** @param {Partial<Kept>} changes */
  #keep(changes) {
    if (!claims.holds(this.key)) {
      if (this.#records.has(this.key)) say("Another tab had this draft open, so your changes here go into a copy.");
      this.#turnTo(this.#freshKey());
    }
    this.#record = { ...this.#record, ...changes, at: Date.now() };
    this.#write(this.key, this.#record);
    this.listed();
  }

  /** @type {(key: string, record: Kept) => Promise<void>} */
  async #write(key, record) {
    this.#records.set(key, record);
    const batch = [...this.#unwritten.set(key, record)];
    try {
      await vault.putAll(batch);
      for (const [key, record] of batch) if (this.#unwritten.get(key) === record) this.#unwritten.delete(key);
      if (this.key) claims.release(this.key, this.#opening, ...this.#unwritten.keys());
      this.#setFailing(false);
    } catch {
      this.#setFailing(true);
    }
  }

  /** @param {boolean} failing */
  #setFailing(failing) {
    if (failing === this.failing) return;
    this.failing = failing;
    this.listed();
  }

  /** Reads the list again, which another tab may have changed. */
  async #read() {
    try {
      const stored = /** @type {[string, Kept][]} */ (await vault.entries(`draft:${this.#game}:`));
      this.#records = new Map([...stored, ...this.#unwritten]);
      this.listed();
    } catch {
      this.#setFailing(true);
    }
  }
}

// On a site of plain files, taking all that this browser keeps to another: games, scores, progress and drafts.

import { button, count, el, say } from "./frame/dom.js";
import { openButton, readText, saveText } from "./frame/files.js";
import { memory } from "./frame/memory.js";
import { complain } from "./frame/notices.js";
import { vault } from "./frame/vault.js";

/** @import {Kept} from "./frame/vault.js" */
/** @typedef {{playfieldSaves: number, memory: Record<string, unknown>, vault: Record<string, Kept>}} Saves */

const FORMAT = 1;
const MAX_FILE = 256; // MiB

/**
 * @param {any} value
 * @returns {value is Record<string, any>}
 */
const isObject = (value) => value?.constructor === Object;

async function exportSaves() {
  const remembered = memory.keys().filter((key) => !key.startsWith("open:")); // which drafts are open in tabs
  const kept = (await vault.entries("")).filter(([key]) => !key.startsWith("last:")); // the viewer's last files
  /** @type {Saves} */
  const saves = {
    playfieldSaves: FORMAT,
    memory: Object.fromEntries(remembered.map((key) => [key, memory.get(key)])),
    vault: Object.fromEntries(kept),
  };
  saveText(`playfield-saves-${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(saves));
}

/** @type {(text: string) => Saves} */
function parse(text) {
  let saves;
  try {
    saves = JSON.parse(text);
  } catch {
    throw new Error("it is cut short or damaged, or is not a file of saves");
  }
  if (saves?.playfieldSaves > FORMAT) throw new Error("it comes from a newer Playfield than this one");
  if (saves?.playfieldSaves !== FORMAT) throw new Error("it is not a file that Export made");
  const whole = isObject(saves.memory) && isObject(saves.vault) && Object.values(saves.vault).every((kept) => Number.isFinite(kept?.at));
  if (!whole) throw new Error("it is damaged, so nothing was imported");
  return saves;
}

/** Adds what this browser lacks, and keeps what it has. @type {(own: unknown, other: unknown) => unknown} */
function merged(own, other) {
  if (isObject(own) && isObject(other)) return { ...other, ...own };
  if (!Array.isArray(own) || !Array.isArray(other)) return own ?? other;
  return [...new Set([...own, ...other].map((item) => JSON.stringify(item)))].map((item) => JSON.parse(item));
}

/**
 * Of one game saved twice the later is kept. Of one draft, both are.
 * @param {File} file
 * @returns {Promise<string>} what it held, in words
 */
async function importSaves(file) {
  const saves = parse(await readText(file, MAX_FILE));
  const own = new Map(await vault.entries(""));
  /** @type {[string, Kept][]} */
  const added = Object.entries(saves.vault).flatMap(([key, kept]) => {
    const rival = own.get(key);
    if (rival && rival.at !== kept.at && key.startsWith("draft:")) return [[`${key}-${kept.at}`, kept]];
    return !rival || rival.at < kept.at ? [[key, kept]] : [];
  });
  await vault.putAll(added);
  const refused = Object.entries(saves.memory).filter(([key, value]) => !memory.set(key, merged(memory.get(key), value)));
  if (refused.length) throw new Error("this browser’s storage is full, so only a part of it was imported");
  const tally = (/** @type {string} */ kind) => Object.keys(saves.vault).filter((key) => key.startsWith(kind)).length;
  return `Imported ${count(tally("score:"), "finished game")}, ${tally("save:")} under way and ${count(tally("draft:"), "draft")}.`;
}

/** @param {() => Promise<unknown>} redraw the page, which is done before an import is announced */
export function savesCard(redraw) {
  /** @param {File} file */
  const take = (file) =>
    importSaves(file)
      .finally(redraw)
      .then(say, (error) => complain(error, file.name));
  return el(
    "section",
    { class: "game agents", id: "saves" },
    el("h2", {}, "Your saves"),
    el("p", {}, "Your games, scores and drafts are kept in this browser alone, and are lost if you clear its data."),
    el("p", {}, "Export them to have a copy, or to go on elsewhere. Importing adds to what is there."),
    el(
      "div",
      { class: "row" },
      button("Export", () => exportSaves().catch(complain), { icon: "save", id: "export" }),
      openButton("Import", { id: "import", accept: ".json" }, take),
    ),
  );
}

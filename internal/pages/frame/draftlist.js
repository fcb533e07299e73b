// What an editor shows of its drafts: their list, and a warning while the browser does not keep them.

import { button, el, fill } from "./dom.js";
import { section } from "./layout.js";
import { complain, confirmed } from "./notices.js";

const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";

/** @param {number} at */
function when(at) {
  const today = new Date(at).toDateString() === new Date().toDateString();
  const time = new Date(at).toLocaleString("en", { dateStyle: today ? undefined : "medium", timeStyle: "short" });
  return today ? `Today, ${time}` : time;
}

/** @param {import("./drafts.js").Drafts<any>} drafts */
export function draftList(drafts) {
  const list = el("ul", { class: "drafts", id: "drafts" });
  const warning = el(
    "p",
    { id: "not-kept", role: "alert" },
    "This browser is not keeping your drafts: its storage is full or turned off. Use Save before you leave.",
  );

  /** @type {(key: string, name: string) => Promise<void>} */
  const remove = async (key, name) => {
    const sure = await confirmed(`Delete the draft “${name}”? This cannot be undone.`, "Delete");
    if (sure) await drafts.remove(key).catch(() => complain("This browser would not delete the draft."));
  };

  /** @param {(typeof drafts.list)[number]} draft */
  const row = ({ key, name, at, fault }) => {
    const open = button(`${name}, ${when(at)}`, () => (fault ? complain(fault) : drafts.open(key)));
    fill(open, el("span", {}, name), el("small", {}, when(at))).ariaPressed = String(key === drafts.key);
    const bin = button(`Delete ${name}`, () => remove(key, name), { icon: BIN, bare: true });
    return el("li", { "data-key": key }, open, bin);
  };

  drafts.listed = () => {
    const focused = [...list.querySelectorAll("button")].indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    fill(list, ...drafts.list.map(row));
    list.querySelectorAll("button")[focused]?.focus();
    warning.hidden = !drafts.failing;
  };
  drafts.listed();
  const begin = button("New draft", () => drafts.begin(), { id: "new-draft", icon: "M12 5v14M5 12h14" });
  const words = el("p", { class: "quiet" }, "This browser keeps each draft as you work, with its undo.");
  return { root: section("Drafts", list, begin, words), warning };
}

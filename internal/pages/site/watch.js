// /watch?replay=SOURCE#tick=N, and any replay in a folder that `playfield view` serves.

import { el, messageOf } from "./frame/dom.js";
import { onDrop, openButton } from "./frame/files.js";
import { layout } from "./frame/layout.js";
import { loadPage, unpack } from "./frame/link.js";
import { complain, plainly } from "./frame/notices.js";
import { watchLink } from "./frame/place.js";
import { MAX_FILE, Playback } from "./frame/playback.js";
import { seatNames } from "./frame/score.js";
import { Viewer } from "./frame/viewer.js";

/** @type {Viewer | undefined} */
let viewer;
const lobby = layout("Replay viewer", { accent: "#9db8ff" });
lobby.root.classList.add("lobby");

/**
 * @param {string} title
 * @param {string} text
 */
function invite(title, text) {
  const opener = openButton("Open a replay", { id: "open", accept: ".json", primary: true }, openFile);
  const card = el("section", { class: "card" }, el("h2", {}, title), el("p", {}, text), opener);
  lobby.board.classList.remove("busy");
  lobby.board.replaceChildren(el("div", { class: "cards" }, card));
}

/**
 * @param {unknown} error
 * @param {string} [name] of the file, which is shown as it is
 */
function refuse(error, name) {
  const [lead, message] = [name ? `${name}: ` : "", messageOf(error)];
  invite("That cannot be shown", lead + plainly(message.startsWith(lead) ? message.slice(lead.length) : message));
}

function linkedTick() {
  const tick = new URLSearchParams(location.hash.slice(1)).get("tick") ?? new URLSearchParams(location.search).get("tick");
  return tick && /^\d+$/.test(tick) ? Number(tick) : undefined;
}

/**
 * @param {Playback} playback
 * @param {string} name
 */
async function watch(playback, name) {
  const page = await loadPage(playback.heading.game);
  viewer?.close();
  lobby.root.remove();
  viewer = new Viewer(playback, page, { name, opener: openButton("Open another", { id: "open", accept: ".json" }, openFile) });
  await viewer.start(linkedTick());
}

/** @param {File} file */
async function openFile(file) {
  try {
    const playback = await Playback.upload(file);
    history.replaceState(null, "", watchLink(playback.heading.source));
    await watch(playback, file.name);
  } catch (error) {
    if (viewer) complain(error, file.name);
    else refuse(error, file.name);
  }
}

onDrop("Drop a replay to watch it", openFile);
window.addEventListener("hashchange", ({ oldURL, newURL }) => {
  const [before, after] = [oldURL, newURL].map((url) => new URLSearchParams(new URL(url).hash.slice(1)).get("replay"));
  if (before === after) viewer?.start(linkedTick());
  else location.reload();
});

const fragment = new URLSearchParams(location.hash.slice(1));
const source = document.body.dataset.source || new URLSearchParams(location.search).get("replay");
const linkedName = fragment.get("name") ?? (source?.startsWith("file:") ? source.slice("file:".length) : undefined);

/** A link may hold the replay itself, as a published report's do. */
async function openLinked() {
  const packed = fragment.get("replay");
  if (!packed && !source) return invite("Drop a replay here", "A Playfield replay of any game, or a CodeClash sim_N.json.");
  lobby.board.classList.add("busy");
  const playback = await (source ? Playback.open(source) : Playback.upload(await unpack(packed ?? "", MAX_FILE)));
  const played = seatNames(playback.heading.agents.slice(0, 4)).join(" against ");
  await watch(playback, linkedName ?? `Replay: ${played}`);
}

await openLinked().catch((error) => refuse(error, linkedName));

// /watch?replay=SOURCE#tick=N, and any replay in a folder that `playfield view` serves.

import { el, messageOf, say } from "./frame/dom.js";
import { onDrop, openButton } from "./frame/files.js";
import { layout } from "./frame/layout.js";
import { loadPage } from "./frame/link.js";
import { Playback } from "./frame/playback.js";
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
    history.replaceState(null, "", `/watch?replay=${playback.heading.source}`);
    await watch(playback, file.name);
  } catch (error) {
    const problem = `${file.name}: ${messageOf(error)}`;
    if (viewer) say(problem);
    else invite("That cannot be shown", problem);
  }
}

onDrop("Drop a replay to watch it", openFile);
window.addEventListener("hashchange", () => viewer?.start(linkedTick()));

const { source = "" } = document.body.dataset;
if (!source) invite("Drop a replay here", "A Playfield replay of any game, or a CodeClash sim_N.json.");
else {
  lobby.board.classList.add("busy");
  try {
    const playback = await Playback.open(source);
    const played = playback.heading.agents.slice(0, 4).map((agent) => (agent === "person" ? "a person" : agent));
    await watch(playback, source.startsWith("file:") ? source.slice("file:".length) : `Replay of ${played.join(" against ")}`);
  } catch (error) {
    invite("That cannot be shown", messageOf(error));
  }
}

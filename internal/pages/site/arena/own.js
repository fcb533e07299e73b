// An author's own bots in one game, and uploading another.

import { count, el, say } from "../frame/dom.js";
import { checkSize, onDrop, openButton } from "../frame/files.js";
import { complain } from "../frame/notices.js";
import { field } from "./account.js";
import { ask, isWaiting, linkTo, Part, statusBadge } from "./api.js";

/** @import {Game, Overview, Version} from "./api.js" */

const MAX_UPLOAD = 8; // MiB
const LISTED = 6; // of the newest versions, beside every one that has a rank

const NARROW = matchMedia("(max-width: 900px)"); // as in arena.css

const list = new Part("own-list");

/** @type {(game: Game, name: string, file: File) => Promise<void>} */
async function upload(game, name, file) {
  try {
    checkSize(file, MAX_UPLOAD);
    say(`Uploading ${file.name}…`);
    const named = name.trim() || file.name.replace(/\.\w+$/, "").slice(0, 40);
    const { id } = await ask(`/${game.slug}/bots?name=${encodeURIComponent(named)}`, "POST", file);
    location.assign(linkTo(game, id));
  } catch (error) {
    complain(error, file.name);
  }
}

/** @type {(game: Game, overview: Overview, name: string) => HTMLElement[]} */
function uploader(game, { thinkTime }, name) {
  const naming = field("bot-name", "The bot’s name", { value: name, maxlength: 40, placeholder: "the file’s name" });
  const take = (/** @type {File} */ file) => upload(game, naming.querySelector("input")?.value ?? "", file);
  onDrop("Drop a bot to upload it", take);
  const starter = el("a", { href: `/api/arena/${game.slug}/starter` }, "this working bot");
  const rules = el("a", { href: `/docs/api/${game.slug}` }, "the rules");
  const limits = `A Python file or a zip, of up to ${MAX_UPLOAD} MiB. It has ${count(thinkTime, "second")} to think in each game.`;
  return [
    el("p", { class: "quiet" }, "New to it? Start from ", starter, ", and read ", rules, "."),
    naming,
    openButton("Choose a file and upload", { id: "upload", accept: ".py,.zip", primary: true }, take),
    el("p", { class: "quiet small" }, limits, " Under a name that you have, it is that bot’s next version, and replaces it if it works."),
  ];
}

/** @type {(game: Game, versions: Version[], chosen: string | null) => HTMLElement} */
function listOf(game, versions, chosen) {
  const row = (/** @type {Version} */ version) =>
    el(
      "a",
      { href: linkTo(game, version.id), "aria-current": version.id === chosen && "page" },
      el("span", {}, el("bdi", {}, version.name), el("small", {}, `v${version.version}`)),
      statusBadge(version),
    );
  return el("ul", { class: "rows" }, ...versions.filter(({ rank }, i) => rank || i < LISTED).map((version) => el("li", {}, row(version))));
}

/**
 * @param {Part} part
 * @param {Game} game
 * @param {Overview} overview
 * @param {string | null} chosen the id of the version that the page is about
 * @returns {Promise<boolean>} whether one is yet to be ranked
 */
export async function ownBots(part, game, overview, chosen) {
  const { you, closed } = overview;
  if (!you) {
    part.show(you, () => []);
    return false;
  }
  /** @type {Version[]} */
  const versions = (await ask(`/${game.slug}/bots`)).bots.filter((/** @type {Version} */ { owner }) => owner === you);
  const { name = "" } = versions.find(({ id }) => id === chosen) ?? versions[0] ?? {};
  const open = versions.length === 0 || chosen !== null || !NARROW.matches; // there it would push the standings out of sight
  const form = () =>
    closed
      ? el("p", { class: "quiet" }, "Uploads are closed.")
      : el("details", { open }, el("summary", {}, "Upload"), el("div", { class: "uploader" }, ...uploader(game, overview, name)));
  part.show([you, closed], () => [el("section", {}, el("h2", {}, `Your ${game.name} bots`), form(), list.node)]);
  list.show(versions, () => [versions.length > 0 && listOf(game, versions, chosen)]);
  return !overview.frozen && versions.some(isWaiting);
}

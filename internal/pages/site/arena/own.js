// An author's own bots in one game, and uploading another.

import { count, el, say, setText } from "../frame/dom.js";
import { checkSize, onDrop, openButton } from "../frame/files.js";
import { complain } from "../frame/notices.js";
import { field, freshKey } from "./account.js";
import { ask, isWaiting, linkTo, Part, statusBadge } from "./api.js";

/** @import {Game, Overview, Version} from "./api.js" */

const MAX_UPLOAD = 8; // MiB
const FIRST_NAME = "bot";
const MOST_LISTED = 50;
const NARROW = matchMedia("(max-width: 900px)"); // as in arena.css

const list = new Part("own-list");

/** @type {(game: Game, name: string, file: File) => Promise<void>} */
async function upload(game, name, file) {
  try {
    checkSize(file, MAX_UPLOAD);
    if (!/\.(py|zip)$/i.test(file.name)) throw new Error("a bot is a .py file, or a .zip of its folder");
    say(`Uploading ${file.name}…`);
    const { id } = await ask(`/${game.slug}/bots?name=${encodeURIComponent(name)}`, "POST", file);
    location.assign(linkTo(game, id));
  } catch (error) {
    complain(error, file.name);
  }
}

/** @type {(game: Game, overview: Overview, own: Version[], name: string) => HTMLElement} */
function uploader(game, { thinkTime }, own, name) {
  const naming = field("bot-name", "The bot’s name", { value: name, maxlength: 40, placeholder: FIRST_NAME });
  const named = () => naming.querySelector("input")?.value.trim() || FIRST_NAME;
  const take = (/** @type {File} */ file) => upload(game, named(), file);
  const opener = openButton("Choose a file and upload", { id: "upload", accept: ".py,.zip", primary: true }, take);
  const effect = el("p", { id: "effect", class: "small" });
  const tell = () => {
    const earlier = own.find((version) => version.name.toLowerCase() === named().toLowerCase());
    setText(effect, earlier ? `It will be the next version of “${earlier.name}”, and replace it if it works.` : "It will be a new bot.");
  };
  naming.addEventListener("input", tell);
  naming.addEventListener("keydown", ({ key }) => key === "Enter" && opener.querySelector("input")?.click());
  onDrop("Drop a bot to upload it", take);
  tell();
  const starter = el("a", { href: `/api/arena/${game.slug}/starter` }, "this working one");
  const rules = el("a", { href: `/docs/api/${game.slug}` }, "the game’s page for programs");
  const times = `${count(thinkTime, "second")} to think in a whole game${game.moveTime ? `, and ${game.moveTime} s for any one move` : ""}`;
  return el(
    "div",
    { class: "uploader" },
    el("p", { class: "quiet" }, "A bot defines ", el("code", {}, "get_action(obs)"), ". Start from ", starter, "."),
    naming,
    effect,
    opener,
    el("p", { class: "quiet small" }, `A Python file or a zip, of up to ${MAX_UPLOAD} MiB. It has ${times}. The rules are on `, rules, "."),
  );
}

/** Each bot's newest version, and the one that has its rank. @type {(game: Game, versions: Version[], you: string) => HTMLElement} */
function listOf(game, versions, you) {
  const newest = new Map(versions.toReversed().map((version) => [`${version.owner}/${version.name}`, version]));
  const listed = versions.filter((version) => version.rank || newest.get(`${version.owner}/${version.name}`) === version);
  const row = (/** @type {Version} */ version) =>
    el(
      "a",
      { href: linkTo(game, version.id) },
      el("span", {}, el("bdi", {}, version.owner !== you && `${version.owner}/`, version.name), el("small", {}, `v${version.version}`)),
      statusBadge(version),
    );
  return el("ul", { class: "rows" }, ...listed.slice(0, MOST_LISTED).map((version) => el("li", {}, row(version))));
}

/**
 * The host is shown everyone's newest uploads.
 * @param {Part} part
 * @param {Game} game
 * @param {Overview} overview
 * @param {string | null} chosen the id of the version that the page is about
 * @returns {Promise<boolean>} whether one of the author's is yet to be ranked
 */
export async function ownBots(part, game, overview, chosen) {
  const { you, closed } = overview;
  if (!you || freshKey) {
    part.show(null, () => []); // an upload leaves the page, and the key with it
    return false;
  }
  /** @type {Version[]} */
  const versions = (await ask(`/${game.slug}/bots`)).bots;
  const own = versions.filter(({ owner }) => owner === you);
  const { name = "" } = own.find(({ id }) => id === chosen) ?? own[0] ?? {};
  const open = you !== "host" && (own.length === 0 || chosen !== null || !NARROW.matches); // there it would hide the standings
  const form = () =>
    closed
      ? el("p", { class: "quiet" }, "Uploads are closed.")
      : el("details", { open }, el("summary", {}, "Upload a bot"), uploader(game, overview, own, name));
  const title = you === "host" ? "The newest uploads" : `Your ${game.name} bots`;
  part.show([you, closed], () => [el("section", {}, el("h2", {}, title), form(), list.node)]);
  list.show(versions, () => [versions.length > 0 && listOf(game, versions, you)]);
  return !overview.frozen && own.some(isWaiting);
}

// The replays in a folder that has no report.

import { count, el, icon } from "./frame/dom.js";
import { takeReplays } from "./frame/drop.js";
import { fetchJSON } from "./frame/http.js";

takeReplays();
/** @type {{replays: string[], more: boolean}} */
const { replays, more } = await fetchJSON("app/folder");
replays.sort(new Intl.Collator("en", { numeric: true }).compare);

const summary = `${more ? "The first " : ""}${count(replays.length, "replay")}`;
/** @param {string} path */
const row = (path) =>
  el("li", {}, el("a", { href: `/${path.split("/").map(encodeURIComponent).join("/")}` }, icon("play"), el("span", {}, path)));

document.body.append(
  el(
    "div",
    { class: "home" },
    el("header", { class: "top" }, el("span", { class: "logo" }, el("img", { src: "/static/icon.svg", alt: "" }), "Playfield")),
    el(
      "div",
      { class: "hero" },
      el("h1", {}, document.body.dataset.title),
      el("p", {}, replays.length ? summary : "This folder holds no report.html and no replays. You can still drop one on this page."),
    ),
    el("ul", { class: "files" }, ...replays.map(row)),
  ),
);

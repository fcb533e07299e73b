// Joining, signing in and out, and the host's invitations.

import { button, copy, el, fill } from "../frame/dom.js";
import { complain } from "../frame/notices.js";
import { ask } from "./api.js";

/** A new author's key, until they say that they have kept it. The page cannot read it again. */
export let freshKey = "";

/** @type {(name: string, label: string, more?: Record<string, string | number>) => HTMLElement} */
export const field = (name, label, more) =>
  el("label", { class: "field" }, label, el("input", { name, id: name, autocapitalize: "off", spellcheck: "false", ...more }));

/**
 * A form that is posted as JSON.
 * @param {string} route
 * @param {string} label of its button
 * @param {(answer: any) => unknown} done
 * @param {...HTMLElement} fields
 */
function form(route, label, done, ...fields) {
  const send = el("button", { class: "button primary" }, label);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    send.disabled = true;
    ask(route, "POST", JSON.stringify(Object.fromEntries(new FormData(node))))
      .then(done, complain)
      .finally(() => send.removeAttribute("disabled"));
  };
  const node = el("form", { id: route.slice(1), method: "post", submit }, ...fields, send);
  for (const input of node.querySelectorAll("input")) input.required = true;
  return node;
}

/** @type {(id: string, text: string) => HTMLElement} */
const copyable = (id, text) =>
  el(
    "div",
    { class: "snippet" },
    el("code", { id }, text),
    button("Copy", () => copy(text, "Copied.")),
  );

/** @param {() => unknown} refresh */
function visitor(refresh) {
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invite") ?? "";
  /** @param {{key?: string}} answer */
  const entered = async ({ key = "" }) => {
    freshKey = key;
    document.querySelector("#toasts")?.replaceChildren();
    if (key) await ask("/session", "POST", JSON.stringify({ key })).catch(complain); // the key is shown even so
    history.replaceState(null, "", location.pathname + location.search);
    return refresh();
  };
  const join = form(
    "/accounts",
    "Join",
    entered,
    field("name", "Your name, as everyone will see it", { maxlength: 40, autocomplete: "nickname" }),
    field("invite", "Invitation code", { value: invitation, autocomplete: "off" }),
  );
  const signIn = form("/session", "Sign in", entered, field("key", "Your key", { type: "password", autocomplete: "current-password" }));
  if (invitation) requestAnimationFrame(() => join.querySelector("input")?.focus());
  return el(
    "section",
    {},
    el("h2", {}, invitation ? "You are invited" : "Enter a bot"),
    el("p", { class: "quiet wide-only" }, "Upload a bot, see its rank within a minute, watch where it loses, and try again."),
    el("details", { name: "way", open: Boolean(invitation) }, el("summary", {}, "Join with an invitation"), join),
    el("details", { name: "way" }, el("summary", {}, "Sign in with your key"), signIn),
  );
}

function host() {
  const made = el("div");
  const invite = async () => fill(made, copyable("invitation", `${location.origin}/#invite=${(await ask("/invites", "POST")).invite}`));
  return el(
    "section",
    {},
    el("h2", {}, "You are the host"),
    el("p", { class: "quiet" }, "A bot’s page shows you its code and log, and lets you remove it. An invitation is good for one author."),
    button("Make an invitation", () => invite().catch(complain), { id: "make-invitation" }),
    made,
  );
}

/** @param {() => unknown} refresh */
function keyNotice(refresh) {
  const kept = () => {
    freshKey = "";
    refresh();
  };
  return el(
    "section",
    { class: "notice" },
    el("h2", {}, "Keep your key"),
    el(
      "p",
      {},
      "It is shown only now. You need it to sign in on another device, or to upload with ",
      el("code", {}, "playfield arena submit"),
      ".",
    ),
    copyable("fresh-key", freshKey),
    button("I have kept it: on to my first bot", kept, { id: "kept", primary: true }),
  );
}

/** @type {(you: string, refresh: () => unknown) => (HTMLElement | false)[]} */
export const accountPanel = (you, refresh) => [freshKey ? keyNotice(refresh) : you ? you === "host" && host() : visitor(refresh)];

/** @param {string} you */
export function accountTools(you) {
  const signOut = () => ask("/session", "DELETE").then(() => location.reload(), complain);
  return you ? [el("bdi", { id: "you" }, you), button("Sign out", signOut, { id: "sign-out" })] : [];
}

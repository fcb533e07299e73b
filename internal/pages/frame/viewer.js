// The replay viewer: a board, a score graph to scrub along, and buttons to play, pause and step.

import { Display } from "./canvas.js";
import { button, copy, el, fill, icon, number, relabel, setText, svg } from "./dom.js";
import { keyList } from "./help.js";
import { Keys } from "./input.js";
import { chooser, layout, section } from "./layout.js";
import { linkTo } from "./link.js";
import { complain } from "./notices.js";
import { Playhead } from "./playback.js";
import { Scoreboard, seatNames } from "./score.js";
import { soundButton } from "./sound.js";
import { Words } from "./words.js";

/** @import {AnyPage, Frame} from "./types.js" */
/** @import {Heading, Playback} from "./playback.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];
/** @type {Record<string, string>} */
const ENDS = { ended: "by the rules", truncated: "at the cut-off", forfeit: "by a forfeit", unfinished: "unfinished" };

/**
 * Each seat's score from the first frame to the last, told apart by dashes as well as by colour.
 * @param {Heading} heading
 * @param {AnyPage} page
 */
function graph({ graph: points, agents }, page) {
  const top = Math.max(1, ...points.flat());
  const lines = agents.map((_, seat) => {
    const d = `M${points.map((scores, i) => `${(1000 * i) / Math.max(1, points.length - 1)} ${95 - (86 * scores[seat]) / top}`).join("L")}`;
    const stroke = page.seat?.(seat).color ?? page.accent;
    return svg(
      "g",
      {},
      svg("polygon", { points: `${d.slice(1).replaceAll("L", " ")} 1000 100 0 100`, fill: stroke, opacity: 0.12 }),
      svg("path", { d, stroke, "stroke-dasharray": DASHES[seat % DASHES.length] }),
    );
  });
  return [
    svg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": "true" }, ...lines),
    el("span", {}, `score, up to ${number(Math.max(...points.flat()))}`),
  ];
}

/** Who has the highest score of several. @type {(agents: string[], scores: number[]) => string} */
function winner(agents, scores) {
  const all = seatNames(agents);
  const told = all.map((name, seat) => (all.indexOf(name) === all.lastIndexOf(name) ? name : `${name} (player ${seat + 1})`));
  const top = told.filter((_, seat) => scores[seat] === Math.max(...scores));
  return top.length === 1 ? top[0] : `A draw: ${top.join(" and ")}`;
}

/** @type {(heading: Heading, page: AnyPage) => import("./dom.js").Child[]} */
function facts({ seed, options, agents, end, graph: points, warning }, page) {
  const scores = points[points.length - 1];
  const decided = agents.length > 1 && ["ended", "truncated"].includes(end) && !warning;
  const rows = [
    ...(decided ? [["Winner", winner(agents, scores)]] : []),
    ["Final score", scores.map(number).join(" – ")],
    ["Ended", ENDS[end]],
    ...(seed === null || page.fixed?.(options ?? {}) ? [] : [["Seed", seed]]),
  ];
  return [
    el("dl", { class: "facts" }, ...rows.flatMap(([name, value]) => [el("dt", { class: "quiet" }, name), el("dd", {}, value)])),
    warning && el("p", { class: "bad" }, warning),
  ];
}

/** The option that gives a match the same other side, if that was a person or is built in. @param {string[]} agents */
const opponentOf = ([, opponent = ""]) => (/^(person|(random|greedy|best)(@\d+)?)$/.test(opponent) ? { opponent } : {});

/** The page of ours that led here, or else the home page. */
const cameFrom = () => (document.referrer.startsWith(`${location.origin}/`) ? document.referrer : "/");

export class Viewer {
  #open = new AbortController();
  #slider = el("input", { type: "range", id: "scrub", min: 0, value: 0, "aria-label": "Position in the replay" });
  #position = el("span", { class: "position", id: "position" });
  #playButton = button("Play", () => this.#toggle(), { bare: true, primary: true, id: "play", icon: "play" });
  #words = new Words();
  #parts;
  #score;
  #page;

  /**
   * @param {Playback} playback
   * @param {AnyPage} page
   * @param {{name: string, opener: HTMLElement}} file what to call it, and a button that opens another
   */
  constructor(playback, page, { name, opener }) {
    const { heading } = playback;
    this.playback = playback;
    this.#page = page;
    this.#parts = layout(heading.title, page);
    this.display = new Display(this.#parts.board, page, heading);
    this.#score = new Scoreboard(this.#parts.hud, page, heading);
    this.playhead = new Playhead(playback, {
      show: (frame, millis) => this.#show(frame, millis),
      stopped: () => relabel(this.#playButton, "Play", "play"),
      failed: (error) => complain(error),
    });
    setText(this.#parts.subtitle, name);
    this.#transport();
    const playable = heading.seed !== null && !("viewerOnly" in document.body.dataset);
    const href = linkTo(heading.game, { seed: heading.seed ?? 0, options: { ...heading.options, ...opponentOf(playback.players) } });
    const keys = keyList([
      ["Space", "Play or pause"],
      ["← →", "Step; with Shift, by 30"],
      ["Home End", "To the start or the end"],
    ]);
    fill(
      this.#parts.side,
      this.#words.root,
      section(
        "This replay",
        ...facts(heading, page),
        playable && el("a", { class: "button primary", href }, icon("play"), "Play this game yourself"),
        "folder" in document.body.dataset && el("a", { class: "button", href: "/", id: "results" }, icon("left"), "Back to the results"),
        heading.source.startsWith("arena:") &&
          el("a", { class: "button", href: cameFrom(), id: "arena" }, icon("left"), "Back to the arena"),
        opener,
      ),
      section("The game", el("p", {}, page.howTo.goal), keys),
    );
    if ("folder" in document.body.dataset) this.#words.load(heading, (frame) => this.#stand(frame));
    Object.assign(globalThis, { viewer: this }); // for tests and the console
  }

  /** @param {number} [tick] where to stand; without one it plays from the start */
  async start(tick) {
    await this.playhead.seek(tick ?? 0);
    if (tick === undefined && !this.display.reducedMotion) this.#toggle();
  }

  close() {
    this.#open.abort();
    this.playhead.pause();
    this.display.remove();
    this.#parts.root.remove();
  }

  #transport() {
    const { playhead, playback } = this;
    const sound = soundButton();
    this.#slider.max = String(playback.last);
    this.#slider.addEventListener("input", () => playhead.seek(this.#slider.valueAsNumber));
    this.#slider.addEventListener("pointerdown", () => playhead.pause());
    const speeds = SPEEDS.map((speed) => /** @type {[number, string]} */ ([speed, `${speed}×`]));
    const speed = chooser("", speeds, 1, (chosen) => Object.assign(playhead, { speed: chosen }));
    Object.assign(speed.lastChild ?? {}, { id: "speed", ariaLabel: "Speed" });
    fill(
      this.#parts.tools,
      sound,
      button("Copy a link to this moment", () => this.#link(), { icon: "link", bare: true, id: "link" }),
    );
    fill(
      this.#parts.pad,
      el("div", { class: "timeline" }, ...graph(playback.heading, this.#page), this.#slider),
      button("Step back", () => playhead.step(-1), { icon: "back", bare: true, id: "step-back" }),
      this.#playButton,
      button("Step forward", () => playhead.step(1), { icon: "forward", bare: true, id: "step" }),
      this.#position,
      speed,
    );
    const keys = new Keys(this.#parts.root, this.#open.signal);
    keys.bind("Space KeyK", () => this.#toggle());
    keys.bind("ArrowLeft", { down: (event) => playhead.step(event.shiftKey ? -30 : -1), repeat: true });
    keys.bind("ArrowRight", { down: (event) => playhead.step(event.shiftKey ? 30 : 1), repeat: true });
    keys.bind("Home", () => playhead.step(-playback.last));
    keys.bind("End", () => playhead.step(playback.last));
    keys.bind("KeyM", () => sound.click());
    document.addEventListener("visibilitychange", () => playhead.pause(), { signal: this.#open.signal });
  }

  async #toggle() {
    const { playhead } = this;
    if (playhead.playing) return playhead.pause();
    if (playhead.at === this.playback.last) await playhead.seek(0);
    relabel(this.#playButton, "Pause", "pause");
    playhead.play();
  }

  /** @param {number} frame */
  #stand(frame) {
    this.playhead.pause();
    return this.playhead.seek(frame);
  }

  #link() {
    this.playhead.pause();
    const fragment = new URLSearchParams(location.hash.slice(1));
    fragment.set("tick", String(this.playhead.at));
    history.replaceState(null, "", `#${fragment}`);
    copy(location.href, `Copied a link to ${this.#position.textContent?.split(" of")[0]}.`);
  }

  /**
   * @param {Frame<unknown>} frame
   * @param {number} millis
   */
  #show(frame, millis) {
    const { playhead, playback, display } = this;
    display.sound.silenced = playhead.speed > 2;
    this.#score.show(frame, millis ? display.frame : undefined);
    display.show(frame, playback.heading.rate ? millis : Math.min(millis, this.#page.moveMillis ?? 160));
    this.#words.show(playhead.at);
    this.#slider.valueAsNumber = playhead.at;
    setText(this.#position, `${playback.heading.rate ? "tick" : "move"} ${number(playhead.at)} of ${number(playback.last)}`);
  }
}

// What the models of a replay said, beside the move that is on the board. Their words only ever become text nodes.

import { button, el, fill, messageOf, number } from "./dom.js";
import { fetchJSON } from "./http.js";

/** @import {Heading} from "./playback.js" */

/**
 * @typedef {object} Answer
 * @property {number} seat
 * @property {number} number among its seat's, from 1
 * @property {number} frame the first after it was asked; past the last if no move followed
 * @property {string} reasoning
 * @property {string} reply
 * @property {string} toolCall
 * @property {string} trouble why it was not played, or not to its end
 * @property {{frame: number, action: string}[]} moves those that it made, each with the first frame that shows it
 */

/** One seat's section of the column. */
class Speaker {
  root;
  #body = el("div", { class: "answers" });
  #answers;
  #last;
  #frame = 0;
  #reasoningOpen = false;
  /** @type {Answer[]} */
  #shown = [];
  /** @type {{frame: number, node: HTMLElement}[]} */
  #moves = [];

  /**
   * @param {string} name
   * @param {Answer[]} answers in the order asked
   * @param {number} last the replay's last frame
   * @param {(frame: number) => unknown} go
   */
  constructor(name, answers, last, go) {
    this.#answers = answers;
    this.#last = last;
    const earlier = () => go(answers.findLast((a) => a.frame < this.#shown[0].frame)?.frame ?? 0);
    const later = () => go(answers.find((a) => a.frame > Math.max(this.#frame, 1))?.frame ?? last);
    const buttons = [
      button("Earlier answer", earlier, { icon: "back", bare: true }),
      button("Later answer", later, { icon: "forward", bare: true }),
    ];
    this.root = el("section", { class: "section words" }, el("header", {}, el("h2", {}, `${name} said`), ...buttons), this.#body);
  }

  /**
   * Shows the answer that led to a frame, with the failed ones before it. The first frame has the first answer, and the
   * last also has those that no move followed.
   * @param {number} frame
   */
  show(frame) {
    this.#frame = frame;
    const from = (this.#answers.findLast((a) => a.frame <= frame) ?? this.#answers[0]).frame;
    const shown = this.#answers.filter((a) => a.frame === from || (frame === this.#last && a.frame > frame));
    if (shown[0] !== this.#shown[0] || shown.length !== this.#shown.length) {
      this.#shown = shown;
      this.#moves = [];
      fill(this.#body, ...shown.map((answer) => this.#card(answer)));
    }
    const now = this.#moves.findLast((move) => move.frame <= frame)?.node;
    for (const { node } of this.#moves) node.ariaCurrent = node === now ? "step" : null;
    now?.parentElement?.scrollTo({ top: now.offsetTop - now.offsetHeight });
  }

  /** @param {Answer} answer */
  #card({ number: n, reasoning, reply, toolCall, trouble, moves }) {
    const items = moves.map(({ frame, action }) => ({ frame, node: el("li", {}, action) }));
    this.#moves.push(...items);
    const thought = el(
      "details",
      { open: this.#reasoningOpen },
      el("summary", { class: "quiet" }, "Reasoning"),
      el("pre", { class: "reasoning" }, reasoning),
    );
    thought.addEventListener("toggle", () => {
      this.#reasoningOpen = thought.open;
    });
    return el(
      "article",
      {},
      el("h3", { class: "quiet" }, `Answer ${number(n)} of ${number(this.#answers.length)}`),
      reasoning !== "" && thought,
      reply !== "" && el("pre", { class: "reply" }, reply),
      toolCall !== "" && el("pre", { class: "reply" }, el("span", { class: "quiet" }, "Tool call: "), toolCall),
      items.length > 0 && el("ol", { "aria-label": "Moves that it made" }, ...items.map((item) => item.node)),
      trouble !== "" && el("p", { class: "bad" }, trouble),
    );
  }
}

/** The words of every model in a replay. Its root stays empty if none played. */
export class Words {
  root = el("div", { class: "own", id: "words" });
  /** @type {Speaker[]} */
  #speakers = [];
  #frame = 0;

  /**
   * @param {Heading} heading
   * @param {(frame: number) => unknown} go takes the replay to a frame
   */
  async load({ source, agents, frames }, go) {
    try {
      /** @type {{answers: Answer[]}} */
      const { answers } = await fetchJSON(`app/words?${new URLSearchParams({ replay: source })}`);
      this.#speakers = agents.flatMap((name, seat) => {
        const own = answers.filter((answer) => answer.seat === seat);
        return own.length > 0 ? [new Speaker(name, own, frames - 1, go)] : [];
      });
      fill(this.root, ...this.#speakers.map((speaker) => speaker.root));
      this.show(this.#frame);
    } catch (error) {
      fill(this.root, el("p", { class: "section bad" }, `The model's words cannot be shown: ${messageOf(error)}`));
    }
  }

  /** @param {number} frame */
  show(frame) {
    this.#frame = frame;
    for (const speaker of this.#speakers) speaker.show(frame);
  }
}

// Tells what happened: the log with a line for each move, and the latest lines over the table.

import { byId, h, update } from "./dom.js";
import { sentence } from "./sentences.js";

const MOST_LINES = 150;
const MOST_LATEST = 8;
const NEAR_THE_END = 40;
const RENEWS_THE_TABLE = new Set(["roll", "deal", "shuffle"]);

const isSaid = ({ kind }) => kind === "remark" || kind === "pause";

export class Story {
  constructor(history) {
    this.lines = new Map(history.map((passage) => [passage.id, passage]));
    this.unfolded = new Set();
    this.isStale = true;
    this.lastMove = history.findLast(({ kind }) => kind === "move")?.id ?? 0;
    // Lines before this id speak of a table that has been cleared since.
    const cleared = history.findLastIndex(({ kind }) => kind === "table");
    this.current = isSaid(history[cleared - 1] ?? {}) ? history[cleared].id : 0;
  }

  /** `afterHold` says that the lines so far have had their time on the screen. */
  add({ passages, events }, afterHold) {
    if (afterHold && events.some(({ kind }) => RENEWS_THE_TABLE.has(kind))) {
      this.current = Math.max(-1, ...this.lines.keys()) + 1;
    }
    // Sealed moves are all made at once, and are one result.
    const first = passages.find(({ id, kind }) => kind === "move" && !this.lines.has(id));
    if (first) this.lastMove = first.id;
    for (const passage of passages) this.lines.set(passage.id, passage);
    for (const id of [...this.lines.keys()].slice(0, -MOST_LINES)) this.lines.delete(id);
    this.isStale ||= passages.length > 0;
  }

  /** The last move, and what came of it. */
  get latest() {
    const from = Math.max(this.current, this.lastMove);
    return [...this.lines.values()].filter(({ id }) => id >= from);
  }

  /** In a review, `at` is the move to light, and `go` takes a line that is clicked. */
  line(passage, { at, go } = {}) {
    const { id, kind, details } = passage;
    const open = this.unfolded.has(id);
    const fold = () => {
      if (!this.unfolded.delete(id)) this.unfolded.add(id);
      this.redraw();
    };
    const lit = go && passage.at === at;
    const toggle = { "aria-label": "Details", "aria-expanded": String(open), onclick: fold };
    return h(
      `li.${kind}${lit ? ".lit" : ""}`,
      { "aria-current": lit && "step" },
      go
        ? h("button.words", { onclick: () => go(passage) }, told(passage))
        : h("span.words", { onclick: details.length ? fold : null }, told(passage)),
      details.length > 0 && h("button.fold", toggle),
      open &&
        h(
          "ul",
          null,
          details.map((detail) => h("li", null, sentence(detail))),
        ),
    );
  }

  /** Draws the log, or else the `outline` of a review. */
  draw(review) {
    const log = byId("story");
    const key = review && `${review.at} ${review.outline.length}`;
    if (!this.isStale && key === this.drawn) return;
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    const lines = review?.outline ?? [...this.lines.values()];
    this.redraw = () =>
      update(
        log,
        lines.map((passage) => this.line(passage, review)),
      );
    this.redraw();
    if (review) {
      // A sealed move has no line until all are in, so the log goes to the last one before it.
      const reached = lines.findLastIndex(({ at }) => at <= review.at);
      log.children[Math.max(0, reached)]?.scrollIntoView({ block: "nearest" });
    } else if (following) log.scrollTop = log.scrollHeight;
    Object.assign(this, { isStale: false, drawn: key });
  }
}

const told = ({ words, outcome }) => [
  sentence(words),
  outcome.length > 0 && [
    words.at(-1)?.text.endsWith(".") ? " " : " – ",
    h("span.outcome", null, sentence(outcome)),
  ],
];

/** As many whole lines as the strip has room for, the last one always. */
export function drawLatest(passages) {
  const strip = byId("latest");
  const lines = passages.filter(({ kind }) => kind !== "end").slice(-MOST_LATEST);
  const draw = () =>
    update(
      strip,
      lines.map((passage) => h(`span.${passage.kind}`, null, told(passage), " ")),
    );
  const room = parseFloat(getComputedStyle(strip).minHeight) + 1;
  for (draw(); lines.length > 1 && strip.offsetHeight > room; draw()) {
    // What the rules said matters more than what they dealt.
    const dealt = lines.findIndex(({ kind }) => kind === "table");
    lines.splice(Math.max(0, dealt), 1);
  }
}

/** A pause's sentence, after the remarks that lead up to it. */
export function saidAtPause({ hold, passages }) {
  if (hold !== "pause") return [];
  // An earlier pause is sent again with the details of what followed it, and has been read.
  const isPast = (passage, index) =>
    !isSaid(passage) ||
    (passage.kind === "pause" && passage.details.length > 0 && index < passages.length - 1);
  return passages.slice(passages.findLastIndex(isPast) + 1);
}

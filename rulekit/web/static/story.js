// Tells what happened, and how the game ended.

import { verdict } from "./choices.js";
import { capital, h, range, spoken } from "./dom.js";

const REMARKS = new Set(["say", "tell", "eliminate", "lapsed", "hint", "value"]);
const HEADLINES = new Set(["play", "sealed", "end"]);
// A glimpse is never written down, and the seats show whose turn it is.
const UNTOLD = new Set(["show", "turn"]);
const FINGERPRINT = /\d{13}/;
const MOST_LINES = 150;
const MOST_REMARKS = 6;

/** A card played from a hand is hidden when it is chosen, and seen as it lands. */
function withCardsNamed(event, index, events) {
  const hidden = event.kind === "play" && /(a|\d+) hidden \w+$/.exec(event.text);
  const next = events[index + 1];
  if (!hidden || next?.kind !== "move") return event;
  const labels = next.pieces.map((piece) => piece.label);
  const own = next.from.every((place) => place.startsWith(`P${event.seat + 1}.`));
  if (!own || labels.length !== (Number(hidden[1]) || 1) || !labels.every(Boolean)) return event;
  return { ...event, text: event.text.slice(0, hidden.index) + labels.join(" ") };
}

export const worthTelling = (events) =>
  events
    .filter(({ kind, text }) => !UNTOLD.has(kind) && !(kind === "set" && FINGERPRINT.test(text)))
    .slice(-MOST_LINES)
    .map(withCardsNamed);

export function story(events, look) {
  return events.map(({ kind, text }) => {
    const weight = REMARKS.has(kind) ? "remark" : HEADLINES.has(kind) ? "headline" : "detail";
    return h(`li.${weight}`, null, look.sentence(text));
  });
}

/** The last move, and what the rules said after it. */
export function latest(events, look) {
  const start = events.findLastIndex((event) => event.kind === "play");
  const remarks = events.slice(start + 1).filter((event) => REMARKS.has(event.kind));
  // A hint is no sentence of the rules' own, and makes sense only after its move.
  const bare = start >= 0 && remarks.every((event) => ["hint", "value"].includes(event.kind));
  const stopped = ({ text }) => [look.sentence(text), /[.!?…"”]$/.test(text) ? " " : ". "];
  if (remarks.length)
    return [...(bare ? [events[start]] : []), ...remarks.slice(-MOST_REMARKS)].map(stopped);
  if (start < 0) return [];
  const outcome = events
    .slice(start)
    .findLast((event) => event.kind === "roll" || event.kind === "move");
  return [
    look.sentence(events[start].text),
    outcome && h("span.outcome", null, " – ", look.sentence(outcome.text)),
  ];
}

/** The ids of the pieces that the last move's hints pointed out, where they have positions. */
export function pointedOut(events) {
  const since = events.slice(events.findLastIndex((event) => event.kind === "play") + 1);
  // Once pieces have moved on, a position may mean another.
  const still = since.slice(
    since.findLastIndex((event) => "places" in event || event.kind === "move") + 1,
  );
  const pieces = still.filter((event) => event.kind === "hint").flatMap((event) => event.pieces);
  const pointed = pieces.filter((piece) => piece.answer === true && piece.position);
  return new Set(pointed.map((piece) => `${piece.place}[${piece.position}]`));
}

export function scoreSheet(view, look) {
  const { result } = view;
  const row = (name, points, kind = "") =>
    h(
      `tr.${kind}`,
      null,
      h("th", { scope: "row" }, capital(spoken(name))),
      points.map((number) => h("td", null, number)),
    );
  const rows = Object.entries(result.sheet);
  const heads = range(view.players).map((seat) => h("th", { scope: "col" }, look.seat(seat)));
  return [
    h("h2", null, verdict(view, look)),
    result.ending && h("p.about", null, capital(spoken(result.ending))),
    rows.length > 0 &&
      h(
        "table",
        { "aria-label": "Score sheet" },
        h("thead", null, h("tr", null, h("td"), heads)),
        h(
          "tbody",
          null,
          rows.map(([name, points]) => row(name, points)),
          rows.length > 1 && row("total", result.scores, "total"),
        ),
      ),
  ];
}

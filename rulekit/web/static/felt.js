// Draws the step that is shown on the table, and turns clicks on it into choices.

import { aimedAt } from "./boards.js";
import { watchCloseups } from "./closeup.js";
import { byId, grouped, h, update } from "./dom.js";
import { prefersStillness } from "./motion.js";
import { isLive, isStopped, page, play } from "./page.js";
import { Picker, placesOf } from "./picker.js";
import { drawPiece } from "./pieces.js";
import { drawScene } from "./scene.js";
import { titled } from "./sentences.js";

// What is kept from one drawing to the next, so that the table keeps its shape.
const kept = {
  spreadSizes: new Map(),
  heapedBoards: new Set(),
  zoomed: new Set(),
  opened: new Set(), // The crowded zones that were tapped, to be laid out in full.
  used: new Set(), // The zones that have been seen to hold something.
};
let things = new Map(); // What is drawn, by id.
let doubted = null; // What was last tapped in vain.
let pressedAt = null; // A browser moves a tap's click onto what it takes for the target.

export function changedPlaces(before, after) {
  if (!before) return new Set();
  const contents = (place) => JSON.stringify([place.pieces, place.variables]);
  const held = new Map(placesOf(before).map((place) => [place.id, contents(place)]));
  const changed = placesOf(after).filter((place) => held.get(place.id) !== contents(place));
  return new Set(changed.map((place) => place.id));
}

/** The ids of the pieces that hints have pointed out, once these events have followed. */
export function pointedOut(earlier, events) {
  // Once pieces have moved on, a position may mean another.
  const ends = (event) => "places" in event || ["play", "move"].includes(event.kind);
  const last = events.findLastIndex(ends);
  const pointed = events
    .slice(last + 1)
    .flatMap(({ kind, pieces }) => (kind === "hint" ? pieces : []))
    .filter(({ answer, position }) => answer === true && position)
    .map(({ place, position }) => `${place}[${position}]`);
  return new Set([...(last < 0 ? earlier : []), ...pointed]);
}

function heldUp(piece) {
  const { name, owner } = things.get(piece.place)?.place ?? {};
  const whose = owner != null && [page.look.seat(owner), " "];
  return h(
    "figure",
    null,
    drawPiece(piece, page.look),
    h("figcaption", null, whose, name && titled(name)),
  );
}

function toggle(set, key) {
  if (!set.delete(key)) set.add(key);
  page.draw();
}

const drawnAs = (id) => byId("felt").querySelector(`[data-id="${CSS.escape(id)}"]`);

export function drawFelt(glimpses) {
  const { hello, look, shown, state } = page;
  const { view } = shown;
  const picker = isLive() ? page.picker : new Picker(view, [], look);
  things = picker.things;
  const pieces = [...things.values()].flatMap(({ piece }) => piece ?? []);
  for (const zone of view.zones) if (zone.pieces.length) kept.used.add(zone.id);
  const scene = {
    ...page,
    ...kept,
    view,
    things,
    zoom: (board) => toggle(kept.zoomed, board),
    shared: Boolean(hello.shared),
    stopped: isStopped(),
    seating: hello.game.seating,
    labelled: grouped(pieces, (piece) => piece.label),
    needed: page.draft || state?.unlisted ? null : picker.needed,
    options: page.sending ? new Set() : picker.marks(),
    picked: new Set(picker.picked),
    glimpses: glimpses.inPlace,
  };
  update(byId("felt"), drawScene(scene));
  for (const id of shown.frame?.sealed ?? []) markSealed(id);
  update(byId("glimpse"), glimpses.heldUp.map(heldUp));
  redrawCloseup();
}

/** Of equal pieces in a heap only one is drawn, and it stands for them all. */
function markSealed(id) {
  const twins = [...things.keys()].filter(
    (other) => page.picker.likeness(other) === page.picker.likeness(id),
  );
  const drawn = [id, ...twins].map(drawnAs);
  drawn.find((element) => element && !element.matches(".sealed"))?.classList.add("sealed");
}

export function pick(element) {
  if (!isLive() || !page.picker.moves.length || page.sending) return;
  const around = [];
  for (let at = element.closest("[data-id]"); at; at = at.parentElement.closest("[data-id]"))
    around.push(at);
  // On a small screen, a finger that hits a cell means the piece in it.
  const inside = around[0]?.matches(".site")
    ? [...around[0].querySelectorAll(".can, .picked")]
    : [];
  const candidates = [...around, ...(inside.length === 1 ? inside : [])];
  const marked = candidates.filter((candidate) => candidate.matches(".can, .picked"));
  for (const candidate of marked.length
    ? marked
    : [...around, ...(around[0]?.querySelectorAll(".site > .piece") ?? [])]) {
    const move = page.picker.click(candidate.dataset.id);
    if (move !== undefined) return play(move);
  }
  const move = page.picker.guess(around.map((candidate) => candidate.dataset.id));
  doubted = around[0];
  if (move) page.send({ type: "why", move });
}

/** Says no without words. */
export function shakeDoubted() {
  if (!prefersStillness()) doubted?.animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 300);
}

export function tapped(event) {
  const folded = event.target.closest(".zone:not(.can) > .foldable")?.parentElement.dataset.id;
  if (folded) toggle(kept.opened, folded);
  else pick(aimedAt(event.target, (event.detail && pressedAt) || event, things));
}

/** Lights the place whose name is pointed at in a sentence. */
function point({ target }) {
  const id = target.closest("[data-place]")?.dataset.place;
  for (const lit of byId("felt").querySelectorAll(".pointed")) lit.classList.remove("pointed");
  if (id) drawnAs(id)?.classList.add("pointed");
}

addEventListener("pointerover", point);
const redrawCloseup = watchCloseups(byId("felt"), (id) => ({ ...things.get(id), look: page.look }));
addEventListener("pointerdown", (event) => (pressedAt = event));

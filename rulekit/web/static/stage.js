// What one person sees and touches: keeps what the server said of the game, and draws it.

import { aimedAt } from "./boards.js";
import { choices, drafting, status } from "./choices.js";
import { watchCloseups } from "./closeup.js";
import { byId, capital, grouped, h, update } from "./dom.js";
import { loadPictures, Look } from "./look.js";
import { walkFocus, withMotion } from "./motion.js";
import { Picker, placesOf } from "./picker.js";
import { drawPiece } from "./pieces.js";
import { drawScene } from "./scene.js";
import { latest, pointedOut, scoreSheet, story, worthTelling } from "./story.js";

const GLIMPSE_LASTS = 2200;
const MOST_BUTTONS = 200;
const TARGETS = "#felt .can, #felt .picked, #choices button";

let send = () => false;
const notices = new Map();
const page = {
  hello: null,
  look: null,
  state: null,
  picker: null,
  draft: null, // The move being built, where there are too many to list.
  moment: null, // The step of a finished game that is being looked at.
  events: [],
  glimpses: [],
  changed: new Set(),
  present: new Set(),
  spreadSizes: new Map(),
  heapedBoards: new Set(),
  zoomed: new Set(),
  things: new Map(), // What is drawn, by id.
  refusal: "",
  sending: false,
  byKeyboard: false,
  pressedAt: null, // A browser moves a tap's click onto what it takes for the target.
  wasAsked: false,
};

function changedPlaces(before, after) {
  if (!before || !after) return new Set();
  const contents = (place) => JSON.stringify([place.pieces, place.variables]);
  const held = new Map(placesOf(before).map((place) => [place.id, contents(place)]));
  const changed = placesOf(after).filter((place) => held.get(place.id) !== contents(place));
  return new Set(changed.map((place) => place.id));
}

function glimpse(events) {
  const pieces = events.filter((event) => event.kind === "show").flatMap((event) => event.pieces);
  if (!pieces.length) return;
  page.glimpses.push(...pieces);
  setTimeout(() => {
    page.glimpses = page.glimpses.filter((piece) => !pieces.includes(piece));
    draw();
  }, GLIMPSE_LASTS);
}

const handlers = {
  hello(frame) {
    const look = new Look(frame.game, frame.setup.seats);
    Object.assign(page, {
      hello: frame,
      look,
      events: worthTelling(frame.history),
      sending: false,
    });
  },
  state(frame) {
    const old = page.picker;
    page.changed = changedPlaces(page.state?.view, frame.view);
    page.picker = frame.view && new Picker(frame.view, frame.moves, page.look);
    if (old && !page.sending) page.picker?.continueFrom(old);
    page.events = worthTelling([...page.events, ...frame.events]);
    Object.assign(page, { state: frame, draft: frame.draft });
    tellFault(frame.fault);
    if (!frame.moves.length) page.refusal = "";
    glimpse(frame.events);
  },
  moment(frame) {
    page.changed = changedPlaces((page.moment ?? page.state).view, frame.view);
    page.moment = frame.at === page.state.at ? null : frame;
  },
  draft(frame) {
    if (frame.at !== page.state.at) return;
    if (frame.move) play({ text: frame.move });
    else Object.assign(page, { draft: frame, refusal: "" });
  },
  accepted: () => Object.assign(page, { sending: false, refusal: "" }),
  refused({ reason, fault }) {
    Object.assign(page, { sending: false, refusal: reason });
    if (fault) tellFault(fault);
  },
  why: ({ reason }) => Object.assign(page, { refusal: reason }),
  fault: ({ fault }) => tellFault(fault),
  present: ({ seats }) => Object.assign(page, { present: new Set(seats) }),
};

/** Takes every frame from the server, and ignores those that are not about the game. */
export function receive(frame) {
  if (!handlers[frame.type]) return;
  handlers[frame.type](frame);
  if (frame.view) withMotion(byId("felt"), draw);
  else if (frame.type !== "hello") draw();
}

function play(move) {
  page.refusal = "";
  if (move && !page.sending) {
    page.sending = send({ type: "move", move: move.text, at: page.state.at });
    if (!page.sending) page.refusal = "The move was not made, because the connection is down.";
  }
  if (move) {
    page.picker.reset();
    page.picker.dialled.clear();
  }
  draw();
}

function pick(element) {
  if (!page.picker?.moves.length || page.moment || page.sending) return;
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
  if (move) send({ type: "why", move });
}

/**
 * Says something in sight until it is called again with that key and no content. While a notice
 * that `stops` stands, nobody is asked to move. `details` is text to be shown as it is.
 */
export function notice(key, content, { stops = false, bad = false, details = "" } = {}) {
  if (content) notices.set(key, { content, stops, bad, details });
  else if (!notices.delete(key)) return;
  drawNotices();
  draw();
}

export function refuse(reason) {
  page.refusal = reason;
  draw();
}

const tellFault = (details) =>
  notice("fault", details && "The game has run into a fault.", { bad: true, details });

const stopped = () => [...notices.values()].some(({ stops }) => stops);

function drawNotices() {
  const drawn = ({ content, bad, details }) =>
    h(bad ? "div.notice.bad" : "div.notice", null, content, details && h("pre", null, details));
  byId("notices").replaceChildren(...[...notices.values()].map(drawn));
}

/** Resolves once all that was received has been played back. */
export const settled = () => Promise.resolve();

function reviewing() {
  const [last, at] = [page.state.at, (page.moment ?? page.state).at];
  const go = (to) => send({ type: "review", at: Math.max(0, Math.min(last, to)) });
  const step = (label, name, to) =>
    h("button.quiet", { "aria-label": name, onclick: () => go(to) }, label);
  return h(
    "div.action",
    null,
    step("|◂", "First move", 0),
    step("◂", "Previous move", at - 1),
    h("span.ask", { id: "step" }, `Move ${at} of ${last}`),
    step("▸", "Next move", at + 1),
    step("▸|", "Last move", last),
  );
}

function drawFelt(view, picker) {
  const spreads = new Set(
    view.zones.filter((zone) => zone.layout === "spread").map((zone) => zone.id),
  );
  const glimpses = page.moment ? [] : page.glimpses;
  // Only in a spread does a position still mean the same piece after a later move.
  const inPlace = glimpses.filter((piece) => spreads.has(piece.place));
  const held = glimpses.filter((piece) => !inPlace.includes(piece));
  page.things = picker.things;
  const pieces = [...page.things.values()].flatMap(({ piece }) => piece ?? []);
  const scene = {
    ...page,
    view,
    labelled: grouped(pieces, (piece) => piece.label),
    hinted: pointedOut(page.moment?.events ?? page.events),
    needed: page.draft || page.state.unlisted ? null : picker.needed,
    zoom(board) {
      if (!page.zoomed.delete(board)) page.zoomed.add(board);
      draw();
    },
    options: page.sending ? new Set() : picker.marks(),
    picked: new Set(picker.picked),
    glimpses: new Map(inPlace.map((piece) => [`${piece.place}[${piece.position}]`, piece])),
  };
  update(byId("felt"), drawScene(scene));
  redrawCloseup();
  update(
    byId("glimpse"),
    held.map((piece) =>
      h("figure", null, drawPiece(piece, page.look), h("figcaption", null, piece.place)),
    ),
  );
}

function drawLists() {
  const { moves, unlisted } = page.state;
  const more = Math.max(0, moves.length - MOST_BUTTONS) + unlisted;
  const button = (move) => h("button.quiet", { onclick: () => play(move) }, move.text);
  update(
    byId("moves"),
    moves.slice(0, MOST_BUTTONS).map(button),
    more > 0 && h("p", null, `Type any of ${more} more.`),
  );
  const log = byId("story");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  update(log, story(page.moment ? worthTelling(page.moment.events) : page.events, page.look));
  if (following) log.scrollTop = log.scrollHeight;
}

/** On a small screen, all that can be chosen may lie out of sight. */
function showChoices() {
  const marked = [...document.querySelectorAll("#felt .can")];
  // With only buttons to press, it is one's own pieces that one decides by.
  const targets = marked.length ? marked : [...document.querySelectorAll(".open .own")];
  const { top: edge, height } = byId("bar").getBoundingClientRect();
  document.documentElement.style.setProperty("--bar", `${height + 8}px`);
  const inSight = (target) =>
    target.getBoundingClientRect().top >= 0 && target.getBoundingClientRect().bottom <= edge;
  if (!targets.some(inSight)) targets.at(-1)?.scrollIntoView({ block: "nearest" });
}

function draw() {
  update(byId("refusal"), capital(page.refusal));
  if (!page.picker) return;
  const { hello, look, moment } = page;
  const { view, at } = moment ?? page.state;
  const asked = !moment && !stopped() && view.waiting.includes(view.seat);
  document.title = `${asked ? "▸ " : ""}${hello.game.name}`;
  Object.assign(document.body.dataset, { at, asked: asked && !page.sending });
  update(byId("title"), hello.game.name);
  update(byId("about"), hello.game.about);
  drawFelt(view, moment ? new Picker(view, [], look) : page.picker);
  update(byId("result"), view.result && scoreSheet(view, look));
  update(byId("latest"), latest(moment ? moment.events : page.events, look));
  update(byId("status"), moment ? "Looking back." : status(view, look));
  const offered = page.draft
    ? drafting(page.draft, page.picker, (picked) => send({ type: "draft", picked }), draw)
    : choices(page.picker, hello.game.actions, play);
  update(byId("choices"), page.state.view.result ? reviewing() : offered);
  drawLists();
  if (asked && !page.wasAsked) showChoices();
  page.wasAsked = asked;
  const lost =
    document.activeElement === document.body || document.activeElement.matches("#felt :not(.can)");
  if (page.byKeyboard && asked && lost && !page.picker.gathered.length) {
    document.querySelector("#felt .can, #choices button")?.focus();
  }
}

function pressed(event) {
  if (event.target.matches("input, #story") || event.altKey || event.ctrlKey || event.metaKey)
    return;
  page.byKeyboard = true;
  if (event.key === "Escape" && page.picker) {
    page.picker.back();
    play(null);
  } else if ((event.key === "Enter" || event.key === " ") && event.target.matches("[data-id]")) {
    event.preventDefault();
    pick(event.target);
  } else if (walkFocus(event.key, [...document.querySelectorAll(TARGETS)])) event.preventDefault();
}

await loadPictures();
const redrawCloseup = watchCloseups(byId("felt"), (id) => ({
  ...page.things.get(id),
  look: page.look,
}));
byId("felt").onclick = (event) =>
  pick(aimedAt(event.target, (event.detail && page.pressedAt) || event, page.things));
byId("typed").onsubmit = (event) => {
  event.preventDefault();
  if (page.picker) play({ text: byId("typing").value });
  byId("typing").value = "";
};
addEventListener("keydown", pressed);
addEventListener("pointerdown", (pressedAt) =>
  Object.assign(page, { pressedAt, byKeyboard: false }),
);

/** `sender` takes a message for the server, and says whether it went. */
export function connect(sender) {
  send = sender;
}

// What one person sees and touches: takes the server's frames, plays them back, and draws them.

import { choices, drafting, lookingBack, status } from "./choices.js";
import { byId, h, update } from "./dom.js";
import { changedPlaces, drawFelt, pick, pointedOut, shakeDoubted, tapped } from "./felt.js";
import { fit, showChanges, showChoices, unfit } from "./fit.js";
import { Glimpses } from "./glimpses.js";
import { loadPictures, Look } from "./look.js";
import { walkFocus, withMotion } from "./motion.js";
import { isAsked, isLive, isStopped, page, play } from "./page.js";
import { drawAllMoves, introduce, openPanel } from "./panel.js";
import { Picker } from "./picker.js";
import { Playback, stepsOf } from "./playback.js";
import { Review } from "./review.js";
import { sentence } from "./sentences.js";
import { scoreSheet } from "./sheet.js";
import { shielding } from "./shields.js";
import { fortuneOf, sound } from "./sound.js";
import { drawLatest, saidAtPause, Story } from "./story.js";

const TARGETS = "#felt .can, #felt .picked, #choices button";

let [story, review, glimpses] = [null, null, null];
let lastHeld = []; // The steps of the last move that held the table, to be seen again.
let [lastDrawn, lastOffer, byKeyboard] = [null, null, false];

function arrive(frame) {
  const old = page.picker;
  page.picker = new Picker(frame.view, frame.moves, page.look);
  if (old?.view.seat === frame.view.seat && !page.sending) page.picker.continueFrom(old);
  if (frame.at !== page.state?.at && frame.view.asking !== "race") page.refusal = "";
  const { seat, waiting } = frame.view;
  const waited = page.state?.view.seat === seat && page.state.view.waiting.includes(seat);
  if (page.state && waiting.includes(seat) && !waited) sound("turn");
  Object.assign(page, { state: frame, draft: frame.draft });
  if (frame.view.result && !review) review = new Review(frame.at, showMoment);
}

function showStep(step, drawn) {
  const { opens, frame, again } = step;
  // The end is not given away while the table is still held.
  const heard = frame?.view.result ? !again && frame : !opens?.view.result && opens;
  if (heard && heard.at > page.state?.at) sound(fortuneOf(page.state.view, heard));
  if (opens?.beats.length) lastHeld = stepsOf(opens).slice(0, -1);
  if (!again) {
    story.add(step, Boolean(page.shown?.hold));
    glimpses.add(step);
    page.hinted = pointedOut(page.hinted, step.events);
    if (!frame || frame.at !== page.state?.at) {
      page.changed = changedPlaces(page.state?.view, step.view);
    }
    if (frame) arrive(frame);
  }
  page.shown = step;
  if (drawn) draw({ moved: true });
}

function showMoment(step, moment) {
  // What the move itself changed, from whichever side it is reached.
  page.changed = changedPlaces(moment.before, step.view);
  page.hinted = pointedOut([], step.events);
  const steps = stepsOf(moment);
  const told = new Story([]);
  const upTo = step.frame ? steps.length : steps.findIndex(({ view }) => view === step.view) + 1;
  for (const [index, one] of steps.slice(0, upTo).entries()) told.add(one, index > 0);
  page.shown = { ...step, latest: told.latest };
  openPanel(false);
  draw({ moved: true });
}

const playback = new Playback(showStep, ({ at }) => page.send({ type: "seen", at }));
const playing = () => (playback.held || !review ? playback : review.playback);

const tellFault = (details) =>
  notice("fault", details && "The game has run into a fault.", { bad: true, details });

const handlers = {
  hello(frame) {
    playback.clear();
    review?.playback.clear();
    const look = new Look(frame.game, frame.setup.seats);
    look.ready.then(() => draw());
    [story, review, lastHeld] = [new Story(frame.history), null, []];
    // A new name or a new connection is no reason to take a glimpse away, but another seat is.
    if (!glimpses || frame.seat !== page.hello.seat) glimpses = new Glimpses(draw);
    const fresh = { state: null, shown: null, sending: false, refusal: "", hinted: new Set() };
    Object.assign(page, { hello: frame, look }, fresh);
    introduce();
  },
  state(frame) {
    tellFault(frame.fault);
    if (frame.view) playback.add(frame);
  },
  moment: (frame) => review?.receive(frame),
  outline({ passages }) {
    if (review) review.outline = passages;
  },
  draft(frame) {
    if (frame.at !== page.state?.at) return;
    if (frame.move) play({ text: frame.move });
    else Object.assign(page, { draft: frame, refusal: "" });
  },
  accepted: () => Object.assign(page, { sending: false, refusal: "" }),
  refused({ reason, words, fault }) {
    Object.assign(page, { sending: false, refusal: words ?? reason });
    if (review) review.asked = null;
    if (fault) tellFault(fault);
  },
  why({ reason, words }) {
    page.refusal = words ?? reason;
    if (!reason) return;
    sound("miss");
    shakeDoubted();
  },
  fault: ({ fault }) => tellFault(fault),
  present: ({ seats }) => Object.assign(page, { present: new Set(seats) }),
};

/** `sender` takes a message for the server, and says whether it went. */
export function connect(sender) {
  page.send = sender;
}

/** Takes every frame from the server, and ignores those that are not about the game. */
export function receive(frame) {
  if (!Object.hasOwn(handlers, frame.type)) return;
  handlers[frame.type](frame);
  if (!frame.view) draw();
}

/**
 * Says something in sight until it is called again with that key and no content. While a notice
 * that `stops` stands, nobody is asked to move. `details` is text to be shown as it is.
 */
export function notice(key, content, { stops = false, bad = false, details = "" } = {}) {
  if (!content && !page.notices.has(key)) return;
  const kind = `div.notice${bad ? ".bad" : ""}${stops ? ".stops" : ""}`;
  const element = h(kind, null, content, details && h("pre", null, details));
  if (content) page.notices.set(key, { element, stops });
  else page.notices.delete(key);
  const elements = [...page.notices.values()].map((one) => one.element);
  draw({ first: () => byId("notices").replaceChildren(...elements) });
}

export function refuse(reason) {
  page.refusal = reason;
  draw();
}

/** New names, or new kinds of player. */
export function seats(sitters) {
  if (!page.look) return;
  page.look.sitters = sitters;
  story.isStale = true;
  draw();
}

/** A few words beside a seat's name, until it is called with that key and no text. */
export function tag(seat, key, text) {
  if (text) page.tags.set(`${seat} ${key}`, { seat, text });
  else if (!page.tags.delete(`${seat} ${key}`)) return;
  draw();
}

/** Resolves once all that was received has been played back, and its glimpses are gone. */
export async function settled() {
  await playback.settled();
  await glimpses?.gone;
  if (playback.held) await settled();
}

function drawPause() {
  const { hold } = page.shown;
  const { held } = playing();
  const pause = byId("pause");
  const skip = h(
    "button.quiet",
    { "aria-label": "Continue" },
    h("span.long", null, "Continue "),
    "▸",
  );
  const lines = saidAtPause(page.shown).map(({ kind, words }) =>
    h(`p.${kind}`, null, sentence(words)),
  );
  update(pause, hold && [lines.length > 0 && h("div", null, lines), held && skip]);
  byId("bar").dataset.hold = hold ?? "";
  const timer = byId("timer");
  if (timer.held === held) return;
  timer.held = held;
  for (const running of timer.getAnimations()) running.cancel();
  if (held?.hold && held.lasts < Infinity)
    timer.animate({ scale: ["1 1", "0 1"] }, 1000 * held.lasts);
}

function drawBar() {
  const { shown, picker, draft, state } = page;
  const ask = (picked) => page.send({ type: "draft", picked });
  const offered = () =>
    draft ? drafting(draft, picker, ask, draw) : choices(picker, state.prompts, play);
  drawPause();
  const quiet = shown.hold || (isStopped() && !shown.view.result);
  const past = review && !shown.view.result;
  update(byId("status"), !quiet && (past ? lookingBack : status)(shown));
  update(byId("choices"), isAsked() && offered());
  update(byId("review"), review?.buttons());
}

function drawTable() {
  const { hello, look, shown } = page;
  const { view } = shown;
  const asked = isAsked();
  document.title = `${asked ? "▸ " : ""}${hello.game.name}`;
  Object.assign(document.body.dataset, { asked: asked && !page.sending });
  if (page.state) document.body.dataset.at = review?.at ?? page.state.at;
  drawFelt(glimpses.during(shown));
  update(byId("scores"), !view.result && scoreSheet(view, look));
  // While a pause holds, its words stand in the bar.
  const isRead = ({ id }) => saidAtPause(shown).some((one) => one.id === id);
  const latest = shown.again && shown.hold ? shown.passages : (shown.latest ?? story.latest);
  drawLatest(latest.filter((passage) => !isRead(passage)));
  byId("again").hidden = !lastHeld.length || !isLive() || Boolean(review) || view.asking === "race";
  drawBar();
  story.draw(review?.outline.length ? review : undefined);
  drawAllMoves();
  fit(!view.result);
  // In a race one is asked throughout, while the choices move to another zone.
  const offer = asked && (document.querySelector("#felt .zone:has(.can)")?.dataset.id ?? "");
  if (asked && offer !== lastOffer) showChoices();
  if (shown !== lastDrawn && view.result) byId("result").scrollIntoView({ block: "nearest" });
  if (shown !== lastDrawn && shown.hold) showChanges(page.changed);
  [lastOffer, lastDrawn] = [offer, shown];
}

/** `first` changes the page beforehand, and `moved` lets pieces glide. */
function draw({ first, moved } = {}) {
  const all = () =>
    shielding(() => {
      first?.();
      update(byId("refusal"), sentence(page.refusal));
      if (page.shown) drawTable();
    });
  if (moved) withMotion(byId("felt"), all);
  else all();
  const lost =
    document.activeElement === document.body || document.activeElement.matches("#felt :not(.can)");
  if (byKeyboard && isAsked() && lost && !page.picker.gathered.length) {
    document.querySelector("#felt .can, #choices button")?.focus();
  }
}

function pressed(event) {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  if (target.closest("input, select, dialog") || altKey || ctrlKey || metaKey) return;
  byKeyboard = true;
  const takes = (key === "Enter" || key === " ") && !target.closest("button, a, summary");
  if ((takes || key === "Escape") && playing().skip()) event.preventDefault();
  else if (review?.press(key)) event.preventDefault();
  else if (key === "Escape" && isLive()) {
    page.picker.back();
    play(null);
  } else if (takes && target.matches("[data-id]")) {
    event.preventDefault();
    pick(target);
  } else if (!target.closest("#story") && walkFocus(key, [...document.querySelectorAll(TARGETS)])) {
    event.preventDefault();
  }
}

await loadPictures();
page.draw = draw;
byId("felt").onclick = (event) => playing().skip() || tapped(event);
byId("pause").onclick = () => playing().skip();
byId("again").onclick = () => playback.again(lastHeld, page.shown);
addEventListener("keydown", pressed);
addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("resize", () => {
  lastOffer = null;
  draw({ first: unfit });
});

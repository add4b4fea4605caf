// The first page: pick a game, and set up a table.

import { deafAtFirst } from "./dialogs.js";
import { byId, capital, h, range, update } from "./dom.js";
import * as hosting from "./hosting.js";
import { watchMyTables } from "./mytables.js";
import { duration } from "./people.js";
import { group, select, Settings } from "./options.js";

const LOOK_AGAIN_AFTER = 1000;
const PREFERRED_BOTS = ["normal", "greedy"];
const CLOCKS = [0, 15, 30, 60, 120, 300];
// No bot can be called these, since a colon begins its settings.
const [HERE, INVITED] = [":here", ":invited"];
const PEOPLE = { [HERE]: "Someone here", [INVITED]: "A guest" };

let games = [];
let settings = null;
let seats = [];
const pace = { clock: 0, forced: false };
let message = "";
let revision = null; // Of the rules as they were first read.
let unreachable = false;

function fail(error) {
  message = error.message;
  draw();
}

function seat(count) {
  const { bots } = settings.form;
  const bot = PREFERRED_BOTS.find((name) => bots.includes(name)) ?? bots[0];
  const usual = (index) => (index ? { who: bot, name: "" } : { who: HERE, name: hosting.myName() });
  const known = (sitter) => sitter && [HERE, INVITED, ...bots].includes(sitter.who);
  seats = range(count).map((index) => (known(seats[index]) ? seats[index] : usual(index)));
}

/** What went wrong under other rules or other choices is no longer news. */
async function follow(refreshing) {
  const asked = settings;
  if (refreshing && !(await refreshing) && !unreachable) return;
  if (asked !== settings) return;
  [message, unreachable] = ["", false];
  const { form } = settings;
  games = games.map((card) => (card.key === form?.key ? form : card));
  if (form && !form.problem) {
    revision ??= form.revision;
    seat(Math.max(form.seats[0], Math.min(form.seats[1], seats.length || 2)));
  }
  draw();
}

async function choose(game) {
  settings = new Settings({ game }, (refreshing) => follow(refreshing).catch(fail));
  [message, revision] = ["", null];
  draw();
  await follow(settings.refresh()).catch(fail);
  byId("setup").focus({ preventScroll: true });
  // On a phone the form lies under the games, and comes up under the finger.
  if (getComputedStyle(byId("setup")).position === "static") {
    deafAtFirst(byId("setup"));
    byId("setup").scrollIntoView();
  }
}

function seatField(sitter, index) {
  const name = `P${index + 1}`;
  const change = (who) => {
    if (sitter.who === HERE && sitter.name === hosting.myName()) sitter.name = "";
    sitter.who = who;
    follow();
  };
  const invited = sitter.who === INVITED;
  const wording = (who) => PEOPLE[who] ?? `Bot: ${who}`;
  return h(
    "div.sitter",
    null,
    h("b", null, name),
    select(
      `Who sits at ${name}`,
      [HERE, INVITED, ...settings.form.bots],
      sitter.who,
      change,
      wording,
    ),
    h("input", {
      "aria-label": `Name of ${name}`,
      placeholder: invited ? "By invitation" : "Name",
      disabled: invited,
      maxlength: hosting.LONGEST_NAME,
      value: invited ? "" : sitter.name,
      "data-value": invited ? "" : sitter.name,
      oninput: ({ target }) => (sitter.name = target.value),
    }),
  );
}

function seatingAdvice() {
  const count = (who) => seats.filter((sitter) => sitter.who === who).length;
  return [
    count(HERE) > 1 && "Those who are here share this screen. ",
    count(INVITED) > 0 && "You get one link and a QR code for all guests.",
    count(HERE) < 2 && !count(INVITED) && "To play with people, seat someone here, or a guest.",
  ];
}

function sitterOf({ who, name }) {
  if (who === INVITED) return { kind: "human", sits: "invited" };
  return who === HERE ? { kind: "human", sits: "here", name } : { kind: who, name };
}

function start(event) {
  event.preventDefault();
  const { game, variants, options, form } = settings;
  const setup = { game, variants, options, seats: seats.map(sitterOf), ...pace };
  hosting.rememberName(seats.find(({ who }) => who === HERE)?.name ?? "");
  hosting
    .leaveFor(async () => hosting.addressOf(await hosting.openTable(setup, form.name)))
    .catch(fail);
}

function paceFields() {
  const wording = (seconds) => (seconds ? `${duration(seconds)} a move` : "None");
  const tick = ({ target }) => (pace.forced = target.checked);
  return [
    h(
      "label",
      null,
      h("b", null, "Clock"),
      select("Clock", CLOCKS, pace.clock, (seconds) => (pace.clock = seconds), wording),
      h("span.about", null, "At its end, a bot moves."),
    ),
    h(
      "label",
      null,
      h("input", { type: "checkbox", checked: pace.forced, onchange: tick }),
      h("b", null, "Forced moves play themselves"),
    ),
  ];
}

function drawProblem(form) {
  return [
    h(
      "div.notice.bad",
      { role: "alert" },
      h("b", null, "These rules have mistakes. Mend them and save."),
      h("pre", null, form.problem),
    ),
    settings.variants.length > 0 &&
      h("button", { onclick: () => choose(form.key) }, "Go back to no variants"),
  ];
}

function drawForm(form) {
  const title = [h("h2", null, form.name), h("p", null, form.about)];
  if (form.problem) return [title, drawProblem(form)];
  const [fewest, most] = form.seats;
  const counts = range(most - fewest + 1).map((index) => fewest + index);
  const recount = (count) => {
    seat(count);
    follow();
  };
  const news = "The rules have changed. A new table gets the new ones.";
  return h(
    "form",
    { onsubmit: start },
    title,
    h("div.notice", { role: "status", hidden: revision === form.revision }, news),
    settings.fields(),
    group("Seats", [
      counts.length > 1 &&
        h("label", null, h("b", null, "Players"), select("Players", counts, seats.length, recount)),
      seats.map(seatField),
      h("p.about", null, seatingAdvice()),
    ]),
    group("Pace", paceFields()),
    h("button", { type: "submit" }, "Open the table"),
  );
}

function drawCard({ key, name, players, about }) {
  const pressed = String(key === settings?.game);
  return h(
    "button.game",
    { "data-game": key, "aria-pressed": pressed, onclick: () => choose(key) },
    h("b", null, name),
    h("span.tag", null, players && `${players} ${players === "1" ? "player" : "players"}`),
    h("span.about", null, about),
  );
}

let drawnShape;

function draw() {
  update(byId("games"), games.map(drawCard));
  if (settings?.shape !== drawnShape) byId("form").replaceChildren();
  drawnShape = settings?.shape;
  const waiting = h("p.about", null, settings ? "Reading the rules…" : "Pick a game.");
  update(byId("form"), settings?.form ? drawForm(settings.form) : waiting);
  const isNews = message && capital(message) !== byId("message").textContent;
  update(byId("message"), capital(message));
  if (isNews) byId("message").scrollIntoView({ block: "nearest" });
}

async function look() {
  if (!games.length) {
    games = await hosting.request("/api/games");
    games.sort((one, other) => one.name.localeCompare(other.name));
    [message, unreachable] = ["", false];
    draw();
    if (games.length === 1) await choose(games[0].key);
  } else if (settings && !document.hidden) await follow(settings.refresh());
}

async function keepLooking() {
  await look().catch((error) => {
    unreachable = true;
    fail(error);
  });
  setTimeout(keepLooking, LOOK_AGAIN_AFTER);
}

watchMyTables();
keepLooking();

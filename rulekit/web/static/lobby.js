// The first page: pick a game, set up a table, and hand out its links.

import { byId, capital, h, range, spoken, update } from "./dom.js";
import { closeTable, hosted, openTable, request } from "./hosting.js";

const LOOK_AGAIN_AFTER = 1000;
const LONGEST_NAME = 24;
const PREFERRED_BOTS = ["normal", "greedy"];
const ONLY_HERE =
  " These links work only on this computer. For other devices, serve with --host 0.0.0.0" +
  " and open this page by the computer's name or network address.";

let games = [];
let form = null; // What the server says can be chosen.
let setup = null; // What has been chosen.
let message = "";
let changed = false;
let unreachable = false;

function fail(error) {
  message = error.message;
  draw();
}

async function refresh() {
  const { game, variants } = setup;
  const query = new URLSearchParams(variants.map((name) => ["variant", name]));
  let fresh;
  try {
    fresh = await request(`/api/games/${encodeURIComponent(game)}?${query}`);
  } catch (error) {
    if (error.status !== 400 || !variants.length) throw error;
    setup.variants = []; // A variant has gone from the file.
    return refresh();
  }
  if (game !== setup.game || variants !== setup.variants) return;
  if (JSON.stringify(fresh) === JSON.stringify(form) && !unreachable) return;
  if (unreachable) [message, unreachable] = ["", false];
  changed ||= form?.key === fresh.key && form.revision !== fresh.revision;
  form = fresh;
  games = games.map((card) => (card.key === form.key ? form : card));
  if (!form.problem) {
    seat(Math.max(form.seats[0], Math.min(form.seats[1], setup.seats.length || 2)));
    const known = ([name]) => form.options.some((option) => option.name === name);
    setup.options = Object.fromEntries(Object.entries(setup.options).filter(known));
  }
  draw();
}

function seat(count) {
  const bot = PREFERRED_BOTS.find((name) => form.bots.includes(name)) ?? form.bots[0];
  setup.seats = range(count).map(
    (index) => setup.seats[index] ?? { kind: index ? bot : "human", name: "" },
  );
}

async function choose(key) {
  [setup, form, message, changed] = [
    { game: key, variants: [], options: {}, seats: [] },
    null,
    "",
    false,
  ];
  draw();
  await refresh().catch(fail);
  byId("setup").focus();
}

function select(label, values, chosen, onchange, wording = spoken) {
  const options = values.map((value) =>
    h("option", { selected: value === chosen }, wording(value)),
  );
  return h(
    "select",
    { "aria-label": label, onchange: ({ target }) => onchange(values[target.selectedIndex]) },
    options,
  );
}

function variantField({ name, about }) {
  const onchange = ({ target }) => {
    setup.variants = target.checked
      ? [...setup.variants, name]
      : setup.variants.filter((other) => other !== name);
    refresh().catch(fail);
  };
  const box = h("input", {
    type: "checkbox",
    name,
    checked: setup.variants.includes(name),
    onchange,
  });
  return h("label", null, box, h("b", null, name), h("span.about", null, about));
}

function optionField({ name, value, choices, allowed, help }) {
  const set = (to) => (setup.options = { ...setup.options, [name]: to });
  const chosen = Object.hasOwn(setup.options, name) ? setup.options[name] : value;
  const [, min, max] = /^(-?\d+)\.\.(-?\d+)$/.exec(allowed) ?? [];
  const field = choices
    ? select(spoken(name), choices, chosen, set)
    : h("input", {
        type: "number",
        name,
        value: chosen,
        min,
        max,
        required: true,
        oninput: ({ target }) => set(target.value),
      });
  return h("label", null, h("b", null, spoken(name)), field, h("span.about", null, help));
}

function seatField(sitter, index) {
  const name = `P${index + 1}`;
  const wording = (kind) => (kind === "human" ? "A person" : `Bot: ${kind}`);
  const oninput = ({ target }) => (sitter.name = target.value);
  return h(
    "div.sitter",
    null,
    h("b", null, name),
    select(
      `Who sits at ${name}`,
      ["human", ...form.bots],
      sitter.kind,
      (kind) => (sitter.kind = kind),
      wording,
    ),
    h("input", {
      "aria-label": `Name of ${name}`,
      placeholder: "Name",
      maxlength: LONGEST_NAME,
      value: sitter.name,
      oninput,
    }),
  );
}

async function start(event) {
  event.preventDefault();
  try {
    const link = await openTable(setup, form.name);
    if (link) return location.assign(`/t/${link}`);
    [message, changed] = ["", false];
    draw();
    byId("tables").focus();
  } catch (error) {
    fail(error);
  }
}

function drawForm() {
  const title = [h("h2", null, form.name), h("p", null, form.about)];
  if (form.problem) {
    const undo = () => choose(form.key);
    return [
      title,
      h(
        "div.notice.bad",
        { role: "alert" },
        h("b", null, "These rules have mistakes. Mend them and save."),
        h("pre", null, form.problem),
      ),
      setup.variants.length > 0 && h("button", { onclick: undo }, "Go back to no variants"),
    ];
  }
  const [fewest, most] = form.seats;
  const counts = range(most - fewest + 1).map((index) => fewest + index);
  const group = (legend, fields) =>
    fields.length > 0 && h("fieldset", null, h("legend", null, legend), fields);
  const recount = (count) => {
    seat(count);
    draw();
  };
  return h(
    "form",
    { onsubmit: start },
    title,
    changed &&
      h("div.notice", { role: "status" }, "The rules have changed. A new table gets the new ones."),
    group("Variants", form.variants.map(variantField)),
    group("Options", form.options.map(optionField)),
    group("Seats", [
      counts.length > 1 &&
        h(
          "label",
          null,
          h("b", null, "Players"),
          select("Players", counts, setup.seats.length, recount),
        ),
      setup.seats.map(seatField),
    ]),
    h("button", { type: "submit" }, "Open the table"),
  );
}

function invitation(label, link) {
  const address = `${location.origin}/t/${link}`;
  const field = h("input", { readonly: true, value: address, "aria-label": `Link for ${label}` });
  const copy = async ({ target }) => {
    target.previousSibling.select();
    // Without HTTPS there is no clipboard to ask, except on this computer.
    const copied = await (navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    if (copied) target.textContent = "Copied";
  };
  return h(
    "li",
    null,
    h("a", { href: address, target: "_blank" }, label),
    field,
    h("button.quiet", { onclick: copy }, "Copy"),
  );
}

function drawTable(table) {
  const close = () => {
    if (confirm("Close this table for everyone, and delete its record?"))
      closeTable(table.host).then(draw, fail);
  };
  const opened = new Date(table.opened).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return h(
    "article.sheet",
    null,
    h(
      "header",
      null,
      h("h3", null, table.title),
      h("span.about", null, opened),
      h("button.quiet", { onclick: close }, "Close"),
    ),
    h(
      "ul",
      null,
      table.links.map(
        (link, index) => link && invitation(table.seats[index].name || `P${index + 1}`, link),
      ),
      invitation("Spectators", table.watch),
    ),
  );
}

function drawCard({ key, name, players, about }) {
  return h(
    "button.game",
    { "data-game": key, "aria-pressed": String(key === setup?.game), onclick: () => choose(key) },
    h("b", null, name),
    h("span.tag", null, players && `${players} ${players === "1" ? "player" : "players"}`),
    h("span.about", null, about),
  );
}

let drawnForm = "";

function draw() {
  const tables = hosted();
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const advice =
    "Give each person their own link. Whoever has a link plays that seat and sees its secrets.";
  update(byId("games"), games.map(drawCard));
  update(
    byId("tables"),
    tables.length > 0 && [
      h("h2", null, "Your tables"),
      h("p", null, advice, local && ONLY_HERE),
      tables.map(drawTable),
    ],
  );
  update(byId("message"), capital(message));
  // A field that was typed in ignores its attributes, so another set of fields starts afresh.
  const fields = JSON.stringify([
    form?.key,
    form?.options?.map(({ name }) => name),
    form?.variants,
  ]);
  if (fields !== drawnForm) byId("form").replaceChildren();
  drawnForm = fields;
  update(
    byId("form"),
    form ? drawForm() : h("p.about", null, setup ? "Reading the rules…" : "Pick a game."),
  );
}

async function keepLooking() {
  if (setup && !document.hidden) {
    await refresh().catch((error) => {
      unreachable = true;
      fail(error);
    });
  }
  setTimeout(keepLooking, LOOK_AGAIN_AFTER);
}

try {
  games = await request("/api/games");
  draw();
  if (games.length === 1) await choose(games[0].key);
  keepLooking();
} catch (error) {
  fail(error);
}

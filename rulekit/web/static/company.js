// Who is at the table, and what can be done about a seat.

import { confirmed, openDialog } from "./dialogs.js";
import { byId, capital, h, update } from "./dom.js";
import { LONGEST_NAME, myTable, rememberName } from "./hosting.js";
import { findAddresses, linkField, linkTo, showInvitation } from "./invitation.js";
import { badge, called } from "./people.js";
import { hostSecret, isPerson, shell } from "./shell.js";
import * as stage from "./stage.js";

const STAND_IN = "normal";
const TWO_PEOPLE =
  "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M3 20c0-8 12-8 12 0M16 5a3 3 0 0 1 0 6m2 3.5q3 1.5 3 5.5";
const tags = new Map();
let players = null;
let invitation = null;
let refusal = "";
let freeBefore = null;

const invite = () => shell.present.invite ?? myTable(shell.present.watch)?.invite;

function send(message) {
  refusal = "";
  shell.send(message);
}

/** A refusal on the table would lie behind the box. */
export function refused({ reason }) {
  if (players?.box.open) refusal = reason;
}

function standing(seat) {
  const { sitters, free, resigned, seats, mine } = shell.present;
  if (resigned.includes(seat)) return "resigned";
  if (free.includes(seat)) return "free";
  if (sitters[seat].kind !== "human") return `bot: ${sitters[seat].kind}`;
  if (mine.includes(seat)) return mine.length > 1 ? "this screen" : "you";
  return seats.includes(seat) ? "here" : "away";
}

async function resign(seat) {
  const text = "You cannot come back. If others still have a game to play, a bot takes the seat.";
  const title =
    shell.present.mine.length > 1 ? `${called(shell.present.sitters, seat)} resigns?` : "Resign?";
  if (!(await confirmed(title, text, "Resign"))) return;
  send({ type: "resign", for: seat });
  players?.close();
}

async function vacate(seat) {
  const text = "Its link stops working. Whoever takes the seat next sees its secrets.";
  const title = `Offer the seat of ${called(shell.present.sitters, seat)}?`;
  if (!(await confirmed(title, text, "Offer the seat"))) return;
  send({ type: "vacate", for: seat, host: hostSecret() });
  players?.close();
}

export const handOver = (seat, by) => send({ type: "takeover", for: seat, by, host: hostSecret() });

function actions(seat) {
  const { mine, seats, free, resigned, over } = shell.present;
  const button = (label, onclick) => h("button.quiet", { onclick }, label);
  if (over || resigned.includes(seat)) return [];
  const toBot = isPerson(seat) && button("Let a bot play", () => handOver(seat, STAND_IN));
  if (mine.includes(seat)) {
    const back = button("Take the seat back", () => handOver(seat, "human"));
    return [toBot || back, button("Resign", () => resign(seat))];
  }
  if (!hostSecret() || seats.includes(seat)) return [];
  return [toBot, !free.includes(seat) && button("Offer the seat", () => vacate(seat))];
}

function nameField(seat) {
  const { sitters, mine } = shell.present;
  const onchange = ({ target }) => {
    if (seat === mine[0]) rememberName(target.value);
    send({ type: "name", for: seat, name: target.value });
  };
  const naming = { "aria-label": `Name of P${seat + 1}`, placeholder: `P${seat + 1}` };
  return h("input.called", {
    ...naming,
    value: sitters[seat].name,
    maxlength: LONGEST_NAME,
    onchange,
  });
}

function drawSeats(withActions) {
  const { sitters, mine, over, resigned } = shell.present;
  const row = (sitter, seat) =>
    h(
      "li",
      null,
      badge(sitter),
      withActions && mine.includes(seat) && !over && !resigned.includes(seat)
        ? nameField(seat)
        : h("span.called", null, called(sitters, seat)),
      h("span.about", null, standing(seat)),
      withActions && h("div.buttons", null, actions(seat)),
    );
  return h("ul.sitters", null, sitters.map(row));
}

function showPlayers() {
  refusal = "";
  const { mine, watch } = shell.present;
  const address = (link) => linkTo(`/t/${link}`);
  players = openDialog("Players", () => [
    drawSeats(true),
    h("p.reason", { role: "alert" }, capital(refusal)),
    h("p.about", null, "For spectators, who see no secrets:"),
    linkField("Link for spectators", address(watch)),
    mine.length > 0 && [
      h("p.about", null, "To go on at another device. Whoever has this link plays as you:"),
      linkField("Your own link", address(shell.link)),
    ],
  ]);
  findAddresses().then(players.draw);
}

function inviteGuests() {
  if (!invitation?.box.open) invitation = showInvitation(invite(), () => drawSeats(false));
}

export function freeSeats() {
  const { length } = shell.present.free;
  if (!length || shell.trouble || shell.isPane) return null;
  const text = length > 1 ? `${length} seats are still free.` : "A seat is still free.";
  return [text, invite() && h("button", { onclick: inviteGuests }, "Invite")];
}

/** The host is shown the invitation when seats come free, until all are taken. */
function followFreeSeats() {
  const { free } = shell.present;
  if (!free.length) invitation?.close();
  else if (free.length > (freeBefore ?? 0) && hostSecret() && invite()) inviteGuests();
  freeBefore = free.length;
}

export function viewpoints() {
  const { sitters } = shell.present;
  const onchange = ({ target }) =>
    send({ type: "look", for: target.value === "" ? null : Number(target.value) });
  const options = sitters.map((_, seat) =>
    h("option", { value: seat }, `As ${called(sitters, seat)}`),
  );
  const all = [h("option", { value: "" }, "As a spectator"), options];
  return h(
    "select",
    { "aria-label": "Whose view", "data-value": shell.hello.seat ?? "", onchange },
    all,
  );
}

export function draw() {
  const { uploaded, sitters } = shell.present;
  if (shell.isPane) return;
  if (!shell.closed) followFreeSeats();
  players?.draw();
  invitation?.draw();
  const icon = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: TWO_PEOPLE }));
  const opener = { "aria-label": "Players", onclick: showPlayers };
  const tool = h("button.tool", opener, icon, h("span.long", null, "Players"));
  update(byId("tools"), !shell.closed && !uploaded && tool);
  sitters.forEach((_, seat) => {
    const word = standing(seat);
    const tag = { free: "free seat", resigned: word }[word];
    if (tags.get(seat) !== tag) stage.tag(seat, "standing", tag);
    tags.set(seat, tag);
  });
}

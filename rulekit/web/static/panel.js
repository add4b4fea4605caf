// What stands around the table: its name, the rules, the switches, and the list of all moves.

import { byId, capital, h, spoken, update } from "./dom.js";
import { isLive, page, play } from "./page.js";
import { drawRules } from "./rules.js";
import { choose, setting } from "./settings.js";
import { sound, soundIsOn } from "./sound.js";

const MOST_BUTTONS = 200;

export function introduce() {
  const { name, variants, options } = page.hello.game;
  const chosen = [
    ...variants.map(({ name, about }) => ({ text: spoken(name), about })),
    ...options.map(({ name, value, help }) => ({
      text: `${spoken(name)}: ${spoken(value)}`,
      about: help,
    })),
  ];
  update(byId("title"), name);
  update(byId("chosen"), chosen.map(({ text }) => text).join(" · "));
  const explained = ({ text, about }) =>
    h("li", null, h("b", null, capital(text)), about && `. ${about}`);
  update(
    byId("about"),
    chosen.length > 0 && h("ul.chosen", { "aria-label": "At this table" }, chosen.map(explained)),
    drawRules(page.hello.game.rules, page.look),
  );
}

export function drawAllMoves() {
  const listed = byId("moves").closest("details").open && isLive();
  const { moves, unlisted } = listed ? page.state : { moves: [], unlisted: 0 };
  const more = Math.max(0, moves.length - MOST_BUTTONS) + unlisted;
  const button = (move) => h("button.quiet", { onclick: () => play(move) }, move.text);
  update(
    byId("moves"),
    moves.slice(0, MOST_BUTTONS).map(button),
    more > 0 && h("p", null, `Type any of ${more} more.`),
  );
}

/** On a narrow screen the panel lies over the table, and only while it is wanted. */
export function openPanel(open) {
  document.body.classList.toggle("with-panel", open);
  byId("panel-switch").setAttribute("aria-expanded", open);
  const log = byId("story");
  const line = log.querySelector(".lit") ?? log.lastElementChild;
  if (open && line)
    log.scrollTop += line.getBoundingClientRect().top - log.getBoundingClientRect().top;
}

const showSound = () => byId("sound").setAttribute("aria-pressed", soundIsOn());

showSound();
byId("sound").onclick = () => {
  choose("sound", soundIsOn() ? "off" : "on");
  showSound();
  sound("turn");
};
byId("pauses").value = setting("pauses", "timed");
byId("pauses").onchange = ({ target }) => choose("pauses", target.value);
byId("panel-switch").onclick = () => openPanel(!document.body.matches(".with-panel"));
byId("help").onclick = () => byId("how").showModal();
// A listener, since a handler that gave `false` would cancel the clicks on its button and links.
byId("how").addEventListener("click", ({ target }) => target === byId("how") && target.close());
byId("moves").closest("details").ontoggle = drawAllMoves;
byId("typed").onsubmit = (event) => {
  event.preventDefault();
  if (isLive()) play({ text: byId("typing").value });
  byId("typing").value = "";
};

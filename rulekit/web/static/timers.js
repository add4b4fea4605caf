// The clock, and the countdown before a race. The server keeps both: this only shows them.

import { closeDialogs } from "./dialogs.js";
import { byId, h, update } from "./dom.js";
import { listed } from "./people.js";
import { shell } from "./shell.js";
import * as stage from "./stage.js";

const COUNTED = 3;
const HURRY = 10;
const TICK = 200;
let ticking = null;
const shown = new Map();

const secondsTo = (time) =>
  Math.max(0, Math.ceil(time - shell.present.now - (performance.now() - shell.heardAt) / 1000));

function onChange(key, value, show) {
  if (shown.get(key) !== value) show(value);
  shown.set(key, value);
}

function drawRace() {
  const { race, sitters, screen, mine } = shell.trouble ? {} : shell.present;
  const waits = race && screen?.is !== "split";
  const missing = race?.missing.filter((seat) => !mine.includes(seat)) ?? [];
  const words = missing.length ? `The race waits for ${listed(sitters, missing)}.` : "Get ready…";
  onChange("race", waits ? words : null, (text) => stage.notice("race", text, { stops: true }));
  const left = race?.starts ? Math.max(1, secondsTo(race.starts)) : Infinity;
  // Whoever was reading the rules meanwhile would miss the start.
  onChange("starting", left <= COUNTED, (starting) => starting && closeDialogs());
  onChange("countdown", waits && left <= COUNTED && left, (number) => {
    byId("countdown").hidden = !number;
    byId("countdown").replaceChildren(number ? h("b", null, number) : "");
  });
}

function drawClocks() {
  const { clock, sitters, screen } = shell.present;
  const holder = screen?.is === "covered" ? screen.next : shell.state?.view?.seat;
  const leftTo = (seat) =>
    shell.trouble || !clock?.ends[seat]
      ? null
      : Math.min(clock.seconds, secondsTo(clock.ends[seat]));
  const time = (left) => `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const face = (left) => h(`b${left <= HURRY ? ".hurry" : ""}`, null, time(left));
  sitters.forEach((_, seat) => {
    const others = seat === holder ? null : leftTo(seat);
    onChange(seat, others, (left) => stage.tag(seat, "clock", left === null ? null : time(left)));
  });
  onChange("own", leftTo(holder), (left) => update(byId("clock"), left !== null && face(left)));
}

export function draw() {
  const { race, clock } = shell.present;
  drawRace();
  drawClocks();
  clearTimeout(ticking);
  if (race || clock) ticking = setTimeout(draw, TICK);
}

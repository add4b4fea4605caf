// Keeps a tap from meaning what nobody chose. For a moment, an unseen shield covers the spot that
// was just tapped, and whatever has just moved to where a finger may be on its way.

import { byId, grouped, h } from "./dom.js";

const DOUBLE_TAP_LASTS = 450;
const TIME_TO_NOTICE = 300;
const REACH = { mouse: 8, finger: 26 };
// A picked card rises, and is still the card that was aimed at.
const NUDGE = 12;
const THINGS = "#felt [data-id]:is(.piece, .site, .can), main button:not([data-repeats])";
const LIVE = ".can, .picked, button";
// A box and the cover go at the first tap, and leave the table under the second.
const LEADING_TO_THE_TABLE = "main, dialog, #cover";

let press = null; // Where the pointer went down, and whether a shield has met it since.
let fresh = []; // What has lately moved, and when.

const inside = ({ x, y }, { left, top, right, bottom }) =>
  x >= left && x <= right && y >= top && y <= bottom;

function raise(box, lasts) {
  const { left, top, width, height } = box;
  const sides = Object.entries({ left, top, width, height }).map(([key, n]) => [key, `${n}px`]);
  const shield = h("div", { style: Object.fromEntries(sides) });
  byId("shields").append(shield);
  setTimeout(() => shield.remove(), lasts);
  if (press && inside(press, box)) press.spoilt = true;
}

function nameOf(element) {
  if (element.matches("button")) return element.textContent;
  return element.matches(".piece") ? element.getAttribute("aria-label") : element.dataset.id;
}

const survey = () =>
  [...document.querySelectorAll(THINGS)].map((element) => {
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    return { element, name: nameOf(element), box, x, y };
  });

const same = (a, b) => a.name === b.name && Math.hypot(a.x - b.x, a.y - b.y) <= NUDGE;

/** Draws, and then shields all that can be chosen and was not there a moment ago. */
export function shielding(draw) {
  const before = grouped(survey(), ({ name }) => name);
  draw();
  if (!before.size) return;
  const now = performance.now();
  fresh = fresh.filter(({ since }) => now - since < TIME_TO_NOTICE);
  for (const thing of survey()) {
    const stayed = before.get(thing.name)?.some((old) => same(old, thing));
    // A card may move first, and be on offer only with the next frame.
    const moved = stayed ? fresh.find((old) => same(old, thing)) : { ...thing, since: now };
    if (!stayed) fresh.push(moved);
    if (moved && !moved.shielded && thing.element.matches(LIVE)) {
      moved.shielded = true;
      raise(thing.box, moved.since + TIME_TO_NOTICE - now);
    }
  }
}

function clicked(event) {
  const [down, { target }] = [press, event];
  press = null;
  if (!down || !event.detail) return;
  if (down.spoilt && target.closest("main, #shields")) {
    event.stopPropagation();
    event.preventDefault();
  } else if (target.closest(LEADING_TO_THE_TABLE) && !target.closest("[data-repeats], input, summary, a")) {
    const reach = down.byMouse ? REACH.mouse : REACH.finger;
    raise(new DOMRect(down.x - reach, down.y - reach, 2 * reach, 2 * reach), DOUBLE_TAP_LASTS);
  }
}

function pressed({ x, y, pointerType }) {
  // A browser may move a finger's press off a shield, onto a button beside it.
  const boxes = [...byId("shields").children].map((shield) => shield.getBoundingClientRect());
  const spoilt = boxes.some((box) => inside({ x, y }, box));
  press = { x, y, spoilt, byMouse: pointerType === "mouse" };
}

// The tap that led here from another of the server's pages may be the first of two.
if (document.referrer) {
  raise(new DOMRect(0, 0, innerWidth, innerHeight), DOUBLE_TAP_LASTS - performance.now());
}
addEventListener("pointerdown", pressed, { capture: true });
addEventListener("pointercancel", () => (press = null), { capture: true });
addEventListener("click", clicked, { capture: true });
// A key that is held down would make move after move.
addEventListener(
  "keydown",
  (event) => {
    if (!event.repeat || !["Enter", " "].includes(event.key)) return;
    if (event.target.matches("input, [data-repeats]")) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);

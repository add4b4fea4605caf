// Keeps what matters in sight. Until the window changes, pieces only ever shrink and the bar only
// ever grows, so that the table does not breathe from move to move.

import { byId } from "./dom.js";

const SCALES = [1.3, 1.15, 1, 0.92, 0.85, 0.78, 0.72];
// On a narrower screen, larger pieces would only wrap.
const WIDE = 992;
// The share of the window's height that the bar keeps once it has needed it.
const MOST_KEPT_BY_THE_BAR = 0.14;

let [shrunk, barHeight] = [null, 0];

const box = (element) => element.getBoundingClientRect();

function needed(felt) {
  // The cards of a spread are remembered by where they lie, so nothing else may resize them.
  if (felt.querySelector(".with-spread")) return ".main";
  return `.main, .shared > *, .own, ${SCALES[shrunk] > 1 ? ".seat" : ".abreast .seat"}`;
}

function overflows(felt) {
  const edge = box(felt).bottom - felt.scrollTop + 1;
  return [...felt.querySelectorAll(needed(felt))].some((element) => box(element).bottom > edge);
}

/** Whether a hand or a track has been broken into rows. */
function wraps(felt) {
  const isBroken = ({ children }) =>
    children.length > 1 && box(children[children.length - 1]).top >= box(children[0]).bottom;
  return [...felt.querySelectorAll(".own .hand > .row, .shared .track .cells")].some(isBroken);
}

function scale(index) {
  shrunk = index;
  document.body.style.setProperty("--fit", SCALES[index]);
}

export function fit(mayShrink) {
  const [bar, felt] = [byId("bar"), byId("felt")];
  barHeight = Math.min(Math.max(barHeight, box(bar).height), MOST_KEPT_BY_THE_BAR * innerHeight);
  bar.style.setProperty("--kept", `${barHeight}px`);
  if (shrunk === null)
    scale(
      innerWidth > WIDE && mayShrink && !felt.querySelector(".with-spread") ? 0 : SCALES.indexOf(1),
    );
  if (!mayShrink) return;
  const isTooLarge = () => overflows(felt) || (SCALES[shrunk] > 1 && wraps(felt));
  while (shrunk < SCALES.length - 1 && isTooLarge()) scale(shrunk + 1);
  if (overflows(felt)) document.body.classList.add("tight");
}

export function unfit() {
  [shrunk, barHeight] = [null, 0];
  document.body.classList.remove("tight");
  byId("bar").style.removeProperty("--kept");
}

/** Where the table is still too large, scrolls to what can be chosen. */
export function showChoices() {
  const marked = [...document.querySelectorAll("#felt .can")];
  // With only buttons to press, it is one's own pieces that one decides by.
  const targets = marked.length ? marked : [...document.querySelectorAll(".open .own")];
  const { top, bottom } = box(byId("felt"));
  const inSight = (target) => box(target).top >= top && box(target).bottom <= bottom + 1;
  const ownOnly = targets.every((target) => target.closest(".own"));
  if (ownOnly ? targets.every(inSight) : targets.some(inSight)) return;
  targets.at(-1)?.scrollIntoView({ block: "nearest" });
}

/** While the table is held, scrolls to the zones that the move has changed, the seats' above all. */
export function showChanges(places) {
  const zones = [...document.querySelectorAll("#felt .zone[data-id]:not(.bare)")];
  // A hand matters only when a rival's has been turned up.
  const tells = (zone) => !zone.matches(".hand") || zone.matches(".others :has(.card:not(.down))");
  const changed = zones.filter(
    (zone) => tells(zone) && (places.has(zone.dataset.id) || zone.querySelector(".glimpse")),
  );
  const rank = (zone) => (zone.closest(".others, .trick") ? 2 : zone.closest(".own") ? 1 : 0);
  // What is scrolled to last is surest to be in sight.
  changed.sort((a, b) => rank(a) - rank(b) || box(a).bottom - box(b).bottom);
  for (const zone of changed) zone.scrollIntoView({ block: "nearest" });
}

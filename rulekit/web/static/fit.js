// Keeps what matters in sight. Until the window changes, pieces only ever shrink and the bar only
// ever grows, so that the table does not breathe from move to move.

import { byId } from "./dom.js";

const SCALES = [1, 0.92, 0.85, 0.78, 0.72];
// The share of the window's height that the bar keeps once it has needed it.
const MOST_KEPT_BY_THE_BAR = 0.17;

let [shrunk, barHeight] = [0, 0];

const box = (element) => element.getBoundingClientRect();

function overflows(felt) {
  const needed = [...felt.querySelectorAll(".main, .shared > *, .own, .abreast .seat")];
  const edge = box(felt).bottom - felt.scrollTop + 1;
  return needed.some((element) => box(element).bottom > edge);
}

export function fit() {
  const [bar, felt] = [byId("bar"), byId("felt")];
  barHeight = Math.min(Math.max(barHeight, box(bar).height), MOST_KEPT_BY_THE_BAR * innerHeight);
  bar.style.setProperty("--kept", `${barHeight}px`);
  while (shrunk < SCALES.length - 1 && overflows(felt)) {
    document.body.style.setProperty("--fit", SCALES[++shrunk]);
  }
}

export function unfit() {
  [shrunk, barHeight] = [0, 0];
  document.body.style.removeProperty("--fit");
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

/** While the table is held, scrolls to the places that the move has filled, the first above all. */
export function showChanges(places) {
  const zones = [...document.querySelectorAll("#felt .zone[data-id]:not(.bare, .hand)")];
  const changed = zones.filter((zone) => places.has(zone.dataset.id));
  for (const zone of changed.reverse()) zone.scrollIntoView({ block: "nearest" });
}

// Lets a piece glide to its new place, and arrow keys walk among the things that can be chosen.

import { grouped } from "./dom.js";

const GLIDE = { duration: 350, easing: "ease-out" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2 + scrollX, y + height / 2 + scrollY];
}

function survey(root) {
  const pieces = [...root.querySelectorAll("[data-same][data-id]")].map((element) => ({
    element,
    place: element.dataset.id.replace(/\[\d+\]$/, ""),
    at: centre(element),
  }));
  return grouped(pieces, ({ element }) => element.dataset.same);
}

const onlyIn = (these, those) =>
  these.filter(({ place }) => !those.some((other) => other.place === place));

/** Pieces have no lasting names, so one glides only if it alone of its like has moved. */
export function withMotion(root, redraw) {
  if (prefersStillness() || document.hidden) return redraw();
  const before = survey(root);
  redraw();
  for (const [same, now] of survey(root)) {
    const [arrived, left] = [
      onlyIn(now, before.get(same) ?? []),
      onlyIn(before.get(same) ?? [], now),
    ];
    if (arrived.length !== 1 || left.length !== 1) continue;
    const [dx, dy] = left[0].at.map((start, axis) => start - arrived[0].at[axis]);
    arrived[0].element.animate({ translate: [`${dx}px ${dy}px`, "0 0"], zIndex: [5, 5] }, GLIDE);
  }
}

/** Gives whether the key was used. */
export function walkFocus(key, targets) {
  const direction = ARROWS[key];
  if (!direction || !targets.length) return false;
  if (!targets.includes(document.activeElement)) {
    targets[0].focus();
    return true;
  }
  const [x, y] = centre(document.activeElement);
  const ahead = targets
    .map((element) => {
      const [dx, dy] = [centre(element)[0] - x, centre(element)[1] - y];
      const along = dx * direction[0] + dy * direction[1];
      return { element, along, cost: along + 2 * Math.abs(dx * direction[1] + dy * direction[0]) };
    })
    .filter(({ along }) => along > 1);
  ahead.sort((a, b) => a.cost - b.cost)[0]?.element.focus();
  return true;
}

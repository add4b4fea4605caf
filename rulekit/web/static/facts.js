// Draws variables, as small labels.

import { capital, h } from "./dom.js";
import { isMapping } from "./look.js";
import { drawPiece } from "./pieces.js";
import { emblem, titled, valued } from "./sentences.js";

const MOST_LISTED = 12;
// Beyond this a number is a fingerprint, which means nothing to a person.
const LARGEST_TOLD = 1e12;

const isTold = (value) =>
  value !== null &&
  value !== false &&
  (Array.isArray(value) ? value.some(isTold) : !(Math.abs(value) > LARGEST_TOLD));

function word(value, scene) {
  const { look } = scene;
  const named = typeof value === "string" && scene.labelled.get(value);
  const picture =
    named?.length === 1
      ? drawPiece(named[0], look, { attributes: { "data-same": null } })
      : typeof value === "string" && look.symbols.has(value) && emblem(value, look);
  return [picture, h("b", null, valued(value, look))];
}

function member([key, value], scene) {
  const { look } = scene;
  return h(
    value ? "span.member" : "span.member.nil",
    null,
    emblem(key, look),
    h("span.word", null, valued(key, look), " "),
    h("b", null, valued(value, look)),
  );
}

function told(value, scene) {
  if (isMapping(value)) return Object.entries(value).map((entry) => member(entry, scene));
  if (Array.isArray(value) && value.length > MOST_LISTED) {
    return h("b", null, "… ", valued(value.slice(-MOST_LISTED), scene.look));
  }
  return value === true ? h("b", null, "✓") : word(value, scene);
}

/** One that is none, no or an empty list is left out, as the view leaves out a secret one. */
export function drawFacts(values, scene) {
  return Object.entries(values)
    .filter(([, value]) => isTold(value))
    .map(([name, value]) => h("span.fact", null, capital(titled(name)), " ", told(value, scene)));
}

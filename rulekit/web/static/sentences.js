// Draws the sentences that the server sends in parts, and the titles of an author's names.

import { h, spoken } from "./dom.js";
import { isMapping, seatNamed } from "./look.js";
import { page } from "./page.js";

export const titled = (name) =>
  Object.hasOwn(page.hello.game.titles, name) ? page.hello.game.titles[name] : spoken(name);

/** A name such as a suit, by its picture or its colour. */
export function emblem(key, look) {
  const [art, colour] = [look.art([key]), look.colour([key])];
  return (art || colour) && h("span.emblem", { style: { "--ink": colour } }, art?.draw());
}

/** A value of the rules, in which a player is that seat's name and mark. */
export function valued(value, look) {
  const listed = (items) => items.map((item, index) => [index > 0 && ", ", item]);
  if (Array.isArray(value) && value.length) return listed(value.map((one) => valued(one, look)));
  if (isMapping(value))
    return listed(
      Object.entries(value).map(([key, one]) => [valued(key, look), " ", valued(one, look)]),
    );
  const seat = seatNamed(value);
  return seat !== null && seat < look.sitters.length ? look.seat(seat) : spoken(value);
}

/** A card that has only a corner, such as Q♠, goes by that. */
function named({ title, corner, symbol, colour }, text) {
  const signed = !title && symbol && corner?.includes(symbol);
  return h("span.named", { style: { "--ink": colour } }, signed ? corner : text);
}

function part({ text, seat, piece, place, value }, look) {
  if (seat !== undefined) return look.seat(seat);
  if (piece?.seen) return named(piece.face, text);
  if (place !== undefined) return h("span", { "data-place": place }, text);
  if (value !== undefined) return h("span.term", null, emblem(value, look), text);
  return text;
}

/** A sentence is a list of parts. Plain text passes as it is. */
export const sentence = (parts) =>
  Array.isArray(parts) ? parts.map((one) => part(one, page.look)) : parts;

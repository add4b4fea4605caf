// Draws the sentences that the server sends in parts, and the titles of an author's names.

import { h, spoken } from "./dom.js";
import { isMapping, seatNamed } from "./look.js";
import { page } from "./page.js";

const TAIL = /^\S{1,3}(?!\S)/;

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
  return seat !== null && seat < look.sitters.length ? look.seat(seat) : titled(value);
}

/** A card that has only a corner, such as Q♠, goes by that. */
export const signOf = ({ title, corner, symbol }) =>
  !title && symbol && corner?.includes(symbol) ? corner : null;

const named = (face, text) =>
  h("span.named", { style: { "--ink": face.colour } }, signOf(face) ?? text);

function part({ text, seat, piece, place, value }, look) {
  if (seat !== undefined) return look.seat(seat);
  if (piece?.seen) return named(piece.face, text);
  if (place !== undefined) return h("span", { "data-place": place }, text);
  if (value !== undefined) return h("span.term", null, emblem(value, look), text);
  return text;
}

/** A sentence is a list of parts. Plain text passes as it is. */
export function sentence(parts) {
  if (!Array.isArray(parts)) return parts;
  const drawn = parts.map((one) => part(one, page.look));
  // A line may break after a seat or a term, which would strand the 's or the stop that follows.
  for (const [index, one] of drawn.entries()) {
    const next = drawn[index + 1];
    const tail = one.matches?.(".who, .term") && typeof next === "string" && TAIL.exec(next)?.[0];
    if (tail) drawn.splice(index, 2, h("span.glued", null, one, tail), next.slice(tail.length));
  }
  return drawn;
}

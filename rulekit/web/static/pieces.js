// Draws one piece: as a die, a figure, a token, a tile on a board, or a card.

import { h, range, spoken } from "./dom.js";
import { sideOf, wordsOf } from "./look.js";

const FIGURES = new Set(["figure", "meeple"]);
const DIE_SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_PIPS = 12;
export const SHORT_LABEL = 4;

const facts = (values) =>
  Object.entries(values)
    .filter(([, value]) => value !== null && value !== false)
    .map(([name, value]) => (value === true ? spoken(name) : `${spoken(name)} ${spoken(value)}`));

const numbers = (values) => Object.entries(values).filter(([, value]) => Number.isInteger(value));

/** For tooltips and screen readers. */
export function describe(piece, look) {
  const side = sideOf(piece);
  const name = piece.seen ? piece.label : `face-down ${spoken(piece.type)}`;
  const whose = side === null ? "" : `${look.seatName(side)}'s `;
  const details = [...facts(piece.attributes), ...facts(piece.variables)].join(", ");
  return whose + name + (details && ` (${details})`);
}

export function shapeOf(piece, look, onGrid) {
  if (look.dice.has(piece.type)) return "die";
  if (FIGURES.has(piece.type) && piece.seen) return "figure";
  const plain = piece.seen && !Object.keys(piece.attributes).length;
  if (plain || (onGrid && sideOf(piece) !== null)) return "token";
  return onGrid ? "tile" : "card";
}

const artWords = (piece) => [...wordsOf(piece), ...(piece.label ? [piece.label] : []), piece.type];

function die(piece) {
  if (!piece.seen) return h("b", null, "?");
  const spots = DIE_SPOTS[Number.isInteger(piece.attributes.value) && piece.attributes.value - 1];
  if (!spots) return h("b", { style: { "--letters": piece.label.length } }, piece.label);
  return h(
    "span.spots",
    null,
    range(9).map((spot) => h(spots.includes(spot) ? "i.on" : "i")),
  );
}

function figure(piece, look) {
  const [side, words] = [sideOf(piece), artWords(piece)];
  const art = look.art(words);
  const emblem = art && look.art(words.filter((word) => word !== art.word && word !== piece.type));
  const number = numbers(piece.attributes)[0]?.[1];
  return [
    (art ?? look.art(["pawn"])).draw(),
    number !== undefined
      ? h("b.badge", null, number)
      : emblem && h("span.badge", null, emblem.draw()),
    side !== null && h("span.side", null, look.seatMark(side)),
    !art && number === undefined && h("span.caption", null, piece.label),
  ];
}

function token(piece, look) {
  const [side, words] = [sideOf(piece), wordsOf(piece)];
  const art = look.art(words);
  const mark = side === null ? null : look.seatMark(side);
  const number = [...numbers(piece.attributes), ...numbers(piece.variables)].map(([, n]) => n);
  const detail = (art ? "" : (words[0]?.slice(0, 2) ?? "")) + number.join("/");
  const lettered = !art && !detail && look.symbols.has(`P${side + 1}`);
  return [
    art ? art.draw() : h(lettered ? "b.letter" : "b", null, detail || mark),
    art && detail && h("b.badge", null, detail),
    (art || detail) && mark && h("span.side", null, mark),
  ];
}

/** What stands in a card's corner, and the name under its picture. */
function lettering(piece, art) {
  const label = piece.label;
  if (label.length <= SHORT_LABEL && !art?.picture) {
    const suited = art && label.length > 1 && label.at(-1) === art.word[0].toUpperCase();
    return [suited ? label.slice(0, -1) + art.symbol : label, ""];
  }
  if (label.length <= SHORT_LABEL && !label.startsWith(art.word)) return [label, art.word];
  const found = /^(.*?)\s*(-?\d+)$/.exec(label);
  if (!found) return ["", label];
  // In "fire-3" the dash may join two attributes, or be a minus.
  const negative = Object.values(piece.attributes).includes(Number(found[2]));
  return [negative ? found[2] : found[2].replace("-", ""), found[1]];
}

function front(piece, look, small) {
  const art = look.art(artWords(piece));
  const [corner, caption] = lettering(piece, art);
  const count = piece.attributes[look.pips.get(piece.type)];
  const pips = Number.isInteger(count) && count > 0 && count <= MOST_PIPS && !small ? count : 0;
  const repeated = pips && art?.symbol;
  const across = pips === 1 ? 1 : pips <= 6 ? 2 : 3;
  const unsaid = /\d/.test(piece.label) || corner ? [] : numbers(piece.attributes);
  const notes = [...facts(Object.fromEntries(unsaid)), ...facts(piece.variables)];
  const word = corner || caption;
  return [
    (art || caption) && corner && h("b.corner", null, corner),
    repeated
      ? h("span.many", { style: { "--across": across } }, range(pips).map(art.draw))
      : h(
          "span.middle",
          null,
          art
            ? art.draw()
            : caption && corner
              ? h("b.name", null, spoken(caption))
              : h(corner ? "b.big" : "b.name", null, spoken(word)),
        ),
    !repeated &&
      pips > 0 &&
      h(
        "span.dots",
        null,
        range(pips).map(() => h("i")),
      ),
    art && !repeated && caption && !small && h("span.caption", null, spoken(caption)),
    !small && notes.map((note) => h("span.caption", null, note)),
  ];
}

function back(piece, look) {
  const art = look.art(wordsOf(piece));
  const shown = Object.values(piece.attributes).filter(
    (value) => value !== null && value !== art?.word,
  );
  const text = shown.map(spoken).join(" ");
  return [
    (art || text) &&
      h(
        "span.middle",
        null,
        art?.draw(),
        text && h(text.length > 3 ? "b.name" : "b.big", null, text),
      ),
    facts(piece.variables).map((note) => h("span.caption", null, note)),
  ];
}

/** `attributes` make it clickable, and `classes` is a selector's tail such as ".can". */
export function drawPiece(piece, look, { onGrid = false, classes = "", attributes = {} } = {}) {
  const [shape, side] = [shapeOf(piece, look, onGrid), sideOf(piece)];
  const own = look.colour([...wordsOf(piece), piece.type]);
  const seat = side === null ? null : look.seatColour(side);
  // A figure with a colour of its own keeps it, and shows its seat by the mark alone.
  const sided = seat && (shape === "token" || (shape === "figure" && !look.colour(wordsOf(piece))));
  const content =
    shape === "die"
      ? die(piece)
      : shape === "figure"
        ? figure(piece, look)
        : shape === "token"
          ? token(piece, look)
          : piece.seen
            ? front(piece, look, shape === "tile")
            : back(piece, look);
  const blank = !piece.seen && !Object.keys(piece.attributes).length;
  const name = describe(piece, look);
  return h(
    `div.piece.${shape}${piece.seen ? "" : ".down"}${blank ? ".blank" : ""}${classes}`,
    {
      role: "img",
      "aria-label": name,
      title: name,
      style: { "--ink": sided ? seat : own, "--side": seat },
      "data-same": piece.seen && shape !== "die" && `${piece.type}/${piece.label}/${piece.owner}`,
      ...attributes,
    },
    content,
  );
}

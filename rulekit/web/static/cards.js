// Draws the two faces of a card or a tile, and what hints have told of it.

import { h, range, spoken } from "./dom.js";
import { artWords, factsOf, numbersIn, wordsOf } from "./look.js";

export const SHORT_LABEL = 4;
const LONG_WORD = 7;
const MOST_PIPS = 12;
const MOST_HINTS = 3;
const MOST_LEFT = 5;
const FOOTPRINT = /^[X.]*X[X.]*(\/[X.]+)*$|^[X.]+(\/[X.]+)+$/;

export const isWorded = (piece) => piece.seen && "text" in piece.attributes;

/** A counter at nothing is not worth the room. */
const marksOf = (piece, look) =>
  factsOf(
    Object.fromEntries(
      Object.entries(piece.variables).filter(
        ([name, value]) => value !== 0 && name !== look.turn.get(piece.type),
      ),
    ),
  );

/** What stands in a card's corner, and the name under its picture. */
function lettering(piece, art) {
  const label = piece.label;
  const short = label.length <= SHORT_LABEL && !/^\p{L}\p{Ll}{2}/u.test(label);
  if (short && !art?.picture) {
    const suited = art && label.length > 1 && label.at(-1) === art.word[0].toUpperCase();
    return [suited ? label.slice(0, -1) + art.symbol : label, ""];
  }
  if (short && !label.startsWith(art.word)) return [label, art.word];
  const found = /^(.*?)\s*(-?\d+)$/.exec(label);
  if (!found) return ["", label];
  // In "fire-3" the dash may join two attributes, or be a minus.
  const negative = Object.values(piece.attributes).includes(Number(found[2]));
  return [negative ? found[2] : found[2].replace("-", ""), found[1]];
}

/** An attribute such as "XX/X.", as the squares that it covers. */
function footprint(piece) {
  const { shape } = piece.attributes;
  if (typeof shape !== "string" || !FOOTPRINT.test(shape)) return null;
  const rows = shape.split("/");
  const squares = rows.flatMap((row, y) =>
    [...row].flatMap((sign, x) =>
      sign === "X" ? h("i", { style: { "grid-area": `${y + 1} / ${x + 1}` } }) : [],
    ),
  );
  const span = Math.max(3, rows.length, ...rows.map((row) => row.length));
  return h("span.footprint", { style: { "--across": span } }, squares);
}

/** Long words are set smaller, since a name that breaks in the middle is hard to read. */
function named(text) {
  const parts = spoken(text).split(/(?<=[\s>/-])/);
  const letters = Math.max(...parts.map((part) => part.trim().length));
  return h(
    letters > LONG_WORD ? "b.name.long" : "b.name",
    { style: { "--letters": letters } },
    parts.map((part) => [part, h("wbr")]),
  );
}

function worded(piece, look) {
  const { cost, text } = piece.attributes;
  // The text needs the room, so a picture is drawn only where the `look` asks for one.
  const art = look.art(artWords(piece).filter((word) => look.symbols.has(word)));
  const priced = Number.isInteger(cost);
  const others = numbersIn(piece.attributes).filter(([name]) => name !== "cost");
  const tags = Object.values(piece.attributes).filter(Array.isArray).flat();
  return [
    h("span.title", null, priced && h("b.cost", null, cost), named(piece.label)),
    tags.length > 0 && h("span.tags", null, spoken(tags)),
    h("span.text", null, art?.draw(), footprint(piece), look.sentence(String(text ?? ""))),
    h(
      "span.figures",
      null,
      others.map(([name, value]) => h("span", null, `${spoken(name)} `, h("b", null, value))),
      marksOf(piece, look).map((mark) => h("span.state", null, mark)),
    ),
  ];
}

export function front(piece, look, small) {
  if (isWorded(piece) && !small) return [worded(piece, look), hints(piece, look)];
  const art = look.art(artWords(piece));
  const [corner, caption] = lettering(piece, art);
  const squares = footprint(piece);
  const count = piece.attributes[look.pips.get(piece.type)];
  const pips = Number.isInteger(count) && count > 0 && count <= MOST_PIPS && !small ? count : 0;
  const repeated = pips && art?.symbol;
  const across = pips === 1 ? 1 : pips <= 6 ? 2 : 3;
  const unsaid = /\d/.test(piece.label) || corner ? [] : numbersIn(piece.attributes);
  const notes = [...factsOf(Object.fromEntries(unsaid)), ...marksOf(piece, look)];
  const picture = squares ?? art?.draw();
  // With no picture, a number is the picture, and a card has its name under it.
  const middle = picture ?? (corner ? h("b.big", null, corner) : named(caption));
  return [
    corner && (picture || !small) && h(picture ? "b.index" : "b.index.spare", null, corner),
    repeated
      ? h("span.many", { style: { "--across": across } }, range(pips).map(art.draw))
      : h("span.middle", null, middle),
    !repeated &&
      pips > 0 &&
      h(
        "span.dots",
        null,
        range(pips).map(() => h("i")),
      ),
    (picture || corner) &&
      !repeated &&
      caption &&
      !small &&
      h("span.caption", null, spoken(caption)),
    !small && notes.map((note) => h("span.caption", null, note)),
    hints(piece, look),
  ];
}

export function back(piece, look) {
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
        text && (text.length > 3 ? named(text) : h("b.big", null, text)),
      ),
    marksOf(piece, look).map((note) => h("span.caption", null, note)),
    hints(piece, look),
  ];
}

/** For each narrowed attribute, the values that are left, or those ruled out if they are fewer. */
export function knowledge(piece, look) {
  return Object.entries(piece.known ?? {}).map(([name, left]) => {
    const texts = new Set(left.map(spoken));
    const out = look.valuesOf(piece.type, name).filter((value) => !texts.has(spoken(value)));
    const denied = left.length > 1 && out.length > 0 && out.length < left.length;
    return { name, values: denied ? out : left, denied, sure: left.length === 1 };
  });
}

function hints(piece, look) {
  const value = (one, sure) => {
    const [colour, symbol] = [look.colour([one]), look.symbols.get(one)];
    const text = symbol ?? spoken(one);
    // Among several, a colour is a dot with its first letter.
    const dot = colour && !symbol && !sure && look.isColour(one);
    return h(dot ? "i.swatch" : "i", { style: { "--ink": colour } }, dot ? text[0] : text);
  };
  const lines = knowledge(piece, look)
    .filter(({ name, values }) => name !== "text" && values.length <= MOST_LEFT)
    .sort((a, b) => b.sure - a.sure)
    .slice(0, MOST_HINTS)
    .map(({ values, denied, sure }) =>
      h(
        sure ? `span.sure${spoken(values).length < 3 ? ".brief" : ""}` : "span",
        null,
        denied && "not ",
        values.map((one) => value(one, sure)),
      ),
    );
  return lines.length > 0 && h("span.known", null, lines);
}

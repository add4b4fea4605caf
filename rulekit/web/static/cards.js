// Draws the face of a card or a tile, and what hints have told of it.

import { h, range, spoken } from "./dom.js";

export const SHORT_LABEL = 4;
const LONG_WORD = 7;
const MOST_HINTS = 3;
const MOST_LEFT = 5;

export const isWorded = (face) => Boolean(face.text) || face.corner_of === "cost";

function footprint({ squares: rows }) {
  if (!rows) return null;
  const squares = rows.flatMap((row, y) =>
    [...row].flatMap((sign, x) =>
      sign === "X" ? h("i", { style: { "grid-area": `${y + 1} / ${x + 1}` } }) : [],
    ),
  );
  const span = Math.max(3, rows.length, ...rows.map((row) => row.length));
  return h("span.footprint", { style: { "--across": span } }, squares);
}

/** Long words are set smaller, since a name that breaks in the middle is hard to read. */
export function named(text, selector = "b.name") {
  const parts = text.split(/(?<=[\s>/-])/);
  const letters = Math.max(...parts.map((part) => part.trim().length), Math.ceil(text.length / 2.5));
  return h(
    letters > LONG_WORD ? `${selector}.long` : selector,
    { style: { "--letters": letters } },
    parts.map((part) => [part, h("wbr")]),
  );
}

const big = (text) => h("b.big", { style: { "--letters": [...text].length } }, text);

const dots = (count) =>
  h(
    "span.dots",
    null,
    range(count).map(() => h("i")),
  );

/** The text shrinks as it grows, and what still does not fit ends in an ellipsis. */
function worded(face, look) {
  const { title = "", corner, text = "", tags, figures = [], marks = [], pips } = face;
  const pictures = face.squares ? [footprint(face)] : look.pictures(face);
  const root = Math.sqrt(text.length + 12 * text.split("\n").length).toFixed(1);
  return [
    (title || corner) && h("span.title", null, corner && h("b.cost", null, corner), named(title)),
    pictures.length > 0 && h("span.scene-art", null, pictures),
    tags && h("span.tags", null, tags.join(", ")),
    text && h("span.text", { style: { "--root": root } }, h("span", { dir: "auto" }, text)),
    pips && dots(pips),
    h(
      "span.figures",
      null,
      figures.map(([name, value]) =>
        h("span.figure-of", null, h("span", null, `${name} `), h("b", null, value)),
      ),
      marks.map((mark) => h("span.state", null, mark)),
    ),
  ];
}

/** A tile has room for one thing, with a number beside it. */
function tile(face, look) {
  const { title, corner, short } = face;
  const pictures = face.squares ? [footprint(face)] : look.pictures(face);
  const name = title && [named(title), short && named(short, "b.short")];
  const middle = pictures.length ? pictures : name || big(corner || short || "");
  const beside = pictures.length ? corner || short : name && corner;
  return [beside && h("b.index", null, beside), h("span.middle", null, middle)];
}

function plain(face, look) {
  const { title, corner, pips, tags = [], figures = [], marks = [] } = face;
  const pictures = face.squares ? [footprint(face)] : look.pictures(face);
  const repeated = face.repeats && pictures.length > 0;
  const across = pips === 1 ? 1 : pips <= 6 ? 2 : 3;
  const notes = [...tags, ...figures.map((figure) => figure.join(" ")), ...marks];
  // With no picture, a number is the picture, and a card has its name under it.
  const middle = pictures.length ? pictures : corner ? big(corner) : named(title ?? "");
  return [
    corner && h(pictures.length ? "b.index" : "b.index.spare", null, corner),
    repeated
      ? h(
          "span.many",
          { style: { "--across": across } },
          range(pips).map(() => look.pictures(face)[0]),
        )
      : h("span.middle", { style: { "--pictures": pictures.length || null } }, middle),
    !repeated && pips && dots(pips),
    (pictures.length > 0 || corner) && !repeated && title && named(title, "span.caption"),
    notes.map((note) => named(note, "span.caption")),
  ];
}

function back(face, look) {
  const { title, pips, marks = [] } = face;
  const pictures = look.pictures(face);
  return [
    (pictures.length > 0 || title) &&
      h("span.middle", null, pictures, title && (title.length > 3 ? named(title) : big(title))),
    pips && dots(pips),
    marks.map((note) => named(note, "span.caption")),
  ];
}

export function drawFace(face, look, small) {
  const draw = face.is_back ? back : small ? tile : isWorded(face) ? worded : plain;
  return [draw(face, look), hints(face, look)];
}

function hints(face, look) {
  const value = (one, sure) => {
    const [colour, symbol] = [look.colour([one]), look.symbols.get(one)];
    const text = symbol ?? spoken(one);
    // Among several, a colour is a dot with its first letter.
    const dot = colour && !symbol && !sure && look.isColour(one);
    return h(dot ? "i.swatch" : "i", { style: { "--ink": colour } }, dot ? text[0] : text);
  };
  const lines = (face.hints ?? [])
    .filter(([name, values]) => name !== "text" && values.length <= MOST_LEFT)
    .map(([, values, denied]) => ({ values, denied, sure: !denied && values.length === 1 }))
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

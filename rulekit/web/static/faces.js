// Draws what is printed on the sites of a board, and the legend that explains it.

import { h } from "./dom.js";

function authored(face, look) {
  const pictures = look.pictures(face);
  return [
    h(
      "span.print",
      { style: { "--pictures": pictures.length || null } },
      pictures.length > 0 && h("span.pictures", null, pictures),
      face.title && h("b", { style: { "--letters": face.title.length } }, face.title),
      face.text && h("small", null, face.text),
    ),
    face.side !== undefined && h("span.ground.initial", null, look.seatMark(face.side)),
  ];
}

function usual(face, look) {
  const [picture] = look.pictures(face);
  const { title, short } = face;
  const word = title && h("span.word", { style: { "--letters": title.length } }, title);
  return [
    picture
      ? h("span.ground", null, picture, short && h("small", null, short))
      : title && h("span.ground.initial", null, h("span.letter", null, short), word),
    face.side !== undefined && h("span.ground.initial", null, look.seatMark(face.side)),
  ];
}

/** Its picture or else its name, whose it is, and its numbers. A field's own is `unnumbered`. */
export function drawSiteFace({ face }, look, { unnumbered = false } = {}) {
  if (!face) return [];
  const figures = (face.figures ?? []).filter(([name]) => !unnumbered || name !== "number");
  const numbers = [face.corner ?? [], figures.map(([, number]) => number)].flat();
  return [
    (face.authored ? authored : usual)(face, look),
    numbers.length > 0 && h("span.number", null, numbers.join(" ")),
  ];
}

export function drawLegend({ legend, named }, look) {
  const entry = (kind) => {
    const [sign = !named && kind.short] = look.pictures(kind);
    return h("span", null, h("i", { style: { "--ground": kind.colour || null } }, sign), kind.word);
  };
  return legend.length > 1 && h("p.legend", null, legend.map(entry));
}

// Draws one piece: as a die, a figure, a token, a road, a building, a tile on a board, or a card.

import { drawFace, isWorded } from "./cards.js";
import { h, range, spoken } from "./dom.js";

const DIE_SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const hintsOf = ({ hints = [] }) =>
  hints.map(
    ([name, values, denied]) =>
      `known: ${spoken(name)} is ${denied ? "not " : ""}${values.map(spoken).join(" or ")}`,
  );

/** What the face of a card may have had no room for. */
export const detailsOf = ({ face }) => [
  ...(isWorded(face) || face.authored ? [] : (face.facts ?? [])),
  ...hintsOf(face),
];

/** For tooltips and screen readers. */
export function describe(piece, look) {
  const { side, facts = [], text } = piece.face;
  const name = piece.seen ? piece.label : `face-down ${spoken(piece.type)}`;
  const whose = side === undefined ? "" : `${look.seatName(side)}'s `;
  const details = [...facts, ...(text ? [text] : []), ...hintsOf(piece.face)];
  return whose + name + (details.length ? ` (${details.join(", ")})` : "");
}

/** `on` is the kind of site that it lies on. A board that is `owned` is one player's own. */
export function shapeOf({ face }, look, { on, owned, turns } = {}) {
  if (on === "edge") return "road";
  if (["die", "man", "figure"].includes(face.form)) return face.form;
  const sided = face.side !== undefined && !owned;
  // Where four squares meet there is room for a peg, and where three hexes do, for a house.
  if (on === "corner" && sided) return turns > 4 || face.pictures || face.symbol ? "building" : "peg";
  if (face.form === "token" || (on && sided)) return "token";
  return on ? "tile" : "card";
}

const letters = (text, selector = "b") =>
  h(selector, { style: { "--letters": [...text].length } }, text);
const markOf = ({ side }, look) => side !== undefined && look.seatMark(side);

function die(face, look) {
  if (face.is_back) return h("b", null, "?");
  const pictures = look.pictures(face);
  if (pictures.length) return pictures;
  const spots = DIE_SPOTS[face.pips - 1];
  if (!spots) return letters(face.title ?? face.corner ?? "");
  return h(
    "span.spots",
    null,
    range(9).map((spot) => h(spots.includes(spot) ? "i.on" : "i")),
  );
}

function figure(face, look) {
  const [picture = look.picture("pawn"), emblem] = look.pictures(face);
  const badge = face.corner || emblem || face.short;
  return [
    picture,
    badge && h("b.badge", null, badge),
    face.side !== undefined && h("span.side", null, markOf(face, look)),
    face.title && face.pictures?.[0] === "pawn" && !badge && h("span.caption", null, face.title),
  ];
}

function token(face, look) {
  const [[picture], seat] = [look.pictures(face), look.seats[face.side]];
  const mark = seat && (seat.lettered || !seat.plain) && seat.mark;
  const detail = (face.authored && face.corner) || face.short;
  return [
    picture ?? letters(detail || mark || "", seat?.lettered && !detail ? "b.letter" : "b"),
    picture && detail && h("b.badge", null, detail),
    (picture || detail) && mark && h("span.side", null, mark),
  ];
}

function building(face, look) {
  const [picture] = look.pictures(face);
  return [
    h("span.walls", null, picture ?? h("b", null, face.is_back ? "?" : face.short)),
    h("span.side", null, markOf(face, look)),
  ];
}

const marked = (face, look) => h("b", null, markOf(face, look), face.short);

const CONTENTS = {
  die,
  figure,
  token,
  building,
  road: marked,
  peg: marked,
  man: (face, look) => look.pictures(face),
  tile: (face, look) => drawFace(face, look, true),
  card: (face, look) => drawFace(face, look, false),
};

function inkOf({ side, colour }, look, shape) {
  if (side === undefined || ["card", "tile", "die"].includes(shape)) return colour;
  // A figure with a colour of its own keeps it, and shows its seat by the mark alone.
  return (shape === "figure" && colour) || look.seatColour(side);
}

/** `attributes` make it clickable, and `classes` is a selector's tail such as ".can". */
export function drawPiece(piece, look, { classes = "", attributes = {}, ...setting } = {}) {
  const [{ face }, shape] = [piece, shapeOf(piece, look, setting)];
  const [ink, name] = [inkOf(face, look, shape), describe(piece, look)];
  const blank = face.is_back && !Object.keys(piece.attributes).length;
  // Shown large, these backs would tell no more, and would cover what is to be chosen.
  const plain = blank || (face.is_back && (face.pips || shape === "tile"));
  const detailed = face.form === "card" && Boolean(!plain || face.hints || face.marks);
  const own = face.pictures?.some((picture) => look.files.has(picture) && look.hasPicture(picture));
  const kind = [
    shape,
    face.is_back && "down",
    blank && "blank",
    shape === "card" && isWorded(face) && "worded",
    own && (face.title || face.corner || face.text ? "pictured" : "pictured.wholly"),
    detailed && "detailed",
    ink && (look.isPale(ink) ? "inked.pale" : "inked"),
    face.turn !== undefined && "turned",
  ];
  return h(
    `div.piece.${kind.filter(Boolean).join(".")}${classes}`,
    {
      role: "img",
      "aria-label": name,
      title: !detailed && name,
      style: {
        "--ink": ink,
        "--side": look.seatColour(face.side),
        "--turn": face.turn === undefined ? null : `${(360 * face.turn) / (setting.turns || 4)}deg`,
      },
      "data-same": piece.seen && shape !== "die" && `${piece.type}/${piece.label}/${piece.owner}`,
      ...attributes,
    },
    CONTENTS[shape](face, look),
  );
}

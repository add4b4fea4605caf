// Draws one piece: as a die, a figure, a token, a road, a building, a tile on a board, or a card.

import { back, front, isWorded, knowledge } from "./cards.js";
import { h, range, spoken } from "./dom.js";
import { artWords, factsOf, numbersIn, sideOf, wordsOf } from "./look.js";

const FIGURES = new Set(["figure", "meeple"]);
const DIE_SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const hintsOf = (piece, look) =>
  knowledge(piece, look).map(
    ({ name, values, denied }) =>
      `known: ${spoken(name)} is ${denied ? "not " : ""}${values.map(spoken).join(" or ")}`,
  );

/** What the face of a card may have had no room for. */
export const detailsOf = (piece, look) => [
  ...(isWorded(piece) ? [] : factsOf({ ...piece.attributes, ...piece.variables })),
  ...hintsOf(piece, look),
];

/** For tooltips and screen readers. */
export function describe(piece, look) {
  const side = sideOf(piece);
  const name = piece.seen ? piece.label : `face-down ${spoken(piece.type)}`;
  const whose = side === null ? "" : `${look.seatName(side)}'s `;
  const details = [
    ...factsOf(piece.attributes),
    ...factsOf(piece.variables),
    ...hintsOf(piece, look),
  ];
  return whose + name + (details.length ? ` (${details.join(", ")})` : "");
}

/** `on` is the kind of site that it lies on. A board that is `owned` is one player's own. */
export function shapeOf(piece, look, { on, owned, turns } = {}) {
  if (on === "edge") return "road";
  if (look.dice.has(piece.type)) return "die";
  if (piece.seen && look.art(artWords(piece))?.standing) return "man";
  if (FIGURES.has(piece.type) && piece.seen) return "figure";
  const sided = sideOf(piece) !== null && !owned;
  // Where four squares meet there is room for a peg, and where three hexes do, for a house.
  if (on === "corner" && sided) return turns > 4 || ownArt(piece, look) ? "building" : "peg";
  const plain = piece.seen && !Object.keys(piece.attributes).length;
  if (plain || (on && sided)) return "token";
  return on ? "tile" : "card";
}

/** A plain piece takes a picture by its type only if the `look` asks for one. */
const ownArt = (piece, look) =>
  look.art([...wordsOf(piece), ...(look.symbols.has(piece.type) ? [piece.type] : [])]);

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
  const number = numbersIn(piece.attributes)[0]?.[1];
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
  const art = ownArt(piece, look);
  const lettered = side !== null && look.symbols.has(`P${side + 1}`);
  const mark = side !== null && (lettered || look.needsMark(side)) && look.seatMark(side);
  const counters = numbersIn(piece.variables).filter(
    ([name]) => name !== look.turn.get(piece.type),
  );
  const number = [...numbersIn(piece.attributes), ...counters].map(([, n]) => n);
  const detail = (art ? "" : (words[0]?.slice(0, 2) ?? "")) + number.join("/");
  return [
    art ? art.draw() : h(lettered && !detail ? "b.letter" : "b", null, detail || mark),
    art && detail && h("b.badge", null, detail),
    (art || detail) && mark && h("span.side", null, mark),
  ];
}

function building(piece, look) {
  const art = ownArt(piece, look);
  return [
    h("span.walls", null, art ? art.draw() : h("b", null, (piece.label ?? "?").slice(0, 2))),
    h("span.side", null, look.seatMark(sideOf(piece))),
  ];
}

const markOf = (piece, look) =>
  sideOf(piece) !== null && h("b", null, look.seatMark(sideOf(piece)));
const face = (piece, look, small) => (piece.seen ? front(piece, look, small) : back(piece, look));

const CONTENTS = {
  die,
  figure,
  token,
  building,
  road: markOf,
  peg: markOf,
  man: (piece, look) => look.art(artWords(piece)).draw(),
  tile: (piece, look) => face(piece, look, true),
  card: (piece, look) => face(piece, look, false),
};

function inkOf(piece, look, shape) {
  const side = sideOf(piece);
  const sure = Object.values(piece.known ?? {}).flatMap((left) => (left.length === 1 ? left : []));
  const own = look.colour([...wordsOf(piece), ...sure, piece.type]);
  if (side === null || ["card", "tile", "die"].includes(shape)) return own;
  // A figure with a colour of its own keeps it, and shows its seat by the mark alone.
  return shape === "figure" && look.colour(wordsOf(piece)) ? own : look.seatColour(side);
}

/** `attributes` make it clickable, and `classes` is a selector's tail such as ".can". */
export function drawPiece(piece, look, { classes = "", attributes = {}, ...setting } = {}) {
  const [shape, side] = [shapeOf(piece, look, setting), sideOf(piece)];
  const ink = inkOf(piece, look, shape);
  const steps = piece.variables[look.turn.get(piece.type)];
  const turned = Number.isInteger(steps);
  const name = describe(piece, look);
  const detailed =
    isWorded(piece) || Boolean(piece.known) || (shape === "card" && piece.label?.length > 12);
  const kind = [
    shape,
    !piece.seen && "down",
    !piece.seen && !Object.keys(piece.attributes).length && "blank",
    shape === "card" && isWorded(piece) && "worded",
    detailed && "detailed",
    ink && (look.isPale(ink) ? "inked.pale" : "inked"),
    turned && "turned",
  ];
  return h(
    `div.piece.${kind.filter(Boolean).join(".")}${classes}`,
    {
      role: "img",
      "aria-label": name,
      title: !detailed && name,
      style: {
        "--ink": ink,
        "--side": side === null ? null : look.seatColour(side),
        "--turn": turned ? `${(360 * steps) / (setting.turns || 4)}deg` : null,
      },
      "data-same": piece.seen && shape !== "die" && `${piece.type}/${piece.label}/${piece.owner}`,
      ...attributes,
    },
    CONTENTS[shape](piece, look),
  );
}

// Gives seats, pieces and cells their colours and pictures, from a game's `look` or by default.

import { h, spoken } from "./dom.js";

const PALETTE = new Map(
  Object.entries({
    red: "#d2352f",
    blue: "#2a6fd6",
    green: "#2b9348",
    yellow: "#eeb211",
    gold: "#dba016",
    orange: "#e2701d",
    purple: "#8549c4",
    pink: "#d9468b",
    teal: "#12949b",
    brown: "#8d5a32",
    silver: "#8794a5",
    grey: "#77808c",
    gray: "#77808c",
    black: "#2b2b33",
    white: "#f6f3ec",
  }),
);
const SEAT_COLOURS = ["red", "blue", "yellow", "green", "purple", "orange", "teal", "pink"];
// Seats differ in shape as well as colour.
const SEAT_MARKS = [..."●▲■◆★✚▼✖abcdefghijkl"];
const SEAT = /^P([1-9]\d?)$/;
const EMOJI = /\p{Emoji_Presentation}|\uFE0F/u;
const CHESSMAN = /^[♔-♟]/u;
const LONGEST_SYMBOL = 4;
const PALE = 170;

const pictures = new Set();

export async function loadPictures() {
  const text = await (await fetch("/static/pictures.svg")).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const symbol of sheet.querySelectorAll("symbol")) pictures.add(symbol.id);
  document.body.append(h("div.unseen", { "aria-hidden": "true" }, sheet));
}

export const seatNamed = (word) => {
  const found = typeof word === "string" && SEAT.exec(word);
  return found ? found[1] - 1 : null;
};

/** The seat that a piece plays for. A piece that changes sides keeps it in a variable. */
export const sideOf = (piece) =>
  Object.values(piece.variables)
    .map(seatNamed)
    .find((seat) => seat !== null) ?? piece.owner;

/** What a `look` may call a piece or a cell, the most telling word first. */
export function wordsOf(thing) {
  const facts = Object.entries({ ...thing.attributes, ...thing.variables });
  const flags = facts.filter(([, value]) => value === true).map(([name]) => name);
  const names = facts.flatMap(([name, value]) => (name === "text" ? [] : value));
  return [...flags, ...names].filter(
    (word) => typeof word === "string" && word && seatNamed(word) === null,
  );
}

export const artWords = (piece) => [...wordsOf(piece), piece.label || piece.type, piece.type];

export const isMapping = (value) =>
  Boolean(value) && typeof value === "object" && !Array.isArray(value);

/** The entries that say something. */
export const telling = (values) =>
  Object.entries(values).filter(
    ([, value]) => value !== null && value !== false && value.length !== 0,
  );

export const factsOf = (values) =>
  telling(values).map(
    ([name, value]) => spoken(name) + (value === true ? "" : ` ${spoken(value)}`),
  );

export const numbersIn = (values) =>
  Object.entries(values).filter(([, value]) => Number.isInteger(value));

const brush = document.createElement("canvas").getContext("2d");

function brightness(colour) {
  brush.fillStyle = colour;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(brush.fillStyle.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function cssColour(name) {
  const word = name.trim().toLowerCase();
  return PALETTE.get(word) ?? (/^#?\w+$/.test(word) && CSS.supports("color", word) ? word : null);
}

export class Look {
  constructor(game, sitters) {
    const entries = (section) => Object.entries(game.look[section] ?? {});
    this.colours = new Map(entries("colours").map(([word, name]) => [word, cssColour(name)]));
    this.symbols = new Map(
      entries("symbols").map(([word, text]) => [word, [...text].slice(0, LONGEST_SYMBOL).join("")]),
    );
    this.chosen = new Map(entries("symbols").filter(([, text]) => pictures.has(`of-${text}`)));
    this.pips = new Map(entries("pips"));
    this.turn = new Map(entries("turn"));
    this.values = game.values;
    this.dice = new Set(game.dice);
    this.sitters = sitters;
  }

  /** A word that is itself a common colour needs no entry. */
  colour(words) {
    const from = (table) => words.map((word) => table.get(word)).find(Boolean);
    return from(this.colours) ?? from(PALETTE) ?? null;
  }

  isColour(word) {
    return PALETTE.has(word);
  }

  /** Whether it takes dark writing. */
  isPale(colour) {
    return brightness(colour) > PALE;
  }

  /** Black and white are told apart without a mark, also by those who see no colours. */
  needsMark(seat) {
    return ![PALETTE.get("black"), PALETTE.get("white")].includes(this.seatColour(seat));
  }

  /** All that an attribute can be, unless that is a great deal. */
  valuesOf(type, attribute) {
    return (
      this.values.find((entry) => entry.type === type && entry.attribute === attribute)?.values ??
      []
    );
  }

  /** The first of these words that has a picture or a symbol, with a way to draw it. */
  art(words) {
    for (const word of words) {
      const symbol = this.symbols.get(word);
      if (CHESSMAN.test(symbol ?? "")) {
        // The solid form takes the colour of its side. The selector keeps a pawn from being an emoji.
        const solid = String.fromCharCode(0x265a + ((symbol.charCodeAt(0) - 0x2654) % 6), 0xfe0e);
        return { word, symbol, draw: () => h("span.art.glyph", null, solid), standing: true };
      }
      const id = (this.chosen.get(word) ?? word)
        .toLowerCase()
        .split(/[\s_-]/)
        .map((part) => `of-${part}`)
        .find((part) => pictures.has(part));
      if (id && !EMOJI.test(symbol ?? "")) {
        const draw = () => h("svg.art", { "aria-hidden": "true" }, h("use", { href: `#${id}` }));
        return { word, symbol, draw, picture: true };
      }
      if (symbol) return { word, symbol, draw: () => h("span.art.glyph", null, symbol) };
    }
    return null;
  }

  seatColour(seat) {
    return this.colour([`P${seat + 1}`]) ?? PALETTE.get(SEAT_COLOURS[seat % SEAT_COLOURS.length]);
  }

  seatMark(seat) {
    return this.symbols.get(`P${seat + 1}`) ?? SEAT_MARKS[seat % SEAT_MARKS.length];
  }

  seatName(seat) {
    return this.sitters[seat].name || `P${seat + 1}`;
  }

  seat(seat) {
    const kind = this.isPale(this.seatColour(seat)) && !this.needsMark(seat) ? ".pale" : "";
    const mark = h(`span.mark${kind}`, { "aria-hidden": "true" }, this.seatMark(seat));
    const style = { "--ink": this.seatColour(seat) };
    return h("span.who", { style }, mark, h("bdi", null, this.seatName(seat)));
  }

  /** The engine's words, with each P1 or P2 as that seat's name and mark. */
  sentence(text) {
    return text.split(/\b(P[1-9]\d?)\b(?!\.\w)/).map((part) => {
      const seat = seatNamed(part);
      return seat !== null && seat < this.sitters.length ? this.seat(seat) : part;
    });
  }
}

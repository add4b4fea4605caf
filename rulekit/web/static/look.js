// Gives seats, pieces and cells their colours and pictures, from a game's `look` or by default.

import { h } from "./dom.js";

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
const LONGEST_SYMBOL = 4;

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
  const names = facts.map(([, value]) => value).filter((value) => typeof value === "string");
  return [...flags, ...names].filter((word) => seatNamed(word) === null);
}

function cssColour(name) {
  const word = name.trim().toLowerCase();
  return PALETTE.get(word) ?? (/^#?\w+$/.test(word) && CSS.supports("color", word) ? word : null);
}

export class Look {
  constructor(game, sitters) {
    const entries = (section) => Object.entries(game.look[section]);
    this.colours = new Map(entries("colours").map(([word, name]) => [word, cssColour(name)]));
    this.symbols = new Map(
      entries("symbols").map(([word, text]) => [word, [...text].slice(0, LONGEST_SYMBOL).join("")]),
    );
    this.chosen = new Map(entries("symbols").filter(([, text]) => pictures.has(`of-${text}`)));
    this.pips = new Map(entries("pips"));
    this.dice = new Set(game.dice);
    this.sitters = sitters;
  }

  colour(words) {
    return words.map((word) => this.colours.get(word)).find(Boolean) ?? null;
  }

  /** The first of these words that has a picture or a symbol, with a way to draw it. */
  art(words) {
    for (const word of words) {
      const symbol = this.symbols.get(word);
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
    const mark = h("span.mark", { "aria-hidden": "true" }, this.seatMark(seat));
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

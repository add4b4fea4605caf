// Holds the colours, symbols and pictures that the server gives for a game, and draws them.

import { h } from "./dom.js";

const SEAT = /^P([1-9]\d?)$/;
const FIRST_CHESS_SIGN = 0x2654;
const FIRST_SOLID_SIGN = 0x265a;

const builtIn = new Set();
// By address, the copy in this page. Drawing a card must cause no request, which could tell of it.
const fetched = new Map();

export async function loadPictures() {
  const text = await (await fetch("/pictures/built-in.svg")).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const symbol of sheet.querySelectorAll("symbol")) builtIn.add(symbol.id.slice("of-".length));
  document.body.append(h("div.unseen", { "aria-hidden": "true" }, sheet));
}

async function copyOf(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return URL.createObjectURL(await response.blob());
}

export const seatNamed = (word) => {
  const found = typeof word === "string" && SEAT.exec(word);
  return found ? found[1] - 1 : null;
};

export const isMapping = (value) =>
  Boolean(value) && typeof value === "object" && !Array.isArray(value);

export class Look {
  constructor(game, sitters) {
    this.words = new Map(Object.entries(game.look.words));
    const listed = [...this.words].filter(([, told]) => told.listed);
    this.symbols = new Map(listed.map(([word, told]) => [word, told.symbol]));
    this.seats = game.look.seats;
    this.pale = new Set(game.look.pale);
    this.dice = new Set(game.dice);
    this.sitters = sitters;
    this.files = new Map(Object.entries(game.look.pictures));
    const wanted = [...this.files.values()].filter((address) => !fetched.has(address));
    // One that does not come is drawn as a missing one is: not at all.
    this.ready = Promise.allSettled(
      wanted.map(async (address) => fetched.set(address, await copyOf(address))),
    );
  }

  colour(words) {
    return words.map((word) => this.words.get(word)?.colour).find(Boolean) ?? null;
  }

  isColour(word) {
    return Boolean(this.words.get(word)?.is_colour);
  }

  /** Whether it takes dark writing. */
  isPale(colour) {
    return this.pale.has(colour);
  }

  needsMark(seat) {
    return !this.seats[seat]?.plain;
  }

  hasPicture(name) {
    return builtIn.has(name) || fetched.has(this.files.get(name));
  }

  picture(name, alt = "") {
    if (!this.hasPicture(name)) return null;
    return builtIn.has(name)
      ? h("svg.art", { "aria-hidden": "true" }, h("use", { href: `#of-${name}` }))
      : h("img.art", { src: fetched.get(this.files.get(name)), alt, draggable: "false" });
  }

  /** The pictures of a face that there are, or else its symbol. */
  pictures({ pictures = [], symbol }) {
    const drawn = pictures.map((name) => this.picture(name)).filter(Boolean);
    return drawn.length || !symbol ? drawn : [h("span.art.glyph", null, solid(symbol))];
  }

  /** The first of these words that has a picture or a symbol, with a way to draw it. */
  art(words) {
    for (const word of words) {
      const { symbol, picture } = this.words.get(word) ?? {};
      if (symbol || this.hasPicture(picture)) {
        return { word, symbol, draw: () => this.pictures({ pictures: [picture], symbol })[0] };
      }
    }
    return null;
  }

  seatColour(seat) {
    return this.seats[seat]?.colour ?? null;
  }

  seatMark(seat) {
    return this.seats[seat]?.mark ?? "";
  }

  seatName(seat) {
    return this.sitters[seat]?.name || `P${seat + 1}`;
  }

  seat(seat) {
    const kind = this.isPale(this.seatColour(seat)) && !this.needsMark(seat) ? ".pale" : "";
    const mark = h(`span.mark${kind}`, { "aria-hidden": "true" }, this.seatMark(seat));
    const style = { "--ink": this.seatColour(seat) };
    return h("span.who", { style }, mark, h("bdi", null, this.seatName(seat)));
  }
}

/** A solid chess sign takes the colour of its side. The selector keeps a pawn from being an emoji. */
function solid(symbol) {
  const at = symbol.charCodeAt(0) - FIRST_CHESS_SIGN;
  return at >= 0 && at < 12 ? String.fromCharCode(FIRST_SOLID_SIGN + (at % 6), 0xfe0e) : symbol;
}

// Keeps the fronts that `show` turned up for their moment, and then forgets them.

const LASTS = 2200;

const movesFrom = (place) => (event) =>
  event.from?.includes(place) || event.to === place || event.places?.includes(place);

export class Glimpses {
  constructor(redraw) {
    Object.assign(this, { redraw, all: [], gone: Promise.resolve() });
  }

  add(step) {
    const { events } = step;
    const shown = events.flatMap(({ kind, pieces }, index) =>
      (kind === "show" ? pieces : []).map((piece) => ({
        piece,
        // Outside a spread, a position means the same piece only until something there moves.
        lyingIn: events.slice(index).some(movesFrom(piece.place)) ? null : step,
      })),
    );
    if (!shown.length) return;
    this.all.push(...shown);
    this.gone = new Promise((resolve) => {
      setTimeout(() => {
        this.all = this.all.filter((glimpse) => !shown.includes(glimpse));
        this.redraw();
        resolve();
      }, LASTS);
    });
  }

  /** Those that can be drawn where they lie, by id, and those that are held up over the table. */
  during(step) {
    const { zones } = step.view;
    const spreads = new Set(zones.filter((zone) => zone.layout === "spread").map(({ id }) => id));
    // A pile may be drawn as one card, and a cell is too small to read.
    const alone = new Set(zones.filter((zone) => zone.pieces.length === 1).map(({ id }) => id));
    const lies = ({ piece, lyingIn }) =>
      piece.position && (spreads.has(piece.place) || (lyingIn === step && alone.has(piece.place)));
    const inPlace = this.all.filter(lies).map(({ piece }) => piece);
    return {
      inPlace: new Map(inPlace.map((piece) => [`${piece.place}[${piece.position}]`, piece])),
      heldUp: this.all.filter((glimpse) => !lies(glimpse)).map(({ piece }) => piece),
    };
  }
}

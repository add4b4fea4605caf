// Turns clicks into one of the listed moves, an argument at a time.

import { grouped } from "./dom.js";
import { sitesOf } from "./geometry.js";

const COLUMN_WORDS = /^(column|col|slot|file)$/;

export const placesOf = (view) => [...view.zones, ...view.boards.flatMap(sitesOf)];

export class Picker {
  constructor(view, moves, look) {
    this.view = view;
    this.moves = moves;
    this.look = look;
    this.things = new Map();
    this.likenesses = new Map();
    this.dialled = new Map();
    for (const place of placesOf(view)) {
      this.things.set(place.id, { place });
      for (const piece of place.pieces) this.things.set(piece.id, { place, piece });
    }
    this.reset();
  }

  reset() {
    // Each step has the moves that were left after it, and the ids that were clicked for it.
    this.steps = [];
    this.action = null; // Set when one of several actions was opened by its button.
    this.gathered = [];
  }

  /** Keeps a half-made choice when another player's move leaves it possible. */
  continueFrom(old) {
    if (old.moves.length) this.dialled = old.dialled;
    const same = (id) =>
      JSON.stringify(this.things.get(id)?.piece) === JSON.stringify(old.things.get(id)?.piece);
    if (!old.picked.every(same)) return;
    if (this.moves.some((move) => move.action === old.action)) this.action = old.action;
    for (const step of old.steps) {
      const texts = new Set(step.moves.map((move) => move.text));
      const moves = this.left.filter((move) => texts.has(move.text));
      if (!moves.length) return this.reset();
      this.steps.push({ ...step, moves });
    }
    if (this.setsHolding(old.gathered).length) this.gathered = old.gathered;
  }

  get left() {
    return (
      this.steps.at(-1)?.moves ??
      this.moves.filter(({ action }) => action === (this.action ?? action))
    );
  }

  get picked() {
    return [...this.steps.flatMap((step) => step.ids), ...this.gathered];
  }

  next(move) {
    return move.arguments[this.steps.length];
  }

  isSite(id) {
    const { place, piece } = this.things.get(id) ?? {};
    return !piece && place?.x !== undefined;
  }

  /** The engine lists one of several pieces that are alike, and a click on any of them will do. */
  likeness(id) {
    const { place, piece } = this.things.get(id) ?? {};
    if (!piece || (place.layout === "spread" && !piece.seen)) return id;
    const inHand = place.seen_by === "owner" || place.seen_by === "others";
    if (!piece.seen && !inHand) return id;
    if (!this.likenesses.has(id)) {
      const { type, owner, attributes, variables, known } = piece;
      // What others were shown of a card does not set it apart from its twin for the one who sees it.
      const facts = [place.id, type, owner, attributes, variables, piece.seen ? null : known];
      this.likenesses.set(id, JSON.stringify(facts));
    }
    return this.likenesses.get(id);
  }

  /** What may be clicked for an argument besides its own targets. */
  standIns(move, argument) {
    const [board, ...more] = this.view.boards;
    if (!argument.targets.length) {
      if (!board || more.length || !COLUMN_WORDS.test(argument.name)) return [];
      return board.cells
        .filter((cell) => String(cell.column) === argument.text)
        .map((cell) => cell.id);
    }
    // A die that is chosen first, before further choices, names one's own piece of that value.
    const die = this.things.get(argument.targets[0])?.piece;
    const naming = this.look.dice.has(die?.type) && !this.steps.length && move.arguments.length > 1;
    if (!naming) return [];
    const named = ({ piece }) =>
      piece?.owner === this.view.seat &&
      !this.look.dice.has(piece.type) &&
      piece.attributes.value === die.attributes.value;
    return [...this.things.values()].filter(named).map(({ piece }) => piece.id);
  }

  /** The moves whose next argument is a set with all of these in it, or else is this one alone. */
  setsHolding(ids) {
    const wanted = ids.map((id) => this.likeness(id));
    return this.left.filter((move) => {
      if (!this.next(move) || (!this.next(move).set && ids.length !== 1)) return false;
      const rest = this.next(move).targets.map((id) => this.likeness(id));
      return wanted.every((key) => rest.includes(key) && rest.splice(rest.indexOf(key), 1));
    });
  }

  /** The moves whose set is exactly what has been gathered. */
  get complete() {
    const size = this.gathered.length;
    return size
      ? this.setsHolding(this.gathered).filter((move) => this.next(move).targets.length === size)
      : [];
  }

  /** For each id that can be clicked now, the moves that it leads to, or null if it joins a set. */
  options() {
    const options = new Map();
    const picked = new Set(this.picked);
    const alike = grouped(this.things.keys(), (id) => this.likeness(id));
    const singles = this.gathered.length
      ? []
      : this.left.filter((move) => this.next(move)?.set === false);
    const groups = [
      ...grouped(singles, (move) => `${this.next(move).text} ${this.next(move).targets}`).values(),
    ];
    for (const moves of groups) {
      for (const id of this.next(moves[0]).targets)
        options.set(id, [...(options.get(id) ?? []), ...moves]);
    }
    for (const moves of groups) {
      const argument = this.next(moves[0]);
      const twins = argument.targets.flatMap((id) => alike.get(this.likeness(id)) ?? []);
      for (const id of [...twins, ...this.standIns(moves[0], argument)]) {
        if (!options.has(id)) options.set(id, moves);
      }
    }
    for (const id of options.keys()) {
      // A picked piece stays an option only if no twin can stand for it.
      const twins = alike.get(this.likeness(id)) ?? [];
      if (picked.has(id) && twins.some((twin) => !picked.has(twin))) options.delete(id);
    }
    // While a shape can be laid, a click on any square may be meant as its first.
    const isSite = (id) => this.isSite(id);
    if (this.left.some((move) => this.next(move)?.set && this.next(move).targets.some(isSite))) {
      for (const move of singles) {
        for (const id of this.next(move).targets.filter(isSite)) options.set(id, null);
      }
    }
    const have = grouped(this.gathered, (id) => this.likeness(id));
    for (const move of this.setsHolding(this.gathered)) {
      for (const [key, ids] of grouped(this.next(move).targets, (id) => this.likeness(id))) {
        if (ids.length <= (have.get(key)?.length ?? 0)) continue;
        // What may begin a set is gathered, even if it would make another move by itself.
        for (const id of alike.get(key) ?? []) if (!picked.has(id)) options.set(id, null);
      }
    }
    return options;
  }

  /** The ids of all the places that any move names. */
  get needed() {
    const targets = this.moves.flatMap((move) => move.arguments.flatMap((one) => one.targets));
    return new Set(targets.map((id) => this.things.get(id)?.place.id));
  }

  /** The options to mark. A column is marked once, at its top. */
  marks() {
    const lower = (id, moves) =>
      moves &&
      !this.next(moves[0]).targets.length &&
      this.things.get(id).place.row < this.view.boards[0].rows;
    const ids = [...this.options()].filter(([id, moves]) => !lower(id, moves)).map(([id]) => id);
    if (this.view.asking !== "race") return new Set(ids);
    // Seeing the move first is the race, so a piece is not marked apart from its neighbours.
    const places = new Set(
      ids
        .map((id) => this.things.get(id))
        .filter((one) => one?.piece)
        .map(({ place }) => place),
    );
    return new Set([...ids, ...[...places].flatMap(({ pieces }) => pieces.map(({ id }) => id))]);
  }

  /** Narrows the choice to these moves. Gives the move, once only one whole move is left. */
  choose(moves, ids = []) {
    this.steps.push({ moves, ids });
    this.gathered = [];
    const whole = moves.length === 1 && !this.next(moves[0]);
    return whole ? moves[0] : null;
  }

  /** Gives a move, null for a step towards one, or undefined if the click means nothing. */
  click(id) {
    const options = this.options();
    if (options.get(id)) {
      const argument = this.next(options.get(id)[0]);
      const standIns = this.standIns(options.get(id)[0], argument);
      const own = standIns.includes(id) ? argument.targets : [id];
      return this.choose(options.get(id), argument.targets.length ? [...own, ...standIns] : []);
    }
    if (options.has(id)) {
      this.gathered.push(id);
      const sets = this.setsHolding(this.gathered);
      // A shape is laid by its last square, but several pieces wait to be confirmed.
      const prompt =
        (this.gathered.length === 1 || this.isSite(id)) && sets.some((move) => this.next(move).set);
      return prompt && sets.length === this.complete.length
        ? this.choose(sets, this.gathered)
        : null;
    }
    if (this.gathered.includes(id)) {
      this.gathered = this.gathered.filter((other) => other !== id);
      return null;
    }
    const step = this.steps.findIndex(({ ids }) => ids.includes(id));
    if (step >= 0) {
      this.steps.length = step;
      this.gathered = [];
      return null;
    }
    return this.steps.length && !this.gathered.length ? this.beginAgain(id) : undefined;
  }

  /** A click on another first choice changes one's mind. It never makes a move by itself. */
  beginAgain(id) {
    const { steps, action } = this;
    this.reset();
    if (this.options().has(id) && this.click(id) === null) return null;
    this.reset();
    Object.assign(this, { steps, action });
    return undefined;
  }

  back() {
    if (this.gathered.length) this.gathered = [];
    else if (!this.steps.pop()) this.action = null;
  }

  /** The text of the move that a meaningless click may have aimed at, to ask why it is refused. */
  guess(ids) {
    const pointing = this.left.filter((listed) => this.next(listed)?.targets.length);
    const placeOf = (id) => this.things.get(id)?.place;
    const near = (listed) => placeOf(this.next(listed).targets[0]) === placeOf(ids[0]);
    const move = pointing.find(near) ?? pointing[0];
    if (!move || move.arguments.length > this.steps.length + 1) return null;
    const wantsPiece = Boolean(this.things.get(this.next(move).targets[0])?.piece);
    const id = ids.find((clicked) => Boolean(this.things.get(clicked).piece) === wantsPiece);
    if (!id) return null;
    const word = (chosen) => this.things.get(chosen).piece?.label ?? chosen;
    const earlier = move.arguments.slice(0, this.steps.length).map((argument) => argument.text);
    return [move.action, ...earlier, ...this.gathered.map(word), word(id)].join(" ");
  }
}

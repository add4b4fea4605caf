// Steps through a finished game. Going forward plays a move as it was seen, with its pauses.

import { h } from "./dom.js";
import { page } from "./page.js";
import { Playback, stepsOf } from "./playback.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class Review {
  /** `show(step, frame)` draws one step of a moment. */
  constructor(last, show) {
    Object.assign(this, { last, show, at: last, wanted: { at: last }, asked: null, outline: [] });
    this.playback = new Playback(
      (step, drawn) => drawn && show(step, this.frame),
      () => {},
    );
    page.send({ type: "outline" });
  }

  /** To a move, or with an `id` to the table of which that line of the log speaks. */
  go = ({ at, id, played }) => {
    this.wanted = { at: Math.max(0, Math.min(this.last, at)), id, played };
    this.ask();
  };

  by(moves) {
    const at = this.wanted.at + moves;
    // Past the last move there is only the end of that move to skip to.
    this.go({ at, played: moves === 1 && at <= this.last });
  }

  /** One question at a time, so that a key that is held down does not flood the server. */
  ask() {
    if (!this.asked && page.send({ type: "review", at: this.wanted.at })) this.asked = this.wanted;
  }

  receive(frame) {
    this.asked = null;
    const { at, id, played } = this.wanted;
    if (frame.at !== at) return this.ask();
    this.playback.clear();
    Object.assign(this, { at, frame });
    if (played) return this.playback.add(frame);
    const steps = stepsOf(frame);
    const meant = steps.find(({ passages }) => passages.some((passage) => passage.id === id));
    return this.show(meant ?? steps.at(-1), frame);
  }

  /** Gives whether the key was used. */
  press(key) {
    if (key in KEYS) this.by(KEYS[key]);
    return key in KEYS;
  }

  buttons() {
    const button = (sign, name, moves) =>
      h(
        "button.quiet",
        { "aria-label": name, title: name, "data-repeats": true, onclick: () => this.by(moves) },
        sign,
      );
    const width = { "--digits": String(this.last).length };
    return [
      button("|◂", "First move", -Infinity),
      button("◂", "Previous move", -1),
      h("span", { id: "step", style: width }, `Move ${this.at} of ${this.last}`),
      button("▸", "Next move", 1),
      button("▸|", "Last move", Infinity),
    ];
  }
}

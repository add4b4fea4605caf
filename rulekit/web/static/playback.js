// Plays what the server sent in order, and holds the table where there is something to see.
//
// A step is one view with what led to it: `{view, events, passages, hold, words, seconds}`. The last
// step of a frame has that `frame`, and the first has it as `opens`.

import { setting } from "./settings.js";

// Moves that came in during a hold follow one another at this pace.
const BETWEEN_MOVES = 0.35;
const HURRIED_PAUSE = 1.5;
// Whoever is this many rounds of moves behind is hurried on, and then taken to the present.
const [HURRIED_AFTER, SKIPPED_AFTER] = [2, 4];

export function stepsOf(frame) {
  let told = 0;
  const earlier = frame.beats.map((beat) => ({
    ...beat,
    events: frame.events.slice(told, (told += beat.events)),
  }));
  const { view, passages } = frame;
  const steps = [...earlier, { view, events: frame.events.slice(told), passages, frame }];
  steps[0].opens = frame;
  return steps;
}

export class Playback {
  /** `show(step, drawn)` takes each step in turn. `skipped(frame)` hears of a hold cut short. */
  constructor(show, skipped) {
    Object.assign(this, {
      show,
      skipped,
      queue: [],
      waiters: [],
      held: null,
      timer: 0,
      cut: false,
    });
  }

  add(frame) {
    this.queue.push(...stepsOf(frame));
    if (!this.held || this.roundsBehind > SKIPPED_AFTER) this.advance();
  }

  get roundsBehind() {
    const moves = this.queue.filter(({ frame }) => frame).length - 1;
    return this.queue.length && moves / Math.max(2, this.queue[0].view.players);
  }

  /** How long a step stays, now that it has left the queue. */
  secondsFor({ hold, seconds, frame, again }) {
    const [behind, wish] = [this.roundsBehind, setting("pauses", "timed")];
    if (again && hold && behind <= HURRIED_AFTER) return Infinity;
    if (!this.queue.length || wish === "off" || behind > SKIPPED_AFTER) return 0;
    if (behind > HURRIED_AFTER) return hold === "pause" ? Math.min(seconds, HURRIED_PAUSE) : 0;
    if (hold) return hold === "pause" && wish === "tap" ? Infinity : seconds;
    return this.queue[0].opens?.at > frame.at ? BETWEEN_MOVES : 0;
  }

  advance() {
    clearTimeout(this.timer);
    this.held = null;
    while (this.queue.length && !this.held) {
      const step = this.queue.shift();
      const lasts = this.secondsFor(step);
      if (lasts) this.held = Object.assign(step, { lasts });
      if (lasts && lasts < Infinity) this.timer = setTimeout(() => this.advance(), 1000 * lasts);
      this.cut ||= Boolean(step.hold) && lasts < step.seconds;
      this.show(step, Boolean(lasts) || !this.queue.length);
      if (step.frame && this.cut && !step.again) this.skipped(step.frame);
      if (step.frame) this.cut = false;
    }
    if (!this.held) for (const resolve of this.waiters.splice(0)) resolve();
  }

  /** Ends a hold. Gives whether there was one. */
  skip() {
    if (!this.held) return false;
    this.cut = Boolean(this.held.hold);
    this.advance();
    return true;
  }

  /** Shows these steps once more, each until a tap, and then the present. */
  again(steps, present) {
    this.queue.push(...[...steps, present].map((step) => ({ ...step, opens: null, again: true })));
    this.advance();
  }

  clear() {
    Object.assign(this, { queue: [], cut: false });
    this.advance();
  }

  settled() {
    return this.held ? new Promise((resolve) => this.waiters.push(resolve)) : Promise.resolve();
  }
}

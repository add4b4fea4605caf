// Sounds for one's turn, a hit and a miss. They are made here, so there is nothing to fetch.

import { setting } from "./settings.js";

// A wave, and for each note its pitch in hertz and its length in seconds.
const TUNES = {
  turn: { wave: "sine", pitches: [660, 880], length: 0.11 },
  hit: { wave: "triangle", pitches: [523, 659, 784, 1047], length: 0.09 },
  miss: { wave: "triangle", pitches: [311, 233], length: 0.17 },
};
const LOUDNESS = 0.12;
const RINGS_ON = 1.8;

let [audio, silentFrom] = [null, 0];

export const soundIsOn = () => setting("sound", "on") === "on";

export function sound(name) {
  // Before a first touch a browser keeps sounds back, and would then play them all at once.
  if (!name || !soundIsOn() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const { wave, pitches, length } = TUNES[name];
  const start = Math.max(audio.currentTime, silentFrom);
  if (start > audio.currentTime + 1) return;
  pitches.forEach((frequency, index) => {
    const [at, gain] = [start + index * length, new GainNode(audio, { gain: 0 })];
    const note = new OscillatorNode(audio, { type: wave, frequency });
    gain.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + 0.01);
    gain.gain.exponentialRampToValueAtTime(0.001, at + length * RINGS_ON);
    note.connect(gain).connect(audio.destination);
    note.start(at);
    note.stop(at + length * RINGS_ON);
  });
  silentFrom = start + (pitches.length + 1) * length;
}

// Safari starts sound only from within a touch.
addEventListener("click", () => soundIsOn() && (audio ??= new AudioContext()).resume());

/** Whether more is better, so that it can be compared from one view to the next. */
function standing({ sheet }, seat) {
  const points = (sheet?.total ?? sheet?.rows[0]?.points)?.[seat];
  return sheet?.lowest_wins ? -points : points;
}

/**
 * "hit", "miss" or null, by the first of these that applies. The game ends, and the viewer wins or
 * not. The viewer's open score gets better or worse. One seat takes another's piece off a board.
 * A piece is shown, and is then taken from its place or left there.
 */
export function fortuneOf(before, { view, events }) {
  const { seat, result } = view;
  if (result)
    return result.draw ? null : seat === null || result.winners.includes(seat) ? "hit" : "miss";
  const gain = standing(view, seat) - standing(before, seat);
  if (gain) return gain > 0 ? "hit" : "miss";
  const mover = events.findLast(({ kind }) => kind === "play")?.seat;
  if (mover === undefined) return null;
  const sites = new Set(view.boards.flatMap(({ cells }) => cells.map(({ id }) => id)));
  const moves = events.filter(({ kind }) => kind === "move");
  const losers = moves
    .filter(({ from, to }) => from.every((place) => sites.has(place)) && !sites.has(to))
    .flatMap(({ pieces }) => pieces.map(({ owner }) => owner ?? mover))
    .filter((owner) => owner !== mover);
  if (losers.length) return seat === mover ? "hit" : losers.includes(seat) ? "miss" : null;
  const shown = events.flatMap(({ kind, pieces }) => (kind === "show" ? pieces : []));
  if (!shown.length) return null;
  return shown.some(({ place }) => moves.some(({ from }) => from.includes(place))) ? "hit" : "miss";
}

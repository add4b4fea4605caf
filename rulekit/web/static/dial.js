// Picks one of many numbers, such as a bet, with a slider and a field in place of buttons.

import { h } from "./dom.js";

const MOST_BUTTONS = 16;

export const isDialled = (words) =>
  words.length > MOST_BUTTONS && words.every((word) => /^-?\d+$/.test(word));

/** `memory` keeps the number under `name` between drawings. `choose` takes its word. */
export function dial(name, words, memory, { redraw, choose }) {
  const numbers = words.map(Number).sort((a, b) => a - b);
  const text = memory.get(name) ?? String(numbers[0]);
  const gaps = numbers.map((number) => Math.abs(number - Number(text)));
  const index = Math.max(0, gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b))));
  const word = String(Number(text || NaN));
  const offered = words.includes(word);
  const set = (value) => {
    memory.set(name, String(value));
    redraw();
  };
  const nudge = (sign, label, by) =>
    h(
      "button.quiet",
      {
        type: "button",
        "aria-label": label,
        "data-repeats": true,
        onclick: () => set(numbers[index + by] ?? numbers[index]),
      },
      sign,
    );
  const onsubmit = (event) => {
    event.preventDefault();
    if (offered) choose(word);
  };
  return h(
    "form.dial",
    { onsubmit, novalidate: true },
    nudge("−", "Less", -1),
    h("input", {
      type: "range",
      "aria-label": `${name}, as a slider`,
      "aria-valuetext": numbers[index],
      min: 0,
      max: numbers.length - 1,
      "data-value": index,
      value: index,
      oninput: ({ target }) => set(numbers[target.value]),
    }),
    nudge("+", "More", 1),
    h("input", {
      type: "number",
      "aria-label": name,
      "aria-invalid": String(!offered),
      min: numbers[0],
      max: numbers.at(-1),
      "data-value": text,
      value: text,
      oninput: ({ target }) => set(target.value),
    }),
    h(
      "button.choice",
      { type: "submit", disabled: !offered },
      offered ? `${name} ${word}` : `Not on offer (${numbers[0]} to ${numbers.at(-1)})`,
    ),
  );
}

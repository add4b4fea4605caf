// The bar under the table: what is asked, and buttons for all that cannot be clicked on the table.

import { capital, grouped, h, spoken } from "./dom.js";

function joined(seats, look) {
  return seats.map((seat, index) => [
    index ? (index < seats.length - 1 ? ", " : " and ") : "",
    look.seat(seat),
  ]);
}

export function verdict(result, look) {
  const { winners, draw } = result;
  if (!winners.length) return draw ? "It is a draw." : "Nobody wins.";
  return [joined(winners, look), winners.length === 1 ? " wins!" : " share the win!"];
}

export function status(view, look) {
  if (view.result) return ["Game over. ", verdict(view.result, look)];
  if (view.waiting.includes(view.seat)) {
    return (
      { race: "Race! Be quick.", together: "Your move, in secret." }[view.asking] ?? "Your move."
    );
  }
  return [
    view.own_sealed && `You sealed “${view.own_sealed}”. `,
    "Waiting for ",
    joined(view.waiting, look),
    ".",
  ];
}

function actionRow(action, moves, picker, about, play) {
  const name = capital(spoken(action));
  const button = (label, onclick, kind = "") =>
    h(`button.choice.${kind}`, { type: "button", onclick }, label);
  const step = (chosen, ids) => () => play(picker.choose(chosen, ids));
  const whole = moves.filter((move) => !picker.next(move));
  const open = moves.filter((move) => picker.next(move));
  const pointed = open.filter((move) => picker.next(move).targets.length);
  const worded = picker.gathered.length ? [] : open.filter((move) => !pointed.includes(move));
  const complete = picker.complete.filter((move) => move.action === action);
  const only = moves.length === 1 && pointed.length === 1 && !picker.picked.length;
  const argument = open.length > 0 && picker.next(open[0]);
  const sizes =
    argument && argument.set ? pointed.map((move) => picker.next(move).targets.length) : [];
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const many = sizes.length ? ` (${least === most ? least : `${least} to ${most}`})` : "";
  const chosen = moves[0].arguments
    .slice(0, picker.steps.length)
    .map((made) => `${spoken(made.name)} ${made.text}, `);
  const word = (text) => {
    const art = picker.look.art([text]);
    return [art && art.draw(), picker.look.sentence(spoken(text || "none"))];
  };
  return h(
    "div.action",
    null,
    argument &&
      h(
        "span.ask",
        null,
        h("b", null, name),
        `: ${chosen.join("")}choose `,
        h("b", null, spoken(argument.name)),
        many,
      ),
    whole.map((move) => button(name, () => play(move))),
    only && button(capital(moves[0].text), () => play(moves[0])),
    [...grouped(worded, (move) => picker.next(move).text)].map(([text, same]) =>
      button(word(text), step(same)),
    ),
    complete.length > 0 &&
      button(
        `${name} ${picker.next(complete[0]).text}`,
        step(complete, picker.gathered),
        "confirm",
      ),
    about && h("span.about", null, about),
  );
}

/** For moves that are too many to list. `ask` takes the words of a longer or a shorter draft. */
export function drafting({ picked, name, words }, look, ask) {
  const button = (word) =>
    h(
      "button.choice",
      { type: "button", onclick: () => ask([...picked, word]) },
      word ? look.sentence(spoken(word)) : "Done",
    );
  const soFar = picked.length > 0 && [h("b", null, capital(picked.join(" "))), ": "];
  // A set may have closed by itself, and would at once do so again.
  const back = () => ask(picked.slice(0, picked.at(-1) ? -1 : -2));
  return [
    h(
      "div.action",
      null,
      h("span.ask", null, soFar, soFar ? "choose " : "Choose a ", h("b", null, spoken(name))),
      words.map(button),
    ),
    soFar && h("button.quiet", { type: "button", onclick: back }, "Back"),
  ];
}

/** `play` takes a move, or null after a step towards one. */
export function choices(picker, actions, play) {
  const rows = [...grouped(picker.left, (move) => move.action)].map(([action, moves]) =>
    actionRow(action, moves, picker, actions.find(({ name }) => name === action)?.about, play),
  );
  const back = () => {
    picker.back();
    play(null);
  };
  const begun = picker.steps.length > 0 || picker.gathered.length > 0;
  return [rows, begun && h("button.quiet", { type: "button", onclick: back }, "Back")];
}

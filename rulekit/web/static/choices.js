// The bar under the table: what is asked, and buttons for all that cannot be clicked on the table.

import { dial, isDialled } from "./dial.js";
import { capital, grouped, h, spoken } from "./dom.js";
import { sidesOf } from "./scene.js";

const MOST_EXPLAINED = 2;
// A draft may be of a set, whose numbers are quicker to pick from buttons.
const MOST_DRAFTED = 100;

function joined(seats, look) {
  return seats.map((seat, index) => [
    index ? (index < seats.length - 1 ? ", " : " and ") : "",
    look.seat(seat),
  ]);
}

export function verdict(view, look) {
  const { winners, draw } = view.result;
  if (!winners.length) return draw ? "It is a draw." : "Nobody wins.";
  const won = ([, seats]) =>
    seats.length === winners.length && seats.every((seat) => winners.includes(seat));
  const [team] = sidesOf(view).find(won) ?? [];
  if (team) return [`Team ${spoken(team)} wins: `, joined(winners, look), "!"];
  if (winners.length > 1 && Object.entries(view.teams ?? {}).some(won)) return "The team wins!";
  return [joined(winners, look), winners.length === 1 ? " wins!" : " share the win!"];
}

export function status(view, look) {
  if (view.result) return ["Game over. ", verdict(view, look)];
  if (view.waiting.includes(view.seat)) {
    if (view.prompt) return look.sentence(view.prompt);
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

function thingAsked(move, picker) {
  const { targets, set } = picker.next(move);
  const thing = picker.things.get(targets[0]);
  const noun = thing ? spoken(thing.piece?.type ?? "place") : "one";
  return set && thing ? `${noun}s` : noun;
}

/** The sites of one's own board go without its name. */
function gatheredText({ text, targets }, picker) {
  if (!targets.every((id) => picker.isSite(id))) return text;
  return targets.map((id) => picker.things.get(id).place.name).join(" ");
}

function actionRow(action, moves, picker, { about, explained }, play) {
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
    const colour = !art && !/^P\d+$/.test(text) && picker.look.colour([text]);
    return [
      art ? art.draw() : colour && h("span.emblem", { style: { "--ink": colour } }),
      picker.look.sentence(spoken(text || "none")),
    ];
  };
  const words = grouped(worded, (move) => picker.next(move).text);
  const dialled = isDialled([...words.keys()]);
  // An inline ask's one argument is its own name.
  const wanted =
    argument && (argument.name === action ? thingAsked(open[0], picker) : spoken(argument.name));
  return h(
    "div.action",
    { title: about || null },
    argument &&
      !(complete.length && !argument.set) &&
      !(dialled && !chosen.length) &&
      h(
        "span.ask",
        null,
        h("b", null, name),
        `: ${chosen.join("")}choose `,
        h("b", null, wanted),
        many,
      ),
    whole.map((move) => button(name, () => play(move))),
    only && button(capital(moves[0].text), () => play(moves[0])),
    dialled
      ? dial(chosen.length ? capital(wanted) : name, [...words.keys()], picker.dialled, {
          redraw: () => play(null),
          choose: (text) => step(words.get(text))(),
        })
      : [...words].map(([text, same]) => button(word(text), step(same))),
    complete.length > 0 &&
      button(
        `${name} ${gatheredText(picker.next(complete[0]), picker)}`,
        step(complete, picker.gathered),
        "confirm",
      ),
    about && explained && h("span.about", null, about),
  );
}

/** For moves that are too many to list. `ask` takes the words of a longer or a shorter draft. */
export function drafting({ picked, name, words }, { look, dialled }, ask, redraw) {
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
      words.length > MOST_DRAFTED && isDialled(words)
        ? dial(capital(spoken(name)), words, dialled, {
            redraw,
            choose: (word) => ask([...picked, word]),
          })
        : words.map(button),
    ),
    soFar && h("button.quiet", { type: "button", onclick: back }, "Back"),
  ];
}

const hasWordButtons = (moves, picker) =>
  moves.every((move) => picker.next(move)?.targets.length === 0);

/** `play` takes a move, or null after a step towards one. */
export function choices(picker, actions, play) {
  const left = picker.gathered.length ? picker.setsHolding(picker.gathered) : picker.left;
  const offered = grouped(left, (move) => move.action);
  const explained = offered.size <= MOST_EXPLAINED;
  const listing = [...offered.keys()].filter((action) =>
    hasWordButtons(offered.get(action), picker),
  );
  const rows = [...offered].map(([action, moves]) => {
    const about = actions.find(({ name }) => name === action)?.about;
    // Several lists of words at once would cover the table, so each waits behind a button.
    if (listing.length > 1 && listing.includes(action) && !picker.steps.length) {
      const onclick = () => {
        picker.action = action;
        play(null);
      };
      const opener = h("button.choice", { type: "button", onclick }, `${capital(spoken(action))}…`);
      return h("div.action", { title: about || null }, opener);
    }
    return actionRow(action, moves, picker, { about, explained }, play);
  });
  const back = () => {
    picker.back();
    play(null);
  };
  const begun = picker.steps.length > 0 || picker.gathered.length > 0 || picker.action !== null;
  return [rows, begun && h("button.quiet", { type: "button", onclick: back }, "Back")];
}

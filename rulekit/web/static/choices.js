// The bar under the table: what is asked, and buttons for all that cannot be clicked on the table.

import { dial, isDialled } from "./dial.js";
import { capital, grouped, h, spoken } from "./dom.js";
import { isAsked, page } from "./page.js";
import { emblem, sentence, signOf, titled, valued } from "./sentences.js";

// A draft may be of a set, whose numbers are quicker to pick from buttons.
const MOST_DRAFTED = 100;

function joined(seats, look) {
  return seats.map((seat, index) => [
    index ? (index < seats.length - 1 ? ", " : " and ") : "",
    look.seat(seat),
  ]);
}

/** The words that ask for the next argument of a move. */
function promptFor(move, picker, prompts) {
  const earlier = move.arguments.slice(0, picker.steps.length).map(({ text }) => text);
  const fits = ({ action, choice, after }) =>
    action === move.action &&
    choice === picker.next(move)?.name &&
    (after === null || JSON.stringify(after) === JSON.stringify(earlier));
  return prompts?.choices.find(fits)?.words;
}

const offeredNow = (picker) =>
  picker.gathered.length ? picker.setsHolding(picker.gathered) : picker.left;

const isBegun = ({ steps, gathered, action }) =>
  steps.length > 0 || gathered.length > 0 || action !== null;

/** A prompt, after its action's name unless it says that itself. */
function asking(move, picker, prompts) {
  const [name, words] = [titled(move.action), promptFor(move, picker, prompts) ?? []];
  const says = words.some(({ text }) => text.toLowerCase().includes(name.toLowerCase()));
  return [!says && h("b", null, `${capital(name)}: `), sentence(words)];
}

/** One move of each action that still has a choice to make. */
const unsettled = (picker) =>
  [
    ...grouped(
      offeredNow(picker).filter((move) => picker.next(move)),
      (move) => move.action,
    ).values(),
  ].map(([first]) => first);

/** Where several actions have choices to make, each asks for itself among the buttons. */
function question() {
  const { draft, picker, state } = page;
  if (draft) return sentence(draft.prompt);
  const [open, begun] = [unsettled(picker), isBegun(picker)];
  const alone = open.length === 1 && picker.left.every(({ action }) => action === open[0].action);
  if (!begun && (state.view.prompt || alone)) return sentence(state.prompts?.move);
  if (open.length !== 1) return null;
  return alone
    ? sentence(promptFor(open[0], picker, state.prompts))
    : asking(open[0], picker, state.prompts);
}

/** In a review. A sealed move has no line in the log yet, so it is told here. */
export function lookingBack({ view: { sealed } }) {
  const have = sealed.length > 1 ? " have sealed their moves." : " has sealed a move.";
  return ["Looking back. ", sealed.length > 0 && [joined(sealed, page.look), have]];
}

export function status({ view, frame }) {
  const { look, hello } = page;
  if (view.result) return ["Game over. ", sentence(view.verdict.words)];
  if (isAsked()) {
    const call = { race: "Race!", together: "Your move, in secret." }[view.asking] ?? "Your move.";
    const lead = hello.shared ? [look.seat(view.seat), ":"] : call;
    return [h("span.lead", null, lead), " ", question()];
  }
  const marked = frame?.sealed?.length > 0;
  const sealed = marked ? "Your move is sealed. " : `You sealed “${spoken(view.own_sealed)}”. `;
  return [
    view.own_sealed && h("span.lead", null, sealed),
    view.waiting.length > 0 && ["Waiting for ", joined(view.waiting, look), "."],
  ];
}

/** An argument as the table shows it: a card by its corner, and a site without its board's name. */
function shownAs({ text, targets }, picker) {
  const names = targets.map((id) => {
    const { place, piece } = picker.things.get(id) ?? {};
    return piece ? piece.seen && signOf(piece.face) : picker.isSite(id) && place.name;
  });
  return names.length && names.every(Boolean) ? names.join(" ") : text;
}

function actionRow(action, moves, picker, { about, prompts, several }, play) {
  const name = capital(titled(action));
  const button = (label, onclick, kind = "") =>
    h(`button.choice.${kind}`, { type: "button", onclick }, label);
  const step = (chosen, ids) => () => play(picker.choose(chosen, ids));
  const whole = moves.filter((move) => !picker.next(move));
  const open = moves.filter((move) => picker.next(move));
  const pointed = open.filter((move) => picker.next(move).targets.length);
  const worded = picker.gathered.length ? [] : open.filter((move) => !pointed.includes(move));
  const complete = picker.complete.filter((move) => move.action === action);
  const racing = picker.view.asking === "race";
  const only = moves.length === 1 && pointed.length === 1 && !picker.picked.length && !racing;
  const shown = moves[0].arguments.map((argument) => shownAs(argument, picker));
  const chosen = shown.slice(0, picker.steps.length).map(spoken);
  const word = (text) => [emblem(text, picker.look), valued(text || "none", picker.look)];
  const words = grouped(worded, (move) => picker.next(move).text);
  const dialled = isDialled([...words.keys()]);
  const soFar = chosen.length > 0 && h("b", null, `${name} ${chosen.join(" ")}… `);
  // The button of an action's only move says all that its prompt would.
  const needsAsking = open.length > 0 && !complete.length && !only;
  const asks = needsAsking && (several ? asking(open[0], picker, prompts) : soFar);
  // Among other actions' buttons, a lone word would not say what it does.
  const lone = words.size === 1 && picker.left.length > moves.length && `${name} `;
  return h(
    "div.action",
    { title: about || null },
    asks && h("span.ask", null, asks),
    whole.map((move) => button(name, () => play(move))),
    only && button([name, ...shown].join(" "), () => play(moves[0])),
    dialled
      ? dial([name, ...chosen].join(" "), [...words.keys()], picker.dialled, {
          redraw: () => play(null),
          choose: (text) => step(words.get(text))(),
        })
      : [...words].map(([text, same]) => button([lone, word(text)], step(same))),
    complete.length > 0 &&
      button(
        `${name} ${shownAs(picker.next(complete[0]), picker)}`,
        step(complete, picker.gathered),
        "confirm",
      ),
  );
}

/** For moves that are too many to list. `ask` takes the words of a longer or a shorter draft. */
export function drafting({ picked, name, words }, { look, dialled }, ask, redraw) {
  const button = (word) =>
    h(
      "button.choice",
      { type: "button", onclick: () => ask([...picked, word]) },
      word ? valued(word, look) : "Done",
    );
  const soFar = picked.length > 0 && h("b", null, capital(picked.join(" ").trim()), "…");
  // A set may have closed by itself, and would at once do so again.
  const back = () => ask(picked.slice(0, picked.at(-1) ? -1 : -2));
  return [
    h(
      "div.action",
      null,
      soFar && h("span.ask", null, soFar),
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
export function choices(picker, prompts, play) {
  const offered = grouped(offeredNow(picker), (move) => move.action);
  const listing = [...offered.keys()].filter((action) =>
    hasWordButtons(offered.get(action), picker),
  );
  const several = unsettled(picker).length > 1;
  // The one question stands in front of the buttons, so its answers come first.
  const leads = ([action]) => !several && listing.includes(action);
  const ordered = [...offered].sort((a, b) => leads(b) - leads(a));
  const rows = ordered.map(([action, moves]) => {
    const about = page.hello.game.actions.find(({ name }) => name === action)?.about;
    // Several questions with their words would cover the table, so each list waits behind a button.
    if (several && listing.includes(action) && !picker.steps.length) {
      const onclick = () => {
        picker.action = action;
        play(null);
      };
      const opener = h("button.choice", { type: "button", onclick }, `${capital(titled(action))}…`);
      return h("div.action", { title: about || null }, opener);
    }
    return actionRow(action, moves, picker, { about, prompts, several }, play);
  });
  const back = () => {
    picker.back();
    play(null);
  };
  return [rows, isBegun(picker) && h("button.quiet", { type: "button", onclick: back }, "Back")];
}

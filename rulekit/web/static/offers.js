// What can be done now apart from a move: change, take back, pass the screen, play again.

import { freeSeats, handOver, viewpoints } from "./company.js";
import { passButton } from "./cover.js";
import { byId, h, update } from "./dom.js";
import { called, listed } from "./people.js";
import { playAgain } from "./rematch.js";
import { hostSecret, isPerson, shell } from "./shell.js";
import * as stage from "./stage.js";

const sending = (label, message, kind = "quiet") =>
  h(`button.${kind}`, { onclick: () => shell.send(message) }, label);

/** Also for the cover, which hides the table's notices. */
export function takebackQuestion() {
  const { takeback, sitters, mine } = shell.present;
  if (!takeback || shell.trouble) return null;
  const { seat, moves, secret, needs } = takeback;
  const what = moves === 1 ? "the last move" : `the last ${moves} moves`;
  const asks = [
    `${called(sitters, seat)} asks to take back ${what}. `,
    secret && h("b", null, "Something hidden has been seen since. "),
  ];
  const answer = (label, agree) => sending(label, { type: "consent", agree }, agree ? "" : "quiet");
  if (needs.some((other) => mine.includes(other))) {
    return [asks, h("span.buttons", null, answer("Play on", false), answer("Allow it", true))];
  }
  const waiting = `Waiting for ${listed(sitters, needs)}. `;
  return [asks, waiting, mine.includes(seat) && answer("Never mind", false)];
}

function rematchOffer() {
  const { rematch, sitters, mine } = shell.present;
  if (!rematch || shell.trouble) return null;
  const mayBeNamed = rematch.by !== null && !mine.includes(rematch.by);
  const who = mayBeNamed
    ? `${called(sitters, rematch.by)} wants to play again. `
    : "There is a rematch. ";
  return [who, !shell.present.over && h("button", { onclick: playAgain }, "Join")];
}

function standIn() {
  const { mine, resigned, over, sitters } = shell.present;
  const seat = shell.state?.view?.seat;
  if (!mine.includes(seat) || isPerson(seat) || over || shell.trouble) return null;
  if (resigned.includes(seat)) return `${called(sitters, seat)} has resigned, and a bot plays on.`;
  const back = h("button", { onclick: () => handOver(seat, "human") }, "Take the seat back");
  return [`A bot plays for ${called(sitters, seat)}.`, back];
}

function afterTheGame() {
  const { uploaded, mine, rematch, sitters } = shell.present;
  const botsAlone = sitters.every(({ kind }) => kind !== "human");
  if (uploaded) return viewpoints();
  return [
    h("a.button.quiet", { href: `/api/records/${shell.link}`, download: true }, "Download"),
    (mine.length > 0 || rematch || botsAlone || hostSecret()) &&
      h("button", { onclick: playAgain }, "Play again"),
  ];
}

function inPlay() {
  const { moved, changing, takeback, mine } = shell.present;
  const { seat = null, own_sealed: sealed } = shell.state?.view ?? {};
  if (!mine.includes(seat) || shell.isPane) return [];
  if (!isPerson(seat)) return passButton();
  if (changing) return sending("Keep my move", { type: "keep" });
  const undo = h(
    "button.quiet.undo",
    {
      onclick: () => shell.send({ type: "takeback" }),
      "aria-label": "Take back",
      title: "Take back",
    },
    "↶",
  );
  return [
    sealed ? sending("Change", { type: "change" }) : moved && !takeback && undo,
    passButton(),
  ];
}

const drawn = new Map();

/** Only when it has changed, or a button would be replaced under a finger. */
function notice(key, content, manner) {
  const text = h("div", null, content).textContent;
  if (text !== drawn.get(key))
    stage.notice(key, content && h("div.question", null, content), manner);
  drawn.set(key, text);
}

export function draw() {
  const offered = shell.present.over && !shell.isPane ? afterTheGame() : inPlay();
  update(byId("offers"), !shell.trouble && offered);
  notice("free", freeSeats());
  notice("stand-in", standIn(), { stops: true });
  notice("takeback", takebackQuestion());
  notice("rematch", rematchOffer());
}

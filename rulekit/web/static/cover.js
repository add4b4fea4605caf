// Hides a shared screen while it goes from one person to the next.

import { deafAtFirst } from "./dialogs.js";
import { byId, h, update } from "./dom.js";
import { badge, called } from "./people.js";
import { shell } from "./shell.js";
import * as stage from "./stage.js";

// Long enough to see what one's own move has brought.
const LINGER = 1200;
let lingering = false;

const coverUp = () => shell.send({ type: "cover" });

function isOthersTurn() {
  const { screen, changing } = shell.present;
  return screen?.is === "private" && !changing && ![null, shell.hello?.seat].includes(screen.next);
}

export function passButton() {
  const { screen, sitters } = shell.present;
  if (screen?.is !== "private") return null;
  if (!isOthersTurn()) return h("button.quiet", { onclick: coverUp }, "Cover");
  return h("button", { onclick: coverUp }, `Pass to ${called(sitters, screen.next)}`);
}

/** Someone who has asked to look out of turn is left to do so. */
async function coverAfterMove() {
  const isDue = () => isOthersTurn() && shell.state.at !== shell.greetedAt;
  if (lingering || !isDue()) return;
  lingering = true;
  await stage.settled();
  await new Promise((resolve) => setTimeout(resolve, LINGER));
  await stage.settled();
  lingering = false;
  if (isDue()) coverUp();
}

function drawCover(notice) {
  const { screen, sitters, title } = shell.present;
  const next = screen.next ?? screen.people[0];
  const look = (seat) => () => shell.send({ type: "look", for: seat });
  const others = screen.people.filter((seat) => seat !== next);
  const name = called(sitters, next);
  return [
    h("p.about", null, title),
    h("h2", null, screen.next === null ? "Who wants to look?" : `Pass the screen to ${name}`),
    h("button.uncover", { onclick: look(next) }, badge(sitters[next]), `I am ${name}`),
    h(
      "div.buttons",
      null,
      others.map((seat) =>
        h("button.quiet", { onclick: look(seat) }, `I am ${called(sitters, seat)}`),
      ),
    ),
    (shell.trouble || notice) && h("div.notice.question", null, shell.trouble || notice),
  ];
}

/** `notice` is what the table beneath would say to everyone. */
export function draw(notice) {
  const covered = shell.present.screen?.is === "covered" && !shell.closed;
  const isNew = covered && byId("cover").hidden;
  update(byId("cover"), covered && drawCover(notice));
  byId("cover").hidden = !covered;
  document.body.classList.toggle("covered", covered);
  if (isNew) {
    deafAtFirst(byId("cover"));
    byId("cover").focus();
  }
  coverAfterMove();
}

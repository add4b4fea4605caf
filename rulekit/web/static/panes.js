// A race at one screen: each person gets a part of it, which is this page for their seat alone.

import { byId, h } from "./dom.js";
import { badge, called } from "./people.js";
import { shell } from "./shell.js";

// A finger that strays further was dragging.
const TAP_RADIUS = 12;
let drawn = "";

export function showPanes() {
  const { screen, sitters } = shell.present;
  const seats = screen?.is === "split" && !shell.closed ? screen.people : [];
  if (seats.join() === drawn) return;
  drawn = seats.join();
  const pane = (seat) =>
    h(
      "section",
      { style: { "--ink": sitters[seat].colour } },
      h("h2", null, badge(sitters[seat]), called(sitters, seat)),
      h("iframe", { src: `/t/${shell.link}?pane=${seat}`, title: called(sitters, seat) }),
    );
  byId("panes").replaceChildren(...seats.map(pane));
  byId("panes").hidden = !seats.length;
  document.body.classList.toggle("split", seats.length > 0);
}

/** A browser makes no click of a tap while another finger is down, such as the rival's. */
export function takeEveryFinger() {
  document.body.classList.add("pane");
  const fingers = new Map();
  addEventListener("pointerdown", (event) => fingers.set(event.pointerId, event));
  addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  addEventListener("pointerup", (event) => {
    const { target, clientX, clientY, pointerType } = fingers.get(event.pointerId) ?? {};
    fingers.delete(event.pointerId);
    const strayed = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    if (pointerType !== "touch" || strayed > TAP_RADIUS) return;
    const click = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
    target.dispatchEvent(new MouseEvent("click", click));
  });
  const noSecondClick = (event) => event.target.matches("input") || event.preventDefault();
  addEventListener("touchend", (event) => event.cancelable && noSecondClick(event), {
    passive: false,
  });
}

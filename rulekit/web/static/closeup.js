// Shows a card large, with all that is known of it, while it is pointed at, held or in focus.

import { byId, h, update } from "./dom.js";
import { detailsOf, drawPiece } from "./pieces.js";

const WAIT = 350;
const MARGIN = 8;
const SLIP = 12;

/** `find` gives `{piece, look}` for an id on the table. Gives a function to call after drawing. */
export function watchCloseups(felt, find) {
  const box = byId("closeup");
  let [timer, subject, shown, touch, held] = [0, null, false, null, false];

  function hide() {
    clearTimeout(timer);
    [subject, shown] = [null, false];
    update(box);
  }

  function show() {
    const { piece, look } = (subject?.isConnected && find(subject.dataset.id)) || {};
    // A card that is only glimpsed is large already.
    if (!piece || subject.matches(".glimpse") || !subject.matches(".detailed")) return hide();
    // A back has nothing to read. Enlarged, it would cover its neighbours and spoil a slow tap.
    if (!piece.seen && !piece.face.hints && !piece.face.marks) return hide();
    const card = drawPiece(piece, look, { attributes: { "data-same": null } });
    update(
      box,
      card,
      h(
        "ul",
        null,
        detailsOf(piece).map((line) => h("li", null, line)),
      ),
    );
    const [at, { width, height }] = [subject, box].map((one) => one.getBoundingClientRect());
    const fit = (start, size, room) => Math.max(MARGIN, Math.min(start, room - size - MARGIN));
    const top = at.top > height + 2 * MARGIN ? at.top - height - MARGIN : at.bottom + MARGIN;
    box.style.left = `${fit(at.left + (at.width - width) / 2, width, innerWidth)}px`;
    box.style.top = `${fit(top, height, innerHeight)}px`;
    [shown, held] = [true, touch !== null];
  }

  function aim({ target }) {
    const card = target.closest(".detailed[data-id]");
    if (card === subject) return;
    hide();
    subject = card;
    if (card) timer = setTimeout(show, WAIT);
  }

  const on = (kind, listener) => felt.addEventListener(kind, listener, { capture: true });
  on("pointerover", (event) => event.pointerType === "mouse" && aim(event));
  on("pointerdown", (event) => {
    [touch, held] = [event.pointerType === "mouse" ? null : event, false];
    hide();
    if (touch) aim(event);
  });
  on("pointermove", ({ x, y }) => touch && Math.hypot(x - touch.x, y - touch.y) > SLIP && hide());
  for (const kind of ["pointerup", "pointercancel"]) {
    on(kind, () => {
      if (touch) hide();
      touch = null;
    });
  }
  felt.addEventListener("pointerleave", hide);
  // The focus is always somewhere, so it enlarges only a card with something to read.
  const wordy = ":focus-visible:is(.worded, .pictured, :has(.known))";
  on("focusin", (event) => event.target.matches(wordy) && aim(event));
  on("focusout", () => !touch && hide());
  on("contextmenu", (event) => touch && subject && event.preventDefault());
  // Holding a card to read it does not play it.
  on("click", (event) => {
    if (held) event.stopImmediatePropagation();
    held = false;
  });
  return () => shown && show();
}

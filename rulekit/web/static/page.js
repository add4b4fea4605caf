// All that the stage knows. Its modules change this, and then call `page.draw()`.

export const page = {
  send: () => false,
  draw: () => {},
  hello: null,
  look: null,
  state: null, // The last frame that has been played to its end.
  shown: null, // The step that is drawn: the present, one that is held, or one of a review.
  picker: null,
  draft: null, // The move being built, where there are too many to list.
  changed: new Set(), // The places that the last move changed.
  hinted: new Set(), // The pieces that the last hint pointed out.
  present: new Set(),
  tags: new Map(),
  notices: new Map(),
  refusal: "",
  sending: false,
};

export const isStopped = () => [...page.notices.values()].some(({ stops }) => stops);

/** Whether the present is drawn, and a move could be sent. */
export const isLive = () => page.shown?.frame === page.state && !isStopped();

export const isAsked = () => isLive() && page.state.view.waiting.includes(page.state.view.seat);

/** Takes a move, or null after a step towards one. */
export function play(move) {
  page.refusal = "";
  if (move && !page.sending) {
    page.sending = page.send({ type: "move", move: move.text, at: page.state.at });
    if (!page.sending) page.refusal = "The move was not made, because the connection is down.";
  }
  if (move) {
    page.picker.reset();
    page.picker.dialled.clear();
  }
  page.draw();
}

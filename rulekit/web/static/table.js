// The table's page: joins the stage to the server.

import { byId, h, update } from "./dom.js";
import { openTable } from "./hosting.js";
import { Line } from "./line.js";
import * as stage from "./stage.js";

const link = location.pathname.split("/").pop();
let hello = null;

async function playAgain() {
  try {
    const next = await openTable(hello.setup, hello.game.name);
    location.assign(next ? `/t/${next}` : "/");
  } catch (error) {
    stage.refuse(error.message);
  }
}

const handlers = {
  hello(frame) {
    hello = frame;
    stage.notice("line", null);
    update(
      byId("company"),
      h("a", { id: "watch", href: `/t/${frame.watch}`, target: "_blank" }, "Link for spectators"),
    );
  },
  state: ({ view }) =>
    update(
      byId("offers"),
      view?.result && [
        h("a.button.quiet", { href: `/api/records/${link}`, download: true }, "Download"),
        h("button", { onclick: playAgain }, "Play again"),
      ],
    ),
  rules({ changed, problem }) {
    const keeps = "This game keeps the rules it began with. ";
    const again = h("button", { onclick: playAgain }, "New game under the new rules");
    const content = problem
      ? `The saved rules have mistakes. ${keeps}`
      : changed && [`The rules have changed. ${keeps}`, again];
    stage.notice("rules", content, { bad: Boolean(problem), details: problem });
  },
  closed: ({ reason }) => stage.notice("line", reason, { stops: true }),
};

stage.notice("line", "Connecting…", { stops: true });
const line = new Line(
  link,
  (frame) => {
    handlers[frame.type]?.(frame);
    stage.receive(frame);
  },
  () => stage.notice("line", "The connection is down. Trying again…", { stops: true }),
);
stage.connect((message) => line.send(message));

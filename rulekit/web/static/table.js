// The table's page: joins the stage to the server, and to the people who share the table.

import * as company from "./company.js";
import * as cover from "./cover.js";
import { closeDialogs } from "./dialogs.js";
import { h } from "./dom.js";
import { remember } from "./hosting.js";
import { Line } from "./line.js";
import * as offers from "./offers.js";
import { showPanes, takeEveryFinger } from "./panes.js";
import * as rematch from "./rematch.js";
import { shell } from "./shell.js";
import * as stage from "./stage.js";
import * as timers from "./timers.js";

const NEWS_LASTS = 6000;
const DOWN = "The connection is down: the server does not answer. Trying again…";
let [news, newsTimer] = [null, 0];
let isReady = false;

function trouble(content) {
  shell.trouble = content;
  stage.notice("line", content, { stops: true, bad: Boolean(content && shell.present) });
}

function tell(text) {
  news = text;
  stage.notice("news", text);
  clearTimeout(newsTimer);
  if (text) newsTimer = setTimeout(() => tell(null), NEWS_LASTS);
  else if (shell.present) draw();
}

const handlers = {
  hello: (hello) => Object.assign(shell, { hello, greetedAt: null }),
  state: (state) => Object.assign(shell, { state, greetedAt: shell.greetedAt ?? state.at }),
  present(frame) {
    if (!shell.present && frame.mine.length) {
      remember({ watch: frame.watch, links: [shell.link], title: frame.title });
    }
    const same = JSON.stringify(frame.sitters) === JSON.stringify(shell.present?.sitters);
    Object.assign(shell, { present: frame, heardAt: performance.now() });
    if (shell.hello && !same) stage.seats(frame.sitters);
    // A race must not count down while a slow phone is still drawing the table.
    if (!isReady) requestAnimationFrame(() => setTimeout(() => shell.send({ type: "ready" })));
    isReady = true;
  },
  news: ({ text }) => tell(text),
  rules: rematch.rulesSaved,
  rematch: rematch.answered,
  refused(refusal) {
    company.refused(refusal);
    rematch.refused(refusal);
  },
  closed({ reason }) {
    shell.closed = true;
    closeDialogs();
    for (const key of ["rules", "news"]) stage.notice(key, null);
    trouble([reason, " ", h("a", { href: "/" }, "All games")]);
  },
};

function draw() {
  for (const part of [company, offers, timers]) part.draw();
  cover.draw(offers.takebackQuestion() ?? news);
  showPanes();
}

function receive(frame) {
  if (shell.trouble) {
    trouble(null);
    isReady = false;
  }
  stage.receive(frame);
  handlers[frame.type]?.(frame);
  if (handlers[frame.type] && shell.present && frame.type !== "hello") draw();
}

function dropped() {
  trouble(DOWN);
  rematch.refused();
  if (shell.present) draw();
}

if (shell.isPane) takeEveryFinger();
trouble("Connecting…");
const line = new Line(`${shell.link}?loading&${location.search.slice(1)}`, receive, dropped);
shell.send = (message) => line.send(message);
stage.connect(shell.send);

// The way to the next table, which the server opens once for everyone.

import { openDialog } from "./dialogs.js";
import { capital, h } from "./dom.js";
import { addressOf, remember } from "./hosting.js";
import { Settings } from "./options.js";
import { hostSecret, shell } from "./shell.js";
import * as stage from "./stage.js";

let asking = false;
let question = null; // Where the new rules do not allow the old choices.
let objection = "";
addEventListener("pageshow", () => (asking = false));

function ask(choices) {
  if (!asking) asking = shell.send({ type: "rematch", host: hostSecret(), ...choices });
}

export const playAgain = () => ask({});

export function refused(refusal) {
  if (asking && refusal) objection = refusal.reason;
  asking = false;
  question?.draw();
}

async function askAgain() {
  const changed = async (refreshing) => {
    objection = "";
    await refreshing?.catch((error) => (objection = error.message));
    question.draw();
  };
  const settings = new Settings(shell.hello.setup, changed);
  const onsubmit = (event) => {
    event.preventDefault();
    ask({ variants: settings.variants, options: settings.options });
  };
  question = openDialog("The rules have changed", () =>
    h(
      "form",
      { onsubmit },
      h("div.fields", null, settings.form?.options && settings.fields()),
      h("pre.reason", { role: "alert" }, capital(settings.form?.problem || objection)),
      h(
        "div.buttons",
        null,
        h("a.button.quiet", { href: "/" }, "All games"),
        h("button", { type: "submit" }, "Open the table"),
      ),
    ),
  );
  question.refresh = () => changed(settings.refresh());
  const reason = objection;
  await question.refresh();
  if (!settings.lost.length) objection ||= reason;
  question.draw();
}

export function answered({ outdated, link, watch, host, invite }) {
  if (outdated) {
    refused({ reason: outdated });
    if (!question?.box.open) askAgain();
    return;
  }
  const links = link === watch ? [] : [link];
  const table = { watch, links, title: shell.present.title, ...(host && { host, invite }) };
  location.assign(addressOf(links.length || host ? remember(table) : table));
}

export function rulesSaved({ changed, problem }) {
  if (shell.isPane) return;
  const keeps = "This game keeps the rules it began with. ";
  const again = h("button", { onclick: playAgain }, "New game under the new rules");
  const content = problem
    ? `The saved rules have mistakes. ${keeps}`
    : changed && [`The rules have changed. ${keeps}`, again];
  stage.notice("rules", content, { bad: Boolean(problem), details: problem });
  if (question?.box.open) question.refresh();
  else if (objection) stage.refuse((objection = ""));
}

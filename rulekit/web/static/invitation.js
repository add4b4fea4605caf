// The one link that is handed round, with its QR code.

import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { request } from "./hosting.js";

const IS_LOCAL = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
// A phone seldom knows a computer by its bare name.
const IS_DOUBTFUL = IS_LOCAL || /^([^.:]+|0\.0\.0\.0)$/.test(location.hostname);
const ONLY_HERE = "This link works only on this computer. For phones, start the server with ";

let addresses = IS_DOUBTFUL ? null : [];
let chosen = 0;

/** Resolves once `linkTo` gives the best address that it can. */
export async function findAddresses() {
  addresses ??= await request("/api/addresses").catch(() => null);
}

const choices = () => [...(addresses ?? []), location.origin];

export const linkTo = (path) => `${choices()[chosen]}${path}`;

async function copy({ target }) {
  const field = target.parentElement.querySelector("input");
  field.select();
  // Without HTTPS there is no clipboard to ask, except on this computer.
  const copied = await (navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  if (copied) target.textContent = "Copied";
}

export function linkField(label, address) {
  return h(
    "div.copyable",
    null,
    h("input", { readonly: true, value: address, "aria-label": label }),
    h("button.quiet", { onclick: copy }, "Copy"),
  );
}

/** `seats` gives what to show of those who have come. */
export function showInvitation(invite, seats = () => null) {
  let isReady = false;
  const choose = ({ target }) => {
    chosen = target.selectedIndex;
    dialog.draw();
  };
  const dialog = openDialog("Invite your friends", () => {
    if (!isReady) return h("p.about", null, "One moment…");
    const query = new URLSearchParams({ address: linkTo("") });
    const code = { src: `/api/invitations/${invite}/code?${query}`, width: 220, height: 220 };
    const others = IS_LOCAL ? choices().slice(0, -1) : choices();
    const options = others.map((one, at) => h("option", { selected: at === chosen }, one));
    return [
      h("p", null, "They scan the code or open the link, and take a seat."),
      h("img.code", { ...code, alt: "The invitation as a QR code" }),
      linkField("Invitation", linkTo(`/i/${invite}`)),
      h("div", null, seats()),
      !others.length && h("p.about", null, ONLY_HERE, h("code", null, "--host 0.0.0.0")),
      others.length > 1 &&
        h(
          "label.about",
          null,
          "If it does not open, try ",
          h("select", { onchange: choose }, options),
        ),
    ];
  });
  findAddresses().then(() => {
    isReady = true;
    dialog.draw();
  });
  return dialog;
}

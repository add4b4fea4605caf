// The one link that is handed round, with its QR code.

import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { request } from "./hosting.js";

const IS_LOCAL = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
const ONLY_HERE =
  "This link works only on this computer. For phones and friends, start the server with " +
  "--host 0.0.0.0.";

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
  let addresses = IS_LOCAL ? null : [location.origin];
  let chosen = 0;
  const choose = ({ target }) => {
    chosen = target.selectedIndex;
    dialog.draw();
  };
  const dialog = openDialog("Invite your friends", () => {
    if (!addresses) return h("p.about", null, "One moment…");
    const address = addresses[chosen] ?? location.origin;
    const code = `/api/invitations/${invite}/code?${new URLSearchParams({ address })}`;
    const options = addresses.map((one) => h("option", null, one));
    return [
      h("p", null, "They scan the code or open the link, and take a seat."),
      h("img.code", { src: code, alt: "The invitation as a QR code", width: 220, height: 220 }),
      linkField("Invitation", `${address}/i/${invite}`),
      h("div", null, seats()),
      !addresses.length && h("p.about", null, ONLY_HERE),
      addresses.length > 1 &&
        h("label.about", null, "If it does not open, try ", h("select", { onchange: choose }, options)),
    ];
  });
  if (!addresses) {
    request(`/api/invitations/${invite}`)
      .catch(() => ({ addresses: [] }))
      .then((found) => {
        addresses = found.addresses;
        dialog.draw();
      });
  }
  return dialog;
}

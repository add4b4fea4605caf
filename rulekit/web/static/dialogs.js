// Boxes that lie over the page until they are answered.

import { h, update } from "./dom.js";

// The second tap of a double one must not answer what the first has brought under the finger.
const DEAF_FOR = 400;

export function deafAtFirst(element) {
  element.classList.add("deaf");
  setTimeout(() => element.classList.remove("deaf"), DEAF_FOR);
}

/** `content` gives what it holds, and is called again by `draw`. */
export function openDialog(title, content) {
  const body = h("div.contents");
  const shut = h("button.quiet", { "aria-label": "Close", onclick: () => box.close() }, "✕");
  const head = h("header", null, h("h2", null, title), shut);
  const box = h("dialog.box", { "aria-label": title, tabindex: "-1" }, head, body);
  const draw = () => box.isConnected && update(body, content());
  box.onclose = () => box.remove();
  // Keys are for the box, and not for the table under it.
  box.onkeydown = (event) => event.stopPropagation();
  box.onclick = ({ target }) => {
    if (target.closest("button")) deafAtFirst(box);
  };
  deafAtFirst(box);
  document.body.append(box);
  draw();
  box.showModal();
  box.focus();
  return { box, draw, close: () => box.close() };
}

export function closeDialogs() {
  for (const box of document.querySelectorAll("dialog[open]")) box.close();
}

export function confirmed(title, text, yes) {
  return new Promise((resolve) => {
    const answer = (agrees) => () => {
      resolve(agrees);
      dialog.close();
    };
    const dialog = openDialog(title, () => [
      h("p", null, text),
      h(
        "div.buttons",
        null,
        h("button.quiet", { onclick: answer(false) }, "Cancel"),
        h("button.grave", { onclick: answer(true) }, yes),
      ),
    ]);
    dialog.box.addEventListener("close", () => resolve(false));
  });
}

// Builds and updates elements. Text only ever becomes a text node, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** `h("p.note", {title}, ...children)`. False, null and undefined are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const drawn = ["svg", "use", "path"].includes(tag);
  const element = drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (classes.length) element.setAttribute("class", classes.filter(Boolean).join(" "));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name === "style") {
      // The content security policy forbids the style attribute, but not its properties.
      for (const [key, setting] of Object.entries(value)) {
        if (setting != null) element.style.setProperty(key, setting);
      }
    } else if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

/** Changes elements in place, so that a click or the focus survives another player's move. */
export function update(parent, ...children) {
  patchChildren(parent, h("div", null, children));
}

function patchChildren(old, wanted) {
  const next = [...wanted.childNodes];
  next.forEach((node, index) => {
    const had = old.childNodes[index];
    if (!had) old.append(node);
    else if (had.nodeName !== node.nodeName) had.replaceWith(node);
    else if (had.nodeType === Node.TEXT_NODE) {
      if (had.data !== node.data) had.data = node.data;
    } else patch(had, node);
  });
  while (old.childNodes.length > next.length) old.lastChild.remove();
}

function patch(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = wanted.style.cssText;
    else old.setAttribute(name, value);
  }
  // A field that was typed in no longer follows its `value` attribute.
  const { value } = wanted.dataset;
  if (value !== undefined && old.value !== value) old.value = value;
  for (const handler of ["onclick", "onchange", "oninput", "onsubmit"]) {
    old[handler] = wanted[handler];
  }
  patchChildren(old, wanted);
}

export function spoken(value) {
  if (Array.isArray(value)) return value.map(spoken).join(", ") || "none";
  if (value && typeof value === "object") {
    return spoken(Object.entries(value).map(([key, one]) => `${key} ${spoken(one)}`));
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value == null ? "none" : String(value).replaceAll("_", " ");
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const range = (count) => Array.from({ length: count }, (_, index) => index);

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Draws a game's "How to play", from the blocks and spans that the server makes of it.

import { h } from "./dom.js";

document.head.append(h("link", { rel: "stylesheet", href: "/static/rules.css" }));

const TAGS = { code: "code", italic: "em", bold: "strong" };

function drawSpan(span, look) {
  if (span.text === "\n") return h("br");
  let node = span.text;
  if (look.hasPicture(span.picture)) {
    const style = { "--ink": look.colour([span.picture]) };
    const attributes = { role: "img", "aria-label": span.text, style };
    node = h("span.plate", attributes, look.picture(span.picture));
  }
  for (const [key, tag] of Object.entries(TAGS)) if (span[key]) node = h(tag, null, node);
  const link = { href: span.link, target: "_blank", rel: "noopener noreferrer" };
  return span.link ? h("a", link, node) : node;
}

function drawBlock(block, look) {
  const spans = (some) => some.map((span) => drawSpan(span, look));
  const blocks = (some) => some.map((one) => drawBlock(one, look));
  const cells = (row, at) => row.map((cell) => h(at ? "td" : "th", null, spans(cell)));
  switch (block.kind) {
    case "heading":
      // The page has its own first heading.
      return h(`h${Math.min(block.level + 1, 6)}`, { dir: "auto" }, spans(block.spans));
    case "paragraph":
      return h("p", { dir: "auto" }, spans(block.spans));
    case "list":
      return h(
        block.start === null ? "ul" : "ol",
        { start: block.start },
        block.items.map((item) => h("li", null, blocks(item))),
      );
    case "quote":
      return h("blockquote", null, blocks(block.blocks));
    case "code":
      return h("pre", null, block.text);
    case "table":
      return h(
        "table",
        null,
        block.rows.map((row, at) => h("tr", null, cells(row, at))),
      );
    default:
      return h("hr");
  }
}

export const drawRules = (blocks, look) =>
  h(
    "div.rulebook",
    null,
    blocks.map((block) => drawBlock(block, look)),
  );

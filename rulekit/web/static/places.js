// Draws zones and boards. A `scene` has the view, its look, and what is marked or glimpsed.

import { grouped, h, range, spoken } from "./dom.js";
import { wordsOf } from "./look.js";
import { describe, drawPiece, shapeOf, SHORT_LABEL } from "./pieces.js";

const MOST_LAID_OUT = 16;
const MOST_INDEXED = 3;
const MOST_TOKENS = 5;
const MOST_IN_A_HEAP = 24;

/** The classes and attributes that make a piece or a place clickable. */
function marking(id, scene) {
  const [can, picked] = [scene.options.has(id), scene.picked.has(id)];
  const live = can || picked ? { role: "button", tabindex: 0, "aria-pressed": String(picked) } : {};
  const classes = `${can ? ".can" : ""}${picked ? ".picked" : ""}`;
  return { classes, attributes: { "data-id": id, ...live } };
}

const marked = (id, scene) => scene.options.has(id) || scene.picked.has(id);

function piece(shown, scene, onGrid = false) {
  const glimpse = scene.glimpses.get(shown.id);
  const { classes, attributes } = marking(shown.id, scene);
  const extra = glimpse ? ".glimpse" : "";
  return drawPiece(glimpse ?? shown, scene.look, { onGrid, classes: classes + extra, attributes });
}

const alike = ({ type, owner, attributes, variables, label }) =>
  JSON.stringify([type, owner, attributes, variables, label]);

const heap = (top, count) => h("div.heap", null, top, h("span.count", null, count));

function spread(zone, scene) {
  const at = new Map(zone.pieces.map((shown) => [shown.position, shown]));
  // Gaps stay, and so does the size: people remember where a card lies.
  const size = Math.max(scene.spreadSizes.get(zone.id) ?? 0, ...at.keys());
  scene.spreadSizes.set(zone.id, size);
  const slots = range(size).map((index) => {
    const gone = scene.glimpses.get(`${zone.id}[${index + 1}]`);
    if (at.has(index + 1)) return piece(at.get(index + 1), scene);
    return gone ? drawPiece(gone, scene.look, { classes: ".glimpse" }) : h("div.gap");
  });
  const style = {
    "--wide": size > 24 ? 10 : Math.min(size, 7) || 1,
    "--narrow": size > 24 ? 8 : Math.min(size, 5) || 1,
  };
  return h("div.spread", { style }, slots);
}

function stack(zone, scene) {
  const { pieces } = zone;
  if (!pieces.length) return h("div.row", null, h("span.nothing", null, "empty"));
  const shapes = new Set(pieces.map((shown) => shapeOf(shown, scene.look)));
  const kinds = grouped(pieces, alike);
  const pickable = pieces.some((shown) => marked(shown.id, scene));
  const isHand = zone.seen_by === "owner" || zone.seen_by === "others";
  const hidden = pieces.every((shown) => !shown.seen);
  if (shapes.size === 1 && shapes.has("token") && pieces.length > MOST_TOKENS) {
    return h(
      "div.row",
      null,
      [...kinds.values()].map((same) => heap(piece(same.at(-1), scene), same.length)),
    );
  }
  if (hidden && !pickable && !shapes.has("die") && (!isHand || kinds.size === 1)) {
    return h("div.row", null, heap(piece(pieces.at(-1), scene), pieces.length));
  }
  // Cards that can be told by their corners overlap sooner.
  const indexed = (shown) => shown.label?.length <= SHORT_LABEL && scene.look.art(wordsOf(shown));
  const most = !isHand && pieces.every(indexed) ? MOST_INDEXED : MOST_LAID_OUT;
  const crowded = pieces.length > most && !pickable;
  return h(
    crowded ? "div.row.crowded" : "div.row",
    null,
    pieces.map((shown) => piece(shown, scene)),
  );
}

export function drawZone(zone, scene) {
  const name = spoken(zone.name) + (zone.index == null ? "" : ` ${zone.index}`);
  const { classes, attributes } = marking(zone.id, scene);
  const secret = zone.owner !== null && zone.seen_by === "owner";
  const kind = `${zone.layout === "spread" ? ".wide" : ""}${secret ? ".hand" : ""}${zone.pieces.length ? "" : ".bare"}`;
  return h(
    `div.zone${kind}${classes}`,
    { role: "group", "aria-label": name, ...attributes },
    h("h3", null, scene.look.symbols.get(zone.name), " ", name),
    zone.layout === "spread" ? spread(zone, scene) : stack(zone, scene),
  );
}

function cellPieces(cell, scene, onGrid) {
  const { pieces } = cell;
  const tokens = pieces.every(
    (shown) => shapeOf(shown, scene.look) === "token" && shown.owner === null,
  );
  if (pieces.length && tokens && scene.heaped && grouped(pieces, alike).size === 1) {
    const some = pieces.slice(-MOST_IN_A_HEAP).map((shown) => piece(shown, scene, onGrid));
    return [h("div.scatter", null, some), h("span.count", null, pieces.length)];
  }
  const drawn = pieces.map((shown) => piece(shown, scene, onGrid));
  return pieces.length > 1 && onGrid
    ? h("div.several", { style: { "--across": Math.ceil(Math.sqrt(pieces.length)) } }, drawn)
    : drawn;
}

function drawCell(cell, board, scene) {
  const track = board.kind === "track";
  const facts = Object.entries({ ...cell.attributes, ...cell.variables }).filter(
    ([, value]) => value !== null && value !== false,
  );
  const words = [...wordsOf(cell), ...facts.map(([name]) => name)];
  const written = facts
    .filter(([, value]) => Number.isInteger(value))
    .map(([, value]) => value)
    .join(" ");
  const art = !cell.pieces.length && !scene.heaped && scene.look.art(words);
  const special = !track && facts.length > 0;
  const initial =
    special && !written && !art && !cell.pieces.length && !scene.heaped && words[0][0];
  const dark = board.kind === "grid" && (cell.column + cell.row) % 2 === 0;
  const { classes, attributes } = marking(cell.id, scene);
  const told = [
    cell.id,
    ...facts.map(([name, value]) =>
      value === true ? spoken(name) : `${spoken(name)} ${spoken(value)}`,
    ),
  ];
  const name = [...told, ...cell.pieces.slice(-3).map((shown) => describe(shown, scene.look))].join(
    ", ",
  );
  const kind = `${dark ? ".dark" : ""}${special ? (written ? ".numbered" : ".special") : ""}`;
  const place = track
    ? {}
    : { "grid-column": cell.column + 1, "grid-row": board.rows - cell.row + 1 };
  return h(
    `div.cell${kind}${scene.changed.has(cell.id) ? ".changed" : ""}${classes}`,
    {
      role: "group",
      "aria-label": name,
      title: name,
      style: { ...place, "--ground": scene.look.colour(words) },
      ...attributes,
    },
    (written || initial) && h("span.number", null, written || initial),
    art && h("span.ground", null, art.draw()),
    cellPieces(cell, scene, !track),
  );
}

function rulers(board) {
  const letter = (column) =>
    board.cells.find((cell) => cell.column === column)?.id.match(/([a-z]+)\d+$/)?.[1];
  const ruler = (text, column, row) =>
    h(
      "span.ruler",
      { "aria-hidden": "true", style: { "grid-column": column, "grid-row": row } },
      text,
    );
  return [
    range(board.rows).map((index) => ruler(board.rows - index, 1, index + 1)),
    range(board.columns).map((index) => ruler(letter(index + 1), index + 2, board.rows + 1)),
  ];
}

export function drawBoard(board, whole) {
  const track = board.kind === "track";
  // Where any cell holds many loose counters, all cells show theirs as heaps to count.
  const loose = (cell) =>
    cell.pieces.filter((shown) => shown.owner === null && shapeOf(shown, whole.look) === "token");
  if (board.cells.some((cell) => loose(cell).length > 2)) whole.heapedBoards.add(board.name);
  const scene = { ...whole, heaped: whole.heapedBoards.has(board.name) };
  const reading = (a, b) => b.row - a.row || a.column - b.column;
  const cells = [...board.cells].sort(reading).map((cell) => drawCell(cell, board, scene));
  const style = { "--columns": board.columns, "--rows": board.rows };
  return h(
    `div.board.${track ? "track" : "plan"}${scene.heaped ? ".pits" : ""}`,
    { role: "group", "aria-label": spoken(board.name), style },
    track && h("h3", null, spoken(board.name)),
    h("div.cells", null, cells, !track && rulers(board)),
  );
}

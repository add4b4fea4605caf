// Draws zones: rows, heaps, spreads, and markets of piles that go by a key.

import { capital, grouped, h, range, spoken } from "./dom.js";
import { isMarked, likeness, marking, placed } from "./marks.js";
import { drawPiece, shapeOf } from "./pieces.js";
import { SHORT_LABEL } from "./cards.js";
import { titled } from "./sentences.js";

const MOST_LAID_OUT = 16;
const MOST_UNCROWDED = 3;
const MOST_SIDE_BY_SIDE = 5;
const MOST_TOKENS = 5;
// A hand is put into piles only when it is long, and this share or less of its cards differ.
const MOST_FANNED = 5;
const FEW_KINDS = 0.6;
const MOST_IN_ONE_ROW = 6;

const heap = (top, count, caption) =>
  h("div.heap", null, top, h("span.count", null, count), caption && h("span.kind", null, caption));

/** Equal pieces as one with a count. Those that are picked stand apart, after the others. */
function heaps(pieces, scene, captioned = false) {
  const apart = (piece) => `${likeness(piece)}${scene.options.has(piece.id)}`;
  const picked = pieces.filter((piece) => scene.picked.has(piece.id));
  const piles = [
    ...grouped(
      pieces.filter((piece) => !picked.includes(piece)),
      apart,
    ).values(),
  ];
  // The top card stays the last one.
  piles.sort((a, b) => a.at(-1).position - b.at(-1).position);
  return [
    piles.map((same) => {
      const [top, caption] = [placed(same.at(-1), scene), captioned && spoken(same[0].label)];
      return same.length > 1 || caption ? heap(top, same.length, caption) : top;
    }),
    picked.map((piece) => placed(piece, scene)),
  ];
}

/** By the number of pieces alone, so that a card has the same neighbours on every screen. */
function columnsFor(size) {
  if (size <= MOST_IN_ONE_ROW) return size || 1;
  const ideal = Math.sqrt(1.5 * size);
  const near = [Math.round(ideal), Math.floor(ideal), Math.ceil(ideal)];
  return near.find((columns) => size % columns === 0) ?? near[0];
}

function spread(zone, scene) {
  const at = new Map(zone.pieces.map((shown) => [shown.position, shown]));
  // Gaps stay, and so does the size: people remember where a card lies.
  const dealt = scene.seating.spreads[zone.id] ?? 0;
  const size = Math.max(scene.spreadSizes.get(zone.id) ?? dealt, ...at.keys());
  scene.spreadSizes.set(zone.id, size);
  const slots = range(size).map((index) => {
    const gone = scene.glimpses.get(`${zone.id}[${index + 1}]`);
    if (at.has(index + 1)) return placed(at.get(index + 1), scene);
    return gone ? drawPiece(gone, scene.look, { classes: ".glimpse" }) : h("div.gap");
  });
  const across = columnsFor(dealt > MOST_IN_ONE_ROW ? dealt : size);
  const style = { "--across": across, "--down": Math.ceil(size / across) || 1 };
  return h("div.spread", { style }, slots);
}

const isHand = (zone) => zone.seen_by === "owner" || zone.seen_by === "others";

function stack(zone, scene) {
  const { pieces } = zone;
  const { look } = scene;
  const row = (children) => h("div.row", null, children);
  const shapes = new Set(pieces.map((piece) => shapeOf(piece, look)));
  const kinds = grouped(pieces, likeness).size;
  const pickable = pieces.some((piece) => isMarked(piece.id, scene));
  const hidden = pieces.every((piece) => !piece.seen);
  const each = () => pieces.map((piece) => placed(piece, scene));
  if (shapes.has("die") || (shapes.has("figure") && kinds === pieces.length)) return row(each());
  if (!shapes.has("card") && pieces.length > MOST_TOKENS) {
    const named = !shapes.has("man") && pieces.some((piece) => piece.label !== pieces[0].label);
    return row(heaps(pieces, scene, named));
  }
  if (hidden && !pickable) {
    const all = heap(placed(pieces.at(-1), scene), pieces.length);
    return row(isHand(zone) ? heaps(pieces, scene) : all);
  }
  // Face down, cards that look equal are still chosen one by one.
  const fanned =
    isHand(zone) && (pieces.length <= MOST_FANNED || kinds > FEW_KINDS * pieces.length);
  const piled = shapes.has("card") && !fanned && !(pickable && pieces.some((piece) => !piece.seen));
  const drawn = (piled ? heaps(pieces, scene) : each()).flat();
  const marked = pieces.some(({ face }) => face.marks?.length);
  if (pickable || marked || drawn.length <= (isHand(zone) ? MOST_LAID_OUT : MOST_UNCROWDED))
    return row(drawn);
  if (scene.opened.has(zone.id)) return h("div.row.foldable", null, drawn);
  // Cards overlap once their row is full, or at once if their corners tell them apart.
  const indexed = ({ label, face }) =>
    label?.length <= SHORT_LABEL && (face.symbol || face.pictures);
  const close = pieces.every(indexed) && drawn.length > MOST_SIDE_BY_SIDE;
  const style = { "--before-last": drawn.length - 1 };
  return h(`div.row.crowded.foldable${close ? ".close" : ""}`, { style }, drawn);
}

function frame(zone, scene, kind, name, ...children) {
  const { classes, attributes } = marking(zone.id, scene);
  return h(
    `div.zone${kind}${zone.pieces.length ? "" : ".bare"}${classes}`,
    { role: "group", "aria-label": name, ...attributes },
    children,
  );
}

/** Each seat's card of a trick, side by side. An empty place keeps its room. */
export function drawTrick(zones, scene) {
  const place = (zone) =>
    frame(
      zone,
      scene,
      "",
      `${scene.look.seatName(zone.owner)}, ${titled(zone.name)}`,
      zone.pieces.length ? stack(zone, scene) : h("div.gap"),
      h("h3", null, scene.look.seat(zone.owner)),
    );
  return h("div.trick", { role: "group", "aria-label": titled(zones[0].name) }, zones.map(place));
}

function drawZone(zone, scene) {
  const name = titled(zone.name) + (zone.index == null ? "" : ` ${zone.index}`);
  const isSpread = zone.layout === "spread";
  return frame(
    zone,
    scene,
    `${isSpread ? ".wide" : ""}${zone.owner !== null && isHand(zone) ? ".hand" : ""}`,
    name,
    h("h3", null, scene.look.symbols.get(zone.name), " ", capital(name)),
    isSpread ? spread(zone, scene) : zone.pieces.length > 0 && stack(zone, scene),
  );
}

/** One pile of a market shows its top card, unless another in it can be chosen. */
function pile(zone, scene) {
  const { pieces } = zone;
  const [key, top] = [spoken(zone.key), pieces.at(-1)];
  const buried = (piece) => isMarked(piece.id, scene) && likeness(piece) !== likeness(top);
  const open =
    zone.layout === "spread" ||
    pieces.some(buried) ||
    pieces.some(({ id }) => scene.picked.has(id));
  const shown = pieces.findLast((piece) => isMarked(piece.id, scene)) ?? top;
  const style = { "--ink": scene.look.colour([zone.key]) };
  return frame(
    zone,
    scene,
    ".pile",
    `${titled(zone.name)} ${key}`,
    !top
      ? h("div.slot", { style }, key)
      : open
        ? (zone.layout === "spread" ? spread : stack)(zone, scene)
        : heap(placed(shown, scene), pieces.length),
    top && !spoken(top.label ?? "").includes(key) && h("span.kind", null, key),
  );
}

function shelves(piles) {
  const across = Math.ceil(Math.sqrt(1.6 * piles));
  return { "--across": across, "--down": Math.ceil(piles / across) };
}

/** The zones of one name that have `each` form a market. */
export function drawZones(zones, scene) {
  const family = (zone) => (zone.key == null ? zone.id : `each ${zone.name}`);
  // An empty zone is left out until it has been used, or can be chosen.
  const matters = (zone) => zone.key != null || scene.used.has(zone.id) || isMarked(zone.id, scene);
  return [...grouped(zones.filter(matters), family).values()].map((same) =>
    same[0].key == null
      ? drawZone(same[0], scene)
      : h(
          "div.zone.market",
          { role: "group", "aria-label": titled(same[0].name), style: shelves(same.length) },
          h("h3", null, scene.look.symbols.get(same[0].name), " ", capital(titled(same[0].name))),
          h(
            "div.row",
            null,
            same.map((zone) => pile(zone, scene)),
          ),
        ),
  );
}

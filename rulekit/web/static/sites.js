// Draws one site of a board: a cell, an edge or a corner, with what it says and holds.

import { grouped, h, range } from "./dom.js";
import { drawSiteFace } from "./faces.js";
import { bounds } from "./geometry.js";
import { likeness, marking, placed } from "./marks.js";
import { describe, shapeOf } from "./pieces.js";

const MOST_IN_A_HEAP = 24;
const MOST_IN_A_COLUMN = 5;
const MOST_SEGMENTS = 12;
const MOST_DESCRIBED = 3;
const BETWEEN_SIGNS = 0.7;

const numbersOf = ({ face }) => (face?.figures ?? []).map(([, number]) => number);

/** Whether words say what a site is. */
const hasGround = ({ face }) =>
  Boolean(face && (face.title || face.pictures || face.symbol));

const colourOf = ({ face }, scene) => (scene.heaped && face?.is_tinted ? null : face?.colour);

function drawSite(selector, site, scene, style, ...children) {
  const { classes, attributes } = marking(site.id, scene);
  const name = [
    site.id,
    ...(site.face?.facts ?? []),
    ...site.pieces.slice(-MOST_DESCRIBED).map((piece) => describe(piece, scene.look)),
  ].join(", ");
  const state = `${scene.changed.has(site.id) ? ".changed" : ""}${site.pieces.length ? ".held" : ""}`;
  const ground = colourOf(site, scene);
  return h(
    `div.site.${selector}${ground && !scene.look.isPale(ground) ? ".deep" : ""}${state}${classes}`,
    {
      role: "group",
      "aria-label": name,
      title: name,
      style: { "--x": site.x, "--y": site.y, "--ground": ground, ...style },
      ...attributes,
    },
    children,
  );
}

function contents({ pieces }, board, scene, on) {
  const setting = { on, turns: board.turns, owned: board.owner !== null };
  const drawn = (some) => some.map((piece) => placed(piece, scene, setting));
  const count = h("span.count", null, pieces.length);
  const same = grouped(pieces, likeness).size === 1;
  if (board.kind === "folded") {
    const some = drawn(pieces.slice(-MOST_IN_A_COLUMN));
    return h("div.column", null, some, pieces.length > MOST_IN_A_COLUMN && count);
  }
  if (same && scene.heaped && pieces.every((piece) => isLoose(piece, scene.look))) {
    return [h("div.scatter", null, drawn(pieces.slice(-MOST_IN_A_HEAP))), count];
  }
  if (same && pieces.length > 2) return [drawn(pieces.slice(-1)), count];
  if (pieces.length < 2 || !on) return drawn(pieces);
  const style = { "--across": Math.ceil(Math.sqrt(pieces.length)) };
  return h("div.several", { style }, drawn(pieces));
}

export const isLoose = (piece, look) => piece.owner === null && shapeOf(piece, look) === "token";

const printed = (site, scene, setting) =>
  scene.heaped ? [] : drawSiteFace(site, scene.look, setting);

function outlined({ outline }) {
  const { left, top, right, bottom } = bounds(outline);
  const [wide, high] = [right - left, bottom - top];
  const share = (part, whole) => `${Math.round((1000 * part) / whole) / 10}%`;
  const points = outline.map(([x, y]) => `${share(x - left, wide)} ${share(y - top, high)}`);
  const upright = points.every((point) => /^(0|100)% (0|100)%$/.test(point));
  const cut = upright && points.length === 4 ? null : `polygon(${points})`;
  return { "--w": wide.toFixed(3), "--h": high.toFixed(3), "--cut": cut };
}

export function drawCell(cell, board, scene) {
  const unnumbered = board.kind === "folded";
  const kind = [
    cell.outline.length ? "cell" : "cell.dot",
    (cell.column + cell.row) % 2 === 0 && "even",
    hasGround(cell) ? "special" : !unnumbered && numbersOf(cell).length > 0 && "numbered",
    cell.upper && "upper",
  ];
  return drawSite(
    kind.filter(Boolean).join("."),
    cell,
    scene,
    cell.outline.length ? outlined(cell) : {},
    printed(cell, scene, { unnumbered }),
    contents(cell, board, scene, "cell"),
  );
}

/** A field of a track, which flows with its neighbours and has room for whole cards. */
export const drawField = (cell, board, scene) =>
  drawSite("cell", cell, scene, {}, printed(cell, scene), contents(cell, board, scene, null));

/** Equal for links that lie side by side. */
export const pairOf = (edge) =>
  edge.cells.length > 1 ? JSON.stringify([...edge.cells].sort()) : edge.id;

export function drawEdge(edge, board, scene) {
  const [[x, y], [farX, farY]] = edge.ends;
  const angle = Math.atan((farY - y) / (farX - x)) || 0;
  const { length } = edge.attributes;
  const segments = Number.isInteger(length) && length > 0 && length <= MOST_SEGMENTS ? length : 1;
  const twins = scene.twins.get(pairOf(edge));
  const style = {
    "--w": Math.hypot(farX - x, farY - y).toFixed(3),
    "--angle": `${angle.toFixed(3)}rad`,
    "--along":
      twins.length > 1 ? (twins.indexOf(edge) - (twins.length - 1) / 2) * BETWEEN_SIGNS : null,
  };
  const numbers = numbersOf(edge);
  const art = scene.look.pictures(edge.face ?? {})[0];
  const built = hasGround(edge) || edge.face?.side !== undefined;
  return drawSite(
    built ? "edge.built" : "edge",
    edge,
    scene,
    style,
    h(
      "span.way",
      null,
      range(segments).map(() => h("i")),
    ),
    edge.pieces.slice(-1).map((piece) => placed(piece, scene, { on: "edge" })),
    !edge.pieces.length &&
      (art || numbers.length > 0) &&
      h("span.sign", null, art, numbers.join(" ")),
    edge.pieces.length > 1 && h("span.sign", null, `×${edge.pieces.length}`),
  );
}

export function drawCorner(corner, board, scene) {
  const special =
    hasGround(corner) || corner.face?.side !== undefined || numbersOf(corner).some(Boolean);
  return drawSite(
    special ? "vertex.special" : "vertex",
    corner,
    scene,
    {},
    special && printed(corner, scene),
    contents(corner, board, scene, "corner"),
  );
}

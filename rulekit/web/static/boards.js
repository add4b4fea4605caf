// Draws any board from the positions, outlines and lines in its view.

import { capital, grouped, h } from "./dom.js";
import { drawLegend } from "./faces.js";
import { cropped, distanceTo, rulers, sitesOf } from "./geometry.js";
import { titled } from "./sentences.js";
import { drawCell, drawCorner, drawEdge, drawField, isLoose, pairOf } from "./sites.js";

const MANY_MARKS = 30;
const WIDEST_UNZOOMED = 13.5;
const WIDEST_WITH_WORDS = 7;
const FINGER = 26;

function drawRim({ seat, stretches }, board, look) {
  const outlines = new Map(board.cells.map(({ id, outline }) => [id, outline]));
  const d = stretches
    .map(([id, at]) => [outlines.get(id), at])
    .map(([points, at]) => (points ? `M${points[at]}L${points[(at + 1) % points.length]}` : ""))
    .join("");
  return [h("path.rim.casing", { d }), h("path.rim", { d, stroke: look.seatColour(seat) })];
}

function underlay(board, crossings, look) {
  const strokes = [...board.lines];
  for (const along of crossings ? ["row", "column"] : []) {
    for (const cells of grouped(board.cells, (cell) => cell[along]).values()) {
      strokes.push([cells[0], cells.at(-1)].map(({ x, y }) => [x, y]));
    }
  }
  // Edges with no corners between them get dots to join.
  const joined = board.cells[0]?.outline.length && !board.corners.length ? board.edges : [];
  const dots = joined.flatMap((edge) => edge.ends).map((end) => `M${end}h0`);
  const { left, top, right, bottom } = board.box;
  return h(
    "svg.underlay",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "aria-hidden": "true" },
    h("path.lines", { d: strokes.map((points) => `M${points.join("L")}`).join("") }),
    board.rims.map((rim) => drawRim(rim, board, look)),
    h("path.joints", { d: [...new Set(dots)].join("") }),
  );
}

function drawPlan(whole, scene) {
  const board = cropped(whole, scene.needed);
  const { left, top, right, bottom } = board.box;
  const reading = (a, b) => a.y - b.y || a.x - b.x;
  const drawn = (sites, draw) => [...sites].sort(reading).map((site) => draw(site, board, scene));
  const label = (selector, { x, y }, text) =>
    h(selector, { "aria-hidden": "true", style: { "--x": x, "--y": y } }, text);
  const dotted = !board.cells[0]?.outline.length;
  const key = `${board.owner}.${board.name}`;
  const kind = [
    board.pattern,
    board.kind === "folded" && "folded",
    scene.heaped && "pits",
    board.named ? "chart" : dotted && "dotted",
    !dotted && board.edges.length + board.corners.length > 0 && "grooved",
    board.rims.length > 0 && "rimmed",
    board.turns === 4 && "square",
    sitesOf(board).filter(({ id }) => scene.options.has(id)).length > MANY_MARKS && "plenty",
    scene.zoomed.has(key) && "zoomed",
    right - left <= WIDEST_WITH_WORDS && "roomy",
    right - left > 2 * WIDEST_UNZOOMED && "vast",
  ];
  const style = { "--left": left, "--top": top, "--wide": right - left, "--high": bottom - top };
  style["--board-turn"] = `${board.degrees ?? 0}deg`;
  return h(
    `div.board.plan.${kind.filter(Boolean).join(".")}`,
    { role: "group", "aria-label": titled(board.name), style },
    h(
      "div.window",
      null,
      h(
        "div.frame",
        null,
        h(
          "div.sites",
          null,
          drawn(board.cells, drawCell),
          underlay(board, board.pattern === "crossings", scene.look),
          drawn(board.edges, drawEdge),
          drawn(board.corners, drawCorner),
          rulers(board).map((ruler) => label(`span.ruler.${ruler.side}`, ruler, ruler.text)),
          board.named && board.cells.map((cell) => label("span.town", cell, cell.name)),
        ),
      ),
    ),
    h(
      "div.margin",
      null,
      !scene.heaped && drawLegend(board, scene.look),
      right - left > WIDEST_UNZOOMED &&
        h(
          "button.quiet.zoom",
          { type: "button", onclick: () => scene.zoom(key) },
          scene.zoomed.has(key) ? "Zoom out" : "Zoom in",
        ),
    ),
  );
}

export function drawBoard(board, table) {
  // Where any cell holds many loose counters, all cells show theirs as heaps to count.
  const loose = (cell) => cell.pieces.filter((piece) => isLoose(piece, table.look));
  if (board.cells.some((cell) => loose(cell).length > 2)) table.heapedBoards.add(board.name);
  const scene = { ...table, heaped: table.heapedBoards.has(board.name) && board.kind !== "folded" };
  scene.twins = grouped(board.edges, pairOf);
  if (board.kind !== "track") return drawPlan(board, scene);
  return h(
    "div.board.track",
    { role: "group", "aria-label": titled(board.name) },
    h("h3", null, capital(titled(board.name))),
    h(
      "div.cells",
      null,
      board.cells.map((cell) => drawField(cell, board, scene)),
    ),
  );
}

/**
 * What a click on a board is aimed at. Edges, corners and dots are smaller than a finger, so it
 * means the nearest site of a kind that can be chosen, unless it lands on a marked cell or piece.
 */
export function aimedAt(target, { clientX, clientY }, things) {
  const plane = target.closest(".frame")?.querySelector(".sites");
  if (!plane || target.closest(":is(.piece, .cell:not(.dot)):is(.can, .picked)")) return target;
  const kinds = [".edge", ".vertex", ".dot"].filter((kind) =>
    plane.querySelector(`${kind}:is(.can, .picked), ${kind} :is(.can, .picked)`),
  );
  if (!kinds.length) return target;
  const [box, style] = [plane.getBoundingClientRect(), getComputedStyle(plane)];
  const measure = (name) => Number(style.getPropertyValue(name));
  const cell = box.width / measure("--wide");
  const point = [
    measure("--left") + (clientX - box.left) / cell,
    measure("--top") + (clientY - box.top) / cell,
  ];
  let [nearest, least] = [target, Math.max(FINGER / cell, 0.3)];
  for (const element of plane.querySelectorAll(kinds.join())) {
    const far = distanceTo(things.get(element.dataset.id).place, point);
    if (far < least) [nearest, least] = [element, far];
  }
  return nearest;
}

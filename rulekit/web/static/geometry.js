// Works out which part of a board is drawn, and where. Lengths are in widths of a cell.

import { grouped } from "./dom.js";

const AROUND_WHAT_IS_USED = 2;
const LEAST_CROPPED = 9;
const [SHORTEST_FOLDED, LONGEST_FOLDED] = [16, 30];
const FOLDED_FIELD = 4.6;

export const sitesOf = (board) => [...board.cells, ...board.edges, ...board.corners];

export function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const least = (numbers) => numbers.reduce((a, b) => Math.min(a, b), Infinity);
  const most = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
  return { left: least(xs), top: least(ys), right: most(xs), bottom: most(ys) };
}

/** A large board less its unused rim. `needed` has the ids that moves name, or is null for all. */
export function cropped(board, needed) {
  const whole = { ...board, box: { left: 0, top: 0, right: board.width, bottom: board.height } };
  if (!board.in_use || !needed || !board.cells.every((cell) => cell.outline.length)) return whole;
  const [reach, used] = [AROUND_WHAT_IS_USED, new Set(board.in_use)];
  const points = [
    ...sitesOf(board)
      .filter(({ id }) => used.has(id))
      .flatMap(({ x, y }) => [
        [x - reach, y - reach],
        [x + reach, y + reach],
      ]),
    ...sitesOf(board).flatMap(({ id, x, y }) => (needed.has(id) ? [[x, y]] : [])),
  ];
  if (!points.length) return whole;
  const { left, top, right, bottom } = bounds(points);
  const within = (at, from, to) =>
    Math.abs(at - (from + to) / 2) <= Math.max(to - from, LEAST_CROPPED - 1) / 2 + 0.01;
  const near = ({ x, y }) => within(x, left, right) && within(y, top, bottom);
  const touched = [...board.edges, ...board.corners].filter(near).flatMap((site) => site.cells);
  const kept = new Set([...board.cells.filter(near).map((cell) => cell.id), ...touched]);
  const beside = (site) => site.cells.some((id) => kept.has(id));
  const cells = board.cells.filter((cell) => kept.has(cell.id));
  const box = bounds(cells.flatMap((cell) => cell.outline));
  const [edges, corners] = [board.edges.filter(beside), board.corners.filter(beside)];
  return { ...board, cells, edges, corners, box };
}

export const isFoldable = (track) =>
  track.cells.length >= SHORTEST_FOLDED && track.cells.length <= LONGEST_FOLDED;

/** A board as it is seen from another side. `degrees` go clockwise. */
export function turned(board, degrees) {
  if (!degrees) return board;
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  const spun = ([x, y]) => [x * cos - y * sin, x * sin + y * cos];
  const room = ({ x, y }) => [-0.5, 0.5].flatMap((a) => [-0.5, 0.5].map((b) => [x + a, y + b]));
  const rim = board.cells.flatMap((cell) => (cell.outline.length ? cell.outline : room(cell)));
  const { left, top, right, bottom } = bounds(rim.map(spun));
  const rounded = (length) => Math.round(1000 * length) / 1000;
  const moved = (point) => spun(point).map((at, axis) => rounded(at - [left, top][axis]));
  const site = (one) => {
    const [x, y] = moved([one.x, one.y]);
    return { ...one, x, y, outline: one.outline?.map(moved), ends: one.ends?.map(moved) };
  };
  const [cells, edges, corners] = [board.cells, board.edges, board.corners].map((all) =>
    all.map(site),
  );
  const [width, height] = [rounded(right - left), rounded(bottom - top)];
  const lines = board.lines.map((points) => points.map(moved));
  return { ...board, cells, edges, corners, lines, width, height, degrees };
}

/** A track as a horseshoe of tall fields, which begins at the bottom right, or else the top right. */
export function folded(track, mirrored) {
  const across = Math.ceil(track.cells.length / 2);
  const [width, height] = [across + 0.4, 2 * FOLDED_FIELD + 0.6];
  const cells = track.cells.map((cell, index) => {
    const upper = index >= across !== mirrored;
    const column = index >= across ? index - across : across - 1 - index;
    const x = column + (column < across / 2 ? 0.5 : 0.9);
    const [foot, tip] = upper ? [0, FOLDED_FIELD] : [height, height - FOLDED_FIELD];
    const outline = [
      [x - 0.5, foot],
      [x + 0.5, foot],
      [x, tip],
    ];
    return { ...cell, x, y: (foot + tip) / 2, outline, upper };
  });
  return { ...track, kind: "folded", cells, width, height };
}

/** The letters and numbers around a board, each as `{text, x, y}`. */
export function rulers({ cells, box, named, kind, degrees }) {
  if (named) return [];
  if (kind === "folded") {
    return cells.map(({ attributes, x, upper }) => ({
      text: attributes.number,
      x,
      y: upper ? box.top : box.bottom,
      side: upper ? "above" : "below",
    }));
  }
  const lines = (along) => [...grouped(cells, (cell) => cell[along]).values()];
  const spreadOut = (axis) => (line) => line[0][axis] !== line.at(-1)[axis];
  const [columns, rows] = [lines("column"), lines("row")];
  const slanted = [...columns, ...rows].some(
    (line) => spreadOut("x")(line) && spreadOut("y")(line),
  );
  const letter = (cell) => /^[a-z]*/.exec(cell.name)[0];
  const label = (textOf, runsDown) => (line) => {
    const end = line.reduce((a, b) => ((runsDown ? b.y > a.y : b.x < a.x) ? b : a));
    const [text, side] = [textOf(end), runsDown ? "below" : "beside"];
    if (!slanted)
      return { text, side, x: runsDown ? end.x : box.left, y: runsDown ? box.bottom : end.y };
    return { text, side, x: end.x - (runsDown ? 0.35 : 0.5), y: end.y + (runsDown ? 0.5 : 0) };
  };
  const sideways = degrees % 180 === 90;
  return [...columns.map(label(letter, !sideways)), ...rows.map(label(({ row }) => row, sideways))];
}

/** How far a point is from a site. An edge leaves its very ends to the corners there. */
export function distanceTo({ x, y, ends }, [pointX, pointY]) {
  const [right, down] = [pointX - x, pointY - y];
  if (!ends) return Math.hypot(right, down);
  const [dx, dy] = [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]];
  const length = Math.hypot(dx, dy) || 1;
  const beyond = Math.abs(right * dx + down * dy) / length - Math.max(0, length / 2 - 0.3);
  return Math.hypot(Math.max(0, beyond), (right * dy - down * dx) / length);
}

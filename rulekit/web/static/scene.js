// Lays out the table: the other seats, then what is shared, then one's own seat.

import { drawBoard } from "./boards.js";
import { capital, h, range } from "./dom.js";
import { drawFacts } from "./facts.js";
import { folded, isFoldable, turned } from "./geometry.js";
import { shapeOf } from "./pieces.js";
import { titled } from "./sentences.js";
import { result } from "./sheet.js";
import { drawTrick, drawZones } from "./zones.js";

const LARGE_MARKET = 8;

/** A team of everyone is no side to be on. */
const sidesOf = (view) =>
  Object.entries(view.teams ?? {}).filter(
    ([, seats]) => seats.length && seats.length < view.players,
  );

function standing(seat, scene) {
  const { view, look } = scene;
  const sitter = look.sitters[seat];
  const tag = (text, kind = "") => h(`span.tag.${kind}`, null, text);
  const tags = [...scene.tags.values()].filter((one) => one.seat === seat);
  const isAway = sitter.kind === "human" && !scene.present.has(seat) && !view.result;
  return [
    seat === view.seat && !scene.shared && tag("you"),
    sidesOf(view)
      .filter(([, seats]) => seats.includes(seat))
      .map(([name, seats]) => tag(titled(name), seats.includes(view.seat) ? "ally" : "side-name")),
    sitter.kind !== "human" && tag(`${sitter.kind} bot`),
    isAway && !scene.tags.has(`${seat} standing`) && tag("away"),
    view.eliminated.includes(seat) && tag("out"),
    view.sealed.includes(seat) && tag("✓ sealed", "sealed"),
    view.waiting.includes(seat) && !scene.stopped && tag("▸ to move", "moving"),
    tags.map(({ text }) => tag(text)),
    view.result?.winners.includes(seat) && tag("★ winner", "moving"),
  ];
}

/** A seat's open score, unless one of its variables says the same. */
function score(seat, { view }) {
  const { sheet, player_variables: variables } = view;
  if (!sheet?.rows.length || view.result) return null;
  const [{ name, title, points }] = sheet.rows;
  if (!sheet.total && Object.hasOwn(variables[seat], name)) return null;
  return h(
    "span.fact",
    null,
    sheet.total ? "Score" : capital(title),
    " ",
    h("b", null, (sheet.total ?? points)[seat]),
  );
}

function drawSeat(seat, scene, boards) {
  const { view, look } = scene;
  const zones = view.zones.filter(
    (zone) => zone.owner === seat && !zone.team && zone.name !== scene.seating.trick,
  );
  const hands = zones.filter((zone) => zone.seen_by === "owner");
  const kind = [
    seat === view.seat && "own",
    view.waiting.includes(seat) && "asked",
    view.eliminated.includes(seat) && "out",
  ];
  return h(
    `section.seat.${kind.filter(Boolean).join(".")}`,
    {
      "aria-label": look.seatName(seat),
      "data-seat": seat,
      style: { "--seat": look.seatColour(seat) },
    },
    h(
      "header",
      null,
      h("h2", null, look.seat(seat)),
      standing(seat, scene),
      score(seat, scene),
      drawFacts(view.player_variables[seat], scene),
    ),
    h(
      "div.zones",
      null,
      boards.filter((board) => board.owner === seat).map((board) => drawBoard(board, scene)),
      drawZones([...hands, ...zones.filter((zone) => !hands.includes(zone))], scene),
    ),
  );
}

function drawTeams(scene) {
  const { view, look } = scene;
  return Object.entries(view.teams ?? {}).flatMap(([name, seats]) => {
    const facts = drawFacts(view.team_variables[name] ?? {}, scene);
    const zones = view.zones.filter((zone) => zone.team === name);
    if (!facts.length && !zones.length) return [];
    return h(
      seats.includes(view.seat) ? "section.team.ours" : "section.team",
      { "aria-label": `Team ${titled(name)}` },
      h(
        "div",
        null,
        h(
          "header",
          null,
          h("h2", null, capital(titled(name))),
          seats.map((seat) => look.seat(seat)),
        ),
        h("div.facts", null, facts),
      ),
      h("div.zones", null, drawZones(zones, scene)),
    );
  });
}

/** What takes the middle of the table: boards, or else spreads, or else a large market. */
function centrepiece({ view, look }) {
  const shared = view.zones.filter((zone) => zone.owner === null && !zone.team);
  const ours = view.boards.filter((board) => [null, view.seat ?? 0].includes(board.owner));
  const plans = ours.filter((board) => board.kind !== "track");
  const tracks = ours.filter((board) => board.kind === "track" && board.owner === null);
  const spreads = shared.filter((zone) => zone.layout === "spread" && zone.key == null);
  if (plans.length) {
    const flat = plans.every((board) => board.width >= 2 * board.height);
    return { kind: `with-plan${flat ? "" : ".centred"}`, boards: plans, zones: [], shared };
  }
  if (spreads.length)
    return { kind: "centred.with-spread", boards: tracks, zones: spreads, shared };
  const carded = ({ pieces }) => pieces.some((piece) => shapeOf(piece, look) === "card");
  if (tracks.length === 1 && isFoldable(tracks[0]) && !tracks[0].cells.some(carded)) {
    return { kind: "with-plan.centred", boards: tracks, zones: [], shared, fold: true };
  }
  const piles = shared.filter((zone) => zone.key != null);
  if (piles.length > LARGE_MARKET)
    return { kind: "centred.with-market", boards: [], zones: piles, shared };
  return { kind: "open", boards: [], zones: [], shared };
}

export function drawScene(scene) {
  const { view } = scene;
  const handed = view.zones.some((zone) => zone.seen_by === "owner");
  // People at one screen keep their places, unless each has things of their own to be shown large.
  const abreast = scene.shared && !handed && view.boards.every((board) => board.owner === null);
  const mine = abreast ? null : view.seat;
  const first = mine === null ? 0 : mine + 1;
  const others = range(view.players)
    .map((step) => (first + step) % view.players)
    .filter((seat) => seat !== mine);
  const middle = centrepiece(scene);
  // A spectator has no board of their own, and sees each one at its seat.
  const central = middle.boards.filter((board) => board.owner === null || view.seat !== null);
  const aside = view.boards.filter((board) => !central.includes(board));
  const kind = central.length || middle.zones.length ? middle.kind : "open";
  const facts = drawFacts(view.variables, scene);
  const teams = drawTeams(scene);
  const order = mine === null ? others : [...others, mine];
  const trick = order.flatMap((seat) =>
    view.zones.filter((zone) => zone.owner === seat && zone.name === scene.seating.trick),
  );
  const facing = (board) => {
    const turn = (!scene.shared && scene.seating.turns[board.name]?.[view.seat]) || 0;
    if (board.kind === "track") return middle.fold ? folded(board, turn > 0) : board;
    return turned(board, turn);
  };
  const plans = central.filter((board) => board.kind !== "track");
  return h(
    `div.scene.${kind}${handed ? ".handed" : ""}${abreast ? ".abreast" : ""}`,
    null,
    h(
      "div.others",
      null,
      others.map((seat) => drawSeat(seat, scene, aside)),
    ),
    h(
      "div.main",
      { style: { "--boards": plans.length || 1 } },
      central.map((board) => drawBoard(facing(board), scene)),
      drawZones(middle.zones, scene),
    ),
    h(
      "div.shared",
      null,
      view.result &&
        h("section.sheet", { id: "result", "aria-label": "Result" }, result(view, scene.look)),
      trick.length > 0 && !view.result && drawTrick(trick, scene),
      aside.filter((board) => board.owner === null).map((board) => drawBoard(board, scene)),
      h(
        "div.zones",
        null,
        drawZones(
          middle.shared.filter((zone) => !middle.zones.includes(zone)),
          scene,
        ),
      ),
      facts.length > 0 && h("div.facts", null, facts),
      teams.length > 0 && h("div.teams", null, teams),
    ),
    h("div.mine", null, mine !== null && drawSeat(mine, scene, aside)),
  );
}

// Lays out the table: the other seats, then what is shared, then one's own seat.

import { h, range, spoken } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { drawBoard, drawZone } from "./places.js";

function variables(values, scene) {
  const pieces = [...scene.things.values()].map(({ piece }) => piece);
  const filled = Object.entries(values).filter(([, value]) => value !== null);
  return filled.map(([name, value]) => {
    const held = typeof value === "string" && pieces.filter((piece) => piece?.label === value);
    const picture =
      held?.length === 1 && drawPiece(held[0], scene.look, { attributes: { "data-same": null } });
    return h(
      "span.fact",
      null,
      spoken(name),
      " ",
      picture,
      h("b", null, scene.look.sentence(spoken(value))),
    );
  });
}

function standing(seat, scene) {
  const { view, look } = scene;
  const sitter = look.sitters[seat];
  const tag = (text, kind = "") => h(`span.tag.${kind}`, null, text);
  return [
    seat === view.seat && tag("you"),
    sitter.kind !== "human" && tag(`${sitter.kind} bot`),
    sitter.kind === "human" && !scene.present.has(seat) && !view.result && tag("away"),
    view.eliminated.includes(seat) && tag("out"),
    view.sealed.includes(seat) && tag("✓ sealed", "sealed"),
    view.waiting.includes(seat) && tag("▸ to move", "moving"),
    view.result?.winners.includes(seat) && tag("★ winner", "moving"),
  ];
}

function drawSeat(seat, scene) {
  const { view, look } = scene;
  const zones = view.zones.filter((zone) => zone.owner === seat);
  const hands = zones.filter((zone) => zone.seen_by === "owner");
  return h(
    `section.seat${seat === view.seat ? ".own" : ""}${view.waiting.includes(seat) ? ".asked" : ""}`,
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
      variables(view.player_variables[seat], scene),
    ),
    h(
      "div.zones",
      null,
      [...hands, ...zones.filter((zone) => !hands.includes(zone))].map((zone) =>
        drawZone(zone, scene),
      ),
    ),
  );
}

export function drawScene(scene) {
  const { view } = scene;
  const first = view.seat === null ? 0 : view.seat + 1;
  const others = range(view.players)
    .map((step) => (first + step) % view.players)
    .filter((seat) => seat !== view.seat);
  const plans = view.boards.filter((board) => board.kind !== "track");
  const tracks = view.boards.filter((board) => board.kind === "track");
  const shared = view.zones.filter((zone) => zone.owner === null);
  const spreads = shared.filter((zone) => zone.layout === "spread");
  const facts = variables(view.variables, scene);
  const flat = plans.every((board) => board.columns >= 2 * board.rows);
  const kind = plans.length
    ? `.with-plan${flat ? "" : ".centred"}`
    : spreads.length
      ? ".centred.with-spread"
      : ".open";
  const drawn = (boards) => boards.map((board) => drawBoard(board, scene));
  const aboveSpread = !plans.length && spreads.length > 0;
  return h(
    `div.scene${kind}`,
    null,
    h(
      "div.others",
      null,
      others.map((seat) => drawSeat(seat, scene)),
    ),
    h(
      "div.main",
      null,
      drawn(aboveSpread ? tracks : plans),
      spreads.map((zone) => drawZone(zone, scene)),
    ),
    h(
      "div.shared",
      null,
      !aboveSpread && drawn(tracks),
      h(
        "div.zones",
        null,
        shared.filter((zone) => !spreads.includes(zone)).map((zone) => drawZone(zone, scene)),
      ),
      facts.length > 0 && h("div.facts", null, facts),
    ),
    h("div.mine", null, view.seat !== null && drawSeat(view.seat, scene)),
  );
}

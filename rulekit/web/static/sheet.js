// The score sheet, while it is open and at the end.

import { capital, h, range } from "./dom.js";
import { sentence } from "./sentences.js";

export function scoreSheet({ sheet, players }, look) {
  if (!sheet?.rows.length) return null;
  const row = (title, points, kind = "") =>
    h(
      `tr.${kind}`,
      null,
      h("th", { scope: "row" }, capital(title)),
      points.map((number) => h("td", null, number)),
    );
  const heads = range(players).map((seat) => h("th", { scope: "col" }, look.seat(seat)));
  const notes = [
    sheet.lowest_wins && "The lowest score wins.",
    sheet.partial && "Secret points are added at the end.",
  ].filter(Boolean);
  return [
    h(
      "table.scores",
      { "aria-label": "Score sheet" },
      h("thead", null, h("tr", null, h("td"), heads)),
      h(
        "tbody",
        null,
        sheet.rows.map(({ title, points }) => row(title, points)),
        sheet.total && row("total", sheet.total, "total"),
      ),
    ),
    notes.length > 0 && h("p.about", null, notes.join(" ")),
  ];
}

export const result = (view, look) => [
  h("h2", null, sentence(view.verdict.words)),
  view.verdict.reason.length > 0 && h("p.about", null, sentence(view.verdict.reason)),
  scoreSheet(view, look),
];

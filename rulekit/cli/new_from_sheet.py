"""What `rulekit new --from-sheet` writes into its game, and says about the sheet."""

import re
from pathlib import Path
from typing import NamedTuple

from rulekit.model.wording import listed
from rulekit.reader.sheets.survey import Proposal, survey
from rulekit.reader.yaml.emitter import yaml_text

# The names that the game declares, which an attribute's would clash with in a filter.
_TAKEN = ("card", "deck", "market", "won", "passed", "rounds", "income", "price", "worth", "coins")
_COSTS = ("cost", "price", "kosten", "preis", "coût", "coste", "costo", "koszt", "mana")
_POINTS = ("vp", "vps", "victory", "points", "pts", "score", "punkte", "siegpunkte", "value")
_POINTS_TOO = ("power", "attack", "strength", "damage", "atk")
_NUMBERINGS = ("id", "no", "nr", "number", "index", "extra", "version")
_MOST_ROWS_TOLD = 40

_TAKING = """\
  take:
    about: Take a card from the market.
    choose:
      card: market
    says: "{player} takes {card}."
    do: move card to player.won"""
_BUYING = """\
  buy:
    about: Pay for a card from the market.
    choose:
      card: market
    require:
      You cannot afford that card: price(card) <= player.coins
    says: "{player} buys {card} for {price(card)}."
    do: |
      subtract price(card) from player.coins
      move card to player.won
  pass:
    about: Keep your coins. The oldest card leaves the market.
    do: move first(market) to passed"""


class Draft(NamedTuple):
    """`parts` fill in the template, and `account` says what became of the sheet."""

    path: Path
    parts: dict[str, str]
    account: list[str]


def draft_game(written: str) -> Draft:
    proposal = survey(written, _TAKEN)
    cost = _first_headed(proposal, _COSTS)
    others = [name for name in proposal.numbers if name != cost]
    plain = [name for name in others if not set(name.split("_")) & set(_NUMBERINGS)]
    points = _first_headed(proposal, _POINTS + _POINTS_TOO, cost) or next(iter(plain), "")
    scored = f"Each card scores its {points}." if points else "Each card scores a point."
    parts = {
        "table": "\n".join(f"    {line}" for line in _table_lines(proposal)),
        "define": f"  worth(c): {f'c.{points} otherwise 0' if points else 1}",
        **(_with_costs(proposal, cost, scored) if cost else _without_costs(scored)),
    }
    if cost:
        parts["define"] += f"\n  price(c): c.{cost} otherwise 0"
    assert proposal.grid.sheet.path is not None
    return Draft(proposal.grid.sheet.path, parts, _account(proposal, cost, points))


def _first_headed(proposal: Proposal, words: tuple[str, ...], other_than: str = "") -> str:
    numbers = [name for name in proposal.numbers if name != other_than]
    return next((n for word in words for n in numbers if word in re.split(r"[\W_]", n)), "")


def _without_costs(scored: str) -> dict[str, str]:
    about = f"Take turns to pick a card from the market. {scored}"
    return {"about": about, "options": "", "zones": "", "actions": _TAKING} | {
        "turn": "      ask p to take"
    }


def _with_costs(proposal: Proposal, cost: str, scored: str) -> dict[str, str]:
    """The income is a little under the middle cost, so that players must sometimes save."""
    (column,) = (column for column in proposal.read().columns if column.name == cost)
    costs = sorted(int(cell.text) for cell in column.cells if re.fullmatch("[0-9]+", cell.text))
    income = max(1, costs[len(costs) // 2] * 3 // 4 if costs else 1)
    return {
        "about": f"Each turn you get coins, and buy a card from the market or pass. {scored}",
        "options": f"  income: {{default: {income}, help: The coins that each turn brings}}\n",
        "zones": "  passed: {}\n\nvariables:\n  per_player:\n    coins: 0\n",
        "actions": _BUYING,
        "turn": "      add income to p.coins\n      ask p to buy or pass",
    }


def _table_lines(proposal: Proposal) -> list[str]:
    lines = [f"table: {yaml_text(proposal.grid.text)}"]
    lines += ["# What each heading is called in rules. count is the copies, and none is left out."]
    lines += ["columns:", *(f"  {yaml_text(k)}: {v}" for k, v in proposal.columns.items())]
    if proposal.blank:
        lines.append(f"blank: [{', '.join(map(yaml_text, proposal.blank))}]")
    if proposal.holds:
        lines += ["holds:", *(f"  {name}: {kind}" for name, kind in proposal.holds.items())]
    if proposal.rows:
        lines += ["# Rows that may or may not be cards. A count of 0 leaves one out.", "rows:"]
        lines += [f"  {yaml_text(called)}: {{count: {n}}}" for called, n in proposal.rows.items()]
    return lines


def _account(proposal: Proposal, cost: str, points: str) -> list[str]:
    uses = {cost: ": what a card costs", points: ": what a card scores"}
    width = min(30, max(map(len, proposal.remarks), default=0))
    lines = [f"The columns of {proposal.grid.text}"]
    for heading, remark in proposal.remarks.items():
        lines.append(f"  {heading:<{width}}  {remark}{uses.get(proposal.columns[heading], '')}")
    if "count" not in proposal.columns.values():
        lines.append("  No column gives a number of copies, so each row is one card.")
    table = proposal.read()
    titles = [row for row in proposal.grid.rows if row.first.span.line < table.columns[0].span.line]
    remarks = {row.number: f'left out: "{row.first.text[:40]}" is a title' for row in titles}
    told = sorted((remarks | proposal.row_remarks).items())
    lines += ["", "Its rows"] + [f"  row {n}  {remark}" for n, remark in told[:_MOST_ROWS_TOLD]]
    if told[_MOST_ROWS_TOLD:]:
        lines.append(f"  The same goes for rows {listed(n for n, _ in told[_MOST_ROWS_TOLD:])}.")
    lines.append("  Every other row is a card." if told else "  Every row is a card.")
    if proposal.passed_over:
        lines += ["", f"Other sheets, which FILE#NAME would pick: {listed(proposal.passed_over)}"]
    return lines

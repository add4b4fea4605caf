"""Tells what happened, and how the game ended."""

import re
from collections.abc import Sequence

from rich.text import Text

from rulekit.cli.drawing.digest import REMARKS, passages
from rulekit.cli.drawing.lines import Json, fitted, plain, spoken, wrapped
from rulekit.cli.drawing.look import Look
from rulekit.engine.notation.phrases import who_won
from rulekit.model.layout import seat_name

_STYLES = {"eliminate": "bold", "say": "italic", "tell": "italic", "turn": "dim"}
_MOST_OUTCOMES = 12


def sentence(words: str, look: Look, style: str = "") -> Text:
    text = plain(words, style)
    for found in re.finditer(r"\bP([1-9]\d?)\b", text.plain):
        text.stylize(look.seat_colour(int(found[1]) - 1), *found.span())
    return text


def story(events: Sequence[Json], look: Look, width: int) -> list[Text]:
    """A line for each move and each remark, with what came of it in small print."""
    lines = []
    for passage in passages(look.bookkeeping.events(events), look):
        if passage.headline:
            text = sentence(passage.heading(), look, _STYLES.get(passage.kind, ""))
            lines += wrapped(text, width, Text("  " if passage.kind in REMARKS else ""), hang=2)
        outcomes = passage.outcomes()
        if len(outcomes) > _MOST_OUTCOMES + 1:
            outcomes[_MOST_OUTCOMES:] = [f"and {len(outcomes) - _MOST_OUTCOMES} more"]
        text = sentence("; ".join(outcomes), look, "dim")
        if outcomes and passage.kind in ("play", "turn"):
            lines[-1:] = wrapped(plain("– ", "dim") + text, width, lines[-1] + " ", hang=4)
        elif outcomes:
            lines += wrapped(text, width, Text("    "))
    return lines


def score_sheet(view: Json, look: Look, names: Sequence[str], width: int) -> list[Text]:
    """The points of each scoring row by seat, and then who won."""
    result = view["result"]
    rows = [(spoken(name), points, "") for name, points in result["sheet"].items()]
    if len(rows) > 1:
        rows.append(("total", result["scores"], "bold"))
    lines = []
    if rows:
        margin = min(max(len(name) for name, _, _ in rows), width // 3)
        heads = [look.seat(seat) + plain(f" {name}".rstrip()) for seat, name in enumerate(names)]
        figures = [len(str(number)) for _, points, _ in rows for number in points]
        each = max(*figures, *(head.cell_len for head in heads)) + 2
        across = max(1, (width - margin) // each)
        for start in range(0, len(names), across):
            band = slice(start, start + across)
            lines += [Text(), _row(Text(), margin, heads[band], each)]
            for name, points, style in rows:
                if style:
                    lines.append(plain("─" * lines[-1].cell_len, "dim"))
                numbers = [plain(number, style) for number in points[band]]
                lines.append(_row(plain(name, style), margin, numbers, each))
    return [
        *lines,
        Text(),
        *wrapped(sentence(_verdict(view, names), look, "bold"), width),
    ]


def _row(name: Text, margin: int, cells: Sequence[Text], each: int) -> Text:
    return Text().join([fitted(name, margin), *(fitted(cell, each, "right") for cell in cells)])


def _verdict(view: Json, names: Sequence[str]) -> str:
    def name_of(seat: int) -> str:
        return seat_name(seat) + (f" ({names[seat]})" if names[seat] else "")

    result = view["result"]
    outcome = who_won(result["winners"], result["draw"], view.get("teams", {}), name_of)
    ending = f": {spoken(result['ending'])}" if result["ending"] else ""
    return f"Game over{ending}. {outcome}."

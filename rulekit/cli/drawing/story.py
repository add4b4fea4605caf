"""Tells what happened, and how the game ended."""

import re
from collections.abc import Sequence

from rich.text import Text

from rulekit.cli.drawing.lines import Json, fitted, plain, spoken, wrapped
from rulekit.cli.drawing.look import Look, seat_name
from rulekit.model.wording import listed

# The table itself shows whose turn it is and who has yet to choose, and the sheet tells the end.
_UNTOLD = ("turn", "sealed", "end")
_HEADLINES = {"play": "", "lapsed": "", "eliminate": "bold", "say": "italic", "tell": "italic"}
_REMARKS = ("say", "tell")
_MOST_DETAILS = 12


def sentence(event: Json, look: Look, style: str = "") -> Text:
    text = plain(event["text"], style)
    for found in re.finditer(r"\bP([1-9]\d?)\b", text.plain):
        text.stylize(look.seat_colour(int(found[1]) - 1), *found.span())
    return text


def story(events: Sequence[Json], look: Look, width: int) -> list[Text]:
    """A line for each move and each remark, with what came of it in small print."""
    passages: list[tuple[Json | None, list[Json]]] = []
    for event in events:
        if event["kind"] in _HEADLINES:
            passages.append((event, []))
        elif event["kind"] not in _UNTOLD:
            passages = passages or [(None, [])]
            passages[-1][1].append(event)
    lines = []
    for headline, outcomes in passages:
        if headline:
            text = sentence(headline, look, _HEADLINES[headline["kind"]])
            lines += wrapped(
                text, width, Text("  " if headline["kind"] in _REMARKS else ""), hang=2
            )
        if not outcomes:
            continue
        details = [sentence(event, look, "dim") for event in outcomes]
        if len(details) > _MOST_DETAILS + 1:
            details[_MOST_DETAILS:] = [plain(f"and {len(details) - _MOST_DETAILS} more", "dim")]
        text = plain("; ", "dim").join(details)
        if headline and headline["kind"] == "play":
            lines[-1:] = wrapped(text, width, lines[-1] + plain(" – ", "dim"), hang=4)
        else:
            lines += wrapped(text, width, Text("    "))
    return lines


def score_sheet(result: Json, look: Look, names: Sequence[str], width: int) -> list[Text]:
    """The points of each scoring row by seat, and then who won."""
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
        *wrapped(sentence({"text": _verdict(result, names)}, look, "bold"), width),
    ]


def _row(name: Text, margin: int, cells: Sequence[Text], each: int) -> Text:
    return Text().join([fitted(name, margin), *(fitted(cell, each, "right") for cell in cells)])


def _verdict(result: Json, names: Sequence[str]) -> str:
    winners = [
        seat_name(seat) + (f" ({names[seat]})" if names[seat] else "") for seat in result["winners"]
    ]
    if winners:
        outcome = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
    else:
        outcome = "It is a draw." if result["draw"] else "Nobody wins."
    ending = f": {spoken(result['ending'])}" if result["ending"] else ""
    return f"Game over{ending}. {outcome}"

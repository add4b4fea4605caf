"""Draws sentences, the lines of the log, and the score sheet."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.cli.drawing.lines import fitted, flow, plain, wrapped
from rulekit.cli.drawing.look import Look
from rulekit.presentation.sentences import Sentence
from rulekit.presentation.things import Json

_STYLES = {"remark": "italic", "pause": "bold", "table": "dim"}


def sentence(parts: Sentence, look: Look, style: str = "") -> Text:
    text = Text().join(_part(part, look) for part in parts)
    text.stylize_before(style)
    return text


def _part(part: Json, look: Look) -> Text:
    if "seat" in part:
        return plain(part["text"], look.seat_colour(part["seat"]))
    if "piece" in part:
        # What changes on a piece is for the table to show.
        return look.face(part["piece"] | {"variables": {}})
    if "value" in part:
        symbol, text = look.symbol([part["value"]]), part["text"]
        words = symbol if symbol and len(text) == 1 else f"{symbol} {text}".strip()
        return plain(words, look.colour([part["value"]]))
    return plain(part["text"])


def story(passages: Sequence[Json], look: Look, width: int, unfolded: bool = False) -> list[Text]:
    """A line for each move and each remark, with what came of it in small print."""
    lines = []
    for passage in (passage for passage in passages if passage["kind"] != "end"):
        text = sentence(passage["words"], look, _STYLES.get(passage["kind"], ""))
        if passage["outcome"] and not unfolded:
            text += Text(" ") + sentence(passage["outcome"], look, "dim")
        lines += wrapped(text, width, Text("  " * (passage["kind"] != "move")), hang=4)
        for detail in passage["details"] if unfolded else ():
            lines += wrapped(sentence(detail, look, "dim"), width, Text(" " * 4), hang=6)
    return lines


def _rows(sheet: Json, total: str) -> list[tuple[str, list[int], str]]:
    rows = [(row["title"], row["points"], "") for row in sheet["rows"]]
    return rows + [(total, sheet["total"], "bold")] * (sheet["total"] is not None)


def _notes(sheet: Json) -> list[Text]:
    notes = ["fewest wins"] * sheet["lowest_wins"] + ["without secret points"] * sheet["partial"]
    return [plain(f"({', '.join(notes)})", "dim")] if notes else []


def running_score(sheet: Json, look: Look, width: int, compact: bool) -> list[Text]:
    """A line for each row, or on a short screen for the last."""
    rows, lines = _rows(sheet, "score")[-1 if compact else 0 :], []
    margin = min(max(len(title) for title, _, _ in rows), width // 3) + 2
    digits = [max(len(str(n)) for n in own) for own in zip(*(r[1] for r in rows), strict=True)]
    for number, (title, points, style) in enumerate(rows, 1):
        items = [look.seat(s) + plain(f" {n:>{digits[s]}}", style) for s, n in enumerate(points)]
        items += _notes(sheet) if number == len(rows) else []
        lines += flow(items, width, fitted(plain(title, style or "dim"), margin), gap="   ")
    return lines


def score_sheet(view: Json, look: Look, names: Sequence[str], width: int) -> list[Text]:
    """The points of each scoring row by seat, and then who won."""
    lines = []
    if sheet := view["sheet"]:
        rows = _rows(sheet, "total")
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
        lines += _notes(sheet)
    reason, words = (sentence(view["verdict"][key], look) for key in ("reason", "words"))
    if (view["result"]["ending"] or "")[:1].islower():
        reason.plain = reason.plain[:1].lower() + reason.plain[1:]
    verdict = Text.assemble("Game over", ": " * bool(reason), reason, ". ", words, ".")
    verdict.stylize_before("bold")
    return [*lines, Text(), *wrapped(verdict, width)]


def _row(name: Text, margin: int, cells: Sequence[Text], each: int) -> Text:
    return Text().join([fitted(name, margin), *(fitted(cell, each, "right") for cell in cells)])

"""Draws the blocks of a game's "How to play"."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.cli.drawing.lines import definitions, fitted, flow, plain, wrapped
from rulekit.presentation.things import Json

_STYLES = {"bold": "bold", "italic": "italic", "code": "cyan", "link": "underline"}
_NARROWEST = 12


def prose(blocks: Sequence[Json], width: int) -> list[Text]:
    lines: list[Text] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if own := _block(block, max(width, _NARROWEST)):
            lines += [Text()] * bool(lines and before and before["kind"] != "heading") + own
    return lines


def _block(block: Json, width: int) -> list[Text]:
    match block["kind"]:
        case "heading":
            return _lines([span | {"bold": True} for span in block["spans"]], width)
        case "paragraph":
            return _lines(block["spans"], width)
        case "list":
            start, lines = block["start"], []
            for at, item in enumerate(block["items"]):
                mark = "- " if start is None else f"{start + at}. "
                room = max(width - len(mark), _NARROWEST)
                own = [line for part in item for line in _block(part, room)] or [Text()]
                lines += [Text(" " * len(mark) if n else mark) + line for n, line in enumerate(own)]
            return lines
        case "quote":
            return [Text("  ") + line for line in prose(block["blocks"], width - 2)]
        case "code":
            rows = (plain(row, _STYLES["code"]) for row in block["text"].split("\n"))
            return [line for row in rows for line in flow([row], width)]
        case "table":
            return _table([[_text(cell) for cell in row] for row in block["rows"]], width)
    return [plain("─" * width, "dim")]


def _text(spans: Sequence[Json]) -> Text:
    """A picture is its description, and a link is followed by its address."""
    text = Text()
    for span, following in zip(spans, [*spans[1:], {}], strict=False):
        words = span["text"] if text else span["text"].lstrip()
        text += plain(words, " ".join(s for key, s in _STYLES.items() if key in span))
        if span.get("link") not in (None, span["text"], following.get("link")):
            text += plain(f" ({span['link']})", "dim")
    return text


def _lines(spans: Sequence[Json], width: int) -> list[Text]:
    rows: list[list[Json]] = [[]]
    for span in spans:
        if span["text"] == "\n":
            rows.append([])
        else:
            rows[-1].append(span)
    return [line for row in map(_text, rows) if row for line in wrapped(row, width)]


def _table(rows: list[list[Text]], width: int) -> list[Text]:
    """One that is too wide has all but its first column run together."""
    for head in rows[0]:
        head.stylize("bold")
    reaches = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    if sum(reaches) + 2 * (len(reaches) - 1) > width:
        return definitions([(row[0], Text("; ").join(row[1:])) for row in rows], width, indent=0)
    lines = [Text("  ").join(map(fitted, row, reaches)) for row in rows]
    for line in lines:
        line.rstrip()
    return lines

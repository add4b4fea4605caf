"""Lays out styled text in lines of a given width."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from rulekit.model.wording import printable


def plain(text: object, style: str = "") -> Text:
    """The one way in for a rule file's words: never markup, never an escape sequence."""
    # Styled as a span, so that what is appended later does not inherit it.
    return Text.assemble((printable(str(text)), style))


def fitted(text: Text, width: int, align: str = "left") -> Text:
    """Exactly `width` columns."""
    text = text.copy()
    text.truncate(width, overflow="ellipsis" if width > 2 else "crop")
    spare = width - text.cell_len
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return Text.assemble(" " * before, text, " " * (spare - before))


def flow(
    items: Iterable[Text], width: int, head: Text | None = None, gap: str = " ", hang: int = -1
) -> list[Text]:
    """Fills lines with whole items. Later lines are indented by `hang`, or else past `head`."""
    lines = [head.copy() if head else Text()]
    indent = min(lines[0].cell_len if hang < 0 else hang, width // 2)
    fresh = True
    for item in items:
        if lines[-1].cell_len + (0 if fresh else len(gap)) + item.cell_len > width:
            if lines[-1].plain.strip():
                lines.append(Text(" " * indent))
        elif not fresh:
            lines[-1].append(gap)
        lines[-1].append_text(item)
        fresh = False
        while lines[-1].cell_len > width > 3:
            lines[-1:] = _broken(lines[-1], width, indent)
    return lines


def _broken(line: Text, width: int, indent: int) -> list[Text]:
    first = line.copy()
    first.truncate(width, overflow="crop")
    cut = len(first.plain.rstrip()) if first.plain.endswith(" ") else len(first)
    cut = max(cut, indent + 1)
    return [line[:cut], Text.assemble(" " * indent, line[cut:])]


def wrapped(text: Text, width: int, head: Text | None = None, hang: int = -1) -> list[Text]:
    return flow(text.split(" "), width, head, hang=hang)


def paragraph(text: str, width: int, style: str = "") -> list[Text]:
    return wrapped(plain(" ".join(text.split()), style), width)


def columns(items: Sequence[Text], width: int) -> list[Text]:
    """Items in equal columns, read across."""
    each = min(max((item.cell_len for item in items), default=1), width)
    return flow((fitted(item, each) for item in items), width, gap="  ")


def definitions(rows: Sequence[tuple[Text, Text]], width: int, indent: int = 2) -> list[Text]:
    """Terms on the left, and their wrapped meanings lined up on the right."""
    reach = min(max((term.cell_len for term, _ in rows), default=0), width // 3)
    lines = []
    for term, meaning in rows:
        head = Text.assemble(" " * indent, term, " " * max(2, reach + 2 - term.cell_len))
        lines += wrapped(meaning, width, head, hang=indent + reach + 2)
    return lines


def beside(left: Sequence[Text], right: Sequence[Text], gap: int = 3) -> list[Text]:
    reach = max(line.cell_len for line in left) + gap
    return [
        Text.assemble(
            fitted(left[row] if row < len(left) else Text(), reach),
            right[row] if row < len(right) else "",
        )
        for row in range(max(len(left), len(right)))
    ]


def abreast(blocks: Iterable[Sequence[Text]], width: int) -> list[Text]:
    """Blocks of lines, side by side as far as they fit."""
    bands: list[list[Text]] = []
    for block in blocks:
        joined = beside(bands[-1], block) if bands else []
        if joined and max(line.cell_len for line in joined) <= width:
            bands[-1] = joined
        else:
            bands.append(list(block))
    return [line for band in bands for line in band]


def ranges(numbers: Iterable[int]) -> str:
    """`1-4, 6, 7`"""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(
        f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )

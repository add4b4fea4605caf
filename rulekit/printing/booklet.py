"""The pages to read: the game's rules, and how to make the prototype."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rulekit.model.diagnostics import Diagnostic
from rulekit.model.layout import seat_name
from rulekit.model.wording import counted
from rulekit.presentation.folder import Unusable
from rulekit.presentation.rules_text import RulesText
from rulekit.presentation.things import Json
from rulekit.printing.marks import GREY, INK, Box, Drawing, Mark, Path, Pen, Words
from rulekit.printing.parts import Form, Part, Parts
from rulekit.printing.press import Chapter

_ADVICE: dict[Form, str] = {
    "card": "Cut the cards from mark to mark. In a sleeve, with an old playing card behind it, "
    "thin paper shuffles well.",
    "token": "Glue the sheets of pieces to cardboard, or print them on it, and cut along the grey "
    "lines.",
    "shape": "Cut each shaped tile along its dark outline.",
    "figure": "Fold a figure on its dashed lines into a tent, and glue one foot on the other.",
    "cube": "Fold a die on its dashed lines, and glue its tabs inside. A real die rolls better.",
    "spinner": "Push a toothpick through the middle of a spinner. The edge on which it comes to "
    "rest is the roll.",
    "lots": "For a die with many sides, draw one of its lots from a cup, and put it back.",
    "board": "For a board in several parts, cut each part out with its grey flaps. Glue each on "
    "the flap that has its number, so that the round marks meet.",
}
_MOST_COUNTERS = 30


def rules_of(parts: Parts) -> tuple[Chapter, list[Diagnostic]]:
    """The chapter, and what of the rules.md could not be put in it."""
    rules = RulesText(parts.game, parts.folder)
    for name, span in rules.pictures.items():
        try:
            parts.folder.demand(name)
        except Unusable as error:
            rules.report.warn(error.code, span, f'the picture "{name}" {error}')
    blocks = _with_addresses(rules.blocks())
    if not (blocks and blocks[0]["kind"] == "heading" and blocks[0]["level"] == 1):
        blocks.insert(0, _heading(parts.game.name, 1))
    return Chapter("the rules", blocks), rules.report.diagnostics


def _with_addresses(data: Any) -> Any:
    """Each link is followed by its address, since nobody can click on paper."""
    if isinstance(data, dict):
        return {key: _with_addresses(value) for key, value in data.items()}
    if not isinstance(data, list):
        return data
    items: list[Any] = []
    for link, group in groupby(data, lambda item: isinstance(item, dict) and item.get("link")):
        parts = list(map(_with_addresses, group))
        is_unsaid = link and link != "".join(span["text"] for span in parts)
        items += [*parts, {"text": f" ({link})"}] if is_unsaid else parts
    return items


def making_chapter(parts: Parts, contents: Sequence[Sequence[str]], how_to_print: str) -> Chapter:
    """`contents` has rows of what there is and on which pages."""
    blocks = [
        _heading("Making the prototype", 1),
        _paragraph(
            f"This is the box for {counted(parts.players, 'player')}. {how_to_print} "
            "This ruler then measures 100 mm."
        ),
        {"kind": "drawing", "drawing": _ruler()},
    ]
    if contents:
        blocks.append(_table([("What", "Pages"), *contents]))
    every: list[Part] = [*parts.cards, *parts.small, *parts.boards]
    forms = {part.form for part in every} - ({"board"} if not parts.has_tiled_boards else set())
    items = [[_paragraph(advice)] for form, advice in _ADVICE.items() if form in forms]
    blocks += [{"kind": "list", "start": None, "items": items}] * bool(items)
    if counters := list(_counters(parts))[:_MOST_COUNTERS]:
        seats = [seat_name(seat) for seat in range(parts.players)]
        rows = [["", *seats], *([name, *[""] * len(seats)] for name in counters)]
        blocks += [_heading("To keep count", 2), _table(rows) | {"wide": True}]
    return Chapter("the last page", blocks)


def _counters(parts: Parts) -> Iterator[str]:
    """The open numbers that each player has, for which the box holds no pieces."""
    for variable in parts.layout.variables_of("player"):
        name, _, key = variable.name.rstrip("]").partition("[")
        is_open = variable.seen_by == "everyone" and name not in parts.look.bookkeeping.hidden
        if variable.type.kind == "number" and is_open:
            yield ": ".join(map(parts.title, filter(None, (name, key))))


def _ruler() -> Drawing:
    pen = Pen(INK, 0.2)
    marks: list[Mark] = [Path(((0, 4), (100, 4)), pen)]
    marks += [Path(((x, 2.5 if x % 10 else 0), (x, 4)), pen) for x in range(0, 101, 5)]
    marks += [Words(str(x), Box.around((x, 6.5), 8, 3), 6, GREY) for x in (0, 50, 100)]
    return Drawing((100, 8), marks)


def _heading(text: str, level: int) -> Json:
    return {"kind": "heading", "level": level, "spans": [{"text": text}]}


def _paragraph(text: str) -> Json:
    return {"kind": "paragraph", "spans": [{"text": text}]}


def _table(rows: Sequence[Sequence[str]]) -> Json:
    return {"kind": "table", "rows": [[[{"text": cell}] for cell in row] for row in rows]}

"""Puts the pages of a prototype in order: cards, pieces, boards, rules and how to make it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekit.model.wording import counted, listed
from rulekit.printing.booklet import making_chapter
from rulekit.printing.imposition import amount, card_leaves, small_leaves
from rulekit.printing.marks import GREY, Box, Drawing, Mark, Size, Words
from rulekit.printing.paper import Leaf
from rulekit.printing.parts import Part, Parts
from rulekit.printing.press import Chapter, Press
from rulekit.printing.tiling import tiled

# From the left edge to the middle of a caption, which runs up the margin.
_CAPTION_AT = 5.5
_LONGEST_TITLE = 40


class Prototype(NamedTuple):
    """`contents` says what there is, and on which pages."""

    pdf: bytes
    contents: list[tuple[str, str]]
    how_to_print: str


def whole_box(parts: Parts, rules: Chapter, press: Press) -> Prototype:
    paper = parts.paper
    sections = [
        (amounts(parts.cards), list(card_leaves(parts.cards, parts.card_size, paper))),
        (amounts(parts.small), list(small_leaves(parts.small, paper))),
    ]
    for name in parts.layout.boards:
        copies = [board for board in parts.boards if board.group == name]
        leaves = [leaf for board in copies for leaf in tiled(board.front, board.label, paper)]
        width, height = map(round, copies[0].front.size)
        called = counted(len(copies), "board") if copies[1:] else "the board"
        sections.append((f'{called} "{name}", {width} by {height} mm', leaves))
    pages, contents, how_to_print = _paged(sections, parts)
    chapters = [rules, making_chapter(parts, contents, how_to_print)]
    last = ("the rules, and how to make it", f"from {len(pages) + 1}")
    return Prototype(press.pdf(pages, chapters, paper), [*contents, last], how_to_print)


def only_cards(cards: Sequence[Part], parts: Parts, press: Press) -> Prototype:
    leaves = list(card_leaves(cards, parts.card_size, parts.paper))
    pages, contents, how_to_print = _paged([(amounts(cards), leaves)], parts)
    return Prototype(press.pdf(pages, [], parts.paper), contents, how_to_print)


def amounts(parts: Sequence[Part]) -> str:
    counts: Counter[str] = Counter()
    for part in parts:
        # All the lots of a die stand for one die.
        counts[part.group] = part.count + counts[part.group] * (part.form != "lots")
    return listed(amount(count, group) for group, count in counts.items())


def _paged(
    sections: list[tuple[str, list[Leaf]]], parts: Parts
) -> tuple[list[Drawing], list[tuple[str, str]], str]:
    """If anything has a back then every leaf has, so that the file prints in one go."""
    is_duplex = any(leaf.back for _, leaves in sections for leaf in leaves)
    name = " ".join(parts.game.name.split())
    title = name if len(name) <= _LONGEST_TITLE else f"{name[:_LONGEST_TITLE]}…"
    pages: list[Drawing] = []
    contents = []
    for what, leaves in sections:
        first = len(pages) + 1
        for caption, marks in (side for leaf in leaves for side in _sides(leaf, is_duplex)):
            label = _caption(f"{title} · {caption} · page {len(pages) + 1}", parts.paper)
            pages.append(Drawing(parts.paper, [*marks, label], "the margins"))
        if leaves:
            contents.append((what, f"{first}–{len(pages)}" if len(pages) > first else str(first)))
    sides = "on both sides, turning on the long edge" if is_duplex else "on one side"
    return pages, contents, f'Print it at 100%, not "fit to page", {sides}.'


def _sides(leaf: Leaf, is_duplex: bool) -> Iterator[tuple[str, Sequence[Mark]]]:
    yield leaf.caption, leaf.front
    if is_duplex:
        yield "backs" if leaf.back else "blank, as the back of the page before", leaf.back


def _caption(text: str, paper: Size) -> Words:
    room = Box.around((_CAPTION_AT, paper[1] / 2), 0.8 * paper[1], 2.6)
    return Words(text, room, 6, GREY, turn=-90)

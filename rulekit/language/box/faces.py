"""Reads `look.faces`: whose face each entry is, and its texts with their gaps."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from rulekit import reader
from rulekit.language.box.options import option_text
from rulekit.model.boards import Board
from rulekit.model.layout import Layout
from rulekit.reader import Scalar

GAP = re.compile(r"\{\s*([^{}]*?)\s*\}")
_KEY = re.compile(r"(.*?)(?:\[\s*(.+?)\s*\])?", re.DOTALL)


class FaceEntry(NamedTuple):
    """`name` is a type of piece or a board, and `site` is what stood in brackets after it."""

    key: Scalar
    name: str
    site: str
    title: Scalar | None
    corner: Scalar | None
    text: Scalar | None
    pictures: tuple[Scalar, ...] | None

    @property
    def templates(self) -> list[Scalar]:
        every = (self.title, self.corner, self.text, *(self.pictures or ()))
        return [template for template in every if template]

    def names(self, layout: Layout) -> tuple[list[str], list[str]]:
        """The attributes and the variables that its gaps may name."""
        if (kind := layout.piece_types.get(self.name)) and kind.pieces and not self.site:
            printed = [*kind.attributes, *["value"] * bool(kind.sides), "label", "type"]
            variables = layout.variables_of("piece")
        elif board := layout.boards.get(self.name):
            own = (name for site in board.sites for name in layout.places[site].attributes)
            printed, variables = [*own, "name", "column", "row"], layout.variables_of("cell")
        else:
            return [], []
        changing = (variable.name.partition("[")[0] for variable in variables)
        return list(dict.fromkeys(printed)), list(dict.fromkeys(changing))

    def fitted_to(self, layout: Layout) -> "FaceEntry":
        """Without the texts that name something which an overlay has taken away."""
        known = set(chain(*self.names(layout)))

        def kept(text: Scalar | None) -> Scalar | None:
            return text if text and known.issuperset(GAP.findall(text.text)) else None

        pictures = self.pictures if all(map(kept, self.pictures or ())) else None
        texts = kept(self.title), kept(self.corner), kept(self.text)
        return FaceEntry(self.key, self.name, self.site, *texts, pictures)

    @property
    def mentioned(self) -> set[str]:
        return {name for template in self.templates for name in GAP.findall(template.text)}


def face_entries(game: reader.Mapping) -> Iterator[FaceEntry]:
    for entry in game.mapping("look").mapping("faces"):
        spec, key = entry.value, _KEY.fullmatch(entry.key.text)
        if isinstance(spec, reader.Mapping) and key:
            listed = tuple(item for item in spec.items("picture") if isinstance(item, Scalar))
            texts = spec.scalar("title"), spec.scalar("corner"), spec.scalar("text")
            pictures = listed if isinstance(spec.get("picture"), reader.Sequence) else None
            yield FaceEntry(entry.key, key[1], key[2] or "", *texts, pictures)


def site_meant(written: str, board: Board, options: Mapping[str, object]) -> int | None:
    """The position among a board's sites of one given by its name, its number or an option."""
    words = [written, *([option_text(options[written])] if written in options else [])]
    names = {name for word in words for name in (word, f"{board.name}[{word}]")}
    found = (at for at, site in enumerate(board.shape.sites) if names & {site.name, *site.aliases})
    return next(found, None)

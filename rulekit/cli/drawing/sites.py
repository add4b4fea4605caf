"""Says in a few columns what a board's site holds, so that unlike things look unlike."""

import re
from collections.abc import Collection, Hashable, Iterable

from rich.text import Text

from rulekit.cli.drawing.lines import flow, plain
from rulekit.cli.drawing.look import Look, dots
from rulekit.presentation.pictures import is_file
from rulekit.presentation.positions import sites_in_use
from rulekit.presentation.short_names import identity, told_apart
from rulekit.presentation.things import (
    Json,
    is_code,
    printed_on,
    side_of,
    sites_of,
    spoken,
    words_of,
)

_PIPS = re.compile(r"pips-(\d+)")
_LONGEST_KEY = 16
_MARGIN = 2
_EMPTY_REACH = 3


class Painter:
    """Serves one board. It notes the abbreviations that it uses, for the `key`."""

    def __init__(self, board: Json, look: Look, lit: Collection[str]) -> None:
        self.look, self.lit, self._turns = look, lit, board["turns"]
        sites = sites_of(board)
        pieces = {identity(piece): piece for site in sites for piece in site["pieces"]}
        self._pieces = list(pieces.values())
        self._names: dict[int, dict[Hashable, tuple[str, str]]] = {}
        self._ground, self._is_track = look.shared.ground(board), board["kind"] == "track"
        self.key: dict[str, str] = {}

    def is_lit(self, site: Json) -> bool:
        return site["id"] in self.lit or any(piece["id"] in self.lit for piece in site["pieces"])

    def token(self, piece: Json, room: int = 3) -> Text:
        if room not in self._names:
            self._names[room] = told_apart(
                self._pieces, lambda each: self.look.token(each, room).plain, room
            )
        short, meaning = self._names[room].get(identity(piece), ("", ""))
        token = self.look.token(piece, room, short)
        letters = token.plain[side_of(piece) is not None :]
        if (
            not short
            and letters.isalpha()
            and (piece["label"] or "").lower().startswith(letters.lower())
        ):
            short, meaning = letters, piece["label"]
        if short and short.casefold() != meaning.casefold():
            self.key[short] = meaning
        return token + self.look.arrow(piece, self._turns)

    def pile(self, site: Json, room: int = 3) -> list[Text]:
        """What lies on a site, top first. Pieces that are all alike are counted."""
        pieces = site["pieces"]
        tokens = [self.token(piece, room) for piece in reversed(pieces)]
        if len(pieces) > 1 and len({token.plain for token in tokens}) == 1:
            first = pieces[0]
            if side_of(first) is None and first["label"] == first["type"] and not self._pieces[1:]:
                return [plain(len(pieces), f"bold {self.look.piece_colour(first)}")]
            return [tokens[0] + f"×{len(pieces)}"]
        return tokens

    def counters(self, site: Json) -> list[Text]:
        """A site's variables. A yes/no one shows as the ground does."""
        return [
            plain(spoken(value), "bold" if value else "dim")
            for value in site["variables"].values()
            if value not in (None, []) and not isinstance(value, bool) and not is_code(value)
        ]

    def _printed(self, site: Json) -> Json:
        """A track's numbers stand above its fields."""
        return {k: v for k, v in printed_on(site).items() if k != "number" or not self._is_track}

    def lettering(self, site: Json) -> list[Text]:
        """What `look.faces` prints on a site. A picture goes by its name, and pips are dots."""
        face = self._ground.face(site)
        if not face or not face.authored:
            return []
        names = [name for name in face.pictures if not is_file(name)]
        counts = [dots(int(found[1])) for name in names if (found := _PIPS.fullmatch(name))]
        name = face.title or " ".join(counts or filter(str.isalpha, names))
        numbers = [str(n) for key, n in face.figures if key in map(spoken, self._printed(site))]
        words = " ".join(filter(None, [name, face.corner, *numbers * bool(name or face.corner)]))
        if words and face.text:
            self.key[words] = " ".join(face.text.split())
        return [plain(words, self._ground_colour(site))] if words else []

    def _ground_words(self, site: Json) -> list[str]:
        facts = site["variables"] | self._printed(site)
        flags = [spoken(name) for name, value in facts.items() if value is True]
        return flags + [spoken(v) for v in self._printed(site).values() if isinstance(v, str)]

    def _ground_colour(self, site: Json) -> str:
        return self.look.colour([*words_of(site), *self._printed(site)]) or "dim"

    def ground(self, site: Json, in_full: bool = False) -> Text:
        """What is printed on a site and its yes/no variables, or nothing if it is plain."""
        if lettering := self.lettering(site):
            return lettering[0]
        words, printed = self._ground_words(site), self._printed(site)
        numbers = [str(value) for value in printed.values() if type(value) is int]
        if in_full:
            return plain(" ".join(words + numbers), self._ground_colour(site))
        mark = self.look.symbol([*words_of(site), *printed]) or "".join(
            self._ground.short.get(word, word) for word in words
        )
        if words and mark not in ("·", " ".join(words)):
            self.key[mark] = " ".join(words)
        return plain(mark + "/".join(numbers), self._ground_colour(site))

    def square(self, site: Json, bare: str = "·") -> Text:
        """Its top piece and its numbers, or else its ground."""
        pile = self.pile(site)
        if len(pile) > 1:
            pile[0].append("+")
        shown = pile[:1] + self.counters(site)
        numbers = [value for value in self._printed(site).values() if type(value) is int]
        if pile and numbers:
            shown.append(plain("/".join(map(str, numbers)), "dim"))
        elif not pile and (ground := self.ground(site)):
            shown.insert(0, ground)
        if not self.is_lit(site):
            return Text(" ").join(shown) or plain(bare, "dim")
        square = Text(" ").join(shown) or plain("*")
        square.stylize("reverse" if shown else "bold cyan")
        return square


def key_lines(painters: Iterable[Painter], width: int) -> list[Text]:
    pairs = sorted({pair for painter in painters for pair in painter.key.items()})
    items = [plain(short) + plain(f" {meaning}", "dim") for short, meaning in pairs]
    return flow(items[:_LONGEST_KEY], width, gap="   ") if items else []


def column_letters(cell: Json) -> str:
    return re.sub(r"\d+$", "", cell["name"])


def cropped(board: Json, lit: Collection[str]) -> Json:
    """A large board's part in use, with a margin. That of an empty one is its middle."""
    cells = board["cells"]
    if (used := sites_in_use(board)) is None:
        return board
    sites = sites_of(board)
    offered = [site for site in sites if site["id"] in lit]
    used += offered if 2 * len(offered) < len(cells) else []
    columns = _span((site["column"] for site in used), board["columns"])
    rows = _span((site["row"] for site in used), board["rows"])
    kept = [cell for cell in cells if cell["column"] in columns and cell["row"] in rows] or cells
    ids = {cell["id"] for cell in kept}
    touching = {
        kind: [site for site in board[kind] if not ids.isdisjoint(site["cells"])]
        for kind in ("edges", "corners")
    }
    return board | touching | {"cells": kept}


def _span(used: Iterable[int], size: int) -> range:
    numbers = list(used) or [(size + 1) // 2 + step for step in (-_EMPTY_REACH, _EMPTY_REACH)]
    return range(min(numbers) - _MARGIN, max(numbers) + _MARGIN + 1)

"""Says in a few columns what a board's site holds, so that unlike things look unlike."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from rich.text import Text

from rulekit.cli.drawing.lines import Json, flow, is_code, plain, spoken
from rulekit.cli.drawing.look import Look, side_of, words_of
from rulekit.presentation.short_names import abbreviations

_POSITIONS = ("column", "row", "number", "name", "x", "y")
_LONGEST_KEY = 16
_MARGIN = 2
_EMPTY_REACH = 3
_LARGEST_WHOLE = 19


def sites_of(board: Json) -> list[Json]:
    return [*board["cells"], *board["edges"], *board["corners"]]


def _identity(piece: Json) -> tuple[object, ...]:
    return piece["type"], piece["label"], side_of(piece), repr(piece["attributes"])


def printed_on(site: Json) -> Json:
    """The attributes that a map's legend or a sheet gave it."""
    return {
        name: value
        for name, value in site["attributes"].items()
        if name not in _POSITIONS and value is not None and value is not False and value != ""
    }


class Painter:
    """Serves one board. It notes the abbreviations that it uses, for the `key`."""

    def __init__(self, board: Json, look: Look, lit: Collection[str]) -> None:
        self.look, self.lit, self._turns = look, lit, board["turns"]
        sites = sites_of(board)
        pieces = {_identity(piece): piece for site in sites for piece in site["pieces"]}
        self._pieces = list(pieces.values())
        self._names: dict[int, dict[tuple[object, ...], tuple[str, str]]] = {}
        self._grounds = abbreviations((w for site in sites for w in self._ground_words(site)), 2)
        self.key: dict[str, str] = {}

    def is_lit(self, site: Json) -> bool:
        return site["id"] in self.lit or any(piece["id"] in self.lit for piece in site["pieces"])

    def _told_apart(self, room: int) -> dict[tuple[object, ...], tuple[str, str]]:
        """A short name and its meaning, for each piece whose usual token is another's too."""
        alike = defaultdict(list)
        for piece in self._pieces:
            unmarked = piece | {"variables": {}, "owner": side_of(piece)}
            alike[self.look.token(unmarked, room).plain].append(piece)
        meanings = {}
        for group in (group for group in alike.values() if len(group) > 1):
            shared = set.intersection(*(set(_description(piece)) for piece in group))
            for piece in group:
                telling = [word for word in _description(piece) if word not in shared]
                meanings[_identity(piece)] = " ".join(telling) or spoken(piece["type"])
        owned = {_identity(piece) for piece in self._pieces if side_of(piece) is not None}
        # An owner's mark takes room, so an initial must do after it.
        short = abbreviations((meanings[key].capitalize() for key in meanings if key in owned), 1)
        short |= abbreviations((meanings[key] for key in meanings if key not in owned), room)
        return {
            key: (short[meaning.capitalize() if key in owned else meaning], meaning)
            for key, meaning in meanings.items()
        }

    def token(self, piece: Json, room: int = 3) -> Text:
        if room not in self._names:
            self._names[room] = self._told_apart(room)
        short, meaning = self._names[room].get(_identity(piece), ("", ""))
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

    def _ground_words(self, site: Json) -> list[str]:
        facts = site["variables"] | printed_on(site)
        flags = [spoken(name) for name, value in facts.items() if value is True]
        return flags + [spoken(v) for v in printed_on(site).values() if isinstance(v, str)]

    def _ground_colour(self, site: Json) -> str:
        return self.look.colour([*words_of(site), *printed_on(site)]) or "dim"

    def ground(self, site: Json, in_full: bool = False) -> Text:
        """What is printed on a site and its yes/no variables, or nothing if it is plain."""
        words, printed = self._ground_words(site), printed_on(site)
        numbers = [str(value) for value in printed.values() if type(value) is int]
        if in_full:
            return plain(" ".join(words + numbers), self._ground_colour(site))
        mark = self.look.symbol([*words_of(site), *printed]) or "".join(
            self._grounds[word] for word in words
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
        numbers = [value for value in printed_on(site).values() if type(value) is int]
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


def _description(piece: Json) -> list[str]:
    facts = [
        spoken(name if value is True else value)
        for name, value in piece["attributes"].items()
        if value is not None and value is not False and name != "text"
    ]
    return [*facts, spoken(piece["type"])]


def column_letters(cell: Json) -> str:
    return re.sub(r"\d+$", "", cell["name"])


def cropped(board: Json, lit: Collection[str]) -> Json:
    """A large board's part in use, with a margin. That of an empty one is its middle."""
    cells = board["cells"]
    if max(board["columns"], board["rows"]) <= _LARGEST_WHOLE or board["rows"] == 1:
        return board
    sites = sites_of(board)
    usual = Counter(repr(site["variables"]) for site in sites).most_common(1)[0][0]
    offered = [site for site in sites if site["id"] in lit]
    used = [site for site in sites if site["pieces"] or repr(site["variables"]) != usual]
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

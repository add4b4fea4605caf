"""All that is seen of one game: its colours, its symbols and the faces of its pieces and sites."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from rulekit.api import Game, rulebook_of
from rulekit.engine.board_views import bare_boards
from rulekit.engine.shared_views import Shared
from rulekit.language.box.faces import FaceEntry, face_entries, site_meant
from rulekit.model.layout import Piece, seat_name
from rulekit.model.types import Value
from rulekit.presentation import colours
from rulekit.presentation.bookkeeping import Bookkeeping
from rulekit.presentation.faces import Face, picture_names
from rulekit.presentation.palette import Palette
from rulekit.presentation.piece_faces import PieceFaces
from rulekit.presentation.positions import sites_in_use
from rulekit.presentation.rims import rims_of
from rulekit.presentation.short_names import abbreviations, identity, told_apart
from rulekit.presentation.site_faces import Ground
from rulekit.presentation.squares import has_only_stones, pattern_of
from rulekit.presentation.things import (
    SITE_KINDS,
    Json,
    numbers_in,
    seat_named,
    sites_of,
    spoken,
    words_in,
    words_of,
)
from rulekit.reader import Scalar

_Kept = TypeVar("_Kept")
_MOST_FACES = 20_000
_MOST_BOARDS = 256
_MOST_GROUNDS = 32
# A token without a colour is drawn much like these.
_LIKE_BRASS = (colours.COMMON["gold"], colours.COMMON["yellow"])
_NESTED = (list, dict, Shared)
_MOST_WORDS = 2_000
_LETTERS = 2
# An author's names are the keys of these, so what lies under them can look like anything.
_OF_NAMES = ("variables", "player_variables", "team_variables", "attributes", "known", "face")


@dataclass(frozen=True)
class Kind:
    """Pieces that are printed alike. A die has `sides`, the first of which is its `front`."""

    type: str
    label: str
    owner: int | None
    count: int
    front: Face
    back: Face
    sides: tuple[Face, ...]


class Look:
    def __init__(self, game: Game, players: int) -> None:
        rulebook, hints = rulebook_of(game), game.look
        self._layout = layout = rulebook.checked(players).rules.layout
        self._rules, self._options = rulebook.rules, rulebook.values
        self.bookkeeping = Bookkeeping(game)
        self.palette = palette = Palette(hints)
        self.colour = palette.colour
        self.seat_colour, self.seat_mark = palette.seat_colour, palette.seat_mark
        fonts = rulebook.rules.mapping("look").items("font")
        self.fonts = tuple(font.text for font in fonts if isinstance(font, Scalar))
        self.counted = set(hints["pips"])
        self.has_only_stones = has_only_stones(layout)
        self._turn = next(iter(hints.get("turn", {}).values()), None)
        self._entries = [entry.fitted_to(layout) for entry in face_entries(rulebook.rules)]
        whole = {entry.name: entry for entry in self._entries if not entry.site}
        hidden = self.bookkeeping.hidden
        self._types = {
            name: PieceFaces(kind, layout, palette, hints, whole.get(name), hidden, self.called)
            for name, kind in layout.piece_types.items()
        }
        self._faces: dict[Hashable, Face] = {}
        # Not the look itself, which would keep its layout alive for ever.
        self._dressing = object()
        self._grounds: dict[Hashable, tuple[Json, list[Json]]] = {}
        self._companies: dict[Hashable, dict[Hashable, Json]] = {}
        self._rims: dict[Hashable, list[Json]] = {}

    def face(self, piece: Json) -> Face:
        """Of a piece as a view or an event gives it, so it shows nothing that those do not."""
        if (face := self._faces.get(key := _key(piece))) is None:
            face = self._types[piece["type"]].face(piece)
            if face.form == "token":
                letters = self._letters_of_tokens.get(piece["type"], "")
                face = replace(face, short=letters + self._numbers(piece))
            _remember(self._faces, key, face, _MOST_FACES)
        return face

    def called(self, name: str) -> str:
        """What a face calls an attribute or a variable."""
        title = self._rules.mapping("look").mapping("titles").scalar(name)
        return title.text if title else spoken(name)

    def shown(self, values: Json) -> Json:
        """A piece's attributes or variables, less the bookkeeping and how far it is turned."""
        hidden = self.bookkeeping.hidden
        return {k: v for k, v in values.items() if k not in hidden and k != self._turn}

    def _numbers(self, piece: Json) -> str:
        numbers = numbers_in(self.shown(piece["attributes"] | piece["variables"]))
        return "/".join(map(str, numbers.values()))

    @cached_property
    def _letters_of_tokens(self) -> dict[str, str]:
        """For the plain types of piece that nothing else tells apart."""
        kinds = (kind for kind in self._layout.piece_types.values() if kind.pieces)
        samples = [_seen(self._layout.pieces[kind.pieces[0]]) for kind in kinds]
        faces = {piece["type"]: self._types[piece["type"]].face(piece) for piece in samples}
        tokens = [piece for piece in samples if faces[piece["type"]].form == "token"]
        names = told_apart(tokens, lambda piece: _outline(faces[piece["type"]]), _LETTERS)
        return {piece["type"]: names.get(identity(piece), ("", ""))[0] for piece in tokens}

    def _entries_of_sites(self, name: str) -> list[list[FaceEntry]]:
        """For each site of a board in turn. A board's own entry is for its cells."""
        board = self._layout.boards[name]
        own = [entry for entry in self._entries if entry.name == name]
        whole = [entry for entry in own if not entry.site]
        found = [whole[:] if site.kind == "cell" else [] for site in board.shape.sites]
        for entry in own:
            if entry.site and (at := site_meant(entry.site, board, self._options)) is not None:
                found[at].append(entry)
        return found

    @cached_property
    def _site_entries(self) -> dict[str, dict[str, list[FaceEntry]]]:
        """By board, and then by the name of a site."""
        return {
            name: {
                site.name: entries
                for site, entries in zip(
                    board.shape.sites, self._entries_of_sites(name), strict=True
                )
                if entries
            }
            for name, board in self._layout.boards.items()
        }

    def ground(self, board: Json) -> Ground:
        return Ground(
            board, self.palette, self.bookkeeping.hidden, self._site_entries[board["name"]]
        )

    def site_faces(self, board: Json) -> dict[str, Face]:
        """By id. Plain sites are left out."""
        ground = self.ground(board)
        return {site["id"]: face for site in sites_of(board) if (face := ground.face(site))}

    def rims(self, board: Json) -> list[Json]:
        """Those that belong to a seat at this table. `board` has all its cells."""
        if (key := (board["name"], board["owner"])) not in self._rims:
            given = self._rules.mapping("look").mapping("rims").mapping(board["name"])
            seats = {
                entry.key.text: seat
                for entry in given
                if isinstance(entry.value, Scalar)
                and (seat := seat_named(entry.value.text)) is not None
                and seat < self._layout.players
            }
            self._rims[key] = rims_of(board, seats)
        return self._rims[key]

    def dressed(self, data: Any) -> Any:
        """Any JSON anew, so that each piece and each site that is not plain has a `face`."""
        if type(data) is list:
            return [self.dressed(item) if type(item) in _NESTED else item for item in data]
        if type(data) is Shared:
            return data.derived(self._dressing, self.dressed)
        if type(data) is not dict:
            return data
        if type(data.get("seen")) is bool and "attributes" in data and "label" in data:
            return data | {"face": self.face(data).json}
        if isinstance(data.get("corners"), list) and isinstance(data.get("kind"), str):
            return self._dressed_board(data)
        return data | {
            key: self.dressed(value)
            for key, value in data.items()
            if value and type(value) in _NESTED and key not in _OF_NAMES
        }

    def _dressed_board(self, board: Json) -> Json:
        printed, legend = self._printed(board)
        dressed = board | {"legend": legend, "rims": self.rims(board)}
        dressed["pattern"] = pattern_of(board, printed, self.has_only_stones)
        for kind in SITE_KINDS:
            faces = iter(self._faces_among([p for site in board[kind] for p in site["pieces"]]))
            sites = dressed[kind] = list(board[kind])
            for at, site in enumerate(sites):
                if site["pieces"]:
                    pieces = [piece | {"face": next(faces)} for piece in site["pieces"]]
                    site = sites[at] = site | {"pieces": pieces}
                if face := printed.get(site["id"]):
                    sites[at] = site | {"face": face}
        if (used := sites_in_use(board)) is not None:
            dressed["in_use"] = [site["id"] for site in used]
        return dressed

    def _printed(self, board: Json) -> tuple[Json, list[Json]]:
        """The faces of a whole board's sites by id, and its legend. Only variables change them."""
        sites = sites_of(board)
        key = board["name"], board["owner"], repr([site["variables"] for site in sites])
        if (found := self._grounds.get(key)) is None:
            ground = self.ground(board)
            faces = {site["id"]: face.json for site in sites if (face := ground.face(site))}
            found = _remember(self._grounds, key, (faces, ground.legend), _MOST_GROUNDS)
        return found

    def _faces_among(self, pieces: Sequence[Json]) -> list[Json]:
        """Pieces on a board are small, so each gets a `short` that tells it from the others."""
        keys = list(map(_key, pieces))
        distinct = dict(zip(keys, pieces, strict=True))
        if (faces := self._companies.get(company := frozenset(distinct))) is None:
            # In a fixed order, since the letters depend on it.
            ordered = sorted(distinct, key=repr)
            shorts = self._shorts([distinct[key] for key in ordered])
            faces = {
                key: self.face(distinct[key]).json | {"short": short}
                for key, short in zip(ordered, shorts, strict=True)
            }
            _remember(self._companies, company, faces, _MOST_BOARDS)
        return [faces[key] for key in keys]

    def _shorts(self, pieces: list[Json]) -> list[str]:
        def first_word(piece: Json) -> str:
            face = self.face(piece)
            words = words_in(self.shown(piece["variables"] | piece["attributes"]))
            return "" if face.pictures or face.symbol or not words else spoken(words[0])

        def usual(piece: Json) -> Hashable:
            return _outline(self.face(piece)), first_word(piece), self._numbers(piece)

        letters = abbreviations(sorted(map(first_word, pieces)), _LETTERS)
        names = told_apart(pieces, usual, _LETTERS)
        return [
            names.get(identity(piece), (letters[first_word(piece)], ""))[0] + self._numbers(piece)
            for piece in pieces
        ]

    def box(self) -> list[Kind]:
        """Every kind of piece, in the order in which the game's file has them."""
        kinds = []
        for front, count in Counter(self._layout.fronts).items():
            piece = self._layout.pieces[front]
            sides = tuple(self.face(_seen(piece, side)) for side in piece.type.sides)
            seen = _seen(piece)
            back = {name: seen["attributes"].get(name) for name in piece.type.back}
            unseen = seen | {"seen": False, "label": None, "attributes": back}
            faces = sides[0] if sides else self.face(seen), self.face(unseen), sides
            kinds.append(Kind(piece.type.name, piece.label(), piece.owner, count, *faces))
        return kinds

    def pictures_named(self) -> Iterator[tuple[Scalar, str]]:
        """Every picture that the `look` can ask for, with the text that does."""
        for symbol in self._rules.mapping("look").mapping("symbols"):
            if symbol.key.text in self.palette.chosen and isinstance(symbol.value, Scalar):
                yield symbol.value, symbol.value.text
        layout = self._layout
        by_type = {entry.name: entry for entry in self._entries if not entry.site}
        for piece in (layout.pieces[front] for front in dict.fromkeys(layout.fronts)):
            for side in (piece.type.sides or [None]) if piece.type.name in by_type else ():
                seen = _seen(piece, side)
                own = {"label": seen["label"], "type": seen["type"]}
                yield from picture_names(by_type[piece.type.name], own | seen["attributes"])
        if any(self._site_entries.values()):
            for board, _ in bare_boards(layout):
                for site in sites_of(board):
                    entries = self._site_entries[board["name"]].get(site["name"], [])
                    for entry in [each for each in entries if each.pictures is not None][-1:]:
                        yield from picture_names(entry, site | site["attributes"])

    @cached_property
    def json(self) -> Json:
        """What a browser needs besides the faces. It is the same for every viewer."""
        layout, palette = self._layout, self.palette
        fronts = [layout.pieces[front] for front in dict.fromkeys(layout.fronts)]
        own = [word for piece in fronts for word in (*words_of(_seen(piece)), piece.label())]
        own += [*layout.zones, *layout.boards, *layout.piece_types]
        words = {}
        for word in (*palette.words, *list(dict.fromkeys(own))[:_MOST_WORDS]):
            art = palette.art([word])
            told: Json = {
                "colour": palette.colour([word]),
                "symbol": art.symbol,
                "picture": art.picture,
            }
            told |= {"listed": palette.is_listed(word), "is_colour": word in colours.COMMON}
            if told := {key: value for key, value in told.items() if value}:
                words[word] = told
        return {
            "words": words,
            "seats": [self._seat(seat) for seat in range(layout.players)],
            "pale": sorted(filter(colours.is_pale, {*palette.every_colour, *colours.TINTS})),
        }

    def _seat(self, seat: int) -> Json:
        """Black and white are told apart without a mark, also by those who see no colours."""
        colour = self.seat_colour(seat)
        return {
            "colour": colour,
            "mark": self.seat_mark(seat),
            "lettered": bool(self.palette.symbol([seat_name(seat)])),
            "plain": colour in (colours.COMMON["black"], colours.COMMON["white"]),
        }


def _key(piece: Json) -> Hashable:
    """All that its face depends on. An unseen piece has no label."""
    changing = piece["attributes"], piece["variables"], piece.get("known")
    return piece["type"], piece["owner"], piece["label"], repr(changing) if any(changing) else ""


def _remember(kept: dict[Hashable, _Kept], key: Hashable, value: _Kept, most: int) -> _Kept:
    if len(kept) >= most:
        kept.clear()
    kept[key] = value
    return value


def _seen(piece: Piece, side: Value = None) -> Json:
    """A piece as a view would give it face up, before any variable is set."""
    return {
        "type": piece.type.name,
        "owner": piece.owner,
        "seen": True,
        "label": piece.label(side),
        "attributes": piece.printed | ({"value": side} if piece.type.sides else {}),
        "variables": {},
    }


def _outline(face: Face) -> Hashable:
    """What shows of a face at any size. A piece with a side has that side's colour."""
    colour = "" if face.colour in _LIKE_BRASS else face.colour
    return face.is_back, face.pictures, face.symbol, colour if face.side is None else face.side


_LOOKS: WeakKeyDictionary[Game, dict[int, Look]] = WeakKeyDictionary()


def look_of(game: Game, players: int) -> Look:
    looks = _LOOKS.setdefault(game, {})
    if players not in looks:
        looks[players] = Look(game, players)
    return looks[players]

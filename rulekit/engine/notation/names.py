"""The words that one seat types for the candidates of a choice."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence, Set
from functools import lru_cache
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulekit.engine.knowledge import sight
from rulekit.engine.notation.phrases import SET_DIVIDER, plain_word
from rulekit.model.layout import Layout
from rulekit.model.types import Type, Value
from rulekit.runtime.table import Table


class Named(NamedTuple):
    """`target` is an id in the seat's view. `rank` sorts by what the seat sees, and no more."""

    text: str
    target: str | None
    rank: tuple[Value, ...]


@lru_cache(maxsize=4096)
def spoken_form(text: str) -> str:
    """Whoever types a move may leave out its commas, and use any letter case."""
    return " ".join(text.casefold().replace(",", " ").split())


@lru_cache(maxsize=4096)
def _beginnings(name: str) -> tuple[str, ...]:
    words = spoken_form(name).split()
    return tuple(" ".join(words[:length]) for length in range(1, len(words)))


def unmistakable(name: str, others: Container[str]) -> str:
    """`red_dragon`, if `red dragon` could be read as the choice `red` and then something more."""
    for beginning in _beginnings(name):
        if beginning in others:
            return "_".join(name.replace(",", " ").split())
    return name if spoken_form(name) else '""'


def _told_apart(names: Iterable[str], others: Container[str]) -> dict[str, str]:
    """A text for each name. Of two that would be typed alike, the later gets a number."""
    texts = {name: unmistakable(name, others) for name in names}
    taken, given = set(texts.values()), set[str]()
    for name, text in texts.items():
        if text in given:
            numbered = (f"{text}#{number}" for number in count(2))
            taken.add(text := next(other for other in numbered if other not in taken))
        texts[name] = text
        given.add(text)
    return texts


@lru_cache(maxsize=256)
def _members_named(members: tuple[str, ...]) -> dict[str, "Named"]:
    texts = _told_apart(members, set(map(spoken_form, members)))
    return {name: Named(text, None, (rank,)) for rank, (name, text) in enumerate(texts.items())}


class _AnyText:
    def __contains__(self, _text: object) -> bool:
        return True


def _by_position_if_alike(
    names: dict[int, Named], groups: Sequence[Sequence[int]], before: Set[str]
) -> dict[int, Named]:
    """Different labels can come out as one text, which then stays with the first of them."""
    texts = {names[group[0]].text for group in groups}
    if len(texts) == len(groups) and SET_DIVIDER not in texts and "]" not in "".join(texts):
        return names
    taken = {named.target for named in names.values()} | ({SET_DIVIDER} & before)
    for group in sorted(groups, key=lambda group: names[group[0]].rank):
        text = names[group[0]].text
        if text in taken:
            for piece in group:
                if (named := names[piece]).text != (wanted := named.target or text):
                    names[piece] = named._replace(text=wanted)
        taken.add(text)
    return names


_die_labels: WeakKeyDictionary[Layout, dict[tuple[int, int], str]] = WeakKeyDictionary()
_plainly_named: WeakKeyDictionary[Layout, frozenset[int]] = WeakKeyDictionary()


def plainly_named(layout: Layout) -> frozenset[int]:
    """The pieces that go by their labels when seen, whatever the other candidates are."""
    if (known := _plainly_named.get(layout)) is None:
        places, labels = {place.id for place in layout.places}, layout.labels
        known = _plainly_named[layout] = frozenset(
            piece
            for piece in layout.plain_labels
            if labels[piece] not in places and set(labels[piece]).isdisjoint(" ,_@]/")
        )
    return known


class Namer:
    """Valid for as long as the table does not change."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table = table
        self.seat = seat
        self._positions: dict[int, int] = {}
        self._plainly_named = plainly_named(table.layout)

    def position(self, piece: int) -> int:
        if piece not in self._positions:
            found = sight.arranged(self.table, self.seat, self.table.where[piece])
            self._positions.update(map(reversed, found))  # type: ignore[arg-type]
        return self._positions[piece]

    def place_id(self, piece: int) -> str:
        return self.table.layout.places[self.table.where[piece]].id

    def piece_id(self, piece: int) -> str:
        return f"{self.place_id(piece)}[{self.position(piece)}]"

    def _die_label(self, die: int) -> str:
        known, key = _die_labels.setdefault(self.table.layout, {}), (die, self.table.sides[die])
        if key not in known:
            known[key] = self.table.label(die)
        return known[key]

    def sees(self, piece: int) -> bool:
        return bool(sight.viewers(self.table, piece) >> self.seat & 1)

    def plain(self, value: Value, kind: Type) -> Named:
        """For a value whose text does not depend on the other choices."""
        if kind.kind == "name":
            return _members_named(kind.members)[value]
        text = plain_word(self.table.layout, value, kind)
        return Named(text, text if kind.kind == "place" else None, (value,))

    def spot(self, piece: int) -> tuple[bool, int, int] | None:
        """Whether it is seen, its place and its position, if those alone settle a piece's name."""
        table = self.table
        place, is_seen = table.where[piece], sight.viewers(table, piece) >> self.seat & 1 == 1
        if piece in self._plainly_named if is_seen else not table.box.is_hand[place]:
            return is_seen, place, self._positions.get(piece) or self.position(piece)
        return None

    def alone(self, piece: int) -> Named | None:
        """A piece's name, if it does not depend on the other choices."""
        return (spot := self.spot(piece)) and self._named_at(piece, *spot)

    def _named_at(self, piece: int, is_seen: bool, place: int, position: int) -> Named:
        layout = self.table.layout
        target = f"{layout.places[place].id}[{position}]"
        if not is_seen:
            return Named(target, target, (1, place, position))
        rank = (0, sight.front_order(self.table, piece), 1, place, position)
        return Named(layout.labels[piece], target, rank)

    def words(self, candidates: Sequence[Value], kind: Type, before: Set[str]) -> dict[str, Named]:
        """`before` is what may stand ahead of this choice, in a set that could go on."""
        members = kind.members or sorted({value for value in candidates if value is not None})
        others = {*map(spoken_form, members), *before} if kind.members else _AnyText()
        texts = _told_apart(members, others)
        return {
            name: Named(text, None, (rank if kind.members else name,))
            for rank, (name, text) in enumerate(texts.items())
        }

    def _blind_positions(self, pieces: Sequence[int], picked: Collection[int]) -> dict[int, int]:
        """Unseen choices in a hand take its first positions: their own would show its order."""
        table, alike = self.table, defaultdict(list)
        for piece in pieces:
            if table.layout.places[table.where[piece]].is_hand:
                alike[table.where[piece], sight.look(table, piece)].append(piece)
        positions: dict[int, int] = {}
        for (place, look), members in alike.items():
            every = [
                p for p in table.at[place] if not self.sees(p) and sight.look(table, p) == look
            ]
            if not any(piece in picked for piece in every):
                members.sort(key=self.position)
                positions.update(zip(members, map(self.position, every), strict=False))
        return positions

    def pieces(
        self, groups: Sequence[Sequence[int]], picked: Collection[int], before: Set[str]
    ) -> dict[int, Named]:
        """Names each piece by the shortest word that tells it from the other choices.

        Each of the `groups` is one choice. `picked` are the pieces that the same move has named
        already. `before` is as for `words`.
        """
        table, layout, bit = self.table, self.table.layout, 1 << self.seat
        dice = layout.dice
        labels: dict[int, str] = {}
        sharing: dict[str, list[int]] = {}
        for group in groups:
            piece = group[0]
            if sight.viewers(table, piece) & bit:
                label = layout.labels[piece] if piece not in dice else self._die_label(piece)
                labels[piece] = label
                sharing.setdefault(label.casefold(), []).append(piece)
        blind: dict[int, int] = {}
        if len(labels) < len(groups):
            blind = self._blind_positions([g[0] for g in groups if g[0] not in labels], picked)
        others = {*map(spoken_form, sharing), *before}
        names: dict[int, Named] = {}
        for group in groups:
            piece = group[0]
            place = table.where[piece]
            position = blind.get(piece) or self._positions.get(piece) or self.position(piece)
            described = layout.places[place]
            rank: tuple[Value, ...] = (1, place, position)
            text = target = f"{described.id}[{position}]"
            if piece in labels:
                label = labels[piece]
                rivals = sharing[label.casefold()]
                rank = (0, sight.front_order(table, piece), 1, place, position)
                alone_on_cell = described.position and len(table.at[place]) == 1
                if alone_on_cell and piece not in layout.plain_labels:
                    text = described.id
                elif len(rivals) == 1:
                    text = unmistakable(label, others)
                elif sum(table.where[rival] == place for rival in rivals) == 1:
                    text = f"{unmistakable(label, others)}@{described.id}"
            names[piece] = tuple.__new__(Named, (text, target, rank))
            for member in group[1:]:
                own = self.piece_id(member)
                names[member] = Named(own if text == target else text, own, rank)
        return _by_position_if_alike(names, groups, before)

    def aliases(self, piece: int, named: Named) -> list[str]:
        """Further words that a person might type for a piece, if they fit no other."""
        target, place = named.target or "", self.place_id(piece)
        if self.sees(piece):
            label = self.table.label(piece)
            return [target, place, label, f"{label}@{place}"]
        return [target, place, target[len(place) + 1 : -1]]

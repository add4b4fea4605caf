"""Lays out what one seat knows as a flat array of named parts, which the manual lists.

Pieces are read only through the engine's filters: who sees a front, the order in which a view
lists a place, the hints in a view, and the seat's own memory.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, count
from math import prod
from operator import ne
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulekit.engine import driver, views
from rulekit.engine.knowledge import hints, sight
from rulekit.engine.knowledge.memory import ANY_FRONT
from rulekit.frameworks.features import LARGEST, Faces, Features, VariableFeatures, squashed
from rulekit.frameworks.numbering import Numbering
from rulekit.model.diagnostics import UsageError
from rulekit.model.functions import Fault
from rulekit.model.wording import printable
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table

Array = NDArray[np.float32]
MOST_FEATURES = 20_000_000
# A spread's positions are laid out one by one, as far as so many features go.
_ROOM_FOR_A_SPREAD, _FEWEST_POSITIONS = 4096, 16
_MODES = ("one", "together", "race")


class _Rows(NamedTuple):
    """Where one place's row begins in each part that its zone or board has."""

    faces: int
    order: int | None
    maybe: int | None
    ruled_out: int | None


def _fill(array: Array, features: Features) -> None:
    # Setting single elements is several times quicker through a view than through NumPy.
    view: Any = array.data
    for at, value in features.items():
        view[at] = value


class Observations:
    """`parts` has the start and the shape of each part."""

    def __init__(self, program: Program, numbering: Numbering, has_hints: bool) -> None:
        layout, self._program = program.layout, program
        self.parts: dict[str, tuple[int, tuple[int, ...]]] = {}
        self.size, self.largest = 0, max(LARGEST, len(layout.pieces))
        self._faces = faces = Faces(layout)
        self._positions = min(
            len(layout.pieces), max(_FEWEST_POSITIONS, _ROOM_FOR_A_SPREAD // (faces.count or 1))
        )
        self._seats = self._part("seats", 5, layout.players)
        names = sorted(program.action_names)
        asked = self._part("asked", len(_MODES) + len(names))
        self._asked = [
            [asked + _MODES.index(ask.mode)]
            + [asked + len(_MODES) + names.index(offer.action.name) for offer in ask.offers]
            for ask in program.asks
        ]
        self._steps = self._part("steps", numbering.size)
        spelt = [block.digits for block in numbering.all_blocks if block.digits]
        start = self._part("spelt", len(spelt))
        self._digits = {n: (start + at, n - row.start) for at, row in enumerate(spelt) for n in row}
        self._team_names = [team.name for team in program.teams]
        self._teams = self._part("teams", len(self._team_names), layout.players)
        groups: dict[str, list[int]] = {}
        for number, place in enumerate(layout.places):
            groups.setdefault(place.group, []).append(number)
        self._rows: dict[int, _Rows] = {}
        for name, places in groups.items():
            self._add_places(name, places, has_hints)
        # Where a pile alone settles its rows, those of the last observation are mostly still right.
        box = program.box
        self._is_plain = not (box.has_secrets or box.has_dice or any(box.is_spread))
        self._blank_row = np.zeros(faces.count, np.float32).data
        self._last: tuple[list[list[int]], Array] | None = None
        self._add_variables()
        self._fronts_in = lru_cache(maxsize=4096)(self._fronts)
        if self.size > MOST_FEATURES:
            largest = max(self.parts, key=lambda name: prod(self.parts[name][1]))
            message = (
                f"An observation of {layout.title} would have {self.size:,} numbers, and the most "
                f"is {MOST_FEATURES:,}. Its largest part is {largest}: places times kinds of piece."
            )
            raise UsageError(printable(message))

    def _part(self, name: str, *shape: int) -> int:
        start = self.size
        if prod(shape):
            self.parts[name] = start, shape
            self.size += prod(shape)
        return start

    def _add_places(self, name: str, places: list[int], has_hints: bool) -> None:
        layout, width = self._program.layout, self._faces.count
        first, kinds = layout.places[places[0]], layout.piece_types.values()
        is_hiding = first.seen_by != "everyone" or any(
            kind.seen_by not in (None, "everyone") for kind in kinds
        )
        # What is known of unseen pieces: in the whole place, and then at single positions.
        spots = 1 + (self._positions if first.spread else 0 if first.is_hand else 1)
        shapes = [
            (f"pieces:{name}", (width,), True),
            (
                f"order:{name}",
                (self._positions, width) if first.spread else (width,),
                not first.is_hand,
            ),
            (f"maybe:{name}", (spots, width), is_hiding),
            (f"ruled_out:{name}", (spots, width), is_hiding and has_hints),
        ]
        columns: list[Any] = []
        for part, shape, is_wanted in shapes:
            start = self._part(part, len(places) * is_wanted, *shape)
            columns.append(
                [start + at * prod(shape) if is_wanted else None for at in range(len(places))]
            )
        self._rows.update(zip(places, map(_Rows, *columns), strict=True))

    def _add_variables(self) -> None:
        layout, box = self._program.layout, self._program.box
        self._values: list[tuple[VariableFeatures, int, int]] = []
        self._marks: list[tuple[VariableFeatures, int]] = []
        # A row for the top of each site, then for each seen piece, and then for each unseen one.
        sites = [number for number, place in enumerate(layout.places) if place.position]
        self._site_rows = {site: row for row, site in enumerate(sites)}
        by_front = enumerate(sorted(layout.fronts), len(sites))
        self._front_rows = {front: row for row, front in reversed(list(by_front))}
        rows = len(sites) + box.pieces * (1 + box.has_secrets) if layout.piece_variables else 0
        self._mark_spots = self._part("marked", rows, 2)
        for variable in layout.variables:
            features = VariableFeatures(layout, self._faces, variable)
            name, width = f"{variable.holder}:{variable.name}", features.width
            if variable.holder == "piece":
                self._marks.append((features, self._part(name, rows, width)))
            else:
                holders = box.holders(variable)
                start = self._part(name, len(holders), width)
                self._values += [(features, n, start + at * width) for at, n in enumerate(holders)]

    def split(self, array: Array) -> dict[str, Array]:
        """Views of the parts. The array may have further axes in front, as in a batch."""
        return {
            name: array[..., start : start + prod(shape)].reshape(*array.shape[:-1], *shape)
            for name, (start, shape) in self.parts.items()
        }

    def of(self, table: Table, seat: int, taken: Sequence[int]) -> Array:
        """`taken` are the seat's own steps, in the move that it is making or has sealed."""
        out: Features = {}
        self._write_turn(table, seat, out)
        if taken:
            self._write_steps(taken, out)
        if self._is_plain:
            array = self._with_piles(table)
        else:
            array = np.zeros(self.size, np.float32)
            self._write_places(table, seat, range(table.box.places), out)
        for features, holder, at in self._values:
            features.write(table, seat, holder, at, out)
        if self._marks:
            self._write_marks(table, seat, out)
        _fill(array, out)
        return array

    def _with_piles(self, table: Table) -> Array:
        piles, array = self._last or ([[]] * table.box.places, np.zeros(self.size, np.float32))
        changed = list(compress(count(), map(ne, piles, table.at)))
        if changed:
            # Another thread may be reading the old ones.
            piles, array, width = piles[:], array.copy(), self._faces.count
            view: Any = array.data
            blank = self._blank_row
            for place in changed:
                piles[place], (faces, order, _, _) = table.at[place][:], self._rows[place]
                view[faces : faces + width] = blank
                if order is not None:
                    view[order : order + width] = blank
            out: Features = {}
            self._write_places(table, 0, changed, out)
            _fill(array, out)
            self._last = piles, array
        return array.copy()

    def _write_turn(self, table: Table, seat: int, out: Features) -> None:
        at, players = self._seats, table.box.players
        out[at + seat] = 1
        if table.turn is not None:
            out[at + players + table.turn] = 1
        for other in table.waiting:
            out[at + 2 * players + other] = 1
        for other in table.players:
            out[at + 4 * players + other] = 1
            if table.sealed[other]:
                out[at + 3 * players + other] = 1
        if table.ask is not None:
            for position in self._asked[table.ask]:
                out[position] = 1
        if self._team_names:
            try:
                teams = views.teams(table)
            except Fault as fault:
                raise driver.rule_error(fault, self._program.span) from None
            for row, name in enumerate(self._team_names):
                for member in teams.get(name, ()):
                    out[self._teams + row * players + member] = 1

    def _write_steps(self, taken: Sequence[int], out: Features) -> None:
        spelt: dict[int, int] = {}
        for number, times in Counter(taken).items():
            out[self._steps + number] = min(times, self.largest)
        for at, digit in filter(None, map(self._digits.get, taken)):
            spelt[at] = spelt.get(at, 0) * 10 + digit
        out.update({at: min(squashed(number), LARGEST) for at, number in spelt.items()})

    def _write_places(self, table: Table, seat: int, places: Iterable[int], out: Features) -> None:
        box, faces = table.box, self._faces
        is_plain, of_front = not (box.has_secrets or box.has_dice), faces.of_front
        for place in places:
            if not (pile := table.at[place]):
                continue
            counts, order, maybe, _ = self._rows[place]
            if is_plain:
                shown = [of_front[piece] for piece in pile]
            else:
                shown = [faces.shown(table, seat, piece) for piece in pile]
            depths = dict(zip(shown, range(len(pile), 0, -1), strict=False))
            if len(depths) == 1:
                out[counts + shown[0]] = len(pile)
            else:
                for face in shown:
                    out[counts + face] = out.get(counts + face, 0) + 1
            if order is not None and box.is_spread[place] and table.observer:
                for piece, face in zip(pile, shown, strict=True):
                    if (slot := table.observer.slots[piece]) <= self._positions:
                        out[order + (slot - 1) * faces.count + face] = 1
            elif order is not None:
                for face, depth in depths.items():
                    out[order + face] = 1 / depth
            if maybe is not None:
                self._write_doubts(table, seat, place, out)

    def _fronts(self, group: Iterable[int], left: int) -> frozenset[int]:
        return frozenset([self._faces.of_front[piece] for piece in group if left >> piece & 1])

    def _write_doubts(self, table: Table, seat: int, place: int, out: Features) -> None:
        _, _, maybe, ruled_out = self._rows[place]
        assert table.observer is not None
        assert maybe is not None
        memory, width = table.observer.memories[seat], self._faces.count
        arranged = sight.arranged(table, seat, place)
        spots: dict[int, int] = {}
        if table.box.is_spread[place]:
            spots = {piece: slot for slot, piece in arranged if slot <= self._positions}
        elif not memory.is_jumbled(table, place):
            spots = {table.at[place][-1]: 1}
        pieces, anywhere = [piece for _, piece in arranged], set()
        for piece in pieces:
            if not sight.viewers(table, piece) >> seat & 1:
                anywhere.add(fronts := self._fronts_in(memory.groups[piece], memory.set_of(piece)))
                if piece in spots:
                    out.update(dict.fromkeys([maybe + spots[piece] * width + f for f in fronts], 1))
        for fronts in anywhere:
            out.update(dict.fromkeys([maybe + front for front in fronts], 1))
        if ruled_out is None:
            return
        for piece, left in zip(
            pieces, hints.sets_in_view(table, seat, place, pieces), strict=False
        ):
            if left != ANY_FRONT:
                for front in self._fronts_in(range(table.box.pieces), ~left):
                    out[ruled_out + front] = out.get(ruled_out + front, 0) + 1
                    if piece in spots:
                        out[ruled_out + spots[piece] * width + front] = 1

    def _write_marks(self, table: Table, seat: int, out: Features) -> None:
        """Copies take their rows in the order of the view, so no row tells which copy is which."""
        free_rows, unseen_row = self._front_rows.copy(), len(self._site_rows) + table.box.pieces
        for place, pile in enumerate(table.at):
            for position, piece in sight.arranged(table, seat, place) if pile else ():
                if place in self._site_rows and piece == pile[-1]:
                    row = self._site_rows[place]
                elif sight.viewers(table, piece) >> seat & 1:
                    row = free_rows[front := table.box.fronts[piece]]
                    free_rows[front] += 1
                else:
                    row, unseen_row = unseen_row, unseen_row + 1
                out[self._mark_spots + 2 * row] = squashed(place + 1)
                out[self._mark_spots + 2 * row + 1] = squashed(position)
                for features, start in self._marks:
                    features.write(table, seat, piece, start + row * features.width, out)

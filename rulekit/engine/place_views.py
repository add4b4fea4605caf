"""What lies in the zones and on the boards, as one seat sees it."""

from rulekit.engine.board_views import BareBoard
from rulekit.engine.knowledge import hints, sight
from rulekit.engine.knowledge.memory import ANY_FRONT
from rulekit.engine.notation.phrases import Json, Words, with_families
from rulekit.engine.shared_views import Sharing
from rulekit.model.layout import Holder, Variable
from rulekit.model.types import Value
from rulekit.runtime.table import Table


def variables_of(table: Table, words: Words, holder: Holder, number: int) -> Json:
    """A value that the viewer does not know is left out."""
    return with_families(
        {
            variable.name: _value(table, words, variable, number)
            for variable in table.layout.variables
            if variable.holder == holder and words.is_among(sight.knowers(table, variable, number))
        }
    )


def _value(table: Table, words: Words, variable: Variable, holder: int) -> Value:
    frozen = sight.freeze(table, table.variable(variable, holder), variable.type)
    return words.json(frozen, variable.type)


class PlaceViews:
    def __init__(self, table: Table, words: Words, sharing: Sharing) -> None:
        self._table, self._layout, self._words = table, table.layout, words
        self._sharing, self._part = sharing, sharing.parts.of

    def zone(self, place: int) -> Json:
        pieces = self._pieces(place) if self._table.at[place] else []
        return self._part(("zone", place, *map(id, pieces)), self._zone, place, pieces)

    def _zone(self, number: int, pieces: list[Json]) -> Json:
        place = self._layout.places[number]
        names = {"team": place.team, "key": place.key}
        return {
            "id": place.id,
            "name": place.group,
            "owner": place.owner,
            "index": place.index,
            "layout": "spread" if place.spread else "stack",
            "seen_by": place.seen_by,
            "pieces": pieces,
        } | {key: name for key, name in names.items() if name is not None}

    def boards(self) -> list[Json]:
        return list(map(self._board, self._sharing.bare))

    def _board(self, bare: BareBoard) -> Json:
        at, has_variables = self._table.at, any(v.holder == "cell" for v in self._layout.variables)
        sites = {
            kind: [
                self._site(site, place, has_variables) if at[place] or has_variables else site
                for site, place in zip(bare.view[kind], places, strict=True)
            ]
            for kind, places in bare.places.items()
        }
        key = tuple(tuple(map(id, own)) for own in sites.values())
        return self._sharing.boards.of(key, bare.view.__or__, sites)

    def _site(self, bare: Json, place: int, has_variables: bool) -> Json:
        pieces = self._pieces(place) if self._table.at[place] else []
        values = variables_of(self._table, self._words, "cell", place) if has_variables else {}
        key = "site", place, repr(values), *map(id, pieces)
        return self._part(key, bare.__or__, {"variables": values, "pieces": pieces})

    def _pieces(self, place: int) -> list[Json]:
        table, layout, words = self._table, self._layout, self._words
        arranged = sight.arranged(table, words.seat, place)
        pieces = [piece for _, piece in arranged]
        found = [self._piece(position, sight.glimpse(table, piece)) for position, piece in arranged]
        if table.box.has_secret_marks:
            found = [
                self._with(data, "variables", variables_of(table, words, "piece", piece))
                for piece, data in zip(pieces, found, strict=True)
            ]
        for at, fronts in enumerate(hints.sets_in_view(table, words.seat, place, pieces)):
            known = fronts != ANY_FRONT and hints.narrowed(layout, layout.backs[pieces[at]], fronts)
            if known:
                spelt = {
                    key: [layout.spelt(value, layout.attributes[key]) for value in left]
                    for key, left in known.items()
                }
                found[at] = self._with(found[at], "known", spelt)
        return found

    def _with(self, piece: Json, name: str, value: Json) -> Json:
        amended = piece | {name: value}
        return self._part(repr(amended), dict, amended)

    def _piece(self, position: int, glimpse: sight.Glimpse) -> Json:
        piece, _, place, slot, owner, value, marks = glimpse
        if marks:
            data = self._described(position, glimpse)
            return self._part(repr(data), dict, data)
        layout = self._layout
        side = (layout.fronts[piece], value) if self._words.saw(glimpse) else layout.backs[piece]
        return self._part((place, position, slot, owner, side), self._described, position, glimpse)

    def _described(self, position: int, glimpse: sight.Glimpse) -> Json:
        name = self._layout.places[glimpse.place].id
        return {"id": f"{name}[{position}]", "position": position} | self._words.data(glimpse)

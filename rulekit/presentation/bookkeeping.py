"""Takes out of views and events what `look: {hide: …}` keeps off the screens. It is no secret."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from rulekit.api import Game, rulebook_of
from rulekit.engine.shared_views import Shared
from rulekit.language.box.faces import face_entries
from rulekit.presentation.things import SITE_KINDS
from rulekit.reader import Scalar

Json = dict[str, Any]
# The keys whose mappings have an author's names as their own keys.
_OF_NAMES = ("variables", "attributes", "known")


class Bookkeeping:
    def __init__(self, game: Game) -> None:
        rules = rulebook_of(game).rules
        look = rules.mapping("look")
        self.hidden = {item.text for item in look.items("hide") if isinstance(item, Scalar)}
        if turn := look.scalar("turn"):
            self.hidden.discard(turn.text)
        # What a face shows stays on its piece or site, so that the face can still be worked out.
        on_faces = {name for entry in face_entries(rules) for name in entry.mentioned}
        self._off_things = frozenset(self.hidden - on_faces)

    def view(self, view: Json) -> Json:
        if not self.hidden:
            return view
        hidden = self.hidden
        shown = view | {
            "variables": _kept(view["variables"], hidden),
            "player_variables": [_kept(own, hidden) for own in view["player_variables"]],
            "zones": [
                self._once(self._place, zone)
                for zone in view["zones"]
                if zone["name"] not in hidden
            ],
            "boards": [self._once(self._board, board) for board in view["boards"]],
        }
        if teams := view.get("team_variables"):
            shown["team_variables"] = {name: _kept(own, hidden) for name, own in teams.items()}
        return shown

    def events(self, events: Iterable[Json]) -> list[Json]:
        return [
            event
            for event in events
            if event["kind"] != "set" or event["variable"].partition("[")[0] not in self.hidden
        ]

    def _once(self, clean: Callable[[Json], Json], part: Json) -> Json:
        return part.derived(self._off_things, clean) if type(part) is Shared else clean(part)

    def _board(self, board: Json) -> Json:
        return board | {kind: list(map(self._place, board[kind])) for kind in SITE_KINDS}

    def _place(self, place: Json) -> Json:
        if place["pieces"]:
            place = place | {"pieces": list(map(self._thing, place["pieces"]))}
        return self._thing(place)

    def _thing(self, thing: Json) -> Json:
        """A piece or a site. Most have nothing to hide, and are not copied."""
        for key in _OF_NAMES:
            if (named := thing.get(key)) and not self._off_things.isdisjoint(named):
                thing = thing | {key: _kept(named, self._off_things)}
        return thing


def _kept(named: Json, hidden: Collection[str]) -> Json:
    return {name: value for name, value in named.items() if name not in hidden}

"""Takes out of views and events what `look: {hide: …}` keeps off the screens. It is no secret."""

from collections.abc import Iterable
from typing import Any

from rulekit.api import Game, rulebook_of
from rulekit.language.box.faces import face_entries
from rulekit.reader import Scalar

Json = dict[str, Any]
# The keys whose mappings have an author's names as their own keys.
_OF_NAMES = ("variables", "player_variables", "attributes", "known")


class Bookkeeping:
    def __init__(self, game: Game) -> None:
        rules = rulebook_of(game).rules
        look = rules.mapping("look")
        self.hidden = {item.text for item in look.items("hide") if isinstance(item, Scalar)}
        if turn := look.scalar("turn"):
            self.hidden.discard(turn.text)
        # What a face shows stays on its piece or site, so that the face can still be worked out.
        on_faces = {name for entry in face_entries(rules) for name in entry.mentioned}
        self._off_things = self.hidden - on_faces

    def view(self, view: Json) -> Json:
        if not self.hidden:
            return view
        shown: Json = self._without(view)
        shown["zones"] = [zone for zone in shown["zones"] if zone["name"] not in self.hidden]
        if teams := shown.get("team_variables"):
            shown["team_variables"] = {name: _kept(own, self.hidden) for name, own in teams.items()}
        return shown

    def events(self, events: Iterable[Json]) -> list[Json]:
        return [
            event
            for event in events
            if event["kind"] != "set" or event["variable"].partition("[")[0] not in self.hidden
        ]

    def _without(self, data: Any) -> Any:
        if isinstance(data, list):
            return list(map(self._without, data))
        if not isinstance(data, dict):
            return data
        hidden = self._off_things if "attributes" in data else self.hidden
        return {
            k: _kept(v, hidden) if k in _OF_NAMES else self._without(v) for k, v in data.items()
        }


def _kept(named: Any, hidden: set[str]) -> Any:
    if isinstance(named, list):
        return [_kept(item, hidden) for item in named]
    if not isinstance(named, dict):
        return named
    return {name: value for name, value in named.items() if name not in hidden}

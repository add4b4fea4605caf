"""Takes out of views and events what `look: {hide: …}` keeps off the screens. It is no secret."""

from collections.abc import Iterable
from typing import Any

from rulekit.api import Game, rulebook_of
from rulekit.reader import Scalar

Json = dict[str, Any]
# The keys whose mappings have an author's names as their own keys.
_OF_NAMES = ("variables", "player_variables", "attributes", "known")


class Bookkeeping:
    def __init__(self, game: Game) -> None:
        look = rulebook_of(game).rules.mapping("look")
        self._hidden = {item.text for item in look.items("hide") if isinstance(item, Scalar)}
        if turn := look.scalar("turn"):
            self._hidden.discard(turn.text)

    def view(self, view: Json) -> Json:
        if not self._hidden:
            return view
        shown: Json = self._without(view)
        shown["zones"] = [zone for zone in shown["zones"] if zone["name"] not in self._hidden]
        if teams := shown.get("team_variables"):
            shown["team_variables"] = {name: self._kept(own) for name, own in teams.items()}
        return shown

    def events(self, events: Iterable[Json]) -> list[Json]:
        return [
            event
            for event in events
            if event["kind"] != "set" or event["variable"].partition("[")[0] not in self._hidden
        ]

    def _without(self, data: Any) -> Any:
        if isinstance(data, list):
            return list(map(self._without, data))
        if not isinstance(data, dict):
            return data
        return {k: self._kept(v) if k in _OF_NAMES else self._without(v) for k, v in data.items()}

    def _kept(self, named: Any) -> Any:
        if isinstance(named, list):
            return list(map(self._kept, named))
        if not isinstance(named, dict):
            return named
        return {name: value for name, value in named.items() if name not in self._hidden}

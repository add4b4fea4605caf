"""Draws a whole view: the boards, what lies in the middle, each player's things, and one's hand."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rich.text import Text

from rulekit.cli.drawing.boards import draw_boards
from rulekit.cli.drawing.cards import bowls, chips, featureless, figures, hand, spread, stalls
from rulekit.cli.drawing.lines import beside, definitions, fitted, flow, paragraph, plain
from rulekit.cli.drawing.look import Look
from rulekit.cli.drawing.offers import is_held, team_of
from rulekit.engine.notation.phrases import team_words
from rulekit.model.layout import seat_name
from rulekit.presentation.things import Json, is_code, side_of, sites_of, spoken

_NARROWEST_PANEL = 30
_LARGEST_HAND = 26
_LONGEST_LIST = 12


@dataclass(frozen=True)
class Scene:
    """`names` say who sits in each seat. `lit` holds the ids of what can be chosen now."""

    view: Json
    look: Look
    names: Sequence[str]
    width: int
    lit: Collection[str] = ()
    compact: bool = False
    titles: Mapping[str, str] = field(default_factory=dict)

    def lines(self) -> list[Text]:
        boards = draw_boards(self.view["boards"], self.look, self.width, self.lit, self.compact)
        spare = self.width - max((line.cell_len for line in boards), default=0) - 3
        grid = any(board["kind"] != "track" for board in self.view["boards"])
        if boards and grid and spare >= _NARROWEST_PANEL:
            middle = beside(boards, [Text(), *self._panel(spare)])
        else:
            middle = boards + self._panel(self.width)
        return [
            self._title(),
            *self._cards("spread"),
            *self._bowls(),
            *self._stalls(),
            *middle,
            *self._figures(),
            *self._cards("hand"),
        ]

    def _called(self, name: str) -> str:
        return self.titles.get(name) or spoken(name)

    def _title(self) -> Text:
        title = Text.assemble(("── ", "dim"), plain(self.view["game"], "bold"), " ")
        return fitted(title + plain("─" * (self.width - title.cell_len), "dim"), self.width)

    def _zones(self, role: str) -> Iterator[Json]:
        return (zone for zone in self.view["zones"] if zone["pieces"] and self._role(zone) == role)

    def _role(self, zone: Json) -> str:
        pieces = zone["pieces"]
        if zone["layout"] == "spread":
            return "spread"
        if "key" in zone:
            is_stall = zone["owner"] is None and all(p["label"] == zone["key"] for p in pieces)
            return "stall" if is_stall else "pile"
        if zone["owner"] is not None and zone["index"] is not None and self._counted(zone["name"]):
            return "bowl"
        held = is_held(zone, self.view, self.look)
        readable = any(piece["seen"] and not featureless(piece) for piece in pieces)
        return "hand" if held and readable and len(pieces) <= _LARGEST_HAND else "pile"

    def _counted(self, name: str) -> bool:
        zones = (zone for zone in self.view["zones"] if zone["name"] == name)
        pieces = [piece for zone in zones for piece in zone["pieces"]]
        return bool(pieces) and all(piece["seen"] and featureless(piece) for piece in pieces)

    def _heading(self, zone: Json) -> Text:
        key = zone.get("key", zone["index"])
        name = self._called(zone["name"]) + ("" if key is None else f"[{key}]")
        style = "bold cyan" if zone["id"] in self.lit else self.look.colour([zone["name"]]) or "dim"
        return plain(name, style)

    def _cards(self, role: str) -> Iterator[Text]:
        draw = spread if role == "spread" else hand
        for zone in self._zones(role):
            heading = self._heading(zone)
            if team_of(zone, self.view):
                heading = plain(f"{team_words(zone['team'])}'s ", "dim") + heading
            elif zone["owner"] is not None:
                heading = Text.assemble(self.look.seat(zone["owner"]), ("'s ", "dim"), heading)
            yield heading
            yield from draw(zone["pieces"], self.look, self.width, self.lit, self.compact)

    def _stalls(self) -> Iterator[Text]:
        for name, zones in groupby(self._zones("stall"), lambda zone: zone["name"]):
            yield plain(self._called(name), "dim")
            yield from stalls(list(zones), self.look, self.width, self.lit)

    def _figures(self) -> list[Text]:
        """Says what the numbers on the pieces in the piles are."""
        pieces = (piece for zone in self._zones("pile") for piece in zone["pieces"])
        names = max((list(figures(piece, self.look)) for piece in pieces), key=len, default=[])
        told = f"The numbers are {'/'.join(map(spoken, names))}."
        return paragraph(told, self.width, "dim") if names else []

    def _bowls(self) -> Iterator[Text]:
        """Each player's row of counted places. Two players face each other, as at a table."""
        rows: dict[tuple[str, int], list[Json]] = {}
        for zone in self.view["zones"]:
            if self._role(zone) == "bowl":
                rows.setdefault((zone["name"], zone["owner"]), []).append(zone)
        near = self.view["seat"] or 0
        for (name, owner), zones in sorted(rows.items(), key=lambda row: row[0][1] == near):
            facing = self.view["players"] == 2 and owner != near
            label = self.look.seat(owner) + plain(f" {self._called(name)}", "dim")
            room = max(self.width - label.cell_len - 2, self.width // 2)
            row = bowls(zones[::-1] if facing else zones, self.look, room, self.lit)
            yield from beside([Text(), label], row, gap=2)

    def _things(self, owner: int | str | None, variables: Json, width: int) -> list[Text]:
        """A seat's, a team's or nobody's variables and piles, each kept on one line if it fits."""
        items = [
            plain(self._called(name), "bold")
            if value is True
            else plain(f"{self._called(name)} ", "dim") + self._value(value)
            for name, value in variables.items()
            if value is not None and value is not False and value != [] and not is_code(value)
        ]
        for zone in self._zones("pile"):
            if (team_of(zone, self.view) or zone["owner"]) == owner:
                head = self._heading(zone) + " "
                items += flow(chips(zone["pieces"], self.look), width, head, hang=2)
        return items

    def _value(self, value: object) -> Text:
        if isinstance(value, list) and len(value) > _LONGEST_LIST:
            value = [f"({len(value) - _LONGEST_LIST} more)", *value[-_LONGEST_LIST:]]
        word = spoken(value)
        if isinstance(value, str):
            places = [*self.view["zones"], *_cells(self.view)]
            named = [piece for at in places for piece in at["pieces"] if piece["label"] == value]
            if len(named) == 1:
                return self.look.face(named[0])
        symbol = self.look.symbol([word])
        return plain(
            f"{symbol} {self.titles.get(word, word)}".strip(), f"bold {self.look.colour([word])}"
        )

    def _panel(self, width: int) -> list[Text]:
        shared = self._things(None, self.view["variables"], width)
        lines = flow(shared, width, gap="   ") if shared else []
        heads = [self._player(seat) for seat in range(self.view["players"])]
        reach = min(max(head.cell_len for head in heads) + 2, width // 2)
        hang = reach if width > 2 * _NARROWEST_PANEL else 4
        for seat, head in enumerate(heads):
            things = self._things(seat, self.view["player_variables"][seat], width - hang)
            if seat in self.view["eliminated"]:
                things.insert(0, plain("out of the game", "italic"))
            if seat == self.view["seat"] and self.view["own_sealed"]:
                things.append(plain(f"sealed: {self.view['own_sealed']}", "italic"))
            lines += flow(things, width, fitted(head, reach), gap="  ", hang=hang)
        for name, seats in self.view.get("teams", {}).items():
            things = self._things(name, self.view["team_variables"].get(name, {}), width - hang)
            if seats and (things or len(seats) < len(heads)):
                members = Text(" ").join(map(self.look.seat, seats))
                head = plain(f"  {team_words(name)}: ") + members + "  "
                lines += flow(things, width, head, gap="  ", hang=hang)
        return lines

    def _player(self, seat: int) -> Text:
        head = Text.assemble("▸ " if seat in self.view["waiting"] else "  ", self.look.seat(seat))
        if any(board["kind"] != "track" for board in self.view["boards"]) or any(
            side_of(piece) is not None for cell in _cells(self.view) for piece in cell["pieces"]
        ):
            head += Text(" ") + self.look.seat_mark(seat)
        return head + plain(f" {self.names[seat]}".rstrip())


def _cells(view: Json) -> list[Json]:
    return [cell for board in view["boards"] for cell in sites_of(board)]


def with_glimpses(view: Json, events: Sequence[Json]) -> Json:
    """The view, with the glimpsed pieces of a spread turned face up where they lie."""
    glimpsed = {
        f"{piece['place']}[{piece['position']}]": {**piece, "glimpsed": True}
        for event in events
        for piece in event["pieces"]
        if "position" in piece
    }
    zones = [
        {**zone, "pieces": [piece | glimpsed.get(piece["id"], {}) for piece in zone["pieces"]]}
        for zone in view["zones"]
    ]
    return {**view, "zones": zones}


def details(view: Json, look: Look, width: int) -> list[Text]:
    """Every piece in sight with all that it shows, for what the table leaves out."""
    # A short screen has no room for a graph's sketch.
    lines = draw_boards([b for b in view["boards"] if b["named"]], look, width, (), compact=False)
    for place in view["zones"] + _cells(view):
        rows = {}
        for piece in place["pieces"]:
            facts = {**piece["attributes"], **piece["variables"]}
            told = [f"{spoken(k)} {spoken(v)}" for k, v in facts.items() if v not in (None, "")]
            if told and piece["seen"]:
                owner = side_of(piece)
                whose = "" if owner is None else f"{seat_name(owner)}'s "
                meaning = f"{whose}{spoken(piece['type'])}: {', '.join(told)}"
                rows[meaning] = (look.face(piece), plain(meaning))
        if rows:
            lines += [plain(place["id"], "bold"), *definitions(list(rows.values()), width)]
    return lines or paragraph("No piece in sight has more to show.", width)

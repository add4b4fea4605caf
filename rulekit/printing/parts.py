"""Sorts a game's box into cards, tokens, dice and boards, and draws each different one once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rulekit.api import Game, program_for
from rulekit.engine.board_views import bare_boards
from rulekit.model.boards import SiteKind
from rulekit.model.layout import seat_name
from rulekit.model.wording import some
from rulekit.presentation.faces import Face
from rulekit.presentation.folder import Folder
from rulekit.presentation.look import Kind, look_of
from rulekit.presentation.narrator import Narrator
from rulekit.presentation.things import spoken
from rulekit.printing import dice, tokens
from rulekit.printing.boards import BoardPainter
from rulekit.printing.cards import CardPainter
from rulekit.printing.marks import CUT, Box, Drawing, Mark, Panel, Size
from rulekit.printing.plans import TOKEN, Fit, Plan, plan_of
from rulekit.printing.survey import Survey, survey
from rulekit.printing.tiling import pages_for

Form = Literal["card", "token", "shape", "figure", "cube", "spinner", "lots", "board"]
_CARD = re.compile(r"(^|_)cards?$", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """Something to cut out, `count` times. `group` is its type of piece, or its board."""

    form: Form
    group: str
    label: str
    count: int
    front: Drawing
    back: Drawing | None = None
    # The sides of what is folded or spun, for where there is no paper.
    flat: Sequence[Drawing] = ()


class Parts:
    def __init__(self, game: Game, players: int, card_size: Size, paper: Size) -> None:
        self.game, self.players = game, players
        self.card_size, self.paper = card_size, paper
        self.look, self.folder = look_of(game, players), Folder.of(game)
        self.title = Narrator(game, players).title
        self._program = program_for(game, players)
        self.layout = self._program.layout
        self._kinds = self.look.box()
        self._worded = {kind.type for kind in self._kinds if kind.front.text}

    @cached_property
    def _survey(self) -> Survey:
        only_cards = all(k.front.form == "card" and not k.front.squares for k in self._kinds)
        return Survey() if only_cards and not self.layout.boards else survey(self._program)

    def _lying(self, name: str) -> list[tuple[str, SiteKind]]:
        """The boards, and their kinds of site, on which a type of piece was seen."""
        uses = self._survey.boards.items()
        return [(b, site) for b, use in uses for site, types in use.types.items() if name in types]

    def _is_card(self, kind: Kind) -> bool:
        """Else it is cut to fit a board. A field of a track has room for whole cards."""
        if kind.front.form != "card":
            return False
        boards = self.layout.boards
        sites = {site for name, site in self._lying(kind.type) if boards[name].kind != "track"}
        is_plainly = kind.type in self._worded or bool(_CARD.search(kind.type))
        if kind.front.squares:
            return not sites and (is_plainly or kind.type in self._survey.hidden)
        return not sites or (is_plainly and "cell" in sites)

    @cached_property
    def cards(self) -> list[Part]:
        painter = CardPainter(self.card_size, self.look)
        backs: dict[tuple[str, Face], Drawing] = {}
        parts = []
        for kind in filter(self._is_card, self._kinds):
            noun, key = spoken(kind.type), (kind.type, kind.back)
            if key not in backs:
                marks = painter.back(kind.back, self.title(kind.type))
                backs[key] = Drawing(self.card_size, marks, f"the back of {some(1, noun)}")
            marks = painter.front(kind.front, kind.type in self._worded)
            front = Drawing(self.card_size, marks, _called(kind))
            parts.append(
                Part(
                    "card", kind.type, _whose(kind.label, kind.owner), kind.count, front, backs[key]
                )
            )
        return parts

    @cached_property
    def _plans(self) -> list[Plan]:
        card_types = {part.group for part in self.cards}
        plans = []
        for board, _ in bare_boards(self.layout):
            use, faces = self._survey.boards[board["name"]], self.look.site_faces(board)
            card = self.card_size if card_types & use.types.get("cell", set()) else None
            plans.append(plan_of(board, use, faces.values(), card, self.paper))
        return plans

    @cached_property
    def boards(self) -> list[Part]:
        parts = []
        for plan in self._plans:
            name, owner = plan.board["name"], plan.board["owner"]
            drawing = BoardPainter(plan, self.look, _whose(self.title(name), owner)).drawing()
            parts.append(Part("board", name, _whose(spoken(name), owner), 1, drawing))
        return parts

    @property
    def has_tiled_boards(self) -> bool:
        return any(pages_for(board.front.size, self.paper) > 1 for board in self.boards)

    @cached_property
    def small(self) -> list[Part]:
        """Tokens, tiles, figures and dice."""
        kinds = (kind for kind in self._kinds if not self._is_card(kind))
        parts = (p for k in kinds for p in (self._dice(k) if k.sides else self._pieces(k)))
        return list(parts)

    def _fits(self, name: str) -> list[tuple[Fit, SiteKind]]:
        fits = {plan.board["name"]: plan.fit for plan in self._plans}
        return [(fits[board], site) for board, site in self._lying(name)]

    def _pieces(self, kind: Kind) -> Iterator[Part]:
        face, look, fits = kind.front, self.look, self._fits(kind.type)
        # One that was never seen on a board may yet go there.
        usual = min((plan.fit.cell for plan in self._plans), default=TOKEN)
        sides = [fit.corner if site == "corner" else fit.cell for fit, site in fits]
        side, is_hidden = min(sides, default=usual), kind.type in self._survey.hidden

        def part(form: Form, front: Drawing, back: Drawing | None = None) -> Part:
            named = back and replace(back, name=f"the back of {_called(kind)}")
            front = replace(front, name=_called(kind))
            return Part(form, kind.type, _whose(kind.label, kind.owner), kind.count, front, named)

        square = side, side
        if face.squares:
            cell, is_hex = self._cell_for(kind.type)
            back = tokens.shaped(face, cell, is_hex, look, mirrored=True) if is_hidden else None
            yield part("shape", tokens.shaped(face, cell, is_hex, look), back)
        elif fits and all(site == "edge" for _, site in fits):
            size = min(fit.edge for fit, _ in fits)
            yield part("token", _outlined(size, tokens.road(face, size, look)))
        elif face.form == "figure":
            figure = replace(tokens.figure(face, side, look), name=_called(kind))
            yield replace(part("figure", tokens.standee(figure)), flat=[figure])
        elif face.form == "card":
            back = Drawing(square, tokens.tile(kind.back, side, look, self.title(kind.type)))
            front = _outlined(square, tokens.tile(face, side, look))
            yield part("token", front, back if is_hidden else None)
        else:
            for one, other in self._two_sides(kind):
                back = Drawing(square, tokens.counter(other, side, look)) if other else None
                yield part("token", _outlined(square, tokens.counter(one, side, look)), back)

    def _cell_for(self, name: str) -> tuple[float, bool]:
        """The width of a shaped tile's squares, and whether they are hexes."""
        used = {board for board, _ in self._lying(name)}
        tiled = [plan for plan in self._plans if plan.board["kind"] in ("grid", "map", "hexes")]
        for plan in sorted(tiled, key=lambda plan: plan.board["name"] not in used):
            return min(plan.fit.scale), plan.board["kind"] == "hexes"
        return TOKEN, False

    def _two_sides(self, kind: Kind) -> list[tuple[Face, Face | None]]:
        """A plain token is turned over to be crowned, or to change sides."""
        variable = self._survey.states.get(kind.type)
        if not variable or kind.front.form != "token":
            return [(kind.front, None)]
        piece = {"type": kind.type, "owner": kind.owner, "seen": True, "label": kind.label}

        def face(value: object) -> Face:
            return self.look.face(piece | {"attributes": {}, "variables": {variable.name: value}})

        if variable.type.kind == "flag":
            marked = face(True)
            if not (marked.symbol or marked.pictures) or marked.symbol == kind.front.symbol != "":
                marked = replace(marked, short=spoken(variable.name), symbol="", pictures=())
            return [(kind.front, marked)]
        seats = [face(seat_name(seat)) for seat in range(self.players)]
        return list(zip(seats[::2], [*seats[1::2], None], strict=False))

    def _dice(self, kind: Kind) -> Iterator[Part]:
        owner = "" if kind.owner is None else self.look.seat_colour(kind.owner)
        colour, count = owner or kind.back.colour, len(kind.sides)
        name, label = f"the {spoken(kind.type)}", _whose(kind.type, kind.owner)
        sides = [replace(dice.lot(side, colour), name=name) for side in kind.sides]
        if dice.is_cube(count):
            net = replace(dice.cube(kind.sides, colour), name=name)
            yield Part("cube", kind.type, label, kind.count, net, flat=sides)
        elif dice.is_spinner(count):
            top = replace(dice.spinner(kind.sides, colour), name=name)
            yield Part("spinner", kind.type, label, kind.count, top, flat=sides)
        else:
            for number, side in enumerate(sides, 1):
                yield Part("lots", kind.type, f"{label} {number}", kind.count, side)


def _outlined(size: Size, marks: list[Mark]) -> Drawing:
    return Drawing(size, [*marks, Panel(Box(0, 0, *size), pen=CUT)])


def _whose(label: str, owner: int | None) -> str:
    return label if owner is None else f"{label} of {seat_name(owner)}"


def _called(kind: Kind) -> str:
    noun = spoken(kind.type)
    return f"the {noun}" if kind.label == kind.type else f'the {noun} "{kind.label}"'

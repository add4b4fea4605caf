"""Gives a number to each step that a move may take. The numbers depend on the rules alone.

Each choice of each action has a block of numbers, and an action without choices has one number.
A value's code is the steps that pick it. That is one step, unless the rules set no bound on the
values: those beyond the block's own are then spelt out. No code is the beginning of another.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from rulekit.api.positions import front_names
from rulekit.engine.notation.phrases import plain_word
from rulekit.frameworks.survey import Survey, Values
from rulekit.model.layout import Layout
from rulekit.model.types import Type, Value
from rulekit.runtime.program import Action, Program

Code = tuple[int, ...]
USUAL_NUMBERS = range(100)
# Enough for any word of the machine.
_MOST_DIGITS = 19
_LENGTHS = [
    f"{sign} number of {length} digit{'s' * (length > 1)}"
    for sign in ("a", "a negative")
    for length in range(1, _MOST_DIGITS + 1)
]
_OF_NUMBERS = [*(f"digit {digit}" for digit in range(10)), *_LENGTHS]
_OF_TEXTS = [*(f"byte {byte}" for byte in range(256)), "end of text"]


class PieceSlots:
    """Where each way of pointing at a piece lies in a block of pieces.

    The top piece of a site goes by that site. Any other that is seen goes by its front and side,
    and then by its rank among the different candidates with those. An unseen one goes by position.
    """

    def __init__(self, layout: Layout) -> None:
        sites = [number for number, place in enumerate(layout.places) if place.position]
        self.of_site = {site: slot for slot, site in enumerate(sites)}
        self.names = [layout.places[site].id for site in sites]
        self.of_face: dict[tuple[int, int], int] = {}
        copies = dict.fromkeys(layout.fronts, 0)
        for front in layout.fronts:
            copies[front] += 1
        for front, count in copies.items():
            name, sides = front_names(layout)[front], layout.pieces[front].type.sides
            for side, face in enumerate([f"{name} showing {value}" for value in sides] or [name]):
                self.of_face[front, side] = len(self.names)
                self.names += [face, *(f"{face} #{rank}" for rank in range(2, count + 1))]
        self.of_unseen = len(self.names)
        if layout.has_secrets:
            self.names += [f"unseen [{at + 1}]" for at in range(len(layout.pieces))]


class Block:
    """The numbers of one choice. Those of a set end with `done`, which closes it."""

    def __init__(
        self,
        start: int,
        title: str,
        names: Sequence[str],
        values: Sequence[Value] = (),
        spelling: Sequence[str] = (),
        is_set: bool = False,
    ) -> None:
        self.start, self._title = start, title
        self._names = [*names, *spelling, *["done"] * is_set]
        self.end = start + len(self._names)
        self.done = self.end - 1 if is_set else None
        self._codes = {value: (start + at,) for at, value in enumerate(values)}
        self._spelling, self.spells = start + len(names), bool(spelling)
        self.digits = range(self._spelling, self._spelling + 10 * (spelling is _OF_NUMBERS))

    def name(self, number: int) -> str:
        return f"{self._title} {self._names[number - self.start]}".strip()

    def code(self, value: Value) -> Code:
        """For anything but a piece."""
        return self._codes.get(value) or tuple([self._spelling + at for at in _spelt(value)])


def _spelt(value: int | str) -> list[int]:
    if isinstance(value, str):
        return [*value.encode(errors="surrogatepass"), len(_OF_TEXTS) - 1]
    digits = list(map(int, str(abs(value))))
    return [10 + _MOST_DIGITS * (value < 0) + len(digits) - 1, *digits]


def _form(action: Action) -> Value:
    """An action is compiled for each set of types that it is given, and those share numbers."""
    return action.name, tuple([(c.name, c.type.kind, bool(c.sizes)) for c in action.choices])


class Numbering:
    """`blocks` has one for each choice of an action, or a single one if it has none."""

    def __init__(self, program: Program, survey: Survey) -> None:
        self._layout, self._survey = program.layout, survey
        self.all_blocks: list[Block] = []
        self.size = 0
        forms: dict[Value, list[Action]] = {}
        for action in dict.fromkeys(offer.action for ask in program.asks for offer in ask.offers):
            forms.setdefault(_form(action), []).append(action)
        self.blocks: dict[Action, list[Block]] = {}
        for form in sorted(forms):
            blocks = []
            for level in range(len(forms[form][0].choices) or 1):
                blocks.append(self._block(forms[form], level))
                self.size = blocks[-1].end
            self.blocks.update(dict.fromkeys(forms[form], blocks))
            self.all_blocks += blocks
        self.closing = {block.done for block in self.all_blocks}
        # For each ask, whether every move is one step whose number and text never change.
        self.is_plain = [
            all(self._is_one_step(offer.action) for offer in ask.offers) for ask in program.asks
        ]

    def _is_one_step(self, action: Action) -> bool:
        block, *others = self.blocks[action]
        kinds = {kind.kind for kind in action.kinds}
        return not (others or block.spells or {"piece", "list", "name", "text"} & kinds)

    @cached_property
    def pieces(self) -> PieceSlots:
        return PieceSlots(self._layout)

    def _block(self, actions: list[Action], level: int) -> Block:
        action = actions[0]
        if not action.choices:
            return Block(self.size, action.name, [""])
        choice = action.choices[level]
        title = f"{action.name} {choice.name}" if action.choices[1:] else action.name
        kind, is_set = choice.type, bool(choice.sizes)
        if kind.kind == "piece":
            return Block(self.size, title, self.pieces.names, is_set=is_set)
        kinds = [each.choices[level].type for each in actions]
        values = self._values(kinds, self._survey.values.get((action.name, choice.name)))
        spelling: Sequence[str] = ()
        if values is None and kind.kind == "number":
            values, spelling = USUAL_NUMBERS, _OF_NUMBERS
        elif values is None:
            values, spelling = (), _OF_TEXTS
        names = [plain_word(self._layout, value, kind) for value in values]
        return Block(self.size, title, names, values, spelling, is_set)

    def _values(self, kinds: list[Type], surveyed: Values) -> Sequence[Value] | None:
        kind, layout = kinds[0].kind, self._layout
        members = list(dict.fromkeys(member for each in kinds for member in each.members))
        are_known = all(each.members for each in kinds)
        if kind == "flag":
            return [False, True]
        if kind == "player":
            return range(layout.players)
        if kind == "place":
            groups = enumerate(place.group for place in layout.places)
            return [number for number, group in groups if group in members or not are_known]
        if kind == "name" and are_known:
            return members
        if surveyed is None:
            return None
        return sorted(value for value in surveyed if isinstance(value, str) != (kind == "number"))

    def name(self, number: int) -> str:
        at = bisect_right(self.all_blocks, number, key=lambda block: block.start)
        return self.all_blocks[at - 1].name(number)

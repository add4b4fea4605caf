"""The machine's state.

A game is a set of procedures over one `Table`, which is plain words and lists of words. A copy of
it is a copy of the game, at any point at which the game waits.

A procedure returns DONE, or TURN_ENDED after `end turn`, or OVER once the game is, or WAITING at
an ask. On WAITING each procedure on the way out pushes its frame on `stack`: the values that it
holds, where those begin, and the number of the point that it has reached. To go on, the outermost
is called again. Each finds the stack not empty, pops its frame and jumps to its point.

While `move_count` is under `random_until`, an ask does not wait but draws its answer.

Work is paid for from `fuel`, which is filled before each move is carried out, and before moves are
listed or drawn. Generated code and the runtime are the same for both runners and for every caller,
so an endless loop stops at the same step everywhere. What observing costs is counted apart.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn, Self

from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.model.layout import Layout, Variable
from rulekit.model.types import Value
from rulekit.native.dialect import Outside, Record
from rulekit.runtime.box import Box
from rulekit.runtime.program import Ask, Program
from rulekit.runtime.words import Word

DONE, TURN_ENDED, OVER, WAITING = range(4)
NOWHERE = -1


class Outcome(NamedTuple):
    ending: str | None
    winners: tuple[int, ...]
    draw: bool
    scores: tuple[int, ...]


class Table(Record):
    program: Program
    box: Box
    # Keeps events and memories, and is told of every change. Playouts do without.
    observer: Outside[Any]
    # Draws and records chance in the place of `seed`.
    chance: Outside[Any]

    # The observer, while a step is tried. What that has changed is on the `trail`.
    absent_observer: Outside[Any]
    trail: list[Word]
    # Each place's pieces from the bottom up, each piece's place, and each place's owner.
    at: Sequence[list[int]]
    where: list[int]
    owners: list[Word]
    # Empty, or each site's part in its board's fingerprint and then each board's sum of these.
    # They are right but for the `outdated` sites.
    prints: list[int]
    outdated: list[int]
    sides: list[int]
    face_up: list[bool]
    # The variables that hold single values, and those that hold lists, as flat words.
    words: list[Word]
    lists: Sequence[list[Word]]
    players: list[int]
    turn: int | None
    next_turn: int | None

    stack: list[Word]
    ask: int | None
    given: list[Word]
    waiting: list[int]
    # Each seat's sealed answer, and the answer that is being carried out for `mover`.
    sealed: Sequence[list[Word]]
    answer: list[Word]
    mover: int
    # The triggers that wait, from `queue_start` on: each a number, and then its values.
    queue: list[Word]
    queue_start: int
    firings: int
    # While moves are watched for triggers: a 0, and then each piece that has moved and its origin.
    crossed: list[int]
    # How often the running procedures, definitions and tried steps have led back to themselves.
    depth: int
    nesting: int
    trying: int
    # Empty, unless a study keeps a seat from choosing something.
    barred: list[int]
    # Empty, unless a bot follows hints: for each piece, a mask of the `distinct_fronts` that its
    # owner cannot rule out.
    hinted: list[int]
    # Empty, unless someone wants to know which rules on which fronts have run.
    ran: list[bool]
    move_count: int
    random_until: int

    over: bool
    ending: int | None
    winners: list[int]
    draw: bool
    scores: list[int]

    seed: int
    rigged: list[Word]
    fuel: int
    budget: int
    # The fuel that was used up before the last filling.
    work: int

    def __init__(self, program: Program) -> None:
        box = program.box
        self.program, self.box, self.observer, self.chance = program, box, None, None
        self.at = [[] for _ in range(box.places)]
        self.where, self.owners = [NOWHERE] * box.pieces, box.place_owners[:]
        self.sides, self.face_up = [0] * box.pieces, [False] * box.pieces
        self.words, self.lists = [], [[0] for _ in box.list_shapes]
        for variable in box.layout.variables:
            if not variable.type.of:
                self.words += [False if variable.type.kind == "flag" else None] * variable.size
        self.players = list(range(box.players))
        self.turn = self.next_turn = self.ask = self.ending = None
        self.stack, self.given, self.waiting, self.answer = [], [], [], []
        self.sealed = [[] for _ in self.players]
        self.winners, self.scores, self.rigged, self.queue = [], [], [], []
        self.crossed, self.ran, self.trail, self.absent_observer = [], [], [], None
        self.barred, self.hinted = [], []
        self.prints, self.outdated = [], []
        self.queue_start = self.firings = self.depth = self.nesting = self.trying = 0
        self.over = self.draw = False
        self.mover = self.move_count = self.random_until = self.seed = self.work = 0
        self.fuel = self.budget = limits.STEPS_BETWEEN_MOVES

    def restore(self, other: Self) -> None:
        """It keeps its own observer and chance."""
        own = vars(self)
        observer, chance, snapshots = own.get("observer"), own.get("chance"), own.get("_snapshots")
        self.__dict__ = vars(other).copy()
        self.observer, self.chance, self._snapshots = observer, chance, snapshots or {}
        self.at = list(map(list.copy, other.at))
        self.lists = list(map(list.copy, other.lists))
        self.sealed = list(map(list.copy, other.sealed))
        self.where, self.owners, self.words = other.where[:], other.owners[:], other.words[:]
        self.sides, self.face_up, self.players = other.sides[:], other.face_up[:], other.players[:]
        self.stack, self.given, self.waiting = other.stack[:], other.given[:], other.waiting[:]
        self.answer, self.rigged, self.queue = other.answer[:], other.rigged[:], other.queue[:]
        self.winners, self.scores, self.barred = other.winners[:], other.scores[:], other.barred[:]
        self.crossed, self.ran, self.trail = other.crossed[:], other.ran[:], other.trail[:]
        self.hinted = other.hinted[:]
        self.prints, self.outdated = other.prints[:], other.outdated[:]

    def unobserved_copy(self) -> "Table":
        twin = object.__new__(Table)
        twin.restore(self)
        return twin

    def copy(self) -> "Table":
        twin = self.unobserved_copy()
        twin.observer, twin.chance = self.observer and self.observer.copy(), self.chance
        return twin

    @property
    def layout(self) -> Layout:
        return self.box.layout

    @property
    def pending(self) -> Ask | None:
        return None if self.ask is None else self.program.asks[self.ask]

    @property
    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        ending = None if self.ending is None else self.program.endings[self.ending].name
        return Outcome(ending, tuple(self.winners), self.draw, tuple(self.scores))

    def variable(self, variable: Variable, holder: int) -> Value:
        texts, slot = self.box.texts, variable.offset + holder
        if variable.type.of:
            return texts.unpack(self.lists[slot], 0, (variable.type,))[0]
        return texts.decode(self.words[slot], variable.type)

    def die_value(self, piece: int) -> Value:
        """What a die shows, or None for any other piece."""
        sides = self.box.layout.pieces[piece].type.sides
        return sides[self.sides[piece]] if sides else None

    def label(self, piece: int) -> str:
        layout = self.box.layout
        if piece in layout.dice:
            return layout.pieces[piece].label(self.die_value(piece))
        return layout.labels[piece]


def exhausted() -> NoReturn:
    raise Fault(
        "endless-loop",
        f"the rules took over {limits.STEPS_BETWEEN_MOVES:,} steps here without anyone moving",
        "A loop needs an `ask` that someone can answer, or a condition that ends it.",
    )


def spend(t: Table, steps: int) -> None:
    t.fuel -= steps
    if t.fuel < 0:
        exhausted()


def refuel(t: Table) -> None:
    t.work += t.budget - t.fuel
    t.fuel = t.budget
    # A rule error may have left a definition or a tried step half-way.
    t.nesting = t.trying = 0


def owner_of(t: Table, piece: int) -> int | None:
    own = t.box.own_owners[piece]
    return t.box.place_owners[t.where[piece]] if own is None else own

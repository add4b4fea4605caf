"""A game as a tree of nodes that never change, with a node for each step and each draw of chance.

The rules cannot wait for chance. So a move is tried with the outcomes drawn so far, and tried
again from the state before it whenever another draw is complete.
"""

import copy
import json
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from rulekit.api import State
from rulekit.api.game import begin_match
from rulekit.api.integers import as_integer, shown
from rulekit.api.positions import digest, front_names
from rulekit.api.state import seen_position, table_to_read
from rulekit.frameworks.draws import Draw, ToldChance, Undrawn
from rulekit.frameworks.observations import Array
from rulekit.frameworks.setting import Setting
from rulekit.frameworks.steps import Progress, Sealed, first_step, next_step, racing, sealed_steps
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.layout import seat_name

_LINES_SHOWN = 24


class _Recall(NamedTuple):
    """A digest of all that a seat has seen and done, and the last events in words."""

    digest: bytes = b""
    events: int = 0
    lines: tuple[str, ...] = ()


class _Moment:
    """The game between two moves, and the move that led there."""

    def __init__(self, state: State, before: "_Moment | None", move: Progress | None) -> None:
        self.state, self.before = state, before
        self._mover = move.seat if move else None
        # The mover's steps, with the options that it had at each.
        self._choices = (move.taken, list(map(sorted, move.offered))) if move else ()
        self.sealed: Sealed = {}
        if before and move:
            self.sealed = sealed_steps(table_to_read(state), before.sealed, move)
        self._recalls: dict[int, _Recall] = {}
        self._positions: dict[int | None, str] = {}

    def position(self, seat: int | None) -> str:
        if seat not in self._positions:
            self._positions[seat] = seen_position(self.state, seat)
        return self._positions[seat]

    def recall(self, seat: int) -> _Recall:
        """It is worked out only when wanted, since search and self-play never ask."""
        pending, moment = [], self
        while seat not in moment._recalls:
            pending.append(moment)
            if moment.before is None:
                break
            moment = moment.before
        recall = moment._recalls.get(seat, _Recall())
        for moment in reversed(pending):
            recall = moment._recalls[seat] = moment._after(recall, seat)
        return recall

    def _after(self, recall: _Recall, seat: int) -> _Recall:
        events = self.state.events(seat, recall.events)
        own = self._choices if seat == self._mover else ()
        news = json.dumps([recall.digest.hex(), own, events, self.position(seat)])
        lines = (*recall.lines, *(event["text"] for event in events))[-_LINES_SHOWN:]
        return _Recall(digest(news), recall.events + len(events), lines)


class Node:
    """Either a `draw` is due, or a seat's step, or the game has ended or was cut off.

    `progress` is the move under way. While its chance is drawn it is whole, and `moment` is the
    game before it. There is no moment until the setup is done.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting, self.depth = setting, 0
        self.moment: _Moment | None = None
        self.progress: Progress | None = None
        self.draw: Draw | None = None
        self._told: tuple[int, ...] = ()
        self._path: tuple[Any, ...] = ()
        self._trace = b""
        self._try_rules()

    def __deepcopy__(self, _memo: object) -> "Node":
        return self

    def __copy__(self) -> "Node":
        twin = object.__new__(Node)
        vars(twin).update(vars(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.setting, list(self._backwards())[::-1])

    def _backwards(self) -> Iterator[int]:
        path = self._path
        while path:
            path, action = path
            yield action

    @property
    def is_over(self) -> bool:
        return self.depth >= self.setting.max_steps or not (self.draw or self.progress)

    @property
    def actions(self) -> Sequence[int]:
        if self.is_over:
            return ()
        return (
            self.draw.outcomes
            if self.draw
            else sorted(self.progress.options if self.progress else ())
        )

    def paid(self) -> list[float]:
        return self.setting.paid(self.moment.state.result if self.moment else None)

    def child(self, action: object) -> "Node":
        if self.is_over:
            raise IllegalMove("The game is over.")
        child = copy.copy(self)
        number = child._drawn(self.draw, action) if self.draw else child._stepped(action)
        child.depth, child._path = self.depth + 1, (self._path, number)
        child._trace = digest(f"{self._trace.hex()} {number}")
        return child

    def _drawn(self, draw: Draw, action: object) -> int:
        number = as_integer(action)
        if number is None or number not in draw.outcomes:
            raise IllegalMove(f"Chance has no outcome {shown(action)} here.")
        if draw.kind == "race":
            self._begin_move(number)
            return number
        self._told += (number,)
        if draw.kind == "shuffle" and len(draw.outcomes) > 2:
            self.draw = Draw("shuffle", [piece for piece in draw.outcomes if piece != number])
        else:
            self._try_rules()
        return number

    def _stepped(self, action: object) -> int:
        assert self.moment is not None
        assert self.progress is not None
        number = self.setting.legal_number(self.progress, action)
        table = table_to_read(self.moment.state)
        self.progress = next_step(self.setting.numbering, table, self.progress, number)
        if self.progress.answer:
            self._try_rules()
        return number

    def _try_rules(self) -> None:
        setting, move, chance = self.setting, self.progress, ToldChance(self._told)
        try:
            if self.moment and move and move.answer:
                state = self.moment.state.copy()
                setting.play(state, move, chance, is_watched=False)
            else:
                state = begin_match(setting.game, setting.program, 0, chance, watched=False)
        except Undrawn as undrawn:
            self.draw = undrawn.draw
            return
        self.moment = _Moment(state, self.moment, move)
        self.draw, self.progress, self._told = None, None, ()
        if racers := racing(table_to_read(state)):
            self.draw = Draw("race", racers)
        elif state.waiting:
            self._begin_move(state.waiting[0])

    def _begin_move(self, seat: int) -> None:
        assert self.moment is not None
        table = table_to_read(self.moment.state)
        self.draw, self.progress = None, first_step(self.setting.numbering, table, seat)

    def outcome_name(self, outcome: int) -> str:
        if self.draw and outcome in self.draw.outcomes and self.draw.kind == "shuffle":
            return f"shuffle {outcome}: {front_names(self.setting.program.layout)[outcome]}"
        if self.draw and self.draw.kind == "race":
            return f"{seat_name(outcome)} is first"
        return f"outcome {outcome + 1}"

    def _taken(self, seat: int) -> tuple[int, ...]:
        if self.progress and self.progress.seat == seat:
            return self.progress.taken
        return self.moment.sealed.get(seat, ()) if self.moment else ()

    def _steps(self, seat: int) -> list[str]:
        return [f"step: {self.setting.numbering.name(number)}" for number in self._taken(seat)]

    def observation(self, seat: int) -> Array | None:
        if self.moment is None:
            return None
        table = table_to_read(self.moment.state)
        return self.setting.observations.of(table, seat, self._taken(seat))

    def observation_text(self, seat: int) -> str:
        position = self.moment.position(seat) if self.moment else f"seat: {seat_name(seat)}"
        return "\n".join([position, *self._steps(seat)])

    def information_state(self, seat: int) -> str:
        recall = self.moment.recall(seat) if self.moment else _Recall()
        whole, move = recall.digest, self.progress
        if move and move.seat == seat:
            offered = list(map(sorted, (*move.offered, move.options)))
            whole = digest(repr([whole, move.taken, offered]))
        return "\n".join([f"{seat_name(seat)} {whole.hex()}", *recall.lines, *self._steps(seat)])

    def __str__(self) -> str:
        position = self.moment.position(None) if self.moment else "setting up"
        return f"{position}\nhistory: {self._trace.hex()}"


def _replayed(setting: Setting, actions: list[int]) -> Node:
    return reduce(Node.child, actions, Node(setting))

"""Finds any moment of a match without playing it all again each time."""

from collections.abc import Sequence

from rulekit.api import State, filming, play_unwatched, program_of
from rulekit.api.game import begin_match
from rulekit.api.history import Step
from rulekit.api.state import history_of
from rulekit.engine.chance import ReplayedChance

_MOVES_BETWEEN_COPIES = 50


def opening_of(state: State) -> State:
    chance = ReplayedChance(history_of(state).setup)
    return begin_match(state.game, program_of(state), state.seed, chance, watched=False, films=True)


def _repeat(state: State, step: Step) -> None:
    # Not `play`, which would tell plugins of the same events again.
    play_unwatched(state, step.seat, step.move, ReplayedChance(step.chance))


class Replay:
    def __init__(self, opening: State) -> None:
        self._latest = opening
        self._copies = [opening]
        self._steps: Sequence[Step] = ()

    def follow(self, steps: Sequence[Step]) -> None:
        """Takes the match's moves as they now stand. Some may have been taken back or replaced."""
        pairs = enumerate(zip(self._steps, steps, strict=False))
        same = next((at for at, (old, new) in pairs if old != new), len(steps))
        del self._copies[same // _MOVES_BETWEEN_COPIES + 1 :]
        if self._latest.move_count > same:
            self._latest = self._copies[-1]
        self._steps = steps

    def after(self, moves: int) -> State:
        state = self._copies[min(moves // _MOVES_BETWEEN_COPIES, len(self._copies) - 1)]
        if state.move_count < self._latest.move_count <= moves:
            state = self._latest
        state = state.copy()
        for step in self._steps[state.move_count : moves]:
            _repeat(state, step)
            if state.move_count == len(self._copies) * _MOVES_BETWEEN_COPIES:
                self._copies.append(state.copy())
        self._latest = state
        return state

    def filmed(self, moves: int) -> tuple[State, State | None]:
        """The state after so many moves with the stills of the last, and the state before that."""
        if not moves:
            return self.after(0), None
        before = self.after(moves - 1)
        with filming(state := before.copy()):
            _repeat(state, self._steps[moves - 1])
        return state, before

"""A match in progress."""

import os
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

from rulekit.api import checkpoints, pickles, positions
from rulekit.api.failures import failed_match
from rulekit.api.history import History, Mark, Step, write_record
from rulekit.api.integers import as_integer, checked_count, chosen_seed, kind_of, shown
from rulekit.api.rulebook import Rulebook
from rulekit.api.watchers import Watchers
from rulekit.engine import driver, events, random_play, views
from rulekit.engine.answers import Answer
from rulekit.engine.camera import Still
from rulekit.engine.chance import Chance, RecordedChance, ReplayedChance, derive_seed
from rulekit.engine.knowledge import samples
from rulekit.engine.notation import move_parser
from rulekit.engine.notation.drafts import Draft, draft_after
from rulekit.engine.notation.moves import Describer, Listing, Move, legal_moves, listed_at
from rulekit.engine.notation.phrases import Words
from rulekit.engine.random_play import Result
from rulekit.model import limits
from rulekit.model.diagnostics import IllegalMove, RuleError, UsageError
from rulekit.model.functions import Fault
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table, refuel

_NO_EVENTS = events.Log()


class State:
    """A match. `Game.start` and `rulekit.resume` make one. Seats count from 0."""

    # Copies share one table, and a state takes its own before it runs any rule on it.
    # `_made` holds the moves since the `_checkpoint`, a table that nobody changes.
    __slots__ = (
        "_checkpoint",
        "_history",
        "_is_repeatable",
        "_is_shared",
        "_listed",
        "_made",
        "_program",
        "_seed",
        "_stills",
        "_table",
        "_watchers",
        "game",
    )

    def __init__(
        self,
        game: Any,
        program: Program,
        table: Table,
        seed: int,
        history: History | None,
        watchers: Watchers | None = None,
        is_repeatable: bool = False,
    ) -> None:
        # A `Game`, which makes states and so cannot be imported here.
        self.game = game
        self._program = program
        self._table = table
        self._seed = seed
        self._history = history
        self._watchers = watchers
        # Whether its moves can be made again unnoticed, which a plugin's code does not promise.
        self._is_repeatable = is_repeatable
        self._is_shared = False
        self._checkpoint: Table | None = None
        self._made: list[checkpoints.Made] = []
        self._listed: dict[int, Listing] = {}
        self._stills: Sequence[Still] = ()

    def __repr__(self) -> str:
        return f"<State of {self.game.name!r}{', over' * self.over}>"

    @property
    def players(self) -> int:
        return self._program.box.players

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def move_count(self) -> int:
        return self._table.move_count

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move now."""
        return tuple(self._table.waiting)

    @property
    def over(self) -> bool:
        return self._table.over

    @property
    def result(self) -> Result | None:
        outcome = self._table.outcome
        if outcome is None:
            return None
        return Result(
            outcome.winners, outcome.scores, outcome.ending, self.move_count, True, outcome.draw
        )

    def _seat(self, seat: object, refusal: type[Exception] = UsageError) -> int:
        number = as_integer(seat)
        if number is None or not 0 <= number < self.players:
            last = self.players - 1
            raise refusal(f"There is no seat {shown(seat)}: seats count from 0 to {last}.")
        return number

    def _own_table(self) -> Table:
        if self._is_shared:
            self._checkpoint, self._made = self._table, []
            self._table, self._is_shared = self._table.copy(), False
        return self._table

    def moves(self, seat: SupportsIndex) -> list[Move]:
        """The seat's legal moves, in a stable order."""
        if type(seat) is not int or seat not in self._table.waiting:
            seat = self._seat(seat)
            if seat not in self._table.waiting:
                return []
        if seat not in self._listed:
            try:
                self._listed[seat] = legal_moves(self._own_table(), seat)
            except Fault as fault:
                raise self._failure(fault) from None
        return list(self._listed[seat][0])

    def play(self, seat: SupportsIndex, move: Move | str) -> None:
        """Makes a move, or raises IllegalMove with the reason and changes nothing."""
        self._play(seat, move, RecordedChance(self._seed, self._table.move_count + 1), True)

    def _play(
        self,
        seat: SupportsIndex,
        move: Move | str,
        chance: RecordedChance,
        is_watched: bool = False,
    ) -> None:
        table = self._own_table()
        if type(seat) is not int or seat not in table.waiting or type(move) is not Move:
            seat = self._mover(seat, move)
        before = table.observer.log if table.observer else _NO_EVENTS
        text = ""
        if is_replayed := isinstance(chance, ReplayedChance):
            driver.set_budget(table, chance)
        try:
            answer, text = self._understand(seat, move)
            self._carry_out(seat, answer, text, chance)
        except Fault as fault:
            last = Step(seat, text or str(move), tuple(chance.outcomes))
            raise self._failure(fault, last) from None
        finally:
            if is_replayed:
                driver.set_budget(table, None)
        if is_watched and self._watchers is not None and not self._watchers.are_none:
            self._watchers.tell(self.game, table, before)

    def _mover(self, seat: object, move: object) -> int:
        number = self._seat(seat, IllegalMove)
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a Move or its text, not {kind_of(move)}.")
        move_parser.check_waiting(self._table, number)
        return number

    def _carry_out(self, seat: int, answer: Answer, text: str, chance: RecordedChance) -> None:
        """A rule error or Ctrl-C half-way through leaves the game as it was."""
        table, checkpoint, made = self._table, self._checkpoint, self._made
        if checkpoint is None or len(made) > (checkpoints.MOST_MOVES if self._is_repeatable else 0):
            checkpoint = self._checkpoint = table.copy()
            made = self._made = []
        log = table.observer and table.observer.log
        try:
            table.chance = chance
            picked = (
                move_parser.pick_blindly(table, seat, answer) if table.box.has_secrets else answer
            )
            driver.answer(table, seat, picked, text)
        except BaseException:
            self._table = checkpoints.rebuilt(checkpoint, made)
            if self._table.observer:
                # The same events, but whoever follows a log knows it by its identity.
                self._table.observer.log = log
            raise
        outcomes = tuple(chance.outcomes)
        made.append((seat, answer, text, outcomes))
        self._listed = {}
        if self._history is not None:
            self._history = self._history.then(tuple.__new__(Step, (seat, text, outcomes)))

    def _failure(self, fault: Fault, *last: Step) -> RuleError:
        error, history = driver.rule_error(fault, self._program.span), self._history
        if history is None:
            return error
        steps = [*history.steps, *last]
        by_chance = bool(history.setup) or any(step.chance for step in steps)
        moves = [(step.seat, step.move) for step in steps]
        return failed_match(error, self._program, self._seed, moves, by_chance)

    def _understand(self, seat: int, move: Move | str) -> tuple[Answer, str]:
        table = self._table
        if isinstance(move, Move):
            if listed_at(move) is not None:
                move_parser.check_in_time(table, move)
            moves, answers = self._listed.get(seat, ((), ()))
            for number, listed in enumerate(moves):
                if listed is move:
                    return answers[number], str(move)
        table = self._own_table()
        try:
            answer = move_parser.read_move(table, seat, str(move))
        except IllegalMove as refusal:
            if isinstance(move, Move) and move_parser.is_stale(table, move):
                raise IllegalMove(f"Too late: {str(refusal).removeprefix('Too late: ')}") from None
            raise
        return answer, str(Describer(table, seat).ranked(answer)[1])

    def view(self, seat: SupportsIndex | None) -> dict[str, Any]:
        """What the seat sees now. `None` is a spectator."""
        seat = None if seat is None else self._seat(seat)
        try:
            return views.view(self._own_table(), seat)
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None

    def events(self, seat: SupportsIndex | None, since: SupportsIndex = 0) -> list[dict[str, Any]]:
        """What the seat saw happen, less the first `since` events."""
        seat = None if seat is None else self._seat(seat)
        since = checked_count("since", since)
        observer = self._table.observer
        assert observer is not None
        heard = observer.told - observer.unheard[self.players if seat is None else seat]
        words = Words(self._program.layout, seat)
        return events.latest(observer.log, words, max(0, heard - since))

    def key(self, seat: SupportsIndex | None = None) -> Hashable:
        """Equal for positions that look the same to the seat, or without one that are the same."""
        if seat is None:
            return positions.digest(positions.true_position(self._table))
        return positions.digest(seen_position(self, self._seat(seat)))

    def copy(self) -> "State":
        twin = State(
            self.game,
            self._program,
            self._table,
            self._seed,
            self._history,
            self._watchers,
            self._is_repeatable,
        )
        twin._is_shared = self._is_shared = True
        twin._listed, twin._stills = self._listed.copy(), self._stills
        return twin

    def __deepcopy__(self, _memo: object) -> "State":
        return self.copy()

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        history = self._history and self._history._replace(lines=_NO_EVENTS)
        lines = self._history.lines.items() if self._history else []
        # A game is pickled as its rulebook.
        _, (rulebook,) = self.game.__reduce__()
        table, is_watched = pickles.pack(self._table), self._watchers is not None
        return _unpickled, (self.game, rulebook, table, self._seed, history, lines, is_watched)

    def sample(self, seat: SupportsIndex, seed: SupportsIndex | None = None) -> "State":
        """A possible world, made from what this seat knows."""
        seat = self._seat(seat)
        seed = chosen_seed(seed)
        world = samples.sample(self._own_table(), seat, Chance.seeded("sample", seed))
        if world.outcome and world.observer:
            world.observer.sheet = self.view(None)["result"]["sheet"]
        future = derive_seed("future", seed)
        return State(self.game, self._program, world, future, None, None, self._is_repeatable)

    def playout(
        self, seed: SupportsIndex | None = None, max_moves: SupportsIndex = limits.MOVES_IN_A_GAME
    ) -> Result:
        """The result of random play from here. The state is unchanged."""
        max_moves = checked_count("max_moves", max_moves)
        return random_play.play_out(self._table, chosen_seed(seed), max_moves)

    def estimate(self, seat: SupportsIndex) -> int:
        """How well the seat stands: the game's own estimate, or else its score so far."""
        seat = self._seat(seat)
        refuel(self._own_table())
        try:
            return int(self._program.estimate(self._table, seat))
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a record of the match so far, which `rulekit.resume` opens."""
        write_record(Path(path), history_of(self))


def _unpickled(
    game: Any,
    rulebook: Rulebook,
    packed: pickles.PackedTable,
    seed: int,
    history: History | None,
    lines: list[Step | Mark],
    is_watched: bool,
) -> State:
    table = pickles.unpack(rulebook, packed)
    history = history and history._replace(lines=pickles.log_of(lines))
    watchers = Watchers(rulebook) if is_watched else None
    return State(game, table.program, table, seed, history, watchers, not rulebook.plugins)


# For the rest of the package. They are not methods, because those of `State` are public.


def table_of(state: State) -> Table:
    """The caller may arrange it, until the state is next copied or makes a move."""
    table = state._own_table()
    state._checkpoint = None
    return table


def table_to_read(state: State) -> Table:
    """The caller may work out rules on it, but must leave it as it was."""
    return state._own_table()


def seen_position(state: State, seat: int | None) -> str:
    try:
        return positions.seen_position(state._own_table(), seat)
    except Fault as fault:
        raise driver.rule_error(fault, state._program.span) from None


def program_of(state: State) -> Program:
    return state._program


def history_of(state: State) -> History:
    if state._history is None:
        raise UsageError("A sample has no history, so it cannot be saved.")
    return state._history


def rewrite_history(state: State, history: History) -> None:
    state._history = history


def stills_of(state: State) -> Sequence[Still]:
    """Those of the last move that was filmed, which need not be the last that was made."""
    return state._stills


def keep_stills(state: State, stills: Sequence[Still]) -> None:
    state._stills = stills


def play_with_chance(state: State, seat: int, move: Move | str, chance: RecordedChance) -> None:
    state._play(seat, move, chance, True)


def play_unwatched(state: State, seat: int, move: Move | str, chance: RecordedChance) -> None:
    """Makes a move with this chance, and tells no plugin."""
    state._play(seat, move, chance)


def play_answer(
    state: State,
    seat: int,
    answer: Answer,
    chance: RecordedChance,
    is_watched: bool,
    text: str = "",
) -> str:
    """Makes a move that is known to be legal. Gives its text, which a caller may know already."""
    table = state._own_table()
    before = table.observer.log if table.observer else _NO_EVENTS
    try:
        if not text:
            refuel(table)
            text = str(Describer(table, seat).ranked(answer)[1])
        state._carry_out(seat, answer, text, chance)
    except Fault as fault:
        raise state._failure(fault, Step(seat, text, tuple(chance.outcomes))) from None
    if is_watched and state._watchers is not None and not state._watchers.are_none:
        state._watchers.tell(state.game, table, before)
    return text


def understand(state: State, seat: int, move: Move | str) -> tuple[Answer, str]:
    """What the program takes for a move, and its text in a record. Raises IllegalMove."""
    return state._understand(seat, move)


def moves_if_few(state: State, seat: int) -> list[Move] | None:
    """The seat's legal moves, or None if they are too many to list. `draft_of` then builds one."""
    try:
        return state.moves(seat)
    except RuleError as error:
        # The steps may run out first. A loop that is truly endless stops the draft too.
        if error.diagnostics[0].code in ("too-many-moves", "endless-loop"):
            return None
        raise


def listing_of(state: State, seat: int) -> Listing | None:
    """The same moves, each with what the program takes for it."""
    return None if moves_if_few(state, seat) is None else state._listed.get(seat, ((), ()))


def draft_of(state: State, seat: int, picked: Sequence[str]) -> Draft:
    """What may follow these words of a move. Raises IllegalMove if they lead nowhere."""
    move_parser.check_waiting(state._table, seat)
    try:
        return draft_after(state._own_table(), seat, picked)
    except Fault as fault:
        raise state._failure(fault) from None


def note_seats(state: State, seats: Sequence[str], names: Sequence[str]) -> None:
    state._history = history_of(state)._replace(seats=seats, names=names)


def marked(state: State, mark: Mark) -> State:
    twin = state.copy()
    twin._history = state._history and state._history.then(mark)
    return twin


def taken_back(state: State, earlier: State, seat: int) -> State:
    """The earlier state, whose record says that this seat went back to it."""
    twin = earlier.copy()
    if state._history and earlier._history:
        twin._history = state._history.back_to(earlier._history, seat)
    return twin


def latest_marks(state: State) -> list[Mark]:
    return state._history.latest_marks if state._history else []

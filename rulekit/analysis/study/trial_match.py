"""Plays one numbered game of a study, and notes what its result does not tell."""

from rulekit.analysis.study.plan import Plan
from rulekit.api import Game, State, program_for, table_of
from rulekit.bots import next_to_move, seat_bot
from rulekit.engine import asking, driver
from rulekit.engine.chance import Chance, RecordedChance
from rulekit.engine.notation import move_parser
from rulekit.engine.notation.moves import Describer
from rulekit.engine.table import Table
from rulekit.model.functions import Fault
from rulekit.model.program import Answer

_MOST_SNAPSHOTS = 128


class Match:
    """After `play`, `table` is the last position. `state` is there only if it was observed."""

    table: Table

    def __init__(self, plan: Plan, game: Game, number: int) -> None:
        self.seats = plan.seats_in(number)
        self.state: State | None = None
        self.actions: dict[str, int] = {}
        self.choices = self.forced = 0
        self._game, self._program = game, program_for(game, plan.players)
        self._seed, self._max_moves = plan.seed_of(number), plan.max_moves
        self._snapshots: list[Table] = []
        self._stride = 1

    def play(self, observed: bool = False) -> None:
        """Random players need no views or memory, and get them only if the game is to be saved."""
        try:
            if any(spec != "random" for spec in self.seats):
                self._play_bots()
            elif observed:
                self._play_observed()
            else:
                self._play_unobserved()
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None

    @property
    def halfway(self) -> Table:
        """The position after half of the moves, or in a long game within 2% of there."""
        index = self.table.move_count // 2 // self._stride
        return self._snapshots[index] if self._snapshots else self.table

    def _note(self, table: Table, action: str, choices: int) -> None:
        self.actions[action] = self.actions.get(action, 0) + 1
        self.choices += choices
        self.forced += choices == 1
        if table.move_count % self._stride == 0:
            self._snapshots.append(table.unobserved_copy())
            if len(self._snapshots) > _MOST_SNAPSHOTS:
                del self._snapshots[1::2]
                self._stride *= 2

    def _draw(self, table: Table, chance: Chance) -> tuple[int, Answer]:
        """Each move takes two numbers, so that games under like rules stay in step."""
        assert table.asking is not None
        ask, waiting, given, _ = table.asking
        seat = waiting[int(chance.random() * len(waiting))]
        table.refuel()
        answers = asking.answers(table, ask, seat, given) or asking.no_legal_move(ask, seat)
        answer = answers[int(chance.random() * len(answers))]
        self._note(table, ask.offers[answer[0]].action, len(answers))
        table.refuel()
        return seat, answer

    def _play_unobserved(self) -> None:
        """It gives each move the chance that a `State` would, so it is the observed game."""
        program, seed, draws = self._program, self._seed, Chance.seeded("moves", self._seed)
        table = self.table = driver.opening(program)
        table.chance = RecordedChance(seed, 0)
        program.run(table)
        while table.asking and table.move_count < self._max_moves:
            seat, answer = self._draw(table, draws)
            table.chance = RecordedChance(seed, table.move_count + 1)
            driver.answer(program, table, seat, move_parser.pick_blindly(table, seat, answer))

    def _play_observed(self) -> None:
        draws = Chance.seeded("moves", self._seed)
        state = self.state = self._game.start(len(self.seats), self._seed)
        while not state.over and state.move_count < self._max_moves:
            seat, answer = self._draw(table_of(state), draws)
            state.play(seat, Describer(table_of(state), seat).ranked(answer)[1])
        self.table = table_of(state)

    def _play_bots(self) -> None:
        # New bots for each game, since one that remembered another game would not repeat.
        bots = {seat: seat_bot(spec, self._game) for seat, spec in enumerate(self.seats)}
        state = self.state = self._game.start(len(self.seats), self._seed)
        while not state.over and state.move_count < self._max_moves:
            seat = next_to_move(state, bots)
            move = bots[seat].move(state, seat)
            self._note(table_of(state), move.action, len(state.moves(seat)))
            state.play(seat, move)
        self.table = table_of(state)

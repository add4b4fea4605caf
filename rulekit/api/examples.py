"""Runs the examples of play that a rule file gives under `tests`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulekit.api.game import Game, program_for, seats_for
from rulekit.api.rulebook import Rulebook
from rulekit.api.state import State, play_unwatched, program_of, table_of
from rulekit.compiler import compile_test
from rulekit.engine import driver
from rulekit.engine.answers import Question
from rulekit.engine.chance import Chance, RecordedChance
from rulekit.engine.knowledge import sight
from rulekit.engine.notation.names import Namer
from rulekit.engine.notation.phrases import Words, plain_word
from rulekit.engine.rules_run import rules_run, watch_rules
from rulekit.language.box.inventory import spec_of, word_at
from rulekit.model.diagnostics import Diagnostic, IllegalMove, Report, RuleError, UsageError
from rulekit.model.functions import Fault
from rulekit.model.source import Span
from rulekit.model.types import Type, Value
from rulekit.reader import GameFiles, Mapping, Scalar, plain_value
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table, refuel

_DEFAULT_SEED = 1


@dataclass(frozen=True)
class Example:
    name: str
    span: Span
    variants: tuple[str, ...]
    spec: Mapping

    @property
    def options(self) -> dict[str, str]:
        given = self.spec.mapping("options")
        return {name: word_at(given, name) for name in given.entries}

    def cannot_be_set_up(self, cause: UsageError) -> Diagnostic:
        message = f"this test cannot be set up: {str(cause)[:1].lower()}{str(cause)[1:]}"
        return Diagnostic("bad-test", message, self.span)


def examples_of(files: GameFiles) -> Iterator[Example]:
    """A variant's own tests run with that variant applied first."""
    homes: list[tuple[tuple[str, ...], Mapping]] = [((), files.rules)]
    homes += [((entry.key.text,), spec_of(entry.value)) for entry in files.variants]
    for own, home in homes:
        for entry in home.mapping("tests"):
            if isinstance(spec := entry.value, Mapping):
                named = [item.text for item in spec.items("variants") if isinstance(item, Scalar)]
                yield Example(entry.key.text, entry.key.span, (*own, *named), spec)


@dataclass
class Reached:
    """What tests and playouts have come across."""

    names: set[tuple[str, str]] = field(default_factory=set)
    actions: set[str] = field(default_factory=set)
    endings: set[str | None] = field(default_factory=set)
    # The rules that pieces carry, each with the piece's label.
    rules: set[tuple[str, str]] = field(default_factory=set)

    def note(self, table: Table) -> None:
        """Takes in the actions that are on offer now, or the ending."""
        if table.outcome:
            self.endings.add(table.outcome.ending)
        ask = table.pending
        if ask is None or all(offer.action.name in self.actions for offer in ask.offers):
            return
        for seat in table.waiting:
            question = Question(table, seat)
            for offer in question.open_offers():
                if offer.action.name not in self.actions and question.is_able(offer):
                    self.actions.add(offer.action.name)


def check_invariants(state: State) -> None:
    """Raises RuleError at the first rule under `always` that does not hold."""
    check_table(program_of(state), table_of(state))


def check_table(program: Program, table: Table) -> None:
    for invariant in program.invariants:
        try:
            holds = invariant.holds(table)
        except Fault as fault:
            # At the start or the end it may be nobody's turn, and then there is nothing to check.
            if fault.code == "no-player" and (table.outcome or not table.move_count):
                continue
            raise driver.rule_error(fault, invariant.span) from None
        if not holds:
            when = f"after move {table.move_count}" if table.move_count else "at the start"
            message = f'"{invariant.name}" does not hold {when}'
            raise RuleError([Diagnostic("broken-invariant", message, invariant.span)])


class ExampleRunner:
    """Shares the loading of a game among all who want the same variants and options."""

    def __init__(self, files: GameFiles, allow_code: bool = False, optimise: bool = True) -> None:
        self.files, self._allow_code, self._optimise = files, allow_code, optimise
        self.rulebooks: dict[object, Rulebook] = {}
        self.reached = Reached()

    def rulebook(self, variants: Sequence[str], options: dict[str, str]) -> Rulebook:
        key = (tuple(dict.fromkeys(variants)), tuple(sorted(options.items())))
        if key not in self.rulebooks:
            self.rulebooks[key] = Rulebook(
                self.files, variants, options, Report(), self._allow_code, None, self._optimise
            )
        return self.rulebooks[key]

    def run(self, example: Example) -> tuple[Diagnostic, ...]:
        """Why the test fails, or nothing if it passes."""
        try:
            self._run(example)
        except UsageError as error:
            return (example.cannot_be_set_up(error),)
        except RuleError as error:
            return error.diagnostics
        return ()

    def _run(self, example: Example) -> None:
        spec = example.spec
        rulebook = self.rulebook(example.variants, example.options)
        players, seed = _number(spec, "players"), _number(spec, "seed")
        fits = players is None or players in rulebook.players
        draft = rulebook.draft(players if players and fits else rulebook.players[0])
        try:
            statements, used = draft.check_test(spec.get("do")) if draft else ([], set())
        except RuleError:
            if fits:
                raise
            statements, used = [], set()  # The wrong number of players is refused below.
        self.reached.names |= used
        game = Game(rulebook)
        program = program_for(game, players)
        script = compile_test(rulebook.checked(seats_for(game, players)).rules, program, statements)
        seed = _DEFAULT_SEED if seed is None else seed
        try:
            chance = RecordedChance(seed, 0)
            # A test takes no samples and is never saved, so it needs neither memory nor history.
            state = State(game, program, driver.start(program, chance, remembers=False), seed, None)
            watch_rules(table := table_of(state))
            try:
                script(table, _Host(state, example.name, self.reached))
            finally:
                self.reached.rules |= rules_run(table)
        except Fault as fault:
            raise driver.rule_error(fault, example.span) from None
        except RuleError as error:
            notes = ((example.span, "it happens in this test"),)
            raise RuleError(replace(found, notes=notes) for found in error.diagnostics) from None


def _number(spec: Mapping, key: str) -> int | None:
    scalar = spec.scalar(key)
    if scalar is None:
        return None
    value = plain_value(scalar)
    if type(value) is not int:
        message = f'"{key}" in a test must be one whole number'
        raise RuleError([Diagnostic("bad-test", message, scalar.span)])
    return value


class _Host:
    """What a compiled test calls. Its complaints are faults, so that they point at its line."""

    def __init__(self, state: State, name: str, reached: Reached) -> None:
        self._reached = reached
        self._asked_for_result = False
        self._state, self._table, self._name = state, table_of(state), name
        self._chance = self._table.chance = Chance.seeded("test", state.seed)
        reached.note(self._table)

    def _failure(self, cause: str, advice: str = "") -> Fault:
        return Fault("failed-test", f'the test "{self._name}" fails: {cause}', advice)

    def _typed(self, seat: int, value: Value, kind: Type) -> str:
        if kind.kind == "list":
            return " ".join(self._typed(seat, item, kind.element) for item in value)
        if kind.kind == "piece" and value is not None:
            return Namer(self._table, seat).piece_id(value)
        return plain_word(self._table.layout, value, kind)

    def _attempt(
        self, seat: int, values: Sequence[Value], kinds: Sequence[Type]
    ) -> tuple[str, str]:
        """The move's text, and the reason if it is refused."""
        text = "".join(self._typed(seat, *pair) for pair in zip(values, kinds, strict=True))
        fuel, self._asked_for_result = self._table.fuel, False
        # The script may have arranged the table, which `table_of` tells the state.
        self._reached.note(table_of(self._state))
        try:
            play_unwatched(
                self._state,
                seat,
                text,
                RecordedChance(self._state.seed, self._table.move_count + 1),
            )
        except IllegalMove as refusal:
            return text, str(refusal)
        finally:
            # A move fills up the fuel, which would let a test go on making moves for ever.
            self._table.fuel, self._table.chance = fuel - 1000, self._chance
        return text, ""

    def play(self, seat: int, values: Sequence[Value], kinds: Sequence[Type]) -> None:
        text, reason = self._attempt(seat, values, kinds)
        if reason:
            raise self._failure(f'"{text}" is refused', reason)
        fuel = self._table.fuel
        refuel(self._table)
        check_invariants(self._state)
        self._reached.note(self._table)
        self._table.fuel = fuel

    def refuse(self, seat: int, values: Sequence[Value], kinds: Sequence[Type]) -> None:
        text, reason = self._attempt(seat, values, kinds)
        if not reason:
            raise self._failure(f'"{text}" is allowed')

    def disappointed(self, values: Sequence[Value], kinds: Sequence[Type]) -> None:
        table = self._table.unobserved_copy()
        table.face_up = [True] * len(table.where)
        words = Words(table.layout, None)
        sides = [
            words.text(sight.freeze(table, v, k), k) for v, k in zip(values, kinds, strict=True)
        ]
        found = f"The left side is {sides[0]}, and the right side is {sides[1]}." if sides else ""
        if self._asked_for_result and table.outcome is None:
            found += "\nThe game is not over. An ending is tested only for whoever has moved."
        raise self._failure("this does not hold", found.strip())

    def outcome(self, word: str) -> Value:
        outcome = self._table.outcome
        self._asked_for_result = word in ("winners", "ending")
        return {
            "over": outcome is not None,
            "waiting": self._state.waiting,
            "winners": outcome.winners if outcome else (),
            "ending": outcome and outcome.ending,
            "draw": bool(outcome and outcome.draw),
        }[word]

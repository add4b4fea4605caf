"""Runs the examples of play that a rule file gives under `tests`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulekit.api.game import Game
from rulekit.api.rulebook import Rulebook
from rulekit.api.state import State
from rulekit.compiler import compile_test
from rulekit.engine import driver, sight
from rulekit.engine.chance import Chance, RecordedChance
from rulekit.engine.naming import Namer
from rulekit.engine.words import Words, plain_word
from rulekit.language.box import spec_of, word_at
from rulekit.model.diagnostics import Diagnostic, IllegalMove, Report, RuleError, UsageError
from rulekit.model.functions import Fault
from rulekit.model.source import Span
from rulekit.model.types import Type, Value
from rulekit.reader import GameFiles, Mapping, Scalar, plain_value

_DEFAULT_SEED = 1


@dataclass(frozen=True)
class Example:
    name: str
    span: Span
    variants: tuple[str, ...]
    spec: Mapping


def examples_of(files: GameFiles) -> Iterator[Example]:
    """A variant's own tests run with that variant applied first."""
    homes: list[tuple[tuple[str, ...], Mapping]] = [((), files.rules)]
    homes += [((entry.key.text,), spec_of(entry.value)) for entry in files.variants]
    for own, home in homes:
        for entry in home.mapping("tests"):
            if isinstance(spec := entry.value, Mapping):
                named = [item.text for item in spec.items("variants") if isinstance(item, Scalar)]
                yield Example(entry.key.text, entry.key.span, (*own, *named), spec)


def check_invariants(state: State) -> None:
    """Raises RuleError at the first rule under `always` that does not hold."""
    program, table = state._program, state._table
    for invariant in program.invariants:
        table.refuel()
        try:
            holds = invariant.holds(table)
        except Fault as fault:
            # At the start or the end it may be nobody's turn, and then there is nothing to check.
            if fault.code == "no-player" and (state.over or not table.move_count):
                continue
            raise driver.rule_error(fault, invariant.span) from None
        if not holds:
            message = f'"{invariant.name}" does not hold after move {table.move_count}'
            raise RuleError([Diagnostic("broken-invariant", message, invariant.span)])


class ExampleRunner:
    """Shares the loading of a game among the tests with the same variants and options."""

    def __init__(self, files: GameFiles, allow_code: bool = False, optimise: bool = True) -> None:
        self._files, self._allow_code, self._optimise = files, allow_code, optimise
        self.games: dict[object, Game] = {}
        # The names that tests mention, by section, which are thus not unused.
        self.used: set[tuple[str, str]] = set()

    def game(self, variants: Sequence[str], options: dict[str, str]) -> Game:
        key = (tuple(variants), tuple(sorted(options.items())))
        if key not in self.games:
            rulebook = Rulebook(
                self._files, variants, options, Report(), self._allow_code, None, self._optimise
            )
            self.games[key] = Game(rulebook)
        return self.games[key]

    def run(self, example: Example) -> tuple[Diagnostic, ...]:
        """Why the test fails, or nothing if it passes."""
        try:
            self._run(example)
        except UsageError as error:
            message = f"this test cannot be set up. {error}"
            return (Diagnostic("bad-test", message, example.span),)
        except RuleError as error:
            return error.diagnostics
        return ()

    def _run(self, example: Example) -> None:
        spec = example.spec
        options = {
            key: word_at(spec.mapping("options"), key) for key in spec.mapping("options").entries
        }
        game = self.game(example.variants, options)
        players, seed = (
            scalar and plain_value(scalar) for scalar in map(spec.scalar, ("players", "seed"))
        )
        if not isinstance(players, int | None) or not isinstance(seed, int | None):
            raise UsageError("Its players and seed must be whole numbers.")
        checked = game._rulebook.checked(game._seats(players))
        statements, used = checked.check_test(spec.get("do"))
        self.used |= used
        script = compile_test(checked.rules, statements)
        seed = _DEFAULT_SEED if seed is None else seed
        state = State._begin(
            game, game._program(players), seed, RecordedChance(seed, 0), watched=False
        )
        host = _Host(state, example.name)
        try:
            script(state._table, host)
        except Fault as fault:
            raise driver.rule_error(fault, example.span) from None
        except RuleError as error:
            notes = ((example.span, "it happens in this test"),)
            raise RuleError(
                Diagnostic(d.code, d.message, d.span, d.help, notes=notes)
                for d in error.diagnostics
            ) from None


class _Host:
    """What a compiled test calls. Its complaints are faults, so that they point at its line."""

    def __init__(self, state: State, name: str) -> None:
        self._state, self._table, self._name = state, state._table, name
        self._chance = self._table.chance = Chance.seeded("test", state._seed)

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
        fuel = self._table.fuel
        try:
            self._state._play(
                seat, text, RecordedChance(self._state._seed, self._table.move_count + 1)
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
        check_invariants(self._state)
        self._table.fuel = fuel

    def refuse(self, seat: int, values: Sequence[Value], kinds: Sequence[Type]) -> None:
        text, reason = self._attempt(seat, values, kinds)
        if not reason:
            raise self._failure(f'"{text}" is allowed')

    def disappointed(self, values: Sequence[Value], kinds: Sequence[Type]) -> None:
        table = self._table.unobserved_copy()
        table.face_up = frozenset(range(len(table.where)))
        words = Words(table.layout, None)
        sides = [
            words.text(sight.freeze(table, v, k), k) for v, k in zip(values, kinds, strict=True)
        ]
        found = f"The left side is {sides[0]}, and the right side is {sides[1]}." if sides else ""
        raise self._failure("this does not hold", found)

    def outcome(self, word: str) -> Value:
        outcome = self._table.outcome
        return {
            "over": outcome is not None,
            "waiting": self._state.waiting,
            "winners": outcome.winners if outcome else (),
            "ending": outcome and outcome.ending,
            "draw": bool(outcome and outcome.draw),
        }[word]

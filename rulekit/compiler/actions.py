"""Generates the functions from which the runtime lists, draws and checks an action's moves."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby, takewhile

from rulekit.compiler.effects import decoded, typed_parts
from rulekit.compiler.facts import free_locals, longest
from rulekit.compiler.lists import owned
from rulekit.compiler.packing import packed, unpacked
from rulekit.compiler.passes.ceilings import ceiling
from rulekit.compiler.passes.tables import survey
from rulekit.compiler.trials import first_broken
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import Writer
from rulekit.language.checked.values import (
    Call,
    Can,
    Constant,
    Expr,
    Flatten,
    Legality,
    Local,
    Read,
    Supposing,
    Wording,
    constant,
    read,
)
from rulekit.language.checker.secrecy import needs_of
from rulekit.model import limits
from rulekit.model.layout import Layout
from rulekit.model.types import NUMBER, TEXT, list_of
from rulekit.runtime.library.lists import BUILT_IN
from rulekit.runtime.program import Action, Choice, Code, Openness, Phrase

_WORDS = list_of(NUMBER)
# The runtime pays for this much itself, each time that it calls one of these functions.
_PAID_BY_CALLER = 30


class _Plan:
    """A requirement is tested once the choices that it reads are made, and its elders have been."""

    def __init__(self, unit: Unit, legality: Legality) -> None:
        self._unit, self._legality = unit, legality
        self._chosen = [choice.local for choice in legality.choices]
        self._levels: list[dict[int, Expr]] = [{} for _ in range(len(self._chosen) + 1)]
        level = 0
        for number, (_, condition) in enumerate(legality.requirements, 1):
            wanted = free_locals(condition)
            level = max([level, *(n for n, local in enumerate(self._chosen, 1) if local in wanted)])
            self._levels[level][number] = condition

    def _writer(self, reading: Iterable[Expr], choices_made: int) -> Writer:
        w = Writer(self._unit, self._legality.at)
        w.parameter(w.declare(self._legality.mover), NUMBER)
        wanted = set[Local]().union(*map(free_locals, reading))
        for words, held in ("given", self._legality.given), ("chosen", self._chosen[:choices_made]):
            w.parameter(words, _WORDS)
            for local, text in zip(held, unpacked(words, [n.type for n in held]), strict=True):
                if local in wanted:
                    w.names[local] = w.store(text, local.type)
        return w

    def _giving(
        self, level: int, values: list[Expr], text: Callable[[Writer], str], result: str = "W1"
    ) -> Code:
        w = self._writer(values, level)
        w.emit(f"return {text(w)}")
        w.pay_on_entry(_PAID_BY_CALLER)
        return w.finish(result)

    def _tests(self, w: Writer, level: int) -> Iterator[tuple[str, str]]:
        """For each requirement, code that says whether it is broken, and its number."""
        pairs = self._levels[level].items()
        for _, run in groupby(pairs, lambda pair: isinstance(pair[1], Supposing)):
            requirements = dict(run)
            if joined := first_broken(requirements):
                number = w.atom(joined)
                yield f"{number} != 0", number
            else:
                yield from ((f"not {w.value(test)}", str(n)) for n, test in requirements.items())

    def _refusal(self, level: int) -> Code | None:
        if not self._levels[level]:
            return None
        w = self._writer(self._levels[level].values(), level)
        for broken, number in self._tests(w, level):
            w.emit(f"if {broken}: return {number}")
        w.emit("return 0")
        w.pay_on_entry(_PAID_BY_CALLER)
        return w.finish("W0")

    def _allowed(self, level: int) -> Code | None:
        choice, conditions = self._legality.choices[level], self._levels[level + 1].values()
        if choice.sizes or choice.is_listed or not conditions:
            return None
        w = self._writer(conditions, level)
        w.parameter("options", _WORDS)
        option = w.declare(choice.local)
        most = longest(self._unit.rewrite(choice.candidates), self._unit.layout)
        with (
            w.hoisting(conditions, [choice.local]),
            w.block(f"for {option} in options"),
            w.rounds(most, choice.at),
        ):
            for broken, _ in self._tests(w, level + 1):
                w.emit(f"if {broken}: continue")
            w.emit(f"yield {option}")
        w.pay_on_entry(_PAID_BY_CALLER)
        return w.finish("S0")

    def _singled(self, level: int) -> Code | None:
        earlier = self._legality.given + self._chosen[:level]
        named = [read(n, self._legality.at) for n in earlier if n.type.innermost.kind == "piece"]

        def gathered(w: Writer) -> str:
            w.emit("found: list[W0] = []")
            for value in named:
                w.emit(f"gather(found, {w.value(value)})")
            return "found"

        return self._giving(level, list(named), gathered) if named else None

    def _candidates(self, candidates: Expr, w: Writer) -> str:
        """A pile that is gone through must not change while moves are tried."""
        text = w.value(candidates)
        return owned(w, candidates, text) if self._unit.has_trials else text

    def _choice(self, level: int, following: Choice | None) -> Choice:
        chosen = self._legality.choices[level]
        kind = chosen.local.type.of or chosen.local.type
        candidates, sizes = self._unit.rewrite(chosen.candidates), list(chosen.sizes or ())
        sets = None
        if chosen.is_listed:
            sets = self._giving(level, [candidates], lambda w: w.value(chosen.candidates), "W2")
            members = Flatten(candidates.type.element, chosen.at, candidates)
            candidates = Call(members.type, chosen.at, BUILT_IN["unique"], (members,))
            candidates = candidates if kind.kind == "piece" else members
            sizes = [constant(size, NUMBER, chosen.at) for size in (0, limits.LIST_LENGTH)]
        has_twins = kind.kind == "piece" and self._unit.box.has_twins
        widest, is_distinct = survey(self._unit, candidates)
        repeats = candidates.type.element.optional or not is_distinct
        is_late = level > 0 and not following and not sizes
        most = ceiling(self._unit, candidates) if is_late else None
        return Choice(
            name=chosen.name,
            type=kind,
            span=chosen.at.span,
            candidates=self._giving(level, [candidates], partial(self._candidates, candidates)),
            sizes=self._giving(level, sizes, lambda w: packed(w, sizes)) if sizes else None,
            singled=self._singled(level) if has_twins else None,
            refusal=self._refusal(level + 1),
            allowed=self._allowed(level),
            is_plain=not repeats and not has_twins,
            has_twins=has_twins,
            widest=widest,
            following=following,
            sets=sets,
            prompt=self._phrase(chosen.prompt, level),
            ceiling=self._giving(level, [most], lambda w: w.value(most), "W0") if most else None,
        )

    def _phrase(self, wording: Wording | None, level: int) -> Phrase | None:
        """The mover and the choices are at hand, so most phrases need no code."""
        if wording is None or not wording.parts:
            return None
        at_hand, further = [self._legality.mover, *self._chosen[:level]], list[Expr]()

        def number(value: Expr) -> int:
            if isinstance(value, Read) and value.local in at_hand:
                return at_hand.index(value.local)
            further.append(value)
            return len(at_hand) + len(further) - 1

        def listing(w: Writer) -> str:
            return f"[{', '.join([decoded(w, value) for value in further])}]"

        parts = tuple(
            part.value if isinstance(part, Constant) and part.type == TEXT else number(part)
            for part in wording.parts
        )
        in_sight = tuple(number(read(local, self._legality.at)) for local in wording.in_sight)
        kinds = (*(local.type for local in at_hand), *(value.type for value in further))
        code = self._giving(level, further, listing) if further else None
        return Phrase(parts, kinds, in_sight, code)

    def _wanting(self, rule: Expr) -> Code:
        return self._giving(len(self._chosen), [rule], lambda w: w.value(rule), "W0")

    def action(self) -> Action:
        legality, first = self._legality, None
        for level in reversed(range(len(legality.choices))):
            first = self._choice(level, first)
        given = tuple(local.type for local in legality.given)
        sentences = tuple(sentence for sentence, _ in legality.requirements)
        name, span, refusal = legality.name, legality.at.span, self._refusal(0)
        words = list(legality.prompt)
        prompt = self._giving(0, words, lambda w: typed_parts(w, words)) if words else None
        wants = tuple(self._wanting(rule) if rule else None for rule in legality.wants)
        seen_by, says = legality.seen_by, self._phrase(legality.says, len(self._chosen))
        openness = cache(partial(_openness, self._unit.layout, legality))
        return Action(
            name, span, given, sentences, refusal, first, seen_by, prompt, wants, says, openness
        )


def _openness(layout: Layout, legality: Legality, sees_chosen: bool) -> Openness:
    held = [choice.local for choice in legality.choices]

    def leading(rules: Iterable[list[Expr]]) -> int:
        needs = (needs_of(layout, rule, held) for rule in rules)
        return len(list(takewhile(set(held if sees_chosen else ()).issuperset, needs)))

    choices = ([choice.candidates, *(choice.sizes or ())] for choice in legality.choices)
    return Openness(leading(choices), leading([rule] for _, rule in legality.requirements))


def action_for(unit: Unit, legality: Legality) -> Action:
    action: Action = unit.once(legality, lambda: _Plan(unit, legality).action())
    return action


def _can(w: Writer, expr: Can) -> str:
    action, seat = w.unit.constant(action_for(w.unit, expr.legality)), w.atom(expr.player)
    w.cost += 40
    return w.store(f"can(t, {action}, {seat}, {packed(w, expr.arguments)})", origin=expr.at)


LOWERINGS: dict[type, Callable[..., str]] = {Can: _can}

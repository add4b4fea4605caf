"""Generates an action's functions from its one description: `moves`, `able`, `draw` and checks."""

from collections.abc import Callable, Sequence
from functools import partial

from rulekit.compiler.facts import free_locals, has_no_repeats, longest
from rulekit.compiler.lists import visit_each
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import Writer, tuple_of
from rulekit.language.checked import Chosen, Expr, Local, Offered
from rulekit.model import limits, types
from rulekit.model.program import Choice, Code, Offer

Requirements = list[tuple[str, Expr]]


class OfferPlan:
    """A requirement is tested once the choices that it reads are made, and its elders have been."""

    offer: Offer

    def __init__(self, unit: Unit, offered: Offered, given: Sequence[Local], number: int) -> None:
        self.unit, self.offered, self.number = unit, offered, number
        self.known = [offered.mover, *given]
        self.locals = [choice.local for choice in offered.choices]
        self.levels: list[Requirements] = [[] for _ in range(len(self.locals) + 1)]
        level = 0
        for sentence, condition in offered.requirements:
            read = free_locals(condition)
            level = max([level, *(n for n, local in enumerate(self.locals, 1) if local in read)])
            self.levels[level].append((sentence, condition))

    def function(self, write: Callable[[Writer], None], choices_made: int = 0) -> Code:
        w, parameters = self.unit.writer(self.offered.at, self.known + self.locals[:choices_made])
        write(w)
        return self.unit.finish(w, parameters)

    def call(self, w: Writer, function: Code) -> str:
        return f"{self.unit.constant(function)}(t, {', '.join(w.names[v] for v in self.known)})"

    def all_required(self, level: int) -> Expr:
        tests = tuple(condition for _, condition in self.levels[level])
        return Expr("and", types.FLAG, self.offered.at, tests)

    def answer(self, w: Writer) -> str:
        return tuple_of([str(self.number), *(w.names[local] for local in self.locals)])

    def has_twins(self, level: int) -> bool:
        choice = self.offered.choices[level]
        return choice.local.type.innermost.kind == "piece" and bool(self.unit.layout.twins)

    def is_plain(self, level: int) -> bool:
        """Whether each element of a choice's list is a choice of its own."""
        candidates = self.unit.rewrite(self.offered.choices[level].candidates)
        repeats = candidates.type.element.optional or not has_no_repeats(candidates)
        return not repeats and not self.has_twins(level)

    def distinct(self, w: Writer, level: int) -> str:
        """The different candidates of a choice. For a set, they come in groups of alike ones."""
        choice = self.offered.choices[level]
        candidates = w.atom(choice.candidates)
        if not choice.sizes and self.is_plain(level):
            return candidates
        how = "alike" if choice.sizes else "distinct"
        if not self.has_twins(level):
            return w.store(f"{how}_values({candidates})")
        earlier = self.known[1:] + self.locals[:level]
        singled = tuple_of(
            [w.names[local] for local in earlier if local.type.innermost.kind == "piece"]
        )
        return w.store(f"{how}_pieces(t, {w.names[self.known[0]]}, {candidates}, {singled})")

    def require(self, w: Writer, level: int, failure: str) -> None:
        for _, condition in self.levels[level]:
            w.emit(f"if not {w.value(condition)}: {failure}")

    def search(self, w: Writer, found: Callable[[], None], level: int = 0) -> None:
        """Nested loops that reach `found` for each legal move."""
        if level == len(self.locals):
            found()
            return
        choice = self.offered.choices[level]

        def visit(item: str) -> None:
            w.names[choice.local] = item
            self.require(w, level + 1, "continue")
            self.search(w, found, level + 1)

        later = [condition for tests in self.levels[level + 1 :] for _, condition in tests]
        later += [other.candidates for other in self.offered.choices[level + 1 :]]
        with w.hoisting(later, self.locals[level:]):
            self._each_choice(w, level, visit)

    def _each_choice(self, w: Writer, level: int, visit: Callable[[str], None]) -> None:
        choice = self.offered.choices[level]
        if choice.sizes:
            groups, (least, most), item = (
                self.distinct(w, level),
                map(w.value, choice.sizes),
                w.fresh(),
            )
            with w.block(f"for {item} in sets(t, {groups}, {least}, {most})", choice.at):
                before, start = w.cost, len(w.lines)
                visit(item)
                w.count_rounds(start, before, None, choice.at)
        elif self.is_plain(level):
            visit_each(w, choice.candidates, visit)
        else:
            item, most_items = w.fresh(), longest(choice.candidates, self.unit.layout)
            with w.loop(item, self.distinct(w, level), most_items, choice.at):
                visit(item)

    def write_moves(self, w: Writer) -> None:
        found = w.store("[]")
        self.require(w, 0, f"return {found}")

        def add() -> None:
            w.emit(f"{found}.append({self.answer(w)})")
            if len(self.locals) > 1 or any(choice.sizes for choice in self.offered.choices):
                w.emit(f"if len({found}) > {limits.LEGAL_MOVES}: too_many_moves()")

        self.search(w, add)
        w.emit(f"return {found}")

    def write_able(self, w: Writer) -> None:
        self.require(w, 0, "return False")
        self.search(w, lambda: w.emit("return True"))
        w.emit("return False")

    def write_refusal(self, level: int, w: Writer) -> None:
        for sentence, condition in self.levels[level]:
            w.emit(f"if not {w.value(condition)}: return {self.unit.constant(sentence)}")

    def choice(self, level: int, chosen: Chosen) -> Choice:
        def giving(*values: Expr) -> Code:
            return self.function(
                lambda w: w.emit(f"return {', '.join(map(w.value, values))}"), level
            )

        kind = chosen.local.type.element if chosen.sizes else chosen.local.type
        sizes = giving(*chosen.sizes) if chosen.sizes else None
        return Choice(
            chosen.name,
            kind,
            chosen.at.span,
            sizes,
            self.unit.later(partial(giving, chosen.candidates)),
        )


def write_draw_from_list(w: Writer, plan: OfferPlan, answer: str) -> None:
    found = w.store(plan.call(w, plan.offer.moves))
    w.emit(f"if {found}: {answer} = {found}[floor(random() * len({found}))]")


def compile_offer(plan: OfferPlan, write_draw: Callable[[Writer, OfferPlan, str], None]) -> Offer:
    def draw(w: Writer) -> None:
        write_draw(w, plan, answer := w.store("None"))
        w.emit(f"return {answer}")

    plan.offer = Offer(
        action=plan.offered.action,
        span=plan.offered.at.span,
        choices=tuple(plan.choice(*pair) for pair in enumerate(plan.offered.choices)),
        refusals=tuple(
            plan.function(partial(plan.write_refusal, level), level) if requirements else None
            for level, requirements in enumerate(plan.levels)
        ),
        make_moves=plan.unit.later(partial(plan.function, plan.write_moves)),
        able=plan.function(plan.write_able),
        make_draw=plan.unit.later(partial(plan.function, draw)),
    )
    return plan.offer


def can(w: Writer, expr: Expr) -> str:
    def compiled() -> Code:
        plan = OfferPlan(w.unit, expr.data, expr.data.given, 0)
        return plan.function(plan.write_able)

    able = w.unit.shared(("able", expr.data), compiled)
    w.cost += 100
    return w.store(f"{able}({', '.join(['t', *map(w.value, expr.args)])})", expr.at)


def still_legal(w: Writer, expr: Expr) -> str:
    seat, answer, *given = map(w.value, expr.args)
    ask = w.unit.constant(expr.data)
    return w.store(f"is_legal(t, {ask}, {seat}, {tuple_of(given)}, {answer})", expr.at)


def is_set_of(w: Writer, expr: Expr) -> str:
    chosen, candidates, least, most = map(w.atom, expr.args)
    result, member = w.store(f"{least} <= len({chosen}) <= {most}"), w.fresh()
    with w.block(f"for {member} in {chosen}"):
        w.emit(f"if {member} not in {candidates}: {result} = False")
    return result

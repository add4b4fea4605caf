"""Draws a random move by trying candidates, and lists the moves only after several misses.

Every try gives each legal move the same chance, and so does the list, so the draw is exactly
uniform. A list that depends on an earlier choice is padded with misses to its greatest length.
The code that is written sets `answer`, which is None before, if there is a legal move.
"""

from collections.abc import Callable
from functools import partial

from rulekit.compiler.facts import can_fail, free_locals, has_no_repeats, longest, loop_depth
from rulekit.compiler.offers import OfferPlan, write_draw_from_list
from rulekit.compiler.passes import masks, tables
from rulekit.compiler.writer import Writer, tuple_of
from rulekit.engine.occupancy import cell_bits
from rulekit.language.checked import Expr, Local, constant, read
from rulekit.model import types

_TRIES = 40
_SET_TRIES = 12
_WIDEST_PADDING = 32
_WORTH_AN_INDEX = 30
# A board this small has few enough masks to keep the list of cells for each.
_SMALL_BOARD = 12
Filters = list[Expr]


def write_tier_draw(w: Writer, plans: list[OfferPlan], answer: str) -> None:
    """Draws among the moves of all these actions, within the script itself."""
    if len(plans) == 1 and _is_shallow(plans[0]):
        write_draw(w, plans[0], answer)
    elif len(plans) == 1:
        w.emit(f"{answer} = {plans[0].call(w, plans[0].offer.draw)}")
    elif all(not plan.locals and not plan.levels[0] for plan in plans):
        every = w.unit.constant(tuple((plan.number,) for plan in plans))
        w.emit(f"{answer} = {every}[floor(random() * {len(plans)})]")
    else:
        _draw_among_several(w, plans, answer)


def _is_shallow(plan: OfferPlan) -> bool:
    """Python nests only 20 loops, and the script may have begun some."""
    parts = [c.candidates for c in plan.offered.choices] + [c for _, c in plan.offered.requirements]
    return all(loop_depth(plan.unit.rewrite(part)) < 6 for part in parts)


def _draw_among_several(w: Writer, plans: list[OfferPlan], answer: str) -> None:
    found = w.store("[]")
    for plan in plans:
        if plan.locals or not _is_shallow(plan):
            w.emit(f"{found} += {plan.call(w, plan.offer.moves)}")
        else:
            _if_allowed(w, plan, partial(w.emit, f"{found}.append({plan.answer(w)})"))
    w.emit(f"if {found}: {answer} = {found}[floor(random() * len({found}))]")


def _if_allowed(w: Writer, plan: OfferPlan, write: Callable[[], None]) -> None:
    """Under the requirements that need no choice."""
    if plan.levels[0]:
        with w.block(f"if {w.value(plan.all_required(0))}"):
            write()
    else:
        write()


def write_draw(w: Writer, plan: OfferPlan, answer: str) -> None:
    def write() -> None:
        choices = plan.offered.choices
        if not choices:
            w.emit(f"{answer} = {plan.answer(w)}")
        elif len(choices) == 1 and not choices[0].sizes:
            _draw_without_replacement(w, plan, answer)
        else:
            if len(choices) == 1:
                _try_sets(w, plan, answer)
            elif not any(choice.sizes for choice in choices):
                _try_combinations(w, plan, answer)
            with w.block(f"if not {answer}"):
                write_draw_from_list(w, plan, answer)

    names = w.names.copy()
    _if_allowed(w, plan, write)
    w.names = names


def _peeled(w: Writer, candidates: Expr) -> tuple[Expr, Filters]:
    """The list that some filters start from, and those filters in order."""
    source, filters = w.unit.rewrite(candidates), list[Expr]()
    while source.op in ("where", "compact") and not _is_listed_by_mask(w, source):
        filters.insert(0, source)
        source = source.args[0]
    return source, filters


def _is_listed_by_mask(w: Writer, cells: Expr) -> bool:
    if cells.op != "where" or cells.args[0].op != "constant":
        return False
    return len(cells.args[0].data) <= _SMALL_BOARD and masks.has_mask(w, cells)


def _pool(w: Writer, source: Expr) -> str:
    if not _is_listed_by_mask(w, source):
        repeats = not has_no_repeats(source)
        return w.atom(Expr("distinct", source.type, source.at, (source,)) if repeats else source)
    bits, every = cell_bits(w.unit.layout), tuple(dict.fromkeys(source.args[0].data))
    known: dict[int, tuple[int, ...]] = {}

    def cells_of(mask: int) -> tuple[int, ...]:
        return known.setdefault(mask, tuple(cell for cell in every if bits[cell] & mask))

    key, pool = w.store(masks.mask(w, source)), w.fresh()
    w.emit(f"try: {pool} = {w.unit.constant(known)}[{key}]")
    w.emit(f"except KeyError: {pool} = {w.unit.constant(cells_of)}({key})")
    return pool


def _accept(w: Writer, plan: OfferPlan, level: int, item: str, filters: Filters, miss: str) -> None:
    """Does `miss` unless this candidate is a legal choice."""
    choice = plan.offered.choices[level]
    if choice.candidates.type.element.optional or any(f.op == "compact" for f in filters):
        w.emit(f"if {item} is None: {miss}")
    for narrowing in filters:
        if narrowing.op == "where":
            w.names[narrowing.data] = item
            w.emit(f"if not {w.value(narrowing.args[1])}: {miss}")
    w.names[choice.local] = item
    plan.require(w, level + 1, miss)
    if plan.has_twins(level):
        twins = w.unit.constant(w.unit.layout.twins)
        with w.block(f"if {item} in {twins} and len(at[where[{item}]]) > 1"):
            w.emit(f"if {item} not in {plan.distinct(w, level)}: {miss}")


def _narrowed_by_mask(w: Writer, plan: OfferPlan) -> Expr:
    """The candidates, less those that a first requirement such as `square.empty` rules out."""
    choice, tests = plan.offered.choices[0], [test for _, test in plan.levels[1][:1]]
    cells = w.unit.rewrite(choice.candidates)
    if cells.op == "constant" and tests:
        args = (cells, w.unit.rewrite(tests[0]))
        narrowed = w.unit.rewrite.settled(Expr("where", cells.type, cells.at, args, choice.local))
        if _is_listed_by_mask(w, narrowed):
            return narrowed
    return cells


def _indexed(w: Writer, plan: OfferPlan, source: Expr, filters: Filters) -> str | None:
    """All the pieces in the game that pass the first test, if a table can tell."""
    element = filters[0].data if filters else plan.locals[0]
    tests = [f.args[-1] for f in filters[:1]] + [test for _, test in plan.levels[1][:1]]
    count = len(w.unit.layout.pieces)
    if source.op != "contents" or not tests or count < _WORTH_AN_INDEX or can_fail(tests[0]):
        return None
    every = constant(tuple(range(count)), source.type, source.at)
    passing = w.unit.rewrite(Expr("where", source.type, source.at, (every, tests[0]), element))
    return w.atom(passing) if passing.op in ("table", "constant") else None


def _draw_without_replacement(w: Writer, plan: OfferPlan, answer: str) -> None:
    """Goes through the candidates in random order, so none is tested twice and none is listed."""
    choice = plan.offered.choices[0]
    source, filters = _peeled(w, _narrowed_by_mask(w, plan))
    pool = w.store(_pool(w, source))
    if indexed := _indexed(w, plan, source, filters):
        w.emit(f"if len({indexed}) < len({pool}): {pool} = {indexed}")
        element = Local(types.PIECE)
        inside = Expr("in", types.FLAG, source.at, (read(element, source.at), source))
        filters = [Expr("where", source.type, source.at, (source, inside), element), *filters]
    left, index, item = w.store(f"len({pool})"), w.fresh(), w.fresh()
    tests = [f.args[1] for f in filters if f.op == "where"] + [test for _, test in plan.levels[1]]
    changing = [choice.local, *(f.data for f in filters if f.op == "where")]
    with w.hoisting(tests, changing), w.block(f"while {left}"):
        start, before = len(w.lines), w.cost
        w.emit(f"{index} = floor(random() * {left})")
        w.emit(f"{item} = {pool}[{index}]")
        discard = f"{pool} = [*{pool}] if {left} == len({pool}) else {pool}; {left} -= 1"
        _accept(w, plan, 0, item, filters, f"{discard}; {pool}[{index}] = {pool}[{left}]; continue")
        w.emit(f"{answer} = {plan.answer(w)}; break")
        w.count_rounds(start, before, longest(source, w.unit.layout), choice.at)


def _try_combinations(w: Writer, plan: OfferPlan, answer: str) -> None:
    peeled = [_peeled(w, choice.candidates) for choice in plan.offered.choices]
    widths: list[int | None] = []
    for source, _ in peeled:
        dependent = not set(plan.locals).isdisjoint(free_locals(source))
        widths.append(tables.widest(w.unit, source) if dependent else None)
        if dependent and (widths[-1] or _WIDEST_PADDING + 1) > _WIDEST_PADDING:
            return
    # Only the first list is sure to be worked out when the moves are listed, too.
    first, filters = _pool(w, peeled[0][0]), peeled[0][1]
    some = w.store(masks.mask(w, filters[-1])) if filters and masks.has_mask(w, filters[-1]) else ""
    with w.block(f"for {w.fresh()} in {w.unit.constant(range(_TRIES))} if {some or first} else ()"):
        item = w.store(f"{first}[floor(random() * len({first}))]")
        if some:
            # The mask is not empty, so this ends.
            with w.block(f"while not {w.unit.constant(cell_bits(w.unit.layout))}[{item}] & {some}"):
                w.emit(f"{item} = {first}[floor(random() * len({first}))]")
        _accept(w, plan, 0, item, [] if some else filters, "continue")
        for level, (source, narrowing) in enumerate(peeled[1:], 1):
            pool = _pool(w, source)
            index = w.store(f"floor(random() * {widths[level] or f'len({pool})'})")
            w.emit(f"if {index} >= len({pool}): continue")
            _accept(w, plan, level, w.store(f"{pool}[{index}]"), narrowing, "continue")
        w.emit(f"{answer} = {plan.answer(w)}; break")


def _try_sets(w: Writer, plan: OfferPlan, answer: str) -> None:
    choice = plan.offered.choices[0]
    assert choice.sizes is not None
    candidates = w.unit.rewrite(choice.candidates)
    if candidates.type.element.optional or not has_no_repeats(candidates):
        return
    pool, (least, most) = w.atom(candidates), map(w.atom, choice.sizes)
    with w.block(f"for {w.fresh()} in {w.unit.constant(range(_SET_TRIES))}"):
        chosen = w.names[choice.local] = w.store(f"random_set(t, {pool}, {least}, {most})")
        w.emit(f"if {chosen} is None: break")
        plan.require(w, 1, "continue")
        if plan.has_twins(0):
            with w.block(f"if may_have_twins(t, {pool}, {chosen})"):
                with w.knowing({candidates: pool}):
                    w.emit(f"{chosen} = as_listed({plan.distinct(w, 0)}, {chosen})")
                w.emit(f"if {chosen} is None: continue")
        w.emit(f"{answer} = {tuple_of([str(plan.number), chosen])}; break")

"""Draws a random move by trying candidates, and lists the moves only after several misses.

Every try gives each legal move the same chance, and so does the list, so the draw is exactly
uniform. A list that depends on an earlier choice is padded with misses to its greatest length.
"""

from rulekit.compiler.facts import free_locals, has_no_repeats, longest
from rulekit.compiler.offers import OfferPlan, write_draw_from_list
from rulekit.compiler.passes import masks, tables
from rulekit.compiler.writer import Writer
from rulekit.engine.occupancy import cell_bits
from rulekit.language.checked import Definition, Expr, constant
from rulekit.model.program import Code

_TRIES = 40
_SET_TRIES = 12
_WIDEST_PADDING = 32
# A board this small has few enough masks to keep the list of cells for each.
_SMALL_BOARD = 12
Filters = list[Expr]


def _peeled(w: Writer, candidates: Expr) -> tuple[Expr, Filters]:
    """The list that some filters start from, and those filters in order."""
    source, filters = w.unit.rewrite(candidates), list[Expr]()
    while source.op in ("where", "compact") and not _is_listed_by_mask(w, source):
        filters.insert(0, source)
        source = source.args[0]
    return source, filters


def _is_listed_by_mask(w: Writer, cells: Expr) -> bool:
    most = longest(cells, w.unit.layout)
    small = most is not None and most <= _SMALL_BOARD
    return (
        small
        and cells.op == "where"
        and cells.args[0].op == "constant"
        and masks.has_mask(w, cells)
    )


def _pool(w: Writer, source: Expr) -> str:
    if not _is_listed_by_mask(w, source):
        pool = w.atom(source)
        return pool if has_no_repeats(source) else w.store(f"distinct_values({pool})")
    bits, every = cell_bits(w.unit.layout), tuple(dict.fromkeys(source.args[0].data))
    memo = tables.Memo(Definition((), constant(None, source.type, source.at)))
    listing = w.unit.constant(
        lambda mask: memo.remember(mask, tuple(c for c in every if bits[c] & mask))
    )
    key, pool = w.store(masks.mask(w, source)), w.fresh()
    w.emit(f"try: {pool} = {w.unit.constant(memo.known)}[{key}]")
    w.emit(f"except KeyError: {pool} = {listing}({key})")
    return pool


def _accept(w: Writer, plan: OfferPlan, level: int, item: str, filters: Filters) -> None:
    """Goes on to the next try unless this candidate is a legal choice."""
    choice = plan.offered.choices[level]
    if choice.candidates.type.element.optional or any(f.op == "compact" for f in filters):
        w.emit(f"if {item} is None: continue")
    for narrowing in filters:
        if narrowing.op == "where":
            w.names[narrowing.data] = item
            w.emit(f"if not {w.value(narrowing.args[1])}: continue")
    w.names[choice.local] = item
    if plan.has_twins(level):
        twins = w.unit.constant(w.unit.layout.twins)
        with w.block(f"if {item} in {twins} and len(at[where[{item}]]) > 1"):
            w.emit(f"if {item} not in {plan.distinct(w, level)}: continue")
    plan.require(w, level + 1, "continue")


def write_draw(w: Writer, plan: OfferPlan, moves: Code) -> None:
    plan.require(w, 0, "return None")
    choices = plan.offered.choices
    if not choices:
        w.emit(f"return {plan.answer(w)}")
    elif len(choices) == 1 and not choices[0].sizes:
        _draw_without_replacement(w, plan)
    else:
        if len(choices) == 1:
            _try_sets(w, plan)
        elif not any(choice.sizes for choice in choices):
            _try_combinations(w, plan)
        write_draw_from_list(w, plan, moves)


def _draw_without_replacement(w: Writer, plan: OfferPlan) -> None:
    """Goes through the candidates in random order, so none is tested twice and none is listed."""
    choice = plan.offered.choices[0]
    source, filters = _peeled(w, choice.candidates)
    pool = w.store(_pool(w, source))
    left, index, item = w.store(f"len({pool})"), w.store("None"), w.fresh()
    before = w.cost
    with w.block(f"while {left}"):
        start = len(w.lines)
        with w.block(f"if {index} is not None"):
            w.emit(f"{left} -= 1")
            w.emit(f"if not {left}: break")
            w.emit(f"if len({pool}) > {left} and type({pool}) is tuple: {pool} = list({pool})")
            w.emit(f"{pool}[{index}] = {pool}[{left}]")
        w.emit(f"{index} = int(t.random() * {left})")
        w.emit(f"{item} = {pool}[{index}]")
        _accept(w, plan, 0, item, filters)
        w.emit(f"return {plan.answer(w)}")
        w.count_rounds(start, before, longest(source, w.unit.layout), choice.at)


def _try_combinations(w: Writer, plan: OfferPlan) -> None:
    layout = w.unit.layout
    peeled = [_peeled(w, choice.candidates) for choice in plan.offered.choices]
    dependent = [not set(plan.locals).isdisjoint(free_locals(source)) for source, _ in peeled]
    widths = [longest(source, layout) for source, _ in peeled]
    if any(
        later and (width or _WIDEST_PADDING + 1) > _WIDEST_PADDING
        for later, width in zip(dependent, widths, strict=True)
    ):
        return
    # Only the first list is sure to be worked out when the moves are listed, too.
    pools = [_pool(w, peeled[0][0])]
    w.emit(f"if not {pools[0]}: return None")
    random = w.store("t.random")
    with w.block(f"for {w.fresh()} in {w.unit.constant(range(_TRIES))}"):
        for level, (source, filters) in enumerate(peeled):
            pool = _pool(w, source) if level else pools[0]
            index = w.store(
                f"int({random}() * {widths[level] if dependent[level] else f'len({pool})'})"
            )
            if level:
                w.emit(f"if {index} >= len({pool}): continue")
            _accept(w, plan, level, w.store(f"{pool}[{index}]"), filters)
        w.emit(f"return {plan.answer(w)}")


def _try_sets(w: Writer, plan: OfferPlan) -> None:
    choice = plan.offered.choices[0]
    assert choice.sizes is not None
    candidates = w.unit.rewrite(choice.candidates)
    if candidates.type.element.optional or not has_no_repeats(candidates):
        return
    pool, (least, most) = w.atom(candidates), map(w.atom, choice.sizes)
    with w.block(f"for {w.fresh()} in {w.unit.constant(range(_SET_TRIES))}"):
        chosen = w.names[choice.local] = w.store(f"random_set(t, {pool}, {least}, {most})")
        w.emit(f"if {chosen} is None: return None")
        if plan.has_twins(0):
            with w.block(f"if not {w.unit.constant(w.unit.layout.twins)}.isdisjoint({chosen})"):
                with w.knowing({candidates: pool}):
                    w.emit(f"{chosen} = as_listed({plan.distinct(w, 0)}, {chosen})")
                w.emit(f"if {chosen} is None: continue")
        plan.require(w, 1, "continue")
        w.emit(f"return {plan.answer(w)}")

"""Writes the commonest changes out in a playout, where nobody observes and a call would be dear."""

from rulekit.compiler.facts import is_library_call, longest
from rulekit.compiler.writer import Writer
from rulekit.engine.occupancy import cell_bits
from rulekit.language.checked import Effect, Expr
from rulekit.model import types


def write(w: Writer, effect: Effect) -> bool:
    """Says whether it has dealt with the effect."""
    if effect.name == "roll":
        _roll(w, effect)
        return True
    if effect.name != "move" or effect.args[1].type.optional:
        return False
    pieces = w.unit.rewrite(effect.args[0])
    if is_library_call(pieces) in ("top", "last") and pieces.args[0].op == "contents":
        return _move_top(w, effect, pieces.args[0].args[0], whole=False)
    if pieces.op == "contents":
        return _move_top(w, effect, pieces.args[0], whole=True)
    if pieces.type != types.PIECE or w.unit.uses_masks:
        return False
    piece, target = w.store(w.value(pieces)), w.store(w.value(effect.args[1]))
    origin = w.store(f"where[{piece}]")
    pile = w.store(f"[*at[{origin}]]")
    w.emit(f"{pile}.remove({piece}); at[{origin}] = tuple({pile})")
    w.emit(f"at[{target}] += ({piece},); where[{piece}] = {target}")
    _turn_down(w, piece)
    return True


def _turn_down(w: Writer, piece: str) -> None:
    if w.unit.reveals:
        w.emit(f"if t.face_up: t.face_up -= set(({piece},))")


def _move_top(w: Writer, effect: Effect, source: Expr, whole: bool) -> bool:
    """For a `whole` place too, which most often holds one piece."""
    if source.type.optional:
        return False
    origin, target = w.store(w.value(source)), w.store(w.value(effect.args[1]))
    pile = w.store(f"at[{origin}]")
    with w.block(f"if len({pile}) == 1" if whole else f"if {pile}"):
        piece = w.store(f"{pile}[-1]")
        w.emit(f"at[{origin}] = {'()' if whole else f'{pile}[:-1]'}")
        _update_masks(w, source, origin, piece, "()" if whole else f"at[{origin}]")
        under = w.store(f"at[{target}]")
        w.emit(f"at[{target}] = {under} + ({piece},); where[{piece}] = {target}")
        _update_masks(w, effect.args[1], target, piece, under)
        _turn_down(w, piece)
    if whole:
        w.emit(f"elif {pile}: move(t, {pile}, {target})", effect.at)
    return True


def _roll(w: Writer, effect: Effect) -> None:
    """Only a test rigs dice, and a test is no playout."""
    layout, dice, die = w.unit.layout, w.atom(effect.args[0]), w.fresh()
    every = w.unit.shared("sides", lambda: [piece.type.sides for piece in layout.pieces])
    with w.loop(die, dice, longest(w.unit.rewrite(effect.args[0]), layout), effect.at):
        sides = w.store(f"{every}[{die}] or roll(t, ({die},))", effect.at)
        w.emit(f"t.values[{die}] = {sides}[floor(random() * len({sides}))]")


def _update_masks(w: Writer, place: Expr, name: str, piece: str, under: str) -> None:
    """A piece has come onto, or gone from, the pile `under` it."""
    layout, groups = w.unit.layout, place.type.members
    if not w.unit.uses_masks or (groups and layout.boards.keys().isdisjoint(groups)):
        return
    # A piece that nobody owns flips a spare mask, which saves a test.
    slots = w.unit.shared("mask slots", lambda: [-2 if o is None else o for o in layout.own_owners])
    bit = w.store(f"{w.unit.constant(cell_bits(layout))}[{name}]")
    w.emit(f"owned[{slots}[{piece}]] ^= {bit}")
    w.emit(
        f"owned[{'-1' if under == '()' else f'{slots}[{under}[-1]] if {under} else -1'}] ^= {bit}"
    )

"""Writes the commonest changes out in a playout, where nobody observes and a call would be dear."""

from rulekit.compiler.facts import is_library_call
from rulekit.compiler.writer import Writer
from rulekit.engine.occupancy import cell_bits
from rulekit.language.checked import Effect, Expr


def write(w: Writer, effect: Effect) -> bool:
    """Says whether it has dealt with the effect."""
    if effect.name != "move" or w.unit.reveals or effect.args[1].type.optional:
        return False
    pieces = w.unit.rewrite(effect.args[0])
    if is_library_call(pieces) in ("top", "last") and pieces.args[0].op == "contents":
        source, only_one = pieces.args[0].args[0], False
    elif pieces.op == "contents":
        source, only_one = pieces.args[0], True
    else:
        return False
    if source.type.optional:
        return False
    origin, target = w.store(w.value(source)), w.store(w.value(effect.args[1]))
    pile = w.store(f"at[{origin}]")
    with w.block(f"if len({pile}) == 1" if only_one else f"if {pile}"):
        piece = w.store(f"{pile}[-1]")
        w.emit(f"at[{origin}] = {'()' if only_one else f'{pile}[:-1]'}")
        _update_masks(w, source, origin, piece, "()" if only_one else f"at[{origin}]")
        under = w.store(f"at[{target}]")
        w.emit(f"at[{target}] = {under} + ({piece},)")
        w.emit(f"where[{piece}] = {target}")
        _update_masks(w, effect.args[1], target, piece, under)
    if only_one:
        w.emit(f"elif {pile}: move(t, {pile}, {target})", effect.at)
    return True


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

"""Lowers the statements that tell a part of a secret, for an observer or a bot to hear."""

from collections.abc import Callable

from rulekit.compiler.effects import held, typed_parts
from rulekit.compiler.facts import binders, can_fail, free_locals
from rulekit.compiler.nodes import Template
from rulekit.compiler.picking import is_public
from rulekit.compiler.writer import Writer
from rulekit.language.checked.statements import Hint, ShowVariable
from rulekit.language.checked.values import Each, Expr, constant
from rulekit.language.syntax.parser import Syntax
from rulekit.model.types import PIECES, TEXT, list_of


def _question(hint: Hint) -> list[Expr]:
    """The key as it is written, with the values that do not depend on the piece filled in."""
    written, own = hint.written, {hint.element, *binders(hint.key)}
    spots = [
        (part.at.start, -part.at.end, part)
        for part in hint.key.walk()
        if isinstance(part.at, Syntax) and part.at.scalar is written.scalar
        if written.start <= part.at.start and part.at.end <= written.end
    ]
    changing = [(start, -end) for start, end, part in spots if own & free_locals(part)]
    parts, done = list[Expr](), written.start
    for start, end, part in sorted(spots, key=lambda spot: spot[:2]):
        covers = any(start <= first and last <= -end for first, last in changing)
        if start >= done and not covers and not can_fail(part):
            parts += [constant(written.scalar.text[done:start], TEXT, written), part]
            done = -end
    return [*parts, constant(written.scalar.text[done : written.end], TEXT, written)]


def _hint(w: Writer, hint: Hint) -> None:
    at, kind = hint.at, w.unit.constant(hint.key.type)
    with w.observing():
        pieces = w.named(w.atom(hint.pieces), hint.pieces)
        likes = Template(PIECES, at, "fronts_like(t, {})", (pieces,))
        fronts = w.named(w.atom(likes), likes)
        keys = w.value(Each(list_of(hint.key.type), at, fronts, hint.element, hint.key))
        answers = f"answers_by_piece(t, {w.value(fronts)}, {keys}, {kind})"
        told = [
            w.value(pieces),
            w.value(hint.audience),
            answers,
            kind,
            typed_parts(w, _question(hint)),
        ]
        arguments = w.store(f"t, {', '.join(told)}, {not is_public(hint.audience)}")
    w.emit(f"if t.observer: t.observer.hinted(*{arguments})", at)
    _heed(w, hint)


def _heed(w: Writer, hint: Hint) -> None:
    """Only a bot's own play keeps hints on the table, so other play is not charged for this."""
    before = w.cost
    with w.block("if t.hinted"):
        pieces = w.named(w.atom(hint.pieces), hint.pieces)
        likes = Template(PIECES, hint.at, "fronts_behind(t, {})", (pieces,))
        fronts = w.named(w.atom(likes), likes)
        keys = w.value(Each(list_of(hint.key.type), hint.at, fronts, hint.element, hint.key))
        told = [w.value(pieces), w.value(hint.audience), w.value(fronts), keys]
        w.emit(f"heed_hint(t, {', '.join(told)})", hint.at)
    w.cost = before


def _show_variable(w: Writer, show: ShowVariable) -> None:
    with w.observing():
        told = held(w, show.variable, w.atom(show.holder) if show.holder else "0")
        if show.manner == "hide":
            w.emit(f"t.observer.hid_variable(t, {told})", show.at)
            return
        seats = w.value(show.audience) if show.audience else None
        quiet = not all(is_public(part) for part in (show.audience, show.holder) if part)
        w.emit(f"t.observer.showed_variable(t, {told}, {seats}, {quiet})", show.at)


WRITERS: dict[type, Callable[..., object]] = {Hint: _hint, ShowVariable: _show_variable}

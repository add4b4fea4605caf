"""Finds what someone must be able to see in order to work a value out for themselves.

It goes by the rules alone, so a piece that is turned up in a hidden zone still counts as hidden.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulekit.language.checked import values as v
from rulekit.language.checked.values import Definition, Expr, Local
from rulekit.model.layout import Layout

# A local whose pieces have to be in sight, or a part of a rule that reads some other secret.
Need = Local | Expr
Needs = frozenset[Need]
_NONE: Needs = frozenset()
# These pick or count by position, and so look at no front.
_BLIND = ("count", "any", "first", "last", "top", "pieces", "flatten", "reversed", "slice")
_COMPARING = (v.Equal, v.In, v.Without, v.Order, v.Rank)
_LONGEST_TRAIL = 20


class _Known(NamedTuple):
    """`cover` is what it takes besides to look at the fronts of the value's pieces.

    Pieces `from_the_box` have fronts that all know, and it is their whereabouts that are covered.
    """

    needs: Needs = _NONE
    cover: Needs = _NONE
    from_the_box: bool = False
    is_viewer: bool = False


_Locals = Mapping[Local, _Known]


def needs_of(
    layout: Layout, values: Iterable[Expr], held: Iterable[Local] = (), viewer: Local | None = None
) -> Needs:
    """The pieces in the `held` locals may be in sight or not. Without a `viewer`, it is anyone."""
    if not layout.has_secrets:
        return _NONE
    known = {local: _Known(cover=frozenset([local])) for local in held}
    if viewer:
        known[viewer] = _Known(is_viewer=True)
    reader = _Reader(layout, known)
    return _NONE.union(*(reader.read(value, {}).needs for value in values))


def _together(parts: list[_Known]) -> _Known:
    covered = [part for part in parts if part.cover]
    return _Known(
        _NONE.union(*(part.needs for part in parts)),
        _NONE.union(*(part.cover for part in covered)),
        bool(covered) and all(part.from_the_box for part in covered),
    )


class _Reader:
    def __init__(self, layout: Layout, outer: dict[Local, _Known]) -> None:
        self._layout, self._outer = layout, outer
        self._results: dict[tuple[Definition, tuple[_Known, ...]], _Known] = {}
        self._trail = 0
        kinds = layout.piece_types.values()
        self._some_hide = any(kind.seen_by not in (None, "everyone") for kind in kinds)
        self._hidden = {p.group: p.seen_by for p in layout.places if p.seen_by != "everyone"}

    def read(self, expr: Expr, inner: _Locals) -> _Known:
        found = self._read(expr, inner)
        if expr.type.innermost.kind == "piece":
            return found
        return _Known(found.needs, is_viewer=found.is_viewer)

    def _read(self, expr: Expr, inner: _Locals) -> _Known:
        match expr:
            case v.Read(local=local):
                return inner.get(local) or self._handed(local, expr)
            case v.Iteration():
                source = self.read(expr.source, inner)
                body = self.read(expr.body, {**inner, expr.element: source})
                if isinstance(expr, v.Keyed) and expr.function.plugin:
                    return _Known(frozenset([expr]))
                compares = isinstance(expr, v.Reach) or (
                    isinstance(expr, v.Keyed) and expr.function.name != "each"
                )
                both = _together([source, body])
                return both._replace(needs=both.needs | (body.cover if compares else _NONE))
            case v.Let():
                for local, value in zip(expr.locals, expr.values, strict=True):
                    inner = {**inner, local: self.read(value, inner)}
                return self.read(expr.body, inner)
            case v.Define() | v.Recursion():
                return self._defined(expr, tuple(self.read(part, inner) for part in expr.arguments))
            case v.Can() | v.Supposing() | v.Fingerprint():
                return _Known(frozenset([expr]))
            case v.Needed():
                return self.read(expr.operand, inner)
            case v.PiecesIn() | v.Lookup(what="contents"):
                places = expr.parts[0]
                return _Known(self.read(places, inner).needs, self._cover(places, inner))
        parts = [self.read(part, inner) for part in expr.parts]
        return self._operation(expr, parts, inner)

    def _operation(self, expr: Expr, parts: list[_Known], inner: _Locals) -> _Known:
        found, itself = _together(parts), frozenset([expr])
        looking = found._replace(needs=found.needs | found.cover)
        anywhere = itself if self._hidden or self._some_hide else _NONE
        match expr:
            case v.Constant() if expr.type.innermost.kind == "piece":
                return _Known(
                    cover=_NONE if self._are_tokens(expr) else anywhere, from_the_box=True
                )
            case v.Slot():
                return found._replace(is_viewer=bool(expr.holder) and parts[-1].is_viewer)
            case v.VariableOf(variable=variable) | v.FirstValue(variable=variable):
                is_own = variable.seen_by in ("owner", "team") and any(p.is_viewer for p in parts)
                if variable.seen_by != "everyone" and not is_own:
                    return _Known(itself)
                return _Known((looking if found.from_the_box else found).needs, anywhere)
            case v.FixedAttribute(name=name):
                return found if found.from_the_box or self._is_on_backs(name) else looking
            case v.Lookup(what="place" | "piece_owner"):
                return looking if found.from_the_box else found
            case v.Lookup(what="label" | "value"):
                return found if found.from_the_box and not self._layout.dice else looking
            case v.Call(function=function) if function.plugin:
                return _Known(itself)
            case v.Call(function=function) if function.name not in _BLIND:
                if function.reads != "table":
                    return looking
                places = (part for part in expr.parts if part.type.innermost.kind == "place")
                needs = looking.needs.union(*(self._cover(part, inner) for part in places))
                return _Known(needs, anywhere)
        return looking if isinstance(expr, _COMPARING) else found

    def _handed(self, local: Local, at: Expr) -> _Known:
        """A value from outside the rule, which is as secret as all that it may have come from."""
        if local not in self._outer:
            if self._trail >= _LONGEST_TRAIL:
                return _Known(frozenset([at]))
            self._outer[local] = _Known()
            self._trail += 1
            sources = [local.origin] if local.origin else local.passed
            found = _together([self.read(source, {}) for source in sources])
            self._trail -= 1
            # Where it came from is no place to point at, and a piece may have moved since.
            self._outer[local] = _Known(frozenset([at] if found.needs else []), frozenset([at]))
        return self._outer[local]

    def _defined(self, use: v.Define | v.Recursion, arguments: tuple[_Known, ...]) -> _Known:
        key = use.definition, arguments
        if key not in self._results:
            given = _together(list(arguments))
            if isinstance(use, v.Recursion):
                return _Known(given.needs | given.cover, frozenset([use]))
            own = dict(zip(use.definition.parameters, arguments, strict=False))
            self._results[key] = self.read(use.definition.body, own)
        return self._results[key]

    def _cover(self, places: Expr, inner: _Locals) -> Needs:
        groups = places.type.innermost.members or self._hidden
        sights = {self._hidden[group] for group in groups if group in self._hidden}
        if self._are_viewers(places, inner):
            sights -= {"owner", "team"}
        return frozenset([places] if sights or self._some_hide else [])

    def _are_viewers(self, places: Expr, inner: _Locals) -> bool:
        while isinstance(places, v.Needed | v.Lone | v.Index):
            places = places.parts[0]
        return isinstance(places, v.FixedAttribute) and self.read(places.subject, inner).is_viewer

    def _is_on_backs(self, attribute: str) -> bool:
        kinds = [kind for kind in self._layout.piece_types.values() if attribute in kind.attributes]
        if not kinds:
            return attribute in ("type", "owner")
        return all(attribute in kind.back or kind.seen_by == "everyone" for kind in kinds)

    def _are_tokens(self, pieces: v.Constant) -> bool:
        """Whether their backs tell all that their fronts do."""
        layout, pending, backs = self._layout, [pieces.value], set()
        while pending:
            if isinstance(value := pending.pop(), tuple):
                pending += value
            elif value is not None:
                backs.add(layout.backs[value])
        alike = [piece for piece, back in enumerate(layout.backs) if back in backs]
        return layout.dice.isdisjoint(alike) and len({layout.fronts[p] for p in alike}) <= len(
            backs
        )

"""What annotations mean to the translator."""

import ast
import types
import typing
from collections import ChainMap, abc
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from rulekit.native.dialect import Record
from rulekit.native.values import BLANK, Type, join

# An "open" annotation takes the type of what it is given: a TypeVar, or a union of unlike types.
Kind = Literal["word", "float", "open", "fixed", "record", "outside", "never"]
Bindings = dict[object, Type]
_READ_ONLY = (abc.Sequence, abc.Collection)
_STREAMS = (abc.Iterable, abc.Iterator, abc.Generator)
_DEEPEST = 12


class Hint(NamedTuple):
    kind: Kind
    depth: int = 0
    holes: int = 0
    origin: Any = None  # The TypeVar or the class.
    growable: bool = False
    stream: bool = False

    @property
    def is_data(self) -> bool:
        return self.kind in ("word", "float", "open")

    def type(self, bindings: Bindings) -> Type:
        if self.kind != "open":
            return Type("float" if self.kind == "float" else "word", self.depth, self.holes)
        base, depth, holes = bindings.get(self.origin, BLANK)
        return Type(base, depth + self.depth, holes << self.depth | self.holes)

    def bind(self, given: Type, bindings: Bindings) -> None:
        if self.kind == "open" and self.origin is not None:
            inner = Type(given.base, max(given.depth - self.depth, 0), given.holes >> self.depth)
            bindings[self.origin] = join(bindings.get(self.origin, BLANK), inner)


def read_hint(annotation: Any, names: Mapping[str, Any], level: int = 0) -> Hint:
    """Reads an annotation, which may be an object, a string or a syntax tree."""
    if annotation is int or annotation is Any or level > _DEEPEST:
        return Hint("word")
    if isinstance(annotation, ast.Name):
        return _named(annotation.id, names, level)
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str | ast.expr):
        try:
            return read_hint(_evaluated(annotation, names), names, level + 1)
        except NameError:  # A class that is imported for the type checker alone.
            outside = isinstance(annotation, str) and annotation.startswith("Outside[")
            return Hint("outside" if outside else "fixed")
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated and "outside" in inner[1:]:
        return Hint("outside")
    if origin in (typing.Annotated, typing.Final):
        return read_hint(inner[0], names, level)
    if origin in (typing.Union, types.UnionType):
        return _union(inner, names, level)
    if origin is Literal:
        return _union(tuple(map(type, inner)), names, level)
    if origin in (list, *_READ_ONLY, *_STREAMS):
        item = read_hint(inner[0] if inner else Any, names, level + 1)
        return item._replace(
            depth=item.depth + 1,
            holes=item.holes << 1,
            growable=item.growable or origin is list,
            stream=origin in _STREAMS,
        )
    if alias := getattr(annotation, "__supertype__", getattr(annotation, "__value__", None)):
        return read_hint(alias, names, level + 1)
    return _plain(annotation)


def _named(name: str, names: Mapping[str, Any], level: int) -> Hint:
    """Most annotations are one name, and need no compiling."""
    try:
        return read_hint(names[name], names, level + 1)
    except KeyError:
        return read_hint(name, names, level)


def _evaluated(annotation: str | ast.expr, names: Mapping[str, Any]) -> Any:
    # CPython never evaluates the annotation of a local, so its names need not be imported.
    visible = ChainMap(typing.cast(dict[str, Any], names), vars(abc), vars(typing))
    if isinstance(annotation, str):
        return eval(annotation, {}, visible)
    return eval(compile(ast.Expression(annotation), "<annotation>", "eval"), {}, visible)


def _plain(annotation: Any) -> Hint:
    if annotation is None or annotation is types.NoneType:
        return Hint("word", holes=1)
    if annotation in (typing.NoReturn, typing.Never):
        return Hint("never")
    if isinstance(annotation, typing.TypeVar):
        return Hint("open", origin=annotation)
    if annotation is object:
        return Hint("open")
    if annotation is float:
        return Hint("float")
    if isinstance(annotation, type) and issubclass(annotation, int):
        return Hint("word", origin=annotation)
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return Hint("record", origin=annotation)
    return Hint("fixed")


def _union(members: tuple[Any, ...], names: Mapping[str, Any], level: int) -> Hint:
    hints = [read_hint(one, names, level + 1) for one in members if one is not types.NoneType]
    optional = len(hints) < len(members)
    shapes = {(hint.kind, hint.depth) for hint in hints}
    if not hints or (len(hints) > 1 and shapes == {("word", 0)}):
        united = Hint("word")
    elif shapes == {("word", 0), ("float", 0)}:
        united = Hint("float")
    elif len(shapes) == 1:
        united = hints[0]
    else:
        united = Hint("open", growable=any(hint.growable for hint in hints))
    return united._replace(holes=united.holes | optional)

"""Writes a small library function out where it is called, from the function's own source.

That spares CPython a call, and a generator where the function goes through a filtered list.
"""

import ast
import inspect
import re
from functools import cache
from typing import NamedTuple

from rulekit.compiler.lists import MOST_INLINE, is_streamed, visit_each, visit_until
from rulekit.compiler.writer import Writer
from rulekit.language.checked.values import Expr
from rulekit.runtime.program import Code

_WORD = re.compile(r"(?<![\w.])[A-Za-z_]\w*")


class _Shape(NamedTuple):
    """Source text: assignments, a loop over the parameter `source`, and the result.

    In the loop, `return x` has become `outcome = x` and `break`.
    """

    opening: list[str]
    source: str
    item: str
    turn: list[str]
    result: str
    stops_early: bool


class _Breaking(ast.NodeTransformer):
    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        assert node.value
        return ast.parse(f"outcome = {ast.unparse(node.value)}\nbreak").body


@cache
def _shape_of(function: Code) -> _Shape | None:
    try:
        tree = ast.parse(inspect.getsource(function)).body[0]
    except OSError:
        return None
    assert isinstance(tree, ast.FunctionDef)
    body = tree.body[1:]
    if isinstance(body[0], ast.If) and ast.unparse(body[0].test).startswith("isinstance("):
        body = body[1:]  # What it does for a whole list does not apply to a stream.
    match body:
        case [ast.Return(ast.IfExp() as result)]:
            return _Shape([], "", "", [], ast.unparse(result), False)
        case [*opening, ast.For(ast.Name(item), ast.Name(source), turn), ast.Return(result)]:
            inside = [node for statement in turn for node in ast.walk(statement)]
            stops = any(isinstance(node, ast.Return) for node in inside)
            is_plain = all(isinstance(statement, ast.Assign) for statement in opening)
            if result and is_plain and not (stops and opening):
                text = ast.unparse(_Breaking().visit(ast.Module(turn, [])))
                starts = list(map(ast.unparse, opening))
                return _Shape(starts, source, item, text.splitlines(), ast.unparse(result), stops)
    return None


def _renamed(w: Writer, function: Code, names: dict[str, str], text: str) -> str:
    def rename(found: re.Match[str]) -> str:
        word = found[0]
        if word in function.__code__.co_varnames and word not in names:
            names[word] = w.fresh()
        elif word in function.__globals__ and word not in names:
            return w.unit.constant(function.__globals__[word])
        return names.get(word, word)

    return _WORD.sub(rename, text)


def fused(w: Writer, call: Expr, function: Code, values: dict[str, Expr], blank: str) -> str | None:
    """For a function of one list, and perhaps a `blank`. Gives None if it has no such shape."""
    shape = _shape_of(function) if len(values) == 1 else None
    code = function.__code__
    if shape is None or not {*code.co_varnames[: code.co_argcount]} <= {*values, "blank"}:
        return None
    ((name, items),), names = values.items(), {"blank": blank}
    items = w.unit.rewrite(items)
    if not shape.source:
        names[name] = w.atom(items)
        return f"({_renamed(w, function, names, shape.result)})"
    if not is_streamed(w, items) or (shape.stops_early and w.depth >= MOST_INLINE):
        return None
    for line in shape.opening:
        w.emit(_renamed(w, function, names, line))
    if shape.stops_early:
        names["outcome"] = w.store(_renamed(w, function, names, shape.result), call.type)

    def turn(item: str, leaving: str = "") -> None:
        names[shape.item], names["break"] = item, leaving
        for line in shape.turn:
            w.emit(_renamed(w, function, names, line), call.at)

    (visit_until if shape.stops_early else visit_each)(w, items, turn)
    return names.get("outcome") or _renamed(w, function, names, shape.result)

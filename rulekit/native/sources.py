"""The syntax of functions, and what can be told from it without translating."""

import ast
import builtins
import linecache
from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from rulekit.native.errors import Misfit, Refused
from rulekit.native.hints import Hint, read_hint

_GENERATOR_FLAG = 0x20
_LOOPS = (ast.For, ast.While)
_BRANCHES = (ast.If, *_LOOPS)


def statements_in(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Every statement in source order, but for those inside nested functions."""
    pending = body[::-1]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, _BRANCHES):
            pending += node.orelse[::-1] + node.body[::-1]
        elif isinstance(node, ast.Try):
            pending += node.finalbody[::-1] + node.body[::-1]
        elif isinstance(node, ast.Match):
            pending += [inner for case in node.cases for inner in case.body][::-1]


def names_in(target: ast.expr) -> list[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return [name for item in target.elts for name in names_in(item)]
    return [target.id] if isinstance(target, ast.Name) else []


def assigned_in(body: list[ast.stmt]) -> Counter[str]:
    """How many statements assign each name."""
    names: list[str] = []
    for node in statements_in(body):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                names += names_in(target)
        elif isinstance(node, ast.AugAssign | ast.For) or (
            isinstance(node, ast.AnnAssign) and node.value
        ):
            names += names_in(node.target)
        elif isinstance(node, ast.FunctionDef):
            names.append(node.name)
    return Counter(names)


@lru_cache(maxsize=64)
def _functions_in(source: str) -> dict[tuple[str, int], ast.FunctionDef]:
    """By name and first line, decorators included, as code objects count it."""
    found = {}
    bodies = [ast.parse(source).body]
    for body in bodies:
        for node in statements_in(body):
            if isinstance(node, ast.FunctionDef):
                first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                found[node.name, first] = node
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                bodies.append(node.body)
    return found


class Definition:
    """A function's tree and signature, and the names that it can see outside."""

    def __init__(self, tree: ast.FunctionDef, code: CodeType, names: Mapping[str, Any]) -> None:
        self.tree, self.code, self.names = tree, code, names
        self.defaults: tuple[Any, ...] = ()
        self.is_generator = bool(code.co_flags & _GENERATOR_FLAG)
        self.size = len(code.co_code)
        self.body = tree.body[1:] if ast.get_docstring(tree, clean=False) else tree.body
        self.assignments = assigned_in(self.body)
        self.annotations: dict[str, ast.expr] = {}
        self.shared: set[str] = set()  # Locals that a nested function assigns.
        self.parameters = self._parameters()
        self.result = read_hint(tree.returns, names)
        self.locals = {*self.parameters, *self.assignments}
        self._nested: dict[ast.FunctionDef, Definition] = {}
        self._inner_code = {
            (inner.co_name, inner.co_firstlineno): inner
            for inner in code.co_consts
            if isinstance(inner, CodeType)
        }
        self.has_loops = bool(self._inner_code)
        self._read_declarations()

    def _parameters(self) -> dict[str, Hint]:
        arguments = self.tree.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs:
            raise self.refusal(self.tree, "parameters must be positional")
        if self.tree.returns is None:
            raise self.refusal(self.tree, "the result needs an annotation")
        hints = {}
        for parameter in arguments.posonlyargs + arguments.args:
            if parameter.annotation:
                hints[parameter.arg] = read_hint(parameter.annotation, self.names)
            elif parameter.arg == "self":
                hints["self"] = Hint("fixed")
            else:
                raise self.refusal(self.tree, f"`{parameter.arg}` needs an annotation")
        return hints

    def _read_declarations(self) -> None:
        for node in statements_in(self.body):
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                self.annotations.setdefault(node.target.id, node.annotation)
                self.locals.add(node.target.id)
            elif isinstance(node, _LOOPS):
                self.has_loops = True
            elif isinstance(node, ast.Nonlocal):
                self.locals.difference_update(node.names)
                self.shared.update(node.names)
            elif isinstance(node, ast.FunctionDef):
                self.shared |= self.nested(node).shared

    def nested(self, tree: ast.FunctionDef) -> "Definition":
        if tree not in self._nested:
            if tree.decorator_list or tree.args.defaults:
                raise self.refusal(tree, "a nested function takes no decorators or defaults")
            # CPython leaves out the code of a function that it sees to be unreachable.
            code = self._inner_code.get((tree.name, tree.lineno), self.code)
            self._nested[tree] = Definition(tree, code, self.names)
        return self._nested[tree]

    def refusal(self, node: ast.stmt | ast.expr, cause: object) -> Refused:
        text = ast.unparse(node).partition("\n")[0][:80]
        place = f"{self.code.co_filename}:{node.lineno}"
        return Refused(f"{place}: in {self.tree.name}: {cause}: {text}")


def read_definition(function: FunctionType) -> Definition:
    code = function.__code__
    source = vars(function).get("dialect_source") or "".join(
        linecache.getlines(code.co_filename, function.__globals__)
    )
    tree = _functions_in(source).get((code.co_name, code.co_firstlineno))
    if tree is None:
        raise Misfit(f"`{function.__name__}` has no source that starts with `def`")
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    enclosed = {name: cell.cell_contents for name, cell in cells}
    definition = Definition(tree, code, ChainMap(enclosed, function.__globals__, vars(builtins)))
    definition.defaults = function.__defaults__ or ()
    return definition

"""Modules keep out of each other's private parts, and their imports form no circle."""

import ast
from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Documented by Python, in spite of the underscore.
PUBLIC_ANYWHERE = {"_replace", "_asdict", "_exit"}
OPENPYXL_INTERNALS = {
    "rulekit.reader.sheets.workbook": {
        "_cell_styles",
        "_date_formats",
        "_fonts",
        "_get_source",
        "_shared_strings",
        "_timedelta_formats",
    }
}


@cache
def modules() -> dict[str, list[ast.AST]]:
    """Every node of each module. A package is named with its `__init__`."""
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): nodes_of(path.read_text("utf-8"))
        for path in sorted((ROOT / "rulekit").rglob("*.py"))
    }


def nodes_of(source: str) -> list[ast.AST]:
    return list(ast.walk(ast.parse(source)))


def is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__") and name not in PUBLIC_ANYWHERE


def defined_names(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store())
            ):
                yield name


def foreign_privates(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    own = set(defined_names(nodes))
    for node in nodes:
        if isinstance(node, ast.Attribute) and is_private(node.attr) and node.attr not in own:
            yield node.lineno, node.attr
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.lineno, each.name) for each in node.names if is_private(each.name))


def module_called(name: str) -> str | None:
    return next((each for each in (name, f"{name}.__init__") if each in modules()), None)


def imports_of(module: str) -> Iterator[str | None]:
    """Wherever they stand. In a module that imports by name, any module's name counts."""
    nodes = modules()[module]
    by_name = any(
        getattr(node.func, "id", getattr(node.func, "attr", "")) in ("import_module", "__import__")
        for node in nodes
        if isinstance(node, ast.Call)
    )
    for node in nodes:
        match node:
            case ast.Import(names=names):
                yield from (module_called(each.name) for each in names)
            case ast.ImportFrom(module=source, names=names, level=level):
                home = resolve_name("." * level + (source or ""), module.rpartition(".")[0])
                for each in names:
                    yield module_called(f"{home}.{each.name}") or module_called(home)
            case ast.Constant(value=str(text)) if by_name and text.startswith("rulekit."):
                yield module_called(text)


def test_no_module_uses_the_private_parts_of_another() -> None:
    found = [
        f"{module}, line {line}: {name}"
        for module, nodes in modules().items()
        for line, name in foreign_privates(nodes)
        if name not in OPENPYXL_INTERNALS.get(module, ())
    ]
    assert found == []


@pytest.mark.parametrize("source", ["state._table", "state._table = 1", "from a import _table"])
def test_a_foreign_private_is_noticed(source: str) -> None:
    assert list(foreign_privates(nodes_of(source))) == [(1, "_table")]


def test_imports_form_no_circle() -> None:
    order: TopologicalSorter[str] = TopologicalSorter()
    for module in modules():
        imported = {each for each in imports_of(module) if each}
        order.add(module, *sorted(imported - {module}))
    try:
        order.prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))

"""Runs the games under games/, whose own `tests` are programs that pin what the language means."""

from functools import cache
from pathlib import Path

import pytest

from rulekit.api.examples import ExampleRunner, examples_of
from rulekit.api.loader import open_files
from rulekit.language.checker.calls import FORMS
from rulekit.model.diagnostics import Report
from rulekit.runtime.library import FUNCTIONS

GAMES = sorted((Path(__file__).parent / "games").glob("*.yaml"))


@cache
def files_of(path):
    report = Report()
    files = open_files(path, report)
    assert not report.diagnostics
    return files


@cache
def runner_of(path, optimise):
    return ExampleRunner(files_of(path), optimise=optimise)


@pytest.mark.parametrize(
    ("path", "example"),
    [
        pytest.param(path, example, id=f"{path.stem}: {example.name}")
        for path in GAMES
        for example in examples_of(files_of(path))
    ],
)
def test_program(path, example):
    for optimise in (True, False):
        failures = runner_of(path, optimise).run(example)
        assert not failures, "\n\n".join(map(str, failures))


@pytest.mark.parametrize("name", [*FORMS, *(function.name for function in FUNCTIONS)])
def test_some_program_calls_each_function(name):
    assert any(f" {name}(" in path.read_text(encoding="utf-8") for path in GAMES)

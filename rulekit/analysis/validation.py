"""Validates one game, from reading its files to playing it."""

from rulekit.analysis.findings import Findings
from rulekit.analysis.static import Survey
from rulekit.api.examples import ExampleRunner, examples_of
from rulekit.api.loading import GameSource, open_files
from rulekit.model.diagnostics import Diagnostic, Report, RuleError


def validate_game(
    game_source: GameSource, playouts: int | None = None, allow_code: bool = False
) -> list[Diagnostic]:
    report = Report()
    try:
        files = open_files(game_source, report)
    except RuleError as error:
        return list(error.diagnostics)
    findings, runner = Findings(), ExampleRunner(files, allow_code)
    survey = Survey(runner, findings)
    for example in examples_of(files):
        findings.add(runner.run(example))
    if not findings.failed:
        findings.add(survey.unused())
    return findings.diagnostics(survey.tried)

"""Validates one game, from reading its files to playing it."""

import os
from collections.abc import Sequence
from functools import partial

from rulekit.analysis.findings import Findings, for_the_author
from rulekit.analysis.looks import look_faults
from rulekit.analysis.plugin_checks import plugin_checks
from rulekit.analysis.settings import Setting
from rulekit.analysis.survey import Survey
from rulekit.analysis.telling_asks import telling_asks
from rulekit.api.examples import ExampleRunner, examples_of
from rulekit.api.game import Game
from rulekit.api.loader import GameSource, open_files
from rulekit.model.diagnostics import Diagnostic, Report, RuleError
from rulekit.system.shell import command_line


def validate_game(
    game_source: GameSource,
    playouts: int | None = None,
    allow_code: bool = False,
) -> list[Diagnostic]:
    """Every fault found, once each. Raises UsageError for a name that is no game or path.

    `playouts` is the number of games in each setting, and None keeps to a budget of moves.
    """
    report = Report()
    try:
        files = open_files(game_source, report)
    except RuleError as error:
        return list(error.diagnostics)
    # Optimising pays only if games are played.
    findings, runner = Findings(), ExampleRunner(files, allow_code, optimise=playouts != 0)
    survey = Survey(runner, findings)
    survey.compile(list(survey.sound)[: 1 if playouts == 0 else None])
    for example in examples_of(files):
        findings.add(runner.run(example))
    # A rule or test with a mistake in it may be the one that uses a name.
    if not findings.failed:
        findings.add(survey.unused() + survey.blank_steps())
    for setting, rulebook in survey.sound.items():
        findings.add(telling_asks(rulebook.checked(setting.players).rules), setting)
    for rulebook in dict.fromkeys(survey.sound.values()):
        settings = [setting for setting, own in survey.sound.items() if own is rulebook]
        if settings[0].players == rulebook.players[0]:
            findings.add(plugin_checks(Game(rulebook)), *settings)
            findings.add(look_faults(Game(rulebook), settings[-1].players), *settings)
    if playouts != 0 and survey.sound:
        from rulekit.analysis.playtest import Playtest  # Only now, so that a quick check is quick.

        name = os.fspath(game_source)
        words = [f"./{name}" if name.startswith("-") else name, *["--allow-code"] * allow_code]
        command = partial(_command, words, playouts)
        Playtest(survey.sound, runner.reached, findings, command).run(playouts)
    return for_the_author(findings.diagnostics(survey.tried), files)


def _command(game: Sequence[str], playouts: int | None, setting: Setting, seed: int | None) -> str:
    """Without a seed, the fault shows only in the validation as a whole."""
    words = ["validate", *game]
    if seed is None:
        words += ["--playouts", str(playouts)] if playouts else []
    else:
        words += [word for name in setting.variants for word in ("--variant", name)]
        words += [word for pair in setting.options for word in ("--set", "=".join(pair))]
        words += ["--players", str(setting.players), "--seed", str(seed)]
    return command_line(*words)

"""`rulekit compare`"""

import os
import re
import sys
from contextlib import redirect_stdout
from string import ascii_uppercase
from typing import Any

import click

from rulekit.analysis.study.plan import MOST_SIDES, Side
from rulekit.api.loader import open_files
from rulekit.cli.common import allow_code_option, set_option, variant_option
from rulekit.cli.study import Rules, Study
from rulekit.cli.study_options import study_options, sweep_option, swept
from rulekit.model.diagnostics import Report, UsageError


@click.command("compare")
@click.argument("sides", nargs=-1, required=True, metavar="A [B]...")
@sweep_option
@variant_option
@set_option
@allow_code_option
@study_options()
def command(
    sides: tuple[str, ...],
    sweep: str | None,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    allow_code: bool,
    **options: Any,
) -> None:
    """Play sets of rules on the same seeds, and say which differences are real.

    A side is a game's name, file or folder, and then any number of +VARIANT or +NAME=VALUE,
    as in my-game+rounds=2 or my-game+Hex.cost=6. Each is compared with the first.
    --variant and --set apply to all.
    """
    study = Study(**options)
    shared = Rules("", variants, settings, allow_code)
    rules = [_side(text, shared) for text in sides]
    tags = list(ascii_uppercase) if sweep is None else swept(sweep)
    if sweep is not None:
        if len(rules) > 1:
            raise UsageError("--sweep makes the sides from one game, so name only one.")
        rules = [rules[0]._replace(settings=(*rules[0].settings, tag)) for tag in tags]
    if not 2 <= len(rules) <= MOST_SIDES:
        raise UsageError(
            f"compare takes from 2 to {MOST_SIDES} sides: name them, or name one and add --sweep."
        )
    with redirect_stdout(sys.stderr):
        labels = [side.label(side.source) for side in rules]
        plan = study.plan(tuple(map(Side.of, tags, labels, [side.load() for side in rules])))
    study.carry_out(plan, rules)


def _side(text: str, shared: Rules) -> Rules:
    """A path may have a + of its own, so the longest beginning that exists is the game."""
    parts = text.split("+")
    ends = range(len(parts), 1, -1)
    end = next((end for end in ends if os.path.lexists("+".join(parts[:end]))), 1)
    # A + may also begin a label or a number, as in game++2.count=4 or game+Hex.bonus=+1.
    changes = re.findall(r"\+(\+?(?:[^+=]|=\+?)*)", "+".join(["", *parts[end:]]))
    source = "+".join(parts[:end])
    changes = _with_labels_whole(changes, source)
    return shared._replace(
        source=source,
        variants=(*shared.variants, *(change for change in changes if "=" not in change)),
        settings=(*shared.settings, *(change for change in changes if "=" in change)),
    )


def _with_labels_whole(changes: list[str], source: str) -> list[str]:
    """In game+Sword +1.cost=6, what stands before a cell and is no variant belongs to its label."""
    whole: list[str] = []
    for change in changes:
        while "." in change.rpartition("=")[0] and whole and "=" not in whole[-1]:
            if whole[-1] in open_files(source, Report()).changes:
                break
            change = f"{whole.pop()}+{change}"
        whole.append(change)
    return whole

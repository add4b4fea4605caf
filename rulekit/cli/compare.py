"""`rulekit compare`"""

import os
import re
import sys
from contextlib import redirect_stdout
from itertools import islice
from string import ascii_uppercase
from typing import Any

import click

from rulekit.analysis.study.plan import MOST_SIDES, Side
from rulekit.api.loader import open_files
from rulekit.cli.common import allow_code_option, set_option, variant_option
from rulekit.cli.simulate_common import Rules, Study, study_options
from rulekit.model.diagnostics import Report, UsageError

_RANGE = re.compile(r"(-?\d{1,15})\s*\.\.\s*(-?\d{1,15})")


@click.command("compare")
@click.argument("sides", nargs=-1, required=True, metavar="A [B]...")
@click.option(
    "--sweep",
    metavar="NAME=VALUES",
    help="Compare the values of an option or a cell, as in size=5,7,9 or Hex.cost=3..7.",
)
@variant_option
@set_option
@allow_code_option
@study_options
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
    tags = list(ascii_uppercase) if sweep is None else _swept(sweep)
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


def _swept(sweep: str) -> list[str]:
    name, _, listing = (part.strip() for part in sweep.partition("="))
    values: list[str] = []
    for item in (item.strip() for item in listing.split(",")):
        if not (name and item):
            raise UsageError(f'--sweep takes NAME=1..4 or NAME=a,b,c, not "{sweep}"')
        if found := _RANGE.fullmatch(item):
            first, last = int(found[1]), int(found[2])
            step = 1 if first <= last else -1
            values += map(str, islice(range(first, last + step, step), MOST_SIDES + 1))
        else:
            values.append(item)
    return [f"{name}={value}" for value in dict.fromkeys(values)]

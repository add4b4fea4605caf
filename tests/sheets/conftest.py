"""A game that buys cheap cards from a sheet, and what comes of reading that sheet."""

import re
import shlex
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

import rulekit
from rulekit.analysis import validate_game
from rulekit.cli.app import rulekit as command_line

GAME = """\
rulekit: 1
name: Buy a cheap card
players: 1
zones: {{deck: {{}}, hand: {{per_player: true}}}}
pieces:
  card:
    table: {file}
    start: deck
{keys}
actions:
  buy:
    choose:
      c: {choice}
    do: move c to player.hand
turns: ask P1 to buy
{more}
"""


class Reading(NamedTuple):
    findings: list

    @property
    def pieces(self):
        return rulekit.load("game.yaml").start().view(0)["zones"][0]["pieces"]

    @property
    def deck(self):
        return dict(Counter(piece["label"] for piece in self.pieces))

    @property
    def moves(self):
        return [str(move) for move in rulekit.load("game.yaml").start().moves(0)]

    @property
    def found(self):
        return [(each.severity, each.code, each.line) for each in self.findings]

    @property
    def told(self):
        return "\n".join(map(str, self.findings))

    @property
    def offered(self):
        return re.findall(r"add: (\w+: [{\[].*)", self.told)

    def column(self, name):
        return {piece["label"]: piece["attributes"].get(name) for piece in self.pieces}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEKIT_COMMAND", raising=False)


@pytest.fixture
def read():
    def read(sheet, keys="", choice="deck where cost <= 1", more=""):
        is_workbook = isinstance(sheet, bytes) and sheet.startswith(b"PK")
        file = Path("cards.xlsx" if is_workbook else "cards.csv")
        file.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        keys = "".join(f"    {line}\n" for line in keys.splitlines())
        game = GAME.format(file=file, keys=keys, choice=choice, more=more)
        Path("game.yaml").write_text(game, encoding="utf-8")
        return Reading(validate_game("game.yaml", playouts=0))

    return read


@pytest.fixture
def run():
    def run(command, status=0, typed=""):
        words = shlex.split(command)
        result = CliRunner().invoke(command_line, words, typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run

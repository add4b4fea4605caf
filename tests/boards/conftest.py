"""A game that puts stones on whatever board a test declares."""

from pathlib import Path

import pytest

from rulekit.analysis import validate_game

GAME = """\
rulekit: 1
name: Stones
players: 2
zones: {{supply: {{per_player: true}}, deck: {{}}}}
pieces:
  stone: {{per_player: true, count: 9, start: supply}}
  {pieces}
boards:
  board: {board}
actions:
  put:
    choose:
      site: {choice}
    do: move top(player.supply) to site
turns: |
  repeat 2 times:
    for p in players: ask p to put
{more}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(board, choice="board + edges(board) + corners(board)", pieces="", more="", **sheets):
        text = GAME.format(board=board, choice=choice, pieces=pieces, more=more)
        Path("game.yaml").write_text(text, encoding="utf-8")
        for name, sheet in sheets.items():
            Path(f"{name}.csv").write_text(sheet, encoding="utf-8")
        return "game.yaml"

    return write


@pytest.fixture
def errors(write):
    def errors(*words, **more):
        found = validate_game(write(*words, **more), playouts=0)
        return [each for each in found if each.severity == "error"]

    return errors

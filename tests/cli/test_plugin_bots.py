"""A plugin's bot takes a seat, and is named when it breaks its contract."""

from pathlib import Path

import pytest

import rulekit

PLAY = "play columns.yaml --allow-code --seats human,mine --save game.jsonl"
PLUGIN = """
import rulekit

class Mine:
    def choose(self, turn):
        {}

@rulekit.hookimpl
def rulekit_bots():
    return dict(mine=Mine)
"""


def test_a_plugins_bot_plays(run):
    Path("plugin.py").write_text(PLUGIN.format("return turn.moves[-1]"))
    output = run(PLAY, "1").stdout
    assert "P2 drops (slot 3)" in output
    assert "rulekit resume game.jsonl --allow-code" in output


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "failed: ZeroDivisionError: division by zero (plugin.py, line 6)"),
        ("raise SystemExit", "failed: SystemExit"),
        ("return None", "chose None, which is not one of turn.moves"),
        ("return rulekit.Move('drop', (9,))", 'chose "drop 9"'),
    ],
)
def test_a_faulty_bot_is_named_and_the_game_is_kept(run, body, message):
    Path("plugin.py").write_text(PLUGIN.format(body))
    assert f'the bot "mine" in seat P2 {message}' in run(PLAY, "1", status=1).stderr
    assert rulekit.resume("game.jsonl", allow_code=True).move_count == 1


@pytest.mark.parametrize("spec", ["mine:index=1:slow=2", "mine:slow=2,index=1"])
def test_a_plugins_bot_takes_settings_and_keeps_them_when_resumed(run, spec):
    body = "return turn.moves[self.index]\n    def __init__(self, *, index=0): self.index = index"
    Path("plugin.py").write_text(PLUGIN.format(body))
    assert "P2 drops (slot 2)" in run(PLAY.replace("mine", spec), "1").stdout
    assert run("resume game.jsonl --allow-code", "3").stdout.count("P2 drops (slot 2)") == 2


def test_a_bot_that_cannot_start_is_named_with_its_line(run):
    Path("plugin.py").write_text(PLUGIN.format("pass\n    def __init__(self): 1 / 0"))
    message = run(PLAY, status=1).stderr
    assert 'the bot "mine" failed to start: ZeroDivisionError' in message
    assert "(plugin.py, line 7)" in message

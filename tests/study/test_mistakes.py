"""Faulty rules, faulty bots and wrong usage."""

import re
import sys
from pathlib import Path

import pytest

import rulekit

BOTS = """
import rulekit

class Moody:
    def choose(self, turn):
        print("thinking")
        if turn.random.random() < 0.02:
            raise KeyError("no idea")
        return turn.moves[0]

@rulekit.hookimpl
def rulekit_bots():
    print("loading")
    return {"moody": Moody}
"""


def recipe(result):
    return re.search("To see it happen: rulekit (.*)", result.stderr)[1]


def test_a_rule_error_names_the_rule_and_the_first_game_that_meets_it(run, folder, monkeypatch):
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    command = f"simulate {folder}/brittle.yaml --seed 1"
    failed = run(command, status=1)
    assert failed.stdout == ""
    assert failed.stderr.startswith(f"{folder}/brittle.yaml:11:")
    assert run(f"{command} --jobs 3", status=1).stderr == failed.stderr
    number = int(re.search(r"--only (\d+)", recipe(failed))[1])
    run(f"{command} --games {number - 1}")

    again = run(recipe(failed), status=1)
    assert failed.stderr.splitlines()[0] in again.stderr
    state = rulekit.resume(f"game-{number}.jsonl")
    with pytest.raises(rulekit.RuleError):
        state.play(state.waiting[0], "divide 0")


def test_a_comparison_blames_the_right_side(run):
    failed = run("compare brittle.yaml --sweep lowest=1,0 --seed 1", status=1)
    assert recipe(failed).startswith("simulate brittle.yaml --set lowest=0 ")
    assert "brittle.yaml:11:" in run(recipe(failed), status=1).stderr


def test_a_weighing_that_meets_a_rule_error_says_how_to_meet_it_again(run):
    luck = "luck: 1 / (top(player.cup).value - 1) + top"
    Path("frail.yaml").write_text(Path("stall.yaml").read_text().replace("luck: top", luck))
    failed = run("weigh frail.yaml --seats random", status=1)
    assert failed.stderr.startswith("frail.yaml:")
    assert run(recipe(failed), status=1).stderr == failed.stderr


def test_a_plugins_bot_plays_in_workers_and_its_failure_is_named(run, figures):
    Path("plugin.py").write_text(BOTS)
    command = "simulate lottery.yaml --allow-code --seats moody,random --rotate --seed 2"
    failed = run(f"{command} --jobs 2", status=1)
    assert "failed: KeyError: 'no idea'" in failed.stderr
    assert "no idea" in run(recipe(failed), status=1).stderr
    assert figures(f"{command} --games 1")["games"] == 1, "its prints stay out of the JSON"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulate lottery.yaml --games 0", "--games"),
        ("simulate lottery.yaml --jobs 0", "--jobs"),
        ("simulate lottery.yaml --seats human,random", 'no bot called "human"'),
        ("simulate lottery.yaml --seats random,,random", "--seats takes a list"),
        ("simulate lottery.yaml --players 999999999999", "is for 2 to 4 players"),
        ("simulate fates.yaml --seats random,random,random", "is for 2 players, not 3"),
        ("simulate lottery.yaml --seats random,random --players 3", "names 2 seats"),
        ("simulate lottery.yaml --only 3", "needs --seed"),
        ("simulate lottery.yaml --save game.jsonl", "needs --only"),
        ("simulate lottery.yaml --seed 1 --only 1 --save fates.yaml", "already exists"),
        ("simulate lottery.yaml --report lottery.yaml", "ends in .html"),
        ("simulate lottery.yaml --report nowhere/page.html", "folder is missing"),
        ("simulate lottery.yaml --cluster tcp://127.0.0.1:1 --jobs 2", "no --jobs"),
        ("simulate lottery.yaml --cluster bogus://nothing", "unknown address scheme"),
        ("compare lottery.yaml", "from 2 to 24 sides"),
        ("compare lottery.yaml --sweep head_start=1..99999999999", "from 2 to 24 sides"),
        ("compare lottery.yaml --sweep head_start", "--sweep takes"),
        ("compare lottery.yaml --sweep turns_each=3..5", "may be 1..4, not 5"),
        ("compare lottery.yaml fates.yaml --sweep head_start=1,2", "name only one"),
        ("compare lottery.yaml lottery.yaml+nonesuch", "nonesuch"),
        ("compare fates.yaml old-maid.yaml", "is for 2 players, not 3"),
        ("weigh stall.yaml --only Crwon", "Did you mean Crown?"),
        ("weigh stall.yaml --only ,", 'no piece or action called ""'),
        ("weigh stall.yaml --sweep crown=1..99", "at most 24 values"),
        ("weigh stall.yaml --report stall.yaml", "ends in .html"),
    ],
)
def test_wrong_usage_is_explained(run, command, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cause in run(command, status=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_cluster_needs_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    failed = run("simulate lottery.yaml --cluster tcp://127.0.0.1:1", status=2)
    assert ".[cluster]" in failed.stderr

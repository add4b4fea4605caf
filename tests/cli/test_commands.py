"""`list`, `show`, and what every command does with bad input."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import rulekit


def test_list_gives_each_games_players_and_origin(run):
    rows = [line.split() for line in run("list").stdout.splitlines()]
    assert ["tschak", "2-4", "bundled", "TSCHAK!"] in rows


def test_show_lists_components_options_and_variants(run, snapshot):
    assert run("show columns.yaml --set height=3").stdout == snapshot


def test_show_rules_prints_a_file_that_loads_with_the_variant_merged(run):
    Path("merged.yaml").write_text(run("show columns.yaml --variant tall --rules").stdout)
    assert rulekit.load("merged.yaml").options == {"height": 5}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("paly tschak", "Did you mean play?"),
        ("play tschack", "Did you mean tschak?"),
        ("play columns.yaml --variant tal", "Did you mean tall?"),
        ("play columns.yaml --set height", "NAME=VALUE"),
        ("play columns.yaml --set height=99", "height"),
        ("play columns.yaml --seats human", "2 players"),
        ("play columns.yaml --seats human,,", "--seats takes a list"),
        ("play columns.yaml --seats human,gready", "Did you mean greedy?"),
        ("play columns.yaml --seats human,greedy:depth=2", "no setting called"),
        ("play columns.yaml --seats human,mcts:iterations=0", "a whole number from 1 up"),
        ("play columns.yaml --seats human:slow=2,easy", "only a bot takes settings"),
        ("play columns.yaml --seed soon", "--seed"),
        ("play columns.yaml --pace nan", "--pace"),
        ("show columns.yaml --players 7", "2 players"),
        ("resume nothing.jsonl", "does not exist"),
    ],
)
def test_wrong_usage_has_status_2(run, command, message):
    result = run(command, status=2)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize("command", ["show", "play"])
def test_a_faulty_rule_file_has_status_1_and_its_place(run, command):
    Path("bad.yaml").write_text(Path("columns.yaml").read_text().replace("to drop", "to dorp"))
    assert "bad.yaml:22:19: error" in run(f"{command} bad.yaml", status=1).stderr


def test_an_output_without_unicode_gets_a_board_in_ascii():
    done = subprocess.run(
        [sys.executable, "-m", "rulekit", "play", "columns.yaml", "--seats", "human,human"],
        input=b"1\n\xff\n2\n",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"1 | X  O  .  |" in done.stdout


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "rulekit", "play", "columns.yaml", "--seats", "random,random"]
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_any_components_are_drawn(run, snapshot):
    assert run("play market.yaml").stdout == snapshot


def test_a_board_wider_than_the_screen_goes_on_below(run):
    Path("wide.yaml").write_text(Path("columns.yaml").read_text().replace("3 x height", "60 x 1"))
    lines = run("play wide.yaml").stdout.splitlines()
    assert sum(line.count("·") for line in lines) == 60
    assert max(map(len, lines)) <= 80

"""Each file under faulty/ marks the lines at which its findings belong."""

import re
from pathlib import Path

import pytest

FAULTY = Path(__file__).parent / "faulty"
STATIC = {"failed-test", "bad-test", "unknown-name", "unused"}
# A name that a shell would split, expand or take for an option.
AWKWARD = "-my game's $HOME; *.yaml"


def copy(write, name, target="game.yaml"):
    return write((FAULTY / f"{name}.yaml").read_text(), target)


@pytest.mark.parametrize("path", sorted(FAULTY.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_fault_is_found_once_and_can_be_reproduced(path, write, findings, reproduced):
    lines = enumerate(path.read_text().splitlines(), 1)
    marked = [(n, code) for n, line in lines for code in re.findall(r"# expect ([a-z-]+)", line)]
    found = findings("./" + copy(write, path.stem, AWKWARD), "--playouts", "40")
    assert [(each["line"], each["code"]) for each in found] == marked
    for each in found:
        assert each["code"] in STATIC or reproduced(each)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("empty-hand", "4 players"),
        ("extreme-option", "parts = 0"),
        ("faulty-variant", "the variant it's odd"),
        ("variant-without-an-end", "the variant quick"),
        ("counting-for-ever", None),
        ("broken-invariant", None),
    ],
)
def test_a_finding_names_the_settings_that_set_it_apart(name, setting, write, findings):
    [found] = findings(copy(write, name), "--playouts", "20")
    assert re.findall(r"Found with (.*)\.", found["help"]) == [setting] * bool(setting)


def test_the_default_budget_finds_a_fault_with_the_same_words_each_time(write, validate):
    first, second = (validate(copy(write, "broken-invariant")) for _ in range(2))
    assert first.exit_code == 1
    assert first.stdout == second.stdout


@pytest.mark.parametrize("name", ["empty-hand", "peeking-requirement"])
def test_a_finding_reads_well(name, write, validate, snapshot):
    assert validate(copy(write, name), "--playouts", "5").stdout == snapshot


def test_the_story_of_a_game_has_its_moves_events_and_last_position(write, validate):
    result = validate(copy(write, "empty-hand"), "--players", "4", "--seed", "1")
    moves = re.findall(r"^\d+\. (P\d): lay (\d)\n    \S", result.stdout, re.MULTILINE)
    assert [seat for seat, _ in moves] == [f"P{turn % 4 + 1}" for turn in range(9)]
    assert f"table: {' '.join(card for _, card in moves)}\n" in result.stdout
    assert result.exit_code == 1


def test_no_playouts_means_no_play(write, findings):
    assert findings(copy(write, "empty-hand"), "--playouts", "0") == []

"""Each rule sheet agrees with its game, and the game passes the tests that the sheet names."""

import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from rulekit.cli.app import rulekit

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.parametrize("game", ["tschak", "zahlen-zauber", "aladdins-erbe"])


def rule_file(game):
    return yaml.safe_load((ROOT / "games" / game / "game.yaml").read_text(encoding="utf-8"))


def rules(game):
    sheet = (ROOT / "seeds" / f"{game}.md").read_text(encoding="utf-8")
    return re.findall(r"^(\d+)\. (.*(?:\n .*)*)", sheet, re.MULTILINE)


def named_tests(rule):
    return re.findall(r'"([^"]+)"', rule.partition("- Tests:")[2])


def test_rules_are_numbered_in_order_marked_and_tested(game):
    sheet = rules(game)
    assert [int(number) for number, _ in sheet] == list(range(1, len(sheet) + 1))
    for number, rule in sheet:
        assert rule.startswith(("**Published:**", "**Ruling:**")), number
        assert named_tests(rule), number


def test_the_sheet_names_exactly_the_tests_of_the_game(game):
    file = rule_file(game)
    homes = [file, *file.get("variants", {}).values()]
    written = {name for home in homes for name in home["tests"]}
    assert {name for _, rule in rules(game) for name in named_tests(rule)} == written


def test_each_rule_says_where_to_correct_it(game):
    file = rule_file(game)
    for number, rule in rules(game):
        places = re.findall(r"`([^`]+)`", re.search(r"- Where: (.*)", rule)[1])
        assert places, number
        for place in places:
            if place.endswith(".csv"):
                assert (ROOT / "games" / game / place).is_file()
                continue
            section = file
            for key in place.split("."):
                section = {name.partition("(")[0]: part for name, part in section.items()}
                assert key in section, f"rule {number}: {place}"
                section = section[key]


def test_the_game_passes_its_own_tests(game):
    result = CliRunner().invoke(rulekit, ["validate", game, "--strict", "--playouts", "0"])
    assert result.exit_code == 0, result.output

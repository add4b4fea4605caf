"""A game or bot that is bundled later gives way to a user's own of that name."""

import importlib
import re
from pathlib import Path

import pytest

import rulekit
from rulekit.bots import installed_bots, plugin_problems
from rulekit.bots.random_bot import RandomBot
from rulekit.model.resources import bundled_folder
from rulekit.plugins import bundled
from rulekit.plugins.registry import registry


def write(path, title, more="players: 2\nactions: {go: {}}\nturns: ask P1 to go"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"rulekit: 1\nname: {title}\n{more}\n")


@pytest.fixture(autouse=True)
def later_release(tmp_path, monkeypatch, install):
    for name in ("newcomer", "pig"):
        write(tmp_path / "games" / name / "game.yaml", "Bundled")
    monkeypatch.setattr(bundled, "bundled_folder", lambda _: tmp_path / "games")
    bots = importlib.import_module("rulekit.bots.bundled")
    monkeypatch.setattr(bots, "LEVELS", bots.LEVELS | {"expert": RandomBot})
    registry.cache_clear()


def titles(name):
    Path("rule").mkdir(exist_ok=True)
    Path("rule/game.yaml").write_text(f"rulekit: 1\nextends: {name}\n")
    return {rulekit.load(name).name, rulekit.load("rule").name}


def test_a_folder_hides_only_a_later_game():
    assert titles("newcomer") == {"Bundled"}
    Path("newcomer").mkdir()
    assert titles("newcomer") == {"Bundled"}
    for name in ("newcomer", "pig"):
        write(f"{name}/game.yaml", "Mine")
    assert (titles("newcomer"), titles("pig")) == ({"Mine"}, {"Bundled"})


def test_a_folder_may_extend_the_game_that_it_hides():
    write("newcomer/game.yaml", "Mine", "extends: newcomer")
    assert rulekit.load("newcomer").name == "Mine"


def test_a_plugin_hides_a_later_game_and_bot_without_a_warning(install, run):
    assert "expert" in installed_bots()
    run("new newcomer --plugin")
    write("theirs/game.yaml", "Theirs")
    code = f"""
        @rulekit.hookimpl
        def rulekit_games(): return {{"newcomer": {str(Path("theirs").resolve())!r}}}
        @rulekit.hookimpl
        def rulekit_bots(): return {{"expert": dict}}
    """
    install("zoo", code)
    assert titles("newcomer") == {"Theirs"}
    assert installed_bots()["expert"] is dict
    assert plugin_problems() == []


def test_the_manual_lists_the_games_that_never_give_way(monkeypatch):
    monkeypatch.setattr(bundled, "bundled_folder", bundled_folder)
    registry.cache_clear()
    page = (Path(__file__).parents[2] / "docs/playing/cli.md").read_text(encoding="utf-8")
    listed = re.findall("`(.+?)`", page.partition("rulekit 0.1:")[2].partition("\n2. ")[0])
    assert len(listed) == 15
    assert {name for name, game in registry().games.items() if not game.gives_way} == set(listed)

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

SOUND = """
rulekit: 1
name: Sound
players: 2
actions:
  wave: {do: say "Hello"}
turns: ask P1 to wave
"""
WARNED = SOUND + "define: {idle: 1}\n"
BROKEN = SOUND.replace("to wave", "to wove")
PLUGIN = """
import pathlib
import rulekit

pathlib.Path("ran").touch()
print("a plugin's chatter")

@rulekit.hookimpl
def rulekit_checks(game):
    {}
"""
QUICK = ("--playouts", "1")


@pytest.mark.parametrize(
    ("text", "words", "status"),
    [
        (SOUND, ["--strict"], 0),
        (WARNED, [], 0),
        (WARNED, ["--strict"], 1),
        (BROKEN, [], 1),
        (SOUND, ["--format", "xml"], 2),
        (SOUND, ["--playouts", "-1"], 2),
        (SOUND, ["--players", "2"], 2),
        (SOUND, ["--seed", "1"], 2),
    ],
)
def test_exit_status(text, words, status, write, validate):
    assert validate(write(text), *QUICK, *words).exit_code == status


@pytest.mark.parametrize("words", [["--players", "9"], ["--variant", "x"], ["--set", "a=1"]])
def test_one_game_needs_a_setting_that_exists(words, write, validate):
    assert validate(write(SOUND), "--seed", "1", *words).exit_code == 2


def test_a_search_passes_over_what_is_not_a_game(write, findings):
    for name in (".git/a.yaml", "env/lib/a.yaml", "node_modules/a.yaml", "a.txt", ".a.yaml"):
        write(BROKEN, name)
    write("", "env/pyvenv.cfg")
    write("name: CI\non: push\njobs: {}\n", "ci.yml")
    write(BROKEN, "deep/er/mine.yml")
    write("rulekit: 1\nname: [", "torn.yaml")
    assert {found["file"] for found in findings(".", *QUICK)} == {"deep/er/mine.yml", "torn.yaml"}


def test_a_game_named_in_several_ways_counts_once(write, validate):
    write(SOUND, "mine/game.yaml")
    result = validate("mine", "./mine/game.yaml", ".", *QUICK)
    assert result.stdout == "Checked 1 game: no faults found.\n"


def test_json_is_whole_whatever_the_paths_hold(write, validate, tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "noise.yaml").write_bytes(bytes(range(256)))
    paths = ["bare", "gone.yaml", "tic-tac-to", "", "x" * 5000, "noise.yaml", write(BROKEN)]
    result = validate(*paths, "--format", "json")
    found = json.loads(result.stdout)["diagnostics"]
    assert result.exit_code == 1
    assert {each["file"] for each in found} == set(paths)
    assert [each["code"] for each in found[:3]] == ["no-game", "missing-file", "no-game"]
    assert "tic-tac-toe" in found[2]["help"]


def test_a_named_file_that_is_no_game_fails_unless_only_games_are_wanted(write, validate):
    write("on: push\n", "ci.yml")
    assert validate("ci.yml").exit_code == 1
    assert validate("ci.yml", "--only-games").exit_code == 0
    assert validate("ci.yml", write(BROKEN), "--only-games").exit_code == 1


def test_an_annotation_keeps_the_authors_text_as_text(write, validate):
    text = SOUND + 'always:\n  "100%0A\\n::error::x\\e[2J": 1 = 2\n'
    lines = validate(write(text, "a,b::c.yaml"), "--format", "github", *QUICK).stdout.splitlines()
    assert len(lines) == 2
    assert lines[0].startswith("::error file=a%2Cb%3A%3Ac.yaml,line=8,")
    assert "100%250A" in lines[0]
    assert "\x1b" not in lines[0]


def test_a_strangers_plugin_is_not_run(write, findings):
    write(PLUGIN.format("return []"), "mine/plugin.py")
    write(SOUND + "plugins: [mine]\n", "mine/game.yaml")
    assert [found["code"] for found in findings("mine")] == ["code-not-allowed"]
    assert findings("mine", "--seed", "1")[0]["code"] == "code-not-allowed"
    assert not Path("ran").exists()
    assert findings("mine", "--allow-code", *QUICK) == []
    assert Path("ran").exists()


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("return ['Too few cards', 'Too many dice']", "plugin-check", ["few cards", "many dice"]),
        ("raise KeyError('oops')", "plugin-error", ["the plugin mine"]),
        ("raise SystemExit(0)", "plugin-error", ["SystemExit"]),
        ("return [3]", "plugin-error", ["not a sentence"]),
    ],
)
def test_a_plugin_adds_checks(body, code, words, write, findings):
    write(PLUGIN.format(body), "mine/plugin.py")
    write(SOUND + "plugins: [mine]\nvariants: {long: {about: Longer}}\n", "mine/game.yaml")
    found = findings("mine", "--allow-code", *QUICK)
    assert [each["code"] for each in found] == [code] * len(words)
    assert all(word in each["message"] for word, each in zip(words, found, strict=True))


def test_a_static_mistake_names_its_player_counts(write, findings):
    sized = "pieces:\n  coin: {count: 3 - count(players), start: pot}\nzones: {pot: {}}\n"
    [found] = findings(write(SOUND.replace("players: 2", "players: 2-5") + sized), *QUICK)
    assert "Found with 4 or 5 players." in found["help"]


def test_the_pre_commit_hook_runs_without_heavy_imports(write):
    [hook] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    words = [*hook["entry"].split(), write(SOUND), write("on: push\n", "ci.yml"), *QUICK]
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", *words], capture_output=True, text=True
    )
    assert (run.returncode, run.stdout) == (0, "Checked 1 game: no faults found.\n")
    imported = {line.split()[-1] for line in run.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "openpyxl"}

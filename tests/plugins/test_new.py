import os
import re
import shutil
import site
import subprocess
import tomllib
import venv
from pathlib import Path

import pytest
from bundled import sampled_games

import rulekit

GAMES = Path(__file__).parents[2] / "games"
ODD_NAMES = [
    *("no", "null", "007", "12", "a: b #c", "{x}", "$title", 'it\'s "so"', "[red]", "-x"),
    *("将棋", "Zähl & zu", "a\\b", "random", "games", "x.yaml", "*a", '"""'),
]
SUGGESTION = re.compile(r"^# (?=\w+:)", re.MULTILINE)


def listing(folder="."):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def test_the_starter_validates_and_plays(run):
    assert "rulekit play ./mine" in run("new mine").stdout
    rulekit.check("mine")
    assert "Game over" in run("play mine --seats greedy,random").stdout


@pytest.mark.parametrize("flags", ["", "--from pig", "--plugin"])
@pytest.mark.parametrize("taken", ["mine", "mine/notes.txt", "link"])
def test_nothing_is_overwritten(run, flags, taken):
    if taken == "link":
        Path("mine").symlink_to("elsewhere")
    else:
        Path(taken).parent.mkdir(exist_ok=True)
        Path(taken).write_text("precious")
    before = listing()
    assert "already exists" in run(f"new mine {flags}", status=2).stderr
    assert listing() == before


def test_an_empty_folder_is_used_and_missing_ones_are_made(run, working_folder):
    run("new .")
    run("new deep/er/mine")
    assert [rulekit.load(path).name for path in (".", "deep/er/mine")] == ["work", "mine"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("''", "NAME must be"),
        ("mine --from pigg", "Did you mean pig?"),
        ("mine --from pig --plugin", "only one"),
        ("pig --plugin", "is installed"),
        ("'?!' --plugin", "needs a letter or a digit"),
        (f"made/{'x' * 300}", "cannot be written"),
    ],
)
def test_wrong_usage_leaves_nothing_behind(run, arguments, words):
    assert words in run(f"new {arguments}", status=2).stderr
    assert not listing()


@pytest.mark.parametrize("flags", [[], ["--from", "pig"]])
@pytest.mark.parametrize("name", ODD_NAMES)
def test_an_odd_name_is_the_title_as_typed(run, name, flags):
    run(["new", *flags, "--", name])
    assert rulekit.load(Path(name)).name == name


def test_control_characters_reach_neither_the_file_nor_the_terminal(run):
    name = "a\nplayers: 9\x1b[31m"
    assert "\x1b" not in run(["new", name]).stdout
    assert rulekit.load(Path(name)).name == "a players: 9\ufffd[31m"


@pytest.mark.parametrize("name", [name for name in ODD_NAMES if name != '"""'])
def test_an_odd_name_makes_a_sound_package(run, name):
    run(["new", "--plugin", "--", name])
    project = tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]
    assert re.fullmatch("rulekit-plugin(-[a-z0-9]+)+", project["name"])
    assert project["dependencies"] == []
    (game,) = Path(name).glob("*/game.yaml")
    assert rulekit.load(game, allow_code=True).name == name


@sampled_games
def test_an_overlay_changes_nothing_until_its_lines_are_switched_on(run, name):
    run(f"new mine --from {name}")
    plain, same = (rulekit.load(source) for source in (name, "./mine"))
    assert next(plain.playouts(1, seed=1)) == next(same.playouts(1, seed=1))
    file = Path("mine/game.yaml")
    file.write_text(SUGGESTION.sub("", file.read_text()))
    run("validate ./mine --strict --playouts 0")
    assert next(rulekit.load("./mine").playouts(1, seed=1)).finished


@pytest.mark.parametrize("game", ["zahlen-zauber", "kuhn-poker"])
def test_each_suggestion_works_by_itself(run, game):
    run(f"new mine --from {game}")
    file = Path("mine/game.yaml")
    text = file.read_text()
    marks = list(SUGGESTION.finditer(text))
    assert len(marks) == len(re.findall("^#(?!#)", text, re.MULTILINE)) >= 8
    for mark in marks:
        file.write_text(text[: mark.start()] + text[mark.end() :])
        run("validate ./mine --strict --playouts 0")


@pytest.mark.parametrize("place", ["my base #1", "../elsewhere"])
def test_an_overlay_of_a_game_given_by_path(run, place):
    shutil.copytree(GAMES / "tschak", place)
    output = run(["new", "house/mine", "--from", place]).stdout
    run("validate house/mine --strict --playouts 0")
    assert ("was copied" in output) == place.startswith("..")
    plain, same = (rulekit.load(source) for source in ("tschak", "house/mine"))
    assert list(plain.playouts(2, seed=1)) == list(same.playouts(2, seed=1))


def test_a_copied_base_keeps_its_variants_and_its_code(run):
    shutil.copytree(GAMES / "zahlen-zauber", "../zauber")
    run("new one --from ../zauber")
    run("validate one --strict --playouts 0")
    assert rulekit.load("one", ["young"]).options["highest"] == 5
    run("new ../coded --plugin")
    run("new two --from ../coded/rulekit_plugin_coded --allow-code")
    run("validate two --strict --allow-code --playouts 1")


def test_the_path_of_an_installed_game_becomes_its_name(run):
    run(["new", "mine", "--from", str(GAMES / "pig")])
    assert "\nextends: pig\n" in Path("mine/game.yaml").read_text()


def test_a_package_validates_before_it_is_installed(run):
    run("new mine --plugin")
    run("validate mine --strict --allow-code --playouts 5")


def test_a_package_installs_lists_plays_and_validates(run, tmp_path):
    run("new long-run --plugin")
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    # The new environment borrows rulekit, pip and pytest from this one, and installs into itself.
    (packages,) = environment.glob("lib/python*/site-packages")
    lines = [f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages()]
    (packages / "borrowed.pth").write_text("".join(lines))

    def python(*arguments):
        done = subprocess.run(
            [environment / "bin/python", "-m", *arguments],
            capture_output=True,
            text=True,
            env={key: value for key, value in os.environ.items() if not key.startswith("PYTEST")},
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("pip", "install", "--quiet", "./long-run")
    shutil.move("long-run/tests", "tests")
    shutil.rmtree("long-run")
    rows = [line.split() for line in python("rulekit", "list").splitlines()]
    assert ["long-run", "2-4", "long-run", "long-run"] in rows
    assert "Game over" in python("rulekit", "play", "long-run", "--seats", "greedy,random")
    python("rulekit", "validate", "long-run", "--strict", "--playouts", "5")
    assert "1 passed" in python("pytest", "tests", "-p", "no:hypothesispytest")

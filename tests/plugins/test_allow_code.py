"""A plugin.py beside a rule file or a record runs only when that is allowed."""

import json
from pathlib import Path

import pytest

import rulekit

MARK = "open('ran', 'a').write('x')\n"


@pytest.fixture
def game(write_game, offering):
    path = write_game("set total = probe()")
    path.with_name("plugin.py").write_text(MARK + offering("return 7"))
    return path


def total_after_a_move(game, **keys):
    state = rulekit.load(game, **keys).start(seed=1)
    state.play(0, "go")
    return state.view(None)["variables"]["total"]


@pytest.mark.parametrize("command", ["play", "show", "validate", "new copy --from"])
def test_no_command_runs_code_unasked(game, run, command):
    output = run(f"{command} {game}", status=1).output
    assert "code-not-allowed" in output
    assert "--allow-code" in output
    assert not Path("ran").exists()


def test_allowed_code_runs_once_and_again_when_it_changes(game, offering):
    assert [total_after_a_move(game, allow_code=True) for _ in range(2)] == [7, 7]
    assert Path("ran").read_text() == "x"
    game.with_name("plugin.py").write_text(offering("return 8"))
    assert total_after_a_move(game, allow_code=True) == 8


def test_allowing_code_once_does_not_allow_it_later(game):
    rulekit.load(game, allow_code=True)
    with pytest.raises(rulekit.RuleError, match="code-not-allowed"):
        rulekit.load(game)


def test_a_listed_name_is_never_imported_as_a_module(write_game, monkeypatch):
    Path("planted.py").write_text(MARK)
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(rulekit.RuleError, match="missing-plugin"):
        rulekit.load(write_game(plugins="planted"), allow_code=True)
    assert not Path("ran").exists()


def test_an_overlay_and_its_base_each_bring_their_code(game, offering):
    Path("house").mkdir()
    Path("house/plugin.py").write_text(offering("return 2", name="twice"))
    Path("house/game.yaml").write_text(
        "rulekit: 1\nextends: ../sandbox\nplugins: [extra, more]\n"
        "actions: {go: {do: set total = probe() * twice()}}\n"
    )
    assert total_after_a_move("house", allow_code=True) == 14


def test_a_working_copy_stands_in_for_the_installed_plugin(game, install, offering):
    install("extra", offering("return 1"))
    assert total_after_a_move(game) == 1
    assert not Path("ran").exists()
    assert total_after_a_move(game, allow_code=True) == 7


def test_validate_says_when_a_game_does_not_list_its_code(game, write_game, run):
    write_game("set total = probe()", plugins="")
    assert "until `plugins` lists sandbox" in run("validate sandbox --allow-code", status=1).output


def test_a_bundled_games_code_needs_no_permission():
    assert rulekit.load("poker-dice").start(seed=1).playout(seed=1).finished


def test_a_record_holds_no_code_and_runs_none_unasked(game):
    state = rulekit.load(game, allow_code=True).start(seed=1)
    state.play(0, "go")
    state.save("match.jsonl")
    Path("ran").unlink()
    assert "hookimpl" not in Path("match.jsonl").read_text()
    with pytest.raises(rulekit.RuleError, match="missing-plugin"):
        rulekit.resume("match.jsonl", allow_code=True)
    game.with_name("plugin.py").rename("plugin.py")
    with pytest.raises(rulekit.RuleError, match="code-not-allowed"):
        rulekit.resume("match.jsonl")
    assert not Path("ran").exists()
    assert rulekit.resume("match.jsonl", allow_code=True).view(0) == state.view(0)


def test_a_record_cannot_point_at_code_elsewhere(game):
    rulekit.load(game, allow_code=True).start(seed=1).save("match.jsonl")
    Path("ran").unlink()
    header, *lines = Path("match.jsonl").read_text().splitlines()
    code = game.with_name("plugin.py")
    code.write_text(code.read_text() + "\n")
    edited = json.loads(header) | {"plugins": {str(code.resolve()): MARK}}
    Path("match.jsonl").write_text("\n".join([json.dumps(edited), *lines]))
    with pytest.raises(rulekit.RuleError, match="missing-plugin"):
        rulekit.resume("match.jsonl", allow_code=True)
    assert not Path("ran").exists()


def test_a_record_of_another_version_of_a_plugin_warns(install, write_game, offering):
    install("extra", offering("return 1"), version="2.0")
    rulekit.load(write_game("set total = probe()")).start().save("match.jsonl")
    record = Path("match.jsonl")
    record.write_text(record.read_text().replace('"2.0"', '"1.0"'))
    with pytest.warns(UserWarning, match=r"extra had 1\.0 when this was played, and has 2\.0"):
        rulekit.resume(record)

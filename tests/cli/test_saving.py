"""No way of stopping loses a game: saving, resuming and replaying."""

from pathlib import Path

import pytest

import rulekit


@pytest.mark.parametrize("leaving", [[], ["quit"]], ids=["end of input", "quit"])
def test_leaving_saves_to_a_fresh_file_and_says_how_to_resume(run, leaving):
    Path("columns-1.jsonl").write_text("somebody's game")
    output = run("play columns.yaml", "1", *leaving).stdout
    assert output.endswith("  rulekit resume columns-2.jsonl\n")
    assert rulekit.resume("columns-2.jsonl").move_count == 2
    assert Path("columns-1.jsonl").read_text() == "somebody's game"


def test_a_finished_game_leaves_no_file_unless_asked(run):
    run("play columns.yaml --seats random,random")
    assert not list(Path().glob("*.jsonl"))


def test_saving_never_replaces_another_file(run):
    rules = Path("hands.yaml").read_text()
    assert "already exists" in run("play columns.yaml --save hands.yaml", status=2).stderr
    assert "already exists" in run("play columns.yaml", "save hands.yaml").stdout
    assert Path("hands.yaml").read_text() == rules


def test_a_file_that_cannot_be_written_is_reported(run):
    assert "cannot save to" in run("play columns.yaml --save no/such.jsonl", status=2).stderr
    assert "Cannot save to" in run("play columns.yaml", "save no/such.jsonl").stdout


def test_a_resumed_game_goes_on_as_it_would_have(run):
    game = "play columns.yaml --variant tall --seats random,human --seed 5"
    run(f"{game} --save whole.jsonl", *["1"] * 7)
    run(f"{game} --save parts.jsonl", *["1"] * 3)
    Path("columns.yaml").unlink()
    assert "Game over" in run("resume parts.jsonl", *["1"] * 4).stdout
    assert Path("parts.jsonl").read_text() == Path("whole.jsonl").read_text()


def test_undo_reaches_back_past_a_resume(run):
    run("play columns.yaml --save game.jsonl", "1", "1")
    run("resume game.jsonl", "undo")
    assert rulekit.resume("game.jsonl").move_count == 2


def test_resume_can_change_the_seats_and_the_file(run):
    run("play columns.yaml --save game.jsonl", "1")
    assert "must name 2" in run("resume game.jsonl --seats random", status=2).stderr
    run("resume game.jsonl --seats random,greedy --save rest.jsonl")
    assert rulekit.resume("rest.jsonl").over
    assert rulekit.resume("game.jsonl").move_count == 2


def test_a_record_saved_from_python_resumes_with_the_usual_seats(run):
    rulekit.load("columns.yaml").start().save("game.jsonl")
    assert "P2 ○ normal" in run("resume game.jsonl").stdout


def test_a_torn_last_line_is_a_warning(run):
    run("play columns.yaml --save game.jsonl", "1")
    Path("game.jsonl").write_bytes(Path("game.jsonl").read_bytes()[:-9])
    assert "warning" in run("resume game.jsonl").stderr
    assert rulekit.resume("game.jsonl").move_count == 2


@pytest.mark.parametrize("command", ["resume", "replay"])
def test_a_faulty_record_is_named_by_line_and_left_alone(run, command):
    run("play columns.yaml --seats human,human --save game.jsonl", "1", "2")
    faulty = Path("game.jsonl").read_text().replace('"drop 2"', '"drop 8"')
    Path("game.jsonl").write_text(faulty)
    assert "game.jsonl:4:" in run(f"{command} game.jsonl", status=1).stderr
    assert Path("game.jsonl").read_text() == faulty


def test_a_rule_error_in_play_is_reported_and_the_game_is_saved(run):
    rules = Path("columns.yaml").read_text().replace("not any(board where empty)", "no")
    Path("stuck.yaml").write_text(rules)
    result = run("play stuck.yaml --seats human,human", *["1"] * 6, status=1)
    assert "stuck.yaml:" in result.stderr
    assert rulekit.resume("columns-1.jsonl").move_count == 5


def test_replay_prints_the_story_and_the_end(run, snapshot):
    run("play hands.yaml --seats random,greedy --seed 1 --save game.jsonl")
    assert run("replay game.jsonl").stdout == snapshot


def test_replay_keeps_an_unfinished_games_secrets(run):
    run("play hands.yaml --seed 1 --save game.jsonl")
    assert "fox" not in run("replay game.jsonl").stdout
    assert "fox" in run("replay game.jsonl --seat p1").stdout
    assert "still secret" in run("replay game.jsonl --seat P2", status=2).stderr
    assert "no seat" in run("replay game.jsonl --seat P3", status=2).stderr


def test_the_record_tells_of_each_undo_and_change_of_seats(run):
    run("play columns.yaml --seats human,random --save game.jsonl", "1", "1", "undo", "undo", "2")
    run("resume game.jsonl --seats human,greedy")
    told = run("replay game.jsonl").stdout
    assert told.count("P1 takes back 2 moves.") == 2
    assert "P2 is now played by greedy." in told
    assert "P2 ○ greedy" in run("resume game.jsonl").stdout
    assert rulekit.resume("game.jsonl").move_count == 2

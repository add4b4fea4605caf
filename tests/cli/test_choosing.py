"""Choosing a move at the prompt, and the commands there."""

from pathlib import Path

import pytest

import rulekit

COLUMNS = "play columns.yaml --seats human,human --save game.jsonl"
HANDS = "play hands.yaml --seed 1 --save game.jsonl"


def played() -> list[str]:
    events = rulekit.resume("game.jsonl").events(0)
    return [event["text"] for event in events if event["kind"] == "play"]


@pytest.mark.parametrize("typed", ["2", "drop 2", "DROP 2", "  Drop   2 "])
def test_a_move_is_chosen_by_number_or_typed_in_any_case(run, typed):
    run(COLUMNS, typed)
    assert played() == ["P1: drop 2"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("drop 1", "That column is full"),
        ("drop 9", "9 is too high"),
        ("dorp 2", "Did you mean drop?"),
        ("9", "There is no choice 9. Choose 1, 2."),
        ("9" * 5000, "is not a number"),
        ("²", "is not a number"),
        ("back", "Nothing is picked yet"),
        ("\x1b[2J", "is not a number"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_refused_line_gives_its_reason_and_changes_nothing(run, typed, reason):
    output = run(COLUMNS, "drop 1", "drop 1", typed).stdout
    assert reason in " ".join(output.split())
    assert "\x1b" not in output
    assert len(played()) == 2


@pytest.mark.parametrize(
    "typed",
    [
        ["1", "2 3"],
        ["1", "3", "2", "0"],
        ["lay", "dog", "BEE", "done"],
        ["lay dog, bee"],
        ["1", "1", "back", "bee dog"],
    ],
    ids=" / ".join,
)
def test_a_long_list_is_chosen_a_part_at_a_time(run, typed):
    output = run(HANDS, *typed).stdout
    assert played()[0] == "P1: lay bee dog"
    assert "lay ant bee" not in output


def test_a_full_set_needs_no_closing(run):
    run(HANDS, "1", "1", "1", "1")
    assert set(played()[0].split()) == {"P1:", "lay", "ant", "bee", "dog"}


def test_help_moves_and_details(run, snapshot):
    assert run(HANDS, "help", "details", "moves").stdout == snapshot


def test_an_action_outranks_a_command_of_its_name(run):
    run(HANDS, "/save other.jsonl", "save")
    assert rulekit.resume("game.jsonl").move_count == 0
    assert rulekit.resume("other.jsonl").move_count == 2


def test_undo_takes_back_the_bots_reply_too(run):
    command = "play columns.yaml --seed 1 --save game.jsonl"
    output = run(command, "drop 1", "undo", "undo", "drop 3").stdout
    assert "Took back 2 moves." in output
    assert "There is no move to take back." in output
    assert (played()[0], len(played())) == ("P1: drop 3", 2)


def test_each_move_is_told_once_to_people_who_share_a_screen(run):
    lines = run(COLUMNS, "1", "2", "3").stdout.splitlines()
    told = [line.partition(".")[0] for line in lines if " drops " in line]
    assert told == ["P1 drops (slot 1)", "P2 drops (slot 2)", "P1 drops (slot 3)"]


def test_a_game_ends_with_the_score_sheet_by_row(run):
    output = run(COLUMNS, *["1"] * 6).stdout
    rows = [line.split() for line in output.splitlines()]
    assert ["discs", "3", "3"] in rows
    assert ["corner", "2", "0"] in rows
    assert ["total", "5", "3"] in rows
    assert "Game over: full board. P1 (human) wins." in output


def test_the_seed_and_the_other_hand_stay_secret(run):
    output = run("play hands.yaml --seed 987654321 --save game.jsonl", "help", "details").stdout
    hands = {zone["id"]: zone for zone in rulekit.resume("game.jsonl").view(1)["zones"]}
    assert not [card for card in hands["P2.hand"]["pieces"] if f"│{card['label']}│" in output]
    assert not {card["label"] for card in hands["P2.hand"]["pieces"]} & set(output.split())
    assert "987654321" not in output


def test_a_rule_file_cannot_style_or_repaint_the_screen(run, monkeypatch):
    text = Path("columns.yaml").read_text().replace("Columns", r'"[bold]Col\e[2Jumns :smile:"')
    look = 'look:\n  colours: {P1: "link http://x", P2: "on"}\n  symbols: {P1: "[/]"}\n'
    Path("sly.yaml").write_text(text + look)
    monkeypatch.setenv("FORCE_COLOR", "1")
    for output in (run("play sly.yaml", "1").stdout, run("show sly.yaml").stdout):
        assert "[bold]Col\ufffd[2Jumns :smile:" in output
        assert "\x1b[2J" not in output
        assert "\x1b]" not in output


def test_a_hint_names_a_good_move_and_does_not_make_it(run):
    command = "play connect-four --seats human,human --save game.jsonl"
    assert "Hint: drop 1" in run(command, *"17171", "hint").stdout
    assert len(played()) == 5


@pytest.mark.parametrize(
    "typed",
    [
        ["draft 3 4 5 6 7 8 9 10 11"],
        ["3 4 5 6 7 8 9 10 11"],
        ["3"] * 9,
        ["help", "moves", "1", "back", "draft 11 10 9 8 7 6 5 4 3"],
    ],
    ids=" / ".join,
)
def test_a_move_is_built_where_there_are_too_many_to_list(run, typed):
    run("play nine-of-thirty.yaml --seats human,human --save game.jsonl", *typed)
    assert played() == ["P1: draft 3 4 5 6 7 8 9 10 11"]


def test_a_built_set_that_breaks_a_requirement_is_refused(run):
    output = run("play nine-of-thirty.yaml --seats human,human", "1 2 3 4 5 6 7 29 30").stdout
    assert "Take at most one of 29 and 30" in output

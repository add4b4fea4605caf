import sys

from bundled import every_game, sampled_games

import rulekit
from rulekit.analysis.trial import Trial

SOUND = (0, "Checked 1 game: no faults found.\n")
LOCK = """
rulekit: 1
name: Lock
players: 1
variables: {right: 0}
actions:
  dial:
    choose: {n: 1..100}
    do: set right = if n = 42 then right + 1 else 0
  open:
    require: {It is locked: right >= 5}
    do: add 100 to right
end:
  opened: {when: right >= 100}
"""
FOR_EVER = "turns: |\n  take turns:\n    ask player to dial or open\n"
SIX_TRIES = "turns: |\n  repeat 6 times:\n    ask P1 to dial or open\n"
OPENING = """
tests:
  it opens: |
    repeat 5 times: play P1 "dial 42"
    play P1 "open"
    expect ending = opened
"""


@every_game
def test_a_bundled_game_passes_its_own_tests_and_has_no_warning(name, validate):
    result = validate(name, "--strict", "--playouts", "0")
    assert (result.exit_code, result.stdout) == SOUND


@sampled_games
def test_random_play_finds_no_fault_in_a_bundled_game(name, validate):
    result = validate(name, "--strict")
    assert (result.exit_code, result.stdout) == SOUND


@sampled_games
def test_watching_a_game_does_not_change_it(name):
    """The commands that reproduce a fault rely on this."""
    program = rulekit.load(name)._program(None)
    for seed in (1, 2):
        tables = []
        for watched in (False, True):
            trial = Trial(program, seed, watched)
            trial.play(sys.maxsize, moves=80)
            tables.append((trial.table.move_count, trial.table.at, trial.table.words))
        assert tables[0] == tables[1]


def test_what_a_test_reaches_is_not_reported(write, findings):
    found = findings(write(LOCK + SIX_TRIES), "--playouts", "1")
    assert [each["code"] for each in found] == ["never-offered", "never-reached"]
    assert findings(write(LOCK + SIX_TRIES + OPENING), "--playouts", "1") == []


def test_a_rare_ending_is_sought_beyond_the_playouts_asked_for(write, findings):
    rare = LOCK.replace("right >= 5", "right >= 1").replace("1..100", "1..1000")
    assert findings(write(rare + SIX_TRIES), "--playouts", "1") == []


def test_a_game_that_only_purposeful_play_ends_is_not_endless(write, findings):
    counting = LOCK.replace("{right: 0}", "{right: 0, tries: 0}")
    counting += "triggers:\n  counted: {after: dial, do: add 1 to tries}\n"
    assert findings(write(counting + FOR_EVER + OPENING), "--playouts", "1") == []


def test_a_lock_that_aimless_play_cannot_open_is_not_a_trap(write, findings):
    assert findings(write(LOCK + FOR_EVER + OPENING), "--playouts", "1") == []


def test_warnings_about_a_base_are_left_to_its_author(write, findings):
    write(LOCK + SIX_TRIES + OPENING + "define: {idle: 1}\n", "base.yaml")
    write("rulekit: 1\nextends: base.yaml\ndefine: {mine: 2}\n")
    assert [(d["file"], d["code"]) for d in findings("game.yaml", "--playouts", "1")] == [
        ("game.yaml", "unused")
    ]


def test_errors_in_a_base_are_reported_once_for_all_its_overlays(write, findings):
    write(LOCK + SIX_TRIES + "scoring: {all: rigt}\n", "base.yaml")
    for name in ("one.yaml", "two.yaml"):
        write("rulekit: 1\nextends: base.yaml\n", name)
    assert [(d["file"], d["code"]) for d in findings(".")] == [("base.yaml", "unknown-name")]

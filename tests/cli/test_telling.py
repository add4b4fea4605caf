"""The terminal tells what happened and why, and people who share it deal fairly."""

import json
import textwrap
from pathlib import Path

import pytest

GAME = """
    rulekit: 1
    name: Tricks
    players: 2..3
    zones:
      deck: {seen_by: nobody}
      hand: {per_player: true, seen_by: owner}
      played: {per_player: true}
      loot: {per_player: true}
    pieces:
      card: {every: {name: [Ant, Bee, Cat, Dog, Elk, Fox]}, start: deck}
    actions:
      draw: {do: move top(deck) to player.hand}
      stay: {}
      play:
        choose: {card: player.hand}
        prompts: {card: "Which beast, {player}?"}
        says: "{player} sends out {card}."
        do: move card to player.played
      point: {choose: {rival: others(player)}}
    scoring: {loot: count(player.loot)}
    look: {titles: {loot: winnings}, scores: open}
    """
TRICK = """
    turns: |
      deal 2 from deck to players.hand
      for p in players: ask p to play
      PAUSE
      move players.played to P1.loot
      ask P1 to stay
    """
PAUSE = 'pause "{P1} takes the trick, which is worth a long look from all who are here."'
DRAWS = "turns: |\n  shuffle deck\n  repeat 2 times:\n    for p in players: ask p to draw or stay\n"
SHARED = "play game.yaml --seats human:name=Ann,human:name=Bob --save game.jsonl"


def write(turns, pause=PAUSE):
    text = textwrap.dedent(GAME) + textwrap.dedent(turns).replace("PAUSE", pause)
    Path("game.yaml").write_text(text, encoding="utf-8")


def marks():
    lines = map(json.loads, Path("game.jsonl").read_text().splitlines())
    return [(line["mark"], line["seat"]) for line in lines if "mark" in line]


def test_a_pipe_gets_the_words_and_is_never_held(run):
    write(TRICK)
    Path("rules.md").write_text("# Tricks\n\nThe **last** beast wins.\n")
    command = "play game.yaml --seats human:name=Ann,random --seed 1 --pace 60"
    output = run(command, "rules", "play Dog", "play Ant", "stay").stdout
    for words in (
        "The last beast wins.",
        "Which beast, Ann?\n1) play",
        "Ann sends out Dog.\nP2 sends out ",
        "  Ann takes the trick",
        "winnings  P1 2   P2 0",
        "winnings [Dog]",
        "Game over. Ann wins.",
    ):
        assert words in output
    assert "Enter goes on" not in output


@pytest.mark.parametrize(("pause", "words"), [(PAUSE, "here.\n"), ("", "")])
def test_a_terminal_holds_the_full_trick(terminal, pause, words):
    write(TRICK, pause)
    screen = terminal("play game.yaml --seats random,human --seed 1")
    screen.wait("P2>$")
    held = screen.enter("play Cat", f"{words}Enter goes on.$")
    assert held.count("played [") == 2 and "winnings [" not in held
    screen.enter("", "Game over")
    assert screen.everything.count("takes the trick") == bool(pause)


@pytest.mark.parametrize(("answer", "taken"), [("yes", [("undo", 1)]), ("no", [])])
def test_an_undo_after_a_look_asks_the_others(run, answer, taken):
    write(DRAWS)
    output = run(SHARED, "draw", "", "undo", "maybe", answer, "").stdout
    asked = output.rpartition("Ann, do you agree?")[0].rpartition("\n" * 60)[2]
    assert "Bob wants to take back 1 move, in which Ann saw something" in asked
    assert "hand" not in asked and marks() == taken
    assert ("Ann does not agree" in output) != bool(taken)


def test_an_undo_of_what_all_saw_asks_nobody(run):
    write(DRAWS)
    output = run(SHARED, "stay", "undo").stdout
    assert "Took back 1 move." in output and "Pass the keyboard" not in output


def test_the_curtain_goes_once_all_see_alike_again(run):
    write("turns: |\n  ask players together to stay\n  take turns: ask player to stay\n")
    output = run(SHARED, "", "stay", "", "stay", "stay", "stay", "stay").stdout
    assert output.count("Pass the keyboard") == 2
    assert output.rpartition("\n" * 60)[2].count(" stays.") == 5


def test_to_resign_ends_a_game_of_two_for_good(run):
    write(DRAWS)
    told = "Game over: Bob resigned. Ann wins."
    assert told in run(SHARED, "resign", "no", "stay", "resign", "yes").stdout
    assert marks() == [("resign", 1)]
    assert told in run("resume game.jsonl").stdout and told in run("replay game.jsonl").stdout


def test_a_bot_plays_on_for_one_of_three(run):
    write(DRAWS.replace("draw or ", ""))
    output = run(SHARED.replace("Bob", "Bob,human"), "resign", "yes", *["stay"] * 4).stdout
    assert "Ann has resigned, and a bot plays on." in output and "6 moves" in output
    assert marks() == [("resign", 0), ("takeover", 0)]


def test_a_player_is_typed_by_name_and_keeps_it(run):
    write("turns: 'repeat: ask P1 to point'")
    run(SHARED.replace("Bob", "Bob,human"), "point bob")
    output = run("resume game.jsonl", "point P1", "quit").stdout
    assert "Ann: point Bob." in output and "You cannot choose yourself." in output


@pytest.mark.parametrize("name", ["", "x" * 25, "P2", "a\x1b"])
def test_a_name_that_would_confuse_is_refused(run, name):
    write(DRAWS)
    output = run(f"play game.yaml --seats human:name={name},random", status=2).output
    assert "a name has 1 to 24 letters" in output or 'two seats would be called "P2"' in output

"""`play` and `replay` on a pseudo-terminal, as a person sees them."""

import signal
from pathlib import Path

import pytest

import rulekit

COLUMNS = "play columns.yaml --seats human,human --save game.jsonl"
# Waits at a gate, so that the test and not the clock decides who is first.
GATED_BOT = """
import pathlib, time, rulekit

class Gated:
    def choose(self, turn):
        while not pathlib.Path("gate").exists():
            time.sleep(0.01)
        return turn.moves[0]

@rulekit.hookimpl
def rulekit_bots():
    return dict(gated=Gated)
"""


def test_the_table_is_redrawn_in_place(terminal, snapshot):
    screen = terminal(COLUMNS)
    screen.wait("P1>$")
    screen.enter("1", "P2>$")
    assert screen.enter("1", "P2 drops.*P1>$") == snapshot
    assert screen.everything.count("── Columns") == 1


def test_a_number_keeps_its_meaning_when_a_column_fills(terminal):
    screen = terminal(COLUMNS)
    screen.wait("P1>$")
    screen.enter("1\r1\r1", "That column is full")
    screen.enter("2", r"P1 drops \(slot 2\)")


def test_a_line_can_be_edited(terminal):
    screen = terminal(COLUMNS)
    screen.wait("P1>$")
    screen.type("nonsense\x15drop oops\x1713\x7f\x7f\x1b[A2")
    screen.wait("P1> drop 2$")
    screen.enter("", r"P1 drops \(slot 2\)")


@pytest.mark.parametrize(("setting", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_obeys_no_color(terminal, setting, coloured):
    screen = terminal(COLUMNS, **setting)
    screen.wait("P1>$")
    colours = {char.fg for line in screen.screen.buffer.values() for char in line.values()}
    assert (colours != {"default"}) == coloured


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda child: child.sendeof(), 0),
        (lambda child: child.sendintr(), 130),
        (lambda child: child.kill(signal.SIGHUP), 130),
    ],
    ids=["Ctrl-D", "Ctrl-C", "hang-up"],
)
def test_stopping_saves_the_game(terminal, stop, status):
    screen = terminal("play columns.yaml --pace 0")
    screen.wait("P1>$")
    screen.enter("1", "P2 drops.*P1>$")
    stop(screen.child)
    assert screen.finish() == status
    assert screen.text.endswith("rulekit resume columns-1.jsonl")
    assert rulekit.resume("columns-1.jsonl").move_count == 2


def test_people_at_one_keyboard_never_see_each_others_cards(terminal):
    screen = terminal("play hands.yaml --seats human,human --seed 1", lines=12)
    screen.wait("keyboard to P1.*looking.$")
    assert "fox" not in screen.everything
    assert "fox" in screen.enter("", "P1>$")
    screen.enter("lay ant bee dog", "keyboard to P2.*looking.$")
    assert screen.everything.strip() == (
        "Pass the keyboard to P2.\nPress Enter when nobody else is looking."
    )
    assert "cat" in screen.enter("", "P2>$")
    assert not {"fox", "ant"} & set(screen.everything.replace("│", " ").replace(",", " ").split())
    screen.enter("lay cat ram elk", "keyboard to P1.*looking.$")
    screen.enter("", "P1>$")
    assert "P2 lays" in screen.everything
    screen.enter("quit", "resume")
    assert "fox" not in screen.everything


def test_a_bot_races_while_a_person_types(terminal):
    Path("plugin.py").write_text(GATED_BOT)
    screen = terminal("play scramble.yaml --seats human,gated --allow-code --pace 0")
    screen.wait("P1>$")
    screen.type("1")
    Path("gate").touch()
    screen.wait(r"P2: grab table 1.*P1> 1$")
    screen.enter("", "Too late")
    screen.enter("grab 3", "Game over")
    assert screen.finish() == 0


def test_replay_steps_forward_back_and_to_the_end(run, terminal):
    run("play columns.yaml --seats random,random --seed 1 --save game.jsonl")
    screen = terminal("replay game.jsonl")
    screen.wait("move 0 of 6>$")
    first = screen.enter("", "move 1 of 6>$").partition("── Columns")[2]
    screen.enter("4", "move 4 of 6>$")
    screen.enter("back", "move 3 of 6>$")
    assert screen.enter("1", "move 1 of 6>$").partition("── Columns")[2] == first
    screen.enter("end", "Game over")
    assert screen.finish() == 0


def test_a_glimpse_of_a_hand_stays_in_the_story(terminal):
    rules = Path("hands.yaml").read_text()
    peek = "players.hand\n  show top(players[2].hand) to players[1]\n"
    Path("peek.yaml").write_text(rules.replace("players.hand\n", peek))
    events = rulekit.load("peek.yaml").start(seed=1).events(0)
    (glimpse,) = [event["text"] for event in events if event["kind"] == "show"]
    screen = terminal("play peek.yaml --seats human,random --seed 1 --pace 0")
    screen.wait("P1.*>$")
    assert glimpse in screen.everything

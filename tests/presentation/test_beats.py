"""The views between two moves."""

import pytest
from presentation.telling import CARDS, Table, shown

import rulekit
from rulekit.api import filming, read_record
from rulekit.model import limits
from rulekit.presentation.narrator import Narrator, told
from rulekit.presentation.sentences import text_of

PLAY = "actions: {play: {choose: {card: player.hand}, do: move card to player.played}}\n"
DICE = """
zones: {cup: {per_player: true, seen_by: owner}, tray: {}}
pieces: {die: {sides: [1..6], count: 2, per_player: true, start: cup}}
"""
PLUGIN = """
import pathlib, rulekit

def ring(context):
    with (pathlib.Path(__file__).parent / "rung").open("a") as file:
        file.write("x")

@rulekit.hookimpl
def rulekit_effects():
    return [rulekit.Effect(name="ring", takes={}, help="Rings.", call=ring)]
"""


def calling(folder, box, do):
    rules = f'actions: {{call: {{do: "{do}"}}}}\nturns: "repeat: ask P1 to call"\n'
    return Table(folder, box, rules).play("call")


@pytest.mark.parametrize(
    "clearing", ["move players.played to table", "for p in players: move p.played to bin"]
)
def test_a_full_trick_is_seen_before_it_is_cleared(tmp_path, clearing):
    turns = f"turns: |\n  for p in players: ask p to play\n  {clearing}\n  ask P1 to play\n"
    table = Table(tmp_path, CARDS, PLAY, turns)
    assert [beat["hold"] for beat in table.play("play Cat").beats()] == [None]
    look, now = table.play("play Dog").beats()
    assert (look["hold"], look["view"]["waiting"], now["hold"]) == ("look", [], None)
    assert shown(look["view"], "P1.played") + shown(look["view"], "P2.played") == ["Cat", "Dog"]
    assert shown(look["view"], "P1.hand") == [None]
    assert now["view"] == table.narrator.view(table.state, None)
    assert look["events"] + now["events"] == table.state.events(None)[-len(now["events"]) - 2 :]
    assert [p["id"] for p in look["passages"]] == [p["id"] for p in now["passages"]]


def test_lifted_cups_are_seen_before_the_next_roll(tmp_path):
    table = calling(tmp_path, DICE, r"reveal players.cup\nhide players.cup\nroll players.cup")
    look, now = table.beats()
    assert (shown(look["view"], "P2.cup"), shown(now["view"], "P2.cup")) == (["1"] * 2, [None] * 2)


def test_a_turned_card_is_seen_before_it_is_shuffled_back(tmp_path):
    look, _ = calling(tmp_path, CARDS, r"reveal top(deck)\nshuffle deck").beats()
    assert shown(look["view"], "deck") == ["Ant"]


def test_a_verdict_is_read_over_the_dice_that_it_is_about(tmp_path):
    table = calling(tmp_path, DICE.replace(", seen_by: owner", ""), r"say \"Won.\"\nroll P1.cup")
    look, now = table.beats()
    assert text_of(look["passages"][-1]["words"]) == "Won."
    assert text_of(now["passages"][-1]["words"]).startswith("Ann rolls ")


@pytest.mark.parametrize(
    ("box", "do"),
    [
        (DICE, r"move P1.cup to tray\nroll tray"),
        (CARDS, r"move deck to P1.hand\nmove P1.hand to bin"),
        (CARDS + "look: {hide: [table]}\n", r"move deck to table\nmove table to bin"),
    ],
)
def test_nothing_is_held_where_nothing_is_missed(tmp_path, box, do):
    assert len(calling(tmp_path, box, do).beats(0)) == 1


def test_a_pause_holds_the_table_as_it_then_lies(tmp_path):
    do = r"move deck to P1.hand\npause \"{player} has {P1.hand[3]}.\"\nmove P1.hand to bin"
    table = calling(tmp_path, CARDS, do)
    for viewer, card, hand in (0, "Ant", ["Ant", "Cat", "Elk"]), (1, "a hidden card", [None] * 3):
        pause, now = table.beats(viewer)
        assert (pause["hold"], text_of(pause["words"])) == ("pause", f"Ann has {card}.")
        assert (shown(pause["view"], "P1.hand"), shown(now["view"], "P1.hand")) == (hand, [])
        assert pause["events"][-1] == {"kind": "pause", "text": f"P1 has {card}."}
    assert table.state.waiting == (0,) and table.state.move_count == 1


def test_more_words_are_held_for_longer(tmp_path):
    do = r"pause \"Hi.\"\nsay \"Here is a rather long remark.\"\npause \"Hi.\""
    short, long, _ = calling(tmp_path, CARDS, do).beats()
    assert 1 < short["seconds"] < long["seconds"] - 1


def test_a_pause_before_the_first_move_has_its_view(tmp_path):
    turns = 'turns: |\n  reveal deck\n  pause "Trumps."\n  hide deck\n  ask P1 to play\n'
    pause, _ = Table(tmp_path, CARDS, PLAY, turns).beats()
    assert shown(pause["view"], "deck") == ["Ant"]


def test_a_long_move_has_a_bounded_number(tmp_path):
    do = r"repeat 200 times:\n  reveal deck\n  move deck to table\n  move table to deck"
    table = calling(tmp_path, CARDS, do + r"\nrepeat 200 times: pause \"Again.\"")
    holds = [beat["hold"] for beat in table.beats()]
    assert holds.count("look") == limits.LOOKS_IN_A_MOVE
    assert holds.count("pause") == limits.PAUSES_IN_A_MOVE
    assert table.lines()[-1] == "Again."


def test_filming_changes_nothing_and_leaves_nothing_behind(tmp_path):
    table = calling(tmp_path, DICE, r"reveal players.cup\npause \"Up.\"\nroll players.cup")
    plain = table.game.start(2, 1)
    plain.play(0, "call")
    assert (plain.events(0), plain.key()) == (table.state.events(0), table.state.key())
    assert len(table.narrator.beats(plain, 0, 0)) == 1
    since = told(table.state, 0)
    table.state.play(0, "call")
    assert len(table.narrator.beats(table.state, 0, since)) == 1
    assert len(table.narrator.beats(table.state.sample(0, 1), 0, 0)) == 1


def test_a_review_has_the_beats_but_no_glimpse(tmp_path):
    table = calling(tmp_path, CARDS, r"show deck to P1\npause \"Look.\"")
    assert "Ant" in repr(table.beats(0))
    table.state.save(tmp_path / "record.jsonl")
    start, after = read_record(tmp_path / "record.jsonl").states(filmed=True)
    beats = table.narrator.beats(after, 0, told(start, 0), glimpses=False)
    assert [beat["hold"] for beat in beats] == ["pause", None] and "Ant" not in repr(beats)


def test_a_plugins_effect_runs_once(tmp_path):
    (tmp_path / "plugin.py").write_text(PLUGIN)
    (tmp_path / "game.yaml").write_text(
        f"rulekit: 1\nname: Bell\nplayers: 2\nplugins: [{tmp_path.name}]\n"
        'actions: {call: {do: "do ring\\npause \\"Dong.\\""}}\nturns: ask P1 to call\n'
    )
    game = rulekit.load(tmp_path / "game.yaml", allow_code=True)
    state = game.start()
    with filming(state):
        state.play(0, "call")
    assert [len(Narrator(game, 2).beats(state, seat, 0)) for seat in (0, 1, None)] == [2] * 3
    assert (tmp_path / "rung").read_text() == "x"

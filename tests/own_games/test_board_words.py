"""The board games' sentences that work out a result for themselves, held to what then happens."""

import random
import re
from collections import Counter

import pytest

import rulekit
from rulekit.presentation.narrator import Narrator
from rulekit.presentation.rules_text import rules_text


def told_moves(name, moves, liked=None):
    """For each random move, the mover, the log's new lines, and the views before and after."""
    game, choose = rulekit.load(name), random.Random(1).choice
    state, narrator = game.start(2, seed=1), Narrator(game, 2)
    since = narrator.beats(state, None, 0)[-1]["told"]
    while not state.over and state.move_count < moves:
        seat, before = state.waiting[0], state.view(None)
        legal = state.moves(seat)
        state.play(seat, choose([move for move in legal if move.action == liked] or legal))
        beats = narrator.beats(state, None, since)
        since = beats[-1]["told"]
        passages = {passage["id"]: passage for beat in beats for passage in beat["passages"]}
        lines = ["".join(part["text"] for part in one["words"]) for one in passages.values()]
        yield seat, "\n".join(lines), before, state.view(None)


def piles(view):
    return {cell["id"]: cell["pieces"] for cell in view["boards"][0]["cells"]}


def test_fenfolk_tells_every_good_that_is_gathered_or_spoils():
    verbs = set()
    for _, told, before, after in told_moves("settlers", 80, liked="done"):
        if "is done" in told:
            changes = Counter()
            for seat, verb, count, good in re.findall(r"P(\d) (gathers|loses) (\d+) (\w+)", told):
                changes[int(seat) - 1, good] += int(count) * (1 if verb == "gathers" else -1)
                verbs.add(verb)
            for seat, own in enumerate(after["player_variables"]):
                held = before["player_variables"][seat]["goods"]
                assert own["goods"] == {good: n + changes[seat, good] for good, n in held.items()}
    assert verbs == {"gathers", "loses"}


def test_othello_tells_how_many_discs_turn():
    for _, told, before, after in told_moves("othello", 30):
        now = piles(after)
        turned = [cell for cell, pile in piles(before).items() if pile and pile != now[cell]]
        assert f"turns over {len(turned)}." in told


def test_connect_four_tells_where_the_disc_lands():
    for _, told, before, after in told_moves("connect-four", 20):
        (cell,) = (cell for cell, pile in piles(after).items() if pile != piles(before)[cell])
        assert f"drops a disc to {cell}." in told


def test_backgammon_tells_of_a_hit_and_of_nothing_else():
    def on_bar(view, seat):
        return sum(len(z["pieces"]) for z in view["zones"] if z["id"] == f"P{seat + 1}.bar")

    found = {
        ("and hits" in told, on_bar(after, 1 - seat) > on_bar(before, 1 - seat))
        for seat, told, before, after in told_moves("backgammon", 60)
    }
    assert found == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("name", "setting", "words"),
    [
        ("settlers", {"variants": ["quick-start"]}, "by themselves"),
        ("nine-mens-morris", {"variants": ["lasker"]}, "ten men"),
        ("nine-mens-morris", {"options": {"flying": False}}, "down to three men"),
        ("kalah", {"variants": ["empty-capture"]}, "even if there are none"),
        ("backgammon", {"variants": ["hypergammon"]}, "only three checkers"),
        ("hex", {"options": {"swap_rule": True}}, "Blue may swap"),
    ],
)
def test_how_to_play_follows_the_rules_in_force(name, setting, words):
    usual, changed = (str(rules_text(rulekit.load(name, **given))) for given in ({}, setting))
    assert (words in usual) != (words in changed)

"""OpenSpiel referees Hanabi, the two pokers and gin rummy."""

from collections import Counter
from functools import partial

import pytest
from classics.lockstep import refereed
from classics.lockstep_gin import GinRummy
from classics.lockstep_hanabi import Hanabi
from classics.lockstep_poker import Holdem, LeducPoker

import rulekit


def occurred(matches):
    return set(sum((match.seen for match in matches), Counter()))


def test_hanabi_agrees_up_to_each_ending():
    game, endings = rulekit.load("hanabi"), set()
    for players in game.players:
        theirs = f"hanabi(players={players})"
        matches = refereed(4, partial(Hanabi, game, theirs, players))
        endings |= {match.ours.result.ending for match in matches}
    assert endings == {"last fuse burnt", "perfect show", "out of cards"}


@pytest.mark.parametrize(("variants", "players"), [([], 2), (["three-players"], 3)])
def test_leduc_poker_agrees(variants, players):
    game, theirs = rulekit.load("leduc-poker", variants), f"leduc_poker(players={players})"
    matches = refereed(300, partial(LeducPoker, game, theirs, players))
    assert min(min(match.ours.result.scores) for match in matches) == -13


@pytest.mark.parametrize("players", [2, 4, 9])
def test_holdem_agrees_with_all_ins_and_side_pots(players):
    game = rulekit.load("holdem", ["acpc"], {"stack": 40})
    seen = occurred(refereed(5, partial(Holdem, game, players)))
    assert "all-ins" in seen
    assert ("side pots" in seen) == (players > 2)


def test_gin_rummy_agrees_with_knocks_and_lay_offs():
    game = rulekit.load("gin-rummy", ["openspiel"])
    seen = occurred(refereed(25, partial(GinRummy, game, "gin_rummy", 2)))
    assert {"knock", "lay_off", "Gin", "undercuts", "void"} <= seen


def test_oklahoma_gin_agrees():
    game = rulekit.load("gin-rummy", ["openspiel"], {"oklahoma": True})
    matches = refereed(6, partial(GinRummy, game, "gin_rummy(oklahoma=true)", 2))
    assert "knock" in occurred(matches)


def test_the_referee_notices_that_the_table_game_differs():
    game = rulekit.load("gin-rummy")
    with pytest.raises(AssertionError):
        refereed(5, partial(GinRummy, game, "gin_rummy", 2))

"""The paths of steps are the legal moves: each move has one, and none is a dead end."""

import copy
import random
from pathlib import Path

import numpy as np
import pytest
from engine.matches import NAMES, load, match, small

import rulekit
from rulekit.api import moves_if_few, understand
from rulekit.api.state import table_to_read
from rulekit.frameworks.setting import Setting
from rulekit.frameworks.steps import first_step, next_step
from rulekit.pettingzoo import env

LANGUAGE_GAMES = Path(__file__).parent.parent / "language/games"


def answers(numbering, table, progress):
    if progress.answer:
        return [progress.answer]
    assert progress.options
    assert all(0 <= number < numbering.size for number in progress.options)
    onward = (next_step(numbering, table, progress, number) for number in progress.options)
    return [answer for step in onward for answer in answers(numbering, table, step)]


def check_paths(game, moves, every=1, seed=1):
    numbering = Setting(game, game.players[-1], "wins", 1).numbering
    for state in match(game, moves, seed=seed):
        for seat in state.waiting[:2] if state.move_count % every == 0 else ():
            if len(listed := moves_if_few(state, seat) or ()) in range(1, 400):
                table = table_to_read(state)
                found = answers(numbering, table, first_step(numbering, table, seat))
                wanted = [understand(state, seat, move)[0] for move in listed]
                assert sorted(found, key=repr) == sorted(wanted, key=repr)


@pytest.mark.parametrize("name", NAMES)
def test_in_bundled_games(name):
    check_paths(load(name), 30, every=6)


@pytest.mark.parametrize("name", ["keys", "teams", "cards", "queue"])
def test_in_the_languages_own_games(name):
    check_paths(rulekit.load(LANGUAGE_GAMES / f"{name}.yaml"), 20)


BOX = """
zones:
  deck: {}
  pile: {}
  hand: {per_player: true, seen_by: owner}
pieces:
  card: {every: {value: 1..2}, count: 4, start: deck}
variables:
  low: -2
  high: 120
setup: |
  shuffle deck
  deal 2 from deck to players.hand + [pile]
"""


@pytest.mark.parametrize(
    "action",
    [
        "{choose: {n: low..high}}",
        "{choose: {n: '[low * 1000000, high, high * 10]', m: 1..2}, require: {Odd: n + m != 121}}",
        "{choose: {ns: '1..3 of [high, high, low, 1]'}}",
        "{choose: {some: 0..2 of deck + pile, others: 0..1 of player.hand}}",
        "{choose: {cards: 1..2 of P2.hand + P1.hand, card: P2.hand}}",
        "{choose: {cards: 2..3 of deck + pile}, require: {Odd: sum(cards.value) mod 2 = 0}}",
        "{choose: {cards: 'groups(deck + pile + player.hand by value)', sure: '[yes, no]'}}",
        "{choose: {word: 'each(deck + pile by label)', whom: players}}",
    ],
)
def test_in_each_kind_of_choice(action, tmp_path):
    game = small(tmp_path, f"{BOX}actions:\n  pick: {action}\nturns: ask P1 to pick")
    for seed in range(4):
        assert len(game.start(seed=seed).moves(0)) in range(1, 400)
        check_paths(game, 1, seed=seed)


def test_an_action_that_is_offered_twice_loses_no_move(tmp_path):
    rules = """
actions:
  take(source): {choose: {card: source, n: 1..2}}
  name(last): {choose: {n: 1..last}}
turns: ask P1 to take(deck) or take(pile) or name(count(pile)) or name(count(pile) + 1)
"""
    check_paths(small(tmp_path, BOX + rules), 0)


def legal(table):
    mask = table.observe(table.agent_selection)["action_mask"]
    return {table.action_name(number): number for number in np.flatnonzero(mask)}


def passing_seed():
    return next(n for n in range(9) if load("hearts").start(seed=n).view(0)["actions"] == ["pass"])


def take(table, *names):
    for name in names:
        table.step(legal(table)[name])


def test_a_number_without_a_bound_is_spelt_out_beyond_99(tmp_path):
    table = env(
        small(tmp_path, BOX + "actions: {bid: {choose: {n: low..high}}}\nturns: ask P1 to bid")
    )
    table.reset()
    assert list(legal(table))[99:] == [
        "bid 99",
        "bid a number of 3 digits",
        "bid a negative number of 1 digit",
    ]
    take(table, "bid a number of 3 digits", "bid digit 1", "bid digit 2")
    assert list(legal(table)) == ["bid digit 0"]
    spelt = table.parts(table.observe("player_0")["observation"])["spelt"]
    assert np.expm1(spelt) == pytest.approx([12])
    take(table, "bid digit 0")
    assert "P1: bid 120" in [event["text"] for event in table.match.events(0)]


def test_a_set_with_too_many_moves_to_list_is_still_played(tmp_path):
    rules = """
        zones: {deck: {}, pile: {}}
        pieces:
          card: {every: {value: 1..40}, start: deck}
        actions:
          take: {choose: {cards: 10..30 of deck}, do: move cards to pile}
        turns: ask P1 to take
        scoring: {taken: count(pile)}
    """
    table, chooser = env(small(tmp_path, rules)), random.Random(1)
    table.reset()
    assert moves_if_few(table.match, 0) is None
    assert list(legal(table))[-1] == "take 31"
    while not table.match.over:
        table.step(chooser.choice(list(legal(table).values())))
    assert 10 <= table.match.result.scores[0] <= 30


def test_numbers_are_the_rule_files_and_no_matchs():
    table = env("connect-four")
    assert list(map(table.action_name, range(7))) == [f"drop {n}" for n in range(1, 8)]
    assert table.action_space("player_0").n == 7
    table = env("kuhn-poker")
    assert list(map(table.action_name, range(4))) == ["bet", "call", "check", "fold"]


def test_a_full_set_closes_by_itself_and_a_copy_goes_its_own_way():
    table = env(load("hearts"))
    table.reset(seed=passing_seed())
    twin = copy.deepcopy(table)
    for _ in range(3):
        assert table.agent_selection == "player_0"
        table.step(min(legal(table).values()))
    assert (table.agent_selection, table.match.move_count) == ("player_1", 1)
    assert (twin.agent_selection, twin.match.move_count) == ("player_0", 0)

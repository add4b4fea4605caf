"""Copies of a state go their own ways, and a move that fails leaves no trace."""

import random

import pytest
from engine.matches import load, random_move, small, viewers

import rulekit
from rulekit.engine import driver

RISKY = """
zones:
  hand: {per_player: true, seen_by: owner}
pieces:
  card: {every: {worth: 1..8}, start: players.hand}
variables:
  zero: 0
  total: 0
actions:
  steal:
    choose: {card: left_of(player).hand}
    do: |
      move card to player.hand
      shuffle player.hand
  trip:
    do: |
      move player.hand to left_of(player).hand
      set total = 1 / zero
turns: |
  take turns:
    ask player to steal or trip
"""


def outlook(state):
    moves = [state.moves(seat) for seat in range(state.players)]
    samples = [state.sample(seat, 1).view(0) for seat in range(state.players)]
    return [(state.view(seat), state.events(seat)) for seat in viewers(state)], moves, samples


def steal(*states):
    for state in states:
        state.play(seat := state.waiting[0], state.moves(seat)[0])


@pytest.mark.parametrize("moves", [0, 1, 5, 33, 34, 50])
def test_a_rule_error_leaves_the_game_as_it_was(moves, tmp_path):
    game = small(tmp_path, RISKY)
    state, untroubled = game.start(seed=3), game.start(seed=3)
    for _ in range(moves):
        steal(state, untroubled)
    for _ in range(2):
        with pytest.raises(rulekit.RuleError):
            state.play(state.waiting[0], "trip")
        assert outlook(state) == outlook(untroubled)
        steal(state, untroubled)


def test_an_interrupted_move_is_not_made(tmp_path, monkeypatch):
    state, answer = small(tmp_path, RISKY).start(seed=3), driver.answer
    steal(state, state, state)
    before = outlook(state)

    def interrupted(*given):
        monkeypatch.undo()
        answer(*given)
        raise KeyboardInterrupt

    monkeypatch.setattr(driver, "answer", interrupted)
    with pytest.raises(KeyboardInterrupt):
        steal(state)
    assert outlook(state) == before


@pytest.mark.parametrize("name", ["connect-four", "tschak", "aladdins-erbe"])
def test_a_family_of_copies_plays_as_separate_games_would(name):
    game, chooser = load(name), random.Random(1)
    family = [(game.start(seed=1), [])]
    for _ in range(60):
        state, line = chooser.choice(family)
        if chooser.random() < 0.3:
            family.append((state.copy(), line[:]))
        elif not state.over:
            line.append(random_move(state, chooser))
            state.play(*line[-1])
    for state, line in family:
        alone = game.start(seed=1)
        for seat, move in line:
            alone.play(seat, str(move))
        assert outlook(state) == outlook(alone)

"""Native playouts draw each legal move equally often."""

import math
import random
from collections import Counter

import pytest
from compiler.games import load, running_on

import rulekit
from rulekit.api.state import table_of
from rulekit.engine import runner
from rulekit.engine.answers import Question, decode_answer
from rulekit.runtime.asks import draw_pending
from rulekit.runtime.playouts import Results
from rulekit.runtime.table import Table

# Games of one move. Each move gives its own score, so a playout's result tells which it drew.
GAME = """\
rulekit: 1
name: Draws
players: 1
boards: {field: {grid: 4x3}}
zones: {hand: {}, purse: {}}
pieces:
  card: {every: {value: [1, 2, 4, 8, 16, 32]}, start: hand}
  penny: {every: {value: 1}, count: 5, start: purse}
  dime: {every: {value: 10}, count: 2, start: purse}
  pound: {every: {value: 100}, start: purse}
  stone: {count: 4, start: field where row = 2}
variables: {code: 0}
define:
  code_of(square): 10 * square.column + square.row
actions:
  number:
    choose: {n: 1..12}
    require: {Not a third: n mod 3 != 0}
    do: set code = n
  rare:
    choose: {n: 1..200}
    require: {Only a few: "n in [1, 2, 3, 200]"}
    do: set code = n
  repeated:
    choose: {n: "[1, 1, 1, 2, 3 + code]"}
    do: set code = n
  place:
    choose: {square: field where empty}
    do: set code = code_of(square)
  slide:
    choose:
      origin: field where not empty or row = 1
      target: neighbours(origin) where empty
    do: set code = 100 * code_of(origin) + code_of(target)
  glide:
    choose:
      origin: field where column < 3
      target: flatten(rays(origin)) where all(between(origin, it) by empty)
    require: {Not there: target != d3}
    do: set code = 10000 + 100 * code_of(origin) + code_of(target)
  pair:
    choose: {a: 1..40, b: "[1, 2, 3] where it <= a mod 4"}
    require: {Not so high: a < 9}
    do: set code = 20000 + 10 * a + b
  triangle:
    choose: {a: 1..5, b: 1..a, c: 1..b}
    require: {Not three: a != 3, Not six: a + c != 6}
    do: set code = 1000 + 100 * a + 10 * b + c
  cards:
    choose: {some: 0..3 of hand}
    do: set code = 2000 + sum(some.value)
  cheap:
    choose: {some: 1..6 of hand}
    require: {Too dear: sum(some.value) < 4}
    do: set code = sum(some.value)
  cards_then_one:
    choose: {some: 1..2 of hand where value < 16, n: 1..count(some)}
    do: set code = 10 * sum(some.value) + n
  coin:
    choose: {one: purse}
    do: set code = 3000 + one.value
  coins:
    choose: {some: 1..3 of purse}
    do: set code = sum(some.value)
  two_coins:
    choose: {one: purse, other: purse where it != one}
    do: set code = 1000 * one.value + other.value
  never:
    choose: {n: 1..5}
    require: {Never: n < code}
  pass:
turns: |
  ask P1 to <offer>
scoring: {which: code}
"""
OFFERS = [
    *("number", "rare", "repeated", "place", "slide", "triangle"),
    *("cards", "cheap", "cards_then_one", "coin", "coins", "two_coins"),
    *("glide", "glide or pass", "pair or slide or place or never or pass"),
    "pass or number or never or triangle or cards or coin",
    "never otherwise number or coin otherwise pass",
]
EACH = 200


def is_even(tallies):
    """Pearson's chi-squared over several lists of counts, allowing five standard deviations."""
    statistic = freedom = 0
    for counts in tallies:
        mean = sum(counts) / len(counts)
        statistic += sum((count - mean) ** 2 / mean for count in counts)
        freedom += len(counts) - 1
    assert freedom
    return statistic <= freedom + 5 * math.sqrt(2 * freedom) + 5


@pytest.mark.parametrize("counts", [[2 * EACH, 0], [2 * EACH] + [EACH] * 20])
def test_the_measure_notices_a_bias(counts):
    assert not is_even([counts])


def scores_after(state, move):
    after = state.copy()
    after.play(0, move)
    return after.result.scores


@pytest.mark.parametrize("offer", OFFERS)
def test_playouts_make_each_move_equally_often(tmp_path, offer):
    path = tmp_path / "game.yaml"
    path.write_text(GAME.replace("<offer>", offer))
    game = rulekit.load(path)
    state = game.start(seed=1)
    legal = [scores_after(state, move) for move in state.moves(0)]
    assert len(set(legal)) == len(legal) > 1
    with running_on("native"):
        drawn = Counter(result.scores for result in game.playouts(EACH * len(legal), seed=1))
    assert set(drawn) == set(legal)
    assert is_even([list(drawn.values())])


def draw_many(t: Table, results: Results, seat: int, count: int) -> None:
    for _ in range(count):
        draw_pending(t, seat)
        results.words.append(len(t.answer))
        results.words.extend(t.answer)


def tally(state, seat):
    table, results = table_of(state).unobserved_copy(), Results()
    legal = Question(table, seat).answers()
    table.seed = state.move_count
    runner.run(draw_many, (table, results), seat, 10 * len(legal))
    drawn, words, at = Counter(), results.words, 0
    while at < len(words):
        start, at = at + 1, at + 1 + words[at]
        drawn[decode_answer(table, table.pending, words[start:at])] += 1
    assert set(drawn) <= set(legal)
    return [drawn[answer] for answer in legal]


@pytest.mark.parametrize(
    "name", ["awkward", "breakthrough", "connect-four", "draughts", "hearts", "othello", "tschak"]
)
def test_draws_are_even_in_the_middle_of_a_game(name):
    game, generator, tallies = load(name), random.Random(1), []
    state = game.start(game.players[-1], seed=1)
    with running_on("native"):
        while not state.over and state.move_count < 30:
            seat = generator.choice(state.waiting)
            tallies.append(tally(state, seat))
            state.play(seat, generator.choice(state.moves(seat)))
    assert is_even(tallies)

"""What bots learn by practice, where they do without, and that it repeats."""

import itertools

import pytest
from bots.sparring import first_moves, first_seats_wins, played

import rulekit
from rulekit.api import program_for
from rulekit.bots import practising, seat_bot
from rulekit.bots.mcts import MctsBot
from rulekit.bots.practising import habits_for

ORCHARD = """
rulekit: 1
name: Orchard
players: 2
zones:
  sky: {seen_by: nobody}
pieces:
  weather: {every: {sun: 1..3}, start: sky}
variables:
  day: 0
  per_player: {trees: 1, fruit: 0}
actions:
  plant:
    do: add 1 to player.trees
  pick:
    do: add player.trees * top(sky).sun to player.fruit
turns: |
  repeat 40 times:
    add 1 to day
    shuffle sky
    for p in players: ask p to plant or pick
scoring:
  fruit: player.fruit
"""


@pytest.fixture
def orchard(tmp_path):
    def load(old="", new=""):
        (tmp_path / "game.yaml").write_text(ORCHARD.replace(old, new))
        return rulekit.load(tmp_path)

    return load


@pytest.fixture(scope="module")
def hanabi():
    return rulekit.load("hanabi")


def test_it_invests_early_and_cashes_in_late_with_no_estimate(orchard):
    game = orchard()
    bot, state, moves = seat_bot("mcts:iterations=100:practice=10", game), game.start(seed=1), []
    while not state.over:
        moves.append(str(bot.move(state, 0)))
        state.play(0, moves[-1])
        state.play(1, "pick")
    assert moves[:8] == ["plant"] * 8
    assert moves[-8:] == ["pick"] * 8


def test_practice_is_the_same_however_often_the_clock_stops_it(orchard, monkeypatch):
    whole, program = habits_for(program_for(orchard(), 2), 2), program_for(orchard(), 2)
    ticks = itertools.count()
    monkeypatch.setattr(practising, "thread_time", lambda: next(ticks))
    assert habits_for(program, 2, seconds=1) is None
    for _ in range(5):
        habits_for(program, 2, seconds=1)
    assert any(whole.weights)
    assert habits_for(program, 2).weights == whole.weights


@pytest.mark.parametrize(("name", "practice"), [("hanabi", 0.15), ("liars-dice", 0.1)])
def test_both_runners_learn_and_play_alike(name, practice, monkeypatch):
    found = []
    for runner in ("python", "native"):
        monkeypatch.setenv("RULEKIT_RUNNER", runner)
        game = rulekit.load(name)
        state = played(game, ",".join([f"mcts:iterations=40:practice={practice}"] * 2), 1, 2)
        found.append((vars(habits_for(program_for(game, 2), practice)), state.events(0)))
        del found[-1][0]["style"]
    assert found[0] == found[1]


def test_partners_who_cannot_see_their_cards_build_fireworks(hanabi):
    seats = ",".join(["mcts:iterations=1:practice=200"] * 2)
    assert sum(played(hanabi, seats, seed).result.scores[0] for seed in range(4)) >= 4 * 8


def test_it_follows_a_hint_that_was_given_to_it_alone(tmp_path):
    (tmp_path / "game.yaml").write_text("""
rulekit: 1
name: Whisper
players: 2
teams: {both: seats}
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: others, layout: spread}
  won: {}
pieces:
  card: {every: {worth: [0, 0, 0, 1]}, start: deck}
setup: |
  shuffle deck
  deal 4 from deck to P1.hand
  show P1.hand by worth to P1
actions:
  lay:
    choose: {card: player.hand}
    do: move card to won
turns: ask P1 to lay
scoring:
  worth: sum(won.worth)
""")
    game = rulekit.load(tmp_path)
    for seed in range(8):
        assert played(game, "mcts:iterations=1:practice=0.3,random", seed).result.scores == (1, 1)


def test_its_move_is_the_same_in_worlds_that_it_cannot_tell_apart(hanabi):
    spec = "mcts:iterations=400:practice=200"
    state = played(hanabi, ",".join(["mcts:iterations=1:practice=200"] * 2), 2, most_moves=9)
    worlds = [state.sample(1, seed) for seed in range(4)]
    for world in worlds:
        world._seed = 7  # The bot's generator comes from the seed.
    assert len({seat_bot(spec, hanabi).move(world, 1) for world in worlds}) == 1


@pytest.mark.thorough
def test_it_believes_a_bid_more_than_the_odds_alone_would():
    game = rulekit.load("liars-dice")
    assert first_seats_wins(game, "greedy,mcts:iterations=300:practice=30", 200) < first_seats_wins(
        game, "greedy,mcts:iterations=300", 200
    )


def test_a_match_of_several_deals_is_learnt_deal_by_deal():
    game = rulekit.load("spades")
    bids = first_moves(game, "mcts:iterations=300:practice=30", seeds=10)
    assert set(bids) <= {"nil", *(f"bid {tricks}" for tricks in range(1, 7))}
    assert habits_for(program_for(game, 4), 30).length == 56


def test_a_game_of_memory_is_left_to_the_tree():
    assert habits_for(program_for(rulekit.load("zahlen-zauber", ["young"]), 2), 50) is None


@pytest.mark.parametrize(
    "mistake", ["add 1 / (day - 30) to day", "repeat until day < 0: add 0 to day"]
)
def test_it_still_moves_when_practice_breaks_a_rule(orchard, mistake):
    game = orchard("    shuffle sky\n", f"    shuffle sky\n    if day = 30:\n      {mistake}\n")
    assert first_moves(game, "mcts:iterations=10:practice=5", seeds=2).total() == 2
    assert habits_for(program_for(game, 2), 5) is None


def test_it_goes_by_habit_alone_only_where_it_could_afford_no_playouts(orchard):
    program = program_for(orchard(), 2)
    assert MctsBot(iterations=30, practice=2).habits_alone(program) is habits_for(program, 2)
    assert MctsBot(iterations=300, practice=2).habits_alone(program) is None
    assert MctsBot(iterations=30, seconds=1, practice=2).habits_alone(program) is None

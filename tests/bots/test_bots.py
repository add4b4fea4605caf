"""The bundled bots, and what a bot can and cannot reach."""

import gc
import types

import pytest
from bots.sparring import first_moves

import rulekit
from rulekit.bots import SeatedBot, seat_bot

THINKERS = ["greedy", "mcts:iterations=60"]


def test_random_spreads_over_every_move(gamble):
    moves = first_moves(gamble(), "random", 300)
    assert len(moves) == 6
    assert min(moves.values()) > 25


def test_greedy_goes_by_the_score(gamble):
    assert first_moves(gamble(("1..2", "[1, 12, 3]")), "greedy") == {"cash 12": 20}


def test_greedy_prefers_the_games_estimate(gamble):
    game = gamble(("1..2", "[1, 12, 3]"), more="bots:\n  estimate: player.coins mod 4\n")
    assert first_moves(game, "greedy") == {"cash 3": 20}


def test_greedy_takes_a_win_over_any_estimate(gamble):
    game = gamble(("1..2", "[1, 20]"), more="bots:\n  estimate: 0 - 1000 * player.coins\n")
    assert first_moves(game, "greedy") == {"cash 20": 20}


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_cannot_see_through_a_card(gamble, bot):
    game, nines = gamble(), 0
    for seed in range(60):
        state = game.start(seed=seed)
        state.play(0, seat_bot(bot, game).move(state, 0))
        nines += any("9" in event["text"] for event in state.events(0))
    assert 5 < nines < 30


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_remembers_a_glimpse(gamble, bot):
    game = gamble(("shuffle table", "|\n  shuffle table\n  show table where worth = 9 to players"))
    for seed in range(20):
        state = game.start(seed=seed)
        state.play(0, seat_bot(bot, game).move(state, 0))
        assert state.estimate(0) == 9


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_discards_a_sample_that_breaks_a_rule(gamble, bot):
    fragile = "|\n      add 9 / card.worth to player.coins\n      move card to player.won"
    assert first_moves(gamble(("move card to player.won", fragile)), bot).total() == 20


@pytest.mark.parametrize("bot", ["greedy", "mcts:iterations=400"])
def test_a_bot_sees_what_a_sealed_move_would_bring(gamble, bot):
    game = gamble(("1..2", "[1, 12, 3]"), ("ask player to", "ask players together to"))
    assert first_moves(game, bot) == {"cash 12": 20}


@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:iterations=20", "easy"])
def test_a_bots_choice_depends_only_on_the_game_so_far(gamble, bot):
    game = gamble()
    state, veteran = game.start(seed=3), seat_bot(bot, game)
    while not state.over:
        seat = state.waiting[0]
        move = veteran.move(state, seat)
        assert seat_bot(bot, game).move(state.copy(), seat) == move
        state.play(seat, move)


class Prier:
    """Follows every reference from its turn, short of the program's own code."""

    def choose(self, turn):
        self.turn, self.world, self.told = turn, turn.sample(), (turn.view, turn.events)
        self.reached, pending = {}, [turn]
        while pending:
            found = pending.pop()
            if id(found) not in self.reached and not isinstance(found, type | types.ModuleType):
                self.reached[id(found)] = found
                pending += gc.get_referents(found)
        return turn.moves[0]


def test_a_turn_gives_the_seats_side_and_no_way_to_the_true_state(gamble):
    state, prier = gamble().start(seed=987654321), Prier()
    SeatedBot("prier", prier).move(state, 0)
    assert prier.told == (state.view(0), state.events(0))
    assert prier.world.view(0) == state.view(0)
    assert not [found for found in prier.reached.values() if isinstance(found, rulekit.State)]
    assert 987654321 not in [found for found in prier.reached.values() if type(found) is int]
    with pytest.raises(RuntimeError, match="this turn is over"):
        prier.turn.sample()


def test_greedy_never_turns_a_card_that_it_has_seen_is_not_its_own():
    game = rulekit.load("zahlen-zauber", ["young"])
    for seed in range(5):
        state, greedy, missed = game.start(2, seed), seat_bot("greedy", game), set()
        while not state.over:
            seat = state.waiting[0]
            move = greedy.move(state, seat)
            assert (seat, move) not in missed
            missed.add((seat, move))
            state.play(seat, move)


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_ends_a_long_game_that_it_loses_on_points(gamble, bot):
    game = gamble(
        ("ask player to take or cash", "ask player to cash or finish"),
        ("1..2", "[0]"),
        ("actions:", "actions:\n  finish: {do: add 1 to player.coins}"),
        ("sum(player.won.worth) + player.coins", "player.coins + 10 * position(player, players)"),
        ("when: score(player) >= 20, winners: player", "when: player.coins > 0"),
    )
    state = game.start(seed=1)
    for move in range(200):
        state.play(move % 2, "cash 0")
    state.play(0, seat_bot(bot, game).move(state, 0))
    assert state.result.winners == (1,)


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_survives_a_sample_that_leaves_a_sealed_rival_no_move(tmp_path, bot):
    (tmp_path / "game.yaml").write_text("""
rulekit: 1
name: Lucky
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
pieces:
  card: {every: {worth: 1..6}, start: deck}
setup: |
  shuffle deck
  deal 2 from deck to players.hand
actions:
  lay:
    choose: {card: player.hand where worth > 3}
    do: move card to deck
turns: ask players together to lay if able
end:
  laid: {}
""")
    game = rulekit.load(tmp_path)
    states = [game.start(seed=seed) for seed in range(40)]
    states = [state for state in states if len(state.waiting) == len(state.moves(0)) == 2]
    assert states
    for state in states:
        assert seat_bot(bot, game).move(state, 0) in state.moves(0)


@pytest.mark.parametrize("bot", ["random", *THINKERS])
def test_a_bot_draws_its_moves_where_they_are_too_many_to_list(gamble, bot):
    game = gamble(("[0, 1, 2, 9]", "1..30"), ("{card: table}", "{card: 9 of table}"))
    state = game.start(seed=1)
    state.play(0, seat_bot(bot, game).move(state, 0))
    assert state.move_count == 1

"""A seat's settings: what they refuse, and what forgetting and slowness do."""

from collections import Counter

import pytest
from bots.sparring import first_seats_wins

import rulekit
from rulekit.bots import SeatedBot, next_to_move, seat_bot


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("mcts:iteration=5", "Did you mean iterations?"),
        ("random:iterations=5", "The settings are forget and slow"),
        ("mcts:", 'no setting called ""'),
        ("mcts:iterations", "iterations needs a number"),
        ("mcts:seconds=nan", "seconds needs a number"),
        ("mcts:iterations=" + "9" * 5000, "iterations needs a number"),
        ("mcts:iterations=2.5", "a whole number from 1 up"),
        ("hard:iterations=0", "a whole number from 1 up"),
        ("easy:seconds=-1", "seconds is a number above 0"),
        ("normal:practice=-1", "practice is a number from 0 to"),
        ("greedy:forget=2", "forget is a number from 0 to 1"),
        ("greedy:slow=0", "slow is a number from 0.1 to 100"),
        ("greedy:slow=1:slow=2", "slow is set twice"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_setting_is_refused_with_its_reason(gamble, spec, reason):
    with pytest.raises(rulekit.UsageError, match=reason):
        seat_bot(spec, gamble())


def test_a_setting_overrides_a_levels_own(gamble):
    seated = seat_bot("easy:forget=0", gamble())
    assert (seated.forget, seated.slow) == (0, 3)


class Dreamer:
    """Notes where its samples put the nine."""

    def choose(self, turn):
        self.view, self.events, self.nines = turn.view, turn.events, set()
        for _ in range(12):
            world = turn.sample()
            assert world.view(turn.seat) == turn.view
            for move in turn.moves:
                after = world.copy()
                after.play(turn.seat, move)
                if after.estimate(turn.seat) == 9:
                    self.nines.add(move)
        return turn.moves[0]


@pytest.mark.parametrize(("forget", "least", "most"), [(0, 40, 40), (0.5, 12, 28), (1, 0, 0)])
def test_forgetting_acts_on_every_sample_of_a_turn(gamble, forget, least, most):
    game = gamble(("shuffle table", "|\n  shuffle table\n  show table where worth = 9 to players"))
    recalled = 0
    for seed in range(40):
        state, dreamer = game.start(seed=seed), Dreamer()
        SeatedBot("dreamer", dreamer, forget).move(state, 0)
        recalled += len(dreamer.nines) == 1
        assert dreamer.view == state.view(0)
        assert dreamer.events == ([] if forget else state.events(0))
        # The seat itself has lost nothing.
        SeatedBot("dreamer", dreamer).move(state, 0)
        assert len(dreamer.nines) == 1
    assert least <= recalled <= most


def test_a_slow_bot_gets_fewer_moves_in_a_race(gamble):
    game = gamble(("ask player to", "ask players in a race to"))
    bots = {0: seat_bot("random:slow=3", game), 1: seat_bot("random", game)}
    movers = Counter(next_to_move(game.start(seed=seed), bots) for seed in range(400))
    assert 75 < movers[0] < 125


def test_a_forgetful_player_can_beat_easy():
    game = rulekit.load("zahlen-zauber", ["young"])
    assert first_seats_wins(game, "greedy:forget=0.5,easy", 30) > 15

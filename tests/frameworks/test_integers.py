import json

import numpy as np
import pytest
from engine.matches import load

import rulekit


@pytest.mark.parametrize("whole", [np.int64, np.int32, np.uint8, np.array])
def test_any_integer_type_does_what_pythons_own_does(whole, tmp_path):
    def story(n):
        game = load("crazy-eights")
        state = game.start(n(3), n(7))
        seat = n(state.waiting[0])
        state.play(seat, state.moves(seat)[0])
        seat = n(state.waiting[0])
        state.play(seat, str(state.moves(seat)[0]))
        state.save(tmp_path / "match.jsonl")
        return (
            json.dumps([state.seed, state.view(n(1)), state.events(n(1), n(2))]),
            (state.key(n(1)), state.sample(n(1), n(2)).key(), state.estimate(n(1))),
            (state.playout(n(1), n(9)), list(game.playouts(n(2), n(3), n(4), n(9)))),
            (tmp_path / "match.jsonl").read_text(),
        )

    assert story(whole) == story(int)


@pytest.mark.parametrize("wrong", [1.0, np.float32(1), True, np.True_, "1", np.array([1, 2])])
def test_nothing_else_is_a_seat_or_a_count(wrong):
    state = load("pig").start()
    for call in (
        state.moves,
        state.view,
        state.key,
        lambda n: state.events(0, n),
        load("pig").start,
    ):
        with pytest.raises(rulekit.UsageError):
            call(wrong)
    with pytest.raises(rulekit.IllegalMove, match="no seat"):
        state.play(wrong, "roll")


def test_a_refusal_gives_the_plain_number():
    with pytest.raises(rulekit.UsageError, match="There is no seat 5:"):
        load("pig").start().view(np.int64(5))

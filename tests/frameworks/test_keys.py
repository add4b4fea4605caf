import json
from collections import defaultdict

import pytest
from bundled import sampled_games
from engine.matches import load, match, small

import rulekit


def after(name, *moves):
    state = load(name).start()
    for move in moves:
        state.play(state.waiting[0], move)
    return state


def test_the_order_of_moves_and_the_seed_do_not_count():
    one, other = (after("connect-four", *(f"drop {n}" for n in way)) for way in ("1234", "3412"))
    assert len({one.key(), other.key()}) == len({one.key(1), other.key(1)}) == 1
    assert one.key() != after("connect-four", *(f"drop {n}" for n in "2143")).key()


def test_tic_tac_toe_has_its_known_number_of_positions():
    start = load("tic-tac-toe").start()
    met, pending = {start.key()}, [start]
    while pending:
        state = pending.pop()
        for seat in state.waiting:
            for move in state.moves(seat):
                (child := state.copy()).play(seat, move)
                if (key := child.key()) not in met:
                    met.add(key)
                    pending.append(child)
    assert len(met) == 5478


def test_kuhn_poker_has_six_deals_of_which_a_seat_tells_three_apart():
    deals = [load("kuhn-poker").start(seed=seed) for seed in range(60)]
    assert [len({state.key(seat) for state in deals}) for seat in (None, 0, 1)] == [6, 3, 3]


def test_a_sealed_move_shows_only_in_its_own_seats_key_and_the_whole_one():
    one = load("goofspiel").start(seed=1)
    other = one.copy()
    one.play(0, one.moves(0)[0])
    other.play(0, other.moves(0)[1])
    assert [one.key(seat) == other.key(seat) for seat in (None, 0, 1)] == [False, False, True]


def test_the_whole_key_knows_where_the_script_stands(tmp_path):
    game = small(tmp_path, "actions: {wait: {}}\nturns: |\n  for n in 1..3:\n    ask P1 to wait\n")
    first = game.start()
    (second := first.copy()).play(0, "wait")
    assert first.key() != second.key()
    assert first.key(0) == second.key(0)


@sampled_games
def test_a_seats_key_is_equal_just_when_its_view_is(name):
    keys = defaultdict(set)
    for state in match(load(name), 12):
        if state.move_count % 4 == 0:
            for world in (state, state.sample(0, 1)):
                for seat in (0, 1):
                    keys[json.dumps(world.view(seat))].add(world.key(seat))
    assert {len(found) for found in keys.values()} == {1}
    assert len(set().union(*keys.values())) == len(keys)


def test_a_key_needs_a_seat_that_exists():
    with pytest.raises(rulekit.UsageError, match="no seat 2"):
        load("pig").start().key(2)

from collections import Counter
from fractions import Fraction

import pyspiel
import pytest
from bundled import every_game
from engine.matches import load, small
from frameworks.test_pettingzoo import RACE
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, minimax

import rulekit
from rulekit.openspiel import register


def loaded(*arguments, **keys):
    return pyspiel.load_game(register(*arguments, **keys))


def ends(state, chance=Fraction(1)):
    """Each end of the game with its probability, if every decision is forced or at random."""
    if state.is_terminal():
        return [(state, chance)]
    actions = state.legal_actions()
    return [end for action in actions for end in ends(state.child(action), chance / len(actions))]


def odds(game):
    found = Counter()
    for state, chance in ends(game.new_initial_state()):
        found[state.returns()[0]] += chance
    return found


@every_game
def test_openspiels_own_test_passes(name):
    # The cut comes after the first deal, so that every game gets to its moves.
    pieces = len(load(name)._program(None).layout.pieces)
    is_dealt = bool(load(name).start()._history.setup)
    game = loaded(load(name), max_steps=30 + pieces * is_dealt)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_cfr_finds_the_value_of_kuhn_poker():
    game = loaded("kuhn-poker")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)
    assert value == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)
    assert exploitability.exploitability(game, policy) < 1e-3
    assert len(policy.state_lookup) == 12


def test_minimax_finds_a_win_in_an_open_game():
    game = loaded("connect-four")
    state = game.new_initial_state()
    for action in (3, 3, 4, 4):
        state.apply_action(action)
    value, action = minimax.alpha_beta_search(game, state, lambda _: 0, maximum_depth=3)
    assert (value, state.action_to_string(action)) == (1, "drop 3")


def test_each_die_is_a_chance_node(tmp_path):
    rules = """
        zones: {cup: {}}
        pieces:
          die: {count: 2, sides: [1, 1, 2], start: cup}
        actions:
          throw: {do: roll cup}
        turns: ask P1 to throw
        scoring: {pips: sum(cup.value)}
    """
    found = odds(loaded(small(tmp_path, rules), rewards="scores"))
    assert found == {2: Fraction(4, 9), 3: Fraction(4, 9), 4: Fraction(1, 9)}


def test_a_blind_pick_from_a_hand_is_a_chance_node(tmp_path):
    rules = """
        zones: {hand: {per_player: true, seen_by: owner}}
        pieces:
          card: {every: {value: 1..3}, start: P2.hand}
        actions:
          steal: {choose: {card: P2.hand}, do: move card to P1.hand}
        turns: ask P1 to steal
        scoring: {held: sum(player.hand.value)}
    """
    state = loaded(small(tmp_path, rules), rewards="scores").new_initial_state()
    for action in state.legal_actions():
        assert [end.returns()[0] for end, _ in ends(state.child(action))] == [1, 2, 3]


def test_a_race_is_a_chance_node(tmp_path):
    assert odds(loaded(small(tmp_path, RACE, players=3))) == {
        1: Fraction(1, 3),
        -0.5: Fraction(2, 3),
    }


def test_a_shuffle_is_drawn_from_the_top_down():
    state = loaded("kuhn-poker").new_initial_state()
    for card in "KJ":
        named = {state.action_to_string(n)[-1]: n for n, _ in state.chance_outcomes()}
        state.apply_action(named[card])
    assert "P1.hand: ['K']" in state.observation_string(0)
    assert "P2.hand: ['J']" in state.observation_string(1)


def test_each_setting_has_a_name_of_its_own():
    assert register("kuhn-poker") == "rulekit_kuhn_poker"
    names = [register("pig"), register("pig", players=3), register("pig", max_steps=9)]
    assert len(set(names)) == 3
    assert [pyspiel.load_game(name).num_players() for name in names] == [2, 3, 2]
    assert pyspiel.load_game(f"{names[0]}(players=4)").num_players() == 4


def test_the_environment_for_learners_plays_a_game():
    table = rl_environment.Environment(loaded("leduc-poker"))
    step = table.reset()
    while not step.last():
        step = table.step(step.observations["legal_actions"][step.current_player()][:1])
    assert sum(step.rewards) == 0


def test_pay_beyond_the_stated_bound_is_an_error():
    with pytest.raises(rulekit.UsageError, match="beyond `max_score`"):
        odds(loaded("kuhn-poker", max_score=1))


def test_an_action_that_is_not_legal_is_refused():
    state = loaded("kuhn-poker").new_initial_state()
    with pytest.raises(rulekit.IllegalMove, match="no outcome 6"):
        state.apply_action(6)
    assert state.history() == []

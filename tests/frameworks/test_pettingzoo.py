import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from bundled import every_game
from engine.matches import load, small
from frameworks.test_steps import legal, passing_seed, take
from pettingzoo.test import api_test, seed_test

import rulekit
from rulekit.pettingzoo import env

RACE = """
variables: {first: {holds: player}}
actions:
  grab: {do: set first = player}
turns: ask players in a race to grab until first != none
end:
  grabbed: {winners: first}
"""


def parts(table, seat):
    return table.parts(table.observe(f"player_{seat}")["observation"])


def finish(table):
    """Takes the first legal action to the end, and gives what each agent was paid."""
    paid = {}
    for agent in table.agent_iter():
        seen, paid[agent], terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else seen["action_mask"].argmax())
    return [paid[agent] for agent in table.possible_agents]


@every_game
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
def test_pettingzoos_own_tests_pass(name):
    api_test(env(load(name), max_steps=40), num_cycles=30)
    seed_test(lambda: env(load(name), rewards="wins"), num_cycles=5)


def test_a_board_shows_where_each_disc_lies():
    table = env("connect-four")
    table.reset()
    take(table, "drop 2", "drop 2", "drop 7")
    board = parts(table, 1)["pieces:board"].reshape(6, 7, 2)
    assert np.argwhere(board).tolist() == [[0, 1, 0], [0, 6, 0], [1, 1, 1]]


def test_a_seat_sees_its_own_steps_and_sealed_move_and_nobody_elses():
    one, other = env(load("hearts")), env(load("hearts"))
    for table, pick in ((one, min), (other, max)):
        table.reset(seed=passing_seed())
        for count in (1, 2):
            table.step(pick(legal(table).values()))
            assert [parts(table, seat)["steps"].sum() for seat in (0, 1)] == [count, 0]
            assert not table.observe("player_1")["action_mask"].any()
        table.step(pick(legal(table).values()))
    assert not np.array_equal(parts(one, 0)["steps"], parts(other, 0)["steps"])
    assert np.array_equal(*(table.observe("player_1")["observation"] for table in (one, other)))


def test_a_hint_a_glimpse_and_a_shown_variable_reach_only_their_seat(tmp_path):
    rules = """
        zones:
          deck: {seen_by: nobody}
          row: {seen_by: nobody, layout: spread}
        pieces:
          card: {every: {value: 1..4}, start: deck}
        variables:
          code: {start: 5, from: 1..9, seen_by: nobody}
        actions: {wait: {}}
        turns: |
          shuffle deck
          move deck where value = 1 to row
          shuffle deck
          show row by value > 2 to P1
          show top(deck) to P1
          show code to P1
          ask P1 to wait
    """
    table = env(small(tmp_path, rules))
    table.reset(seed=1)
    told, untold = parts(table, 0), parts(table, 1)
    assert told["ruled_out:row"][0, 1].tolist() == [0, 0, 1, 1, 0]
    assert not untold["ruled_out:row"].any()
    assert [seen["maybe:deck"][0, 1].sum() for seen in (told, untold)] == [1, 3]
    assert told["game:code"][0] == pytest.approx([1, np.log(6)])
    assert not untold["game:code"].any()


def test_one_seed_repeats_a_run_of_different_matches():
    def run(table):
        table.reset(seed=np.int64(3))
        return [table.reset() or table.match.key() for _ in range(3)]

    assert run(env("hearts")) == run(env("hearts"))
    assert len(set(run(env("hearts")))) == 3


def test_chance_picks_who_is_first_in_a_race(tmp_path):
    table = env(small(tmp_path, RACE, players=3))
    paid = {tuple(table.reset(seed=seed) or finish(table)) for seed in range(20)}
    assert paid == {(1, -0.5, -0.5), (-0.5, 1, -0.5), (-0.5, -0.5, 1)}


@pytest.mark.parametrize(
    ("ending", "rewards", "paid"),
    [
        ("{}", None, [-0.5, -0.5, 1]),
        ("{}", "scores", [0, 0, 6]),
        ("{}", "margins", [-2, -2, 4]),
        ("{winners: '[P1, P2]'}", None, [0.5, 0.5, -1]),
        ("{winners: none}", None, [0, 0, 0]),
        ("{winners: players}", None, [1, 1, 1]),
        ("{winners: '[]'}", None, [-1, -1, -1]),
    ],
)
def test_rewards(tmp_path, ending, rewards, paid):
    rules = "actions: {wait: {}}\nturns: ask P1 to wait\n"
    rules += f"scoring: {{luck: if player = P3 then 6 else 0}}\nend: {{over: {ending}}}"
    table = env(small(tmp_path, rules, players=3), rewards=rewards)
    table.reset()
    assert finish(table) == paid


def test_a_match_is_cut_off_at_the_most_steps():
    table = env("connect-four", max_steps=2)
    table.reset()
    take(table, "drop 1", "drop 1")
    assert all(table.truncations.values())
    assert not any(table.terminations.values())
    assert finish(table) == [0, 0]


def test_a_match_leaves_a_record_and_an_environment_can_be_pickled(tmp_path):
    table = env("tschak", players=3, render_mode="ansi")
    table.reset(seed=1)
    table.step(min(legal(table).values()))
    twin = pickle.loads(pickle.dumps(table))
    assert finish(table) == finish(twin)
    table.match.save(tmp_path / "match.jsonl")
    assert rulekit.resume(tmp_path / "match.jsonl").key() == twin.match.key()
    assert "result" in table.render()


@pytest.mark.parametrize("action", [1, 99, -1, None, 0.0, "bet"])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    table = env("kuhn-poker")
    table.reset()
    with pytest.raises(rulekit.IllegalMove, match=r"legal ones are 0 \(bet\), 2 \(check\)\."):
        table.step(action)
    assert list(legal(table)) == ["bet", "check"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env("pig", players=1), "is for 2 to 6 players"),
        (lambda: env("pig", rewards="gold"), '"wins", "scores" or "margins"'),
        (lambda: env("connect-four", rewards="scores"), "has no `scoring`"),
        (lambda: env("pig", max_steps=0), "from 1 up"),
        (lambda: env("pig", render_mode="rgb_array"), '"ansi" or "human"'),
        (lambda: env(load("pig"), ["fast"]), "Give them to `load`"),
        (lambda: env("pig").step(0), "Call `reset` first"),
        (lambda: env("pig").action_name(2), "count from 0 to 1"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(rulekit.UsageError, match=message):
        call()


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_a_missing_extra_is_answered_with_its_command(extra, module):
    code = f"import sys; sys.modules[{module!r}] = None; import rulekit.{extra}"
    root = Path(rulekit.__file__).parent.parent
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=root)
    assert done.stderr.strip().endswith(f'In a clone of rulekit, run: pip install ".[{extra}]"')
    assert f"\n{extra} = [" in (root / "pyproject.toml").read_text()

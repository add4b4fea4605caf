import os
import pickle
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from bundled import sampled_games
from engine.matches import load, match, random_move, small

import rulekit
from rulekit.api import program_for

ELSEWHERE = """
import pickle, sys
states = pickle.load(sys.stdin.buffer)
for state in states:
    for seat in state.waiting[:1]:
        state.play(seat, state.moves(seat)[-1])
pickle.dump(states, sys.stdout.buffer)
"""
PLUGIN = """
import pathlib, rulekit
with pathlib.Path(__file__).with_name("ran").open("a") as file:
    file.write("x")

@rulekit.hookimpl
def rulekit_functions():
    return [rulekit.Function(name="lucky", takes={}, returns="number", help="7", call=lambda: 7)]
"""
COUNTING = """
variables: {total: 0}
actions:
  count: {do: add STEP to total}
turns: |
  take turns:
    ask player to count
"""


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def everything(state):
    seats = range(state.players)
    seen = [(state.view(n), state.events(n), state.sample(n, 1).key()) for n in seats[:2]]
    return state.key(), state.seed, state.move_count, seen, [state.moves(n) for n in seats]


def after(game, moves):
    *_, state = match(game, moves, game.players[0])
    return state


def with_plugin(folder):
    text = "rulekit: 1\nname: Lucky\nplayers: 2\nplugins: [lucky]\n"
    (folder / "game.yaml").write_text(text + COUNTING.replace("STEP", "lucky()"))
    (folder / "plugin.py").write_text(PLUGIN)
    return rulekit.load(folder, allow_code=True)


@sampled_games
def test_a_state_goes_on_as_it_would_have(name, tmp_path):
    state = after(load(name), 9)
    twin, chooser = again(state), random.Random(1)
    while not state.over and state.move_count < 14:
        seat, move = random_move(state, chooser)
        state.play(seat, move)
        twin.play(seat, move)
    assert everything(twin) == everything(state)
    state.save(tmp_path / "one")
    twin.save(tmp_path / "other")
    assert (tmp_path / "one").read_text() == (tmp_path / "other").read_text()


def test_states_and_samples_go_to_another_process_and_back(tmp_path):
    games = [*map(load, ("hanabi", "werewolf", "poker-dice", "tschak")), with_plugin(tmp_path)]
    states = [after(game, 2) for game in games]
    states += [state.sample(0, 1) for state in states]
    (tmp_path / "game.yaml").unlink()
    done = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=pickle.dumps(states),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "1"},
        cwd=Path(rulekit.__file__).parent.parent,
        check=True,
    )
    for state, twin in zip(states, pickle.loads(done.stdout), strict=True):
        for seat in state.waiting[:1]:
            state.play(seat, state.moves(seat)[-1])
        assert everything(twin) == everything(state)


def test_a_game_keeps_its_variants_and_options():
    game = rulekit.load("zahlen-zauber", ["young"])
    assert (again(game).variants, again(game).options) == (game.variants, game.options)
    assert again(rulekit.load("kuhn-poker", options={"hands": 3})).options == {"hands": 3}


def test_a_long_match_is_no_deep_pickle(tmp_path):
    state = small(tmp_path, COUNTING.replace("STEP", "1")).start()
    for _ in range(3000):
        state.play(state.waiting[0], "count")
    assert again(state).events(0) == state.events(0)


def test_states_whose_programs_number_their_texts_differently_both_come_back(tmp_path):
    rules = """
        variables: {word: '"none yet"'}
        actions:
          wait: {}
        turns: ask P1 to wait
    """
    states = []
    for text in ("one", "other"):
        state = small(tmp_path, rules).start()
        # As when a plugin's function gives a text that the rules do not have.
        state._table.words[0] = program_for(state.game, 2).box.texts.encode(text)
        states.append(state)
    assert [again(state).view(0)["variables"]["word"] for state in states] == ["one", "other"]


def test_a_plugin_that_has_changed_since_it_was_allowed_is_not_run(tmp_path):
    data = pickle.dumps(with_plugin(tmp_path).start())
    (tmp_path / "plugin.py").write_text(PLUGIN + "# changed")
    with pytest.raises(rulekit.UsageError, match="has changed since it was allowed"):
        pickle.loads(data)
    assert (tmp_path / "ran").read_text() == "x"


@pytest.mark.parametrize("allow_code", [False, True])
def test_a_plugin_that_was_never_allowed_is_not_run(tmp_path, allow_code):
    small(tmp_path, textwrap.dedent(COUNTING).replace("STEP", "2"))
    if not allow_code:
        (tmp_path / "plugin.py").write_text(PLUGIN)
    data = pickle.dumps(rulekit.load(tmp_path, allow_code=allow_code).start())
    (tmp_path / "plugin.py").write_text(PLUGIN)
    assert pickle.loads(data).waiting == (0,)
    assert not (tmp_path / "ran").exists()

"""What a seat cannot tell apart is equal in all that the adapters and its key give it."""

import json
from collections import defaultdict

import pytest
from engine.matches import NAMES, load, match
from engine.test_memory_by_brute_force import GAMES, VARIANTS, every_state, observation

import rulekit
from rulekit.api.state import table_to_read
from rulekit.frameworks.setting import Setting
from rulekit.frameworks.steps import first_step, next_step
from rulekit.frameworks.tree import Node


def paths(setting, table, progress):
    steps = (next_step(setting.numbering, table, progress, n) for n in sorted(progress.options))
    return [path for step in steps for path in paths(setting, table, step)] or [progress.taken]


def given(setting, state, seat):
    table = table_to_read(state)
    steps = seat in state.waiting and paths(
        setting, table, first_step(setting.numbering, table, seat)
    )
    return setting.observations.of(table, seat, ()).tobytes(), repr(steps), state.key(seat)


# Every third game keeps this quick. They come in families, so each kind of secret is among them.
@pytest.mark.parametrize("name", VARIANTS[::3])
def test_games_that_a_seat_cannot_tell_apart_give_it_the_same(name):
    game = rulekit.load(GAMES, [name])
    setting, alike, keys = Setting(game, None, "wins", 1), defaultdict(set), defaultdict(set)
    for state, past in every_state(game):
        for seat in range(state.players):
            alike[seat, past[seat], json.dumps(state.events(seat))].add(given(setting, state, seat))
            keys[json.dumps(json.loads(past[seat][-1])[0])].add(state.key(seat))
    assert [events for (_, _, events), found in alike.items() if len(found) > 1] == []
    assert {len(found) for found in keys.values()} == {1}
    assert len(set().union(*keys.values())) == len(keys)


@pytest.mark.parametrize("name", VARIANTS[::6])
def test_an_information_state_is_all_that_a_seat_has_seen_and_done(name):
    root = Node(Setting(rulekit.load(GAMES, [name]), None, "wins", 1000))
    seats = range(root.setting.players)
    pairs, pending = set(), [(root, None, ((),) * len(seats))]
    while pending:
        node, moment, past = pending.pop()
        if node.moment is not moment:
            state = node.moment.state
            past = [(*past[n], observation(state, n), json.dumps(state.events(n))) for n in seats]
        mover = None if node.draw or node.is_over else node.progress.seat
        if mover is not None:
            pairs.add((node.information_state(mover), past[mover]))
        for action in node.actions:
            onward = [(*past[n], action) if n == mover else past[n] for n in seats]
            pending.append((node.child(action), node.moment, onward))
    assert len(pairs) == len(dict(pairs)) == len({past for _, past in pairs})


@pytest.mark.parametrize("name", NAMES)
def test_the_worlds_that_a_seat_holds_possible_give_it_the_same(name):
    game = load(name)
    setting = Setting(game, game.players[-1], "wins", 1)
    for state in match(game, 30) if setting.program.box.has_secrets else ():
        if state.move_count % 10 == 0:
            tables = [table_to_read(state.sample(0, seed)) for seed in range(3)]
            assert len({setting.observations.of(table, 0, ()).tobytes() for table in tables}) == 1

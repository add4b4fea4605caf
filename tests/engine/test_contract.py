"""The public Python API, as docs/programming/python-api.md states it."""

import copy
import pickle
import re
import tracemalloc
from pathlib import Path

import pytest
from bundled import sampled_games
from engine.matches import after, appearance, load, match, pieces_in, small

import rulekit
from rulekit.engine import events

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "programming/python-api.md").read_text()
BOARD_KEYS = (DOCS / "reference/boards.md").read_text().partition("## In a view")[2]
COUNTING = """\
    variables: {total: 0}
    actions:
      count:
        choose: {step: 1..2}
        do: |
          add step to total
          tell player "Well counted"
      fail:
        require: {Not yet: total = 3}
        do: |
          add 1 to total
          set total = 1 / (total - 4)
    turns: |
      take turns:
        ask player to count
    scoring: {total: total}
    end:
      far enough: {when: total >= 5000, winners: player}
    """


@pytest.fixture
def game(tmp_path):
    return small(tmp_path, COUNTING, players="2-3")


def test_every_public_attribute_is_in_the_manual(game):
    state = game.start()
    for thing in (game, state, state.moves(0)[0], state.playout(max_moves=1)):
        public = {name for name in dir(thing) if name[0] != "_"} - {"count", "index"}
        assert {name for name in public if not re.search(f"`{name}[`(]", MANUAL)} == set()


@sampled_games
def test_every_key_of_views_and_events_is_in_the_manual(name):
    state = after(load(name), 30)
    view, told = state.view(0), state.events(0)
    cells = [cell for board in view["boards"] for cell in board["cells"]]
    mappings = [view, view["result"] or {}, *view["zones"], *view["boards"], *cells, *told]
    words = {key for mapping in mappings + pieces_in(view) for key in mapping}
    words |= {event["kind"] for event in told}
    assert {word for word in words if f"`{word}`" not in MANUAL + BOARD_KEYS} == set()


def test_a_match_from_start_to_result(game):
    state = game.start(players=3, seed=1)
    assert (state.players, state.waiting, state.over, state.result) == (3, (0,), False, None)
    assert [(m.action, m.args, str(m)) for m in state.moves(0)] == [
        ("count", (1,), "count 1"),
        ("count", (2,), "count 2"),
    ]
    assert state.moves(1) == []
    assert pickle.loads(pickle.dumps(state.moves(0))) == state.moves(0)
    assert len({*state.moves(0), *state.moves(0)}) == 2
    while not state.over:
        state.play(state.waiting[0], "count 2")
    assert state.result == rulekit.Result((0,), (5000,) * 3, "far enough", 2500, True, False)
    assert state.waiting == () and state.playout() == state.result


def test_what_is_handed_out_can_be_changed_freely(game):
    state = after(game, 2)
    before = copy.deepcopy(appearance(state))
    state.moves(state.waiting[0]).clear()
    state.view(0)["variables"].clear()
    state.events(0)[0].clear()
    assert appearance(state) == before


@sampled_games
def test_a_copy_is_independent_and_has_the_same_future(name):
    state = after(load(name), 1)
    before, twins = appearance(state), [state.copy(), copy.deepcopy(state)]
    for twin in twins:
        while not twin.over and twin.move_count < 8:
            twin.play(twin.waiting[0], twin.moves(twin.waiting[0])[0])
    assert state.playout(seed=1, max_moves=40) == state.playout(seed=1, max_moves=40)
    assert appearance(twins[0]) == appearance(twins[1]) != before == appearance(state)


def test_random_play_stops_unfinished_at_max_moves(game):
    for result in [*game.playouts(2, seed=1, max_moves=7), game.start().playout(max_moves=7)]:
        assert (result.move_count, result.finished) == (7, False)
        assert (result.winners, result.draw) == ((), False)


def test_since_counts_the_events_that_the_seat_heard(game):
    state = after(game, 30)
    for seat in (0, 2, None):
        heard = state.events(seat)
        assert all(state.events(seat, since) == heard[since:] for since in range(len(heard) + 3))
    assert sum(event["kind"] == "tell" for event in state.events(0)) == 10
    assert all(event["kind"] != "tell" for event in state.events(None))


def test_late_events_are_read_without_going_through_the_early_ones(game, monkeypatch):
    state, read = after(game, 500), []
    heard, backwards = len(state.events(0)), events.Log.backwards
    monkeypatch.setattr(
        events.Log, "backwards", lambda log: (read.append(e) or e for e in backwards(log))
    )
    assert len(state.events(0, since=heard - 3)) == 3
    assert len(read) < 6


def test_a_copy_does_not_grow_with_the_game(game):
    sizes = []
    for state in match(game, 2000):
        if state.move_count in (10, 2000):
            tracemalloc.start()
            twin = state.copy()
            sizes.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
            assert twin.move_count == state.move_count
    assert sizes[1] < 2 * sizes[0]


def test_a_rule_error_leaves_the_state_as_it_was_and_names_public_moves(tmp_path):
    state = small(tmp_path, COUNTING.replace("to count", "to count or fail")).start()
    state.play(0, "count 1")
    state.play(1, "COUNT 2")
    before = appearance(state)
    with pytest.raises(rulekit.RuleError) as caught:
        state.play(0, "fail")
    assert 'with 2 players, play P1 "count 1", P2 "count 2", P1 "fail"' in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).reproduction == caught.value.reproduction
    assert appearance(state) == before


def test_a_sample_of_a_finished_game_keeps_its_score_sheet(tmp_path):
    rules = """\
        zones: {deck: {seen_by: nobody}}
        pieces: {card: {every: {value: 1..9}, start: deck}}
        turns: shuffle deck
        scoring: {luck: top(deck).value}
        """
    state = small(tmp_path, rules).start(seed=1)
    assert all(state.sample(0, seed).view(0) == state.view(0) for seed in range(5))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda game: game.start(players=4),
        lambda game: game.start(seed="1"),
        lambda game: game.start(seed=1 << 2000),
        lambda game: game.playouts(-1),
        lambda game: game.playouts(1, players=1),
        lambda game: game.start().playout(max_moves=None),
        lambda game: game.start().moves(-1),
        lambda game: game.start().view("P1"),
        lambda game: game.start().events(0, since=-1),
        lambda game: game.start().sample(None),
    ],
)
def test_wrong_usage_is_a_usage_error(game, misuse):
    with pytest.raises(rulekit.UsageError):
        misuse(game)

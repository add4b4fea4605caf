"""A game compiled without the optimising passes is the reference for the one compiled with them."""

import math
import random
import statistics
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.api import installed_games
from rulekit.api.loader import open_files
from rulekit.api.rulebook import Rulebook
from rulekit.engine import asking, driver
from rulekit.engine.chance import Chance
from rulekit.model.diagnostics import Report

SOURCES = {game.name: game.path for game in installed_games() if game.origin == "bundled"}
SOURCES["awkward"] = Path(__file__).with_name("awkward.yaml")
SETTINGS = [
    pytest.param(name, variants, id="-".join([name, *variants]))
    for name, path in SOURCES.items()
    for variants in [(), *((entry.key.text,) for entry in open_files(path, Report()).variants)]
]


@cache
def load(name, variants, optimise):
    report = Report()
    files = open_files(SOURCES[name], report)
    return rulekit.Game(Rulebook(files, variants, {}, report, optimise=optimise))


def positions(game, seed, most_moves):
    state, generator = (
        game.start(game.players[-1 - seed % len(game.players)], seed),
        random.Random(seed),
    )
    while not state.over and state.move_count < most_moves:
        seat = generator.choice(state.waiting)
        move = generator.choice(state.moves(seat))
        yield state, seat, move
        state.play(seat, move)


def contents(table):
    return table.at, table.where, table.values, table.variables, table.owned, table.outcome


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
@pytest.mark.parametrize("seed", [0, 1])
def test_the_same_moves_events_and_results_without_the_passes(name, variants, seed):
    plain = None
    for state, seat, move in positions(load(name, variants, True), seed, 120):
        plain = plain or load(name, variants, False).start(state.players, seed)
        assert plain.waiting == state.waiting
        assert plain.moves(seat) == state.moves(seat)
        assert plain.estimate(seat) == state.estimate(seat)
        plain.play(seat, str(move))
    assert plain.result == state.result
    assert plain.view(0) == state.view(0)
    assert plain.events(0) == state.events(0)


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
def test_a_table_changes_alike_with_and_without_an_observer(name, variants):
    game = load(name, variants, True)
    program = game._program(game.players[-1])
    watched, bare = driver.start(program, Chance.seeded(1)), driver.opening(program)
    bare.chance = Chance.seeded(1)
    program.run(bare)
    generator = random.Random(1)
    while bare.asking and bare.move_count < 200:
        ask, waiting, given, _ = bare.asking
        seat = generator.choice(waiting)
        answer = generator.choice(asking.answers(bare, ask, seat, given))
        for table in (watched, bare):
            driver.answer(program, table, seat, answer)
        assert contents(bare) == contents(watched)
    assert bare.move_count


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
def test_draw_is_uniform_over_the_legal_moves(name, variants):
    statistic = freedom = 0
    every = 1 if name == "awkward" else 5
    for state, seat, _ in positions(load(name, variants, True), 0, 30):
        if state.move_count % every:
            continue
        table = state._table.unobserved_copy()
        table.random = random.Random(state.move_count).random
        ask, _, given, _ = table.asking
        legal = asking.answers(table, ask, seat, given)
        assert len(set(legal)) == len(legal) == len(state.moves(seat))
        each = max(5, 300 // len(legal))
        drawn = Counter()
        for _ in range(each * len(legal)):
            table.refuel()
            drawn[asking.draw(table, ask, seat, given)] += 1
        assert set(drawn) <= set(legal)
        statistic += sum((drawn[answer] - each) ** 2 / each for answer in legal)
        freedom += len(legal) - 1
    # Chi-squared, allowing five standard deviations.
    assert statistic <= freedom + 5 * math.sqrt(2 * freedom) + 5


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
def test_no_text_of_the_author_is_in_the_generated_code(name, variants):
    source = "\n".join(load(name, variants, True)._program(None).sources)
    assert "def rule0" in source
    assert not set(source) & set("'\"#\\")


def random_game(program, seed, until_move):
    """A random game and its moves, which are chosen without using up the table's chance."""
    table = driver.opening(program)
    table.chance = Chance.seeded(seed)
    program.run(table)
    generator, answers = random.Random(seed), []
    while table.asking and table.move_count < until_move:
        ask, waiting, given, _ = table.asking
        seat = generator.choice(waiting)
        answers.append((seat, generator.choice(asking.answers(table, ask, seat, given))))
        driver.answer(program, table, *answers[-1])
    return table, answers


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
def test_the_script_for_playouts_does_what_the_plain_script_does(name, variants):
    players = load(name, variants, True).players[-1]
    plain, fast = (load(name, variants, flag)._program(players) for flag in (False, True))
    for seed in range(3):
        expected, answers = random_game(plain, seed, 150)
        table = driver.opening(fast)
        table.chance = Chance.seeded(seed)
        table.random = table.chance.random
        fast.prepare(table)
        fast.play_on(table, 0)
        for seat, answer in answers:
            if driver._take(table, seat, answer, ""):
                fast.play_on(table, 0)
        assert contents(table)[:4] == contents(expected)[:4]
        assert (table.outcome, table.face_up) == (expected.outcome, expected.face_up)
        if fast.uses_masks:
            assert table.owned == masks_from_scratch(table)


def masks_from_scratch(table):
    owned = [0] * len(table.owned)
    for place, pile in enumerate(table.at):
        if pile:
            owner = table.layout.own_owners[pile[-1]]
            owned[-2 if owner is None else owner] |= table.bits[place]
            owned[-1] |= table.bits[place]
    return owned


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
def test_playouts_are_as_long_with_and_without_the_passes(name, variants):
    lengths = []
    for optimise in (True, False):
        results = load(name, variants, optimise).playouts(30, seed=1, max_moves=100)
        lengths.append([result.move_count for result in results])
    spread = math.sqrt(sum(statistics.variance(sample) for sample in lengths) / 30)
    assert abs(statistics.mean(lengths[0]) - statistics.mean(lengths[1])) <= 5 * spread

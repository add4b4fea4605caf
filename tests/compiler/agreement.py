"""The ways to run one game, each held against another."""

import random
from unittest.mock import patch

from compiler.games import played_out, position, running_on, whole

from rulekit.api import program_for
from rulekit.api.state import State
from rulekit.engine import driver
from rulekit.engine.answers import decode_answer
from rulekit.engine.chance import ReplayedChance
from rulekit.engine.notation.moves import Describer
from rulekit.runtime import asks, hashes, primitives


def check_runners(game, players, seed, most_moves):
    """A native playout is the one that CPython plays, and observed play can follow its moves."""
    program = program_for(game, players)
    with running_on("native"):
        native = played_out(program, seed, most_moves)
    expected, moves, outcomes = _traced(program, seed, most_moves)
    assert whole(native) == whole(expected)
    assert len(moves) == native.move_count

    chance = ReplayedChance(outcomes)
    table = driver.start(program, chance)
    for seat, words in moves:
        answer = decode_answer(table, table.pending, words)
        _, move, *_ = Describer(table, seat).ranked(answer)
        assert move in State(game, program, table, seed, None).moves(seat)
        driver.answer(table, seat, answer, str(move))
    chance.check_used_up()
    assert position(table) == position(native)


def _traced(program, seed, most_moves):
    """A playout in CPython, with its moves and its chance."""
    moves, outcomes, count_move = [], [], asks.count_move

    def counted(t):
        moves.append((seats[-1], t.answer[:]))
        count_move(t)

    def drawn(t, ask, seat, given):
        seats.append(seat)
        return draw(t, ask, seat, given)

    def shuffled(t, pile):
        before = {piece: at for at, piece in enumerate(pile)}
        hashes.random_order(t, pile)
        outcomes.append([before[piece] for piece in pile])

    def rolled(t, count):
        outcomes.append(hashes.random_below(t, count))
        return outcomes[-1]

    seats, draw = [], asks._drawn
    with (
        running_on("python"),
        patch.multiple(asks, count_move=counted, _drawn=drawn),
        patch.multiple(primitives, random_order=shuffled, random_below=rolled),
    ):
        return played_out(program, seed, most_moves), moves, outcomes


def check_passes(game, plain_game, players, seed, most_moves):
    """A game compiled without the optimising passes is the reference for the one with them."""
    state, plain = game.start(players, seed), plain_game.start(players, seed)
    generator = random.Random(seed)
    while not state.over and state.move_count < most_moves:
        assert state.waiting == plain.waiting
        seat = generator.choice(state.waiting)
        assert state.moves(seat) == plain.moves(seat)
        assert state.estimate(seat) == plain.estimate(seat)
        move = generator.choice(state.moves(seat))
        state.play(seat, move)
        plain.play(seat, str(move))
    assert state.result == plain.result
    assert state.view(0) == plain.view(0)
    assert state.events(0) == plain.events(0)

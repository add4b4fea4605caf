import json
import random
from collections import Counter

import pytest
from bundled import NAMES, sampled_games
from engine.matches import (
    WITH_RULE_SHEET,
    after,
    load,
    match,
    pieces_in,
    random_move,
    with_variants,
)

from rulekit.api.examples import check_invariants


def test_the_games_are_found():
    assert set(WITH_RULE_SHEET) < set(NAMES)
    assert WITH_RULE_SHEET


def box(state):
    return Counter(piece["type"] for piece in pieces_in(state.view(None)))


@sampled_games
def test_random_games_keep_their_invariants_and_every_piece(name):
    for game in with_variants(name):
        for players in {game.players[0], game.players[-1]}:
            full = box(game.start(players, seed=0))
            for state in match(game, 60, players, seed=players):
                check_invariants(state)
                table = state._table
                lying = sorted((piece, at) for at, pile in enumerate(table.at) for piece in pile)
                assert lying == list(enumerate(table.where))
            assert box(state) == full


@sampled_games
def test_a_move_its_text_and_its_text_retyped_are_one_move(name):
    chooser = random.Random(2)
    for state in match(load(name), 12):
        if state.over:
            break
        seat, move = random_move(state, chooser)
        words = [move.action]
        for arg, argument in zip(move.args, move.arguments, strict=True):
            words += map(str, reversed(arg)) if isinstance(arg, tuple) else [argument.text]
        results = []
        for form in (move, str(move), f" {'  '.join(words).swapcase()} "):
            twin = state.copy()
            twin.play(seat, form)
            results.append(
                (
                    twin._table.at,
                    twin._table.stack,
                    twin._table.given,
                    twin._table.sealed,
                    twin.view(seat),
                    twin.events(seat),
                )
            )
        assert results[0] == results[1] == results[2]
        texts = [str(move) for move in state.moves(seat)]
        assert len(set(texts)) == len(texts)


@sampled_games
def test_views_and_events_are_json(name):
    state = after(load(name), 20)
    for seat in (0, None):
        told = [state.view(seat), state.events(seat)]
        assert json.loads(json.dumps(told)) == told
        assert all(event["kind"] and 0 < len(event["text"]) < 300 for event in told[1])


@pytest.mark.parametrize("name", WITH_RULE_SHEET)
def test_transcript(name, snapshot):
    state = after(load(name), 24, players=2, seed=3)
    assert "\n".join(event["text"] for event in state.events(0)) == snapshot

"""Faults that users of other game engines have reported, each tried on every bundled game."""

import json
import random
import re
from itertools import islice

import pytest
from bundled import every_game, sampled_games
from engine.matches import (
    after,
    appearance,
    load,
    match,
    pieces_in,
    random_move,
    refusal,
    small,
    viewers,
    with_variants,
    written,
)

import rulekit
from rulekit.api.examples import check_invariants
from rulekit.bots.turn import open_turn
from rulekit.model import limits


def now_and_then(game, moves=60, every=13):
    return islice(match(game, moves), 0, None, every)


def refusals(state, seat):
    verbs = state.view(seat)["actions"]
    return [refusal(state, seat, text) for text in ["", "?", *(f"{verb} ?" for verb in verbs)]]


def outlook(state, seat):
    view = state.view(seat)
    # A sample drops the moves that others have sealed, and they wait again.
    waiting = {*view.pop("waiting"), *view.pop("sealed")}
    moves = [(move, move.arguments) for move in state.moves(seat)]
    return view, waiting, moves, refusals(state, seat) if moves else None


@every_game
def test_a_secret_has_no_second_way_out(name):
    for game in with_variants(name):
        for state in now_and_then(game, 40, 20):
            for seat in (0, state.players - 1):
                assert outlook(state.sample(seat, seed=1), seat) == outlook(state, seat)
    for seat in viewers(state):
        told = [piece for event in state.events(seat) for piece in event.get("pieces", [])]
        for piece in pieces_in(state.view(seat)) + told:
            back = state._table.layout.piece_types[piece["type"]].back
            assert piece["seen"] or (piece["label"] is None and tuple(piece["attributes"]) == back)


@every_game
def test_a_count_gives_no_secret_away(name):
    """Two deals that a seat cannot tell apart, with the same move made in each."""
    compared = 0
    for state in now_and_then(load(name), 40):
        for seat in state.waiting[:1]:
            # A move that turns a card up or asks about one seldom comes out alike in two deals.
            for move in dict.fromkeys([state.moves(seat)[0], state.moves(seat)[-1]]):
                alike = {}
                for seed in range(1, 3 if compared else 12):
                    world = state.sample(seat, seed)
                    world._seed = 1
                    assert world.events(seat) == []
                    world.play(seat, move)
                    twin = alike.setdefault(
                        json.dumps([world.view(seat), world.events(seat)]), world
                    )
                    if twin is not world:
                        compared += 1
                        assert world.moves(seat) == twin.moves(seat)
                        first, second = (w.sample(seat, seed=3)._table for w in (world, twin))
                        assert (first.at, first.sides) == (second.at, second.sides)
                        break
    assert compared


@sampled_games
def test_chance_does_not_escape_the_seed(name):
    game = load(name)
    random.seed(1)
    first = after(game, 15, seed=5)
    random.seed(2)
    assert appearance(after(game, 15, seed=5)) == appearance(first)
    assert game.start().seed != game.start().seed
    runs = [list(game.playouts(2, seed=5, max_moves=50)) for _ in range(2)]
    assert runs[0] == runs[1]
    if first._history.setup:
        starts = [game.start(seed=seed)._table for seed in range(20)]
        assert len({repr((table.at, table.sides)) for table in starts}) > 1


@sampled_games
def test_a_save_is_complete(name, tmp_path):
    for game in with_variants(name):
        states = [state.copy() for state in match(game, 10)]
        states[-1].save(tmp_path / "whole")
        lines = (tmp_path / "whole").read_text().splitlines(keepends=True)
        cut = min(5, len(states) - 2)
        (tmp_path / "cut").write_text("".join(lines[: 2 + cut]))
        resumed = rulekit.resume(tmp_path / "cut")
        assert appearance(resumed) == appearance(states[cut])
        for line in map(json.loads, lines[2 + cut :]):
            resumed.play(line["seat"], line["move"])
        assert appearance(resumed) == appearance(states[-1])


@every_game
def test_concurrent_moves_both_count_or_the_later_is_refused(name):
    chooser = random.Random(1)
    for game in with_variants(name):
        for state in now_and_then(game, 12, 3):
            if state.over:
                break
            twin, waiting = state.copy(), state.waiting
            listed = [(seat, chooser.choice(state.moves(seat))) for seat in waiting]
            outsiders = [seat for seat in range(state.players) if seat not in waiting]
            for seat in outsiders:
                assert re.search("not P.*'s move|already", refusal(twin, seat, listed[0][1]))
            counted = 0
            for seat, move in listed:
                try:
                    twin.play(seat, move)
                    counted += 1
                except rulekit.IllegalMove as reason:
                    assert state.view(seat)["asking"] == "race"
                    assert str(reason).startswith("Too late")
            assert counted and twin.move_count == state.move_count + counted


def first_error(game):
    chooser = random.Random(1)
    with pytest.raises(rulekit.RuleError) as caught:
        state = game.start(seed=987654321)
        for _ in range(50):
            state.play(*random_move(state, chooser))
    return caught.value


@sampled_games
def test_no_legal_move_is_a_rule_error_at_the_ask_with_moves_that_reproduce_it(name, tmp_path):
    overlay = f"""\
        rulekit: 1
        extends: {name}
        turns: |
          ask P1 to go_on
          ask P2 to get_stuck
        actions:
          go_on: {{}}
          get_stuck: {{require: {{Never: count(players) = 0}}}}
        """
    game = written(tmp_path, overlay)
    error = first_error(game)
    (found,) = error.diagnostics
    assert (found.code, found.line, found.column) == ("no-legal-move", 5, 3)
    players, seed, moves = error.reproduction
    state = game.start(players, seed)
    for seat, text in moves[:-1]:
        state.play(seat, text)
    before = appearance(state)
    with pytest.raises(rulekit.RuleError, match="no legal move"):
        state.play(*moves[-1])
    assert appearance(state) == before
    assert str(seed) not in str(error)
    if state._table.layout.has_secrets:
        assert not found.reproduce


@sampled_games
def test_an_endless_loop_is_a_rule_error_at_the_loop(name, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STEPS_BETWEEN_MOVES", 300_000)
    overlay = f"""\
        rulekit: 1
        extends: {name}
        turns: |
          repeat:
            say "again"
        """
    (found,) = first_error(written(tmp_path, overlay)).diagnostics
    assert found.code == "endless-loop"
    assert found.file.endswith("game.yaml") and found.line in (4, 5)


def reachable(root):
    """The engine's objects that attributes and containers lead to."""
    found, pending = {}, [root]
    while pending:
        item = pending.pop()
        if id(item) in found or isinstance(item, rulekit.Game | int | str):
            continue
        found[id(item)] = item
        if isinstance(item, dict):
            pending += item.values()
        elif isinstance(item, list | tuple):
            pending += item
        elif re.match(r"rulekit\.(api|engine|bots)", type(item).__module__):
            names = [*getattr(item, "__dict__", ()), *getattr(item, "__slots__", ())]
            pending += [getattr(item, name, None) for name in names]
    return found


@every_game
def test_bots_cannot_cheat(name):
    state = after(load(name), 1)
    seat, table = state.waiting[0], state._table
    with open_turn(state, seat, state.moves(seat), random.Random(1)) as turn:
        within_reach = reachable([turn, turn.view, turn.events, sample := turn.sample()])
    assert id(sample._table) in within_reach
    secrets = [state, table, table.at, table.chance, table.observer, state._history]
    assert not any(id(secret) in within_reach for secret in secrets)
    assert sample.seed != state.seed


@every_game
def test_bots_do_not_imagine_the_impossible(name):
    """A sample has every piece, and breaks no rule that the game says always holds."""
    for state in now_and_then(load(name)):
        for seat in range(state.players):
            world = state.sample(seat, seed=seat)
            lying = sorted(piece for pile in world._table.at for piece in pile)
            assert lying == list(range(len(state._table.where)))
            check_invariants(world)


@sampled_games
def test_no_refusal_is_mute(name):
    for state in now_and_then(load(name), 30, 10):
        before = appearance(state)
        for seat in state.waiting:
            move = state.moves(seat)[-1]
            for reason in [*refusals(state, seat), refusal(state, seat, f"{move} ? \x1b[2J")]:
                assert len(reason.split()) > 2 and reason.isprintable()
        assert appearance(state) == before


@pytest.mark.parametrize(
    ("noun", "told"), [("card", "2 hidden cards"), ("cards", "2 hidden cards")]
)
def test_a_type_may_have_a_plural_for_its_name(tmp_path, noun, told):
    rules = "zones: {bag: {seen_by: nobody}, box: {seen_by: nobody}}\nactions: {wait: {}}\n"
    rules += f"pieces: {{{noun}: {{count: 2, start: bag}}}}\n"
    game = small(tmp_path, rules + "setup: move bag to box\nturns: ask P1 to wait\n")
    assert f"{told} from" in game.start().events(0)[0]["text"]

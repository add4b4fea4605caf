"""`rulekit.check`: what a game's author runs from pytest."""

import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from rulekit.analysis import validate_game
from rulekit.api import Game, State, load, read_record, rulebook_of, table_of
from rulekit.api.loader import GameSource
from rulekit.model.diagnostics import RuleError
from rulekit.model.layout import seat_name
from rulekit.model.wording import counted

_SEEDS = (1, 2)
_MOST_MOVES = 150
_MOVES_BETWEEN_SAMPLES = 5
# A sample drops the others' sealed moves, so that they are awaited again.
_SEALING = ("waiting", "sealed")


def check(game: GameSource, allow_code: bool = False) -> None:
    """Raises AssertionError unless the game passes `validate --strict` and the engine's checks."""
    __tracebackhide__ = True  # pytest then shows the message alone.
    findings = validate_game(game, allow_code=allow_code)
    faults = [str(found) for found in findings if found.severity != "advice"]
    if faults := faults or list(_faults_in_play(game, allow_code)):
        raise AssertionError("\n\n".join(faults))


def _faults_in_play(source: GameSource, allow_code: bool) -> Iterator[str]:
    """The first fault of the plain game and of each variant."""
    plain = load(source, allow_code=allow_code)
    varied = (
        load(source, [name], allow_code=allow_code) for name in rulebook_of(plain).files.changes
    )
    for game in chain([plain], varied):
        for players, seed in zip((game.players[0], game.players[-1]), _SEEDS, strict=True):
            try:
                fault = next(_faults_of_match(game, players, seed), None)
            except RuleError as error:
                fault = str(error)
            if fault:
                setting = "".join(f", the variant {name}" for name in game.variants)
                yield f"With {counted(players, 'player')}{setting} and seed {seed}: {fault}"
                break


def _faults_of_match(game: Game, players: int, seed: int) -> Iterator[str]:
    state, choices = game.start(players, seed), Random(seed)
    while True:
        last = state.over or state.move_count >= _MOST_MOVES
        if not _has_every_piece_once(state):
            yield f"after move {state.move_count}, a piece is missing or in two places"
        if last or state.move_count % _MOVES_BETWEEN_SAMPLES == 0:
            yield from _faults_of_samples(state)
        if last:
            break
        seat = choices.choice(state.waiting)
        state.play(seat, choices.choice(state.moves(seat)))
    yield from _faults_of_record(state)


def _has_every_piece_once(state: State) -> bool:
    table = table_of(state)
    found = [(piece, place) for place, pieces in enumerate(table.at) for piece in pieces]
    return sorted(found) == list(enumerate(table.where))


def _outlook(state: State, seat: int) -> dict[str, Any]:
    view = {key: value for key, value in state.view(seat).items() if key not in _SEALING}
    # A result is announced to all, and its sheet may count fronts that stay unseen.
    return view | {"result": None, "moves": [str(move) for move in state.moves(seat)]}


def _faults_of_samples(state: State) -> Iterator[str]:
    for seat in range(state.players):
        sample, opening = (
            state.sample(seat, seed=state.move_count),
            f"after move {state.move_count}",
        )
        if not _has_every_piece_once(sample):
            yield f"{opening}, a sample for {seat_name(seat)} lacks a piece or has one twice"
        true, imagined = _outlook(state, seat), _outlook(sample, seat)
        for key in (key for key in true if true[key] != imagined[key]):
            yield (
                f'{opening}, "{key}" differs between the game and a sample for {seat_name(seat)}. '
                "Does a rule or a function read a front that this seat cannot see?"
            )


def _faults_of_record(state: State) -> Iterator[str]:
    rulebook = rulebook_of(state.game)
    advice = "Does a plugin use chance of its own, or keep something between calls?"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "record.jsonl")
        state.save(path)
        try:
            replayed = read_record(path, rulebook.allow_code, rulebook.files.folders).final()
        except RuleError as error:
            yield f"its record does not replay: {error.diagnostics[0].message}. {advice}"
            return
    for seat in (None, *range(state.players)):
        if (replayed.view(seat), replayed.events(seat)) != (state.view(seat), state.events(seat)):
            yield f"its record replays as a different game. {advice}"

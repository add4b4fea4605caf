"""In every line of play of some small games, what a screen is told follows from what was seen.

What was seen is the viewer's views and events, which other tests hold to the rules of sight.
"""

import json
from collections import defaultdict
from pathlib import Path

import pytest
import yaml
from engine.test_memory_by_brute_force import GAMES, under_every_chance

import rulekit
from rulekit.api import filming, forced_move, play_unwatched, program_for
from rulekit.api.game import begin_match
from rulekit.presentation.narrator import Narrator, told

WORDED = Path(__file__).with_name("worded_games.yaml")
CASES = [(WORDED, name) for name in yaml.safe_load(WORDED.read_text())["variants"]]
WORDLESS = (
    "giving-and-stealing passing-hands peeking-and-revealing hidden-dice sealed-moves secret-moves "
    "passing-through-sight a-variable-holds-a-card a-card-asks-for-a-card a-secret-move-lapses"
)
CASES += [(GAMES, name) for name in WORDLESS.split()]


def every_move(game):
    """Each state, the one before it, and the views that each viewer has had on the way."""
    program = program_for(game, game.players[0])
    starts = under_every_chance(lambda chance: begin_match(game, program, 0, chance, films=True))
    pending = [(state, None, defaultdict(str)) for state in starts]
    while pending:
        state, before, past = pending.pop()
        viewers = [*range(state.players), None]
        past = {viewer: past[viewer] + json.dumps(state.view(viewer)) for viewer in viewers}
        yield state, before, past
        for seat in state.waiting:
            for move in state.moves(seat):

                def step(chance, state=state, seat=seat, move=move):
                    with filming(after := state.copy()):
                        play_unwatched(after, seat, move, chance)
                    return after

                pending += [(after, state, past) for after in under_every_chance(step)]


@pytest.mark.parametrize(("path", "name"), CASES, ids=[name for _, name in CASES])
def test_viewers_who_saw_the_same_are_told_the_same(path, name):
    game = rulekit.load(path, [name])
    narrator, tales, counts = Narrator(game, game.players[0]), {}, defaultdict(int)
    for state, before, past in every_move(game):
        for viewer, views in past.items():
            events = [event["text"] for event in state.events(viewer)]
            tale = [
                narrator.beats(state, viewer, told(before, viewer) if before else 0, True, "all")
            ]
            if viewer is None:
                tale += [bool(forced_move(state, seat)) for seat in state.waiting]
            else:
                events += map(str, state.moves(viewer))
                tale.append(narrator.prompts(state, viewer))
            seen = viewer, views, json.dumps(state.events(viewer)), *events
            assert tales.setdefault(seen, tale) == tale, f"{viewer} saw {events}"
            counts[seen] += 1
    assert max(counts.values()) > 1

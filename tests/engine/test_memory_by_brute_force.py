"""Every line of play of some small games, sorted by what each seat saw along the way."""

import json
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import pytest
import yaml

import rulekit
from rulekit.api.game import begin_match
from rulekit.engine.chance import RecordedChance

GAMES = Path(__file__).with_name("secret_games.yaml")
VARIANTS = list(yaml.safe_load(GAMES.read_text())["variants"])
# No event gives the order of a shuffle in plain sight, or the secret variables on a piece.
TOLD_BY_EVENTS = [
    name for name in VARIANTS[VARIANTS.index("hints-on-a-hand") :] if name != "secret-marks"
]
MOST_SAMPLES = 3000


class ScriptedChance(RecordedChance):
    """Takes the branches that it is given, then the first, and notes the others."""

    def __init__(self, script):
        self.script, self.taken, self.others, self.outcomes = script, [], [], []

    def _number(self, count):
        if len(self.taken) < len(self.script):
            self.taken.append(self.script[len(self.taken)])
        else:
            self.others += [[*self.taken, other] for other in range(1, count)]
            self.taken.append(0)
        return self.taken[-1]

    def _order(self, count):
        orders = list(permutations(range(count)))
        return list(orders[self._number(len(orders))])


def under_every_chance(step):
    scripts = [[]]
    while scripts:
        chance = ScriptedChance(scripts.pop())
        yield step(chance)
        scripts += chance.others


def observation(state, seat):
    moves = [(str(move), move.args, move.arguments) for move in state.moves(seat)]
    return json.dumps([state.view(seat), moves])


def every_state(game):
    """Each state, with all that each seat has observed on the way to it."""
    program = game._program(game.players[0])
    starts = under_every_chance(lambda chance: begin_match(game, program, 0, chance))
    pending = [(state, ((),) * state.players) for state in starts]
    while pending:
        state, past = pending.pop()
        past = tuple((*seen, observation(state, seat)) for seat, seen in enumerate(past))
        yield state, past
        for seat in state.waiting:
            for move in state.moves(seat):

                def step(chance, state=state, seat=seat, move=move):
                    after = state.copy()
                    after._play(seat, move, chance)
                    return after

                pending += [(after, past) for after in under_every_chance(step)]


def everything(state):
    table = state._table
    slots = sorted(table.observer.slots.items())
    fields = [(k, v) for k, v in sorted(vars(table).items()) if isinstance(v, int | list | None)]
    views = [state.view(seat) for seat in (*range(state.players), None)]
    return repr([fields, slots, views])


def world(state):
    """The secrets of a state, without the order of a hand or the identity of a twin."""
    table, layout = state._table, state._table.layout

    def named(piece):
        return None if piece is None else (table.label(piece), table.where[piece])

    def held(variable, holder):
        value = table.variable(variable, holder)
        return named(value) if variable.type.kind == "piece" else value

    def whole(piece):
        marks = [held(variable, piece) for variable in layout.piece_variables]
        return repr([named(piece), table.observer.slots.get(piece), marks])

    places = [
        (sorted if place.is_hand or place.spread else list)(map(whole, pieces))
        for place, pieces in zip(layout.places, table.at, strict=True)
    ]
    unmarked = [variable for variable in layout.variables if variable.holder != "piece"]
    values = [held(variable, holder) for variable in unmarked for holder in range(variable.size)]
    return repr([places, values])


def wrongly_known(state):
    """The pieces whose front someone has ruled out."""
    sets = (memory.sets.items() for memory in state._table.observer.memories)
    return [piece for known in sets for piece, fronts in known if not fronts >> piece & 1]


@pytest.mark.parametrize("name", VARIANTS)
def test_samples_hold_the_truth_and_tell_nothing_unseen(name):
    alike = defaultdict(list)
    for state, past in every_state(rulekit.load(GAMES, [name])):
        assert not wrongly_known(state)
        for seat in range(state.players):
            alike[seat, past[seat], json.dumps(state.events(seat))].append(state)
    assert any(len({world(state) for state in states}) > 1 for states in alike.values())
    for (seat, past, events), states in alike.items():
        story = f"P{seat + 1} saw " + "; ".join(event["text"] for event in json.loads(events))
        assert len({everything(state.sample(seat, len(story))) for state in states}) == 1, story
        if states[0].view(seat)["sealed"] in ([], [seat]):
            assert observation(states[0].sample(seat, 1), seat) == past[-1], story
        missing = {world(state) for state in states}
        for seed in range(MOST_SAMPLES):
            sample = states[0].sample(seat, seed)
            assert not wrongly_known(sample), story
            missing.discard(world(sample))
            if not missing:
                break
        assert not missing, story


@pytest.mark.parametrize("name", TOLD_BY_EVENTS)
def test_a_view_tells_no_more_than_the_events(name):
    """The test above takes views as given, so it would miss a secret that showed in one."""
    views = defaultdict(set)
    for state, _ in every_state(rulekit.load(GAMES, [name])):
        for seat in (*range(state.players), None):
            view = state.view(seat) | {"result": None, "teams": None, "own_sealed": None}
            views[seat, json.dumps(state.events(seat))].add(json.dumps(view))
    assert [events for events, seen in views.items() if len(seen) > 1] == []

"""Players of Werewolf, Hanabi and gin rummy know what they would at a table, and no more."""

import pytest
from classics.lockstep import zone

import rulekit

SEATS = range(7)


def roles(state):
    return [zone(state, f"P{seat + 1}.identity", seat)[0]["label"] for seat in SEATS]


def wolves(state):
    return {seat for seat, role in enumerate(roles(state)) if role == "wolf"}


def villages(first_role):
    """Deals that give P1 this role, and make P2 and P3 plain villagers."""
    game = rulekit.load("werewolf")
    states = (game.start(players=7, seed=seed) for seed in range(300))
    return [state for state in states if roles(state)[:3] == [first_role, "villager", "villager"]]


def spend_night(state):
    """P2 is mauled and P3 inspected, by whoever has those roles."""
    moves = {"wolf": "maul P2", "seer": "inspect P3", "healer": "protect P1", "villager": "sleep"}
    for seat, role in enumerate(roles(state)):
        state.play(seat, moves[role])
        yield


def observed(state, seat):
    seen = [state.view(seat), state.events(seat)]
    if seat is not None:
        seen += [list(map(str, state.moves(seat))), roles(state.sample(seat, seed=1))]
    return seen


@pytest.mark.parametrize("role", ["villager", "seer", "healer"])
def test_a_night_and_a_day_tell_the_village_nothing_of_who_the_wolves_are(role):
    states, stories = villages(role)[:5], []
    assert len({frozenset(wolves(state)) for state in states}) > 1
    for state in states:
        story = [observed(state, 0) for _ in spend_night(state)]
        for seat in state.waiting:
            state.play(seat, "abstain" if seat == 2 else "accuse P3")
            story.append(observed(state, 0))
        assert state.view(0)["eliminated"] == [1, 2]
        stories.append(story)
    assert all(story == stories[0] for story in stories)


def test_a_spectator_learns_nothing_at_night():
    stories = [
        [observed(state, None) for _ in spend_night(state)]
        for role in ("villager", "wolf")
        for state in villages(role)[:3]
    ]
    assert len(stories) == 6
    assert all(story == stories[0] for story in stories)


def test_a_wolf_knows_the_pack_but_not_the_seer():
    state = villages("wolf")[0]
    worlds = [state.sample(0, seed) for seed in range(20)]
    assert all(wolves(world) == wolves(state) for world in worlds)
    assert len({roles(world).index("seer") for world in worlds}) > 1


def test_the_seer_remembers_a_wolf():
    state = villages("seer")[0]
    found = min(wolves(state))
    state.play(0, f"inspect P{found + 1}")
    for seat in state.waiting:
        state.play(seat, state.moves(seat)[0] if seat not in wolves(state) else "maul P2")
    packs = {frozenset(wolves(state.sample(0, seed))) for seed in range(20)}
    assert frozenset.intersection(*packs) == {found}


def test_a_hint_settles_which_cards_have_the_number_and_which_do_not():
    state = rulekit.load("hanabi").start(players=2, seed=1)

    def ones(world):
        return [card["attributes"]["number"] == 1 for card in zone(world, "P2.hand", 0)]

    assert any(ones(state.sample(1, seed)) != ones(state) for seed in range(20))
    state.play(0, "hint_number P2 1")
    assert all(ones(state.sample(1, seed)) == ones(state) for seed in range(20))


def test_a_rival_remembers_the_upcard_that_was_taken():
    state = rulekit.load("gin-rummy").start(seed=1)
    upcard = zone(state, "pile")[0]["label"]
    state.play(0, "take")
    state.play(0, state.moves(0)[0])
    for seed in range(20):
        assert upcard in [card["label"] for card in zone(state.sample(1, seed), "P1.hand", 0)]

"""What play gives away at a card table also holds in every seat's samples."""

import random

import pytest
from classics.lockstep import zone

import rulekit

SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def hand(state, seat):
    return [card["label"] for card in zone(state, f"P{seat + 1}.hand", seat)]


def imagined_hands(state, seat, seed):
    """This seat's hand, in a sample of each other seat."""
    viewers = [viewer for viewer in range(4) if viewer != seat]
    return [hand(state.sample(viewer, seed=seed), seat) for viewer in viewers]


def suit_of(card, trump):
    return trump if trump and card == "J" + SAME_COLOUR[trump] else card[-1]


@pytest.mark.parametrize(
    ("name", "variants", "options", "games"),
    [
        ("hearts", [], {"passing": False}, 2),
        ("spades", ["one-deal"], {}, 2),
        ("euchre", ["one-deal"], {}, 12),
    ],
)
def test_a_void_stays_known(name, variants, options, games):
    game, checked = rulekit.load(name, variants, options=options), 0
    for seed in range(games):
        state, chance = game.start(seed=seed), random.Random(seed)
        voids, led = [set() for _ in range(4)], None
        while not state.over:
            (seat,) = state.waiting
            move = chance.choice(state.moves(seat))
            if move.action == "play":
                trump = state.view(None)["variables"].get("trump")
                if voids[seat]:
                    for cards in imagined_hands(state, seat, state.move_count):
                        assert not voids[seat] & {suit_of(card, trump) for card in cards}
                        checked += 1
                suit = suit_of(move.args[0], trump)
                if not any(zone(state, f"P{n + 1}.played") for n in range(4)):
                    led = suit
                if suit != led:
                    voids[seat].add(led)
            state.play(seat, move)
    assert checked > 50


def asks(seed, count):
    """Plays Go Fish, and gives the state, the asker, the rival and the rank after each ask."""
    state, chance = rulekit.load("go-fish").start(4, seed=seed), random.Random(seed)
    for _ in range(count):
        (seat,) = state.waiting
        move = chance.choice(state.moves(seat))
        _, rival, rank = str(move).split()
        state.play(seat, move)
        yield state, seat, int(rival[1:]) - 1, rank


def held(cards, rank):
    return sum(card[:-1] == rank for card in cards)


@pytest.mark.parametrize("seed", range(3))
def test_in_go_fish_the_asker_has_the_rank_and_the_rival_has_none(seed):
    for state, asker, rival, rank in asks(seed, 25):
        assert not any(held(cards, rank) for cards in imagined_hands(state, rival, seed))
        if held(hand(state, asker), rank):
            assert all(held(cards, rank) for cards in imagined_hands(state, asker, seed))


def test_in_go_fish_asking_does_not_tell_how_many():
    counts = set()
    for seed in range(10):
        state, asker, _, rank = next(asks(seed, 1))
        imagined = [cards for n in range(10) for cards in imagined_hands(state, asker, n)]
        counts |= {held(cards, rank) - held(hand(state, asker), rank) for cards in imagined}
    assert counts >= {-1, 0, 1}

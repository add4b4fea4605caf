"""TSCHAK! against a second statement of its rules, which reads only labels and views."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from engine.matches import load, zone
from rule_sheets.seeing import cells, labels, play_until, random_choices, random_moves

import rulekit

WHOLE_HAND = {"W": 3, "F": 3, "D": 3, "A": 1}
EVERY_COUNT = pytest.mark.parametrize("players", [2, 3, 4])


def standings(teams):
    """For each team of labels, what it is ranked by. No chameleon's own team has another wizard."""
    wizards = [card for team in teams for card in team if card[0] == "W" and card != "W?"]
    copied = max((int(card[1]) for card in wizards), default=0)
    ranks = []
    for team in teams:
        heroes = {
            card[0]: (copied, -1) if card == "W?" else (int(card[1]), card.count("*"))
            for card in team
            if card != "A"
        }
        values = [value for value, _ in heroes.values()]
        total = sum(values) + (min(values, default=0) if "A" in team else 0)
        ranks.append((total, *(heroes.get(letter, (-1, 0)) for letter in "WFD")))
    return ranks


def plain_score(tiles):
    names = Counter(tile["attributes"]["name"] for tile in tiles)
    points = sum(tile["attributes"]["points"] or 0 for tile in tiles)
    return points + names["ring of power"] ** 2 - names["troglodyte"] ** 2


def best_score(tiles):
    """Tries every way to cancel monsters."""
    monsters = [tile for tile in tiles if tile["type"] == "monster"]
    treasures = [tile for tile in tiles if tile["type"] == "treasure"]
    talismans = sum(tile["attributes"]["cancels"] for tile in treasures)
    kept = max(len(monsters) - talismans, 0)
    return max(plain_score([*treasures, *rest]) for rest in combinations(monsters, kept))


def send_teams(state, moves, reveals):
    teams = [[] for _ in range(state.players)]
    for size in reveals:
        for _ in teams:
            seat, move = next(moves)
            cards = str(move).split()[1:]
            assert len(cards) == size
            teams[seat] += cards
            state.play(seat, move)
    return teams


def referee(state, seed):
    """Plays a game, keeping its own book of loot and gold. Gives the loot and the gold."""
    seats = range(state.players)
    moves = random_choices(state, seed)
    loot, gold = [[] for _ in seats], [0 for _ in seats]
    for _ in range(4):
        hands = [labels(zone(state.view(seat), f"P{seat + 1}.hand")) for seat in seats]
        keep = cells(state.view(None), "keep")
        for level, reveals in zip(keep, [(1, 1, 1), (1, 2), (3,)], strict=True):
            teams = send_teams(state, moves, reveals)
            ranks = standings(teams)
            assert len(set(ranks)) == state.players
            for tile in level["pieces"]:
                rank = max(ranks) if tile["type"] == "treasure" else min(ranks)
                loot[ranks.index(rank)].append(tile)
            view = state.view(None)
            for seat in seats:
                assert len({card[0] for card in teams[seat]}) == 3
                assert labels(zone(view, f"P{seat + 1}.loot")) == labels(loot[seat])
                for card in teams[seat]:
                    hands[seat].remove(card)
        ranks = standings(hands)
        gold = [gold[seat] + sum(rank < ranks[seat] for rank in ranks) for seat in seats]
        assert [own["gold"] for own in view["player_variables"]] == gold
    return loot, gold


@EVERY_COUNT
def test_levels_gold_and_scores_match_the_referee(players):
    talismans_used = Counter()
    for seed in range(25):
        state = load("tschak").start(players, seed)
        loot, gold = referee(state, seed)
        scores = tuple(best_score(tiles) + coins for tiles, coins in zip(loot, gold, strict=True))
        assert state.result.scores == scores
        assert state.result.winners == tuple(s for s in range(players) if scores[s] == max(scores))
        talismans_used.update(
            labels(tiles).count("talisman")
            for tiles in loot
            if best_score(tiles) > plain_score(tiles)
        )
    assert talismans_used[1] and talismans_used[2]


def cards_of(state, seat):
    view = state.view(seat)
    return labels(
        p for part in ("hand", "team", "played") for p in zone(view, f"P{seat + 1}.{part}")
    )


def in_round(number):
    return lambda state: state.view(None)["variables"]["round"] == number


@EVERY_COUNT
def test_samples_are_possible_deals(players):
    state = load("tschak").start(players, 5)
    for seat, _ in random_moves(state, 5):
        world = state.sample(seat, seed=state.move_count)
        for other in range(players):
            assert Counter(card[0] for card in cards_of(world, other)) == WHOLE_HAND


@pytest.mark.parametrize("players", [2, 3])
def test_the_spare_hands_of_a_sample_are_possible_too(players):
    state = load("tschak").start(players, 6)
    for seed in range(5):
        world = state.sample(0, seed)
        for number in (2, 3, 4):
            play_until(world, in_round(number))
            assert Counter(card[0] for card in cards_of(world, 0)) == WHOLE_HAND


def test_samples_differ_in_a_hand_that_was_never_seen():
    state = load("tschak").start(4, 7)
    assert len({tuple(cards_of(state.sample(0, seed), 1)) for seed in range(10)}) == 10


@pytest.mark.parametrize("players", [3, 4])
def test_in_round_two_a_seat_knows_the_hand_it_passed_on_but_not_the_sealed_card(players):
    state = load("tschak").start(players, 8)
    passed = cards_of(state, 0)
    play_until(state, in_round(2))
    assert cards_of(state, 1) == passed
    other = state.copy()
    state.play(1, state.moves(1)[0])
    other.play(1, other.moves(1)[-1])
    assert state.view(0) == other.view(0) and state.events(0) == other.events(0)
    for seed in range(10):
        world = state.sample(0, seed)
        assert cards_of(world, 1) == passed
        assert 1 in world.waiting and world.view(1) == other.sample(0, seed).view(1)


def test_with_two_players_a_seat_knows_which_spare_hand_was_its_own():
    state = load("tschak").start(2, 9)
    passed = cards_of(state, 0)
    play_until(state, in_round(2))
    for seed in range(5):
        assert cards_of(play_until(state.sample(0, seed), in_round(3)), 1) == passed


@EVERY_COUNT
def test_house_rules_change_the_rings_and_reward_brave_dwarfs(players):
    house = rulekit.load(Path(__file__).with_name("house-rules.yaml")).start(players, 3)
    plain = load("tschak").start(players, 3)
    brave = [0] * players
    for seat, move in random_moves(plain, 3):
        house.play(seat, str(move))
        brave[seat] += any(card.startswith("D1") for card in str(move).split())
    before, after = (state.view(None)["result"]["sheet"] for state in (plain, house))
    rings = [
        labels(zone(house.view(None), f"P{seat + 1}.loot")).count("ring of power")
        for seat in range(players)
    ]
    assert any(rings) and any(brave)
    assert after == {
        **before,
        "rings": [3 * count for count in rings],
        "gold": [gold + extra for gold, extra in zip(before["gold"], brave, strict=True)],
    }

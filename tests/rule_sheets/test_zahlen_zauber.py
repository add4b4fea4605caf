"""Zahlen-Zauber as a memory game: what a turned card shows, and to whom."""

import pytest
from engine.matches import load, zone
from rule_sheets.seeing import random_moves

TREASURES = {"elf": "star", "dwarf": "gem", "wizard": "potion", "giant": "stone"}


def started(players, *variants):
    state = load("zahlen-zauber", *variants).start(players, players)
    for seat, figure in zip(range(players), TREASURES, strict=False):
        state.play(seat, f"pick {figure}")
    return state


def glimpses(events):
    return [piece for event in events if event["kind"] == "show" for piece in event["pieces"]]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_running_game_matches_a_referee_with_a_perfect_memory(players):
    state = started(players)
    table = {card["id"]: card["attributes"]["number"] for card in zone(state.view(0), "table")}
    remembered, reached, turn = {}, [0] * players, 0
    for seat, move in random_moves(state, players):
        assert seat == turn
        wanted = {card for card, number in table.items() if number == reached[seat] + 1}
        assert {legal.args[0] for legal in state.moves(seat)} == wanted
        after = state.copy()
        after.play(seat, move)
        (card,) = glimpses(after.events(None, len(state.events(None))))
        treasure = card["attributes"]["treasure"]
        assert remembered.setdefault(move.args[0], treasure) == treasure
        assert not any(card["seen"] for card in zone(after.view(seat), "table"))
        if treasure == list(TREASURES.values())[seat]:
            reached[seat] += 1
            del table[move.args[0]]
        else:
            turn = (turn + 1) % players
    assert state.result.scores == tuple(reached)
    assert state.result.winners == (reached.index(10),)


@pytest.mark.parametrize(("variants", "watchers"), [((), [0, 1, 2]), (("quick",), [0])])
def test_a_miss_is_shown_to_all_in_turns_and_to_the_searcher_in_a_race(variants, watchers):
    for move in started(3, *variants).moves(0):
        state = started(3, *variants)
        state.play(0, str(move))
        if len(zone(state.view(0), "table")) == 40:
            break
    assert [seat for seat in range(3) if glimpses(state.events(seat))] == watchers
    (card,) = glimpses(state.events(0))
    lasting = [event["text"] for event in state.events(0) if event["kind"] != "show"]
    assert not any(card["label"] in text for text in lasting)

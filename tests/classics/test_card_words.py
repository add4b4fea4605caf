"""What the card games say must tell a player no more than the rest of the move does."""

import random
from pathlib import Path

import pytest

import rulekit

GAMES = Path(__file__).parents[2] / "games"
TABLES = {
    "deck-builder": 2,
    "creature-duel": 2,
    "draft": 3,
    "spades": 4,
    "euchre": 4,
    "gin-rummy": 2,
    "crazy-eights": 3,
    "go-fish": 3,
    "hanabi": 3,
    "kuhn-poker": 2,
    "leduc-poker": 2,
    "holdem": 3,
    "werewolf": 5,
}
MOVES = 60


def heard(state, mover, move, listener):
    """Makes the move. Gives what the listener sees come of it, and what they are told."""
    before = len(state.events(listener))
    state.play(mover, move)
    events = state.events(listener, before)
    spoken = [event for event in events if event["kind"] in ("say", "pause", "tell")]
    seen = [event["text"] for event in events if event not in spoken]
    return seen, [event["text"] for event in spoken]


def comparisons(game, players):
    """What is told in the real game and in one that looks the same, whenever they go on alike."""
    chance, state = random.Random(1), game.start(players=players, seed=0)
    for number in range(MOVES):
        if state.over:
            state = game.start(players=players, seed=number)
        mover, listener = state.waiting[0], chance.randrange(players)
        move, twin = str(chance.choice(state.moves(mover))), state.sample(listener, seed=number)
        fits = twin.waiting == state.waiting and move in map(str, twin.moves(mover))
        seen, told = heard(state, mover, move, listener)
        if fits:
            twin_seen, twin_told = heard(twin, mover, move, listener)
            if twin_seen == seen:
                yield told, twin_told


@pytest.mark.parametrize("name", TABLES)
def test_games_that_look_alike_are_told_alike(name):
    pairs = list(comparisons(rulekit.load(GAMES / name), TABLES[name]))
    assert pairs
    assert [told for told, _ in pairs] == [twin for _, twin in pairs]


def test_a_sentence_that_names_a_hidden_card_is_caught(tmp_path):
    rules = (GAMES / "go-fish" / "game.yaml").read_text(encoding="utf-8")
    careless = rules.replace("{top(player.hand)}", "{top(player.hand).label}")
    (tmp_path / "game.yaml").write_text(careless, encoding="utf-8")
    assert any(told != twin for told, twin in comparisons(rulekit.load(tmp_path), 3))

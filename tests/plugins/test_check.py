from functools import partial
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis import validate_game

GAME = """\
rulekit: 1
name: Guessing
players: 2
plugins: [guessing]
zones: {deck: {seen_by: nobody}, pile: {}}
pieces: {card: {every: {value: 1..9}, start: deck}}
variables: {total: 0}
setup: shuffle deck
actions:
  go:
    do: |
      add probe(deck) to total
      move top(deck) to pile
turns: |
  repeat 4 times:
    ask P1 to go
tests:
  one card is turned: |
    play P1 "go"
    expect count(pile) = 1
"""


@pytest.fixture
def check(offering, monkeypatch):
    monkeypatch.setattr("rulekit.testing.validate_game", partial(validate_game, playouts=2))

    def check(body="return len(cards)", game=GAME):
        Path("game.yaml").write_text(game)
        Path("plugin.py").write_text(offering(body, {"cards": "list of pieces"}))
        rulekit.check("game.yaml", allow_code=True)

    return check


def test_a_sound_game_passes_and_leaves_no_file(check):
    check()
    assert sorted(path.name for path in Path().iterdir()) == ["game.yaml", "plugin.py"]


def test_a_failing_example_fails(check):
    with pytest.raises(AssertionError, match='the test "one card is turned" fails'):
        check(game=GAME.replace("count(pile) = 1", "count(pile) = 2"))


def test_a_warning_fails(check):
    with pytest.raises(AssertionError, match="idle is never used"):
        check(game=GAME + "define: {idle: 1}\n")


def test_a_function_with_a_memory_fails_the_replay(check):
    with pytest.raises(AssertionError, match="keep something between calls"):
        check("kept.append(1)\nreturn len(kept)")


def test_moves_that_depend_on_a_secret_fail_even_if_validate_misses_them(check, monkeypatch):
    monkeypatch.setattr("rulekit.testing.validate_game", lambda *_, **__: [])
    peeking = GAME.replace("  go:\n", "  go:\n    choose: {guess: 1..probe(deck)}\n")
    with pytest.raises(AssertionError, match='"moves" differs between the game and a sample'):
        check("return cards[0].value", peeking)


def test_a_lost_piece_fails(check, monkeypatch):
    monkeypatch.setattr("rulekit.testing.validate_game", lambda *_, **__: [])
    play = rulekit.State.play

    def losing(state, seat, move):
        play(state, seat, move)
        state._table.at[0] = state._table.at[0][1:]

    monkeypatch.setattr(rulekit.State, "play", losing)
    with pytest.raises(AssertionError, match="after move 1, a piece is missing"):
        check()

"""What people who share a table need: a change of mind, forced moves, and who has seen what."""

import pytest
from engine.matches import appearance
from presentation.telling import CARDS, Table

import rulekit
from rulekit.api import forced_move, resealed, secrets_seen, see_alike, unsealed

ACTIONS = """
actions:
  wait: {}
  play: {choose: {card: player.hand}, do: move card to table}
  steal: {choose: {card: left_of(player).hand}, do: move card to table}
  follow: {choose: {card: player.hand}, require: {Not that: card.name != Cat}}
  both: {choose: {cards: 2 of player.hand}}
  bet: {choose: {n: 1..3}, require: {Too low: n > count(player.hand)}}
  draw: {do: move top(deck) to player.hand}
  mix: {do: shuffle deck}
  plot: {seen_by: owner}
  whisper: {do: tell P2 "Psst."}
"""


def playing(folder, *turns, box=CARDS, players=2):
    lines = "".join(f"  {line}\n" for line in (*turns, "ask P1 to wait"))
    return Table(folder, box, ACTIONS, f"turns: |\n{lines}", players=players)


@pytest.mark.parametrize("action", ["play", "steal"])
def test_a_changed_sealed_move_is_as_if_it_had_been_the_first(tmp_path, action):
    box = CARDS.replace("Elk]", "Elk, Fox]")
    table = playing(tmp_path, f"ask players together to {action} or wait", box=box, players=3)
    move, direct = table.state.moves(0)[0], table.state.copy()
    direct.play(0, move)
    direct.play(1, "wait")
    state = table.play("wait", "wait").state
    assert move in unsealed(state, 0).moves(0) and state.moves(0) == []
    changed = resealed(state, 0, move)
    assert (changed.move_count, state.view(0)["own_sealed"]) == (2, "wait")
    with pytest.raises(rulekit.IllegalMove, match="already sealed"):
        changed.play(0, "wait")
    changed.save(tmp_path / "record.jsonl")
    every = [direct, changed, rulekit.resume(tmp_path / "record.jsonl")]
    for each in every:
        each.play(2, "wait")
    assert appearance(every[0]) == appearance(every[1]) == appearance(every[2])


def test_only_a_move_that_is_still_sealed_can_be_changed_to_a_legal_one(tmp_path):
    table = playing(tmp_path, "ask players together to play").play("play Cat")
    with pytest.raises(rulekit.IllegalMove, match="no Dog in your hand"):
        resealed(table.state, 0, "play Dog")
    for state, seat in (table.state.copy(), 1), (table.play("play Dog").state, 0):
        with pytest.raises(rulekit.IllegalMove, match="no sealed move"):
            resealed(state, seat, "play Elk")


@pytest.mark.parametrize(
    ("turns", "forced"),
    [
        (["ask P1 to wait"], "wait"),
        (["ask P1 to bet"], "bet 3"),
        (["ask P1 to both"], "both Cat Elk"),
        (["move P1.hand where name = Cat to bin", "ask P1 to follow"], "follow Elk"),
        (["move P1.hand to bin", "ask P1 to play otherwise wait"], "wait"),
        (["ask P1 to play"], None),
        (["ask P1 to follow"], None),
        (["move P1.hand where name = Elk to bin", "ask P1 to follow otherwise wait"], None),
        (["let n = count(P1.hand where name = Cat)", "ask P1 for x from 1..n"], None),
        (["ask players in a race to wait"], None),
    ],
)
def test_a_move_is_forced_only_if_a_spectator_could_tell(tmp_path, turns, forced):
    move = forced_move(playing(tmp_path, *turns).state, 0)
    assert (move and str(move)) == forced


@pytest.mark.parametrize(
    ("ask", "moves", "is_alike"),
    [
        ("ask P1 to mix", ["mix"], True),
        ("ask P1 to draw", [], True),
        ("ask P1 to draw", ["draw"], False),
        ("ask P1 to whisper", ["whisper"], False),
        ("ask P1 to plot", [], False),
        ("ask players together to wait", [], False),
        ("ask players together to wait", ["wait", "wait"], True),
    ],
)
def test_seats_see_alike_until_one_has_a_secret(tmp_path, ask, moves, is_alike):
    table = playing(tmp_path, ask, box=CARDS.replace("deal 2", "deal 0")).play(*moves)
    assert see_alike(table.state, [0, 1]) == is_alike
    assert see_alike(table.state, [1])


@pytest.mark.parametrize(
    ("ask", "moves", "seats"),
    [
        ("ask P1 to mix", ["mix"], []),
        ("ask P1 to draw", ["draw"], [0]),
        ("ask P1 to play", ["play"], [1]),
        ("ask P1 to whisper", ["whisper"], [1]),
        ("ask players together to wait", ["wait"], []),
        ("ask players together to wait", ["wait", "wait"], [0, 1]),
    ],
)
def test_who_has_seen_a_secret(tmp_path, ask, moves, seats):
    box = CARDS.replace("setup: deal 2 from deck to players.hand", "setup: shuffle deck")
    dealing = "deal 2 from deck to players.hand"
    table = playing(tmp_path, dealing, ask, box=box)
    earlier = table.game.start(2, 1)
    moves = [str(earlier.moves(0)[0]) if move.startswith("play") else move for move in moves]
    assert secrets_seen(earlier, table.play(*moves).state) == seats

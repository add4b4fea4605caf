from collections import Counter

import pytest
from engine.matches import appearance, labels, refusal, small, zone

import rulekit

CARDS = """\
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  pile: {}
  table: {seen_by: nobody, layout: spread}
boards: {board: {grid: 2x1}}
pieces:
  card: {list: [%s], start: deck}
"""


def start(folder, names, rules, seed=1):
    box = CARDS % ", ".join(f"{{name: {name}}}" for name in names)
    return small(folder, box + rules).start(seed=seed)


def texts(state, seat):
    return [str(move) for move in state.moves(seat)]


RACE = """\
setup: |
  deal 1 from deck to board
  deal 3 from deck to table
actions:
  grab: {choose: {card: table}, do: move card to player.hand}
  swap:
    choose: {card: table}
    do: |
      move card to player.hand
      move top(deck) to table
  lift:
    choose: {card: pieces(board)}
    do: |
      let cell = card.place
      move card to player.hand
      move top(deck) to cell
turns: ask players in a race to grab or swap or lift
"""


@pytest.fixture
def race(tmp_path):
    return start(tmp_path, "xxxxxxxx", RACE)


def listed(state, seat, text):
    return next(move for move in state.moves(seat) if str(move) == text)


def test_in_a_race_moves_with_different_targets_both_count(race):
    first, second = listed(race, 0, "grab table[1]"), listed(race, 1, "grab table[3]")
    race.play(1, second)
    race.play(0, first)
    assert [piece["id"] for piece in zone(race.view(0), "table")] == ["table[2]"]


def test_in_a_race_a_target_that_has_gone_is_too_late(race):
    late = listed(race, 1, "grab table[1]")
    race.play(0, "grab table[1]")
    before = appearance(race)
    assert refusal(race, 1, late).startswith("Too late")
    assert refusal(race, 1, "grab table[1]") == "Too late: table[1] has gone."
    assert appearance(race) == before


@pytest.mark.parametrize(("text", "target"), [("swap table[1]", "table[1]"), ("lift a1", "a1")])
def test_in_a_race_a_target_that_was_replaced_is_too_late(race, text, target):
    late = listed(race, 1, text)
    race.play(0, text)
    assert refusal(race, 1, late) == f"Too late: {target} has changed meanwhile."
    race.play(1, listed(race, 1, text))
    assert race.move_count == 2


SEALED = """\
setup: move deck to pile
actions:
  take: {choose: {card: pile}, do: move card to player.hand}
turns: |
  repeat 2 times:
    ask players together to take
"""


def test_a_sealed_move_is_known_only_to_its_seat(tmp_path):
    one = start(tmp_path, "abcd", SEALED)
    other = one.copy()
    one.play(1, "take a")
    other.play(1, "take b")
    for seat in (0, None):
        assert (one.view(seat), one.events(seat)) == (other.view(seat), other.events(seat))
    assert (one.view(1)["own_sealed"], one.view(0)["sealed"], one.waiting) == ("take a", [1], (0,))
    assert refusal(one, 1, "take b") == "P2 has already sealed a move."
    assert (one.sample(0, 1).waiting, one.sample(1, 1).waiting) == ((0, 1), (0,))


def test_a_sealed_move_that_is_no_longer_legal_lapses(tmp_path):
    state = start(tmp_path, "abcd", SEALED)
    state.play(1, "take a")
    state.play(0, "take a")
    assert (labels(state, "P1.hand"), labels(state, "P2.hand")) == (["a"], [])
    assert state.events(None)[-1]["kind"] == "lapsed"
    assert state.events(None)[-1]["seat"] == 1


def test_seen_twins_are_one_move_and_unseen_twins_are_several(tmp_path):
    rules = """\
setup: |
  deal 2 from deck to table
  deal 1 from deck to pile
  move deck to P1.hand
actions:
  take: {choose: {card: player.hand + pile + table}}
  pair: {choose: {cards: 2 of player.hand}}
turns: ask P1 to take or pair
"""
    state = start(tmp_path, "aabaaa", rules)
    assert texts(state, 0) == [
        *("take a@P1.hand", "take a@pile", "take b", "take table[1]", "take table[2]"),
        *("pair a a", "pair a b"),
    ]
    assert refusal(state, 0, "take a") == '"a" could mean a@P1.hand or a@pile.'
    assert refusal(state, 0, "pair b b") == "b is named too often."


def test_a_blind_pick_from_a_hand_is_random_whatever_position_is_named(tmp_path):
    rules = """\
setup: move deck to P2.hand
actions:
  steal: {choose: {card: P2.hand}, do: move card to pile}
turns: ask P1 to steal
"""
    game, stolen = start(tmp_path, "abc", rules).game, Counter()
    for seed in range(150):
        state = game.start(seed=seed)
        state.play(0, "steal P2.hand[1]")
        stolen.update(labels(state, "pile"))
    assert len(stolen) == 3 and min(stolen.values()) > 30


def test_the_order_of_moves_does_not_follow_a_hands_true_order(tmp_path):
    rules = """\
setup: |
  shuffle deck
  move deck to P1.hand
  show P1.hand to P2
  reveal P1.hand
  hide P1.hand
  rotate players.hand
  rotate players.hand
actions:
  lay: {choose: {cards: 1..2 of player.hand}}
turns: ask P1 to lay
"""
    game = start(tmp_path, "abcd", rules).game
    states = [game.start(seed=seed) for seed in range(8)]
    assert len({repr(state.moves(0) + state.events(1) + [state.view(0)]) for state in states}) == 1


def test_a_set_is_checked_without_listing_every_set(tmp_path):
    rules = """\
setup: move deck to P1.hand
actions:
  lay: {choose: {cards: 20 of player.hand}, do: move cards to pile}
turns: ask P1 to lay
"""
    names = [f"c{number}" for number in range(60)]
    state = start(tmp_path, names, rules)
    assert refusal(state, 0, "lay c1 c2").startswith("The move needs 18 more.")
    state.play(0, "lay " + ", ".join(names[:39:-1]))
    assert labels(state, "pile") == names[40:]


def test_two_sets_in_a_move_are_told_apart_in_its_text(tmp_path):
    rules = """\
setup: move deck to P1.hand
actions:
  split:
    choose: {left: 0..2 of player.hand, right: 0..2 of player.hand - left}
    do: |
      move left to pile
      move right to P2.hand
turns: ask P1 to split
"""
    state = start(tmp_path, "abc", rules)
    assert {"split a / b c", "split a b / c", "split / a", "split a /"} < set(texts(state, 0))
    for move in state.moves(0):
        twin = state.copy()
        twin.play(0, str(move))
        assert (tuple(labels(twin, "pile")), tuple(labels(twin, "P2.hand"))) == move.args


CHOICES = """\
setup: move deck to pile
actions:
  put:
    choose: {card: pile, times: 1..4}
    require:
      Only an even number will do: times mod 2 = 0
  rest: {}
turns: ask P1 to put otherwise rest
"""


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, "", "The move is empty. You can put."),
        (0, "pit a", '"pit" is not a move now. You can put. Did you mean put?'),
        (0, "rest", "You may rest only if you cannot put."),
        (0, "put", "The move needs more. Choose a or ring of power."),
        (0, "put a 9", "9 is too high. Choose 2 or 4."),
        (0, "put ring of power 3", "Only an even number will do"),
        (0, "put a 2 a", 'The move is complete before "a".'),
        (1, "put a 2", "It is not P2's move: the game is waiting for P1."),
        (2, "put a 2", "There is no seat 2: seats count from 0 to 1."),
        (0, 3, "A move is a Move or its text, not an int."),
    ],
)
def test_a_refusal_says_what_is_wrong(tmp_path, seat, move, reason):
    assert refusal(start(tmp_path, ["a", "ring of power"], CHOICES), seat, move) == reason


def test_a_refusal_is_the_same_wherever_an_unseen_card_lies(tmp_path):
    rules = """\
setup: |
  shuffle deck
  deal 1 from deck to players.hand
actions:
  take: {choose: {card: pieces(players.hand)}}
turns: ask P1 to take
"""
    game = start(tmp_path, "abc", rules).game
    states = [game.start(seed=seed) for seed in range(60)]
    states = [state for state in states if labels(state, "P1.hand") == ["a"]]
    assert len({labels(state, "P2.hand")[0] for state in states}) == 2
    assert len({refusal(state, 0, "take b") for state in states}) == 1


def test_a_move_made_by_hand_is_read_like_its_text(tmp_path):
    state = start(tmp_path, "ab", CHOICES)
    state.play(0, rulekit.Move("put", ("b", 4)))
    assert refusal(state, 0, "rest") == "The game is over."
    assert [event["kind"] for event in state.events(None)] == ["move", "play", "end"]

"""What a seat keeps in mind. That it knows no more is shown by brute force, elsewhere."""

import pytest
from engine.matches import after, labels, load, small, zone

import rulekit

BOX = """\
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {seen_by: nobody, layout: spread}
  open: {}
pieces:
  card: {every: {value: 1..8}, start: deck}
actions:
  wait: {}
  bury: {choose: {card: player.hand}, do: move card to pile}
turns: ask players together to wait or bury
setup: |
  shuffle deck
"""


def start(folder, *setup):
    return small(folder, BOX + "".join(f"  {line}\n" for line in setup)).start(seed=1)


def imagined(state, seat, look):
    return {repr(look(state.sample(seat, seed))) for seed in range(25)}


def hand(seat):
    return lambda state: sorted(labels(state, f"P{seat}.hand"))


def top(place, count=1):
    return lambda state: labels(state, place)[-count:]


def whole(place):
    return lambda state: sorted(labels(state, place))


# A setup, what P1 then knows, and a seat that does not know it.
KNOWN = {
    "a passed hand": (["deal 3 from deck to players.hand", "rotate players.hand"], hand(2), None),
    "a glimpse of the deck": (["show top(deck) to P1"], top("deck"), 1),
    "a glimpse that the script holds": (["let c = top(deck)", "show c to P1"], top("deck"), 1),
    "a glimpsed card that was drawn": (
        ["show top(deck) to P1", "move top(deck) to P2.hand"],
        hand(2),
        None,
    ),
    "a glimpse after others were drawn": (
        ["show first(deck) to P1", "deal 2 from deck to players.hand"],
        lambda state: labels(state, "deck")[0],
        1,
    ),
    "a shown hand": (["deal 3 from deck to P2.hand", "show P2.hand to P1"], hand(2), None),
    "own discards in order": (
        ["deal 3 from deck to P1.hand", "move P1.hand to pile"],
        top("pile", 3),
        1,
    ),
    "what a shuffled pile holds": (
        ["deal 3 from deck to P1.hand", "move P1.hand to pile", "shuffle pile"],
        whole("pile"),
        1,
    ),
    "a card in a spread that others have left": (
        ["deal 5 from deck to table", "show top(table) to P1", "move first(table) to P2.hand"],
        top("table"),
        1,
    ),
    "a card that was turned down": (
        ["reveal top(deck)", "hide deck", "move top(deck) to P2.hand"],
        hand(2),
        None,
    ),
    "the rest of a hand after a card is laid": (
        ["deal 3 from deck to P2.hand", "show P2.hand to P1", "move top(P2.hand) to open"],
        hand(2),
        None,
    ),
    "a public filter": (
        ["deal 2 from deck where value > 4 to P2.hand"],
        lambda state: [int(label) > 4 for label in labels(state, "P2.hand")],
        None,
    ),
}


@pytest.mark.parametrize("case", KNOWN)
def test_a_seat_remembers(case, tmp_path):
    setup, look, ignorant = KNOWN[case]
    state = start(tmp_path, *setup)
    assert imagined(state, 0, look) == {repr(look(state))}
    if ignorant is not None:
        assert len(imagined(state, ignorant, look)) > 1


def test_a_shuffle_takes_a_glimpse_away(tmp_path):
    state = start(tmp_path, "show top(deck) to P1", "shuffle deck")
    assert len(imagined(state, 0, top("deck"))) > 4


def test_a_card_buried_from_a_known_hand_is_any_card_of_that_hand(tmp_path):
    state = start(tmp_path, "deal 3 from deck to P2.hand", "show P2.hand to P1")
    held = labels(state, "P2.hand")
    state.play(1, f"bury {held[0]}")
    state.play(0, "wait")
    assert imagined(state, 0, top("pile")) == {repr([label]) for label in held}


def test_in_a_sample_other_seats_know_only_what_they_see(tmp_path):
    state = start(tmp_path, "show top(deck) to players")
    world = state.sample(0, seed=1)
    assert len(imagined(world, 0, top("deck"))) == 1
    assert len(imagined(world, 1, top("deck"))) > 1


def classes(state, seat):
    cards = zone(state.view(seat), f"P{seat + 1}.hand")
    return [card["attributes"]["class"] for card in cards]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_samples_of_tschak_are_possible_deals(players):
    state = load("tschak").start(players, seed=players)
    for seed in range(20):
        world = state.sample(0, seed)
        for seat in range(players):
            held = classes(world, seat)
            assert len(held) == 10
            assert all(held.count(kind) >= 3 for kind in ("wizard", "warrior", "dwarf"))
    assert len(imagined(state, 0, hand(2))) > 20


def test_in_tschak_a_seat_knows_the_hand_it_passed_but_not_the_card_sealed():
    game = load("tschak")
    state = after(game, 6 * 4, players=4)
    assert state.view(0)["variables"]["round"] == 2
    assert imagined(state, 0, hand(2)) == {repr(hand(1)(game.start(4, seed=1)))}
    worlds = []
    for move in state.moves(1)[:3]:
        sealed = state.copy()
        sealed.play(1, move)
        world = sealed.sample(0, seed=1)
        worlds.append((world.waiting, world.view(1), world.playout(seed=1)))
    assert worlds[0] == worlds[1] == worlds[2]
    assert 1 in worlds[0][0]


def test_like_cards_that_are_dealt_by_a_filter_stay_out_of_the_box(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text("""
rulekit: 1
name: Cast
players: 2
zones: {box: {seen_by: nobody}, cast: {seen_by: nobody}}
pieces:
  card: {list: [{role: wolf, count: 3}, {role: seer}, {role: sheep, count: 4}], start: box}
setup: |
  deal 1 from box where role = wolf to cast
  deal 2 from box where role = sheep to cast
  move box where role = seer to cast
  shuffle cast
actions: {look: {do: reveal cast}}
turns: ask P1 to look
""")
    state = rulekit.load(path).start(seed=1)
    for seed in range(10):
        world = state.sample(0, seed=seed)
        world.play(0, "look")
        cast = sorted(piece["label"] for piece in world.view(0)["zones"][1]["pieces"])
        assert cast == ["seer", "sheep", "sheep", "wolf"]

"""What a hint says, what views carry of it, and that samples and searches honour it."""

from collections import Counter

import pytest
from engine.matches import labels, match, small, zone

from rulekit.engine.knowledge.samples import doubts_of
from rulekit.engine.runner import run
from rulekit.runtime.samples import deal_sample

FIREWORKS = """\
    zones:
      deck: {seen_by: nobody}
      hand: {per_player: true, seen_by: others, layout: spread}
      table: {}
    pieces:
      card: {every: {colour: [red, blue, green], number: 1..3}, count: 2, start: deck}
    setup: |
      shuffle deck
      deal 4 from deck to players.hand
    actions:
      colour_hint:
        choose: {shade: "[red, blue, green]"}
        do: show left_of(player).hand by colour = shade to players
      number_hint:
        choose: {value: 1..3}
        do: show left_of(player).hand by number = value to players
      lay:
        choose: {card: player.hand}
        do: |
          move card to table
          move top(deck) to player.hand
    turns: |
      take turns until not any(deck):
        ask player to colour_hint or number_hint or lay
    """
CARDS = """\
    zones:
      deck: {seen_by: nobody}
      hand: {per_player: true, seen_by: owner}
      row: {seen_by: nobody, layout: spread}
    pieces:
      card:
        list:
          - {name: imp, suit: red, evil: yes}
          - {name: elf, suit: red, evil: no}
          - {name: orc, suit: blue, evil: yes}
          - {name: ent, suit: green, evil: no}
        label: "{name}"
        start: deck
    actions: {wait: {}}
    define:
      suit_of(card): card.suit
      has_suit(card, wanted): card.suit = wanted
      goes_with(card, wanted): card.suit = wanted
      is_pure_good(card): not card.evil
    setup: |
      move deck where name = imp to P1.hand
      move deck where suit != green to P2.hand
    turns: |
      HINT
      ask P1 to wait
    """


@pytest.mark.parametrize(
    ("hint", "text"),
    [
        ("P2.hand by suit = green", "P2's hand has no card with suit green"),
        ("P2.hand by suit_of(it) = red", "P2's hand has exactly 1 card with suit red"),
        ("P2.hand by has_suit(it, red)", "P2's hand has exactly 1 card with suit red"),
        ("P2.hand by it.suit != green", "P2's hand has exactly 2 cards with suit other than green"),
        ("P2.hand by evil", "P2's hand has exactly 1 evil card"),
        ("P2.hand by is_pure_good(it)", "P2's hand has exactly 1 card that is pure good"),
        (
            "P2.hand by goes_with(it, red)",
            'P2\'s hand has exactly 1 card that fits "goes with red"',
        ),
        ("deck by evil", "deck is not evil"),
        ("deck by not evil", "deck is not evil"),
        ("deck by suit", "deck has suit green"),
        ("P1.hand + deck by suit = red", "P1's hand has suit red; deck does not"),
        ("first(P2.hand where evil) by suit", "a card in P2's hand has suit blue"),
        ("P2.hand by suit", "a card in P2's hand has suit blue; a card in P2's hand has suit red"),
    ],
)
def test_a_hint_is_put_into_words(tmp_path, hint, text):
    state = small(tmp_path, CARDS.replace("HINT", f"show {hint} to P1")).start()
    assert (state.events(0)[-1]["kind"], state.events(0)[-1]["text"]) == ("hint", text)
    for other in (1, None):
        assert state.events(other)[-1]["text"].startswith("P1 learns something about ")


def test_a_hint_about_a_spread_gives_positions_and_what_it_rules_out(tmp_path):
    hint = "move sorted(P2.hand by suit) to row\n      show row by suit = red to players"
    state = small(tmp_path, CARDS.replace("HINT", hint)).start()
    event = state.events(None)[-1]
    assert event["text"] == "row has exactly 1 card with suit red, at position 1"
    assert [(p["position"], p["answer"]) for p in event["pieces"]] == [(1, True), (2, False)]
    known = [piece["known"]["suit"] for piece in zone(state.view(0), "row")]
    assert known == [["red"], ["blue", "green"]]


def test_an_audience_that_a_secret_picks_is_told_alone(tmp_path):
    hint = "show deck by evil to players where any(hand where name = imp)"
    state = small(tmp_path, CARDS.replace("HINT", hint)).start()
    assert len(state.events(0)) == len(state.events(1)) + 1 == len(state.events(None)) + 1
    assert "known" in zone(state.view(0), "deck")[0]
    assert "known" not in zone(state.view(1), "deck")[0]


def test_a_hint_that_singles_out_a_card_keeps_the_earlier_ones(tmp_path):
    rules = """\
        zones:
          deck: {seen_by: nobody}
          hand: {per_player: true, seen_by: owner}
        pieces:
          card: {every: {suit: [C, D, H], rank: 1..6}, label: "{rank}{suit}", start: deck}
        actions:
          tip: {choose: {card: player.hand}, do: show card by rank to players}
        turns: |
          shuffle deck
          deal 4 from deck to P2.hand
          repeat 9 times: ask P2 to tip
        """
    for seed in range(4):
        told = set()
        for state in match(small(tmp_path, rules), 6, seed=seed):
            told |= {e["text"][-1] for e in state.events(0) if e["kind"] == "hint"}
            for number in range(5):
                assert told <= {label[0] for label in labels(state.sample(0, number), "P2.hand")}
        assert len(told) > 1


def test_both_runners_draw_anew_which_unseen_card_a_variable_holds(tmp_path, monkeypatch):
    rules = """\
        zones: {hand: {per_player: true, seen_by: owner}}
        pieces: {card: {every: {value: 1..3}, per_player: true, start: hand}}
        variables:
          chosen: {holds: card}
          pair: {holds: list of card}
          per_piece: {marked: no, next: {holds: card}}
        actions: {wait: {}}
        turns: |
          set chosen = first(P2.hand)
          set chosen.marked = yes
          set chosen.next = chosen
          set pair = P2.hand[1..2]
          ask P1 to wait
        """
    state = small(tmp_path, rules).start()
    variables = {variable.name: variable for variable in state._table.layout.variables}
    marks = set()
    for world in dealt_by_both_runners(state, monkeypatch, 20):
        marks.add(world.variable(variables["marked"], world.variable(variables["chosen"], 0)))
        assert len(set(world.variable(variables["pair"], 0))) == 2
    assert marks == {True, False}


def dealt_by_both_runners(state, monkeypatch, count):
    table, doubts = doubts_of(state._table, 0)
    deals = []
    for runner in ("python", "native"):
        monkeypatch.setenv("RULEKIT_RUNNER", runner)
        worlds = [table.unobserved_copy() for _ in range(count)]
        for seed, world in enumerate(worlds):
            world.seed = seed
            run(deal_sample, (world, doubts))
        deals.append([(world.at, world.words, world.lists) for world in worlds])
    assert deals[0] == deals[1]
    return worlds


def fits(state, seat, known_from):
    """Whether each card of a seat's hand is one that the other state's view allows."""
    place = f"P{seat + 1}.hand"
    cards = zip(zone(state.view(1 - seat), place), zone(known_from.view(seat), place), strict=True)
    return all(
        seen["attributes"][name] in values
        for seen, unseen in cards
        for name, values in unseen.get("known", {}).items()
    )


def known_in(view):
    return [piece.get("known") for place in view["zones"] for piece in place["pieces"]]


def test_everyone_sees_what_a_player_knows_and_every_sample_keeps_it(tmp_path):
    game, hinted = small(tmp_path, FIREWORKS), 0
    for seed in range(3):
        for state in match(game, 25, seed=seed):
            known = known_in(state.view(0))
            hinted += any(known)
            assert known == known_in(state.view(1)) == known_in(state.view(None))
            for seat in (0, 1):
                world = state.sample(seat, state.move_count)
                assert fits(state, seat, state) and fits(world, seat, state)
                assert world.view(seat) == state.view(seat)
                assert known_in(world.view(1 - seat)) == known
    assert hinted > 40


TIGHT = """\
    zones:
      row: {seen_by: nobody, layout: spread}
    pieces:
      card: {every: {value: 1..30}, start: row}
    actions: {wait: {}}
    turns: |
      shuffle row
      for card in row:
        show card by value >= card.value to players
      ask P1 to wait
    """


def test_hints_that_leave_a_single_deal_give_that_deal(tmp_path):
    state = small(tmp_path, TIGHT).start(seed=1)
    assert all(labels(state.sample(0, seed), "row") == labels(state, "row") for seed in range(20))


def test_samples_under_a_void_are_even(tmp_path):
    rules = """\
        zones:
          deck: {seen_by: nobody}
          hand: {per_player: true, seen_by: owner}
        pieces:
          card: {every: {value: 1..6}, start: deck}
        actions: {wait: {}}
        turns: |
          shuffle deck
          deal 2 from deck to P2.hand
          show P2.hand by value > 4 to players
          ask P1 to wait
        """
    starts = map(small(tmp_path, rules).start, [2] * 20, range(20))
    state = next(start for start in starts if "has no" in start.events(0)[-1]["text"])
    hands = Counter(frozenset(labels(state.sample(0, seed), "P2.hand")) for seed in range(600))
    assert set().union(*hands) == {"1", "2", "3", "4"}
    assert len(hands) == 6 and min(hands.values()) > 70


def test_both_runners_deal_the_same_samples(tmp_path, monkeypatch):
    *_, state = match(small(tmp_path, FIREWORKS), 8, seed=2)
    assert doubts_of(state._table, 0)[1].rows
    assert len({repr(world.at) for world in dealt_by_both_runners(state, monkeypatch, 10)}) == 10

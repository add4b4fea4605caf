"""Every legal move has a text of its own, which means that move and no other."""

import pytest

import rulekit

HEAD = "rulekit: 1\nname: Words\nplayers: 2\nzones: {pile: {}, won: {}}\n"


@pytest.fixture
def start(tmp_path):
    def start(rules):
        (tmp_path / "game.yaml").write_text(HEAD + rules)
        return rulekit.load(tmp_path).start(seed=1)

    return start


def texts(state):
    return [str(move) for move in state.moves(0)]


AWKWARD = {
    "a name within a name": """\
pieces:
  card: {list: [{name: red}, {name: dragon}, {name: red dragon}], start: pile}
actions:
  take: {choose: {cards: 1..2 of pile}, do: move cards to won}
""",
    "names across arguments": """\
pieces:
  card: {list: [{name: red}, {name: red dragon}, {name: dragon egg}, {name: egg}], start: pile}
actions:
  take:
    choose: {one: every(name), two: every(name)}
    do: say "{one} and {two}"
""",
    "empty text": """\
actions:
  take:
    choose: {note: '["", "x", "x y"]', number: 1..2}
    do: say "{note}{number}"
""",
    "labels that are typed alike": """\
pieces:
  card:
    list: [{name: "Smith, the Elder"}, {name: Smith the Elder}, {name: Smith}, {name: "pile[1]"},
      {name: Smith_the_Elder}, {name: "a, b"}, {name: a b}, {name: ","}, {name: ",,"}]
    start: pile
actions:
  take: {choose: {cards: 1..2 of pile}, do: move cards to won}
""",
    "names that are typed alike": """\
pieces:
  card: {every: {name: ["a, b", a b, a, a_b, "a_b#2", A, "c, d", c d]}, start: pile}
actions:
  take: {choose: {one: every(name), two: every(name)}, do: 'say "{one} and {two}"'}
""",
    "texts that are typed alike": """\
actions:
  take: {choose: {note: '["a b", "a_b", "a, b"]'}, do: 'say "{note}"'}
""",
    "a set that could run on into the next choice": """\
pieces:
  spell: {list: [{name: Fire}, {name: Ice}], start: pile}
  target: {list: [{name: Ice Wall}, {name: Wall}], start: won}
actions:
  take:
    choose: {spells: 0..2 of pile, aim: won}
    do: say "{spells} at {aim}"
""",
    "a label like the sign between two sets": """\
pieces:
  card: {list: [{name: /}, {name: +}], start: pile}
actions:
  take:
    choose: {left: 0..1 of pile, right: 0..1 of pile}
    do: say "{left} and {right}"
""",
    "copies that share their label with others": """\
pieces:
  card: {every: {value: 1..2}, count: 2, label: card, start: pile}
actions:
  take: {choose: {cards: 2 of pile}, do: move cards to won}
""",
}


@pytest.mark.parametrize("rules", AWKWARD.values(), ids=AWKWARD)
def test_a_move_and_its_text_and_its_record_agree(rules, start, tmp_path):
    state = start(rules + "turns: ask P1 to take\n")
    assert len(set(texts(state))) == len(state.moves(0)) > 1
    for move in state.moves(0):
        chosen, typed = state.copy(), state.copy()
        chosen.play(0, move)
        typed.play(0, str(move))
        chosen.save(tmp_path / "saved.jsonl")
        assert (
            chosen.events(0)
            == typed.events(0)
            == rulekit.resume(tmp_path / "saved.jsonl").events(0)
        )


def test_two_copies_are_named_by_two_positions(start):
    state = start(AWKWARD["copies that share their label with others"] + "turns: ask P1 to take\n")
    assert all(len(set(move.args[0])) == 2 for move in state.moves(0))


def test_words_that_fit_two_moves_are_refused_and_the_event_tells_them_apart(start):
    state = start(
        "actions: {cut: {choose: {a: 1..2 of 1..3, b: 1..2 of 1..3}}}\nturns: ask P1 to cut\n"
    )
    with pytest.raises(rulekit.IllegalMove, match='could mean "cut 1 / 2 3" or "cut 1 2 / 3"'):
        state.play(0, "cut 1 2 3")
    state.play(0, "cut 1 2 / 3")
    assert "P1: cut 1 2 / 3" in [event["text"] for event in state.events(1)]


def test_an_action_offered_with_two_values_gives_two_moves(start):
    rules = "variables: {pot: 0}\nactions:\n  bet(chips): {do: add chips to pot}\n"
    state = start(rules + "turns: ask P1 to bet(1) or bet(5)\nscoring: {pot: pot}\n")
    assert texts(state) == ["bet 1", "bet 5"]
    state.play(0, "bet 5")
    assert state.result.scores == (5, 5)
    with pytest.raises(rulekit.RuleError, match="could not say which"):
        start(
            "actions:\n  pick(some): {choose: {n: some}}\nturns: ask P1 to pick([1]) or pick([2])\n"
        )


def test_a_label_keeps_a_minus_sign_and_drops_a_blank(start):
    state = start("""\
pieces:
  card: {list: [{cost: -2}, {cost: 2}, {colour: red, cost: -1}, {colour: blue}], start: pile}
actions: {take: {choose: {card: pile}}}
turns: ask P1 to take
""")
    assert texts(state) == ["take -2", "take 2", "take -1-red", "take blue"]

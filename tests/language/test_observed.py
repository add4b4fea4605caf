"""What a game's own tests cannot see: views, events, move lists and errors at run time."""

import json

import pytest

import rulekit


@pytest.fixture
def start(overlay):
    return lambda changes: rulekit.load(overlay(changes)).start(seed=1)


def script(*lines):
    return "setup: |\n" + "".join(f"  {line}\n" for line in lines)


def spoken(state, seat):
    return [event["text"] for event in state.events(seat) if event["kind"] in ("say", "tell")]


def labels(state, seat, place):
    zone = next(zone for zone in state.view(seat)["zones"] if zone["id"] == place)
    return [piece["label"] for piece in zone["pieces"]]


def typed(state):
    return [str(move) for move in state.moves(state.waiting[0])]


@pytest.mark.parametrize(
    ("line", "code", "culprit"),
    [
        ("set round = 1 + top(table).value", "none-in-arithmetic", "top(table)"),
        ("set round = max(table.value)", "none-in-arithmetic", "max("),
        ("move top(deck) to top(table).place", "no-place", "move"),
        ("ask table.owner to lay", "none-given", "table.owner"),
        ("add 1 to table.owner.gold", "none-given", "table.owner"),
        ("ask P1 to lay", "no-legal-move", "ask"),
        ("set round = 1 mod round", "division-by-zero", "1 mod"),
        ("set round = 2 ^ (round - 1)", "negative-power", "2 ^"),
        ("roll deck", "not-a-die", "roll"),
    ],
)
@pytest.mark.parametrize("observed", [True, False])
def test_a_rule_error_points_at_its_rule(overlay, line, code, culprit, observed):
    game = rulekit.load(overlay(script(line)))
    with pytest.raises(rulekit.RuleError) as raised:
        game.start(seed=1) if observed else next(game.playouts(1, seed=1))
    (found,) = raised.value.diagnostics
    assert (found.code, found.line, found.column) == (code, 4, line.index(culprit) + 3)


def test_say_keeps_a_secret_unless_it_reads_the_front(start):
    state = start(script('say "{top(deck)}"', 'say "{top(deck).label}"', 'tell P2 "{1 + 2}"'))
    kept, given_away = spoken(state, 0)
    assert "hearts" not in kept
    assert given_away == "hearts-3"
    assert spoken(state, 1)[2:] == ["3"]


def test_text_in_braces_may_hold_escaped_quotes(start):
    state = start(script(r'say "{if round = 0 then \"new\" else \"old\"} game"'))
    assert spoken(state, 0) == ["new game"]


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        (["reveal top(deck)"], 1),
        (["reveal deck", "hide top(deck)"], 5),
        (["reveal deck", "shuffle deck"], 0),
        (["reveal deck", "move top(deck) to deck"], 5),
        (["show deck to P1"], 0),
    ],
)
def test_a_revealed_piece_stays_face_up_until_it_moves_or_is_hidden(start, lines, seen):
    state = start(script(*lines) + "turns: ask P1 to pass\nactions: {pass: {}}")
    assert len([label for label in labels(state, 0, "deck") if label]) == seen


def test_show_gives_a_glimpse_to_some(start):
    state = start(script("show top(deck) to P2"))
    glimpses = [[e for e in state.events(seat) if e["kind"] == "show"] for seat in (0, 1)]
    assert glimpses[0] == []
    assert [piece["label"] for piece in glimpses[1][0]["pieces"]] == ["hearts-3"]


@pytest.mark.parametrize(
    ("changes", "viewers"),
    [
        ("zones: {hand: {seen_by: everyone}}", [0, 1, None]),
        ("zones: {hand: {seen_by: owner}}", [0]),
        ("zones: {hand: {seen_by: others}}", [1]),
        ("zones: {hand: {seen_by: nobody}}", []),
        ("pieces: {card: {seen_by: others}}", [1]),
    ],
)
def test_seen_by_says_who_sees_fronts(start, changes, viewers):
    state = start(changes)
    assert [seat for seat in (0, 1, None) if any(labels(state, seat, "P1.hand"))] == viewers


def test_a_back_shows_to_everyone(start):
    hand = start("pieces: {card: {back: suit}}").view(1)["zones"][1]
    assert {tuple(piece["attributes"]) for piece in hand["pieces"]} == {("suit",)}


def test_in_a_spread_a_newcomer_takes_the_first_gap(start):
    state = start(
        "zones: {table: {layout: spread}}\nturns: ask P1 to lay\n"
        + script(
            "deal 4 from deck to table",
            "move table where value < 3 to P1.hand",
            "move first(deck) to table",
        )
    )
    table = state.view(0)["zones"][-1]["pieces"]
    assert {piece["position"]: piece["label"] for piece in table} == {
        1: "hearts-3",
        2: "clubs-1",
        4: "clubs-3",
    }


@pytest.mark.parametrize(("seen_by", "choices"), [("owner", 1), ("nobody", 3)])
def test_pieces_that_agree_are_one_choice_only_if_they_are_seen(start, seen_by, choices):
    pieces = "pieces: {card: {every: {suit: [clubs], value: 1}, count: 6}}"
    assert len(typed(start(f"{pieces}\nzones: {{hand: {{seen_by: {seen_by}}}}}"))) == choices


def test_a_refused_player_reads_the_first_requirement_that_fails(start):
    state = start("actions: {lay: {require: {Too low: card.value > 2, No ones: card.value != 1}}}")
    with pytest.raises(rulekit.IllegalMove, match="Too low"):
        state.play(0, "lay hearts-1")


def test_a_lapsed_move_has_an_event(start):
    state = start(
        script("move deck to table")
        + "actions: {lay: {choose: {card: table}, do: move card to deck}}\n"
        + "turns: ask players together to lay"
    )
    state.play(1, "lay clubs-1")
    state.play(0, "lay clubs-1")
    assert [event["seat"] for event in state.events(None) if event["kind"] == "lapsed"] == [1]


ODD_TEXTS = [
    'he said "no"',
    "it's '''all''' here",
    "{round} {0} {{x}} %s %(a)d",
    "back\\slash \\n \\",
    "two\nlines",
    '"); import os; ("',
    "@1@ # not a comment",
    "<b>[red]x[/red]</b>",
]


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_names_and_sentences_stay_text(start, text):
    quoted = json.dumps(text)
    state = start(
        f"name: {quoted}\n"
        f"variables: {{motto: {{holds: text, start: {quoted}}}}}\n"
        f"actions: {{lay: {{require: {{{quoted}: card.value > 1}}}}}}\n"
        f"triggers: {{{quoted}: {{after: lay, do: end game}}}}\n"
        f"scoring: {{gold: null, {quoted}: 7}}\n"
        f"always: {{{quoted}: yes}}\n"
        f"end: {{{quoted}: {{}}}}"
    )
    with pytest.raises(rulekit.IllegalMove) as refusal:
        state.play(0, "lay hearts-1")
    assert " ".join(text.split()) in " ".join(str(refusal.value).split())
    state.play(0, "lay hearts-3")
    view = state.view(0)
    assert view["game"] == view["variables"]["motto"] == state.result.ending == text
    assert view["result"]["sheet"] == {text: [7, 7]}


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_an_attribute_stays_text_in_labels_and_moves(start, text):
    suits = json.dumps([text, "plain"])
    state = start(f'pieces: {{card: {{every: {{suit: {suits}}}, label: "{{value}} {{suit}}"}}}}')
    label = " ".join(f"2 {text}".split())
    assert label in labels(state, 0, "P1.hand")
    for move in typed(state):
        state.copy().play(0, move)


@pytest.mark.parametrize("text", [text for text in ODD_TEXTS if "\n" not in text])
def test_say_gives_its_text_unchanged(start, text):
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("{", "\\{")
    assert spoken(start(script(f'say "{escaped}"')), 0) == [text]


@pytest.mark.parametrize("name", ["t", "v1", "k0", "import", "None", "__class__", "variables"])
def test_a_name_from_python_is_an_ordinary_name(start, name):
    state = start(f"variables: {{{name}: 2}}\n" + script(f"set round = {name} + 1"))
    assert state.view(0)["variables"] == {"round": 3, name: 2}

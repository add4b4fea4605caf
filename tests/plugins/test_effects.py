import json
import re

import pytest

import rulekit

TAKES = {"who": "player", "deck": "place", "tray": "place", "cell": "place"}
RULE = "do probe(player, deck, tray, a1)"
DRAW = """
    context.shuffle(deck)
    context.move(deck.pieces[-1:], who.hand)
    context.roll(tray)
    context.set("total", context.get("total") + sum(die.value for die in tray.pieces))
"""


@pytest.fixture
def game_with(install, write_game, offering):
    def game_with(body):
        install("extra", offering(body, TAKES, returns=None))
        return rulekit.load(write_game(RULE))

    return game_with


def after(game, moves, seed=1):
    state = game.start(seed=seed)
    for _ in range(moves):
        state.play(state.waiting[0], "go")
    return state


def labels(state, seat, place):
    (zone,) = (zone for zone in state.view(seat)["zones"] if zone["id"] == place)
    return [piece["label"] for piece in zone["pieces"]]


def test_an_effect_plays_as_the_same_statements_do(game_with, write_game):
    statements = (
        "shuffle deck\nmove top(deck) to player.hand\nroll tray\nadd sum(tray.value) to total"
    )
    written = rulekit.load(write_game(statements, plugins="", folder="plain"))
    coded, plain = after(game_with(DRAW), 5), after(written, 5)
    for seat in (None, 0, 1):
        assert coded.view(seat) == plain.view(seat)
        assert coded.events(seat) == plain.events(seat)


def test_an_effect_sets_variables_of_every_kind_and_speaks(game_with):
    game = game_with("""
        context.set("gold", 8, of=who)
        context.set("marked", True, of=tray.pieces[0])
        context.set("value", 4, of=tray.pieces[0])
        context.set("visits", 2, of=cell)
        context.say("{not a rule}")
    """)
    state = after(game, 1)
    view = state.view(None)
    die = view["zones"][1]["pieces"][0]
    assert view["player_variables"] == [{"gold": 8}, {"gold": 3}]
    assert (die["variables"], die["attributes"]) == ({"marked": True}, {"value": 4})
    assert view["boards"][0]["cells"][0]["variables"] == {"visits": 2}
    assert [e["text"] for e in state.events(1) if e["kind"] == "say"] == ["{not a rule}"]


def test_a_card_that_an_effect_deals_stays_secret(game_with):
    game = game_with(DRAW)
    state = after(game, 1)
    (card,) = labels(state, 0, "P1.hand")
    for seat in (1, None):
        assert not re.search(rf"\b{card}\b", json.dumps([state.view(seat), state.events(seat)]))
    imagined = {labels(state.sample(1, seed), 0, "P1.hand")[0] for seed in range(40)}
    assert len(imagined) == 6


def test_memory_does_not_follow_a_card_that_code_picks_by_its_front(game_with):
    game = game_with("context.move(min(deck.pieces, key=lambda card: card.holder), who.hand)")
    state = after(game, 1)
    assert labels(state, 0, "P1.hand") == ["ant"]
    assert len({labels(state.sample(1, seed), 0, "P1.hand")[0] for seed in range(40)}) > 1


def test_an_effects_chance_is_recorded_and_replayed(game_with):
    game = game_with(DRAW)
    state = after(game, 3)
    state.save("match.jsonl")
    resumed = rulekit.resume("match.jsonl")
    for each in (state, resumed):
        each.play(1, "go")
    assert [resumed.view(0), resumed.events(1)] == [state.view(0), state.events(1)]
    assert after(game, 4, seed=2).events(0) != state.events(0)


def test_effects_run_in_playouts(game_with):
    assert [result.move_count for result in game_with(DRAW).playouts(2, seed=1)] == [8, 8]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("context.move(who, deck)", "move was given a player where a piece is due"),
        ("context.move(deck, 'tray')", "move was given a Python str where a place is due"),
        ("context.set('total', 'many')", "set was given a Python str where a number is due"),
        ("context.set('gold', 1, of=0)", "set was given a Python int where a handle is due"),
        ("context.set('gold', 1)", 'the game has no variable called "gold"'),
        ("context.get('totl')", "Did you mean total?"),
        ("context.set('value', 7, of=tray.pieces[0])", "this die has no side 7"),
        ("context.roll(deck)", "only dice can be rolled"),
        ("return 3", "returned a Python int, but an effect returns nothing"),
    ],
)
def test_a_faulty_effect_is_named_and_changes_nothing(game_with, body, words):
    state = after(game_with(f"context.move(tray.pieces[0], cell)\n{body}"), 0)
    before = state.view(0), state.events(0)
    with pytest.raises(rulekit.RuleError, match="probe, from the plugin extra") as caught:
        state.play(0, "go")
    assert words in str(caught.value)
    assert (state.view(0), state.events(0)) == before


def test_a_kept_context_cannot_change_the_game(game_with):
    state = after(game_with("kept.append(context)\nkept[0].say('boo')"), 1)
    with pytest.raises(rulekit.RuleError, match="good only until its call returns"):
        state.play(1, "go")


def test_an_effect_gives_no_value(install, write_game, offering):
    install("extra", offering("pass", returns=None))
    with pytest.raises(rulekit.RuleError, match="Run it with `do probe`"):
        rulekit.load(write_game("set total = probe()"))


@pytest.fixture
def game_with_gems(install, write_game, offering):
    def game_with_gems(body):
        install("extra", offering(body, TAKES, returns=None))
        path = write_game(RULE)
        gems = "{each: [red, blue], start: 1}"
        variables = (
            f"  bank: {gems}\n  risk: {{start: 0, from: 0..3}}\n  per_player: {{gems: {gems}, "
        )
        path.write_text(path.read_text().replace("  per_player: {gold", variables + "gold"))
        return rulekit.load(path)

    return game_with_gems


def test_a_variable_with_each_is_read_by_key(game_with_gems):
    game = game_with_gems("""
        context.set("gems[red]", 4, of=who)
        context.set("total", 10 * who.gems["red"] + context.get("bank")["blue"])
    """)
    assert after(game, 1).view(None)["variables"]["total"] == 41


def test_an_effect_cannot_set_a_number_outside_its_range(game_with_gems):
    with pytest.raises(rulekit.RuleError, match="not from 0 to 3"):
        after(game_with_gems('context.set("risk", 9)'), 1)

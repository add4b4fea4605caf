import sys

import pytest

import rulekit


def played(path):
    state = rulekit.load(path).start(seed=1)
    state.play(0, "go")
    return state


def fault_of(path):
    with pytest.raises(rulekit.RuleError) as caught:
        played(path)
    (diagnostic,) = caught.value.diagnostics
    return diagnostic


def total(state):
    return state.view(None)["variables"]["total"]


def test_a_function_gets_plain_values_and_tuples(install, write_game, offering):
    takes = {"a": "number", "b": "yes/no", "c": "name", "d": "text", "e": "list of numbers"}
    module = install("extra", offering("kept.append((a, b, c, d, e))\nreturn a + 1", takes))
    assert total(played(write_game('set total = probe(4, yes, bee, "hi", 1..3)'))) == 5
    assert sys.modules[module].kept == [(4, True, "bee", "hi", (1, 2, 3))]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(who.seat, who.gold, str(who), str(who.hand))", (0, 3, "P1", "P1.hand")),
        ("[str(pile) for pile in who.piles]", ["P1.piles[1]", "P1.piles[2]"]),
        ("(card.holder, card.label, card.type, card.marked)", ("fox", "fox", "card", False)),
        ("(card.owner, card.value, str(card.place), repr(card))", (None, None, "deck", "<card>")),
        ("(cell.column, cell.row, cell.visits, cell.empty, cell.pieces)", (2, 1, 0, True, ())),
        (
            "(card == card.place.pieces[-1], who.hand.owner == who, card == who)",
            (True, True, False),
        ),
        ("len({card, card.place.pieces[-1], card.place.pieces[0]})", 2),
        ("__import__('copy').deepcopy([card]) == [card]", True),
        ("all(isinstance(each, rulekit.Handle) for each in (who, card, cell))", True),
    ],
)
def test_handles_have_what_rules_can_read(install, write_game, offering, expression, value):
    takes = {"who": "player", "card": "piece", "cell": "place"}
    module = install("extra", offering(f"kept.append({expression})\nreturn 0", takes))
    played(write_game("let ignored = probe(player, top(deck), b1)"))
    assert sys.modules[module].kept == [value]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("who.gold = 9", '"gold" is read-only'),
        ("del who.gold", '"gold" is read-only'),
        ("who.hand.pieces.append(1)", "'tuple' object has no attribute 'append'"),
        ("who.gould", 'a player has no "gould". Did you mean gold?'),
        ("1 / 0", "ZeroDivisionError: division by zero (sample_plugin_0.py, line 5)"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("call(who)", "RecursionError"),
    ],
)
def test_an_exception_is_a_diagnostic_at_the_call(install, write_game, offering, body, words):
    install("extra", offering(body, {"who": "player"}))
    path = write_game("set total = probe(player)")
    fault = fault_of(path)
    assert fault.code == "plugin-error"
    assert fault.message.startswith("probe, from the plugin extra, raised ")
    assert words in fault.message
    assert path.read_text().splitlines()[fault.line - 1][fault.column - 1 :] == "probe(player)"


@pytest.mark.parametrize(
    ("returns", "value", "words"),
    [
        ("number", "'3'", "a Python str where a number is due"),
        ("number", "1.0", "a Python float where a number is due"),
        ("number", "True", "a Python bool where a number is due"),
        ("number", "None", "None where a number is due"),
        ("number", "10 ** 16", "a number beyond"),
        ("yes/no", "1", "a Python int where a yes/no value is due"),
        ("piece", "0", "a Python int where a piece is due"),
        ("piece", "who", "a player where a piece is due"),
        ("list of numbers", "{1}", "a Python set where a list of numbers is due"),
        ("list of numbers", "[1, 'a']", "a Python str where a number is due"),
        ("list of numbers", "range(10 ** 9)", "a list of over 100,000 elements"),
        (["low", "high"], "'secret'", "a name other than low or high"),
    ],
)
def test_a_result_of_the_wrong_type_is_named(install, write_game, offering, returns, value, words):
    install("extra", offering(f"return {value}", {"who": "player"}, returns))
    fault = fault_of(write_game('say "{probe(player)}"'))
    assert fault.code == "plugin-error"
    assert fault.message.startswith(f"probe, from the plugin extra, returned {words}")


@pytest.mark.parametrize(
    ("returns", "value", "condition"),
    [
        ("number or none", "None", "probe(player) = none"),
        ("number", "__import__('http').HTTPStatus.OK", "probe(player) = 200"),
        ("list of places", "[who.hand]", "probe(player) = [player.hand]"),
        (["low", "high"], "'high'", "probe(player) > low"),
        (["GET", "PUT"], "__import__('http').HTTPMethod.PUT", "probe(player) = PUT"),
    ],
)
def test_results_are_values_of_the_rules(install, write_game, offering, returns, value, condition):
    install("extra", offering(f"return {value}", {"who": "player"}, returns))
    assert total(played(write_game(f"if {condition}: set total = 1"))) == 1


def test_a_call_is_checked_before_play(install, write_game, offering):
    install("extra", offering("return 1", {"who": "player"}))
    assert fault_of(write_game("set total = probe(3)")).code == "wrong-type"
    assert fault_of(write_game("set total = probe(player, 3)")).code == "argument-count"


def test_a_function_of_none_is_none_without_a_call(install, write_game, offering):
    install("extra", offering("return 1 / 0", {"card": "piece"}))
    assert total(played(write_game("set total = probe(top(player.hand)) otherwise 7"))) == 7


def test_a_game_sees_only_the_plugins_that_it_lists(install, write_game, offering):
    install("extra", offering("return 1"))
    assert fault_of(write_game("set total = probe()", plugins="")).code == "unknown-function"


@pytest.mark.parametrize("name", ["count", "top", "max", "has_line", "score", "every"])
def test_a_plugin_may_use_a_name_that_the_library_has(install, write_game, offering, name):
    install("extra", offering("return 42", {"cards": "list of pieces"}, name=name))
    assert total(played(write_game(f"set total = {name}(deck)"))) == 42
    assert total(played(write_game("set total = count(deck)", plugins=""))) == 6


def test_two_plugins_clash_only_in_a_game_that_lists_both(install, write_game, offering):
    install("one", offering("return 1"))
    install("two", offering("return 2"))
    fault = fault_of(write_game("set total = probe()", "one, two"))
    assert fault.code == "plugin-clash"
    assert fault.message == "the plugins two and one both have a function called probe"
    assert total(played(write_game("set total = probe()", "two, two"))) == 2


@pytest.mark.parametrize("use", ["kept[0].hand.owner", "kept[0]"])
def test_a_handle_is_no_use_after_its_call(install, write_game, offering, use):
    install("extra", offering(f"kept.append(who)\nreturn {use}", {"who": "player"}, "player"))
    state = played(write_game("set probe(player).gold = 1"))
    with pytest.raises(rulekit.RuleError, match=r"until its call returns|from an earlier call"):
        state.play(1, "go")


def test_a_cache_on_handles_gives_no_stale_answer(install, write_game, offering):
    code = offering("return die.value", {"die": "piece"})
    install("extra", code.replace("def call", "import functools\n@functools.lru_cache\ndef call"))
    rule = "add probe(top(tray)) to total\nset top(tray).value = 5\nadd probe(top(tray)) to total"
    assert total(played(write_game(rule))) == 1 + 5


def test_an_endless_loop_of_calls_is_stopped(install, write_game, offering):
    install("extra", offering("return 1"))
    assert fault_of(write_game("repeat until probe() = 2: set total = 0")).code == "endless-loop"

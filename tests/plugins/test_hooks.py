"""Games, bots, checks and observers, and plugins that fail as they load."""

import subprocess
import sys

import pytest

import rulekit


def hook(name, body, parameters=""):
    return f"@rulekit.hookimpl\ndef rulekit_{name}({parameters}):\n    {body}\n"


def function(**changes):
    fields = {
        "name": "'f'",
        "takes": "{}",
        "returns": "'number'",
        "help": "''",
        "call": "lambda: 1",
    }
    return f"rulekit.Function({', '.join(f'{k}={v}' for k, v in (fields | changes).items())})"


def declaring(**changes):
    return hook("functions", f"return [{function(**changes)}]")


BROKEN = {
    "import nowhere": "could not be imported: ModuleNotFoundError: No module named 'nowhere' "
    "(sample_plugin_0.py, line 2)",
    "def (": "could not be imported: SyntaxError: invalid syntax (sample_plugin_0.py, line 2)",
    "raise SystemExit": "could not be imported: SystemExit",
    "x = 1": "has no hooks",
    hook("function", "pass"): "Did you mean rulekit_functions?",
    "def rulekit_games(): pass": "rulekit_games needs the decorator @rulekit.hookimpl",
    hook("checks", "pass", "gaem"): "gaem",
    hook("games", "1 / 0"): "failed in rulekit_games: ZeroDivisionError",
    hook("games", "return ['a']"): "it returned a Python list, not a mapping from names",
    hook("games", "return {'a': 'a.yaml'}"): "the game a needs an absolute path",
    hook("games", "return {'a/b': __file__}"): "'a/b' is not a name",
    hook("bots", "return {'a': 3}"): "the bot a needs a class",
    hook("functions", f"return {function()}"): "it returned a Python Function, not a list",
    hook("functions", "return [len]"): "not a rulekit.Function",
    hook("effects", f"return [{function()}]"): "not a rulekit.Effect",
    hook("functions", f"return [{function()}] * 2"): "it declares f twice",
    declaring(name="'two words'"): "'two words' is not a name",
    declaring(returns="'integer'"): 'in f, "integer" is not a type',
    declaring(returns="int"): "f gives its types in words",
    declaring(returns="[1, 2]"): "a list of names given as strings",
    declaring(returns="'value'"): "does not say what kind of value",
    declaring(takes="['number']"): "as a mapping from names to types",
    declaring(takes="{'n': 'number'}"): "must be a function that accepts 1 argument",
    declaring(call="3"): "must be a function that accepts 0 arguments",
}


@pytest.mark.parametrize(("code", "words"), BROKEN.items(), ids=BROKEN.values())
def test_a_broken_plugin_is_named_and_breaks_no_other_game(
    install, write_game, offering, code, words
):
    install("extra", code)
    install("sound", offering("return 1"))
    with pytest.raises(rulekit.RuleError) as caught:
        rulekit.load(write_game("set total = probe()"))
    (fault,) = caught.value.diagnostics
    assert fault.code == "broken-plugin"
    assert fault.message.startswith("the plugin extra ")
    assert words in fault.message
    assert rulekit.load(write_game("set total = probe()", "sound")).start().playout().finished


def test_commands_go_on_beside_a_broken_plugin(install, run):
    install("extra", "import nowhere")
    listing = run("list")
    assert "tic-tac-toe" in listing.stdout
    assert "the plugin extra could not be imported" in listing.stderr
    run("validate tic-tac-toe --strict --playouts 0")
    assert "the plugin extra could not be imported" in run("play its-game", status=2).stderr


def test_a_hook_of_a_later_release_can_be_marked_optional(install, write_game, offering):
    later = "@rulekit.hookimpl(optionalhook=True)\ndef rulekit_future(): pass\n"
    install("extra", offering("return 1") + later)
    assert rulekit.load(write_game("set total = probe()")).name == "Sandbox"


def test_a_missing_plugin_is_named_once(install, write_game, offering):
    install("extras", offering("return 1"))
    with pytest.raises(rulekit.RuleError, match="Did you mean extras") as caught:
        rulekit.load(write_game("set total = probe()"))
    (fault,) = caught.value.diagnostics
    assert (fault.code, fault.message) == ("missing-plugin", "the plugin extra is not installed")


def test_a_plugins_game_is_listed_with_its_origin_and_can_be_extended(install, write_game, run):
    path = write_game(plugins="").resolve()
    install("extra", hook("games", f"return {{'sand': {str(path)!r}}}"))
    assert ["sand", "2", "extra", "Sandbox"] in [x.split() for x in run("list").stdout.splitlines()]
    run("new mine --from sand")
    assert rulekit.load("mine").start().playout().finished


def test_a_game_that_clashes_or_is_missing_costs_only_itself(install, write_game, run):
    path = str(write_game(plugins="").resolve())
    games = {"pig": path, "sand": path, "lost": path + ".gone"}
    install("extra", hook("games", f"return {games}"))
    warnings = run("list").stderr
    assert "the plugins extra and bundled both have a game called pig" in warnings
    assert "the plugin extra has a game lost, but" in warnings
    assert (rulekit.load("pig").name, rulekit.load("sand").name) == ("Pig", "Sandbox")


def test_two_plugins_of_one_name_are_reported(install, offering, run):
    install("extra", offering("return 1"))
    install("extra", offering("return 2"))
    assert "two plugins are called extra" in run("list").stderr


def bot(name, choice):
    code = f"class Bot:\n    def choose(self, turn: rulekit.Turn):\n        return {choice}\n"
    return code + hook("bots", f"return {{{name!r}: Bot}}")


def test_a_plugins_bot_takes_a_seat(install, run):
    install("extra", bot("first", "turn.moves[0]"))
    assert "P1 marks a1." in run("play tic-tac-toe --seats first,first").stdout


def test_a_bot_beside_a_game_takes_a_seat_when_allowed(write_game, run):
    write_game(plugins="").with_name("plugin.py").write_text(
        "import rulekit\n" + bot("first", "turn.moves[0]")
    )
    run("play sandbox --seats first,first", status=2)
    assert "Game over" in run("play sandbox --seats first,first --allow-code").stdout


@pytest.mark.parametrize("choice", ["1 / 0", "'mark a1'"])
def test_a_faulty_bot_is_named(install, run, choice):
    install("extra", bot("wild", choice))
    assert 'the bot "wild"' in run("play tic-tac-toe --seats wild,random", status=1).stderr


def test_a_bundled_bot_keeps_its_name(install, run):
    install("extra", bot("random", "1 / 0"))
    assert "the plugins extra and bundled both have a bot called random" in run("list").stderr
    run("play tic-tac-toe --seats random,random")


def test_a_check_adds_errors_to_validate(install, run):
    install("extra", hook("checks", "return ['no pigs'] * (game.name == 'Pig')", "game"))
    output = run("validate pig --playouts 0", status=1).output
    assert "no pigs" in output
    assert "extra" in output
    run("validate tic-tac-toe --strict --playouts 0")


@pytest.mark.parametrize("body", ["1 / 0", "raise SystemExit", "return 'words'", "return [3]"])
def test_a_faulty_check_is_named_and_fails_no_game_that_does_not_list_it(install, run, body):
    install("extra", hook("checks", body, "game"))
    assert "the plugin extra" in run("validate pig --playouts 0").output


def test_an_observer_hears_what_a_spectator_does_and_no_more(install):
    module = install("extra", "heard = []\n" + hook("event", "heard.append(event)", "event"))
    state = rulekit.load("kuhn-poker").start(seed=1)
    state.play(0, "bet")
    state.sample(1, seed=1).play(1, "call")
    state.playout(seed=1)
    state.save("match.jsonl")
    rulekit.resume("match.jsonl")
    assert sys.modules[module].heard == state.events(None)


def test_an_observer_cannot_change_events(install):
    install("extra", hook("event", "event.clear()", "event"))
    assert all(event["text"] for event in rulekit.load("kuhn-poker").start(seed=1).events(None))


@pytest.mark.parametrize("body", ["1 / 0", "raise SystemExit"])
def test_a_faulty_observer_is_named_once_and_play_goes_on(install, capsys, body):
    install("extra", hook("event", body, "game, event"))
    state = rulekit.load("kuhn-poker").start(seed=1)
    state.play(0, "bet")
    state.play(1, "fold")
    assert state.over
    assert capsys.readouterr().err.count("the plugin extra failed in rulekit_event") == 1


def test_every_public_name_exists_and_is_imported_only_when_used():
    assert all(getattr(rulekit, name) for name in rulekit.__all__)
    assert set(rulekit.__all__) <= set(dir(rulekit))
    code = "import sys, rulekit; rulekit.hookimpl; print({'lark', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

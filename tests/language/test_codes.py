"""The manual lists every code, and each of its examples gives the code beside it."""

import ast
import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import rulekit

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/reference/diagnostics.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^\| `([a-z-]+)` \|.*\| (.+) \|$", PAGE, re.MULTILINE))
HEAD = "rulekit: 1\nextends: sound.yaml\n"
PLUGIN = "import rulekit\n@rulekit.hookimpl\ndef "
LUCK = PLUGIN + (
    "rulekit_functions():\n"
    "    return [rulekit.Function(name='luck', takes={}, returns='number', help='Luck.', call=int)]"
)
WITH_TABLE = HEAD + "pieces: {coin: {table: coins.csv, start: table}}"
WITH_SPELLS = HEAD + (
    "pieces:\n  spell:\n    start: deck\n    holds: {effect: step}\n"
    "    list: [{name: A, effect: stop}, {name: B, effect: stop}, {name: C}]\nsetup: "
)
WITH_PLUGIN = HEAD + "plugins: [work]"

# The examples that the page gives in words: a game, or several files.
FILES = {
    "unknown-game": "rulekit: 1\nextends: tshak",
    "not-a-game": "- milk\n- eggs",
    "format-version": "rulekit: 2\nextends: sound.yaml",
    "bad-encoding": "PK\x03\x04\x00\x00",
    "bad-character": HEAD + "zones:\n\xa0\xa0pile: {}",
    "tab": HEAD + "zones:\n\tpile: {}",
    "bad-table": {"game.yaml": WITH_TABLE, "coins.csv": "name,name\na,b"},
    "bad-cell": {
        "game.yaml": WITH_TABLE + "\nscoring: {coins: sum(table.worth)}",
        "coins.csv": "name,worth\ncrown,1.000",
    },
    "unknown-column": {
        "game.yaml": HEAD + "pieces: {coin: {table: coins.csv, columns: {Wroth: a}, start: table}}",
        "coins.csv": "Name,Worth\ncrown,5",
    },
    "mixed-column": {
        "game.yaml": WITH_TABLE + "\nsetup: move table where worth < 5 to deck",
        "coins.csv": "name,worth\ncrown,5\ntoken,X\npenny,1",
    },
    "unsure-row": {"game.yaml": WITH_TABLE, "coins.csv": "name,worth,count\nOld,,\ncrown,5,2"},
    "unsure-copies": {"game.yaml": WITH_TABLE, "coins.csv": "name,Amount\ncrown,5\npenny,9"},
    "unsure-label": {"game.yaml": WITH_TABLE, "coins.csv": "Title,worth\ncrown,5\npenny,1"},
    "unsure-column": {
        "game.yaml": WITH_TABLE + '\nsetup: say "{top(table).type}"',
        "coins.csv": "name,Type\ncrown,gold",
    },
    "unsure-encoding": {"game.yaml": WITH_TABLE, "coins.csv": "name\nZ\udcb3oty\nSzel\udcb9g"},
    "no-such-side": HEAD
    + "pieces: {die: {sides: 6, start: table}}\ntests:\n  seven: |\n    rig [7]\n    roll table",
    "too-many-mistakes": HEAD + "setup: |\n" + "  shuffle dek\n" * 100,
    "never-ends": HEAD + "actions: {pass: {}}\nturns: 'repeat: ask P1 to pass'",
    "never-offered": HEAD + "actions: {pass: {}}\nsetup: 'if round = 7: ask P1 to pass'",
    "unseen-front": HEAD
    + "setup: shuffle deck\nactions:\n  lay:\n    require:\n"
    + "      Too low: count(player.hand) < 3 or card.suit = top(left_of(player).hand).suit\n"
    + "        or card = top(player.hand)",
    "telling-move": HEAD + "actions: {plot: {seen_by: owner}}\nsetup: ask P1 to plot or lay",
    "telling-ask": HEAD
    + "actions: {pass: {}}\nsetup: |\n  shuffle deck\n"
    + "turns: |\n  deal 1 from deck to players.hand\n  ask P1 to pass\n"
    + "  ask players where hearts in hand.suit together to pass\n  ask P1 to pass",
    "too-deep": HEAD + "steps: {tidy: do tidy}\nsetup: do tidy",
    "blank-step": WITH_SPELLS.replace("deck", "table") + "do table.effect",
    "secret-step": WITH_SPELLS + "do deck.effect",
    "never-run": WITH_SPELLS.replace("deck", "box") + "do table.effect\nzones: {box: {}}",
    "code-not-allowed": {"game.yaml": WITH_PLUGIN, "plugin.py": LUCK},
    "broken-plugin": {"game.yaml": WITH_PLUGIN, "plugin.py": "def"},
    "plugin-clash": {
        "game.yaml": "rulekit: 1\nextends: base/\nplugins: [base, work]",
        "plugin.py": LUCK,
        "base/game.yaml": "rulekit: 1\nextends: ../sound.yaml",
        "base/plugin.py": LUCK,
    },
    "plugin-error": {"game.yaml": WITH_PLUGIN, "plugin.py": PLUGIN + "rulekit_checks(): 1 / 0"},
    "plugin-check": {
        "game.yaml": WITH_PLUGIN,
        "plugin.py": PLUGIN + "rulekit_checks(): return ['Too few cards']",
    },
}
DAMAGE = {
    "bad-record": lambda lines: ["rulekit: 1"],
    "bad-bundle": lambda lines: [json.dumps(json.loads(lines[0]) | {"game": {}}), *lines[1:]],
    "record-mismatch": lambda lines: [*lines[:2], lines[2].replace("hearts", "spades")],
    "torn-record": lambda lines: [*lines[:2], lines[2][:12]],
    "plugin-version": lambda lines: [
        json.dumps(json.loads(lines[0]) | {"plugins": {"work": "0.1"}}),
        *lines[1:],
    ],
}


def codes_in(tree):
    """The first argument of whatever makes a diagnostic, or a helper's argument called `code`."""
    positions = {"Diagnostic": 0, "Fault": 0, "Refusal": 0, "error": 0, "warn": 0, "advise": 0}
    positions |= {"give_up": 1, "__init__": 0}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            parameters = [arg.arg for arg in node.args.args if arg.arg != "self"]
            if "code" in parameters:
                positions[node.name] = parameters.index("code")
                yield from node.args.defaults
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            at = positions.get(getattr(node.func, "id", getattr(node.func, "attr", "")))
            yield from [] if at is None else node.args[at : at + 1]
            yield from (keyword.value for keyword in node.keywords if keyword.arg == "code")


def test_the_page_lists_every_code_in_the_source():
    found = {
        node.value
        for path in (ROOT / "rulekit").rglob("*.py")
        for node in codes_in(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.fullmatch("[a-z][a-z-]+", str(node.value))
    }
    assert found == set(EXAMPLES)


def provoke(code, command):
    """The files that give this code, and what the command says about them."""
    if code == "no-game":
        Path("empty").mkdir()
        return {}, command("validate", "empty")
    if code in DAMAGE:
        Path("game.yaml").write_text(WITH_PLUGIN, encoding="utf-8")
        Path("plugin.py").write_text(LUCK, encoding="utf-8")
        state = rulekit.load("game.yaml", allow_code=True).start(seed=1)
        state.play(0, "lay hearts-1")
        state.save("match.jsonl")
        lines = DAMAGE[code](Path("match.jsonl").read_text(encoding="utf-8").splitlines())
        Path("match.jsonl").write_text("\n".join(lines), encoding="utf-8")
        return {}, command("replay", "match.jsonl", "--allow-code")
    files = FILES.get(code) or HEAD + re.fullmatch("`(.+)`", EXAMPLES[code])[1]
    files = files if isinstance(files, dict) else {"game.yaml": files}
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text + "\n", encoding="utf-8", errors="surrogateescape")
    if code == "too-many-moves":
        with pytest.raises(rulekit.RuleError) as raised:
            rulekit.load("game.yaml").start(seed=1).moves(0)
        return files, SimpleNamespace(output=str(raised.value))
    flags = [] if code == "code-not-allowed" else ["--allow-code"]
    result = command("validate", "game.yaml", "--playouts", "0", *flags)
    if f"[{code}]" not in result.output:
        result = command("validate", "game.yaml", "--playouts", "25", *flags)
    return files, result


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_gives_its_code(code, command, folder, snapshot, brief_validation):
    Path("sound.yaml").write_text(re.search("```yaml\n(.*?)```", PAGE, re.DOTALL)[1], "utf-8")
    files, result = provoke(code, command)
    rendered = re.search(
        rf"^\S+ (error|warning|advice)\[{code}\].*(\n .*)*", result.output, re.MULTILINE
    )
    assert rendered, result.output
    source = "".join(
        f"--- {name}\n" + "".join(f"{repr(line)[1:-1]}\n" for line in text.split("\n")[:12])
        for name, text in files.items()
    )
    # These change with the installed games and with validate's budget, and not with the mistake.
    steady = re.sub(r"(?<=installed games are )[^.]*|[\d,]+(?= random games)", "…", rendered[0])
    assert f"{source}--- diagnostic\n{steady.replace(str(folder), '.')}" == snapshot

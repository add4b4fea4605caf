"""An author's text is only ever a constant, and never part of the generated source."""

import ast
import random
import re

import pytest
from compiler.games import SOURCES, compiled, load
from compiler.random_rules import random_game

from rulekit.api import program_for

OWN_WORDS = (
    "Nonsense field pool cup hand card stone colour red blue lucky round held gold twice worth "
    "things near square thing put pick some early Not"
)


@pytest.mark.parametrize("name", SOURCES)
def test_the_only_literals_are_whole_numbers(name):
    sources = program_for(load(name), None).sources
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    literals = {type(node.value) for node in nodes if isinstance(node, ast.Constant)}
    assert int in literals
    assert literals <= {int, bool, type(None)}
    assert "#" not in "".join(sources)


@pytest.mark.parametrize("optimise", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_renaming_everything_changes_no_source(tmp_path, seed, optimise):
    rules, path, sources = random_game(random.Random(seed)), tmp_path / "game.yaml", []
    renamed = re.sub(rf"\b({'|'.join(OWN_WORDS.split())})\b", r"\1_renamed", rules)
    for text in (rules, renamed):
        path.write_text(text)
        sources.append(program_for(compiled(path, optimise=optimise), None).sources)
    assert sources[0] == sources[1]


def test_text_that_looks_like_code_stays_text(tmp_path):
    text = "'); exhausted() # \\ {t}"
    path = tmp_path / "game.yaml"
    path.write_text(
        "rulekit: 1\nname: Quoting\nplayers: 1\nvariables: {exhausted: 0, t: 0}\n"
        "actions:\n  pass:\n    do: |\n      set t = exhausted + 1\n"
        f'      say "{text}"\nturns: ask P1 to pass\n'
    )
    state = compiled(path).start(seed=1)
    state.play(0, "pass")
    assert text.format(t=1) in [event["text"] for event in state.events(0)]

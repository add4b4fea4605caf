import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from docs.manual import PAGES, ROOT, anchors, blocks, links

import rulekit
from docs import library_page
from rulekit.analysis import validate_game
from rulekit.language.checker.calls import FORMS
from rulekit.plugins import hooks
from rulekit.runtime.library import FUNCTIONS

TUTORIAL = blocks(ROOT / "docs/designing/tutorial.md")
FIRST_GAME, FINISHED_GAME = (block.text for block in TUTORIAL if block.language == "yaml")
MESSAGE, *FRAGMENTS = (block.text for block in TUTORIAL if block.language == "text")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for link in map(urlsplit, links(page)):
        target = page.parent / unquote(link.path) if link.path else page
        if link.scheme:
            continue
        if not target.exists() or (link.fragment and unquote(link.fragment) not in anchors(target)):
            broken.append(link.geturl())
    assert not broken


def test_the_library_page_is_in_step():
    written = library_page.PAGE.read_text(encoding="utf-8")
    assert written == library_page.page(), "Run: python tests/docs/library_page.py"


def test_every_public_name_and_hook_is_in_the_manual():
    text = "".join(page.read_text() for page in PAGES if page.stem in ("python-api", "plugins"))
    names = [*rulekit.__all__, *(name for name in vars(hooks) if name.startswith("rulekit_"))]
    assert [
        name for name in names if f"`{name}" not in text and f"rulekit.{name}" not in text
    ] == []


def test_every_recipe_is_an_overlay_with_a_test():
    recipes = [
        block.text
        for block in blocks(ROOT / "docs/designing/recipes.md")
        if block.language == "yaml"
    ]
    assert recipes
    assert all(text.startswith("rulekit: 1\nextends: ") and "tests:" in text for text in recipes)


def test_every_library_function_is_used_by_a_game_or_a_recipe():
    files = [*ROOT.glob("games/*/game.yaml"), *(page for page in PAGES if "recipes" in page.name)]
    rules = "".join(file.read_text(encoding="utf-8") for file in files)
    names = [*FORMS, *(function.name for function in FUNCTIONS)]
    assert [name for name in names if not re.search(rf"\b{name}\(", rules)] == []


def test_the_tutorials_fragments_are_those_of_its_finished_game():
    assert [fragment for fragment in FRAGMENTS if fragment not in FINISHED_GAME] == []


@pytest.fixture
def faults_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("last-card").mkdir()

    def faults_of(text):
        Path("last-card/game.yaml").write_text(text)
        return validate_game("last-card", playouts=2)

    return faults_of


def test_the_tutorial_quotes_the_real_message(faults_of):
    (fault,) = faults_of(FIRST_GAME.replace("move card to pile", "move card to pyle"))
    assert f"{fault}\n" == MESSAGE


def test_the_tutorials_hole_is_found_and_then_mended(faults_of):
    definition, requirement, draw, turns = FRAGMENTS[:4]
    lay = "    do: move card to pile\n"
    with_hole = FIRST_GAME.replace(lay, requirement + lay) + definition
    (fault,) = faults_of(with_hole)
    assert fault.code == "no-legal-move"
    assert fault.reproduce
    old_turns = "turns: |\n  take turns:\n    ask player to lay\n"
    assert faults_of(with_hole.replace(lay, lay + draw).replace(old_turns, turns)) == []

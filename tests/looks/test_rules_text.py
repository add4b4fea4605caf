"""A game's rules.md, as its variants, options and overlays leave it."""

import json
import os

import pytest
from click.testing import CliRunner
from looks.making import faults, image, put, write

import rulekit
from rulekit.cli.app import rulekit as command
from rulekit.cli.drawing.prose import prose
from rulekit.presentation.rules_text import rules_text

GAME = """
    about: A small game.
    options: {goal: 10, jokers: no}
    actions: {wait: {}}
    turns: |
      if jokers or goal > 0: ask P1 to wait
    variants:
      quick: {about: All at once.}
      young: {about: To five., options: {goal: 5}}
    """
RULES = """\
    # Small

    ## Goal
    Count to {goal}.

    ## Your turn
    Take a card.

    ### Misses
    Put it back.

    ## The board (without quick)
    Walk along it.

    ## Jokers (with jokers)
    They are wild.

    ## Five (with goal=5)
    One hand will do.

    ## Your turn (with quick)
    Grab.

    ## Hints (with care)
    Remember.
    """


def read(folder, *variants, **options):
    blocks = rules_text(rulekit.load(folder, variants, options))
    return " / ".join(line.plain for line in prose(blocks, 80) if line.plain)


@pytest.fixture
def folder(tmp_path):
    put(tmp_path / "base/rules.md", RULES)
    return write(tmp_path / "base", GAME)


def test_the_plain_game_has_only_its_own_sections(folder):
    assert read(folder) == (
        "Small / Goal / Count to 10. / Your turn / Take a card. / Misses / Put it back. / "
        "The board / Walk along it. / Hints (with care) / Remember."
    )
    assert faults(folder) == []


def test_a_variants_section_takes_the_place_of_its_twin(folder):
    assert read(folder, "quick") == (
        "Small / Goal / Count to 10. / Your turn / Grab. / Hints (with care) / Remember."
    )


def test_options_bring_sections_and_a_variant_without_one_is_told_by_its_about(folder):
    text = read(folder, "young", jokers=True)
    assert "Count to 5." in text and "Jokers / They are wild. / Five / One hand will do." in text
    assert text.endswith("Variant: young / To five.")


def test_without_a_file_there_is_the_about(tmp_path):
    assert read(write(tmp_path, GAME), "quick") == "A small game. / Variant: quick / All at once."


def test_an_overlay_replaces_removes_and_adds_sections(folder, tmp_path):
    write(tmp_path, "name: Ours\nabout: Two cards a turn.", head="extends: base/game.yaml")
    assert read(tmp_path).endswith("Remember. / Ours / Two cards a turn.")
    put(tmp_path / "rules.md", "# Ours\n## Your turn\nTake two.\n## The board\n## Tea\nDrink it.")
    assert read(tmp_path) == (
        "Ours / Goal / Count to 10. / Your turn / Take two. / Hints (with care) / Remember. / "
        "Tea / Drink it."
    )


def test_show_prints_the_rules_of_the_variant(folder):
    output = CliRunner().invoke(command, ["show", str(folder), "--variant", "quick"]).output
    assert "Your turn\nGrab.\n" in output and "Take a card" not in output


def test_no_html_no_other_links_and_nothing_to_fetch(tmp_path):
    put(tmp_path / "own.png", image())
    text = """\
        <script>run()</script>

        <!-- a note -->
        **Bold** [web](https://example.org/a) [js](javascript:run()) [file](other.md)
        ![far](https://example.org/a.png) ![own](own.png) ![keep](castle) ![up](../a.png)

        ## Race (with quik)
        """
    put(write(tmp_path, GAME) / "rules.md", text)
    script, paragraph, _ = rules_text(rulekit.load(tmp_path))
    assert script == {"kind": "paragraph", "spans": [{"text": "<script>run()</script>"}]}
    assert [span for span in paragraph["spans"] if span["text"].strip()] == [
        {"text": "Bold", "bold": True},
        {"text": "web", "link": "https://example.org/a"},
        {"text": "js"},
        {"text": "file"},
        {"text": "far"},
        {"text": "own", "picture": "own.png"},
        {"text": "keep", "picture": "castle"},
        {"text": "up"},
    ]
    assert [(fault.line, fault.code, fault.severity) for fault in faults(tmp_path)] == [
        (1, "no-effect", "advice"),
        (4, "no-effect", "advice"),
        (4, "no-effect", "advice"),
        (5, "outside-folder", "advice"),
        (5, "outside-folder", "advice"),
        (7, "unknown-name", "advice"),
    ]


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_a_rules_file_that_leads_outside_is_not_shown(tmp_path):
    home = write(tmp_path / "game", GAME)
    (home / "rules.md").symlink_to(put(tmp_path / "diary.md", "Dear diary"))
    assert read(home) == "A small game."
    (fault,) = faults(home)
    assert fault.code == "outside-folder" and "Dear" not in str(fault)


@pytest.mark.parametrize(
    "text",
    ["x" * 200_001, "> " * 3000 + "a", "*" * 3000 + "a" + "*" * 3000, "[" * 3000, "#\n-\n\x1b[2J"],
    ids=["long", "quotes", "stars", "brackets", "empty"],
)
def test_an_odd_file_breaks_nothing(tmp_path, text):
    put(write(tmp_path, GAME) / "rules.md", text)
    blocks = rules_text(rulekit.load(tmp_path))
    assert json.dumps(blocks) and "\x1b" not in "".join(map(str, prose(blocks, 40)))
    assert {fault.severity for fault in faults(tmp_path)} <= {"advice"}


def test_the_terminal_draws_lists_tables_and_links(tmp_path):
    text = """\
        1. Deal *seven* cards to each of the players, one at a time.
           - Face down
        2. See [the club](https://example.org).

        | Card | Points |
        |---|---|
        | Queen | 13 |
        """
    put(write(tmp_path, GAME) / "rules.md", text)
    assert [line.plain for line in prose(rules_text(rulekit.load(tmp_path)), 40)] == [
        "1. Deal seven cards to each of the",
        "   players, one at a time.",
        "   - Face down",
        "2. See the club (https://example.org).",
        "",
        "Card   Points",
        "Queen  13",
    ]

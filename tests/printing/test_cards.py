from itertools import pairwise
from pathlib import Path

import pytest
from printing.proofs import around, middle, printed, run, sides, write_deck, write_game

A4, LETTER = (210, 297), (215.9, 279.4)


def numbered(count):
    return [{"name": f"Front{n:02}", "rear": f"Rear{n:02}", "text": "Go."} for n in range(count)]


@pytest.mark.parametrize(
    ("options", "paper", "card", "grid"),
    [
        ("", A4, (63, 88), (3, 3)),
        ("--paper letter", LETTER, (63, 88), (3, 3)),
        ("--size 44x67", A4, (44, 67), (4, 4)),
        ("--size 2.5x3.5in", A4, (63.5, 88.9), (3, 3)),
        ("--size 88x63", A4, (63, 88), (3, 3)),
    ],
)
def test_cards_have_their_size_and_their_own_backs_behind_them(options, paper, card, grid):
    on_a_page = grid[0] * grid[1]
    write_deck(numbered(on_a_page + 2), spec={"back": ["rear"]})
    _, pages = printed(f"game {options}")
    assert all(page.size == pytest.approx(paper, abs=0.01) for page in pages)
    for cuts, side, count, length in zip(pages[0].cuts(), card, grid, paper, strict=True):
        assert [b - a for a, b in pairwise(cuts)] == pytest.approx([side] * count, abs=0.02)
        assert cuts[0] + cuts[-1] == pytest.approx(length, abs=0.02)
    assert [page.text.count("Front") for page in pages[:5]] == [on_a_page, 0, 2, 0, 0]
    for number in range(on_a_page + 2):
        front, back = pages[2 * (number // on_a_page) :][:2]
        x, y = back.centre(f"Rear{number:02}")
        column, row = front.cell(front.centre(f"Front{number:02}"))
        assert front.cell((paper[0] - x, y)) == (column, row)
        xs, ys = front.cuts()
        centre = (xs[column - 1] + xs[column]) / 2, (ys[row - 1] + ys[row]) / 2
        largest = max((s for s in back.shapes if max(sides(s)) < max(card)), key=sides)
        panels = [s for s in back.shapes if sides(s) == pytest.approx(sides(largest), abs=0.01)]
        assert pytest.approx((paper[0] - centre[0], centre[1]), abs=0.05) in map(middle, panels)


def test_a_card_on_its_side_has_its_back_the_right_way_up():
    write_deck(numbered(1), spec={"back": ["rear"]})
    _, (front, back, *_) = printed("game --size 88x63")
    (title,), (rear,) = front.find("Front00"), back.find("Rear00")
    assert title[0]["top"] < title[-1]["top"]
    assert rear[0]["top"] > rear[-1]["top"]


def test_backs_tell_nothing_that_the_table_hides():
    write_deck(numbered(3), look={"colours": {"Front01": "red"}})
    run("game --format png -o out")
    assert [path.name for path in Path("out").glob("*back*")] == ["back-card.png"]


@pytest.mark.parametrize(
    ("options", "copies"),
    [
        ("", (8, 1)),
        ("--players 2", (4, 1)),
        ("--set spare=3", (8, 3)),
        ("--variant lean --players 3", (6, 0)),
    ],
)
def test_copies_follow_the_players_and_the_options(options, copies):
    write_deck(
        [{"name": "Mill", "count": "2 * count(players)"}, {"name": "Well", "count": "spare"}],
        players="2-4",
        options={"spare": {"default": 1, "from": "0..5"}},
        variants={"lean": {"options": {"spare": {"default": 0}}}},
    )
    text = "".join(page.text for page in printed(f"game {options}")[1])
    assert (text.count("Mill"), text.count("Well")) == copies


def test_an_overlay_prints_its_own_cards():
    write_deck([{"name": "Mill", "text": "Grind."}])
    face = '{card: {title: "Old {name}"}}'
    Path("mine.yaml").write_text(f"rulekit: 1\nextends: game/game.yaml\nlook: {{faces: {face}}}")
    assert "Old MillGrind." in printed("mine.yaml")[1][0].text


def test_a_card_shows_all_of_its_face():
    row = {"name": "Stoat", "cost": 7, "power": 31, "tags": ["beast", "swift"], "text": "Bite."}
    card = {"list": [row], "holds": {"tags": "list of words"}, "label": "{name}", "start": "deck"}
    write_game(pieces={"card": card})
    text = printed()[1][0].text
    assert all(part in text for part in ("Stoat", "cost7", "31power", "beast · swift", "Bite."))


def test_a_long_text_shrinks_and_stays_on_its_card():
    long = "Draw a card. " * 60 + "Finis"
    write_deck(
        [{"name": "Brief", "text": "Draw one card, then rest."}, {"name": "B", "text": long}]
    )
    result, (page, *_) = printed()
    assert result.stderr == ""
    (brief,), (finis,) = page.find("then"), page.find("Finis")
    assert 5 <= finis[0]["size"] < brief[0]["size"] - 3
    left, top, right, bottom = around([letter for word in page.find("Draw")[1:] for letter in word])
    assert page.cell((left, top)) == page.cell((right, bottom)) == page.cell(page.centre("Finis"))


def test_a_word_wider_than_the_card_is_broken():
    write_deck([{"name": "Wide", "text": "Q" * 200}])
    result, (page, *_) = printed()
    letters = [letter for (letter,) in page.find("Q")]
    assert (result.stderr, len(letters)) == ("", 200)
    assert sides(around(letters))[0] < 57


def test_a_text_that_cannot_fit_is_cut_short_and_its_card_is_named():
    write_deck([{"name": "Brief", "text": "Go."}, {"name": "Sermon", "text": "Hear me. " * 220}])
    result, (page, *_) = printed("game --size 44x67")
    assert 'does not fit on the card "Sermon"' in result.stderr
    assert "Brief" not in result.stderr
    assert page.cell(page.centre("…")) == page.cell(page.centre("Sermon"))


def test_markup_is_only_text():
    texts = ['#read("game.yaml")', "*a* _b_ $c$ <d> @e", '"f" -- g // h \\', "#]})"]
    write_deck([{"name": f"N{n}", "text": text} for n, text in enumerate(texts)])
    found = printed()[1][0].text.replace(" ", "")
    assert all(text.replace(" ", "") in found for text in texts)

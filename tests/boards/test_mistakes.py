"""A mistake in a board is reported once, at its place."""

import pytest

from rulekit.analysis import validate_game

CROOKED = "\n    hexes: yes\n    map: |\n      . . .\n       . ..\n      . . ."


def marked(found):
    return found.span.source.line(found.line)[found.column - 1 :][: found.span.length]


@pytest.mark.parametrize(
    ("board", "code", "at"),
    [
        ("{points: [A, B], links: [[A, C]]}", "unknown-name", "C"),
        ("{links: [[A, A]]}", "bad-value", "A"),
        ("{links: [{from: A}]}", "missing-key", "{"),
        ("{links: [[A, B, C]]}", "wrong-shape", "["),
        ("{links: [[Paris, B], [paris, C]]}", "duplicate-name", "paris"),
        ("{links: [[deck, B]]}", "duplicate-name", "deck"),
        ("{links: []}", "bad-value", "["),
        ("{links: [[A, B]], with: corners}", "bad-value", "corners"),
        ("{links: [[A, B]], points: [{name: A, x: 1, y: 2}, {name: B, x: 1}]}", "missing-key", "{"),
        ("{links: [], points: [{name: A, x: left, y: 2}]}", "bad-value", "left"),
        ("{links: [[A, B]], holds: {cost: number}}", "unknown-attribute", "cost"),
        ("{links: absent.csv}", "missing-file", "absent.csv"),
        ("{lines: [[a1, a0]]}", "bad-value", "a0"),
        ("{lines: [[a1, h1]], grid: 7x7}", "bad-value", "h1"),
        ("{lines: [[a1, a999]]}", "bad-value", "a999"),
        ("{lines: [[a1]]}", "bad-value", "["),
        ("{lines: [[a1, b1, a1]]}", "duplicate-name", "a1"),
        ("{lines: [[a1, b1], c1]}", "wrong-shape", "c1"),
        ("{hexes: yes}", "missing-key", "yes"),
        ("{hexes: 0}", "bad-value", "0"),
        ("{hexes: 3, map: .}", "bad-value", "map"),
        ("{hexes: 3, grid: 3x3}", "bad-value", "board"),
        ("{hexes: 900}", "too-large", "900"),
        ("{grid: 100x100, with: [edges]}", "too-large", "board"),
        ("{grid: 3x3, with: [sides]}", "bad-value", "sides"),
        ("{grid: 3x3, points: [A]}", "bad-value", "points"),
        ("{track: 5, with: edges}", "bad-value", "edges"),
        (CROOKED, "bad-value", "."),
    ],
)
def test_a_mistake_and_its_place(errors, board, code, at):
    (found,) = errors(board)
    assert (found.code, marked(found)[: len(at)]) == (code, at)


def test_the_crooked_hex_is_the_one_that_is_marked(errors):
    (found,) = errors(CROOKED)
    assert (found.line, found.column) == (13, 11)


def test_a_link_to_no_point_is_shown_in_its_sheet(errors):
    sheets = {"routes": "From,To\nParis,Rome\nRome,Pairs\n", "cities": "City\nParis\nRome\n"}
    (found,) = errors("{links: routes.csv, points: cities.csv}", **sheets)
    assert (found.file, found.line, found.column) == ("routes.csv", 3, 6)
    assert "Did you mean Paris?" in found.help


def test_a_sheet_of_links_is_told_which_column_it_lacks(errors):
    (found,) = errors("{links: routes.csv}", routes="Start,To\nParis,Rome\n")
    assert "columns: {Start: from}" in found.help
    assert not errors("{links: routes.csv, columns: {Start: from}}")


def test_a_ticket_to_no_point(errors):
    tickets = "ticket: {list: [{to: Pairs}], holds: {to: place}, start: deck}"
    (found,) = errors("{links: [[Paris, Rome]]}", pieces=tickets)
    assert (marked(found), found.help) == ("Pairs", "Did you mean Paris?")


def test_a_text_that_is_no_shape(errors):
    (found,) = errors("{grid: 2x2}", more="tests: {laid: 'expect any(placements(\"XO\", board))'}")
    assert '"XO" is not a shape' in str(found)


def test_a_look_that_turns_nothing(write):
    found = validate_game(write("{grid: 2x2}", more="look: {turn: way}"), playouts=0)
    assert ("unused", "way") in [(each.code, marked(each)) for each in found]

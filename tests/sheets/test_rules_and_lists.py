"""Cells that hold a list, a step or a rule."""

import io
import json
from pathlib import Path

import openpyxl
import pytest

import rulekit
from rulekit.api import describe, merged_rules

HOLDS = "holds: {tags: list of words, effect: step, boost(other): rule}"
STEP = 'if this.cost > 0:\n  say "a b, c"\n\n  say "done"'
SHEET = (
    "Name,Cost,Tags,Effect,Boost,Count\n"
    f'Sieve,1,"action, ward","{STEP.replace(chr(34), 2 * chr(34))}",007,2\n'
    'Penny,0,"coin;\nward",,other.cost,1\n'
    "Croft,1,,-,,1\n"
)


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def rows_of(**options):
    game = rulekit.load("game.yaml", options=options)
    return {row["label"]: row for row in describe(game)["pieces"][0]["rows"]}


def errors(reading):
    return [found for found in reading.findings if found.severity == "error"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_cells_keep_their_lines_and_lists_are_parted(read, line_end):
    reading = read(SHEET.replace("\n", line_end), HOLDS, "deck where ward in tags")
    assert not errors(reading)
    rows = rows_of()
    assert rows["Sieve"]["rules"] == {"effect": STEP, "boost": "007"}
    assert rows["Croft"]["rules"] == {}
    assert [row["attributes"]["tags"] for row in rows.values()] == [
        ["action", "ward"],
        ["coin", "ward"],
        [],
    ]
    assert reading.moves == ["buy Sieve", "buy Penny"]
    assert set(reading.pieces[0]["attributes"]) == {"name", "cost", "tags"}


def test_a_workbook_keeps_lines_and_loses_curly_quotes(read):
    typed = "  if this.cost > 0:\r\n  \u00a0\u00a0say “it’s – so”\n"
    sheet = workbook([["Name", "Cost", "Tags", "Effect", "Boost"], ["A\nB", 1, "x\ny", typed, 2]])
    assert not errors(read(sheet, HOLDS))
    (row,) = rows_of().values()
    assert row["rules"] == {"effect": 'if this.cost > 0:\n  say "it’s – so"', "boost": "2"}
    assert row["attributes"] == {"name": "A B", "cost": 1, "tags": ["x", "y"]}


def test_rows_and_settings_change_lists_and_rules(read):
    keys = f'{HOLDS}\nrows:\n  Croft:\n    tags: [land]\n    effect: |\n      say "a"\n'
    assert not errors(read(SHEET, keys + "  Sieve: {effect: none}"))
    rows = rows_of(**{"Penny.tags": "[a, b]", "Penny.effect": 'if yes:\n  say "b"'})
    assert rows["Croft"]["attributes"]["tags"] == ["land"]
    assert rows["Penny"]["attributes"]["tags"] == ["a", "b"]
    assert [row["rules"].get("effect") for row in rows.values()] == [
        None,
        'if yes:\n  say "b"',
        'say "a"',
    ]


def test_the_merged_rules_read_as_the_same_cards(read):
    read(SHEET, HOLDS)
    before = rows_of()
    Path("game.yaml").write_text(merged_rules(rulekit.load("game.yaml")), encoding="utf-8")
    assert rows_of() == before


def test_a_row_with_a_rule_is_never_a_total_or_a_note(read):
    sheet = 'Name,Cost,Boost\nA,1,1\nB,1,2\nTotal,2,3\nNote: see below,,"4"\n'
    assert list(read(sheet, "holds: {boost: rule}").deck) == ["A", "B", "Total", "Note: see below"]


def test_a_column_that_only_a_card_reads_is_not_the_copies(read):
    reading = read("Name,Cost,Qty,Boost\nA,1,3,this.qty\nB,1,2,\n", "holds: {boost: rule}")
    assert reading.deck == {"A": 1, "B": 1}


def test_lists_of_numbers_of_another_attribute_and_of_lists(read):
    sheet = 'Name,Cost,Pips,Beats,Grid\nA,1,"1, −2",B,"1,2; 3"\nB,1,3,"A,B",\n'
    keys = "holds: {pips: list of number, beats: list of names, grid: list of lists of numbers}"
    reading = read(sheet, keys + '\nlabel: "{name} {pips}"', "deck where A in beats")
    assert reading.moves == ["buy B 3"]
    assert rows_of()["A 1/-2"]["attributes"] == {
        "name": "A",
        "cost": 1,
        "pips": [1, -2],
        "beats": ["B"],
        "grid": [[1, 2], [3]],
    }


def test_a_bad_item_is_shown_at_its_spot_and_cell(read):
    sheet = 'Name,Cost,Pips\nA,1,"1\n2"\nB,1,"""3"",\n4, five"\n'
    found = errors(read(sheet, "holds: {pips: list of numbers}"))
    assert [(each.line, each.column, each.span.length) for each in found] == [(4, 6, 5), (5, 4, 4)]
    assert str(found[1]).startswith("cards.csv:5:4: error[bad-value]")
    assert "cell C3" in found[1].message


def test_in_a_workbook_the_line_is_the_row(read):
    sheet = workbook([["Name", "Cost", "Pips"], ["A", 1, "1\n2"], ["B", 1, "3\nfive"]])
    (found,) = errors(read(sheet, "holds: {pips: list of numbers}"))
    assert str(found).startswith("cards.xlsx:3:7: error[bad-value]") and "cell C3" in found.message


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("holds: {tags: list of wrods}", "bad-value"),
        ("holds: {tags: list of steps}", "bad-value"),
        ("holds: {tags(x): list of words}", "bad-value"),
        ("holds: {efect: step}", "unknown-attribute"),
        ("holds: {name: step}", "reserved-name"),
        ("holds:\n  boost(other, this): rule", "reserved-name"),
        ("holds:\n  boost(other, 1): rule", "bad-name"),
        ("holds: {effect: step}\nback: effect", "wrong-type"),
        ('holds: {effect: step}\nlabel: "{effect}"', "wrong-type"),
        ("holds: {effect: step}\nrows: {Croft: {effect: [a, b]}}", "yaml-trap"),
        ("rows: {Croft: {tags: [a, b]}}", "wrong-shape"),
        ("rows: {Croft: {count: [1]}}", "wrong-shape"),
    ],
)
def test_misuse_of_holds(read, keys, code):
    assert [found.code for found in errors(read(SHEET, keys))] == [code]


def test_show_and_new_know_lists(read, run):
    read(SHEET, HOLDS)
    assert "tags: action, ward; effect: if this.cost > 0: /" in run("show game.yaml").output
    run("new made --from-sheet cards.csv")
    assert "tags: list of words" in Path("made/game.yaml").read_text(encoding="utf-8")
    assert json.dumps(describe(rulekit.load("made")))

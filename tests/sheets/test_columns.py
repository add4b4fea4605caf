"""Headings in any words, and columns that nothing reads."""

import datetime

import pytest
from sheets.samples import CELLS, CLEAN, DECK, with_column, workbook

import rulekit

UNREAD = {
    "reserved": ("Type", "Land", "Land", "Fort"),
    "brackets": ("VP (end)", 1, 3, 8),
    "number": ("2026", "a", "", "b"),
    "sign": ("%", "50%", "33%", "17%"),
    "no heading": ("", "", "too strong?", ""),
    "decimals": ("VP per cost", 1, 1.5, 1.6),
    "thousands": ("price", '"1,000"', 5, "1.2E+11"),
    "bar code": ("ean", "4" * 19, "4" * 19, "5" * 40),
    "errors": ("ratio", "#DIV/0!", 2, "#REF!"),
    "pasted": ("notes", "one\u2028two", "a\x0bb\x07", '"two\nlines"'),
    "words and numbers": ("rating", 3, "?", "great"),
}


@pytest.mark.parametrize("column", UNREAD.values(), ids=UNREAD)
def test_a_column_that_nothing_reads_stops_nothing(read, column):
    reading = read(with_column(*column))
    assert not reading.findings, reading.told
    assert (reading.deck, reading.moves) == (DECK, ["buy Farm"])


def test_two_columns_may_share_a_heading_until_a_rule_reads_it(read):
    assert read(with_column("vp", 7, 7, 7)).deck == DECK
    reading = read(with_column("Cost", 7, 7, 7))
    assert reading.found == [("error", "bad-table", 1)]
    assert read(with_column("Cost", 7, 7, 7), *reading.offered).moves == ["buy Farm"]


@pytest.mark.parametrize(
    ("column", "choice", "moves"),
    [
        ("reserved", "deck where kind = Fort", ["buy Keep"]),
        ("brackets", "deck where vp_end = 3", ["buy Mine"]),
        ("brackets", "deck where it.points = 3", ["buy Mine"]),
    ],
)
def test_a_rule_that_needs_a_column_is_given_the_line_to_write(read, column, choice, moves):
    sheet = with_column(*UNREAD[column])
    line = read(sheet, choice=choice).offered[0]
    reading = read(sheet, line, choice)
    assert not reading.findings, reading.told
    assert reading.moves == moves


def test_a_rule_that_takes_type_for_the_column_is_told(read):
    sheet = with_column(*UNREAD["reserved"])
    assert "columns: {Type: kind}" in read(sheet, choice="deck where type = Fort").told
    assert read(sheet, 'label: "{name} {type}"').found == [("advice", "unsure-column", 1)]


@pytest.mark.parametrize("cell", ["2.5", "(2)", "$2", "1.000", "1.2E+11", "#REF!", "9" * 20])
@pytest.mark.parametrize(
    ("keys", "choice"),
    [("", "deck where vp > 1"), ('label: "{vp}"', "deck"), ("back: vp", "deck")],
    ids=["rule", "label", "back"],
)
def test_a_doubtful_cell_is_named_once_its_column_is_read(read, cell, keys, choice):
    reading = read(CLEAN.replace("Mine,2,3", f"Mine,2,{cell}"), keys, choice)
    assert reading.found == [("error", "bad-cell", 3)]
    assert "C3" in reading.told


def test_a_doubtful_cell_can_be_changed_kept_as_text_or_left_on_no_piece(read, run):
    sheet = CLEAN.replace("Mine,2", "Mine,2.5")
    assert read(sheet, "rows: {Mine: {cost: 1}}").moves == ["buy Farm", "buy Mine"]
    assert read(sheet, "holds: {cost: text}", "deck").column("cost")["Mine"] == "2.5"
    assert read(sheet.replace("3,2", "3,0")).deck == {"Farm": 3, "Keep": 1}
    assert "B3" in run("show game.yaml --set Mine.count=1", status=1).stderr


def test_a_workbooks_dates_merges_and_formulas_matter_only_where_they_are_read(read):
    extra = [["Updated", "Twice", "Age"], [datetime.date(2026, 3, 4), "=B2*2", "early"], [], []]
    rows = [[*row, *more] for row, more in zip(CELLS, extra, strict=True)]
    sheet = workbook(rows, lambda sheet: sheet.merge_cells("G2:G3"))
    assert read(sheet).deck == DECK
    assert "E2" in read(sheet, choice="deck where updated != none").told
    assert "F2" in read(sheet, choice="deck where twice > 1").told
    assert read(sheet, choice="deck where age = early").moves == ["buy Farm", "buy Mine"]
    across = workbook(CELLS, lambda sheet: sheet.merge_cells("B3:C3"))
    assert read(across).found == [("error", "bad-cell", 3)]


@pytest.mark.parametrize(
    "heading", ["Qty", "QTY.", "Quantity", "Copies", "# of copies", "No. of cards", "Anzahl"]
)
def test_the_usual_headings_give_copies(read, heading):
    reading = read(CLEAN.replace("count", heading))
    assert not reading.findings and reading.deck == DECK


@pytest.mark.parametrize(
    ("choice", "more"),
    [
        ("deck where quantity > 2", ""),
        ("deck", "scoring: {goods: sum(player.hand.quantity)}"),
        ("deck", "variants: {rich: {scoring: {goods: sum(player.hand by quantity)}}}"),
    ],
)
def test_a_column_that_a_rule_reads_is_not_the_copies(read, choice, more):
    reading = read(CLEAN.replace("count", "Quantity"), choice=choice, more=more)
    assert reading.column("quantity") == DECK
    assert set(reading.deck.values()) == {1}


def test_a_games_own_name_or_words_do_not_count_as_reading_it(read):
    more = 'variables: {qty: 1}\nsetup: |\n  add 1 to qty  # copies\n  say "qty of copies"'
    assert read(CLEAN.replace("count", "Qty"), more=more).deck == DECK


@pytest.mark.parametrize("heading", ["Amount", "Duplication", "#", "Qty 2p"])
def test_an_unsure_heading_gets_advice_that_either_line_settles(read, heading):
    sheet = CLEAN.replace("count", heading)
    reading = read(sheet)
    assert reading.found == [("advice", "unsure-copies", 1)]
    as_copies, as_attribute = reading.offered
    assert not read(sheet, as_copies).findings and reading.deck == DECK
    assert not read(sheet, as_attribute).findings and len(reading.pieces) == 3


def test_a_numbering_is_not_taken_for_copies(read):
    assert not read("#,name,cost\n1,Farm,1\n2,Mine,2\n3,Keep,5\n").findings


@pytest.mark.parametrize("heading", ["Title", "Card", "Card name (EN)", "Building", ""])
def test_a_likely_column_of_names_gets_advice(read, heading):
    sheet = CLEAN.replace("name", heading)
    reading = read(sheet)
    assert reading.found == [("advice", "unsure-label", 1)]
    assert not read(sheet, reading.offered[0]).findings and reading.deck == DECK


@pytest.mark.parametrize(
    "command",
    [
        "show game.yaml",
        "play game.yaml --seats random",
        "simulate game.yaml --games 2 --jobs 1 --format json",
        "compare game.yaml game.yaml+Farm.cost=0 --games 2 --jobs 1",
        "new mine --from game.yaml",
        "validate game.yaml --strict",
    ],
)
def test_every_command_gives_advice_on_a_sheet_once_and_none_fails(read, run, command):
    read(CLEAN.replace("count", "Amount"))
    assert run(command).output.count("advice[unsure-copies]") == 1


def test_advice_is_a_notice_on_github_and_does_not_fail_check(read, run):
    read(CLEAN.replace("count", "Amount"))
    assert run("validate game.yaml --strict --playouts 0 --format github").stdout.startswith(
        "::notice "
    )
    assert '"severity": "advice"' in run("validate game.yaml --playouts 0 --format json").stdout
    rulekit.check("game.yaml")


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("columns: {Cots: price}", "unknown-column"),
        ("columns: {vp: type}", "reserved-name"),
        ("columns: {vp: victory points}", "bad-name"),
        ("columns: {cost: cost, vp: cost}", "duplicate-name"),
        ("holds: {cost: numbr}", "bad-value"),
        ("holds: {cots: number}", "unknown-attribute"),
        ("holds: {name: number}", "bad-cell"),
        ("holds: {name: [Farm, Mine]}", "bad-value"),
        ("rows: {Fram: {cost: 2}}", "unknown-row"),
        ("rows: {Farm: {cots: 2}}", "unknown-attribute"),
        ("rows: {Farm: {cost: two}}", "bad-value"),
        ("rows: {Farm: {count: -1}}", "bad-value"),
    ],
)
def test_a_mistake_in_the_keys_is_an_error(read, keys, code):
    assert {found[:2] for found in read(CLEAN, keys).found} == {("error", code)}


def test_columns_can_be_swapped_or_left_out(read):
    reading = read(CLEAN, "columns: {cost: vp, VP: cost, count: none}")
    assert reading.column("cost") == {"Farm": 1, "Mine": 3, "Keep": 8}
    assert len(reading.pieces) == 3


def test_a_column_called_like_the_type_leaves_every_alone(read):
    sheet = CLEAN.replace("name", "Card")
    assert len(read(sheet, 'label: "{card}"', "every(card)").moves) == 3


def test_two_tables_side_by_side_are_called_so(read):
    sheet = "Name,Cost,Count,,Name,Cost,Count\nImp,1,4,,Hex,2,3\nOgre,4,2,,Bolt,3,1\n"
    reading = read(sheet)
    assert reading.found == [("error", "bad-table", 1)] and "two tables" in reading.told
    assert not read(sheet, *reading.offered).findings and reading.deck == {"Imp": 4, "Ogre": 2}


def test_a_cell_may_begin_with_a_quotation_but_not_with_an_open_quote(read):
    reading = read(with_column("notes", '"Hi" he said', '"a,\n""b"" c"', '6" range'))
    assert list(reading.column("notes").values()) == ['"Hi" he said', 'a, "b" c', '6" range']
    assert read(with_column("notes", '"Big', "fine", '"ok"')).found == [("error", "bad-table", 2)]

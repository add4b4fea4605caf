"""Titles, totals, sections and footnotes are no pieces, wherever they stand."""

import datetime

import pytest
from openpyxl.styles import Font
from sheets.samples import CELLS, CLEAN, DECK, FARM, HEADER, KEEP, MINE, lines, repacked, workbook

import rulekit

GAP = ",,,"
ORDINARY = {
    "total": [HEADER, FARM, MINE, KEEP, "Total cards,,,6"],
    "total of every column": [HEADER, FARM, MINE, KEEP, "TOTAL,8,12,6"],
    "total by copies": [HEADER, FARM, MINE, KEEP, "Sum,12,17,6"],
    "total in German": [HEADER, FARM, MINE, KEEP, "Gesamt:,,,6"],
    "total beside its number": [HEADER, FARM, MINE, KEEP, ",,Total,6"],
    "total with no name": [HEADER, FARM, MINE, KEEP, ",,,6"],
    "total apart": [HEADER, FARM, MINE, KEEP, GAP, ",8,12,6"],
    "total on top": [HEADER, "Total,,,6", FARM, MINE, KEEP],
    "total above the header": [",,Total:,6", HEADER, FARM, MINE, KEEP],
    "deck size": [HEADER, FARM, MINE, KEEP, "Deck size,,,6"],
    "subtotals": [HEADER, FARM, MINE, "Subtotal,,,5", KEEP, "Subtotal,,,1", "Grand total,,,6"],
    "named subtotal": [HEADER, "Farms:,,,", FARM, MINE, "Total farms,,,5", KEEP],
    "breakdown": [HEADER, FARM, MINE, KEEP, GAP, "Land,,,5", "Forts,,,1", "Total,,,6"],
    "breakdown, no gap": [HEADER, FARM, MINE, KEEP, "Land,,,5", "Forts,,,1", "Total,,,6"],
    "sections with their sums": [HEADER, "LAND,,,5", FARM, MINE, "CASTLES,,,1", KEEP],
    "date": [HEADER, FARM, MINE, KEEP, "Last updated,2026-03-04,,"],
    "types": [HEADER, "text,int,int,int", FARM, MINE, KEEP],
    "ruled line": [HEADER, "---,---,---,---", FARM, MINE, KEEP],
    "header of two rows": ["name,Stats,,count", ",cost,vp,", FARM, MINE, KEEP],
    "header of two rows, with a known group": ["name,Value,,count", ",cost,vp,", FARM, MINE, KEEP],
    "nameless subtotal": [HEADER, FARM, MINE, ",,,5", KEEP],
    "average": [HEADER, FARM, MINE, KEEP, "Average,2.67,4,"],
    "summary": [HEADER, FARM, MINE, KEEP, GAP, "Total,,,6", "Cheap ones,,,5", "Ratio,1.5,,"],
    "total and note": [HEADER, FARM, MINE, KEEP, "Total,,,6", "* costs may change,,,"],
    "capitals": [HEADER, "BUILDINGS,,,", FARM, MINE, GAP, "CASTLES,,,", KEEP],
    "capitals, no gap": [HEADER, "BUILDINGS,,,", FARM, MINE, "CASTLES,,,", KEEP],
    "blocks": [HEADER, "Buildings,,,", FARM, MINE, GAP, "Castles,,,", KEEP],
    "dashes": [HEADER, FARM, MINE, "--- Castles ---,,,", KEEP],
    "colon": [HEADER, FARM, MINE, "Castles:,,,", KEEP],
    "comment": [HEADER, FARM, "# cheap above", MINE, KEEP],
    "section with its sum": [HEADER, "BUILDINGS,,,5", FARM, MINE, GAP, "CASTLES,,,", KEEP],
    "header again": [HEADER, FARM, MINE, GAP, "Castles,,,", HEADER, KEEP],
    "title in the header": [HEADER, FARM, MINE, "Castles,cost,vp,count", KEEP],
    "footnote": [HEADER, FARM, MINE, KEEP, "* Keep is a promo,,,"],
    "sentence": [HEADER, FARM, MINE, KEEP, GAP, "The last two were changed after the test.,,,"],
    "note in two cells": [HEADER, FARM, MINE, KEEP, "Note:,costs are provisional,,"],
    "note under another heading": [HEADER, FARM, ",check these,,", MINE, KEEP],
    "version": [HEADER, FARM, MINE, KEEP, GAP, "Version,3,,"],
    "exported": [HEADER, FARM, MINE, KEEP, "", "Exported 2026-03-04"],
    "unfilled rows": [HEADER, FARM, MINE, KEEP, ",0,0,0", ",,#DIV/0!,"],
    "title": ["My game,,,", GAP, HEADER, FARM, MINE, KEEP],
    "small title": ["cards,,,", HEADER, FARM, MINE, KEEP],
    "facts": ["Game:,Towers,,", "Version,3,,", "Updated,2026-03-04,,", HEADER, FARM, MINE, KEEP],
    "wide title": ["Towers,by us,draft,v3", HEADER, FARM, MINE, KEEP],
    "groups of columns": ["Card,Numbers,,Print", HEADER, FARM, MINE, KEEP],
}


@pytest.mark.parametrize("heading", ["count", "Qty"])
@pytest.mark.parametrize("rows", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_sheet_gives_the_clean_sheets_deck(read, rows, heading):
    clean = read(CLEAN).pieces
    reading = read(lines(*rows).replace("count", heading))
    assert not reading.findings, reading.told
    assert reading.pieces == clean


@pytest.mark.parametrize(
    ("row", "copies"),
    [
        ("Total War,4,2,2", 2),
        ("Totem,,,2", 2),
        ("Sum of Fears,3,,1", 1),
        ("Pass,,,1", 1),
        ("Wild Cards,,,2", 2),
        ("Mean,3,4,2", 2),
        ("No,2,4,2", 2),
        ("IMP,0,0,4", 4),
    ],
)
@pytest.mark.parametrize("at", [1, 3, 4])
def test_a_card_that_looks_a_little_like_them_stays(read, row, copies, at):
    rows = [HEADER, FARM, MINE, KEEP]
    reading = read(lines(*rows[:at], row, *rows[at:]))
    assert not reading.findings, reading.told
    assert reading.deck == DECK | {row.split(",")[0]: copies}


@pytest.mark.parametrize(
    ("row", "label"),
    [("Joker,,,", "Joker"), ("JOKER,,,", "JOKER"), ("Curse,,,5", "Curse"), (",4,4,2", "row 4")],
)
def test_a_doubtful_row_is_a_piece_with_advice_that_rows_settles(read, row, label):
    sheet = lines(HEADER, FARM, MINE, row, KEEP)
    reading = read(sheet)
    assert reading.found == [("advice", "unsure-row", 4)]
    assert len(reading.deck) == 4
    keep, drop = f"rows: {{{label}: {{}}}}", f"rows: {{{label}: {{count: 0}}}}"
    assert keep in reading.told and drop in reading.told
    assert not read(sheet, keep).findings and len(reading.deck) == 4
    assert not read(sheet, drop).findings and reading.deck == DECK


COULD_BE_CARDS = [
    ("Name,Cost,Count/Imp,1,2/Hex,2,2//JOKER,,4", 8, [5]),
    ("Name,Cost,Count/Raid,1,2/Siege,2,2/Total War,,4", 8, [4]),
    ("Name,Cost,Count/Raid,1,2/Siege,2,2/Sum,2,1", 5, [4]),
    ("Name,Cost/Seer,/Wolf,1//Hunter,/Witch,2", 4, [2, 5]),
    ("Name,Cost/Imp,1/Ogre,4/Go directly to jail.,", 3, [4]),
    ("Name,Cost/Sing for us.,2/Swap seats with the player on your left.,/Dance.,1", 3, [3]),
    ("Name,Cost/EMP,/Imp,1/Ogre,4", 3, [2]),
    ("Name,Cost,Count/EMP,,/Imp,1,2/UFO,,/Ogre,4,2", 6, [2, 4]),
    ("Name,Cost/Imp,1/Ogre,4/V2,", 3, [4]),
    ("Name,Cost,Count/Imp,1,2/Ogre,4,2/#1 Fan,,", 5, [4]),
    ("Name,Cost,Count/Imp,1,2/Ogre,4,2/Saved by the Bell,,", 5, [4]),
    ("Name,Cost/red,1/blue,2/,3", 3, [4]),
    ("Name,Cost,Text/Imp,1,a/Ogre,4,b/,,Lose a turn.", 3, [4]),
    ("Name,Cost,Count/Imp,1,4/Hex,2,3/Min,1,3/Max,2,4", 14, [4, 5]),
    ("Name,Cost,Count/Imp,1,4/Hex,2,3//Cards in deck,7,", 8, [5]),
    ("Name,Cost/Imp,1/Hex,2/Avg cost,2", 3, [4]),
]


@pytest.mark.parametrize(("sheet", "pieces", "advised"), COULD_BE_CARDS)
def test_a_row_that_could_be_a_card_is_kept_with_advice(read, sheet, pieces, advised):
    reading = read(sheet.replace("/", "\n"))
    assert reading.found == [("advice", "unsure-row", line) for line in advised]
    assert len(reading.pieces) == pieces


@pytest.mark.parametrize(
    "row",
    ["The card name,Gold to pay,Points,How many", "These two were changed after the test.,,,"],
)
def test_a_row_that_is_hardly_a_card_is_left_out_with_advice(read, row):
    sheet = lines(HEADER, row, FARM, MINE, KEEP)
    reading = read(sheet)
    assert (reading.found, reading.deck) == ([("advice", "unsure-row", 2)], DECK)
    assert not read(sheet, reading.offered[0]).findings and reading.deck == DECK


def test_descriptions_over_no_copies_are_settled_by_the_line_that_the_error_offers(read):
    sheet = "name,cost\nThe card name,Gold to pay\nOgre,4\nImp,1\n"
    (error,) = (each for each in read(sheet).findings if each.code == "mixed-column")
    line = error.help.split("add: ")[1].splitlines()[0]
    assert not (reading := read(sheet, line)).findings and reading.deck == {"Ogre": 1, "Imp": 1}


def test_quiet_titles_with_their_subtotals_are_left_out_with_advice(read):
    reading = read(lines(HEADER, "Land,,,5", FARM, MINE, "Forts,,,3", KEEP, "Wall,1,1,2"))
    assert reading.found == [("advice", "unsure-row", 2), ("advice", "unsure-row", 5)]
    assert reading.deck == DECK | {"Wall": 2}


def test_a_total_that_is_not_the_number_of_pieces_gets_advice(read):
    reading = read(CLEAN + "Total,,,9\n")
    assert (reading.found, reading.deck) == ([("advice", "unsure-row", 5)], DECK)
    assert not read(CLEAN + "Total,,,9\n", *reading.offered).findings and reading.deck == DECK
    assert not read(CLEAN + "Total,,,6\n", "rows: {Farm: {count: 0}}").findings


def test_a_sheet_with_a_column_for_each_card_is_told_so(read):
    told = read("Name,Imp,Ogre\nCost,1,4\nCount,4,6\n").told
    assert "seems to have a column for each" in told and "a row of that name" in told


def test_a_comma_in_a_table_of_one_column_is_pointed_at(read):
    reading = read(lines("Question", "Who are you?", "Why, though?", "Where?"), choice="deck")
    assert reading.found == [("error", "bad-table", 3)] and "put quotes" in reading.told


def test_a_row_that_was_left_out_stays_if_rows_or_a_rule_names_it(read):
    sheet = lines(HEADER, "JOKER,,,", FARM, MINE, "CASTLES,,,", KEEP)
    assert read(sheet).deck == DECK
    assert read(sheet, "rows: {JOKER: {}}").deck == DECK | {"JOKER": 1}
    assert read(sheet, choice="deck where name = JOKER").moves == ["buy JOKER"]


def test_cards_without_names_or_with_nothing_else_are_cards(read):
    uno = "name,cost,count\nSkip,,2\nWild,,2\n,1,4\n,2,4\n,3,4\n"
    assert sum(read(uno, 'label: "{name}{cost}"').deck.values()) == 16
    suits = "suit,cost,count\nred,1,2\nred,2,2\nblue,1,2\njoker,,2\n"
    assert sum(read(suits).deck.values()) == 8
    assert sum(read(suits + ",,8\n").deck.values()) == 8
    words = read("name\nTOTAL RECALL\nSum\nApple\n", choice="deck")
    assert not words.findings and len(words.deck) == 3


def test_an_empty_number_of_copies_is_one_with_advice(read):
    reading = read(CLEAN + "Idea,3,3,\n")
    assert reading.found == [("advice", "unsure-copies", 5)]
    assert "D5" in reading.told
    assert reading.deck == DECK | {"Idea": 1}


def test_show_lists_what_was_left_out(read, run):
    read(lines(*ORDINARY["capitals"], "Total,,,6"))
    shown = run("show game.yaml").stdout
    assert "row 2  a section's title (BUILDINGS)" in shown
    assert "row 8  a total (Total)" in shown


def _style_far_cells(sheet):
    sheet["A1048576"].font = sheet["XFD3"].font = Font(bold=True)


WORKBOOKS = {
    "formula": repacked(
        workbook([*CELLS, ["All of it", None, None, "=SUM(D2:D4)"]]), b"</f><v", b"</f><v>6</v><x"
    ),
    "formula with no result": workbook([*CELLS, [None, None, None, "=SUM($D$2:$D$4)"]]),
    "merged titles": workbook(
        [["Towers"], [datetime.date(2026, 3, 4)], *CELLS[:3], ["Castles"], CELLS[3]],
        lambda sheet: [sheet.merge_cells(cells) for cells in ("A1:D1", "A6:D6")],
    ),
    "far styles": workbook(CELLS, _style_far_cells),
    "far note": workbook(CELLS, lambda sheet: sheet.cell(900_000, 9, "scribble")),
    "pictures": repacked(workbook(CELLS), more=[("xl/media/image1.png", bytes(25_000_000))]),
}


@pytest.mark.parametrize("name", WORKBOOKS)
def test_an_ordinary_workbook_gives_the_clean_sheets_deck_in_records_too(read, run, name):
    reading = read(WORKBOOKS[name])
    assert not reading.findings, reading.told
    assert reading.deck == DECK
    run("play game.yaml --seats random --save game.jsonl")
    zones = rulekit.resume("game.jsonl").view(0)["zones"]
    labels = sorted(piece["label"] for zone in zones for piece in zone["pieces"])
    assert labels == ["Farm", "Farm", "Farm", "Keep", "Mine", "Mine"]


def _hide(sheet):
    sheet.row_dimensions[5].hidden = True


def _strike(sheet):
    sheet["A5"].font = Font(strike=True)


@pytest.mark.parametrize("mark", [_hide, _strike])
def test_a_hidden_or_struck_row_is_a_piece_with_advice(read, mark):
    sheet = workbook([*CELLS, ["Cut card", 9, 9, 4]], mark)
    reading = read(sheet)
    assert reading.found == [("advice", "unsure-row", 5)]
    assert reading.deck == DECK | {"Cut card": 4}
    assert not read(sheet, "rows: {Cut card: {count: 0}}").findings and reading.deck == DECK

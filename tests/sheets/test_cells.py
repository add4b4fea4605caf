"""What cells hold, and the order that comes of it."""

import pytest
from sheets.samples import CLEAN, DECK, lines


def costing(*costs):
    return lines("name,cost", *(f"c{number},{cost}" for number, cost in enumerate(costs)))


@pytest.mark.parametrize("dash", ["-", "–", "n/a"])
def test_a_dash_among_numbers_is_none(read, dash):
    assert read(costing(dash, 1)).column("cost") == {"c0": None, "c1": 1}


@pytest.mark.parametrize("form", ["{}x", "x{}", "×{}", "{} ×", "{}.0", "{} copies"])
def test_copies_may_be_written_with_a_sign(read, form):
    rows = (f"{name},1,{form.format(copies)}" for name, copies in DECK.items())
    assert read(lines("name,cost,count", *rows)).deck == DECK


def test_copies_may_be_worked_out_but_not_guessed(read):
    sheet = CLEAN.replace("3,2", "3,2 * sets")
    assert read(sheet, more="options: {sets: 2}").deck["Mine"] == 4
    for cell in ("-", "?", "two", "2.5"):
        assert read(CLEAN.replace("3,2", f"3,{cell}")).found == [("error", "bad-cell", 3)]


@pytest.mark.parametrize("stray", ["X", "?", "2*", "free"])
@pytest.mark.parametrize("choice", ["deck where cost <= 1", "worst(deck by [cost, name])"])
def test_a_stray_that_upsets_the_order_is_an_error_which_blank_mends(read, stray, choice):
    reading = read(costing(5, stray, 1), choice=choice)
    assert reading.found == [("error", "mixed-column", 3)]
    assert "B3" in reading.told
    line = reading.told.split("add: ")[1].splitlines()[0]
    assert not read(costing(5, stray, 1), line).findings
    assert reading.moves == ["buy c2"]


def test_a_stray_matters_only_where_a_rule_goes_by_the_order(read):
    assert not read(costing(5, "X", 1), choice="deck where cost = 1").findings
    assert read(costing(1, "X", 5)).found == [("advice", "mixed-column", 3)]
    assert "blank: [X]" in read(costing(1, "X"), more="scoring: {spent: sum(deck.cost)}").told
    assert read(costing(5, "X", 1), "rows: {c1: {cost: 0}}").moves == ["buy c1", "buy c2"]
    assert read(costing(5, "X", 1), "rows: {c1: {count: 0}}").moves == ["buy c2"]


def test_ranks_keep_their_order(read):
    ranks, choice = costing(3, 4, "J", "A", 2), "best(deck by cost)"
    reading = read(ranks, choice=choice)
    assert (reading.found, reading.moves) == ([("advice", "mixed-column", 4)], ["buy c4"])
    assert not read(ranks, "holds: {cost: word}", choice).findings
    assert not read(costing(2, 3, "J", "A"), choice=choice).findings
    assert read(ranks, "holds: {cost: [2, 3, 4, J, A]}", choice).moves == ["buy c3"]


@pytest.mark.parametrize("names", [["Yes", "No", "Maybe"], ["True", "False"], ["none", "VERO"]])
def test_names_stay_as_typed(read, names):
    assert list(read(lines("name,cost", *(f"{name},1" for name in names))).deck) == names


def test_a_rule_may_still_say_yes_for_a_name(read):
    reading = read("name,answer\na,Yes\nb,No\nc,Maybe\n", choice="deck where answer = yes")
    assert (reading.column("answer")["a"], reading.moves) == ("Yes", ["buy a"])


def test_holds_settles_a_type(read):
    sheet = "name,cost,flies,code,text\nImp,01,x,007,Draw 1\nOrc,2,,12,3\n"
    keys = "holds: {cost: number, flies: yes/no, code: word, text: text}"
    reading = read(sheet, keys, 'deck where flies and text = "Draw 1" and code = "007"')
    assert reading.moves == ["buy Imp"]
    attributes = {"name": "Orc", "cost": 2, "flies": False, "code": "12", "text": "3"}
    assert reading.pieces[1]["attributes"] == attributes


def test_an_empty_column_can_be_declared(read):
    sheet, choice = "name,cost\nImp,\n", "deck where cost = none"
    assert "holds: {cost: number}" in read(sheet, choice=choice).told
    assert read(sheet, "holds: {cost: number}", choice).moves == ["buy Imp"]


def test_spellings_and_like_labels_get_advice(read):
    spellings = read("name,suit\nA,Red\nB,red\n", choice="deck")
    assert spellings.found == [("advice", "duplicate-name", 3)]
    alike = "action,left,right\nhop,,x\nhop,x,\n"
    reading = read(alike, choice="deck")
    assert reading.found == [("advice", "unsure-label", 3)]
    assert not read(alike, reading.told.split("such as: ")[1], "deck").findings


@pytest.mark.parametrize(
    ("names", "encoding", "advice"),
    [
        (["Łucznik", "Żołnierz", "Książę"], "cp1250", "Windows-1250"),
        (["Bjørn", "Crème", "Zoë", "Coin £5"], "cp1252", ""),
    ],
)
def test_old_encodings_are_read_rightly(read, names, encoding, advice):
    reading = read(lines("name;cost", *(f"{name};1" for name in names)).encode(encoding))
    assert list(reading.deck) == names
    assert advice in reading.told and bool(advice) == bool(reading.findings)


@pytest.mark.parametrize(
    ("text", "encoding", "severity", "named"),
    [
        ("name;cost\nRytíř;1\nČaroděj;2\nLučištník;3\n", "cp1250", "advice", "Windows-1250"),
        ("name;cost\nŞövalye;1\nKılıç;2\nDağ;3\n", "cp1254", "advice", "Windows-1254"),
        ("name;cost\nРыцарь;1\nВолшебник;2\n", "cp1251", "error", "Windows-1251"),
        ("name;cost\rBär;1\r", "mac_roman", "error", "UTF-8"),
    ],
)
def test_an_unsure_encoding_is_named(read, text, encoding, severity, named):
    reading = read(text.encode(encoding))
    assert [(found[0], found[2]) for found in reading.found] == [(severity, 2)]
    assert named in reading.told


@pytest.mark.parametrize(
    ("name", "encoding", "named"),
    [
        ("Příšera", "cp1250", "Windows-1250"),
        ("Kočka", "cp1250", "Windows-1250"),
        ("Kőműves", "cp1250", "Windows-1250"),
        ("ドラゴン", "cp932", "Shift JIS"),
        ("Größe", "cp850", "a sign inside this word"),
    ],
)
def test_one_foreign_name_among_english_ones_is_noticed(read, name, encoding, named):
    assert named in read(CLEAN.replace("Mine", name).encode(encoding)).told


@pytest.mark.parametrize(
    "name",
    ["Sorcière", "Poème", "Dragões", "Søren", "Più", "Höðr", "Niño ¡Olé!", "“Big” Al’s", "Ève"],
)
def test_one_western_name_is_not(read, name):
    reading = read(CLEAN.replace("Mine", name).encode("cp1252"))
    assert not reading.findings and name in reading.deck


@pytest.mark.parametrize(("cell", "keys"), [("3/2", ""), ("4-3", ""), ("-", 'blank: ["-"]')])
def test_copies_that_may_mean_something_else_get_advice(read, cell, keys):
    sheet = CLEAN.replace("3,2", f"3,{cell}")
    reading = read(sheet, keys)
    assert (reading.found, reading.deck["Mine"]) == ([("advice", "unsure-copies", 3)], 1)
    assert not read(sheet, f"{keys}\n{reading.offered[0]}").findings


@pytest.mark.parametrize("cell", ["2-3", "?"])
def test_bad_copies_are_offered_a_line(read, cell):
    sheet = CLEAN.replace("3,2", f"3,{cell}")
    reading = read(sheet)
    assert reading.found == [("error", "bad-cell", 3)]
    assert not read(sheet, *reading.offered).findings


@pytest.mark.parametrize("limit", [2, 3])
def test_every_line_that_is_offered_for_a_stray_works(read, limit):
    sheet, choice = costing(1, 4, "X", 3), f"deck where cost <= {limit}"
    offered = read(sheet, choice=choice).offered
    assert offered and not any(read(sheet, line, choice).findings for line in offered)


def test_numbers_with_a_unit_are_pointed_at(read):
    assert "digits only in B2" in read(costing("4g", "1g")).told

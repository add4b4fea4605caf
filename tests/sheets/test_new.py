"""`rulekit new --from-sheet`"""

import datetime
import json
from pathlib import Path

import pytest
from sheets.samples import CELLS, CLEAN, FARM, HEADER, KEEP, MINE, lines, with_column, workbook

import rulekit

DAY = datetime.date(2026, 3, 4)
PROTOTYPE = workbook(
    [
        ["Towers and Fields, third draft"],
        [],
        ["Card Name", "Type", "Cost", "VP (end)", "Qty", "Rules text", "Notes", "Changed", "Ratio"],
        ["Farm", "Land", 1, 1, 6, "Gain a coin each turn.", "too cheap?", DAY, 1],
        ["Mine", "Land", 2, 3, 4, "Gain two coins at once.", None, DAY, 1.5],
        ["Tithe", "Event", "X", "-", 3, None, "new", DAY, None],
        ["CASTLES"],
        ["Keep", "Fort", 5, 8, 2, None, None, DAY, 1.6],
        ["Total", None, None, None, "=SUM(E4:E8)"],
    ],
    lambda sheet: sheet.merge_cells("A1:I1"),
    Log=[["Date", "Winner"], [DAY, "P1"]],
)


def cards(game):
    return sum(len(zone["pieces"]) for zone in rulekit.load(game).start().view(0)["zones"])


def test_a_real_workbook_goes_all_the_way_without_an_edit(run, snapshot):
    Path("my cards.xlsx").write_bytes(PROTOTYPE)
    told = run("new towers --from-sheet 'my cards.xlsx'").output
    assert told + Path("towers/game.yaml").read_text() == snapshot
    Path("my cards.xlsx").unlink()
    assert cards("towers") == 15
    assert run("validate towers --strict").output == "Checked 1 game: no faults found.\n"
    assert "Game over" in run("play towers --seats human,easy --seed 1", typed="1\n" * 40).stdout
    found = json.loads(run("simulate towers --games 30 --jobs 1 --format json").stdout)
    assert found["outcomes"]["unfinished"]["count"] == 0


SHEETS = {
    "clean": (CLEAN, 6),
    "one card": ("name\nOnly\n", 1),
    "no numbers": ("Title,Text\nOtter,Swim to any bank.\nLantern,Look at the top card.\n", 2),
    "no names": ("suit,rank\nred,1\nred,2\nblue,1\n", 3),
    "a full row that adds up": ("Suit,Cost,Count\nred,1,1\nred,2,1\nblue,3,2\n", 4),
    "descriptions": (lines(HEADER, "Its name,Gold,Points,How many", FARM, MINE, KEEP), 6),
    "unsure copies": (CLEAN.replace("count", "Duplication"), 6),
    "unsure rows": (lines(HEADER, FARM, MINE, "Castles,,,", KEEP, "Alles,,,6"), 6),
    "the game's own words": ("Card,Deck,Market,Price,Rounds\nA,x,y,1,2\nB,x,z,2,3\n", 2),
    "like headings": (with_column("VP!", 1, 1, 2), 6),
    "signs": ('"a: b",$z,{y},#,yes,"""q"""\n"[one]",1,2,7,no,*\n"#two",2,3,7,yes,&\n', 14),
    "other letters": ("Название;Цена;Количество\nРыцарь;2;3\nМаг;1;1\n", 4),
    "a doubtful cost": (CLEAN.replace("Mine,2", "Mine,2.5"), 6),
    "a workbook": (workbook(CELLS), 6),
}


@pytest.mark.parametrize("name", SHEETS)
def test_any_sheet_gives_a_sound_game(run, name, brief_validation):
    sheet, expected = SHEETS[name]
    file = Path("cards.xlsx" if isinstance(sheet, bytes) else "cards.csv")
    file.write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    run(f"new game --from-sheet {file}")
    assert cards("game") == expected
    assert run("validate game --strict --playouts 3").output == "Checked 1 game: no faults found.\n"


@pytest.mark.parametrize(
    ("file", "content", "status", "told"),
    [
        ("absent.csv", None, 2, "absent.csv"),
        ("cards.pdf", "%PDF", 1, "not a kind of table"),
        ("cards.csv", "", 1, "empty"),
        ("cards.csv", CLEAN.replace("3,2", "3,lots"), 1, "D3"),
        ("cards.xlsx", "text", 1, "workbook"),
    ],
)
def test_a_sheet_that_cannot_be_read_leaves_nothing_behind(run, file, content, status, told):
    if content is not None:
        Path(file).write_text(content)
    assert told in run(f"new game --from-sheet {file}", status=status).stderr
    assert not Path("game").exists()

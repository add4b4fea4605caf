"""`rows`, and the same from an overlay, the command line and Python."""

import json
from pathlib import Path

import pytest
from sheets.samples import CLEAN, DECK, with_column

import rulekit


def pieces(game):
    return game.start().view(0)["zones"][0]["pieces"]


def costs(game):
    return {piece["label"]: piece["attributes"]["cost"] for piece in pieces(game)}


def test_an_overlay_changes_one_cell_and_keeps_the_rest(read):
    read(CLEAN, "rows: {Farm: {cost: 0}, Mine: {vp: 9}}")
    overlay = "rulekit: 1\nextends: game.yaml\npieces: {card: {rows: {Mine: {cost: 6}}}}"
    Path("dear.yaml").write_text(overlay)
    assert costs(rulekit.load("dear.yaml")) == {"Farm": 0, "Mine": 6, "Keep": 5}
    assert pieces(rulekit.load("dear.yaml"))[3]["attributes"]["vp"] == 9
    assert costs(rulekit.load("dear.yaml", options={"Mine.cost": 7}))["Mine"] == 7


@pytest.mark.parametrize(
    "source", ["every: {suit: [C, S], rank: [J, Q]}", "list: [{suit: S, rank: Q}, {suit: C}]"]
)
def test_rows_and_holds_work_without_a_sheet(source):
    Path("game.yaml").write_text(
        "rulekit: 1\nname: Q\nplayers: 1\nzones: {deck: {}}\n"
        "actions: {go: {}}\nturns: ask P1 to go\n"
        f"pieces:\n  card:\n    {source}\n    start: deck\n    holds: {{points: number}}\n"
        "    rows: {S-Q: {points: 13, count: 2}}\nscoring: {points: sum(deck.points)}"
    )
    assert rulekit.load("game.yaml").start().estimate(0) == 26
    assert rulekit.load("game.yaml", options={"S-Q.points": 1}).start().estimate(0) == 2


def test_a_change_keeps_the_order_of_names_and_those_that_rules_use(read):
    sheet = with_column("rarity", "common", "rare", "unique")
    choice = "deck where rarity > common and rarity <= unique"
    assert read(sheet, "rows: {Farm: {rarity: unique}}", choice).moves == [f"buy {n}" for n in DECK]


@pytest.mark.parametrize(
    ("setting", "shown"),
    [
        ("Mine.cost=6", "2 × Mine cost: 6"),
        ("mine.Cost=none", "2 × Mine vp: 3"),
        ("Mine.Qty=5", "5 × Mine"),
        ("'St. Keep.count=4'", "4 × St. Keep"),
    ],
)
def test_set_changes_a_cell(read, run, setting, shown):
    read(CLEAN.replace("count", "Qty").replace("Keep", "St. Keep"))
    assert shown in " ".join(run(f"show game.yaml --set {setting}").stdout.split())


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("Mien.cost=6", "Did you mean Mine?"),
        ("Mine.cots=6", "Did you mean cost?"),
        ("Mine.cost=six", "whole numbers"),
        ("Mine.count=-1", "from 0 up"),
        ("Mine.Type=Fort", "columns: {Type: kind}"),
    ],
)
def test_a_wrong_setting_is_wrong_usage(read, run, setting, told):
    read(with_column("Type", "a", "b", "b"))
    assert told in run(f"show game.yaml --set {setting}", status=2).stderr


@pytest.mark.parametrize(
    "sides",
    ["game.yaml --sweep +2.vp=3..5", "game.yaml++2.vp=3 game.yaml++2.vp=+4 game.yaml++2.vp=5"],
)
def test_compare_plays_each_value_of_a_cell(read, run, sides):
    read(CLEAN.replace("Farm", "+2"), more="scoring: {vp: sum(player.hand.vp)}")
    found = json.loads(run(f"compare {sides} --games 4 --jobs 2 --format json").stdout)
    assert [side["seats"][0]["score"]["mean"] for side in found["sides"]] == [3, 4, 5]


def test_a_record_and_a_test_keep_their_changed_cells(read, run):
    test = 'tests: {cheap: {options: {Keep.cost: 0}, do: play P1 "buy Keep"}}'
    assert not read(CLEAN, more=test).findings
    state = rulekit.load("game.yaml", options={"Keep.cost": 0}).start()
    state.play(0, "buy Keep")
    state.save("game.jsonl")
    assert rulekit.resume("game.jsonl").view(0) == state.view(0)


def test_the_merged_rules_and_a_copied_base_give_the_same_deck(read, run, monkeypatch):
    sheet = with_column("Type", "a", "b", "b").replace("2,3", "X,1.5") + "Total,,,6,\n"
    before = read(sheet, "columns: {Type: kind}\nblank: X\nrows: {Keep: {cost: 1}}").pieces
    Path("merged.yaml").write_text(run("show game.yaml --rules").stdout)
    assert pieces(rulekit.load("merged.yaml")) == before
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    run("new mine --from ../game.yaml")
    assert pieces(rulekit.load("mine")) == before


def test_the_merged_rules_hold_the_cells_that_were_set(read, run):
    read(CLEAN.replace("count", "Qty"), "rows: {Mine: {vp: 0}, mine: {cost: 1}}")
    settings = {"Mine.cost": 6, "keep.Qty": 3}
    flags = " ".join(f"--set {name}={value}" for name, value in settings.items())
    Path("merged.yaml").write_text(run(f"show game.yaml --rules {flags}").stdout)
    changed = rulekit.load("game.yaml", options=settings)
    assert pieces(rulekit.load("merged.yaml")) == pieces(changed)


@pytest.mark.parametrize("label", ["Sword +1", "Fire+Ice", "C++"])
def test_compare_takes_a_label_with_a_plus(read, run, label):
    more = "scoring: {vp: sum(player.hand.vp)}\nvariants: {same: {}}"
    read(CLEAN.replace("Farm", label), more=more)
    sides = f"'game.yaml+{label}.vp=3' 'game.yaml+same+{label}.vp=4'"
    found = json.loads(run(f"compare {sides} --games 2 --jobs 1 --format json").stdout)
    assert [side["seats"][0]["score"]["mean"] for side in found["sides"]] == [3, 4]

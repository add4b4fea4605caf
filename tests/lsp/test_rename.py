import re

import pytest
from lsp.samples import GAME, OVERLAY, SHEET, WITH_SHEET, at, changed
from pygls.exceptions import JsonRpcException


def everywhere(text, old, new):
    return re.sub(rf"\b{old}\b", new, text)


@pytest.mark.parametrize(
    ("marked", "old", "new"),
    [
        ("{ga‸in}", "gain", "доход"),
        ("c‸.rank * 2", "c", "one"),
        ("in re‸ds", "reds", "warm"),
        ("do p‸ay", "pay", "reward"),
        ("si‸ze: {default", "size", "highest"),
        ("start: de‸ck", "deck", "stock"),
        ("after: l‸ay", "lay", "put"),
        ("re‸st:", "[rR]est", "wait"),
    ],
)
def test_every_use_is_renamed(editor, marked, old, new):
    assert editor.type(at(GAME, marked)).rename(new) == {"game.yaml": everywhere(GAME, old, new)}


def test_prose_and_namesakes_are_left(editor):
    expected = everywhere(GAME, "gold", "coins").replace("} coins.", "} gold.")
    assert editor.type(at(GAME, "who.go‸ld")).rename("coins") == {"game.yaml": expected}
    expected = everywhere(GAME, "card", "pick").replace("  pick:\n", "  card:\n")
    expected = expected.replace("Put a pick", "Put a card")
    assert editor.type(at(GAME, "move ca‸rd")).rename("pick") == {"game.yaml": expected}


def test_closed_overlays_are_renamed_too(editor):
    editor.save("game.yaml", GAME)
    editor.save("house/game.yaml", OVERLAY)
    editor.save("unrelated/game.yaml", GAME)
    assert editor.type(at(GAME, "add amo‸unt")).rename("sum_due") == {
        "game.yaml": everywhere(GAME, "amount", "sum_due"),
        "house/game.yaml": everywhere(OVERLAY, "amount", "sum_due"),
    }


def test_rules_in_a_sheet_are_renamed_and_its_prose_is_not(editor):
    sheet = SHEET.replace("Mine", "Mine\u0301").replace("\n", "\r\n")
    editor.save("game.yaml", WITH_SHEET)
    editor.save("cards.csv", sheet)
    assert editor.type(at(WITH_SHEET, "pur‸se: 0")).rename("bank") == {
        "game.yaml": everywhere(WITH_SHEET, "purse", "bank"),
        "cards.csv": everywhere(sheet, "(?<!the )purse", "bank"),
    }


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ("{ga‸in}", "two words", "cannot be a name"),
        ("{ga‸in}", "where", "already has a meaning"),
        ("{ga‸in}", "player", "already has a meaning"),
        ("{ga‸in}", "extra", "A variant has something called extra"),
        ("rou‸nd: 0", "size", "already an option called size"),
        ("rou‸nd: 0", "hearts", "already a value called hearts"),
        ("rou‸nd: 0", "per_player", "With that name"),
        ("in re‸ds", "count", "function called count"),
        ("re‸st:", "LAY", "already an action called lay"),
        ("= hea‸rts", "cups", "players read it"),
        ("where su‸it", "colour", "cannot be renamed"),
        ("pay(play‸er", "me", "part of the language"),
        ("Lit‸tle", "Big", "no name here"),
    ],
)
def test_it_refuses_with_a_reason(editor, marked, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.type(at(GAME, marked)).rename(new)


@pytest.mark.parametrize(
    ("old", "new", "marked", "reason"),
    [
        ("add 1 to round", "add 1 to", "who.go‸ld", "Mend this first"),
        (
            "define:\n  worth(",
            "define:\n  idle(p): p.gold\n  worth(",
            "who.go‸ld",
            "cannot be told",
        ),
        ('"Rest"', '"Rest"\n      refuse P2 "lay deck[1]"', "start: de‸ck", "cannot be told"),
        ("  round: 0", "  round: 0\n  gold: 0", "who.go‸ld", "may also stand for"),
        ("look:", "plugins: [poker-dice]\nlook:", "who.go‸ld", "has a plugin"),
        ('"Rest"', '"{\\"rest\\"}"', "re‸st:", "cannot be told"),
        (
            "riches: player.gold",
            "riches: sum(purses by player[it])",
            "who.go‸ld",
            "without being spelt out",
        ),
    ],
)
def test_it_refuses_where_it_cannot_be_sure(editor, old, new, marked, reason):
    text = changed(GAME, old, new)
    if "purses" in new:
        text = changed(text, "  round: 0", "  round: 0\n  purses: {holds: list of kind}")
        text = changed(text, "rank: 1..size", "rank: 1..size, kind: [gold]")
        text = changed(text, "look:\n  colours: {gold: yellow}\n", "")
    with pytest.raises(JsonRpcException, match=reason):
        editor.type(at(text, marked)).rename("fresh")


def test_a_local_may_not_capture_another_in_silence(editor):
    text = changed(GAME, "do pay(player, gain)", "for n in 1..2: do pay(player, gain + n)")
    with pytest.raises(JsonRpcException, match="would mean something else"):
        editor.type(at(text, "for n‸ in")).rename("gain")


def test_an_installed_base_is_not_edited(editor):
    text = "rulekit: 1\nextends: hearts\nalways:\n  few: count(P1.ha‸nd) < 14\n"
    with pytest.raises(JsonRpcException, match="outside the workspace"):
        editor.type(text).rename("held")


def test_an_unreadable_overlay_stops_it(editor):
    editor.save("game.yaml", GAME)
    editor.save("house/game.yaml", OVERLAY + "stray\nmore: 1\n")
    with pytest.raises(JsonRpcException, match=r"Mend this first: house/game\.yaml"):
        editor.type(at(GAME, "rou‸nd: 0")).rename("lap")


def test_cells_that_read_the_same_stay_the_same(editor):
    sheet = SHEET + "".join(f'{n},3,,"let k = 1\nadd k to purse"\n' for n in ("One", "Two"))
    editor.save("game.yaml", WITH_SHEET)
    editor.save("cards.csv", sheet)
    with pytest.raises(JsonRpcException, match="read differently"):
        editor.type(at(sheet, 'Two,3,,"let k‸'), "cards.csv").rename("m")

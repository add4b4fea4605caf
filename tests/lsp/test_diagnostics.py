import shutil
from pathlib import Path

import openpyxl
import pytest
from lsp.samples import GAME, OVERLAY, SHEET, WITH_SHEET, changed
from lsprotocol import types as lsp

from rulekit.analysis.validation import validate_game

GAMES = Path(__file__).parents[2] / "games"


def test_a_mistake_comes_and_goes_without_saving(editor):
    assert editor.type(GAME).faults() == []
    editor.type(changed(GAME, "suit = hearts", "suit = harts"))
    assert editor.faults() == [("unknown-name", "harts")]
    assert "Did you mean hearts?" in editor.diagnostics()[0].message
    assert editor.type(GAME).faults() == []
    assert not list(editor.folder.iterdir())


@pytest.mark.parametrize("before", ["🂡🂱", "e\u0301e\u0301", "Привет 你好"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_place_is_counted_in_utf_16(editor, before, line_end):
    text = changed(GAME, "🂡 {player}", before + " {plaier}").replace("\n", line_end)
    assert editor.type(text).faults() == [("unknown-name", "plaier")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("extra: size", "extra: sise"),
        ("expect round = 1", "expect rownd = 1"),
        ("options: {size: 4}", "options: {sise: 4}"),
        ("options: {size: 4}", "variants: [poor]"),
        ("  round: 0", "  round: 0\n  spare: 0"),
        ("  table: {}", "  table: {count: 3 - size}"),
        ("  table: {}", "  table: {seen_by: nobody"),
        ("add 1 to round", "add 1 to"),
        ("  table: {}", "  table: {sen_by: nobody}"),
    ],
)
def test_it_finds_what_validate_does(editor, old, new):
    editor.save("game.yaml", text := changed(GAME, old, new))
    expected = validate_game(editor.folder, playouts=0)
    found = editor.type(text).diagnostics()
    assert expected
    assert [(d.code, d.range.start.line + 1) for d in found] == [(d.code, d.line) for d in expected]


def test_a_mistake_in_a_variant_names_it(editor):
    editor.type(changed(GAME, "extra: size", "extra: sise"))
    assert "the variant rich" in editor.diagnostics()[0].message


def test_an_overlay_follows_the_unsaved_base(editor):
    editor.save("game.yaml", GAME)
    assert editor.type(OVERLAY, "house/game.yaml").faults("house/game.yaml") == []
    editor.type(GAME.replace("round", "lap"))
    assert editor.faults("house/game.yaml") == [("unknown-name", "round")]
    editor.close("game.yaml")
    assert editor.faults("house/game.yaml") == []


def test_a_sheet_is_checked_with_the_game_that_names_it(editor):
    editor.save("game.yaml", WITH_SHEET)
    editor.save("cards.csv", SHEET)
    editor.type(changed(SHEET, "{purse}", "{purze}"), "cards.csv")
    assert editor.faults("cards.csv") == [("unknown-name", "purze")]
    editor.close("cards.csv")
    assert editor.faults("cards.csv") == []


def test_a_file_that_appears_on_the_disk_is_noticed(editor):
    assert editor.type(WITH_SHEET).faults()[0] == ("missing-file", "cards.csv")
    editor.save("cards.csv", SHEET)
    event = lsp.FileEvent(editor.uri("cards.csv"), lsp.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    editor.wait_for("checked")
    assert editor.faults() == []


def test_a_mistake_in_a_workbook_is_shown_where_the_game_names_it(editor):
    book = openpyxl.Workbook()
    for row in ("name", "text", "effect"), ("Pit", "Deep", "add 1 to purze"):
        book.active.append(row)
    book.save(editor.folder / "cards.xlsx")
    editor.type(changed(WITH_SHEET, "cards.csv", "cards.xlsx"))
    assert editor.faults() == [("unknown-name", "cards.xlsx")]
    assert "C2" in editor.diagnostics()[0].message


def test_other_files_are_left_alone(editor):
    editor.type("services:\n  web: {image: ‸x\n", "compose.yaml")
    assert (editor.faults("compose.yaml"), editor.offered(), editor.hover()) == ([], [], None)


def test_a_plugin_is_read_and_never_run(editor):
    shutil.copytree(GAMES / "poker-dice", editor.folder / "mine")
    code = editor.text("mine/plugin.py") + f"\nopen({str(editor.folder / 'ran')!r}, 'w')\n"
    editor.save("mine/plugin.py", code)
    text = (
        editor.text("mine/game.yaml")
        .replace("[poker-dice]", "[mine]")
        .replace("plugins: poker-dice", "plugins: mine")
    )
    editor.type(text.replace("poker_strength(", "poker_str‸ength(", 1), "mine/game.yaml")
    assert editor.faults("mine/game.yaml") == [("code-not-allowed", "mine")]
    assert editor.diagnostics("mine/game.yaml")[0].severity == lsp.DiagnosticSeverity.Information
    assert "higher for the better of two hands" in editor.hover()
    assert "poker_hand" in editor.offered()
    assert not (editor.folder / "ran").exists()


def test_a_missing_plugin_is_one_mistake_and_hides_no_other(editor):
    calls = "".join(f"  do magic{n}(secret{n}(round))\n" for n in range(150))
    text = changed(
        GAME, "setup: |\n", f'plugins: [absent]\nsetup: |\n  say "{{oracle(rownd)}}"\n{calls}'
    )
    assert editor.type(text).faults() == [("missing-plugin", "absent"), ("unknown-name", "rownd")]

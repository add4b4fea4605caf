import os
import re
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from bundled import sampled_games
from PIL import Image, ImageChops, ImageStat
from printing.proofs import printed, run, write_deck, write_game

import rulekit
from rulekit.api import describe

CARDS = [
    {"name": "Mill", "text": "Grind.", "count": 2},
    {"name": "Well", "text": "Draw.", "count": 2},
    {"name": "Barn", "text": "Keep.", "art": "barn.png"},
    {"name": "Pond", "text": "Fish."},
]


@sampled_games
def test_a_bundled_game_prints_all_its_pieces_without_a_warning(name):
    result = run(f"{name} --allow-code -o out.pdf")
    assert result.stderr == ""
    game = rulekit.load(name, allow_code=True)
    box = describe(game, game.players[-1])
    rows = re.findall(r"^  [\d–]+ +(.*)", result.stdout, re.MULTILINE)
    counts = [int(n) for row in rows if '"' not in row for n in re.findall(r"\b(\d+) ", row)]
    assert sorted(counts) == sorted(piece["count"] for piece in box["pieces"] if piece["count"])
    assert sum('"' in row for row in rows) == len(box["boards"])
    assert len(pypdfium2.PdfDocument("out.pdf")) > int(re.search(r"from (\d+)", result.stdout)[1])


def names_here():
    return sorted(path.name for path in Path().iterdir())


def write_version(name, cards, barn="red", **keys):
    write_deck(cards, name, **keys)
    Image.new("RGB", (4, 4), barn).save(f"{name}/barn.png")


def test_only_changed_cards_and_added_copies_are_printed():
    write_version("old", CARDS)
    mill, well, barn, _ = CARDS
    cards = [{"name": "Forge"}, barn, well | {"count": 3}, mill | {"text": "Grind twice."}]
    write_version("game", cards, pieces={"coin": {"start": "deck"}})
    result, (front, back) = printed("game --changed-since old")
    names = re.findall("Forge|Barn|Well|Mill|Pond", front.text)
    assert (names, back.text.count("card")) == (["Forge", "Well", "Mill", "Mill"], 4)
    assert "Take out of the old prototype: 2 × Mill, 1 × Pond." in result.stdout
    assert "not printed: coin." in result.stdout


def test_a_repainted_picture_changes_its_card():
    write_version("old", CARDS)
    write_version("game", CARDS, barn="blue")
    assert "New or different: 1 × Barn." in printed("game --changed-since old")[0].stdout


def test_a_set_cell_is_a_change_from_the_same_game():
    result, _ = printed("deck-builder --set Ferry.cost=8 --changed-since deck-builder")
    assert re.search(r"New or different: \d+ × Ferry\.\n", result.stdout)


def test_with_no_change_nothing_is_written():
    write_version("old", CARDS)
    write_version("game", CARDS[::-1], about="Another order, and other words.")
    assert "No card is new or different" in run("game --changed-since old -o out.pdf").stdout
    assert not Path("out.pdf").exists()


def test_pictures_and_sheets_show_what_the_pdf_does():
    write_version("game", [CARDS[0] | {"count": 69}, CARDS[2] | {"count": 2}])
    run("game --format png -o deep/out")
    pictures = {path.stem: Image.open(path).convert("RGB") for path in Path("deep/out").iterdir()}
    assert sorted(pictures) == ["back-card", "card-barn", "card-mill", "sheet-1", "sheet-2"]
    assert pictures["card-barn"].size == (744, 1039)
    assert pictures["sheet-1"].size == pictures["sheet-2"].size == (4090, 3997)

    def nearest(picture):
        known = {"mill": pictures["card-mill"], "barn": pictures["card-barn"]}
        known["nothing"] = Image.new("RGB", (9, 9), "white")
        small = picture.resize((63, 88))
        apart = {
            name: ImageStat.Stat(ImageChops.difference(small, each.resize((63, 88)))).mean[0]
            for name, each in known.items()
        }
        return [name for name in apart if apart[name] < 3]

    def slot(sheet, column, row):
        return pictures[sheet].crop((column * 409, row * 571, (column + 1) * 409, (row + 1) * 571))

    slots = ("sheet-1", 8, 6), ("sheet-1", 9, 6), ("sheet-2", 0, 0), ("sheet-2", 1, 0)
    assert [nearest(slot(*at)) for at in slots] == [["mill"], ["barn"], ["barn"], ["nothing"]]
    run("game -o out.pdf")
    page = pypdfium2.PdfDocument("out.pdf")[0].render(scale=10 * 25.4 / 72).to_pil().convert("RGB")
    assert nearest(page.crop((105, 165, 735, 1045))) == ["mill"]


def test_file_names_are_safe_and_all_different():
    names = ["../../up", "a/b", "A:B", "con", "???", "Ёж", "long" * 20]
    write_deck([{"name": name, "rear": name[0]} for name in names], spec={"back": ["rear"]})
    run("game --format png --size 20x28 -o out")
    assert names_here() == ["game", "out"]
    assert {path.stem for path in Path("out").glob("[cs]*")} == {
        *("card-up", "card-a-b", "card-a-b-2", "card-con", "card", "card-ёж"),
        *(f"card-{'long' * 20}"[:50], "sheet-1", "sheet-1-backs"),
    }


def test_other_files_in_the_folder_are_left_and_the_games_own_are_never_replaced():
    write_deck([{"name": "Mill", "art": "card-mill.png"}])
    Path("out").mkdir()
    for folder, name in (("game", "card-mill.png"), ("out", "mine.png")):
        Image.new("RGB", (4, 4)).save(Path(folder, name))
    assert "left as they are: mine.png" in run("game --format png --size 20x28 -o out").stdout
    assert "one of the game's own pictures" in run("game --format png -o game", status=2).stderr
    assert [Image.open(path).size for path in ("game/card-mill.png", "out/mine.png")] == [
        (4, 4)
    ] * 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("game", "Missing option '-o'"),
        ("game -o out.pdf --size poker", "such as 63x88 (mm) or 2.5x3.5in"),
        ("game -o out.pdf --size 2.5x3.5", "For inches, write"),
        ("game -o out.pdf --size 0x88", "too small"),
        ("game -o out.pdf --size 250x250", "a page has room for 196 by 283 mm"),
        ("game -o out.pdf --paper a3", "'a3' is not one of"),
        ("game -o out.pdf --players 5", "Trial is for 2 players, not 5"),
        ("game -o out.pdf --changed-since nowhere", 'no game called "nowhere"'),
        ("game -o game", "game is a folder"),
        ("game -o game/game.yaml", "would be replaced by a PDF"),
        ("game -o out.png", "add --format png"),
        ("game -o nowhere/out.pdf", "There is no folder nowhere"),
        ("game -o game/game.yaml --format png", "names a folder"),
        ("game -o out --format png", "no pieces and no boards"),
    ],
)
def test_a_slip_gets_a_plain_answer(words, said):
    write_game()
    assert said in run(words, status=2).stderr
    assert names_here() == ["game"]


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_deck([{"name": "Mill"}])
    Path("out.pdf").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "out.pdf: No space left on device" in run("game -o out.pdf", status=1).stderr
    assert (names_here(), Path("out.pdf").read_text()) == (["game", "out.pdf"], "old")


def test_the_same_game_gives_the_same_file():
    write_deck([{"name": "Mill"}], pieces={"coin": {"start": "deck"}})
    for name in ("a.pdf", "b.pdf"):
        run(f"game -o {name}")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_the_list_of_commands_loads_no_typesetter():
    code = "import sys, rulekit.cli.print; print({'typst', 'fontTools', 'PIL'} & set(sys.modules))"
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert found.stdout == "set()\n"

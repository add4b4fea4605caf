from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from printing.proofs import around, printed, sides, write_deck

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}</svg>'


def write_font(path):
    """Has three signs of Devanagari, each a bar."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for point in ((100, 700), (400, 700), (400, 0)):
        pen.lineTo(point)
    pen.closePath()
    names, bar = [".notdef", "ka", "i", "ma"], pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord("क"): "ka", ord("ि"): "i", ord("म"): "ma"})
    builder.setupGlyf(dict.fromkeys(names, bar))
    widths = {".notdef": 500, "ka": 1000, "i": 500, "ma": 700}
    builder.setupHorizontalMetrics({name: (width, 100) for name, width in widths.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    builder.setupOS2(sCapHeight=700)
    builder.setupPost()
    builder.save(path)


def test_latin_greek_cyrillic_suits_and_chessmen_need_no_font():
    words = ["Żółć", "Straße", "Việt", "Δράκος", "Ёжик", "Їжак", "♠♥♦♣", "♔♕♖♚♞♟", "office"]
    write_deck([{"name": word, "text": word} for word in words])
    result, (page, *_) = printed()
    assert result.stderr == ""
    assert [page.text.count(word) for word in words] == [2] * len(words)


def test_hebrew_runs_from_right_to_left_with_its_full_stop():
    write_deck([{"name": "Peace", "text": "אב גד!"}])
    page = printed()[1][0]
    assert sorted("אבגד!", key=page.centre) == list("!דגבא")


def test_a_missing_letter_is_named_with_its_card():
    write_deck([{"name": "Plain"}, {"name": "Fire", "text": "火"}, {"name": "Ash", "text": "火"}])
    result, _ = printed()
    assert 'no font has 火 (U+706B), on the card "Fire" and the card "Ash".' in result.stderr
    assert "look: {font:" in result.stderr


def test_a_games_own_font_is_used_and_shaped():
    write_deck([{"name": "Latin", "text": "किम"}], look={"font": "bars.ttf"})
    write_font("game/bars.ttf")
    result, (page, *_) = printed()
    assert result.stderr == ""
    bars = [letter for letter in page.letters if "Bars" in letter["fontname"]]
    # The short vowel is typed after its consonant, and drawn before it.
    assert [round(letter["width"] / letter["size"], 1) for letter in bars] == [0.5, 1.0, 0.7]
    assert "DejaVu" in page.find("Latin")[0][0]["fontname"]


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("gone.ttf", "is not in the game's folder"),
        ("junk.ttf", "is no TTF, OTF or TTC font"),
        ("../outside.ttf", "leads outside the game's folder"),
    ],
)
def test_a_font_that_cannot_be_used_is_named(name, why):
    write_deck([{"name": "Ka", "text": "क"}], look={"font": name})
    write_font("outside.ttf")
    Path("game/junk.ttf").write_bytes(Path("outside.ttf").read_bytes()[:200])
    stderr = printed()[0].stderr
    assert f'the font "{name}" {why}' in stderr
    assert "U+0915" in stderr


def test_pictures_keep_their_shape_and_no_more_dots_than_a_printer_shows():
    write_deck([{"name": name, "art": name} for name in ("small.png", "huge.jpg", "sign.svg")])
    Image.new("RGB", (40, 20), "red").save("game/small.png")
    Image.new("RGB", (3000, 2000), "blue").save("game/huge.jpg")
    text = 'viewBox="0 0 90 20"><text y="15" font-family="Unheard">Exit</text>'
    Path("game/sign.svg").write_text(SVG.format(text))
    result, (page, *_) = printed()
    assert result.stderr == ""
    small, huge = map(sides, page.images)
    assert (small[0] / small[1], huge[0] / huge[1]) == pytest.approx((2, 1.5), abs=0.01)
    assert page.pixels[0] == (40, 20)
    assert 300 <= page.pixels[1][0] / huge[0] * 25.4 < 600
    assert "Exit" in page.text


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("gone.png", "is not in the game's folder"),
        ("../outside.png", "leads outside"),
        ("link.png", "leads outside"),
        ("half.jpg", "cannot be drawn"),
        ("flat.svg", "cannot be drawn"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_named_on_the_page_and_in_a_warning(name, why):
    write_deck([{"name": "Mill", "art": name}])
    Image.new("RGB", (9, 9)).save("outside.png")
    Path("game/link.png").symlink_to(Path("outside.png").resolve())
    Image.effect_noise((200, 200), 50).save("whole.jpg")
    Path("game/half.jpg").write_bytes(Path("whole.jpg").read_bytes()[:4000])
    Path("game/flat.svg").write_text(SVG.format('width="0" height="0">'))
    result, (page, *_) = printed()
    assert f'the picture "{name}" {why}' in result.stderr
    assert 'It is on the card "Mill".' in result.stderr
    assert (page.images, page.text.count(name)) == ([], 1)


def test_a_drawing_takes_in_no_other_file():
    write_deck([{"name": "Mill", "art": "frame.svg"}])
    Image.new("RGB", (9, 9)).save("outside.png")
    inner = f'<image width="9" height="9" href="{Path("outside.png").resolve()}"/>'
    Path("game/frame.svg").write_text(SVG.format(f'viewBox="0 0 9 9">{inner}'))
    result, (page, *_) = printed()
    assert page.images == []
    assert 'the picture "frame.svg" has a script or refers outside itself' in result.stderr


RULES = f"""\
# How to grind
Take **{{sacks}}** sacks. See [the site](https://example.org/mill). <b>#pagebreak()</b>

![A mill](mill.png)

![Lost](lost.png)

| Grain | Worth |
|---|---|
| rye | 17 |

3. Turn the wheel.
   - {"long" * 60}

## By night (with night)
Light a lamp.
"""


def test_the_rules_are_printed_for_the_variants_in_play():
    options = {"sacks": {"default": 41, "from": "1..50"}}
    write_deck([{"name": "Rye"}], options=options, variants={"night": {"about": "Dark."}})
    Path("game/rules.md").write_text(RULES)
    Image.new("RGB", (30, 20)).save("game/mill.png")
    result, (_, _, page, _) = printed()
    for part in ("How to grind", "Take 41 sacks", "(https://example.org/mill)", "rye17", "3.Turn"):
        assert part in page.text
    assert "<b>#pagebreak()</b>" in page.text
    assert (len(page.images), page.links) == (1, ["https://example.org/mill"])
    assert around(page.letters)[2] < 190
    assert "lamp" not in page.text
    assert 'rules.md:6:9: warning[missing-file]: the picture "lost.png"' in result.stderr
    assert "Light a lamp." in printed("game --variant night")[1][2].text

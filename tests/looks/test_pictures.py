"""Which pictures are read, what is kept of an SVG, and what `validate` says."""

import os
from xml.etree import ElementTree

import pytest
from docs.manual import ROOT
from looks.making import CARDS, FACE, faults, image, load, put, svg, write

import rulekit
from rulekit.model import limits
from rulekit.presentation.folder import Folder, Unusable
from rulekit.presentation.pictures import built_in

SQUARE = '<rect width="9" height="9"/>'


def kept(tmp_path, data):
    put(tmp_path / "a.svg", data)
    return Folder((tmp_path,)).demand("a.svg")


def test_each_built_in_picture_stands_alone_and_is_in_the_manual():
    page = (ROOT / "docs/reference/looks.md").read_text(encoding="utf-8")
    assert {f"{kind}-{n}" for kind in ("fingers", "pips") for n in range(1, 11)} < set(built_in())
    for name in built_in():
        data = Folder().demand(name, "#123456").data
        assert len(ElementTree.fromstring(data)) > 0
        assert b"href" not in data and b"currentColor" not in data
        assert name.partition("-")[0] in page


@pytest.mark.parametrize(
    ("data", "media_type"),
    [(image(), "image/png"), (image("JPEG"), "image/jpeg"), (svg(SQUARE), "image/svg+xml")],
    ids=["png", "jpeg", "svg"],
)
def test_a_picture_goes_by_its_bytes(tmp_path, data, media_type):
    put(tmp_path / "art/fire.png", data)
    assert Folder.of(load(tmp_path, CARDS, FACE)).picture("art/fire.png").media_type == media_type
    assert faults(tmp_path) == []


@pytest.mark.parametrize(
    "inside",
    [
        "<script>elsewhere()</script>",
        '<g onload="elsewhere()"/>',
        '<a href="elsewhere.html"><circle r="1"/></a>',
        '<image href="elsewhere.png"/>',
        '<image xlink:href="data:image/svg+xml;base64,elsewhere"/>',
        '<use xlink:href="elsewhere.svg#a"/>',
        '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">elsewhere</p></foreignObject>',
        '<filter><feImage href="elsewhere.png"/></filter>',
        '<style>@import "elsewhere.css"; g { fill: red }</style>',
        "<style>g { fill: URL( 'elsewhere.svg#a' ) }</style>",
        "<style>g { fill: u\\72l(elsewhere.svg) }</style>",
        "<style>g { fill: ur<g/>l(elsewhere.svg) }</style>",
        '<g style="cursor: image-set(&quot;elsewhere.png&quot; 1x)"/>',
        '<g fill="url(elsewhere.svg#a)"/>',
    ],
)
def test_an_svg_loses_whatever_runs_or_fetches(tmp_path, inside):
    picture = kept(tmp_path, svg(SQUARE + inside))
    assert b"elsewhere" not in picture.data and picture.disarmed
    assert ElementTree.fromstring(picture.data)[0].get("width") == "9"


def test_an_svg_keeps_its_drawing(tmp_path):
    inside = (
        '<style>.a { fill: url("#sky") }</style><linearGradient id="sky"/><path id="p" d="M0 0"/>'
        '<use href="#p"/><text>One <tspan>&lt;two&gt;</tspan> three</text>'
        '<set attributeName="href" to="elsewhere.png"/>'
    )
    picture = kept(tmp_path, svg(inside, 'width="20px" height="10"'))
    root = ElementTree.fromstring(picture.data)
    assert root.get("viewBox") == "0 0 20 10" and not picture.disarmed
    assert [part.tag.partition("}")[2] for part in root] == [
        *("style", "linearGradient", "path", "use", "text")
    ]
    assert "".join(root[-1].itertext()) == "One <two> three"
    assert 'url("#sky")' in root[0].text


MULTIPLIED = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 9 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"<html><p>A page</p></html>", "is no PNG, JPEG or SVG"),
        (b"GIF89a", "is no PNG, JPEG or well-formed SVG"),
        (image()[:45], "is a damaged PNG file"),
        (b'<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "declares XML entities"),
        (svg(MULTIPLIED), "has more than 200,000 shapes"),
        (svg('<g id="a"><use href="#a"/></g>'), "more than 100 deep"),
        (svg("<g>" * 2000 + "</g>" * 2000), "more than 100 deep"),
        (b" " * (limits.PICTURE_BYTES + 1), "is larger than 5,000,000 bytes"),
    ],
    ids=range(8),
)
def test_a_bad_picture_is_named_and_the_game_still_plays(tmp_path, data, why):
    put(write(tmp_path, CARDS, FACE) / "art/fire.png", data)
    (fault,) = faults(tmp_path)
    assert fault.message.startswith('the picture "art/fire.png"') and why in fault.message
    assert fault.severity == "warning"
    assert Folder.of(rulekit.load(tmp_path)).picture("art/fire.png") is None


def test_the_limits_on_pixels_and_on_all_pictures_together(tmp_path, monkeypatch):
    for name, size in (("a", 4), ("b", 4), ("c", 4), ("huge", 40)):
        put(tmp_path / f"{name}.png", image(size=(size, size)))

    def refused(*names):
        found = Folder((tmp_path,)).gather(f"{name}.png" for name in names)
        return [name for name, picture in found if isinstance(picture, Unusable)]

    monkeypatch.setattr(limits, "PICTURE_PIXELS", 100)
    assert refused("a", "huge") == ["huge.png"]
    monkeypatch.setattr(limits, "PICTURES", 2)
    assert refused("a", "b", "c") == ["c.png"]
    monkeypatch.setattr(limits, "ALL_PICTURES_BYTES", len(image()))
    assert refused("a", "b") == ["b.png"]


def test_a_missing_picture_is_named_and_never_stops_a_record(tmp_path):
    folder = write(tmp_path / "game", CARDS, FACE)
    put(folder / "art/Fire.png", image())
    (fault,) = faults(folder)
    assert (fault.code, fault.help) == ("missing-file", "Did you mean art/Fire.png?")
    state = rulekit.load(folder).start(seed=1)
    state.play(0, "play Fire")
    state.save(tmp_path / "match.jsonl")
    resumed = rulekit.resume(tmp_path / "match.jsonl")
    assert resumed.move_count == 1 and Folder.of(resumed.game).paths == ()


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_nothing_outside_the_folder_is_read(tmp_path):
    outside, home = put(tmp_path / "private.png", image()), tmp_path / "game"
    put(home / "own.png", image())
    (home / "out.png").symlink_to(outside)
    (home / "up").symlink_to(tmp_path)
    (home / "in.png").symlink_to(home / "own.png")
    os.mkfifo(home / "pipe.png")
    folder = Folder((home,))
    for name in ("../private.png", "../none.png", str(outside), "out.png", "up/private.png"):
        with pytest.raises(Unusable, match="leads outside"):
            folder.demand(name)
    assert folder.picture("in.png") and not folder.picture("pipe.png")
    assert not folder.picture("a\0.png")


def test_an_overlays_picture_comes_before_its_bases(tmp_path):
    base = write(tmp_path / "base", CARDS, FACE)
    put(base / "art/fire.png", image(colour="red"))
    write(tmp_path, head="extends: base/game.yaml")
    folder = Folder.of(rulekit.load(tmp_path))
    assert folder.picture("art/fire.png").data == image(colour="red")
    put(tmp_path / "art/fire.png", image(colour="blue"))
    assert folder.picture("art/fire.png").data == image(colour="blue")


def test_the_record_of_an_installed_game_finds_its_folder(tmp_path):
    rulekit.load("pig").start(seed=1).save(tmp_path / "match.jsonl")
    resumed = rulekit.resume(tmp_path / "match.jsonl").game
    assert [path.name for path in Folder.of(resumed).paths] == ["pig"]


def test_what_older_files_could_hold_gets_only_advice(tmp_path):
    write(tmp_path, CARDS, "look: {symbols: {Fire: gone.png}, colours: {Ice: bleu}}")
    found = [(fault.severity, fault.code) for fault in faults(tmp_path)]
    assert found == [("advice", "missing-file"), ("advice", "no-effect")]

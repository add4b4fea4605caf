import math
import re
from collections import Counter

import pytest
from printing.proofs import middle, printed, sides, write_game

ZONES = {"box": {}, "bag": {"seen_by": "nobody"}}


def squares(page):
    """How many there are of each side, of those that a piece or a cell may have."""
    sizes = (sides(shape) for shape in page.shapes)
    return Counter(round(w, 1) for w, h in sizes if abs(w - h) < 0.02 and 10 < w < 100)


def write_board(board, pieces, setup, **keys):
    pieces = {name: {"start": "box"} | spec for name, spec in pieces.items()}
    write_game(boards={"land": board}, zones=ZONES, pieces=pieces, setup=setup, **keys)


def test_tokens_fit_the_cells_also_when_a_board_shrinks_to_save_a_page():
    for side, is_shrunk in ((4, False), (8, True)):
        write_board({"grid": f"{side}x{side}"}, {"pebble": {"count": 7}}, "move top(box) to a1")
        _, (pieces, board, *_) = printed()
        ((cell, cells),) = squares(board).items()
        token = max(squares(pieces))
        assert (cells, squares(pieces)[token]) == (side * side, 7)
        assert 0.75 * cell < token < cell
        assert (cell < 24) == is_shrunk


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_large_board_is_tiled_with_marks_that_meet(paper):
    look = {"faces": {"land": {"title": "({name})"}}}
    write_game(boards={"land": {"grid": "15x17"}}, look=look)
    result, pages = printed(f"game --paper {paper}")
    parts = [page for page in pages if re.search(r"part \d of 4", page.text)]
    assert len(parts) == 4
    names = {f"({column}{row})" for column in "abcdefghijklmno" for row in range(1, 18)}
    assert {name for page in parts for name in re.findall(r"\(\w+\)", page.text)} == names
    assert [re.findall(r"Glue part (\d)", page.text) for page in parts] == [
        ["2", "3"],
        ["4"],
        ["4"],
        [],
    ]

    def marks(page):
        found = [middle(s) for s in page.shapes if sides(s) == pytest.approx((3, 3), abs=0.02)]
        assert all(10 <= x <= page.size[0] - 10 and 10 <= y <= page.size[1] - 10 for x, y in found)
        return found

    # Laid so that a cell on the seam is whole, the first two parts have two marks in common.
    shared = min(name for name in names if name in parts[0].text and name in parts[1].text)
    (x, y), (other_x, other_y) = (page.centre(shared) for page in parts[:2])
    moved = [(a + x - other_x, b + y - other_y) for a, b in marks(parts[1])]
    assert sum(math.dist(one, other) < 0.05 for one in marks(parts[0]) for other in moved) == 2
    assert "on one side" in result.stdout


def test_a_board_is_never_on_the_back_of_anything():
    pieces = {"card": {"every": {"number": "1..3"}, "start": "bag"}}
    write_board({"grid": "18x7"}, pieces, "shuffle bag")
    result, pages = printed()
    assert ["part" in page.text for page in pages[:6]] == [False, False, True, False, True, False]
    assert all("blank" in page.text and not squares(page) for page in (pages[3], pages[5]))
    assert "on both sides, turning on the long edge" in result.stdout


def test_each_player_gets_a_board_of_their_own():
    write_game(players="2-3", boards={"mat": {"grid": "3x2", "per_player": True}})
    _, pages = printed()
    assert [re.search(r"mat of (P\d)", page.text)[1] for page in pages[:3]] == ["P1", "P2", "P3"]
    assert all(squares(page) == {24: 6} for page in pages[:3])


def test_huts_and_roads_fit_the_corners_and_edges_of_hexes():
    pieces = {name: {"per_player": True, "count": 2} for name in ("hut", "road")}
    setup = "move first(every(hut)) to first(corners(land))\n"
    setup += "move first(every(road)) to first(edges(land))"
    write_board({"hexes": 2, "with": ["edges", "corners"]}, pieces, setup)
    _, (sheet, board, *_) = printed()
    hexes = [
        s for s in map(sides, board.shapes) if s[1] / (s[0] or 1) == pytest.approx(1.155, 0.01)
    ]
    bars = {s for s in map(sides, sheet.shapes) if 2 * s[1] < s[0] < 40}
    edge, hut = hexes[0][1] / 2, max(squares(sheet))
    assert (len(hexes), squares(sheet)[hut]) == (7, 4)
    assert bars
    assert all(edge / 2 < length < edge - hut / 2 for length, _ in bars)


def test_a_link_has_a_slot_for_each_step_of_its_length():
    links = [
        {"from": "Ayr", "to": "Bath", "length": 3},
        {"from": "Bath", "to": "Cork", "length": 1},
    ]
    points = [{"name": name, "x": x, "y": 0} for name, x in (("Ayr", 0), ("Bath", 2), ("Cork", 3))]
    setup = "move top(box) to first(edges(land))"
    write_board({"links": links, "points": points}, {"train": {"count": 4}}, setup)
    _, (sheet, board, *_) = printed()
    assert sorted(["Cork", "Ayr", "Bath"], key=board.centre) == ["Ayr", "Bath", "Cork"]
    train, slots = (
        [w for w, h in map(sides, p.shapes) if abs(h - 6) < 0.01] for p in (sheet, board)
    )
    assert len(slots) == 4
    assert min(slots) >= max(train) - 0.1


def test_a_track_winds_and_has_room_for_whole_cards():
    write_board({"track": "56..59"}, {"card": {"every": {"rank": ["A"]}}}, "move box to land[56]")
    _, (_, _, board, *_) = printed("game --size 50x70")
    slots = [s for s in board.shapes if sorted(sides(s)) == pytest.approx([50, 70], abs=0.02)]
    assert len(slots) == 4
    centres = [board.centre(str(number)) for number in range(56, 60)]
    assert all(math.dist(centres[n], centres[n + 1]) < 85 for n in range(3))


@pytest.mark.parametrize(("kind", "is_card"), [("marker", False), ("card", True)])
def test_what_goes_on_a_cell_is_a_tile_unless_it_is_called_a_card(kind, is_card):
    pieces = {kind: {"every": {"number": [71, 72]}, "back": ["number"], "start": "bag"}}
    write_board({"grid": "2x2"}, pieces, "move top(bag) to a1")
    _, (front, back, board, *_) = printed()
    assert bool(front.cuts()[0]) == is_card
    cells = [
        s
        for s in map(sides, board.shapes)
        if s == pytest.approx((75, 100) if is_card else (24, 24), abs=0.02)
    ]
    assert len(cells) == 4
    if not is_card:
        (x, y), behind = front.centre("72"), back.centre("72")
        assert behind == pytest.approx((210 - x, y), abs=0.1)


def test_a_shaped_tile_covers_its_cells():
    pieces = {"patch": {"list": [{"name": "Ell", "shape": "X./X./XX"}], "label": "{name}"}}
    write_board({"grid": "4x4"}, pieces, "move top(box) to a1")
    _, (sheet, board, *_) = printed()
    (cell,) = squares(board)
    assert squares(sheet) == {cell: 4}
    assert sum(max(sides(line)) for line in sheet.lines) == pytest.approx(10 * cell, abs=0.1)
    assert "Ell" in sheet.text


def test_a_token_that_changes_sides_has_a_player_on_each():
    variables = {"per_piece": {"side": {"holds": "player"}}}
    setup, look = "set top(box).side = P1", {"symbols": {"P1": "X", "P2": "Q"}}
    write_board({"grid": "2x2"}, {"disc": {"count": 3}}, setup, variables=variables, look=look)
    _, (front, back, *_) = printed()
    assert [(page.text.count("X"), page.text.count("Q")) for page in (front, back)] == [
        (3, 0),
        (0, 3),
    ]


@pytest.mark.parametrize(("count", "each"), [(2, 3), (4, 2), (6, 1), (10, 1), (25, 1)])
def test_every_side_of_a_die_is_as_likely(count, each):
    faces = [f"Z{letter}" for letter in "abcdefghijklmnopqrstuvwxy"[:count]]
    write_game(zones=ZONES, pieces={"die": {"sides": faces, "count": 2, "start": "box"}})
    sheet = printed()[1][0]
    assert [sheet.text.count(face) for face in faces] == [2 * each] * count


def test_rules_that_fail_in_play_still_print():
    write_board({"grid": "2x2"}, {"pebble": {}}, "move top(box) to a1\nlet n = 1 / count(box)")
    assert squares(printed()[1][1]) == {24: 4}

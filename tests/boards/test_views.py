"""What screens, records and plugins get of a board."""

import json
from itertools import combinations
from math import dist

import pytest

import rulekit
from rulekit.api import describe, merged_rules, program_for
from rulekit.engine import driver
from rulekit.engine.chance import ReplayedChance
from rulekit.plugins.handles import Lease, Place, Player

MAP = "{links: routes.csv, points: cities.csv, holds: {colours: list of words}}"
SHEETS = {
    "routes": 'From,To,Length,Colours\nNew York,Montréal,3,"red, blue"\nBoston,New York,2,\n',
    "cities": "Name,X,Y,Port\nNew York,-74.0,40.7,yes\nMontréal,-73.6,45.5,\nBoston,-71,42.4,yes\n",
}


def drawn(path):
    (board,) = rulekit.load(path).start().view(0)["boards"]
    assert json.loads(json.dumps(board)) == board
    return board


@pytest.mark.parametrize("shape", ["grid: 3x2", "hexes: 2", "hexes: 3x2"])
def test_edges_and_corners_lie_on_the_outlines_of_their_cells(write, shape):
    board = drawn(write(f"{{{shape}, with: [edges, corners]}}"))
    outlines = {cell["id"]: cell["outline"] for cell in board["cells"]}
    for edge in board["edges"]:
        assert all(end in outlines[cell] for cell in edge["cells"] for end in edge["ends"])
    for corner in board["corners"]:
        assert all([corner["x"], corner["y"]] in outlines[cell] for cell in corner["cells"])
    xs, ys = zip(*(point for outline in outlines.values() for point in outline), strict=True)
    assert (min(xs), min(ys), max(xs), max(ys)) == (0, 0, board["width"], board["height"])


def test_a1_is_at_the_bottom_left_and_an_edge_goes_by_its_first_cell(write):
    board = drawn(write("{grid: 1x2, with: edges}"))
    assert board["cells"][0]["outline"] == [[1, 1], [1, 2], [0, 2], [0, 1]]
    names = [edge["id"] for edge in board["edges"]]
    assert names == ["a1-n", "a1-e", "a1-s", "a1-w", "a2-n", "a2-e", "a2-w"]


@pytest.mark.parametrize("legend", ["", "\n    legend: {x: {}}"])
def test_the_top_row_of_a_map_may_be_indented(write, legend):
    hexagon = drawn(write("{hexes: 2}"))
    assert (
        drawn(write("\n    hexes: yes\n    map: |\n       . .\n      . . .\n       . ." + legend))
        == hexagon
    )


def test_lines_are_drawn(write):
    board = drawn(write("{lines: [[a1, c1], [a1, a2]]}"))
    assert board["lines"] == [[[0.5, 1.5], [2.5, 1.5]], [[0.5, 1.5], [0.5, 0.5]]]


def test_a_map_from_sheets(write):
    board = drawn(write(MAP, **SHEETS))
    york, montreal, boston = board["cells"]
    assert montreal["y"] < boston["y"] < york["y"]
    assert york["x"] < montreal["x"] < boston["x"]
    assert york["attributes"] == {"name": "New York", "port": True}
    assert [(edge["id"], edge["attributes"]) for edge in board["edges"]] == [
        ("New York-Montréal", {"length": 3, "colours": ["red", "blue"]}),
        ("Boston-New York", {"length": 2}),
    ]


def test_a_map_is_kept_in_records_and_in_the_merged_rules(write, tmp_path):
    game = rulekit.load(write(MAP, **SHEETS))
    state = game.start(seed=1)
    state.play(0, "put montreal-new york")
    state.save("saved.jsonl")
    (tmp_path / "merged.yaml").write_text(merged_rules(game), encoding="utf-8")
    assert drawn("merged.yaml") == drawn("game.yaml")
    (tmp_path / "routes.csv").unlink()
    assert rulekit.resume("saved.jsonl").view(0) == state.view(0)


def test_a_piece_names_points(write):
    tickets = "ticket: {table: tickets.csv, holds: {a: place, b: place}, start: deck}"
    choice = "cells(edge_between(top(deck).a, top(deck).b))"
    game = rulekit.load(write(MAP, choice, tickets, tickets="A,B\nBoston,New York\n", **SHEETS))
    assert list(map(str, game.start().moves(0))) == ["put New York", "put Boston"]
    (row,) = describe(game)["pieces"][1]["rows"]
    assert row["label"] == "Boston-New York"
    assert row["attributes"] == {"a": "Boston", "b": "New York"}


def test_a_graph_without_positions_is_spread_out(write):
    links = [[f"p{n}", f"p{n + step}"] for n in range(16) for step in (1, 4)]
    links = [pair for pair in links if int(pair[1][1:]) < 16 and pair[1] not in ("p4", "p8", "p12")]
    board = drawn(write(json.dumps({"links": [*links, ["x", "y"], ["x", "y"]]})))
    points = [(cell["x"], cell["y"]) for cell in board["cells"]]
    assert min(dist(*pair) for pair in combinations(points, 2)) > 0.9
    assert max(dist(*edge["ends"]) for edge in board["edges"]) < 3 * 2
    assert len({(edge["x"], edge["y"]) for edge in board["edges"]}) == len(board["edges"])


def test_each_player_has_a_board_and_may_leave_out_its_name(write):
    game = rulekit.load(
        write(
            "{grid: 2x2, per_player: true, with: edges}",
            "(players.board + edges(players.board)) where empty",
        )
    )
    state = game.start()
    state.play(0, "put b2")
    state.play(1, "put b2-s")
    state.play(0, "put P2.board.a1")
    free = [str(move).removeprefix("put ") for move in state.moves(1)]
    assert len(free) == 2 * (4 + 12) - 3
    assert {"P1.board.b2", "P2.board.b1-n", "P2.board.a1"}.isdisjoint(free)
    mine, yours = game.start(2).view(None)["boards"]
    assert (mine["owner"], yours["owner"], yours["cells"][0]["id"]) == (0, 1, "P2.board.a1")


def test_handles_reach_what_touches_a_site(write):
    program = program_for(
        rulekit.load(write("{hexes: 2, per_player: true, with: corners}", "player.board")), 2
    )
    lease = Lease(driver.start(program, ReplayedChance([])))
    middle = Player(lease, 1).board[3]
    assert repr(middle.neighbours[0]) == "P2.board.b1"
    assert (len(middle.corners), middle.edges) == (6, ())
    assert middle in middle.corners[0].cells
    assert Place(lease, 0).neighbours == ()


def test_a_look_turns_every_type_of_piece(write):
    more = "look: {turn: way}\nvariables: {per_piece: {way: 0}}"
    assert rulekit.load(write("{hexes: 2}", more=more)).look["turn"] == {"stone": "way"}

"""Beats, outlines and the sides of boards, without a browser."""

import random
from pathlib import Path

import pytest
from web.serving import Server, play

import rulekit
from rulekit.presentation.seating import seating_of
from rulekit.web.frames import outline

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = HERE / "showdown.yaml", HERE / "race.yaml"
    with Server(tmp_path_factory.mktemp("frames"), *games) as running:
        yield running


def fronts(view, zone):
    return [p["label"] for z in view["zones"] if z["id"] == zone for p in z["pieces"]]


def test_a_beat_is_sent_once_with_what_its_viewer_may_see(server):
    table = server.table("showdown")
    seats = [*server.seated(table), server.sit(table["watch"])]
    play(seats, "stake 3")
    assert [seat.state.get("sealed") for seat in seats] == [["P1.hand[3]"], None, None]
    play(seats, "stake 7")
    for viewer, seat in enumerate(seats):
        (beat,) = seat.state["beats"]
        assert fronts(beat["view"], "P1.front") == ["3"]
        assert fronts(seat.state["view"], "P1.front") == []
        assert any(fronts(beat["view"], "P1.hand")) == (viewer == 0)
        assert seat.state["hold"] == beat["seconds"] > 5
    assert [again.state["beats"] for again in server.seated(table)] == [[], []]


def test_a_review_has_the_beats_of_a_move_and_the_view_before_it(server):
    seats = server.seated(server.table("showdown", options={"rounds": 1}))
    play(seats, "stake 3", "stake 7")
    moment = seats[1].ask(type="review", at=2)
    assert [beat["hold"] for beat in moment["beats"]] == ["pause"]
    assert fronts(moment["before"], "P1.hand") == [None] * 12


def test_a_race_is_never_held_up(tmp_path):
    rules = (HERE / "race.yaml").read_text()
    (tmp_path / "race.yaml").write_text(rules.replace("move top(deck) to table", 'pause "Got it!"'))
    with Server(tmp_path, tmp_path / "race.yaml") as server:
        seats = server.seated(server.table("race"))
        play(seats, None)
        state = seats[1].state
        assert (state["beats"], state["hold"]) == ([], 0)
        assert [line["kind"] for line in state["passages"]] == ["move", "pause"]


@pytest.mark.parametrize("game", ["tschak", "werewolf", "goofspiel", "kuhn-poker"])
def test_each_line_of_an_outline_knows_its_move(game):
    state, chance = rulekit.load(game).start(seed=1), random.Random(1)
    told = [len(state.events(0))]
    while not state.over:
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
        told.append(len(state.events(0)))
    lines = outline(state, 0)["passages"]
    assert lines[-1]["at"] == state.move_count
    for line in lines:
        assert line["at"] == next(at for at, count in enumerate(told) if line["id"] < count)


@pytest.mark.parametrize(
    ("game", "turns"),
    [
        ("chess", {"board": [0, 180]}),
        ("kalah", {"board": [0, 180]}),
        ("backgammon", {"point": [0, 180]}),
        ("connect-four", {}),
        ("othello", {}),
    ],
)
def test_a_board_turns_only_where_seats_have_sides(game, turns):
    assert seating_of(rulekit.load(game), 2).turns == turns


@pytest.mark.parametrize(
    ("game", "trick"),
    [("hearts", "played"), ("euchre", "played"), ("tschak", None), ("draft", None)],
)
def test_a_trick_is_told_from_other_open_zones(game, trick):
    assert seating_of(rulekit.load(game), 4).trick == trick


def test_four_seats_sit_at_four_sides(tmp_path):
    (tmp_path / "sides.yaml").write_text(
        """\
rulekit: 1
name: Sides
players: 4
boards: {board: {grid: 5x5}}
zones: {box: {per_player: true}}
pieces: {pawn: {per_player: true, start: box}}
setup: |
  move P1.box to c1
  move P2.box to a3
  move P3.box to c5
  move P4.box to e3
actions: {rest: {do: say "Zzz."}}
turns: ask P1 to rest
end: {rested: {winners: P1}}
"""
    )
    game = rulekit.load(tmp_path / "sides.yaml")
    assert seating_of(game, 4).turns == {"board": [0, 270, 180, 90]}

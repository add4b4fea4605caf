"""What crosses the wire, and what is refused."""

import json
import random
from pathlib import Path

import pytest
from bundled import sampled_games
from web.serving import PATIENCE, Server, play
from websockets.exceptions import ConnectionClosedError, InvalidStatus

import rulekit
from rulekit.api import read_record
from rulekit.presentation.look import look_of
from rulekit.presentation.narrator import Narrator

HERE = Path(__file__).parent
FRAME_KEYS = {"type", "at", "view", "moves", "unlisted", "events", "fault"}
FRAME_KEYS |= {"beats", "passages", "hold"}


def as_sent(data):
    return json.loads(json.dumps(data))


def glimpses(seat):
    told = [e for frame in seat.frames for e in frame.get("events", []) + frame.get("history", [])]
    return [event for event in told if event["kind"] == "show"]


@sampled_games
def test_a_browser_gets_exactly_its_own_view_events_and_moves(server, name):
    table = server.table(name, server.people_for(name))
    players = len(table["links"])
    seats = [*server.seated(table), server.sit(table["watch"])]
    chance = random.Random(1)
    while seats[0].state["at"] < 6 and (waiting := seats[0].state["view"]["waiting"]):
        play(seats, chance.choice(seats[waiting[0]].state["moves"])["text"])

    states = list(read_record(server.record(table)).states())
    look, narrator = look_of(states[0].game, players), Narrator(states[0].game, players)
    for viewer, seat in zip([*range(players), None], seats, strict=True):
        frames = [frame for frame in seat.frames if frame["type"] == "state"]
        for frame, state in zip(frames, states, strict=True):
            assert set(frame) - {"prompts", "sealed"} == FRAME_KEYS
            assert frame["view"] == as_sent(look.dressed(narrator.view(state, viewer)))
            assert all(beat["view"]["seat"] == viewer for beat in frame["beats"])
            prompts = None if viewer is None else narrator.prompts(state, viewer)
            assert frame.get("prompts") == as_sent(look.dressed(prompts))
            assert ("sealed" in frame) == bool(frame["view"]["own_sealed"])
            moves = [] if viewer is None else state.moves(viewer)
            assert [move["text"] for move in frame["moves"]] == list(map(str, moves))
        told = [event for frame in frames for event in frame["events"]]
        assert told == as_sent(look.dressed(look.bookkeeping.events(states[-1].events(viewer))))
        kinds = {frame["type"] for frame in seat.frames}
        assert kinds <= {"hello", "state", "present", "rules", "accepted"}
        wire = json.dumps(seat.frames)
        secrets = [*table["links"], table["host"], f"{states[0].seed:x}", str(states[0].seed)]
        assert not [secret for secret in secrets if secret in wire]
        seat.close()


def test_the_greeting_is_the_same_whatever_was_dealt(server):
    first, second = (server.seated(server.table("tschak"))[0].frames[0] for _ in range(2))
    assert first | {"watch": ""} == second | {"watch": ""}


def test_a_glimpse_is_sent_once(server):
    table = server.table("zahlen-zauber")
    seats = server.seated(table)
    play(seats, "pick elf", "pick dwarf", None)
    assert [len(glimpses(seat)) for seat in seats] == [1, 1]
    for again in server.seated(table):
        assert not glimpses(again)
        assert [line["seat"] for line in again.frames[0]["history"] if line["kind"] == "move"] == [
            0,
            1,
            0,
        ]


def test_a_seat_that_was_away_gets_its_glimpse_once(server):
    table = server.table("zahlen-zauber")
    first, second = server.seated(table)
    play([first, second], "pick elf", "pick dwarf")
    second.close()
    while first.until("present")["seats"] != [0]:
        pass
    assert first.move()["type"] == "accepted"
    assert [len(glimpses(server.sit(table["links"][1]))) for _ in range(2)] == [1, 0]


def test_nobody_moves_for_another_seat(server):
    table = server.table("tic-tac-toe")
    first, second = server.seated(table)
    assert "not P2's move" in second.move("mark a1")["reason"]
    assert "not for that seat" in second.ask(type="move", move="mark a1", at=0, seat=0)["reason"]
    assert "spectator" in server.sit(table["watch"]).move("mark a1")["reason"]
    assert first.move("mark a1") == {"type": "accepted", "at": 1}


def test_a_repeated_stale_or_illegal_move_is_refused_with_its_reason(server):
    first, _ = server.seated(server.table("pig", options={"faces": 6}))
    assert first.move("roll", at=0)["type"] == "accepted"
    assert "Too late" in first.move("roll", at=0)["reason"]
    assert "only 1 have been made" in first.move("roll", at=7)["reason"]
    seats = server.seated(server.table("othello"))
    assert "That square is taken" in seats[0].move("place d4")["reason"]


def test_asking_why_makes_no_move(server):
    first, _ = server.seated(server.table("othello"))
    assert "That square is taken" in first.ask(type="why", move="place d4")["reason"]
    assert first.ask(type="why", move=first.state["moves"][0]["text"])["reason"] == ""
    assert first.move(at=0) == {"type": "accepted", "at": 1}


def test_sealed_moves_chosen_at_once_both_count_but_only_once(server):
    first, second = server.seated(server.table("goofspiel"))
    assert first.move("bid 1", at=0)["type"] == "accepted"
    assert second.catch_up(1)["view"]["sealed"] == [0]
    assert "bid 1" not in json.dumps([second.state["view"], second.state["events"]])
    assert second.move("bid 2", at=0)["type"] == "accepted"
    assert "Too late" in first.move("bid 3", at=1)["reason"]


def test_in_a_race_only_a_move_whose_target_has_changed_is_too_late(tmp_path):
    with Server(tmp_path, HERE / "race.yaml") as server:
        first, second = server.seated(server.table("race"))
        assert first.move("snatch table[1]", at=0)["type"] == "accepted"
        assert "Too late" in second.move("snatch table[1]", at=0)["reason"]
        assert second.move("snatch table[2]", at=0)["type"] == "accepted"
        assert "Too late" in second.move("snatch table[3]", at=0)["reason"]


def test_a_finished_game_is_stepped_through_and_downloaded(server, tmp_path):
    table = server.table("tic-tac-toe")
    seats, address = server.seated(table), f"/api/records/{table['watch']}"
    play(seats, "mark a1", "mark b1", "mark a2", "mark b2")
    assert server.request(address).status == 403
    assert "once it is over" in seats[0].ask(type="review", at=1)["reason"]
    play(seats, "mark a3")
    views = [frame["view"] for frame in seats[1].frames if frame["type"] == "state"]
    for at in (4, 0, 5, 2):
        assert seats[1].ask(type="review", at=at)["view"] == views[at]
    assert "moves 0 to 5" in seats[1].ask(type="review", at=6)["reason"]
    (tmp_path / "match.jsonl").write_text(server.request(address).body)
    assert rulekit.resume(tmp_path / "match.jsonl").result.winners == (0,)


def test_bots_play_a_long_game_that_can_be_stepped_through(server):
    watcher = server.sit(server.table("othello", ["random", "random"])["watch"])
    while not watcher.state["view"]["result"]:
        watcher.until("state")
    views = [frame["view"] for frame in watcher.frames if frame["type"] == "state"]
    for at in (len(views) - 1, 3, len(views) - 4):
        assert watcher.ask(type="review", at=at)["view"] == views[at]


@pytest.mark.parametrize(
    "message",
    ["", "{", "[]", "[" * 5000, '{"type": "move"}', '{"type": "move", "move": 1, "at": 0}', b"\0"],
    ids=lambda message: repr(message[:20]),
)
def test_a_malformed_message_is_refused_and_the_seat_plays_on(server, message):
    seat = server.sit(server.table("tic-tac-toe")["links"][0])
    seat.socket.send(message)
    assert seat.until("refused")["reason"]
    assert seat.move()["type"] == "accepted"


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"{", 400, "not JSON"),
        ([], 400, "needs a JSON object"),
        ({"game": "games/pig/game.yaml", "seats": []}, 404, "no game called"),
        ({"game": "\ud800", "seats": []}, 404, "no game called"),
        ({"game": "pig"}, 400, '"seats" is a list'),
        ({"game": "pig", "seats": ["human"]}, 400, "is for 2 to 6 players"),
        ({"game": "pig", "seats": ["human", 3]}, 400, "A seat is"),
        ({"game": "pig", "seats": ["human", "randm"]}, 400, "no bot called"),
        ({"game": "pig", "seats": [{"kind": "human", "name": "x" * 25}]}, 400, "at most 24"),
        ({"game": "pig", "seats": [], "variants": ["odd"]}, 400, "odd"),
        ({"game": "pig", "seats": [], "options": {"faces": "many"}}, 400, "faces"),
        ({"game": "pig", "seats": [], "options": {"faces": []}}, 400, '"options" maps'),
        ({"game": "x" * 20_000}, 413, "16,384 bytes"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_request_for_a_table_is_refused_with_its_reason(server, body, status, reason):
    response = server.request("/api/tables", "POST", body)
    assert response.status == status
    assert reason in json.loads(response.body)["reason"]


def test_another_site_or_host_name_is_refused(server):
    link = server.table("pig")["links"][0]
    assert server.request("/", Host=f"localhost:{server.port}").status == 200
    assert "--allow-host" in server.request("/", Host="elsewhere.example").body
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert server.request("/api/tables", "POST", {}, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"), server.socket(link, origin=origin):
            pass
    assert server.request("/api/tables", "POST", {}, **{"Content-Type": "text/plain"}).status == 415


def test_pages_may_load_only_the_servers_own_files(server):
    for path in ("/", "/t/anything", "/static/table.js"):
        policy = server.request(path).getheader("Content-Security-Policy")
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_limits_on_size_rate_and_browsers(server):
    table = server.table("pig")
    first, second = server.seated(table)
    first.socket.send("x" * 16_385)
    with pytest.raises(ConnectionClosedError, match="1009"):
        first.until("refused")
    for _ in range(300):
        second.socket.send('{"type": "ping"}')
    assert "30 messages a second" in second.until("refused")["reason"]
    watchers = [server.sit(table["watch"]) for _ in range(20)]
    with server.socket(table["watch"]) as socket:
        assert "at most 20 browsers" in json.loads(socket.recv(PATIENCE))["reason"]
    for watcher in watchers:
        watcher.close()


def test_only_its_host_closes_a_table(server):
    table = server.table("pig")
    seat, record = server.sit(table["links"][0]), server.record(table)
    assert server.request(f"/api/tables/{table['links'][0]}", "DELETE").status == 404
    assert server.request(f"/api/tables/{table['host']}", "DELETE").status == 200
    assert "closed by its host" in seat.until("closed")["reason"]
    assert not record.exists()
    with server.socket(table["links"][0]) as socket:
        assert "no table at this link" in json.loads(socket.recv(PATIENCE))["reason"]


def test_a_move_is_built_where_there_are_too_many_to_list(tmp_path):
    with Server(tmp_path, HERE.parent / "cli" / "rules" / "nine-of-thirty.yaml") as server:
        seat, other = server.seated(server.table("nine-of-thirty"))
        assert (seat.state["fault"], seat.state["draft"]["words"]) == ("", ["draft"])
        assert other.ask(type="draft", picked=[])["type"] == "refused"
        values = [str(value) for value in range(1, 31)]
        assert seat.ask(type="draft", picked=["draft", "1"])["words"] == values[1:]
        assert "at most one" in seat.ask(type="draft", picked=["draft", *values[-9:]])["reason"]
        move = seat.ask(type="draft", picked=["draft", *values[2:11]])["move"]
        assert seat.move(move)["type"] == "accepted"

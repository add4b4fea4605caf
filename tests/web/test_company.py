"""Invitations, rematches, takebacks, resignations and shared screens, as they cross the wire."""

import io
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import segno
from web.serving import Server, play

import rulekit
from rulekit.api import read_record
from rulekit.web import invitations

HERE = Path(__file__).parent
GUEST = {"kind": "human", "sits": "invited"}
WON_BY_P1 = ("mark a1", "mark b1", "mark a2", "mark b2", "mark a3")


def here(name=""):
    return {"kind": "human", "sits": "here", "name": name}


def take_seat(server, table, name, **more):
    address = f"/api/invitations/{table['invite']}"
    return server.json(address, "POST", {"name": name, **more})


def marks(server, table):
    lines = map(json.loads, server.record(table).read_text().splitlines())
    return [line for line in lines if "mark" in line]


def standing(server, link):
    return server.json("/api/standings", "POST", {"links": [link]})[0]


def test_guests_take_the_free_seats_under_their_own_names(server):
    table = server.table("pig", [here("Ann"), GUEST, "random", GUEST])
    assert [bool(link) for link in table["links"]] == [True, False, False, False]
    host, watcher = server.sit(table["links"][0]), server.sit(table["watch"])
    assert (host.present["invite"], "invite" in watcher.present) == (table["invite"], False)
    offered = server.request(f"/api/invitations/{table['invite']}").body
    assert json.loads(offered)["free"] == [1, 3]
    assert table["links"][0] not in offered and table["host"] not in offered

    assert "already called ann" in take_seat(server, table, "ann")["reason"]
    assert "at most 24" in take_seat(server, table, "x" * 25)["reason"]
    assert "not free" in take_seat(server, table, "Ben", seat=0)["reason"]
    assert 'sends a "name"' in take_seat(server, table, "Ben", seat="P2")["reason"]
    assert server.sit(take_seat(server, table, " Ben\n", seat=3)["link"]).present["mine"] == [3]
    guest = server.sit(take_seat(server, table, "Cy")["link"])
    assert "Every seat is taken" in take_seat(server, table, "Di")["reason"]
    guest.do(type="name", name="Cyd")
    assert "not for that seat" in guest.ask(type="name", name="Al", **{"for": 0})["reason"]
    names = [sitter["name"] for sitter in host.synced().present["sitters"]]
    assert names == list(read_record(server.record(table)).names) == ["Ann", "Cyd", "", "Ben"]
    assert server.request("/api/invitations/guessed").status == 404


def test_the_code_holds_the_invitation_at_an_address_of_this_server(server):
    invite = server.table("pig", [here(), GUEST])["invite"]
    code, wanted = server.request(f"/api/invitations/{invite}/code"), io.BytesIO()
    drawing = {"kind": "svg", "light": "white", "omitsize": True}
    segno.make_qr(f"{server.address}/i/{invite}", error="m").save(wanted, **drawing)
    assert (code.getheader("Content-Type"), code.body) == (
        "image/svg+xml",
        wanted.getvalue().decode(),
    )
    foreign = server.json(f"/api/invitations/{invite}/code?address=http://elsewhere.example")
    assert "not an address of this server" in foreign["reason"]


def test_a_host_at_localhost_is_given_the_addresses_that_guests_can_reach(monkeypatch):
    numbers = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.9"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=number) for number in numbers])
    monkeypatch.setattr(invitations.ifaddr, "get_adapters", lambda: [adapter])
    assert invitations.network_addresses("127.0.0.1", 80) == []
    found = invitations.network_addresses("0.0.0.0", 80)
    assert found == ["http://192.168.1.9:80", "http://172.17.0.1:80"]


def test_two_who_ask_for_a_rematch_at_once_arrive_at_one_table(server):
    table = server.table("tic-tac-toe", [{"kind": "human", "name": "Ann"}, "human"], clock=600)
    seats, watcher = server.seated(table), server.sit(table["watch"])
    assert "until the game is over" in seats[0].ask(type="rematch")["reason"]
    play(seats, *WON_BY_P1)
    assert "Only a player" in watcher.ask(type="rematch")["reason"]
    for seat, host in zip(seats, (table["host"], "guessed"), strict=True):
        seat.socket.send(json.dumps({"type": "rematch", "host": host}))
    answers = [seat.until("rematch") for seat in seats]
    assert ["host" in answer for answer in answers] == [True, False]
    assert watcher.ask(type="rematch")["link"] == answers[0]["watch"] == answers[1]["watch"]
    again = [server.sit(answer["link"]) for answer in answers]
    assert [seat.present["mine"] for seat in again] == [[0], [1]]
    assert again[1].frames[0]["setup"] == seats[1].frames[0]["setup"]
    play(again, "mark b2")

    server.request(f"/api/tables/{answers[0]['host']}", "DELETE")
    assert "rematch" not in watcher.synced().present
    assert seats[1].ask(type="rematch")["watch"] != answers[0]["watch"]


def test_a_takeback_needs_everyones_consent(server):
    table = server.table("tic-tac-toe")
    first, second = seats = server.seated(table)
    assert "no move to take back" in first.ask(type="takeback")["reason"]
    play(seats, "mark a1", "mark b1")
    first.do(type="takeback")
    asked = {"seat": 0, "moves": 2, "secret": False, "needs": [1]}
    assert second.synced().present["takeback"] == asked
    for other in (first, server.sit(table["watch"])):
        assert "not wait for your answer" in other.ask(type="consent", agree=True)["reason"]
    second.do(type="consent", agree=False)
    assert "turned down" in first.ask(type="takeback")["reason"]

    second.do(type="takeback")
    play(seats, "mark a2")
    assert "No takeback" in first.ask(type="consent", agree=True)["reason"]
    second.do(type="takeback")
    first.do(type="consent", agree=True)
    assert [seat.synced().state["at"] for seat in seats] == [1, 1]
    assert "only 1 have been made" in second.move("mark c3", at=3)["reason"]
    play(seats, "mark c3")
    assert marks(server, table) == [{"mark": "undo", "seat": 1, "moves": 2}]
    assert rulekit.resume(server.record(table)).move_count == 2


def test_a_takeback_says_that_a_secret_was_seen(server):
    seats = server.seated(server.table("zahlen-zauber"))
    play(seats, "pick elf", "pick dwarf", None)
    seats[0].do(type="takeback")
    assert seats[1].synced().present["takeback"]["secret"]
    seats[1].do(type="consent", agree=True)
    assert "Something hidden had been seen" in seats[0].until("news")["text"]


def test_a_bot_lets_a_move_be_taken_back_and_answers_the_new_one(server):
    table = server.table("tic-tac-toe", ["human", "random"])
    (seat,) = server.seated(table)
    # The bot would be refused if it answered the board as it was before a takeback.
    for first in [move["text"] for move in seat.state["moves"]]:
        seat.move(first)
        seat.catch_up(2)
        seat.do(type="takeback")
        assert seat.state["at"] == 0
    assert marks(server, table) == [{"mark": "undo", "seat": 0, "moves": 2}] * 9
    assert "fault" not in [frame["type"] for frame in seat.frames]


def test_resigning_ends_a_duel(server):
    table = server.table("tschak")
    first, second = seats = server.seated(table)
    play(seats, None)
    assert "spectator" in server.sit(table["watch"]).ask(type="resign")["reason"]
    first.do(type="resign")
    view = second.synced().state["view"]
    assert (view["result"]["winners"], second.state["moves"]) == ([1], [])
    who, did = view["verdict"]["reason"]
    assert (who["seat"], did["text"]) == (0, " resigned")
    assert "over" in second.ask(type="resign")["reason"]
    assert second.ask(type="review", at=0)["at"] == 0
    assert server.request(f"/api/records/{table['watch']}").status == 200
    assert marks(server, table) == [{"mark": "resign", "seat": 0}]
    assert standing(server, table["watch"])["winners"] == [1]


@pytest.mark.parametrize(("game", "players"), [("pig", 3), ("hanabi", 2)])
def test_a_bot_plays_on_for_one_who_resigns_from_more_rivals_or_a_partner(server, game, players):
    table = server.table(game, ["human"] * players)
    *others, leaver = server.seated(table)
    leaver.do(type="resign")
    assert not leaver.present["over"]
    assert [mark["mark"] for mark in marks(server, table)] == ["resign", "takeover"]
    back = leaver.ask(type="takeover", by="human", **{"for": players - 1})
    assert "has resigned" in back["reason"]
    others[0].do(type="resign")
    assert others[0].state["view"]["result"]["winners"] == ([1] if game == "pig" else [])


def test_a_seat_goes_to_a_bot_and_back_and_the_host_gives_away_only_an_absent_ones(server):
    table = server.table("tic-tac-toe")
    first, second = server.seated(table)
    first.do(type="takeover", by="random", **{"for": 0})
    second.catch_up(1)
    assert "A bot plays this seat" in first.move("mark c3", at=1)["reason"]
    first.do(type="takeover", by="human", **{"for": 0})
    assert "no bot called" in first.ask(type="takeover", by="randm", **{"for": 0})["reason"]

    theirs = {"for": 1, "host": table["host"]}
    assert "is at the table" in first.ask(type="vacate", **theirs)["reason"]
    second.close()
    while first.until("present")["seats"] != [0]:
        pass
    assert "Only the host" in first.ask(type="takeover", by="random", **{"for": 1})["reason"]
    assert "seats 0 to 1" in first.ask(type="vacate", **theirs | {"for": -1})["reason"]
    first.do(type="vacate", **theirs)
    assert "offered to someone else" in server.turned_away(table["links"][1])
    assert server.sit(take_seat(server, table, "Cy")["link"]).move()["type"] == "accepted"
    assert [mark["by"] for mark in marks(server, table)] == ["random", "human", "human"]


def test_a_sealed_move_can_be_changed_until_the_last_is_in(server):
    table = server.table("goofspiel")
    first, second = server.seated(table)
    assert "no sealed move" in first.ask(type="change")["reason"]
    first.move("bid 1")
    told = len(second.synced().frames)
    assert first.move("bid 2")["type"] == "refused"
    first.do(type="change")
    assert "bid 2" in [move["text"] for move in first.state["moves"]]
    assert first.move("bid 2") == {"type": "accepted", "at": 1}
    assert (first.state["view"]["own_sealed"], first.state["moves"]) == ("bid 2", [])
    # How the game's files stand is told whenever the server first looks at them.
    assert {frame["type"] for frame in second.synced().frames[told:]} <= {"pong", "rules"}

    first.do(type="change")
    second.move("bid 3")
    assert "Too late" in first.move("bid 4", at=1)["reason"]
    lines = server.record(table).read_text().splitlines()[2:]
    assert [json.loads(line)["move"] for line in lines] == ["bid 2", "bid 3"]


def test_one_screen_needs_no_cover_while_its_people_see_alike(server):
    table = server.table("zahlen-zauber", [here(), here()])
    assert table["links"][0] == table["links"][1]
    screen = server.sit(table["links"][0])
    for _ in range(8):
        assert screen.state["view"]["seat"] in screen.state["view"]["waiting"]
        assert screen.move()["type"] == "accepted"
        assert screen.present["screen"]["is"] == "open"
    assert [frame["type"] for frame in screen.frames].count("hello") == 1
    assert [frame["at"] for frame in screen.frames if frame["type"] == "state"] == [*range(9)]


def test_one_screen_is_sent_a_hand_only_when_its_holder_asks(server):
    table = server.table("tschak", [here(), here(), "human"])
    screen = server.sit(table["links"][0])
    assert (screen.state, screen.present["screen"]["next"]) == (None, 0)
    assert "Nobody is looking" in screen.move("anything", at=0)["reason"]
    assert "not for that seat" in screen.ask(type="look", **{"for": 2})["reason"]
    screen.do(type="look", **{"for": 0})
    screen.move()
    assert screen.present["screen"] == {"is": "private", "people": [0, 1], "next": 1}
    screen.do(type="cover")
    server.sit(table["links"][2]).move()
    assert screen.synced().state["at"] == 1
    assert {frame["view"]["seat"] for frame in screen.frames if "view" in frame} == {0}
    screen.do(type="look", **{"for": 1})
    assert (screen.state["view"]["seat"], screen.state["at"]) == (1, 2)
    assert "not for that seat" in server.turned_away(f"{table['links'][0]}?pane=2")


def test_one_who_leaves_a_shared_screen_to_a_bot_is_not_shown_the_other_hand(server):
    screen = server.sit(server.table("tschak", [here(), here()])["links"][0])
    screen.do(type="look", **{"for": 0})
    screen.do(type="takeover", by="random", **{"for": 0})
    assert screen.catch_up(1)["view"]["seat"] == 0
    assert screen.synced().present["screen"] == {"is": "private", "people": [1], "next": 1}


def test_what_is_said_of_the_company_is_the_same_whatever_was_dealt_or_sealed(server):
    said = []
    for choice in (0, -1):
        table = server.table("tschak")
        first, second = server.seated(table)
        first.move(first.state["moves"][choice]["text"])
        first.do(type="takeback")
        told = [second.synced().present, standing(server, table["watch"])]
        said.append(json.dumps(told).replace(table["watch"], ""))
    assert said[0] == said[1]


def test_my_tables_say_whose_move_it_is(server):
    table = server.table("tic-tac-toe")
    play(server.seated(table), "mark a1")
    found = server.json("/api/standings", "POST", {"links": [table["links"][1], "closed"]})
    assert (found[0]["mine"], found[0]["waiting"], found[1]["gone"]) == ([1], [1], True)
    assert table["invite"] not in json.dumps(found)
    assert "at most 100" in server.json("/api/standings", "POST", {"links": [""] * 101})["reason"]


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ({"clock": -1}, '"clock" is the seconds'),
        ({"clock": "1"}, '"clock" is the seconds'),
        ({"forced": 1}, '"forced" is true or false'),
        ({"seats": [{"kind": "random", "sits": "here"}]}, '"sits" is for a person'),
        ({"seats": [{"kind": "human", "sits": []}]}, '"sits" is for a person'),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_wish_for_a_table_is_refused(server, more, reason):
    request = {"game": "pig", "seats": ["human"] * 2} | more
    assert reason in server.json("/api/tables", "POST", request)["reason"]


def test_malformed_and_hasty_messages_about_seats_are_refused(server):
    seat = server.sit(server.table("pig")["links"][0])
    assert '"for" is the number' in seat.ask(type="resign", **{"for": True})["reason"]
    for message in ({"type": "takeover"}, {"type": "consent", "agree": 1}, {"type": "look"}):
        assert seat.ask(**message)["type"] == "refused"
    assert "at most 100" in seat.ask(type="takeover", by="x" * 101, **{"for": 0})["reason"]
    answers = (seat.ask(type="name", name=str(number)) for number in range(10_000))
    assert "Too fast" in next(answer["reason"] for answer in answers if "reason" in answer)


def test_all_that_was_acknowledged_survives_a_kill(tmp_path):
    with Server(tmp_path, "tic-tac-toe", "goofspiel") as server:
        invited = server.table("tic-tac-toe", [here("Ann"), GUEST])
        guest = take_seat(server, invited, "Ben")["link"]
        undone, asked, resigned = (server.table("tic-tac-toe") for _ in range(3))
        for table in (undone, asked):
            play(seats := server.seated(table), "mark a1", "mark b1")
            seats[1].do(type="takeback")
        server.sit(undone["links"][0]).do(type="consent", agree=True)
        (leaver := server.sit(resigned["links"][0])).do(type="resign")
        rematch = leaver.ask(type="rematch")
        sealed = server.table("goofspiel", ["human"] * 3)
        bidder, _, idler = server.seated(sealed)
        bidder.move("bid 1"), bidder.do(type="change"), bidder.move("bid 2")
        idler.move("bid 5"), idler.do(type="takeover", by="random", **{"for": 2})
        server.restart()

        assert [sitter["name"] for sitter in server.sit(guest).present["sitters"]] == ["Ann", "Ben"]
        assert "Every seat is taken" in take_seat(server, invited, "Cy")["reason"]
        seat = server.sit(undone["links"][0])
        assert (seat.state["at"], "takeback" in seat.present) == (1, False)
        (seat := server.sit(asked["links"][0])).do(type="consent", agree=True)
        assert seat.state["at"] == 1
        winner = server.sit(resigned["links"][1])
        assert winner.state["view"]["result"]["winners"] == [1]
        assert winner.ask(type="rematch")["watch"] == rematch["watch"]
        bidder = server.sit(sealed["links"][0])
        assert bidder.state["view"]["own_sealed"] == "bid 2"
        assert bidder.present["sitters"][2]["kind"] == "random"


def test_the_tables_that_the_release_stored_go_on(tmp_path):
    shutil.copytree(HERE / "release", tmp_path / "tables")
    tickets = [json.loads(path.read_text()) for path in (tmp_path / "tables").glob("*.links.json")]
    tables = {ticket["setup"]["game"]: ticket for ticket in tickets}
    with Server(tmp_path, *tables) as server:
        north, south = seats = server.seated(tables["tic-tac-toe"])
        assert (north.state["at"], north.present["sitters"][1]["name"]) == (2, "South")
        south.do(type="takeback"), north.do(type="consent", agree=True)
        play([seat.synced() for seat in seats], "mark c3")
        assert read_record(server.record(tables["tic-tac-toe"])).names == ("North", "South")

        first, second = server.seated(tables["goofspiel"])
        assert first.state["view"]["own_sealed"] == "bid 3"
        assert second.move()["type"] == "accepted"
        assert first.catch_up(4)["view"]["sealed"] == [2]

        finished = tables["connect-four"]
        assert standing(server, finished["watch"])["over"]
        winner = server.sit(finished["links"][0])
        assert winner.ask(type="review", at=3)["at"] == 3
        assert server.sit(winner.ask(type="rematch")["link"]).move()["type"] == "accepted"
        assert server.request(f"/api/tables/{finished['host']}", "DELETE").status == 200

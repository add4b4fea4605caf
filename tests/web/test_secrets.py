"""Hints, secret moves, secret variables and secret teams reach only the sockets that may know."""

import json

from web.serving import play


def everyone(server, game, players):
    """Each seat's socket, and then a spectator's."""
    table = server.table(game, ["human"] * players)
    return table, [*server.seated(table), server.sit(table["watch"])]


def events(seat, kind):
    told = [event for frame in seat.frames for event in frame.get("events", [])]
    return [event for event in told if event["kind"] == kind]


def log(seat):
    """Every line that it was sent, each as it last stood."""
    holders = [one for frame in seat.frames for one in (*frame.get("beats", []), frame)]
    lines = (line for one in holders for line in one.get("history", []) + one.get("passages", []))
    return {line["id"]: line for line in lines}


def pieces(seat, zone):
    return next(z["pieces"] for z in seat.state["view"]["zones"] if z["id"] == zone)


def test_a_night_in_werewolf_is_known_only_to_those_who_moved(server):
    table, seats = everyone(server, "werewolf", 7)
    roles = [pieces(seats[at], f"P{at + 1}.identity")[0]["label"] for at in range(7)]
    wolves = [at for at, role in enumerate(roles) if role == "wolf"]
    seer, healer, victim = (roles.index(role) for role in ("seer", "healer", "villager"))
    night = {
        "wolf": f"maul P{victim + 1}",
        "seer": f"inspect P{wolves[0] + 1}",
        "healer": f"protect P{victim + 1}",
        "villager": "sleep",
    }
    play(seats, *(night[role] for role in roles))
    returned = [server.sit(link) for link in (*table["links"], table["watch"])]

    for viewer, seat in enumerate(seats):
        assert log(returned[viewer]) == log(seat)
        own = night[roles[viewer]].split()[0] if viewer < 7 else None
        moves = {event["seat"]: event["action"] for event in events(seat, "play")}
        assert moves == {at: own if at == viewer else None for at in range(7)}
        told = json.dumps([seat.state["view"]["own_sealed"], events(seat, "play"), log(seat)])
        assert all(word == own or word not in told for word in ("maul", "inspect", "protect"))

        assert bool(events(seat, "hint")) == (viewer in (*wolves, seer))
        assert not events(seat, "look")
        (card,) = pieces(seat, f"P{wolves[0] + 1}.identity")
        assert card["seen"] == (viewer == wolves[0])
        assert card.get("known", {}).get("role") == (
            ["wolf"] if viewer in (wolves[1], seer) else None
        )
        assert ("known" in card) == (viewer in (wolves[1], seer))

        for view in (frame["view"] for frame in seat.frames if frame["type"] == "state"):
            assert view["teams"] == {}
            for at, variables in enumerate(view["player_variables"]):
                assert bool({"prey", "patient"} & set(variables)) == (at == viewer)
        secret = [e for e in events(seat, "set") if e["variable"] == "patient"]
        assert bool(secret) == (viewer == healer)
    assert seats[healer].state["view"]["player_variables"][healer]["patient"] == f"P{victim + 1}"


def test_a_hint_in_hanabi_tells_its_holder_the_answer_and_no_more(server):
    _, seats = everyone(server, "hanabi", 3)
    numbers = [card["attributes"]["number"] for card in pieces(seats[0], "P2.hand")]
    play(seats, f"hint_number P2 {numbers[0]}")
    rest = sorted({1, 2, 3, 4, 5} - {numbers[0]})
    known = [{"number": [number] if number == numbers[0] else rest} for number in numbers]

    for viewer, seat in enumerate(seats):
        (hint,) = events(seat, "hint")
        assert [card["answer"] for card in hint["pieces"]] == [n == numbers[0] for n in numbers]
        assert [card["known"] for card in pieces(seat, "P2.hand")] == known
        for card in (*hint["pieces"], *pieces(seat, "P2.hand")):
            assert bool(card["attributes"]) == bool(card["label"]) == (viewer in (0, 2))

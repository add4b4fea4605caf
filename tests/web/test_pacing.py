"""What moves by itself: the clock, forced moves and the start of a race."""

import json
from pathlib import Path

import pytest
from web.serving import Server, play

HERE = Path(__file__).parent
LAST_CARDS = """\
rulekit: 1
name: Last cards
players: 2
options:
  lines: {default: 1}
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  pile: {}
pieces:
  card: {every: {value: 1..6}, start: deck}
setup: |
  shuffle deck
  deal 2 from deck to players.hand
actions:
  nod: {do: say "Nod."}
  wink: {do: say "Wink."}
  lay_lowest:
    choose: {card: player.hand}
    require:
      Lay your lowest card: card.value = min(player.hand.value)
    do: move card to pile
turns: |
  ask P1 to nod or wink
  ask P1 to nod
  for line in 1..lines:
    pause "Read line {line}, for it is a sentence that takes a good while to get to the end of."
  ask P2 to nod
  ask P1 to lay_lowest
end:
  laid: {when: count(pile) = 1, winners: P1}
"""


@pytest.fixture(scope="module")
def paced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paced")
    (folder / "last.yaml").write_text(LAST_CARDS)
    games = (folder / "last.yaml", HERE / "race.yaml", "tic-tac-toe")
    with Server(folder, *games, "--pace", "0.1") as running:
        yield running


def test_the_clock_starts_once_all_have_come_and_at_its_end_a_bot_moves(paced):
    table = paced.table("tic-tac-toe", clock=1)
    first = paced.sit(table["links"][0])
    assert first.present["clock"] == {"seconds": 1, "ends": {}}
    second = paced.sit(table["links"][1])
    assert list(second.present["clock"]["ends"]) == ["0"]
    assert second.until("news")["text"] == "Time ran out, so a bot moved for P1."
    assert second.present["sitters"][0]["kind"] == "human"
    first.close(), second.close()
    lines = map(json.loads, paced.record(table).read_text().splitlines()[2:5])
    assert [line.get("by", line["seat"]) for line in lines] == ["normal", 0, "human"]


def test_at_one_screen_the_clock_runs_for_whoever_holds_it(server):
    table = server.table("goofspiel", [{"kind": "human", "sits": "here"}] * 2, clock=600)
    screen = server.sit(table["links"][0])
    assert list(screen.present["clock"]["ends"]) == ["0"]
    screen.do(type="look", **{"for": 1})
    assert list(screen.present["clock"]["ends"]) == ["1"]


def test_only_a_move_that_all_can_tell_is_forced_plays_itself(paced):
    first, second = seats = paced.seated(paced.table("last", forced=True))
    play(seats, "wink")
    assert len(first.catch_up(3)["moves"]) == 1
    first.do(type="takeback")
    assert first.present["takeback"]["moves"] == 3
    second.do(type="consent", agree=False)

    # Two forced moves at another table take longer than one would at this.
    play(others := paced.seated(paced.table("last", forced=True)), "wink")
    unforced = paced.seated(paced.table("last"))
    play(unforced, "wink")
    others[0].catch_up(3)
    assert (first.synced().state["at"], unforced[0].synced().state["at"]) == (3, 1)


def test_a_bot_waits_while_people_read_unless_they_have_tapped_the_pauses_away(paced):
    tables = [paced.table("last", ["human", "random"], options={"lines": 24}) for _ in range(2)]
    reader, tapper = (paced.sit(table["links"][0]) for table in tables)
    for seat in (reader, tapper):
        play([seat], "wink", "nod")
    tapper.socket.send('{"type": "seen", "at": 2}')
    tapper.catch_up(3)
    assert reader.synced().state["at"] == 2


def test_a_race_waits_for_everyone_and_then_counts_down(paced):
    table = paced.table("race", ["human", {"kind": "human", "name": "Ben"}])
    first = paced.sit(table["links"][0])
    assert first.present["race"] == {"missing": [1], "starts": None}
    assert first.move()["reason"] == "The race waits for Ben."
    second = paced.sit(f"{table['links'][1]}?loading")
    assert second.present["race"]["missing"] == [1]
    second.socket.send('{"type": "ready"}')
    assert second.until("present")["race"]["starts"] > second.present["now"]
    assert "race" not in second.until("present")
    first.close()
    assert second.move()["type"] == "accepted"


def test_a_race_at_one_screen_waits_for_a_pane_for_each(paced):
    link = paced.table("race", [{"kind": "human", "sits": "here"}] * 2)["links"][0]
    screen = paced.sit(link)
    assert (screen.present["screen"]["is"], screen.present["race"]["missing"]) == ("split", [0, 1])
    panes = [paced.sit(f"{link}?pane={seat}") for seat in (0, 1)]
    panes[1].until("present")
    assert panes[1].move()["type"] == "accepted"
    assert [pane.catch_up(1)["view"]["seat"] for pane in panes] == [0, 1]
    assert screen.synced().state is None
    assert [frame["seat"] for frame in screen.frames if frame["type"] == "hello"] == [None]

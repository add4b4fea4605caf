"""Kills, saves, full disks, slow bots and faulty rules."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from web.serving import PATIENCE, Server, play

import rulekit

HERE = Path(__file__).parent
FAULTY = """\
rulekit: 1
name: Faulty
players: 2
plugins: [faulty]
variables:
  laps: 0
actions:
  wait:
    do: add 1 to laps
  dawdle:
    do: add stall() to laps
  spin:
    do: |
      repeat until laps < 0:
        add 1 to laps
turns: |
  take turns until laps > 5:
    ask player to wait or dawdle or spin
"""
PLUGIN = """
import time
from pathlib import Path

import rulekit

HERE = Path(__file__).parent


def stall(name="rule"):
    (HERE / f"{name} began").touch()
    deadline = time.monotonic() + 60
    while not (HERE / "enough").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    return 1


class Pondering:
    def choose(self, turn):
        print("a plugin may print")
        stall("bot")
        return turn.moves[0]


class Broken:
    def choose(self, turn):
        raise ValueError("my secret hand")


@rulekit.hookimpl
def rulekit_bots():
    return {"pondering": Pondering, "broken": Broken}


@rulekit.hookimpl
def rulekit_functions():
    return [rulekit.Function(name="stall", takes={}, returns="number", help="Waits.", call=stall)]
"""


def test_after_a_kill_the_same_links_resume_every_table(tmp_path):
    with Server(tmp_path, "tschak", "zahlen-zauber", "pig", "--max-tables", "3") as server:
        tables = [server.table(game) for game in ("tschak", "zahlen-zauber", "pig")]
        before = [server.seated(table) for table in tables]
        for seats in before:
            play(seats, None, None, None)
        assert before[0][0].state["view"]["own_sealed"]
        server.kill()
        with server.record(tables[0]).open("a") as record:
            record.write('{"seat": 1, "mo')
        server.record(tables[2]).write_text("spoilt")
        (tmp_path / "tables" / "stray.links.json").write_text("[")
        server.start()

        for table, old_seats in zip(tables[:2], before, strict=False):
            seats = server.seated(table)
            for seat, old in zip(seats, old_seats, strict=True):
                assert seat.state == old.state | {
                    "events": [],
                    "passages": [],
                    "beats": [],
                    "hold": 0,
                }
                assert "show" not in [event["kind"] for event in seat.frames[0]["history"]]
            play(seats, None)
            assert rulekit.resume(server.record(table)).move_count == 4
        with server.socket(tables[2]["watch"]) as socket:
            assert "cannot be opened" in json.loads(socket.recv(PATIENCE))["reason"]
        assert "not a record" in server.errors and "stray.links.json" in server.errors

        full = server.request("/api/tables", "POST", {"game": "pig", "seats": ["human"] * 2})
        assert full.status == 429 and "at most 3 unfinished tables" in full.body
        server.request(f"/api/tables/{tables[2]['host']}", "DELETE")
        assert server.table("pig")["links"]


def test_a_move_that_cannot_be_saved_is_not_made(tmp_path):
    with Server(tmp_path, "tic-tac-toe") as server:
        table = server.table("tic-tac-toe")
        first, _ = server.seated(table)
        (tmp_path / "tables").rename(tmp_path / "away")
        assert "could not be saved" in first.move("mark a1")["reason"]
        (tmp_path / "away").rename(tmp_path / "tables")
        assert first.move("mark a1") == {"type": "accepted", "at": 1}
        assert rulekit.resume(server.record(table)).move_count == 1


def test_slow_or_broken_bots_and_rules_hold_up_no_other_table(tmp_path):
    folder = tmp_path / "faulty"
    folder.mkdir()
    (folder / "game.yaml").write_text(FAULTY)
    (folder / "plugin.py").write_text(PLUGIN)
    with Server(tmp_path, folder, "pig", "--allow-code") as server:
        (waiting,) = server.seated(server.table("faulty", ["pondering", "human"]))
        stalled, spinner = server.seated(server.table("faulty"))
        stalled.socket.send(json.dumps({"type": "move", "move": "dawdle", "at": 0}))
        deadline = time.monotonic() + PATIENCE
        while len(list(folder.glob("* began"))) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        (other,) = server.seated(server.table("pig", ["random", "human"]))
        assert other.catch_up(1)["at"] == 1
        (folder / "enough").touch()
        assert waiting.catch_up(1)["view"]["waiting"] == [1]

        spinner.catch_up(1)
        assert "endless-loop" in spinner.move("spin")["fault"]
        assert spinner.move("wait") == {"type": "accepted", "at": 2}

        (stuck,) = server.seated(server.table("faulty", ["broken", "human"]))
        fault = stuck.until("fault")["fault"]
        assert "seat P1 failed" in fault and "secret" not in fault
        assert "my secret hand" in server.errors


def test_a_saved_table_of_pieces_counts_as_a_change_of_rules(tmp_path):
    rules = (HERE / "race.yaml").read_text().replace("every: {value: 1..6}", "table: data/c.csv")
    (tmp_path / "race.yaml").write_text(rules)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "c.csv").write_text("value\n1\n2\n3\n4\n")
    with Server(tmp_path, tmp_path / "race.yaml") as server:
        seat, _ = server.seated(server.table("race"))
        (tmp_path / "data" / "c.csv").write_text("value\n1\n2\n3\n4\n5\n")
        while (rules := seat.until("rules"))["problem"] or not rules["changed"]:
            pass
        fresh, _ = server.seated(server.table("race"))
        assert [len(s.state["view"]["zones"][1]["pieces"]) for s in (seat, fresh)] == [1, 2]


@pytest.mark.parametrize("mistake", ["game", "file", "port", "folder"])
def test_a_server_that_cannot_start_says_why(server, tmp_path, mistake):
    arguments, reason = {
        "game": (["tschack"], "Did you mean tschak"),
        "file": (["gone.yaml"], "no file or folder"),
        "port": (["--port", str(server.port)], "cannot listen on 127.0.0.1"),
        "folder": (["--data", os.fspath(server.folder / "tables")], "another server"),
    }[mistake]
    command = [sys.executable, "-m", "rulekit", "serve", "--port", "0", "--data", tmp_path]
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2 and reason in done.stderr

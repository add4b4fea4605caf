"""A saved record, opened for review."""

import json

from web.serving import Server

import rulekit

AS_RECORD = {"Content-Type": "application/jsonl"}
WITH_CODE = """\
rulekit: 1
name: Coded
players: 2
plugins: [coded]
actions:
  wait: {do: say "Waiting."}
turns: ask P1 to wait
"""
PLUGIN = """
from pathlib import Path

import rulekit

Path(__file__).with_name("ran").touch()


@rulekit.hookimpl
def rulekit_functions():
    return []
"""


def upload(server, record):
    return server.json("/api/records", "POST", record, **AS_RECORD)


def saved(tmp_path, moves):
    state = rulekit.load("kuhn-poker").start(seed=1)
    while not state.over and state.move_count < moves:
        state.play(state.waiting[0], state.moves(state.waiting[0])[0])
    state.save(tmp_path / "match.jsonl")
    return state, (tmp_path / "match.jsonl").read_bytes()


def test_a_finished_record_is_reviewed_from_any_seat(server, tmp_path):
    state, record = saved(tmp_path, moves=100)
    table = upload(server, record)
    reader = server.sit(table["watch"])
    assert reader.state["view"]["result"]["winners"] == list(state.result.winners)
    reader.do(type="look", **{"for": 1})
    assert reader.ask(type="review", at=0)["view"]["seat"] == 1
    assert "only be looked at" in reader.ask(type="rematch", host=table["host"])["reason"]
    assert server.request(f"/api/records/{table['watch']}").body == record.decode()
    assert server.request(f"/api/tables/{table['host']}", "DELETE").status == 200


def test_an_unfinished_record_goes_no_further_and_keeps_its_secrets(server, tmp_path):
    reader = server.sit(upload(server, saved(tmp_path, moves=1)[1])["watch"])
    assert reader.state["view"]["verdict"]["words"] == [{"text": "The record stops here"}]
    assert reader.ask(type="review", at=0)["at"] == 0
    assert "still secret" in reader.ask(type="look", **{"for": 0})["reason"]


def test_what_is_no_sound_record_is_refused_and_not_kept(server, tmp_path):
    record, kept = saved(tmp_path, moves=1)[1], set((server.folder / "tables").iterdir())
    illegal = json.dumps({"seat": 0, "move": "cheat", "chance": []}).encode()
    assert "not a record" in upload(server, b"\x89PNG")["reason"]
    reason = upload(server, record + illegal + b"\n")["reason"]
    assert "record:4:" in reason and str(server.folder) not in reason
    assert "at most 5,000,000 bytes" in upload(server, b" " * 5_000_001)["reason"]
    assert server.request("/api/records", "POST", record).status == 415
    assert set((server.folder / "tables").iterdir()) == kept


def test_an_upload_runs_no_code_even_where_the_server_allows_it(tmp_path):
    folders = [tmp_path / "coded", tmp_path / "tables"]
    for folder in folders:
        folder.mkdir()
        (folder / "plugin.py").write_text(PLUGIN)
    (folders[0] / "game.yaml").write_text(WITH_CODE)
    rulekit.load(folders[0], allow_code=True).start().save(tmp_path / "match.jsonl")
    with Server(tmp_path, folders[0], "--allow-code") as server:
        (folders[0] / "ran").unlink()
        assert "missing-plugin" in upload(server, (tmp_path / "match.jsonl").read_bytes())["reason"]
    assert not list(tmp_path.glob("*/ran"))

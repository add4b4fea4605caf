"""Several processes: the same figures, flat memory, Ctrl-C and a process that dies."""

import json
import multiprocessing
import pickle
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
from study.studies import plan, side, studied

from rulekit.analysis.study.batches import play_batch
from rulekit.analysis.study.runs import run_study
from rulekit.analysis.study.workers import WorkersLost, on_this_machine

PATIENCE = 120  # Seconds. Only a test that is failing waits this long.


@pytest.mark.parametrize(
    "command",
    [
        "simulate old-maid.yaml --games 300",
        "simulate lottery.yaml --games 15 --seats greedy,random,random --rotate",
        "simulate old-maid.yaml --games 3 --seats mcts:iterations=3,random:slow=4,random",
        "compare lottery.yaml --sweep head_start=0..2 --games 300",
        "weigh stall.yaml --seats random --games 300",
    ],
)
def test_any_number_of_jobs_gives_the_same_bytes(run, command):
    told = {run(f"{command} --seed 7 --format json --jobs {jobs}").stdout for jobs in (1, 2, 3)}
    assert len(told) == 1
    assert run(f"{command} --seed 8 --format json").stdout not in told


def test_a_drawn_seed_is_shown_and_repeats_the_run(figures):
    found = figures("simulate lottery.yaml --games 20")
    assert figures(f"simulate lottery.yaml --games 20 --seed {found['seed']}") == found


def test_tallies_add_up_in_any_order_and_do_not_grow():
    study = plan(side("tic-tac-toe"), games=3000)
    parts = range(1, 101), range(101, 1000), range(1000, 3001)
    first, second, third = (play_batch(study, numbers).tallies[0] for numbers in parts)
    whole = third + first + second
    assert whole == first + (second + third) == play_batch(study, range(1, 3001)).tallies[0]
    assert len(pickle.dumps(whole)) < 1.2 * len(pickle.dumps(first))


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_so_far(figures, monkeypatch, jobs):
    monkeypatch.setenv("TERM", "xterm")
    command = "simulate lottery.yaml --seed 1"
    line = f"exec {sys.executable} -m rulekit {command} --games 999999999 --jobs {jobs}"
    words = ["-c", f"{line} --format json >out.json"]
    terminal = pexpect.spawn("/bin/sh", words, timeout=PATIENCE, encoding="utf-8")
    try:
        terminal.expect(r" [1-9]\d*/999999999")
        terminal.sendintr()
        rest = terminal.read()
    finally:
        terminal.close(force=True)
    assert terminal.exitstatus == 130
    assert "Interrupted after" in rest
    assert "Traceback" not in rest
    found = json.loads(Path("out.json").read_text())
    assert not found["complete"]
    assert figures(f"{command} --games {found['games']}") == found | {"complete": True}


def test_ctrl_c_reports_the_weights_so_far(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    line = f"exec {sys.executable} -m rulekit weigh hearts --seats random:slow=2 --jobs 2"
    words = ["-c", f"{line} --games 999999 --format json >out.json"]
    terminal = pexpect.spawn("/bin/sh", words, timeout=PATIENCE, encoding="utf-8")
    try:
        terminal.expect(r" [1-9]\d+/\d+")
        terminal.sendintr()
        rest = terminal.read()
    finally:
        terminal.close(force=True)
    assert terminal.exitstatus == 130
    assert "Interrupted after" in rest
    found = json.loads(Path("out.json").read_text())
    assert not found["complete"]
    assert 0 < sum(weight["games"] for weight in found["weights"]) < found["games"]


def test_a_process_that_dies_stops_the_run_and_keeps_what_is_done():
    study = plan(side("lottery.yaml"), games=10**9)
    others = set(multiprocessing.active_children())

    def kill_one(done):
        if done == 1:
            (set(multiprocessing.active_children()) - others).pop().kill()

    run = run_study(study, on_this_machine(2), kill_one)
    assert isinstance(run.stopped_by, WorkersLost)
    assert run.tallies == play_batch(study, range(1, run.games + 1)).tallies
    assert set(multiprocessing.active_children()) == others


def test_workers_that_inherit_nothing_play_the_same_games(monkeypatch):
    study = plan(side("old-maid.yaml"), games=40, players=3)
    Path("old-maid.yaml").unlink()
    spawning = multiprocessing.get_context("spawn")
    monkeypatch.setattr(multiprocessing, "get_context", lambda: spawning)
    assert studied(study, on_this_machine(2)) == studied(study)


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from rulekit.cli.app import rulekit;"
        "rulekit(['--help'], standalone_mode=False);"
        "print({'scipy', 'numpy', 'matplotlib', 'distributed'} & set(sys.modules))"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=PATIENCE)
    assert "simulate" in shown
    assert shown.endswith("set()\n")

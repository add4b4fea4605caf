"""A real Dask scheduler and two worker processes, which listen on loopback only."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from distributed import Client
from study.studies import plan, side, studied

from rulekit.analysis.study.runs import run_study
from rulekit.analysis.study.workers import WorkersLost, on_cluster

PATIENCE = 120  # Seconds. Only a test that is failing waits this long.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def address_in(path):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            return json.loads(path.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    pytest.fail("the scheduler did not start")


@pytest.fixture
def cluster(tmp_path_factory):
    """Its processes run in an empty folder, where no rule file lies."""
    elsewhere = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:

        def start(*words):
            command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=elsewhere))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        address = address_in(elsewhere / "scheduler.json")
        alone = ["--no-nanny", "--nthreads", "1", "--local-directory", str(elsewhere)]
        workers = [start("worker", address, "--name", name, *alone) for name in ("one", "two")]
        with Client(address, set_as_default=False, timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield address, scheduler, workers


def listening_hosts(process):
    sockets = psutil.Process(process.pid).net_connections()
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


def test_a_cluster_gives_the_same_figures_though_a_worker_is_killed(cluster, run):
    address, scheduler, workers = cluster
    assert [listening_hosts(process) for process in (scheduler, *workers)] == [{"127.0.0.1"}] * 3

    command = "compare lottery.yaml --sweep head_start=0,1 --seed 1 --games 100 --format json"
    assert run(f"{command} --cluster {address}").stdout == run(command).stdout
    command = "weigh stall.yaml --seats random --seed 1 --games 40 --format json"
    assert run(f"{command} --cluster {address}").stdout == run(command).stdout
    command = "simulate brittle.yaml --seed 1"
    assert run(f"{command} --cluster {address}", status=1).stderr == run(command, status=1).stderr

    study = plan(side("old-maid.yaml"), games=1500, players=3)
    Path("old-maid.yaml").unlink()
    killed_at = []
    with Client(address, set_as_default=False) as client:
        known = client.scheduler_info()["workers"]
        victim = next(worker for worker, about in known.items() if about["name"] == "one")

        def kill_a_busy_worker(done):
            if done > 100 and not killed_at and client.processing()[victim]:
                workers[0].kill()
                killed_at.append(done)

        found = studied(study, on_cluster(address), kill_a_busy_worker)
        assert len(client.nthreads()) == 1
    assert killed_at[0] < found["games"] == 1500
    assert found == studied(study)

    endless = plan(*study.sides, games=10**9, players=3)
    stopped = run_study(endless, on_cluster(address), lambda done: scheduler.kill())
    assert isinstance(stopped.stopped_by, WorkersLost)
    assert stopped.games >= 1

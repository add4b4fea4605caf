"""Where batches are played: in this process, in others on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.system.interrupts import interrupts_held

_BATCHES_FOR_EACH_WORKER = 6
_MOST_WORKERS_ON_WINDOWS = 61
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60

Task = Callable[[], Any]


class WorkersLost(Exception):
    """The games cannot go on, through no fault of the rules."""


class Workers(NamedTuple):
    """`submit` gives a function that waits for the result. `room` is how many to submit ahead."""

    submit: Callable[[Task], Task]
    room: Callable[[], int]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that is killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def on_this_machine(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(lambda task: task, lambda: 1)
        return
    others = set(multiprocessing.active_children())
    if sys.platform.startswith("win"):
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent)

    def submit(task: Task) -> Task:
        # This may start a worker, which cannot ignore Ctrl-C until it has imported rulekit.
        with interrupts_held():
            return pool.submit(task).result

    try:
        yield Workers(submit, lambda: jobs * _BATCHES_FOR_EACH_WORKER)
    except BrokenExecutor:
        raise WorkersLost("a process that was playing games was killed, or crashed") from None
    finally:
        # A batch that is still being played may take minutes.
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        pool.shutdown()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        advice = 'In a clone of rulekit, run: pip install ".[cluster]"'
        raise UsageError(f"--cluster needs Dask distributed. {advice}") from None
    connect: Any = Client
    try:
        # A client that is given a malformed address cannot be closed again.
        get_address_host_port(address)
        return connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    """Dask plays a lost worker's batches again elsewhere, and each result is taken once."""
    client = _connect(address)

    def remote(call: Callable[..., Any], *arguments: object, **named: object) -> Any:
        try:
            return call(*arguments, **named)
        except (RuleError, UsageError):
            raise
        except (Exception, CancelledError) as error:
            advice = "The scheduler and every worker need this version of rulekit."
            cause = f"{type(error).__name__}: {error}"
            raise WorkersLost(f"the cluster at {address} failed: {cause}\n{advice}") from None

    def submit(task: Task) -> Task:
        return partial(remote, remote(client.submit, task, pure=False).result)

    try:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise WorkersLost(f"the cluster at {address} has no workers") from None
        yield Workers(
            submit, lambda: max(1, len(remote(client.nthreads))) * _BATCHES_FOR_EACH_WORKER
        )
    finally:
        client.close()

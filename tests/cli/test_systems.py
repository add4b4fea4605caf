"""Full disks, other encodings, other shells, and an early Ctrl-C."""

import errno
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis.study import workers


def in_own_process(command, room=resource.RLIM_INFINITY, **env):
    """With `room`, no file may grow past so many bytes, as on a disk that is nearly full."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    words = [sys.executable, "-B", "-m", "rulekit", *command.split()]
    env = os.environ | {"HOME": str(Path.cwd()), "TMPDIR": str(Path.cwd())} | env
    return subprocess.run(words, input=b"", capture_output=True, preexec_fn=limit, env=env)


def files():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("simulate columns.yaml --games 5 --jobs 1 --report old.html", "old.html"),
        ("play columns.yaml --save new.jsonl", "new.jsonl"),
        ("play columns.yaml", "columns-1.jsonl"),
        ("resume old.jsonl", "old.jsonl"),
        ("new mine", "mine"),
    ],
)
def test_a_full_disk_leaves_every_file_as_it_was(command, named):
    Path("old.html").write_text("the earlier report")
    rulekit.load("columns.yaml").start().save("old.jsonl")
    before = files()
    done = in_own_process(command, room=100)
    assert done.returncode and named in done.stderr.decode()
    assert files() == before and not Path("mine").exists()


def test_a_move_that_does_not_fit_on_the_disk_is_not_written_in_part(run):
    command = "play columns.yaml --seats random,random --seed 1 --save"
    run(f"{command} whole.jsonl")
    lines = Path("whole.jsonl").read_text().splitlines(keepends=True)
    done = in_own_process(f"{command} part.jsonl", room=len("".join(lines[:4])) + 10)
    assert b"Saving to part.jsonl has stopped" in done.stdout
    assert Path("part.jsonl").read_text() == "".join(lines[:4])


def test_a_report_keeps_its_permissions_and_its_link(run):
    Path("real.html").touch(0o640)
    Path("link.html").symlink_to("real.html")
    run("simulate columns.yaml --games 2 --jobs 1 --report link.html")
    assert Path("link.html").is_symlink() and "<html" in Path("real.html").read_text()
    assert Path("real.html").stat().st_mode & 0o777 == 0o640


def test_python_gets_an_error_that_names_the_file():
    with pytest.raises(OSError) as failure:
        rulekit.load("columns.yaml").start().save("no/such.jsonl")
    assert (failure.value.errno, failure.value.filename) == (errno.ENOENT, "no/such.jsonl")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_show_rules_loses_no_letter(encoding):
    Path("mine.yaml").write_text("rulekit: 1\nextends: columns.yaml\nname: Żółw 龜", "utf-8")
    Path("again.yaml").write_bytes(
        in_own_process("show mine.yaml --rules", PYTHONIOENCODING=encoding).stdout
    )
    assert rulekit.load("again.yaml").name == "Żółw 龜"


@pytest.mark.parametrize(
    ("platform", "quoted"), [("linux", "'a&b.jsonl'"), ("win32", '"a&b.jsonl"')]
)
def test_a_printed_command_is_quoted_for_the_system(run, monkeypatch, platform, quoted):
    run("simulate columns.yaml --games 1 --jobs 1")  # Its imports must see the real platform.
    monkeypatch.setattr(sys, "platform", platform)
    command = "simulate columns.yaml --seed 1 --only 1 --save a&b.jsonl"
    assert f"rulekit replay {quoted}" in run(command).stderr


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with workers.on_this_machine(128) as many, workers.on_this_machine(61) as most:
        assert many.room() == most.room()


@pytest.mark.parametrize("module", ["click", "rulekit.cli.play"])
@pytest.mark.parametrize("words", [["play", "pig"], ["--help"]])
def test_ctrl_c_while_importing_ends_quietly(module, words):
    script = f"""
import runpy, sys
class Interrupting:
    def find_spec(self, name, *_):
        if name == {module!r}:
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupting())
runpy.run_module("rulekit", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script, *words], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")

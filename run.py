#!/usr/bin/env python3
"""Runs rulekit from a clone, with nothing installed but Python 3.11 or newer.

    python3 run.py play GAME     any rulekit command, such as list, show or validate
    python3 run.py test          the tests; further arguments go to pytest

It keeps a virtual environment in .venv, and refreshes it when pyproject.toml changes.
"""

# No newer syntax than an old Python can parse: it must get as far as the version check.
import hashlib
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "rulekit-installed"
OLDEST = (3, 11)


def attempt(command: "list[str]", failure: str) -> None:
    """Runs a set-up step, and shows its output only if it fails."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
    except OSError as error:
        sys.exit(f"{error}\nrun.py: {failure}")
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace').strip()}\n\nrun.py: {failure}")


def prepare(for_tests: bool) -> None:
    # The folder counts too: a moved clone's environment still points at the old one.
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    installed = STAMP.read_text() if STAMP.is_file() and PYTHON.exists() else ""
    if installed == f"{digest} test" or (installed == f"{digest} play" and not for_tests):
        return
    print("Setting up .venv. This happens once, and needs the network.", file=sys.stderr)
    if not installed:
        attempt(
            [sys.executable, "-m", "venv", str(VENV)],
            f"could not create {VENV}. If it exists, delete it and try again. "
            "On Debian and Ubuntu, install the package python3-venv first.",
        )
    target = f"{ROOT}[dev]" if for_tests else str(ROOT)
    attempt(
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target],
        "pip could not install what rulekit needs. Check the network, or delete .venv, "
        "and try again.",
    )
    # pip compiles what it copies, but not this editable package, and start-up would pay for that.
    attempt([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "rulekit")], "rulekit is damaged.")
    STAMP.write_text(f"{digest} {'test' if for_tests else 'play'}")


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST:
        found = ".".join(map(str, sys.version_info[:3]))
        sys.exit(f"run.py: rulekit needs Python 3.11 or newer, and this is Python {found}.")
    testing = arguments[:1] == ["test"]
    prepare(testing)
    if testing:
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            *(arguments[1:] or ["-q", "-n", "auto", "--dist", "worksteal"]),
        ]
    else:
        # `rulekit` is not on this person's PATH, so hints must name the command that is.
        os.environ["RULEKIT_COMMAND"] = (
            subprocess.list2cmdline(["py", sys.argv[0]])
            if os.name == "nt"
            else f"python3 {shlex.quote(sys.argv[0])}"
        )
        command = [str(PYTHON), "-m", "rulekit", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as problem:
        sys.exit(f"run.py: {problem}")

"""Two ways to run `rulekit`: down a pipe in this process, and on a pseudo-terminal."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pexpect
import pyte
import pytest
from click.testing import CliRunner, Result

from rulekit.cli.app import rulekit

PATIENCE = 60  # Seconds. Only a test that is failing waits this long.
SETTINGS = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS", "LINES", "RULEKIT_COMMAND")


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Each test runs in its own folder, which holds the rule files from `rules`."""
    shutil.copytree(Path(__file__).parent / "rules", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def run() -> Callable[..., Result]:
    def run(command: str, *typed: str, status: int = 0) -> Result:
        lines = "".join(line + "\n" for line in typed)
        result = CliRunner().invoke(rulekit, command.split(), lines, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


class ScreenWithScrollback(pyte.Screen):
    """Keeps what scrolls away or is cleared away, as the most retentive terminals do."""

    def __init__(self, columns: int, lines: int) -> None:
        self.scrollback: list[str] = []
        super().__init__(columns, lines)

    def index(self) -> None:
        if self.cursor.y == self.lines - 1:
            self.scrollback.append(self.display[0])
        super().index()

    def erase_in_display(self, how: int = 0, *args: object, **kwargs: object) -> None:
        if how == 3:
            self.scrollback.clear()
            return
        self.scrollback += self.display
        super().erase_in_display(how)


class Terminal:
    def __init__(self, command: str, lines: int, columns: int, env: dict[str, str]) -> None:
        self.screen = ScreenWithScrollback(columns, lines)
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "rulekit", *command.split()],
            dimensions=(lines, columns),
            env={**os.environ, "TERM": "xterm-256color", "PYTHONUTF8": "1", **env},
        )
        self.child.delaybeforesend = None

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.screen.display).strip("\n")

    @property
    def everything(self) -> str:
        """All that a person could read by scrolling back."""
        return "\n".join([*(line.rstrip() for line in self.screen.scrollback), self.text])

    def _read(self) -> bool:
        try:
            self._stream.feed(self.child.read_nonblocking(65536, PATIENCE))
        except pexpect.EOF:
            return False
        except pexpect.TIMEOUT:
            pytest.fail(f"Nothing more came. The screen is:\n{self.text}")
        return True

    def wait(self, pattern: str) -> str:
        """The screen, once it matches. `$` is the end of the screen."""
        while not re.search(pattern, self.text, re.DOTALL):
            assert self._read(), f"It ended without {pattern!r}:\n{self.everything}"
        return self.text

    def type(self, keys: str) -> None:
        self.child.send(keys)

    def enter(self, line: str, then: str) -> str:
        self.type(line + "\r")
        return self.wait(then)

    def finish(self) -> int:
        while self._read():
            pass
        status: int = self.child.wait()
        return status


@pytest.fixture
def terminal() -> Iterator[Callable[..., Terminal]]:
    opened: list[Terminal] = []

    def open_terminal(command: str, lines: int = 40, columns: int = 80, **env: str) -> Terminal:
        opened.append(Terminal(command, lines, columns, env))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.child.close(force=True)

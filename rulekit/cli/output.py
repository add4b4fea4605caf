"""Turns styled lines into what standard output can take: colour for a terminal, none for a pipe."""

import os
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

_USUAL_WIDTH = 80
_NARROWEST, _WIDEST = 20, 100
# For an output whose encoding lacks the drawing characters.
_ASCII = str.maketrans("─│╭╮╰╯┌┐└┘·●○▲□◆▽★◇▸×…–", "-|++++++++.XOAHDV*&>x~-")


class Output:
    def __init__(self) -> None:
        self.live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    @property
    def width(self) -> int:
        if not self.live:
            return _USUAL_WIDTH
        return max(_NARROWEST, min(self._size().columns, _WIDEST))

    @property
    def height(self) -> int:
        return self._size().lines if self.live else sys.maxsize

    def _size(self) -> os.terminal_size:
        try:
            columns, lines = os.get_terminal_size(sys.stdout.fileno())
        except OSError:
            columns = lines = 0
        return os.terminal_size((columns or _USUAL_WIDTH, lines or 24))

    def encoded(self, line: Text, keep_spaces: bool = False) -> str:
        """One line with its escape codes. It never wraps, so that lines can be counted."""
        line = line.copy()
        if not keep_spaces:
            line.rstrip()
        if self.live:
            line.truncate(self._size().columns, overflow="ellipsis")
        text = line.plain
        if self._console.color_system:
            with self._console.capture() as capture:
                self._console.print(line, end="")
            text = capture.get()
        return text if self._console.encoding.startswith("utf") else text.translate(_ASCII)

    def write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()

    def print(self, lines: Iterable[Text]) -> None:
        self.write("".join(self.encoded(line) + "\n" for line in lines))

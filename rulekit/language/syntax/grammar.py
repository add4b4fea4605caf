"""Builds the parser for one line of a rule, and keeps its tables for the next run."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark
from lark import Lark, Token
from lark.lark import PostLex

from rulekit.model.resources import bundled_folder
from rulekit.system.storage import PRIVATE, write_whole

STARTS = ["statement", "value", "choice"]


class _WholeWords(PostLex):
    """Always lexing names keeps `total` from being read as `to tal` where only `to` may follow."""

    always_accept = ("NAME",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


def grammar_text() -> str:
    return (bundled_folder("grammar") / "rules.lark").read_text(encoding="utf-8")


@cache
def grammar() -> Lark:
    text = grammar_text()
    path = _cache_file(text)
    if path:
        # A missing or damaged copy can fail in any way, and is then simply made again.
        with suppress(Exception), path.open("rb") as saved:
            if _is_private(os.fstat(saved.fileno())):
                return Lark.load(saved)
    # Positions come from the tokens, which is twice as fast as having Lark keep them.
    built = Lark(text, parser="lalr", start=STARTS, postlex=_WholeWords(), keep_all_tokens=True)
    if path:
        built.save(tables := io.BytesIO())
        with suppress(OSError):
            write_whole(path, tables.getvalue(), PRIVATE)
    return built


def _cache_file(text: str) -> Path | None:
    """The tables are a pickle, so they are kept only where nobody else can write."""
    with suppress(OSError, RuntimeError):
        home = Path(os.environ.get("XDG_CACHE_HOME", ""))
        folder = (home if home.is_absolute() else Path.home() / ".cache") / "rulekit"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_private(folder.stat()):
            made_from = (
                f"{text}{lark.__version__}{sys.version}".encode() + Path(__file__).read_bytes()
            )
            return folder / f"grammar-{hashlib.sha256(made_from).hexdigest()[:16]}"
    return None


def _is_private(status: os.stat_result) -> bool:
    return sys.platform != "win32" and status.st_uid == os.getuid() and not status.st_mode & 0o022

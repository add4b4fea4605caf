"""Keeps a game's record on disk, and never writes over another file to do so."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from rulekit.api import Journal, State
from rulekit.model.diagnostics import UsageError


class Saver:
    """`path` is the file that follows the game move by move, if there is one yet."""

    def __init__(self, seats: Sequence[str]) -> None:
        self._seats = seats
        self._journal: Journal | None = None
        self.path: Path | None = None

    def save_as(self, path: Path, state: State, replace: bool = False) -> None:
        """Follows the game in this file from now on, or raises UsageError."""
        try:
            ours = replace or (self.path is not None and path.resolve() == self.path.resolve())
            if not ours and path.is_file() and path.stat().st_size:
                raise UsageError(f"{path} already exists. Choose another name to save under.")
            self._begin(path, state)
        except (OSError, RuntimeError) as error:
            raise UsageError(f"cannot save to {path}: {_cause(error)}") from error

    def _begin(self, path: Path, state: State) -> None:
        journal = Journal(path, self._seats)
        journal.write(state)
        self._journal, self.path = journal, path

    def follow(self, state: State) -> str:
        """Brings the file up to date. If that fails, play goes on, and this is the warning."""
        if self._journal:
            try:
                self._journal.write(state)
            except OSError as error:
                self._journal = None
                return (
                    f"Saving to {self.path} has stopped: {_cause(error)}. Type save to try again."
                )
        return ""

    def save_anywhere(self, state: State) -> Path:
        """Saves to the game's own file, or else to a fresh one in the first folder that will do."""
        failure = ""
        for path in self._places(state):
            try:
                # Written anew, since Ctrl-C may have cut the last write short.
                self._begin(path, state)
            except OSError as error:
                failure = failure or f"{path}: {_cause(error)}"
                if path != self.path:
                    path.unlink(missing_ok=True)
            else:
                return path
        raise UsageError(f"cannot save to {failure or 'any folder: no file can be made'}")

    def _places(self, state: State) -> Iterator[Path]:
        if self.path:
            yield self.path
        stem = re.sub(r"[\W_]+", "-", state.game.name.lower())[:40].strip("-") or "game"
        for folder in (Path, Path.home, lambda: Path(tempfile.gettempdir())):
            for number in count(1):
                try:
                    path = folder() / f"{stem}-{number}.jsonl"
                    path.touch(exist_ok=False)
                except FileExistsError:
                    continue
                except (OSError, RuntimeError):
                    break
                yield path
                break


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)

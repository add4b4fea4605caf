"""Writes files so that a full disk or a crash leaves the old content or the new, and no mixture.

Every function raises an OSError that names the file which the caller asked for.
"""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

PRIVATE = 0o600


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def write_whole(path: Path, content: bytes, mode: int | None = None) -> None:
    """Without a `mode`, a file keeps its permissions, and a new one gets the usual."""
    with _blaming(path):
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device has no old content to lose.
            return
        target = Path(os.path.realpath(path))
        if mode is None and os.path.lexists(target):
            mode = stat.S_IMODE(target.stat().st_mode)
        draft = target.with_name(f".rulekit-{secrets.token_hex(8)}")
        permissions = 0o666 if mode is None else PRIVATE
        try:
            with open(draft, "xb", opener=partial(os.open, mode=permissions)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                with suppress(OSError):  # Some file systems have no permissions.
                    draft.chmod(mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        _sync_folder(target.parent)


def append_whole(path: Path, content: bytes) -> None:
    with _blaming(path):
        size = path.stat().st_size
        try:
            with path.open("ab") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):
                os.truncate(path, size)
            raise


def _sync_folder(folder: Path) -> None:
    """A file's new name is safe only once its folder is synced. Windows has no way to do so."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

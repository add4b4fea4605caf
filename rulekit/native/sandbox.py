"""All that touches wasmtime. Only `Machine` imports it, and only when one is made."""

import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import wasmtime

from rulekit.native.errors import GaveUp, Refused, Unavailable

_running = threading.local()
_starting = threading.Lock()


class _Lasting:
    """Is not freed while Python shuts down, since wasmtime's functions may be gone by then."""

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            super().__del__()  # type: ignore[misc]


class _Engine(_Lasting, wasmtime.Engine):
    pass


class _Linker(_Lasting, wasmtime.Linker):
    pass


class _Store(_Lasting, wasmtime.Store):
    pass


def _renew_lock() -> None:
    global _starting
    _starting = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


@cache
def _linker(process: int) -> tuple[wasmtime.Engine, wasmtime.Linker]:
    """One for each process, since a parent's engine may have been locked when it forked.

    All machines share the one import: wasmtime-py keeps callbacks in a global table that has no
    lock, and that would keep their machines alive for ever.
    """
    config = wasmtime.Config()
    config.parallel_compilation = False  # Its threads would be missing after a fork.
    config.macos_use_mach_ports = False  # Nor would these ports survive one.
    engine = _Engine(config)
    linker = _Linker(engine)
    linker.define_func("host", "call", wasmtime.FuncType([], []), lambda: _running.serve())
    return engine, linker


class Sandbox:
    """An instance of a module."""

    def __init__(self, text: str) -> None:
        try:
            with _starting:
                engine, linker = _linker(os.getpid())
        except wasmtime.WasmtimeError as error:
            raise Unavailable(f"wasmtime cannot start: {error}") from error
        try:
            module = wasmtime.Module(engine, text)
        except wasmtime.WasmtimeError as error:
            raise Refused(f"wasmtime cannot compile the translation: {error}") from error
        try:
            self._store = _Store(engine)
            exports = linker.instantiate(self._store, module).exports(self._store)
        except wasmtime.WasmtimeError as error:
            raise Unavailable(f"wasmtime cannot start: {error}") from error
        self._exports: dict[str, Any] = {name: exports[name] for name in exports}
        buffer = self._exports["memory"].get_buffer_ptr(self._store)
        buffer.store = self._store  # A view that outlived the store would crash the process.
        self.memory = memoryview(buffer).cast("B")

    def run(self, export: str, serve: Callable[[], None]) -> None:
        """`serve` answers calls of the host, and must not raise."""
        outer = getattr(_running, "serve", None)
        _running.serve = serve
        try:
            self._exports[export](self._store)
        except (wasmtime.Trap, wasmtime.WasmtimeError) as trap:
            raise GaveUp(str(trap).strip().rpartition("\n")[2].strip()) from None
        finally:
            _running.serve = outer

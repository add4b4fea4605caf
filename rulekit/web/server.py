"""Opens the port and the folder of tables, and serves until it is stopped."""

import gc
import logging
import os
import socket
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import uvicorn

from rulekit.model.diagnostics import UsageError
from rulekit.web import limits
from rulekit.web.app import application
from rulekit.web.catalogue import offers_for
from rulekit.web.hall import Hall
from rulekit.web.house import House
from rulekit.web.invitations import EVERYWHERE, network_addresses
from rulekit.web.store import Store
from rulekit.web.thinker_pool import Thinkers

_SECONDS_IN_ONE_THREAD = 0.001
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


@dataclass(frozen=True)
class Settings:
    """`folder` gives the folder of tables for the port that was opened."""

    games: Sequence[str]
    host: str
    port: int
    folder: Callable[[int], Path]
    names: Sequence[str]
    pace: float
    most_tables: int
    allow_code: bool


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else str(error)
        advice = "Choose another with --host or --port."
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}. {advice}") from None
    # Connections inherit this. Without it, a frame that follows another waits some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(settings: Settings, announce: Callable[[str, Path], None]) -> None:
    """`announce` gets the address and the folder of tables, once browsers can connect."""
    logging.basicConfig(format="%(message)s")
    offers = offers_for(settings.games, settings.allow_code)
    for offer in offers.values() if settings.games else ():
        offer.refresh()
    with _listen(settings.host, settings.port) as listener:
        address, port = listener.getsockname()[:2]
        store = Store(settings.folder(port))
        house = House(store, offers, Thinkers(), settings.pace, settings.allow_code)
        names, shown = [settings.host, *settings.names], settings.host
        elsewhere = partial(network_addresses, address, port)
        if address in EVERYWHERE:
            shown = socket.gethostname()
            names += [shown, f"{shown}.local"]
        config = uvicorn.Config(
            application(Hall(house, settings.most_tables), names, elsewhere),
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            log_level="error",
            access_log=False,  # Addresses hold the secret links.
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        # A table whose rules run long then delays the others by a millisecond at a time.
        sys.setswitchinterval(_SECONDS_IN_ONE_THREAD)
        # Views are many small objects that die at once, and a full collection stops every table.
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        announce(f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/", store.folder)
        uvicorn.Server(config).run(sockets=[listener])

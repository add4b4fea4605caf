"""The folder of tables. Each has a record, and a ticket that holds its links."""

import json
import logging
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rulekit.model.diagnostics import UsageError
from rulekit.system.storage import PRIVATE, write_whole

HUMAN = "human"
_log = logging.getLogger("rulekit.web")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Ticket:
    """`setup` is the request that made the table. `links` has None for a bot's seat."""

    setup: dict[str, Any]
    revision: str
    code_folders: list[str]
    links: list[str | None]
    watch: str = field(default_factory=new_secret)
    host: str = field(default_factory=new_secret)
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    over: bool = False

    def seats_by_link(self) -> dict[str, int | None]:
        return {self.watch: None} | {link: seat for seat, link in enumerate(self.links) if link}


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = FileLock(self.folder / "server.lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            message = f"another server keeps its tables in {folder}. Stop it, or pass --data"
            raise UsageError(message) from None

    def record(self, ticket: Ticket) -> Path:
        return self.folder / f"{ticket.id}.jsonl"

    def _path(self, ticket: Ticket) -> Path:
        return self.folder / f"{ticket.id}.links.json"

    def tickets(self) -> list[Ticket]:
        found = []
        for path in sorted(self.folder.glob("*.links.json")):
            try:
                ticket = Ticket(**json.loads(path.read_bytes()))
                ticket.seats_by_link()
                found.append(ticket)
            except (OSError, ValueError, TypeError) as error:
                _log.warning("%s cannot be read, so its table is left out: %s", path, error)
        return found

    def save(self, ticket: Ticket) -> None:
        write_whole(self._path(ticket), json.dumps(asdict(ticket)).encode(), PRIVATE)

    def remove(self, ticket: Ticket) -> None:
        self._path(ticket).unlink(missing_ok=True)
        self.record(ticket).unlink(missing_ok=True)

"""The folder of tables. Each has a record, and a ticket that holds its links."""

import json
import logging
import secrets
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rulekit.model.diagnostics import UsageError
from rulekit.model.layout import seat_name
from rulekit.system.storage import PRIVATE, write_whole

HUMAN = "human"
_log = logging.getLogger("rulekit.web")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Ticket:
    """`setup` is the request that made the table, with the names that its people have given since.

    `links` has None for a seat that no person holds, and one link for all the seats at one screen.
    """

    setup: dict[str, Any]
    revision: str = ""
    code_folders: list[str] = field(default_factory=list)
    links: list[str | None] = field(default_factory=list)
    watch: str = field(default_factory=new_secret)
    host: str = field(default_factory=new_secret)
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    over: bool = False
    winners: list[int] | None = None
    invite: str = field(default_factory=new_secret)
    # Of a rematch: what each secret of the table before it has become, and the seat that asked.
    follows: dict[str, str] = field(default_factory=dict)
    offered_by: int | None = None
    # The last one that was asked for, which may have lapsed.
    takeback: dict[str, Any] | None = None
    all_came: bool = False
    uploaded: bool = False

    def seats_by_link(self) -> dict[str, tuple[int, ...]]:
        found: dict[str, tuple[int, ...]] = {self.watch: ()}
        for seat, link in enumerate(self.links):
            if link:
                found[link] = (*found.get(link, ()), seat)
        return found

    @property
    def names(self) -> list[str]:
        return [sitter["name"] for sitter in self.setup["seats"]]

    def called(self, seat: int) -> str:
        return self.names[seat] or seat_name(seat)

    def seating(self, seat: int, name: str, link: str | None) -> "Ticket":
        sitters, links = list(self.setup["seats"]), list(self.links)
        sitters[seat], links[seat] = sitters[seat] | {"name": name}, link
        return replace(self, setup=self.setup | {"seats": sitters}, links=links)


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
                ticket.seats_by_link(), ticket.names
                found.append(ticket)
            except (OSError, ValueError, TypeError, KeyError) as error:
                _log.warning("%s cannot be read, so its table is left out: %s", path, error)
        return found

    def save(self, ticket: Ticket) -> None:
        write_whole(self._path(ticket), json.dumps(asdict(ticket)).encode(), PRIVATE)

    def remove(self, ticket: Ticket) -> None:
        self._path(ticket).unlink(missing_ok=True)
        self.record(ticket).unlink(missing_ok=True)

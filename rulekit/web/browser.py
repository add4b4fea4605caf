"""One connection to a table."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Literal

import orjson

from rulekit.web import limits
from rulekit.web.frames import Json, Viewer

# Whether its people look together, or one by one with a cover between them, or each at a pane.
Screen = Literal["open", "private", "covered", "split"]


def encoded(frame: Json) -> str:
    try:
        # Several times quicker, which is a sixth of the work for a move.
        return orjson.dumps(frame).decode()
    except orjson.JSONEncodeError:  # Such as half of a character that a refusal quotes.
        return json.dumps(frame, separators=(",", ":"))


@dataclass(eq=False)
class Browser:
    """It plays `seats`, and has the view of `seat`. `None` in its outbox hangs up."""

    link: str
    seats: tuple[int, ...] = ()
    seat: Viewer = None
    screen: Screen = "covered"
    # A page may say that it is not until it has drawn the table.
    is_ready: bool = True
    # The move count up to which its people have cut the playback short.
    seen: int = -1
    last_present: Json | None = None
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)

    @property
    def shows_table(self) -> bool:
        return self.screen in ("open", "private")

    def send(self, frame: Json | str) -> None:
        # One that has stopped reading is dropped, and catches up when it connects again.
        if self.outbox.qsize() < limits.UNSENT_FRAMES:
            self.outbox.put_nowait(frame if isinstance(frame, str) else encoded(frame))
        elif self.outbox.qsize() == limits.UNSENT_FRAMES:
            self.hang_up()

    def hang_up(self) -> None:
        self.outbox.put_nowait(None)

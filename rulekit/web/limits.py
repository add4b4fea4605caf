"""The server's stated limits, which docs/playing/web.md lists, and how it refuses."""

import time

USUAL_PACE = 0.8
MESSAGE_BYTES = 16_384
MESSAGES_A_SECOND, MESSAGE_BURST = 30, 60
REQUESTS_A_SECOND, REQUEST_BURST = 20, 400
TABLES_IN_PLAY = 200
TABLES_KEPT = 5_000
BROWSERS_ON_A_LINK = 20
NAME_LENGTH, BOT_LENGTH = 24, 100
LISTED_MOVES = 5_000
EVENTS_IN_A_FRAME = 300
LINES_IN_A_REVIEW = 5_000
UNSENT_FRAMES = 200
MOVES_BEHIND_IN_A_RACE = 50
THINKING_BOTS = 16
THINKING_SECONDS = 60
CHANGES_A_SECOND, CHANGE_BURST = 1, 60
MOVES_TAKEN_BACK = 200
CLOCK_SECONDS = 86_400
LINKS_IN_A_REQUEST = 100
UPLOAD_BYTES = 5_000_000
UPLOADS_KEPT = 100
UPLOADS_AT_ONCE = 2


class Refusal(Exception):
    """The message is the reason, written for the person at the browser."""

    def __init__(self, reason: str, status: int = 400) -> None:
        super().__init__(reason)
        self.status = status


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second, self._burst = a_second, burst
        self._left, self._checked = float(burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._checked) * self._a_second)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

"""What all tables share."""

from dataclasses import dataclass

from rulekit.web.catalogue import Offer
from rulekit.web.limits import USUAL_PACE
from rulekit.web.store import Store
from rulekit.web.thinker_pool import Thinkers

# The bot that moves when a clock runs out, and plays on for someone who has left.
STAND_IN = "normal"


@dataclass(frozen=True)
class House:
    store: Store
    offers: dict[str, Offer]
    thinkers: Thinkers
    pace: float
    allow_code: bool

    @property
    def tempo(self) -> float:
        """A quicker pace also shortens a countdown, and the wait while people read."""
        return min(1.0, self.pace / USUAL_PACE)

"""The kinds of figure: how each is estimated, headed, worded and written as a number."""

from math import floor, inf, log10
from typing import NamedTuple

from rulekit.analysis.study import estimates
from rulekit.analysis.study.estimates import Estimate
from rulekit.analysis.study.measures import Measure
from rulekit.analysis.study.tally import Tally


class Kind(NamedTuple):
    """`label` names a figure in its section's table, and `phrase` in a sentence."""

    section: str
    label: str
    phrase: str
    is_rate: bool
    least: float = 0


SEATS, BOTS, OUTCOMES = "Wins by seat", "Wins by bot", "Outcomes"
PLAY, SCORES, ROWS, WINNERS_ROWS = "Play", "Scores", "Points by scoring row", "A winner's points"
ENDINGS, ACTIONS, PIECES = "Endings", "Actions in a game", "Wins when holding the most"
TEAMS, CHOSEN, CHOSEN_AT = "Wins by team", "Pieces chosen in a game", "Chosen on average at move"

KINDS = {
    "team": Kind(TEAMS, "{}", "the win rate of the team {}", True),
    "seat": Kind(SEATS, "{}", "the win rate of {}", True),
    "bot": Kind(BOTS, "{}", "the win rate of {}", True),
    "outcome": Kind(OUTCOMES, "{}", "the share of games {}", True),
    "shared": Kind(OUTCOMES, "won jointly", "the share of games won jointly", True),
    "length": Kind(PLAY, "moves in a game", "the number of moves in a game", False),
    "choices": Kind(PLAY, "choices per move", "the number of choices per move", False, 1),
    "forced": Kind(PLAY, "forced moves", "the share of forced moves", True),
    "leader": Kind(PLAY, "halfway leader wins", "the halfway leader's win rate", True),
    "score": Kind(SCORES, "average", "the average score", False, -inf),
    "seat score": Kind(SCORES, "{}", "the score of {}", False, -inf),
    "spread": Kind(SCORES, "best less worst", "the gap between best and worst score", False),
    "row": Kind(ROWS, "{}", 'the average for "{}"', False, -inf),
    "winner row": Kind(WINNERS_ROWS, "{}", 'a winner\'s average for "{}"', False, -inf),
    "ending": Kind(ENDINGS, "{}", 'the share of games that end by "{}"', True),
    "action": Kind(ACTIONS, "{}", 'the number of "{}" moves in a game', False),
    "chosen": Kind(CHOSEN, "{}", 'the number of times that "{}" is chosen in a game', False),
    "chosen at": Kind(CHOSEN_AT, "{}", 'the average move at which "{}" is chosen', False, 1),
    "piece": Kind(PIECES, "{}", 'the win rate with the most of "{}"', True),
}

NOTES = {
    TEAMS: "Of all games. A win that teams share is split.",
    SEATS: "Of all games. A shared win is split.",
    BOTS: "For each seat that the bot holds.",
    PLAY: "The halfway leader counts in won games that had a sole leader.",
    ROWS: "For each player, in finished games.",
    CHOSEN: "By all players together, in any move that names one by its front.",
    PIECES: "At the end of won games. Winning may be the cause as well as the effect.",
}


def estimate(tally: Tally, measure: Measure) -> Estimate | None:
    kind, sums = KINDS[measure[0]], tally[measure]
    return estimates.rate(sums) if kind.is_rate else estimates.mean(sums, kind.least)


def written(found: Estimate, is_rate: bool, change: bool = False, margin: bool = True) -> str:
    """`58% ± 2`, with no more digits than the interval supports. A change in a rate has no `%`."""
    scale = 100 if is_rate else 1
    value, reach = found.value * scale, found.reach * scale
    if reach:
        digits = min(4, max(0, -floor(log10(reach / 2))))
    else:
        digits = 0 if value == round(value) else 2
    text = f"{value:{'+' * (change and value != 0)}z,.{digits}f}{'%' * (is_rate and not change)}"
    return f"{text} ± {reach:,.{digits}f}" if reach and margin else text

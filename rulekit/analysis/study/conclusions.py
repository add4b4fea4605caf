"""Says what stands out in one side's games. A claim that could be luck must pass a joint test."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekit.analysis.study.estimates import holm, p_above, p_apart, rate
from rulekit.analysis.study.kinds import written
from rulekit.analysis.study.measures import Gauge, Measure
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.tally import Tally
from rulekit.model.wording import listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# A rate stands out if it is surely above its bar.
_BARS: dict[Measure, tuple[float, str]] = {
    ("outcome", "drawn"): (1 / 3, "Many games are drawn: {}."),
    ("outcome", "lost by all"): (0.9, "Everyone loses in {} of games."),
    ("leader", ""): (0.8, "Comebacks are rare: the halfway leader takes {} of the wins."),
    ("forced", ""): (0.5, "There is often nothing to decide: {} of moves are forced."),
}
# What has not happened in this many games is rarer than 1 in 100, with 95% confidence.
_GAMES_FOR_NEVER = 300
_LEAST_PIECE_EFFECT = 0.05


class Finding(NamedTuple):
    kind: str
    name: str
    text: str


class _Claim(NamedTuple):
    p_value: float
    finding: Finding


def _rate(tally: Tally, measure: Measure) -> str:
    found = rate(tally[measure])
    return written(found, True) if found else ""


def _seat(seat: int) -> str:
    return f"the {_ORDINALS[seat]} seat" if seat < len(_ORDINALS) else f"seat {seat + 1}"


def _fairness(plan: Plan, gauge: Gauge, tally: Tally) -> Iterator[_Claim]:
    won = tally["outcome", "won"]
    if plan.players < 2 or not won.x:
        return
    fair = won.x / won.w / plan.players
    share = f"{fair:.0%}" if fair >= 0.05 else f"{fair:.2%}"

    def claim(kind: str, name: str, text: str) -> _Claim:
        p_value = p_apart(tally[f"{kind} share", name], 1 / plan.players)
        return _Claim(p_value, Finding(kind, name, text))

    mixed = len(plan.bots) > 1
    if plan.rotate or not mixed:
        # With two seats, one's gain is the other's loss, and so is a single claim.
        best = max(gauge.seats, key=lambda name: tally["seat", name].x)
        for seat, name in enumerate(gauge.seats):
            if plan.players > 2 or name == best:
                wins = f"{_seat(seat).capitalize()} wins {_rate(tally, ('seat', name))} of games"
                yield claim("seat", name, f"{wins}, where {share} is fair.")
    strongest = max(plan.bots, key=lambda bot: tally["bot", bot].x / tally["bot", bot].w)
    for bot in plan.bots if mixed else ():
        if len(plan.bots) > 2 or bot == strongest:
            each = " in each of its seats" * (plan.seats.count(bot) > 1)
            wins = f"The bot {bot} wins {_rate(tally, ('bot', bot))} of games{each}"
            caveat = "" if plan.rotate else " That may be its seat's doing: add --rotate to tell."
            yield claim("bot", bot, f"{wins}, where {share} is even.{caveat}")


def _extremes(plan: Plan, tally: Tally) -> Iterator[_Claim]:
    for measure, (bar, sentence) in _BARS.items():
        # Among unlike bots, a lead that lasts tells of the bots and not of the game.
        if tally[measure].w and (measure[0] != "leader" or len(plan.bots) == 1):
            finding = Finding(*measure, sentence.format(_rate(tally, measure)))
            yield _Claim(p_above(tally[measure], bar), finding)


def _pieces(plan: Plan, gauge: Gauge, tally: Tally) -> Iterator[_Claim]:
    for name in gauge.pieces:
        if (sums := tally["piece", name]).w:
            text = (
                f'Whoever ends with the most of "{name}" takes {_rate(tally, ("piece", name))} '
                f"of the wins, where {1 / plan.players:.0%} is even."
            )
            yield _Claim(p_apart(sums, 1 / plan.players), Finding("piece", name, text))


def _best_and_worst(plan: Plan, tally: Tally, pieces: list[Finding]) -> Iterator[Finding]:
    def effect(finding: Finding) -> float:
        sums = tally["piece", finding.name]
        return sums.x / sums.w - 1 / plan.players

    for sign, extreme in ((1, max), (-1, min)):
        if pieces and sign * effect(found := extreme(pieces, key=effect)) >= _LEAST_PIECE_EFFECT:
            yield found


def _unfinished(plan: Plan, tally: Tally) -> Iterator[Finding]:
    if count := tally["outcome", "unfinished"].x:
        text = (
            f"{count:,} of {tally.games:,} games did not end within {plan.max_moves:,} moves. "
            f"The first is game {tally.firsts['outcome', 'unfinished']}."
        )
        yield Finding("outcome", "unfinished", text)


def _unseen(gauge: Gauge, tally: Tally) -> Iterator[Finding]:
    for kind, counted, names, sentence in (
        ("ending", "ending", gauge.endings, "No game ended by {}."),
        ("action", "action", gauge.actions, "Nobody ever chose {}."),
        ("row", "row used", gauge.rows, "Nobody ever scored for {}."),
    ):
        never = [name for name in names if not tally[counted, name].x]
        if never and tally["length", ""].games >= _GAMES_FOR_NEVER:
            quoted = listed((f'"{name}"' for name in never), "or")
            yield Finding(kind, never[0], sentence.format(quoted))


def findings(plan: Plan, gauge: Gauge, tally: Tally) -> list[Finding]:
    claims = [*_fairness(plan, gauge, tally), *_extremes(plan, tally), *_pieces(plan, gauge, tally)]
    stands = holm([claim.p_value for claim in claims])
    sound = [claim.finding for claim, real in zip(claims, stands, strict=True) if real]
    return [
        *_unfinished(plan, tally),
        *(finding for finding in sound if finding.kind != "piece"),
        *_best_and_worst(plan, tally, [finding for finding in sound if finding.kind == "piece"]),
        *_unseen(gauge, tally),
    ]

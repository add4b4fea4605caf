"""Says what stands out in one side's games. A claim that could be luck must pass a joint test."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekit.analysis.study.estimates import holm, p_above, p_apart, rate
from rulekit.analysis.study.kinds import written
from rulekit.analysis.study.measures import Gauge, Measure
from rulekit.analysis.study.piece_kinds import kindred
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
_OFTEN_SHARED = 0.1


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


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.05 else f"{share:.2%}"


def _mean(tally: Tally, measure: Measure) -> float:
    return tally[measure].x / tally[measure].w


def _shares_often(tally: Tally) -> bool:
    """Then split wins would mislead, and a sentence tells who is among the winners."""
    return tally["shared", ""].x > _OFTEN_SHARED * tally["outcome", "won"].x


def _wins(plan: Plan, tally: Tally, kind: str, name: str) -> tuple[str, str]:
    """How a seat or a bot fares, and what its share would be."""
    if _shares_often(tally):
        among = _rate(tally, (f"{kind} among", name))
        return f"is among the winners in {among} of games", _percent(_mean(tally, ("winners", "")))
    fair = _mean(tally, ("outcome", "won")) / plan.players
    return f"wins {_rate(tally, (kind, name))} of games", _percent(fair)


def _told_apart(tally: Tally, kind: str, names: Sequence[str]) -> Sequence[str]:
    """With two, one's gain is the other's loss, and so is a single claim."""
    if len(names) != 2:
        return names
    return [max(names, key=lambda name: _mean(tally, (f"{kind} share", name)))]


def _teams(gauge: Gauge, tally: Tally) -> Iterator[_Claim]:
    teams = [name for name in gauge.teams if tally["team share", name].w]
    fair = {name: _mean(tally, ("team fair", name)) for name in teams}
    are_halves = all(share == 1 / 2 for share in fair.values())
    for name in _told_apart(tally, "team", teams) if are_halves else teams:
        if fair[name] < 1:
            share = _percent(fair[name] * tally["team share", name].games / tally.games)
            wins = f"The team {name} wins {_rate(tally, ('team', name))} of games"
            finding = Finding("team", name, f"{wins}, where {share} is fair.")
            yield _Claim(p_apart(tally["team share", name], fair[name]), finding)


def _fairness(plan: Plan, gauge: Gauge, tally: Tally) -> Iterator[_Claim]:
    if plan.players < 2 or not tally["outcome", "won"].x:
        return

    def claim(kind: str, name: str, text: str) -> _Claim:
        p_value = p_apart(tally[f"{kind} share", name], 1 / plan.players)
        return _Claim(p_value, Finding(kind, name, text))

    mixed = len(plan.bots) > 1
    if plan.rotate or not mixed:
        yield from _teams(gauge, tally)
        in_teams = {seat for seats in gauge.layout.teams.values() for seat in seats}
        for name in _told_apart(tally, "seat", gauge.seats):
            if (seat := gauge.seats.index(name)) not in in_teams:
                wins, share = _wins(plan, tally, "seat", name)
                text = f"{_seat(seat).capitalize()} {wins}, where {share} is fair."
                yield claim("seat", name, text)
    for bot in _told_apart(tally, "bot", plan.bots) if mixed else ():
        wins, share = _wins(plan, tally, "bot", bot)
        each = " in each of its seats" * (plan.seats.count(bot) > 1)
        caveat = "" if plan.rotate else " That may be its seat's doing: add --rotate to tell."
        yield claim("bot", bot, f"The bot {bot} {wins}{each}, where {share} is even.{caveat}")


def _extremes(plan: Plan, gauge: Gauge, tally: Tally) -> Iterator[_Claim]:
    # Among unlike bots, a lead that lasts tells of the bots and not of the game.
    applies = {"leader": len(plan.bots) == 1 and not gauge.is_cooperative}
    # Rules that never offer a choice are meant as a game of chance.
    applies["forced"] = gauge.has_decisions
    for measure, (bar, sentence) in _BARS.items():
        if tally[measure].w and applies.get(measure[0], True):
            finding = Finding(*measure, sentence.format(_rate(tally, measure)))
            yield _Claim(p_above(tally[measure], bar), finding)


def _pieces(plan: Plan, gauge: Gauge, tally: Tally) -> Iterator[_Claim]:
    for name in gauge.pieces:
        if (sums := tally["piece share", name]).w:
            fares = f"takes {_rate(tally, ('piece', name))} of the wins"
            even = 1 / plan.players
            if _shares_often(tally):
                among, games = sums.x / gauge.whole, sums.games
                fares = f"is among the winners in {among / games:.0%} of won games"
                even *= sums.w / gauge.whole / games
            text = f'Whoever ends with the most of "{name}" {fares}, where {even:.0%} is even.'
            yield _Claim(p_apart(sums, 1 / plan.players), Finding("piece", name, text))


def _best_and_worst(plan: Plan, tally: Tally, pieces: list[Finding]) -> Iterator[Finding]:
    def effect(finding: Finding) -> float:
        return _mean(tally, ("piece share", finding.name)) - 1 / plan.players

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


def nameable(gauge: Gauge, tally: Tally) -> list[str]:
    """The kinds of piece that moves can name, as far as these games show."""
    return kindred(gauge.layout, {name for kind, name in tally.sums if kind == "chosen at"})


def never_chosen(gauge: Gauge, tally: Tally) -> list[str]:
    return [name for name in nameable(gauge, tally) if not tally["chosen", name].x]


def _unseen(gauge: Gauge, tally: Tally) -> Iterator[Finding]:
    for kind, counted, names, sentence in (
        ("ending", "ending", gauge.endings, "No game ended by {}."),
        ("action", "action", gauge.actions, "Nobody ever chose {}."),
        ("chosen", "chosen", nameable(gauge, tally), "No move ever named {}."),
        ("row", "row used", gauge.rows, "Nobody ever scored for {}."),
    ):
        never = [name for name in names if not tally[counted, name].x]
        if never and tally["length", ""].games >= _GAMES_FOR_NEVER:
            quoted = listed((f'"{name}"' for name in never), "or")
            yield Finding(kind, never[0], sentence.format(quoted))


def findings(plan: Plan, gauge: Gauge, tally: Tally) -> list[Finding]:
    judges = [_extremes] if gauge.is_cooperative else [_fairness, _extremes, _pieces]
    claims = [claim for judge in judges for claim in judge(plan, gauge, tally)]
    stands = holm([claim.p_value for claim in claims])
    sound = [claim.finding for claim, real in zip(claims, stands, strict=True) if real]
    return [
        *_unfinished(plan, tally),
        *(finding for finding in sound if finding.kind != "piece"),
        *_best_and_worst(plan, tally, [finding for finding in sound if finding.kind == "piece"]),
        *_unseen(gauge, tally),
    ]

"""Results as JSON-ready data. It holds no timings, so equal runs give equal bytes."""

from itertools import accumulate
from typing import Any

from rulekit.analysis.study.estimates import CONFIDENCE
from rulekit.analysis.study.measures import OUTCOMES, Measure
from rulekit.analysis.study.plan import Plan
from rulekit.analysis.study.results import Results, SideResult
from rulekit.analysis.study.tally import Tally

Data = dict[str, Any]


def length_landmarks(tally: Tally) -> Data:
    """The shortest, middle and longest finished games, each with the number of such a game."""
    lengths = sorted(tally.lengths)
    if not lengths:
        return dict.fromkeys(("shortest", "median", "longest"))
    totals, half = accumulate(tally.lengths[moves] for moves in lengths), tally.lengths.total() / 2
    median = next(moves for moves, total in zip(lengths, totals, strict=True) if total >= half)
    return {
        name: {"moves": moves, "game": tally.firsts["length", moves]}
        for name, moves in (("shortest", lengths[0]), ("median", median), ("longest", lengths[-1]))
    }


def _side(results: Results, side: SideResult) -> Data:
    plan, tally = results.plan, side.tally

    def figure(key: str, kind: str, name: str = "") -> Data:
        value, interval = side.figures.get((kind, name), (None, None))
        return {key: value, "interval": interval}

    def names(kind: str) -> list[str]:
        return [name for found, name in side.figures if found == kind]

    def counted(measure: Measure) -> Data:
        first = tally.firsts.get(measure)
        return {"count": tally[measure].x, **figure("rate", *measure), "first_game": first}

    return {
        "game": side.game.name,
        "variants": side.game.variants,
        "options": side.game.options,
        "games": tally.games,
        "seats": [
            {
                "seat": seat,
                "bot": None if plan.rotate and len(plan.bots) > 1 else plan.seats[seat],
                **figure("win_rate", "seat", name),
                "score": figure("mean", "seat score", name),
            }
            for seat, name in enumerate(names("seat"))
        ],
        "teams": [{"name": name, **figure("win_rate", "team", name)} for name in names("team")],
        "bots": [
            {"bot": bot, "seats": plan.seats.count(bot), **figure("win_rate", "bot", bot)}
            for bot in plan.bots
        ],
        "outcomes": {name.replace(" ", "_"): counted(("outcome", name)) for name in OUTCOMES},
        "shared_wins": figure("rate", "shared"),
        "length": figure("mean", "length") | length_landmarks(tally),
        "choices": figure("mean", "choices"),
        "forced_moves": figure("rate", "forced"),
        "halfway_leader": figure("win_rate", "leader") | {"games": tally["leader", ""].games},
        "score": figure("mean", "score"),
        "score_spread": figure("mean", "spread"),
        "scoring": [
            {"row": row, **figure("mean", "row", row), "winners": figure("mean", "winner row", row)}
            for row in names("row")
        ],
        "endings": [{"ending": name, **counted(("ending", name))} for name in names("ending")],
        "actions": [
            {"action": name, "count": tally["action", name].x, **figure("mean", "action", name)}
            for name in names("action")
        ],
        "pieces": [
            {
                "piece": name,
                "games": tally["piece", name].games,
                **figure("win_rate", "piece", name),
            }
            for name in names("piece")
        ],
        "chosen": [
            {
                "piece": name,
                "count": tally["chosen", name].x,
                **figure("mean", "chosen", name),
                "at_move": figure("mean", "chosen at", name),
            }
            for name in names("chosen")
        ],
        "never_chosen": side.never_chosen,
        "findings": [finding._asdict() for finding in side.findings],
    }


def setting_of(plan: Plan, games: int, is_complete: bool) -> Data:
    return {
        "games": games,
        "complete": is_complete,
        "seed": plan.seed,
        "players": plan.players,
        "rotate": plan.rotate,
        "max_moves": plan.max_moves,
        "confidence": CONFIDENCE,
    }


def as_data(results: Results) -> Data:
    common = setting_of(results.plan, results.games, results.games == results.plan.games)
    if len(results.sides) == 1:
        return common | _side(results, results.sides[0])
    return common | {
        "sides": [{"label": side.label, **_side(results, side)} for side in results.sides],
        "differences": [
            {
                "side": found.side,
                "kind": found.measure[0],
                "name": found.measure[1],
                "difference": found.change.value,
                "interval": found.change.interval,
                "p_value": found.p_value,
                "real": found.real,
            }
            for found in results.differences
        ],
        "findings": [finding._asdict() for finding in results.findings],
    }

"""Says in plain sentences what a weighing has shown."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from rulekit.analysis.study.conclusions import Finding
from rulekit.analysis.weighing.restriction import Thing
from rulekit.analysis.weighing.rounds import Weighing
from rulekit.analysis.weighing.weights import Sheet, Weight
from rulekit.model.wording import counted, listed

_MOST_HINTS = 3
_SELDOM = 0.1


def percent(share: float) -> str:
    return f"{share:z.0%}"


def span(weight: Weight) -> str:
    return f"{weight.low * 100:z.0f} to {weight.high * 100:z.0f}"


def _name(thing: Thing) -> str:
    return f'the action "{thing.name}"' if thing.kind == "action" else f'"{thing.name}"'


def _names(weights: Iterable[Weight], joiner: str = "and") -> str:
    things = [weight.thing for weight in _pieces_first(weights)]
    first = next((thing for thing in things if thing.kind == "action"), None)
    return listed((_name(each) if each == first else f'"{each.name}"' for each in things), joiner)


def _pieces_first(weights: Iterable[Weight]) -> list[Weight]:
    return sorted(weights, key=lambda weight: weight.thing.kind != "piece")


def _real(sheet: Sheet) -> Iterator[Finding]:
    usual = sheet.usual_wins
    for weight in _pieces_first(weight for weight in sheet.ranked if weight.is_real):
        name, left = _name(weight.thing), min(1, max(0, usual - weight.worth))
        if weight.worth < 0:
            opening = f"These players do better without {name}"
        elif weight.worth >= usual / 2:
            opening = f"A player cannot do without {name}"
        else:
            opening = f"A player misses {name}"
        wins = f"barred from it, a seat wins {percent(left)} of games instead of {percent(usual)}"
        yield Finding(*weight.thing, f"{opening}: {wins}.")


def _strongest(sheet: Sheet) -> Iterator[Finding]:
    if contenders := sheet.contenders:
        leader, *rivals = contenders
        kind, name = leader.thing
        text = f'The strongest {kind} that was weighed is "{name}".'
        if rivals:
            others = _names(rivals, "or") if len(rivals) <= _MOST_HINTS else f"{len(rivals)} others"
            text = f'"{name}" seems the strongest {kind}, but {others} may be as strong.'
        yield Finding("strongest", name, text)


def findings(sheet: Sheet) -> list[Finding]:
    """The claims that luck could have caused. All together are false in at most 5% of runs."""
    return [*_strongest(sheet), *_real(sheet)]


def _others(sheet: Sheet) -> Iterator[str]:
    rest = [weight for weight in sheet.ranked if weight.can_bind and not weight.is_real]
    slight, used = sheet.scale.slight, [weight for weight in rest if sheet.chosen[weight.thing]]
    if idle := [weight for weight in used if weight.high <= slight]:
        each = "each is" if idle[1:] else "it is"
        yield f"Nobody misses {_names(idle, 'or')}: {each} worth under {percent(slight)} of wins."
    if sheet.free and (unused := [weight for weight in rest if weight not in used]):
        yield (
            f"Nobody chose {_names(unused, 'or')} in {counted(len(sheet.free), 'free game')}. "
            "Better players might."
        )
    if forced := [weight for weight in sheet.ranked if not weight.can_bind]:
        yield f"No other action is ever offered beside {_names(forced, 'or')}, so no bar can hold."
    unsure = [weight for weight in rest if weight.high > slight]
    if unsure:
        likely = [weight for weight in unsure[:_MOST_HINTS] if weight.worth > slight]
        hint = f" Look first at {_names(likely)}." * bool(likely)
        which = _names(unsure) if len(unsure) <= _MOST_HINTS else f"{len(unsure)} more"
        yield f"More --games would be needed to tell about {which}.{hint}"


def _swept_thing(weighing: Weighing) -> Thing | None:
    """The one whose cell is swept, or else the one whose worth moves most surely."""
    sheets = weighing.sheets
    things = [thing for thing in sheets[0].weights if all(thing in s.weights for s in sheets)]

    def movement(thing: Thing) -> float:
        weights = [sheet.weights[thing] for sheet in sheets]
        surest = max(weights, key=lambda weight: weight.low)
        return surest.low - min(weight.worth for weight in weights)

    return weighing.focus if weighing.focus in things else max(things, key=movement, default=None)


def _peers(sheet: Sheet, thing: Thing) -> list[float]:
    weights = (w for w in sheet.weights.values() if w.deals and w.thing.kind == thing.kind)
    return [weight.worth for weight in weights if weight.thing != thing]


def _sweep(thing: Thing, tags: Sequence[str], sheets: Sequence[Sheet]) -> Iterator[str]:
    weights, name = [sheet.weights[thing] for sheet in sheets], _name(thing)
    levels = [fmean(_peers(sheet, thing) or [0]) for sheet in sheets]
    has_peers = any(_peers(sheet, thing) for sheet in sheets)
    others = "the others'" if has_peers else "nothing"
    above = [side for side, weight in enumerate(weights) if weight.low > max(0, levels[side])]
    if not above:
        yield f"At no value is {name} shown to be worth more than {others}."
        return

    def figures(side: int) -> str:
        level = f", against {percent(levels[side])} for the others on average" * has_peers
        return f"{percent(weights[side].worth)} of wins ({span(weights[side])}){level}"

    top = max(above, key=lambda side: weights[side].worth)
    yield f"With {tags[top]}, {name} is worth {figures(top)}."
    even = [
        side
        for side, weight in enumerate(weights)
        if side not in above and weight.worth - levels[side] <= weight.scale.slight / 2
    ]
    if even:
        side = min(even, key=lambda side: abs(side - top))
        yield f"Its worth falls to {others} at {tags[side]}: {figures(side)}."
        if sheets[side].chosen[thing] < _SELDOM * len(sheets[side].free):
            yield "There these players hardly ever choose it."
    else:
        yield f"At none of these values does its worth fall to {others}."


def sentences(weighing: Weighing) -> list[str]:
    plan, sheets = weighing.plan, weighing.sheets
    told = []
    if unfinished := sum(sheet.unfinished for sheet in sheets):
        games = f"{unfinished:,} of {weighing.games:,} games"
        told.append(f"{games} did not end within {plan.max_moves:,} moves, and count as not won.")
    drops = {drop for sheet in sheets for w in sheet.weights.values() for drop in w.drops}
    if drops == {0} and {sheet.usual_wins for sheet in sheets} in ({0}, {1}):
        how = "won every game" if sheets[0].usual_wins else "won no game"
        return [*told, f"These players {how}, barred or not, so their wins can weigh nothing."]
    if len(sheets) > 1 and (thing := _swept_thing(weighing)):
        return [*told, *_sweep(thing, [side.tag for side in plan.sides], sheets)]
    told += [*(finding.text for finding in findings(sheets[0])), *_others(sheets[0])]
    return told or [
        "No move offers a choice of pieces or of actions, so there is nothing to weigh."
    ]

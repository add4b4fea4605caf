"""Finds positions for the points of a graph, so that distances in the drawing follow its links.

It lowers the stress pair by pair, with ever smaller steps. Only arithmetic and square roots are
used, with a fixed seed, so every machine draws the same.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import dist, sqrt
from random import Random
from statistics import median

from rulekit.model.boards import Pair, Point, steps_from

_ROUNDS, _TILTS = 30, 90
# A large graph minds only each point's nearest others, and a few landmarks.
_ALL_PAIRS, _NEAREST, _LANDMARKS = 100, 12, 12
_PAIRS_IN_ALL_TRIES, _MOST_TRIES = 6_000, 12
_USUAL_LINK, _LONGEST_USUAL_LINK = 2.0, 5.0
Wish = tuple[int, int, float]


def _wishes(count: int, links: Sequence[Pair]) -> list[Wish]:
    """Pairs of points, and how far apart they should be."""
    near: list[list[int]] = [[] for _ in range(count)]
    for start, end in links:
        near[start].append(end)
        near[end].append(start)
    wishes: dict[Pair, float] = {}
    for point in range(count):
        if count <= _ALL_PAIRS or point % (count // _LANDMARKS) == 0:
            steps = dict(steps_from(point, near))
            apart = max(max(steps.values()) + 1, sqrt(count) / 2)
            found = [(other, steps.get(other, apart)) for other in range(count)]
        else:
            found = list(islice(steps_from(point, near), _NEAREST + len(near[point])))
        for other, far in found:
            pair = min(point, other), max(point, other)
            wishes[pair] = max(far, wishes.get(pair, 0))
    return [(one, other, far) for (one, other), far in wishes.items() if one != other]


def _relaxed(count: int, wishes: list[Wish], chance: Random) -> tuple[float, list[Point]]:
    xs, ys = ([chance.random() for _ in range(count)] for _ in "xy")
    longest = max(far for _, _, far in wishes)
    pull, cooling = longest * longest, 0.1 / (longest * longest)
    for _ in range(5):
        cooling = sqrt(cooling)
    for _ in range(_ROUNDS):
        for one, other, far in sorted(wishes, key=lambda _: chance.random()):
            right, up = xs[one] - xs[other], ys[one] - ys[other]
            length = sqrt(right * right + up * up) or 1e-9
            share = min(pull / (far * far), 1) * (length - far) / (2 * length)
            xs[one] -= share * right
            ys[one] -= share * up
            xs[other] += share * right
            ys[other] += share * up
        pull *= cooling
    points = list(zip(xs, ys, strict=True))
    errors = (dist(points[one], points[other]) / far - 1 for one, other, far in wishes)
    return round(sum(error * error for error in errors), 6), points


def _lying(points: list[Point]) -> list[Point]:
    """Turned so that it takes little room, and is wider than tall, as screens are."""

    def turned(step: int) -> list[Point]:
        slope = step / _TILTS
        along, across = ((top / (1 + slope * slope)) for top in (1 - slope * slope, 2 * slope))
        return [(x * along + y * across, y * along - x * across) for x, y in points]

    def room(tried: list[Point]) -> float:
        width, height = (max(along) - min(along) for along in zip(*tried, strict=True))
        return round(float(width + 2 * height), 6)

    return min(map(turned, range(-_TILTS, _TILTS)), key=room)


@lru_cache(maxsize=8)
def laid_out(count: int, links: tuple[Pair, ...]) -> list[Point]:
    if count < 2:
        return [(0.0, 0.0)] * count
    wishes, chance = _wishes(count, links), Random(0)
    tries = max(1, min(_MOST_TRIES, _PAIRS_IN_ALL_TRIES // len(wishes)))
    return _lying(min(_relaxed(count, wishes, chance) for _ in range(tries))[1])


def to_scale(points: Sequence[Point], links: Sequence[Pair]) -> list[Point]:
    """So that a usual link is two cells long, or longer if that keeps close points apart."""
    lengths = [dist(points[start], points[end]) for start, end in links]
    usual = median([length for length in lengths if length] or [1.0])
    ordered, closest = sorted(points), usual / _USUAL_LINK
    for at, point in enumerate(ordered):
        for other in ordered[at + 1 : at + 50]:
            closest = min(closest, dist(point, other))
    unit = max(closest, usual / _LONGEST_USUAL_LINK)
    return [(x / unit, y / unit) for x, y in points]

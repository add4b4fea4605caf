"""Cuts words short, so that different ones stay different."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from rulekit.presentation.things import Json, side_of, spoken, telling


def abbreviations(words: Iterable[str], room: int) -> dict[str, str]:
    """Each word in `room` letters, or in one more if that cannot be helped."""
    alike = defaultdict(list)
    for word in dict.fromkeys(words):
        alike[word[:room]].append(word)
    short = {group[0]: start for start, group in alike.items() if len(group) == 1}
    for group in (group for group in alike.values() if len(group) > 1):
        stem = group[0][: max(room - 1, 1)]
        for word in group:
            rivals = [other for other in group if other != word]
            telling = [
                letter
                for at, letter in enumerate(word)
                if at >= len(stem) and all(other[at : at + 1] != letter for other in rivals)
            ]
            endings = [*telling, *word[len(stem) :], *map(str, range(len(short) + 1))]
            free = (
                stem + end for end in endings if end != " " and stem + end not in short.values()
            )
            short[word] = next(free)
    return short


def identity(piece: Json) -> Hashable:
    """Equal for pieces that are printed alike and play for one side."""
    return piece["type"], piece["label"], side_of(piece), repr(piece["attributes"])


def told_apart(
    pieces: Iterable[Json], usual: Callable[[Json], Hashable], room: int
) -> dict[Hashable, tuple[str, str]]:
    """By `identity`, a short name and its meaning for each piece whose `usual` look is shared."""
    alike = defaultdict(list)
    distinct = {identity(piece): piece for piece in pieces}
    for piece in distinct.values():
        alike[usual(piece | {"variables": {}, "owner": side_of(piece)})].append(piece)
    groups = [group for group in alike.values() if len(group) > 1]
    meanings = {key: meaning for group in groups for key, meaning in _meanings(group).items()}
    if len({(side_of(distinct[key]), told) for key, told in meanings.items()}) < len(meanings):
        # What tells the pieces of one group apart does so in another too.
        meanings = _meanings([piece for group in groups for piece in group])
    owned = {key for key in meanings if side_of(distinct[key]) is not None}
    # An owner's mark takes room, so an initial must do after it.
    initials = abbreviations((meanings[key].capitalize() for key in meanings if key in owned), 1)
    short = abbreviations((meanings[key] for key in meanings if key not in owned), room)
    return {
        key: (initials[meaning.capitalize()] if key in owned else short[meaning], meaning)
        for key, meaning in meanings.items()
    }


def _meanings(pieces: list[Json]) -> dict[Hashable, str]:
    """For each piece, the words for what not all of them share."""
    described = [
        [
            *(
                (name, spoken(name if value is True else value))
                for name, value in telling(piece["attributes"]).items()
                if name != "text"
            ),
            ("type", spoken(piece["type"])),
        ]
        for piece in pieces
    ]
    shared = set.intersection(*map(set, described))
    return {
        identity(piece): " ".join(fact[1] for fact in facts if fact not in shared)
        or spoken(piece["type"])
        for piece, facts in zip(pieces, described, strict=True)
    }

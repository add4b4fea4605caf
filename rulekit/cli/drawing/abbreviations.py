"""Cuts words short, so that different ones stay different."""

from collections import defaultdict
from collections.abc import Iterable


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

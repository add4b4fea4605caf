"""Small helpers for sentences that people read."""

import difflib
import re
from bisect import bisect
from collections.abc import Iterable

# Control characters and bidirectional overrides could repaint or reorder a terminal.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 12
_LONGEST_COMPARED = 80
_MOST_COMPARED = 200


def printable(text: str) -> str:
    """One harmless line, with as many characters as the text."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n" else "\ufffd", text)


def listed(words: Iterable[object], joiner: str = "and") -> str:
    """`a, b and c`, cut short when there are many."""
    items = [str(word) for word in words]
    if len(items) > _MOST_LISTED + 1:
        items[_MOST_LISTED:] = [f"{len(items) - _MOST_LISTED} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def is_plural(noun: str) -> bool:
    """An author may call a type of piece `cards` or `dice`."""
    return noun.endswith("dice") or (noun.endswith("s") and not noun.endswith(("ss", "us", "is")))


def plural(noun: str) -> str:
    if noun == "die" or noun.endswith(("_die", " die")):
        return noun[:-1] + "ce"
    if re.search(r"(^|[_ ])(wo)?man$", noun):
        return noun[:-2] + "en"
    if noun.endswith(("s", "x", "ch", "sh", "hero")):
        return noun + "es"
    return re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"


def some(number: int, noun: str) -> str:
    """`a card` or `3 cards`, for a noun of the author's."""
    if is_plural(noun):
        return f"one of the {noun}" if number == 1 else f"{number} {noun}"
    return with_article(noun) if number == 1 else counted(number, noun)


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A question that names the nearest known word, or nothing if none is near."""
    by_folded = {name.casefold(): name for name in known if name != word}
    folded, ordered = word[:_LONGEST_COMPARED].casefold(), sorted(by_folded)
    # Comparing is slow, so of very many words only the alphabetical neighbours are tried.
    first = max(
        0, min(bisect(ordered, folded) - _MOST_COMPARED // 2, len(ordered) - _MOST_COMPARED)
    )
    near = difflib.get_close_matches(folded, ordered[first : first + _MOST_COMPARED], 1, 0.65)
    return f"Did you mean {by_folded[near[0]]}?" if near else ""


def choices_help(noun: str, word: str, known: Iterable[str]) -> str:
    """`The colours are red and green. Did you mean green?`"""
    names = list(known)
    if not names:
        return f"There are no {plural(noun)}."
    opening = f"The only {noun} is" if len(names) == 1 else f"The {plural(noun)} are"
    return f"{opening} {listed(names)}. {did_you_mean(word, names)}".strip()

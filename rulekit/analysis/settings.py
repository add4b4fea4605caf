"""The ways in which a game can be set up, and words for those in which a fault shows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekit.language.box.options import Option, option_text
from rulekit.model.wording import listed

Options = tuple[tuple[str, str], ...]
_MOST_NAMED = 4


class Setting(NamedTuple):
    variants: tuple[str, ...]
    options: Options
    players: int


def extremes(option: Option) -> Iterator[Options]:
    """The ends of a range, or every value of a list, less the default."""
    values = option.allowed or ()
    if isinstance(values, range):
        values = (values[0], values[-1])
    for value in dict.fromkeys(values):
        if value != option.default:
            yield ((option.name, option_text(value)),)


def in_words(found: Sequence[Setting], tried: Sequence[Setting]) -> str:
    """What sets `found` apart, or nothing if the plain game shows the fault with any players."""
    counts: dict[tuple[tuple[str, ...], Options], list[int]] = {}
    for variants, options, players in dict.fromkeys(found):
        counts.setdefault((variants, options), []).append(players)
    phrases = []
    for (variants, options), seats in sorted(counts.items(), key=lambda pair: bool(pair[0][1])):
        plainer = {((), ()), (variants, ()), ((), options)} - {(variants, options)}
        if set(seats) <= {count for key in plainer for count in counts.get(key, ())}:
            continue
        parts = [f"the variant {name}" for name in variants]
        parts += [f"{name} = {value}" for name, value in options]
        if {other.players for other in tried if other[:2] == (variants, options)} - set(seats):
            parts.append(f"{listed(sorted(seats), 'or')} player{'s' * (seats != [1])}")
        if not parts:
            return ""
        phrases.append(listed(parts))
    if len(phrases) > _MOST_NAMED + 1:
        phrases[_MOST_NAMED:] = [f"{len(phrases) - _MOST_NAMED} other settings"]
    return "; or with ".join(phrases)

"""The ways in which a game can be set up, and words for those in which a fault shows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulekit.language.box.options import Option, option_text
from rulekit.model.source import Span
from rulekit.model.wording import listed
from rulekit.reader import GameFiles

Options = tuple[tuple[str, str], ...]
_MOST_NAMED = 4


class Setting(NamedTuple):
    variants: tuple[str, ...]
    options: Options
    players: int


def single_variants(files: GameFiles) -> list[tuple[str, ...]]:
    """The plain game, and then each variant alone."""
    return [(), *((name,) for name in files.changes)]


def counts_to_try(counts: range, options: Options) -> Sequence[int]:
    """With an option at an extreme, the fewest and the most players will do."""
    return sorted({counts[0], counts[-1]}) if options else counts


class Extremes:
    """Gives each once, so a variant is tried only with the options that it brings or changes."""

    def __init__(self) -> None:
        self._given: set[tuple[Options, Span]] = set()

    def new_among(self, declared: Iterable[Option]) -> Iterator[Options]:
        for option in declared:
            for options in _extremes(option):
                if (options, option.span) not in self._given:
                    self._given.add((options, option.span))
                    yield options


def _extremes(option: Option) -> Iterator[Options]:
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

"""The values of secret variables that viewers were shown, and those that a sample must draw."""

from collections.abc import Callable, Iterator, Mapping

from rulekit.engine.knowledge.sight import EVERYONE, knowers
from rulekit.model.layout import Variable
from rulekit.runtime.program import Ask
from rulekit.runtime.table import Table

# For a variable and its holder, the viewers who were shown its value and can still rely on it.
Shown = Mapping[tuple[Variable, int], int]


def unknown_words(table: Table, seat: int) -> Iterator[int]:
    """The positions among the table's words of the values that a seat does not know."""
    for variable in table.box.secret_variables:
        for holder in table.box.holders(variable):
            if not knowers(table, variable, holder) >> seat & 1:
                yield variable.offset + holder


def kept(shown: Shown, by_whom: Callable[[Variable, int], int]) -> Shown:
    """What is left when only some viewers can go on relying on each value."""
    left = {key: audience & by_whom(*key) for key, audience in shown.items()}
    return {key: audience for key, audience in left.items() if audience}


def after_secret_move(table: Table, shown: Shown, ask: Ask, seat: int) -> Shown:
    """Less all that any of the ask's actions may change, whichever of them the seat took."""
    by_action = table.box.unseen_changes.by_action
    changes = {change for offer in ask.offers for change in by_action.get(offer.action.name, ())}
    return {
        (variable, holder): audience
        for (variable, holder), audience in shown.items()
        if not ((variable, False) in changes or (holder == seat and (variable, True) in changes))
    }


def shown_in_sample(shown: Shown, seat: int, dealt: list[int]) -> Shown:
    """The other seats keep only what all were shown."""
    return {
        (variable, dealt[holder] if variable.holder == "piece" else holder): (
            audience if audience == EVERYONE else 1 << seat
        )
        for (variable, holder), audience in shown.items()
        if audience >> seat & 1
    }

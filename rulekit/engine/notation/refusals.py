"""Says why a word is no choice, as a player would. It goes only by what that player sees."""

import re
from collections.abc import Callable, Collection, Iterator

from rulekit.engine.answers import Answer, Question
from rulekit.engine.knowledge import sight
from rulekit.engine.notation.names import spoken_form
from rulekit.engine.notation.phrases import Words
from rulekit.model.layout import seat_name
from rulekit.model.types import Value
from rulekit.model.wording import printable, with_article

_LONGEST_QUOTED = 40
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_POSITION = re.compile(r"(.+)\[[0-9]{1,9}\]")


def quoted(word: str) -> str:
    return f'"{printable(word[:_LONGEST_QUOTED])}{"…" * (len(word) > _LONGEST_QUOTED)}"'


class Refuser:
    """For the choice that follows `so_far`. `names_of` gives all that may be typed for a place."""

    def __init__(
        self, words: Words, question: Question, so_far: Answer, names_of: Callable[[int], list[str]]
    ) -> None:
        self._words, self._table, self._seat = words, question.table, question.seat
        self._choices, self._chosen = question.action(so_far).choices, so_far[1:]
        self._kind, self._candidates = question.choice(so_far).type, question.candidates(so_far)
        self._names_of = names_of

    def why_not(self, typed: tuple[str, ...]) -> str:
        """`typed` is the rest of the move, since a name may have several words."""
        word = typed[0]
        match self._kind.kind:
            case "number":
                return self._number(word)
            case "flag":
                return f"{quoted(word)} is neither yes nor no."
            case "player":
                return self._player(word)
            case "place":
                place = self._place_called(word, self._candidates)
                return f"There is no {quoted(word)} here." if place is None else self._place(place)
            case "piece":
                return self._piece(typed)
        if spoken_form(word) in map(spoken_form, self._kind.members):
            return f"You cannot choose {printable(word)} now."
        return f"There is no {quoted(word)} to choose."

    def dead_end(self) -> str:
        """Where the piece that the move has named leaves nothing to choose."""
        origin = None if self._candidates else next(self._origins(), None)
        what = "" if origin is None else f"{self._top(origin)} {self._where(origin)}"
        return what and f"{what[0].upper()}{what[1:]} has no move."

    def _number(self, word: str) -> str:
        if not _NUMBER.fullmatch(word):
            return f"{quoted(word)} is not a number that you can choose."
        if self._candidates and int(word) > max(self._candidates):
            return f"{word} is too high."
        if self._candidates and int(word) < min(self._candidates):
            return f"{word} is too low."
        return f"You cannot choose {word} now."

    def _player(self, word: str) -> str:
        seats = {seat_name(seat).casefold(): seat for seat in range(self._table.layout.players)}
        if (seat := seats.get(word.casefold())) is None:
            return f"There is no player {quoted(word)}."
        if seat == self._seat:
            return "You cannot choose yourself."
        name = self._words.player(seat)
        is_in = seat in self._table.players
        return f"You cannot choose {name} now." if is_in else f"{name} is out of the game."

    def _place_called(self, word: str, near: Collection[int]) -> int | None:
        """Of several, one on the same board as the choices."""
        places, wanted = self._table.layout.places, word.casefold()
        groups = {(places[place].group, places[place].owner) for place in near}
        found = [n for n in range(len(places)) if wanted in map(str.casefold, self._names_of(n))]
        alike = [n for n in found if (places[n].group, places[n].owner) in groups]
        return next(iter(alike or (n for n in found if places[n].id.casefold() == wanted)), None)

    def _top(self, place: int) -> str:
        top = sight.glimpse(self._table, self._table.at[place][-1])
        return self._words.definite(top)

    def _where(self, place: int) -> str:
        found = self._table.layout.places[place]
        if found.id == f"{seat_name(self._seat)}.{found.group}":
            return f"in your {self._words.title(found.group)}"
        return f"{'on' if found.position else 'in'} {self._words.places([place])}"

    def _place(self, place: int) -> str:
        table, name = self._table, self._words.places([place])
        kinds = {self._site_kind(other) for other in self._candidates}
        if len(kinds) == 1 and self._site_kind(place) not in (*kinds, "") and "" not in kinds:
            return f"{name} is not {with_article(kinds.pop())}."
        if self._candidates and all(table.at[other] for other in self._candidates):
            is_heap = table.at[place] and table.owners[place] is None
            return (
                f"You cannot choose {name} now."
                if is_heap
                else self._not_to_take(place, self._candidates)
            )
        is_own = table.layout.places[place].goes_to_top_piece and table.owners[place] == self._seat
        for origin in self._origins():
            if origin == place:
                return f"It is {self._where(place)} already."
            if is_own and all(table.owners[other] != self._seat for other in self._candidates):
                return f"You have a piece {self._where(place)} already."
            return f"You cannot get to {name} with {self._top(origin)} {self._where(origin)}."
        if table.at[place] and not any(table.at[other] for other in self._candidates):
            return f"There is something {self._where(place)} already."
        return f"You cannot choose {name} now."

    def _site_kind(self, place: int) -> str:
        found = self._table.layout.site(place)
        return found[0].kind if found else ""

    def _origins(self) -> Iterator[int]:
        """The sites of the pieces that the move has named, the latest first."""
        table = self._table
        for choice, value in reversed(list(zip(self._choices, self._chosen, strict=False))):
            if choice.type.kind in ("piece", "place") and not choice.sizes:
                place: Value = table.where[value] if choice.type.kind == "piece" else value
                if table.layout.places[place].position and table.at[place]:
                    yield place

    def _not_to_take(self, place: int, others: Collection[int]) -> str:
        """Where each of the other places has a piece that may be chosen."""
        table = self._table
        if not table.at[place]:
            return f"There is nothing {self._where(place)}."
        if not table.layout.places[place].position:
            return f"You cannot choose from {self._words.places([place])} now."
        what, owners = f"{self._top(place)} {self._where(place)}", {table.owners[n] for n in others}
        if owners == {self._seat} and table.owners[place] != self._seat:
            return f"{what[0].upper()}{what[1:]} is not yours."
        if table.owners[place] == self._seat and self._seat not in owners:
            return f"{what[0].upper()}{what[1:]} is your own."
        return f"You cannot choose {what} now."

    def _piece(self, typed: tuple[str, ...]) -> str:
        table, layout = self._table, self._table.layout
        homes = {table.where[piece] for piece in self._candidates}
        label = self._label_in(typed)
        if label is None:
            if (place := self._place_called(typed[0], homes)) is not None:
                return self._not_to_take(place, homes)
            if (pile := _POSITION.fullmatch(typed[0])) and self._place_called(
                pile[1], homes
            ) in homes:
                return f"There is nothing to choose at {printable(typed[0])}."
            kinds = {layout.pieces[piece].type.name for piece in self._candidates}
            noun = self._words.title(kinds.pop()) if len(kinds) == 1 else "piece"
            return f"There is no {noun} {quoted(typed[0])}."
        lying = [piece for home in homes for piece in table.at[home]]
        seen = [piece for piece in lying if sight.sees(table, self._seat, piece)]
        name = self._words.quote(label)
        if len(homes) != 1 or any(table.label(piece) == label for piece in seen):
            return f"You cannot choose {name} now."
        verb = "There is" if len(seen) == len(lying) else "You see"
        return f"{verb} no {name} {self._where(homes.pop())}."

    def _label_in(self, typed: tuple[str, ...]) -> str | None:
        """The longest label in the box with which these words begin."""
        layout = self._table.layout
        labels = {*(layout.labels[p] for p in set(layout.fronts) - layout.dice)}
        for die in {layout.fronts[die] for die in layout.dice}:
            labels |= set(map(layout.pieces[die].label, layout.pieces[die].type.sides))
        text = spoken_form(" ".join(typed)) + " "
        fitting = [label for label in labels if text.startswith(spoken_form(label) + " ")]
        return max(sorted(fitting), key=len, default=None)

"""Words a move whose action has no `says`: "Ann moves knight from g1 to f3"."""

from collections.abc import Sequence

from rulekit.engine.announcements import Announcement
from rulekit.engine.knowledge.sight import Glimpse
from rulekit.model.types import Value
from rulekit.model.wording import listed
from rulekit.presentation import english
from rulekit.presentation.sentences import Speech
from rulekit.runtime.program import Choice


def move_line(speech: Speech, move: Announcement, journeys: Sequence[tuple[Glimpse, int]]) -> str:
    """`journeys` are the pieces that the move was seen to take somewhere, each with its goal."""
    line = _Line(speech, move, journeys)
    for choice, value in zip(move.action.choices, move.arguments, strict=True):
        if value not in ((), []):
            line.add(choice, value)
    return line.finished()


class _Line:
    """The first thing named is the verb's object. What fits no better goes in brackets."""

    def __init__(
        self, speech: Speech, move: Announcement, journeys: Sequence[tuple[Glimpse, int]]
    ) -> None:
        self._speech, self._move, self._journeys = speech, move, journeys
        self._verb, _, rest = move.action.name.partition("_")
        self._is_bent = self._verb in english.VERBS and not speech.has_title(move.action.name)
        self._kinds = [choice.type.kind for choice in move.action.choices]
        self._words = [rest.replace("_", " ")] if rest and self._is_bent else []
        self._dice: list[Glimpse] = []
        self._asides: list[str] = []
        self._objects = 0
        self._has_goal = False

    def add(self, choice: Choice, value: Value) -> None:
        speech, kind = self._speech, choice.type.kind
        values = list(value) if choice.sizes else [value]
        if kind == "piece":
            text = self._pieces(values)
        elif kind == "place":
            text = speech.places(values)
        else:
            text = listed(speech.text(each, choice.type) for each in values)
        is_alone = len(self._kinds) == 1
        if choice.name in english.PREPOSITIONS and choice.name != self._move.action.name:
            self._words.append(f"{choice.name} {text}")
        elif kind == "flag" and not choice.sizes:
            self._asides.append("not " * (not value) + speech.title(choice.name))
        elif kind == "piece" and not is_alone and values[0].piece in speech.layout.dice:
            self._dice += values
        elif kind == "place" and not self._has_goal:
            self._words.append(self._place(values, text))
        elif kind == "player" and self._objects and not self._has_goal:
            self._words.append(f"to {text}")
            self._has_goal = True
        elif not self._objects and (kind in ("piece", "player") or self._speaks(choice)):
            is_own = kind == "piece" and values[0].owner == self._move.seat
            self._words.append("with " * (is_own and self._verb in english.FIGHTING) + text)
            self._objects += 1
        else:
            self._asides.append(f"{speech.title(choice.name)} {text}")

    def _speaks(self, choice: Choice) -> bool:
        """Whether a value needs no word to say what it is."""
        is_own = choice.name == self._move.action.name
        is_amount = choice.type.kind != "number" or choice.name in english.AMOUNTS
        return len(self._kinds) == 1 and (is_amount or is_own)

    def _pieces(self, pieces: list[Glimpse]) -> str:
        speech, place = self._speech, self._speech.layout.places[pieces[0].place]
        text = speech.pieces(pieces, nouns=False)
        if len(pieces) > 1 or not place.position:
            return text
        return f"{text} {'from' if 'place' in self._kinds else 'on'} {speech.place(place)}"

    def _place(self, places: list[int], text: str) -> str:
        """Of two places, the first is where a piece comes from if one was seen to."""
        goals = {goal for _, goal in self._journeys}
        if self._kinds.count("place") > 1 and not self._objects:
            self._objects += 1
            leaving = [g for g, _ in self._journeys if [g.place] == places and self._speech.saw(g)]
            return f"{self._speech.name(leaving[0])} from {text}" if leaving else text
        self._has_goal = True
        if link := english.towards(self._verb):
            return link + text
        if not self._objects:
            self._objects += 1
            return text
        return f"{'to' if goals.issuperset(places) else 'at'} {text}"

    def finished(self) -> str:
        speech, action, words = self._speech, self._move.action, self._words
        player = speech.player(self._move.seat)
        if self._dice:
            words.append(f"with {speech.pieces(self._dice, nouns=False)}")
        if self._is_bent:
            opening = f"{player} {english.third_person(self._verb)}"
        elif [choice.name for choice in action.choices] == [action.name] and words:
            opening = f"{player} chooses"
            self._asides = [speech.title(action.name)] * english.is_noun(action.name)
        else:
            opening = f"{player}: {speech.title(action.name)}"
        asides = [f"({', '.join(self._asides)})"] if self._asides else []
        return " ".join([opening, *words, *asides])

"""Says the question of a hint as a player would: `suit_of(it) = H` is "has suit H"."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulekit.engine.notation.phrases import Words
from rulekit.model.types import Type, Value

# Stands for a value while the rule's text is reworded, so that the value stays as it is.
_VALUE = "\0"
_COMPARISONS = {
    "!=": "other than",
    ">=": "at least",
    "<=": "at most",
    ">": "above",
    "<": "below",
    "=": "",
}
_COMPARISON = re.compile("|".join(_COMPARISONS))
_CALL = re.compile(r"(\w+)\(([^()]*)\)")


class Question(NamedTuple):
    """A piece *is* an adjective such as "evil", *has* "rank 7", and *fits* anything else."""

    words: str
    verb: Literal["be", "have", "fit"]

    def of(self, several: bool, holds: bool = True) -> str:
        """What is said of one piece or of several."""
        words = self.words
        if self.verb == "be":
            if words.startswith("not "):
                words, holds = words.removeprefix("not "), not holds
            return f"{'are' if several else 'is'} {'not ' * (not holds)}{words}"
        if not holds or several:
            return f"{self.denial(several) + ' ' if not holds else ''}{self.verb} {words}"
        return f"{'has' if self.verb == 'have' else 'fits'} {words}"

    def denial(self, several: bool) -> str:
        if self.verb == "be":
            return "are not" if several else "is not"
        return "do not" if several else "does not"

    def clause(self, several: bool) -> str:
        """What follows a noun."""
        return f"with {self.words}" if self.verb == "have" else f"that {self.of(several)}"


def question_of(words: Words, parts: Sequence[tuple[Value, Type]], kind: Type) -> Question:
    """`parts` are the rule's text and the values in it, by turns."""
    source = _VALUE.join(text for text, _ in parts[::2]).strip()
    verb: Literal["be", "have", "fit"] = "fit"
    if kind.kind != "flag" or _COMPARISON.search(source) or source.startswith("has_"):
        verb = "have"
    elif re.fullmatch(r"(not )?((\w+\.)?\w+|is_\w+\([^()]*\)|\w+\(\w+\))", source):
        verb = "be"
    elif re.fullmatch(rf"{_VALUE} in (\w+\.)?\w+", source):
        verb, source = "have", source.replace(" in ", " among its ")
    while (plainer := _CALL.sub(_call, source)) != source:
        source = plainer
    source = re.sub(r"\b[^\W\d]\w*\.(?=[^\W\d])|\b(has|is)_", "", source)
    source = _COMPARISON.sub(lambda found: f" {_COMPARISONS[found[0]]} ", source)
    first, *rest = " ".join(source.replace("_", " ").split()).split(_VALUE)
    values = (answer_words(words, *part) for part in parts[1::2])
    text = first + "".join(value + after for value, after in zip(values, rest, strict=False))
    return Question(f'"{text}"' if verb == "fit" else text, verb)


def _call(found: re.Match[str]) -> str:
    """A definition's name and its other arguments. The piece itself goes without saying."""
    others = [word for word in map(str.strip, found[2].split(",")) if word != "it"]
    name = found[1] if others else found[1].removesuffix("_of")
    return " ".join([name, *others])


def answer_words(words: Words, value: Value, kind: Type) -> str:
    text = words.text(value, kind)
    return text.replace("_", " ") if kind.innermost.kind == "name" else text

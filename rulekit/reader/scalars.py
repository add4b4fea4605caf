"""What a scalar means where a plain value is expected."""

import re

from rulekit.reader.nodes import Scalar

# Only a number that prints back as it was written: `010` and `+2` are names of cards.
WHOLE_NUMBER = re.compile("0|-?[1-9][0-9]{0,99}")
YES_NO = {
    spelling: value
    for word, value in {"yes": True, "true": True, "no": False, "false": False}.items()
    for spelling in (word, word.title(), word.upper())
}
NULL_WORDS = frozenset({"", "~", "null", "Null", "NULL"})


def plain_value(scalar: Scalar) -> int | bool | str | None:
    """A whole number, yes or no, or `none`, if it is written bare. All else is its text."""
    return scalar.text if scalar.quoted else plain_text(scalar.text)


def plain_text(text: str) -> int | bool | str | None:
    if WHOLE_NUMBER.fullmatch(text):
        return int(text)
    return None if text == "none" else YES_NO.get(text, text)

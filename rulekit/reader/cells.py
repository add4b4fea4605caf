"""Gives each cell of a column one spelling, whichever way a spreadsheet formatted it."""

import re

from rulekit.model.diagnostics import Report
from rulekit.reader.conform import within_bounds
from rulekit.reader.grid import Cell
from rulekit.reader.nodes import Invalid, Node, Scalar
from rulekit.reader.reading import shown

_YES_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
# Excel writes these in capitals. In any other case they may be the name of a card.
_TRANSLATED = dict.fromkeys(("WAHR", "VRAI", "VERDADERO", "VERO", "WAAR", "VERDADEIRO"), "yes")
_TRANSLATED |= dict.fromkeys(("FALSCH", "FAUX", "FALSO", "ONWAAR"), "no")
_MINUS = re.compile("^[−–—‐‑‒－] ?(?=[0-9])")
_WHOLE = re.compile("([-+]?[0-9]+)(?:[.,]0+)?")
_GROUPED = re.compile("[-+]?[1-9][0-9]{0,2}(?:[.,'’ ][0-9]{3})+(?:[.,]0+)?")
_NUMBER_LIKE = re.compile(r"[-+('$€£¥ ]*[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?[-)%$€£¥ ]*")
_SHORTENED = re.compile("[-+]?[0-9](?:[.,][0-9]+)?[eE][-+][0-9]+")
_PLACEHOLDER = re.compile(r"[-–—$€£¥%]+|n/a|n\.a\.|nan|null|tbd|\(.*\)|\[.*\]", re.IGNORECASE)
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_FAILED_FORMULA = re.compile(r"#(?:[A-Z/0]{3,}[!?]|N/A|NV)|#{4,}|Err:5\d\d")


def read_column(cells: list[Cell], report: Report) -> list[Node]:
    texts = [cell.text if cell.text.isascii() else _plain_digits(cell.text) for cell in cells]
    # Beside `skip` and `reverse`, `+2` is a name. Among numbers alone it is a number.
    numeric = any(map(_WHOLE.fullmatch, texts)) and all(
        _NUMBER_LIKE.fullmatch(text) or _PLACEHOLDER.fullmatch(text) for text in texts
    )
    return [_value(cell, text, numeric, report) for cell, text in zip(cells, texts, strict=True)]


def _plain_digits(text: str) -> str:
    return _MINUS.sub("-", text.translate(_WIDE_DIGITS))


def _value(cell: Cell, text: str, numeric: bool, report: Report) -> Node:
    if _FAILED_FORMULA.fullmatch(text):
        message = f"this cell holds the spreadsheet's error {shown(text)}"
        help = "Mend the formula, and save the table again."
    elif _GROUPED.fullmatch(text):
        message = f"{shown(text)} is a different number in different countries"
        help = "Write a whole number with digits only, such as 1000."
    elif _SHORTENED.fullmatch(text):
        message = f"{shown(text)} is a number that the spreadsheet has shortened"
        help = "Set the column's format to show all the digits, and save the table again."
    elif whole := _WHOLE.fullmatch(text):
        digits = whole[1].removeprefix("+") if numeric else whole[1]
        return within_bounds(Scalar("0" if digits == "-0" else digits, cell.span), report)
    elif numeric:
        message = f"{shown(text)} is not a plain whole number, unlike others in its column"
        help = "Write digits only, with - before a negative number, or leave the cell empty."
    else:
        return Scalar(_YES_NO.get(text.lower()) or _TRANSLATED.get(text, cell.text), cell.span)
    report.error("bad-cell", cell.span, message, help)
    return Invalid(cell.span)

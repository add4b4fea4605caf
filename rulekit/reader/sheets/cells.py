"""Gives each cell of a column one spelling, whichever way a spreadsheet formatted it."""

import re
from typing import NamedTuple

from rulekit.model import limits
from rulekit.reader.nodes import Scalar
from rulekit.reader.sheets.sheet import Cell, Quirk

_YES_NO = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
# Excel writes these in capitals. In any other case they may be the name of a card.
_TRANSLATED = dict.fromkeys(("WAHR", "VRAI", "VERDADERO", "VERO", "WAAR", "VERDADEIRO"), "yes")
_TRANSLATED |= dict.fromkeys(("FALSCH", "FAUX", "FALSO", "ONWAAR"), "no")
_TICKS = dict.fromkeys(("x", "y", "1", "✓", "✔", "☑", "ja", "oui", "sí"), "yes")
_TICKS |= dict.fromkeys(("n", "0", "-", "–", "—", "☐", "nein", "non", "none"), "no")
_MINUS = re.compile("^[−–—‐‑‒－] ?(?=[0-9])")
_WHOLE = re.compile("([-+]?[0-9]+)(?:[.,]0+)?")
_DECIMAL = re.compile("[-+]?[0-9]{1,18}(?:[.,][0-9]{1,18})?")
_GROUPED = re.compile("[-+]?[1-9][0-9]{0,2}(?:[.,'’ ][0-9]{3})+(?:[.,]0+)?")
_NUMBER_LIKE = re.compile(r"[-+('$€£¥ ]*[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?[-)%$€£¥ ]*")
_SHORTENED = re.compile("[-+]?[0-9](?:[.,][0-9]+)?[eE][-+][0-9]+")
_NOTHING = re.compile(r"[-–—]+|n/a|n\.a\.", re.IGNORECASE)
_FILLER = re.compile(r"[-–—$€£¥%]+|n/a|n\.a\.|nan|null|tbd|\(.*\)|\[.*\]", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[xX]|(?i:tb[adc]|todo|n/?a|var\w*)|[\W_]+|(?![-+]\d+$).*\d.*")
_COPIES = re.compile(
    r"[x×*]? ?\+?([0-9]{1,9})(?:[.,]0{1,2})? ?(?:[x×]|cop(?:y|ies)|cards?|pcs\.?)?"
)
_ARITHMETIC = re.compile(r"[\d ()]+(?:[-+*/^][\d ()]+)+")
_SUM = re.compile("[0-9]{1,9}(?:[-+][0-9]{1,9})+")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_FAILED_FORMULA = re.compile(r"#(?:[A-Z/0]{3,}[!?]|N/A|NV)|#{4,}|Err:5\d\d")


class Doubt(NamedTuple):
    """Why a cell cannot be read for sure. `cause` follows the cell's name in a sentence.

    One that is `a_matter_of_form` could be kept as text, or be declared blank.
    """

    cause: str
    help: str
    a_matter_of_form: bool = False


def _plain_digits(text: str) -> str:
    return text if text.isascii() else _MINUS.sub("-", text.translate(_WIDE_DIGITS))


def number_in(text: str) -> float | None:
    text = _plain_digits(text)
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def copies_in(text: str) -> int | None:
    """`3`, `3x` and `x3` are all three."""
    found = _COPIES.fullmatch(_plain_digits(text).lower())
    return int(found[1]) if found else None


def is_placeholder(text: str) -> bool:
    """Whether it stands in for a number, as `X`, `?` and `2*` do. `J` and `+2` are names."""
    return bool(_PLACEHOLDER.fullmatch(text[:200]))


def is_stand_in(text: str) -> bool:
    """A placeholder that says nothing of the number: `X` or `?`, but not `2*`."""
    return is_placeholder(text) and not re.search(r"\d", text) and not _FAILED_FORMULA.match(text)


def is_wording(text: str) -> bool:
    """Words, as against a placeholder, a rank such as `J`, or a yes or no."""
    return len(text) > 1 and not (is_placeholder(text) or means_nothing(text) or truth_in(text))


def is_arithmetic(text: str) -> bool:
    return bool(_ARITHMETIC.fullmatch(text))


def names_a_size(text: str, options: frozenset[str]) -> bool:
    return any(w in options or w in ("players", "seats") for w in re.findall(r"[^\W\d]\w*", text))


def means_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text)) or text == "none"


def is_date(text: str) -> bool:
    return bool(re.match(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b", text))


def says_nothing(text: str) -> bool:
    """What a formula or a tick box shows in a row that nobody has filled in yet."""
    return number_in(text) == 0 or truth_in(text) == "no" or bool(_FAILED_FORMULA.fullmatch(text))


def truth_in(text: str) -> str | None:
    return _YES_NO.get(text.lower()) or _TRANSLATED.get(text)


def is_numeric(cells: list[Cell]) -> bool:
    """Beside `skip` and `reverse`, `+2` is a name. Among numbers alone it is a number."""
    texts = [_plain_digits(cell.text) for cell in cells]
    return any(map(_WHOLE.fullmatch, texts)) and all(
        _NUMBER_LIKE.fullmatch(text)
        or _FILLER.fullmatch(text)
        or _GROUPED.fullmatch(text)
        or _FAILED_FORMULA.fullmatch(text)
        for text in texts
    )


def spelt(cell: Cell, numeric: bool) -> Scalar:
    """A whole number as plain digits, and yes or no in English."""
    if whole := _WHOLE.fullmatch(_plain_digits(cell.text)):
        digits = whole[1].removeprefix("+") if numeric else whole[1]
        return Scalar("0" if digits == "-0" else digits, cell.span)
    return Scalar(truth_in(cell.text) or cell.text, cell.span)


def as_typed(cell: Cell) -> Scalar:
    return Scalar(cell.text, cell.span, quoted=True)


def damage(text: str, quirk: Quirk | None) -> Doubt | None:
    """What spoils a cell whatever its column holds."""
    if _FAILED_FORMULA.fullmatch(text):
        return Doubt(f"holds the error {text}", "Mend the formula, and save the table again.")
    if quirk == "merged":
        return Doubt("is merged with its neighbours", "Unmerge them, and write the value in each.")
    if quirk == "unsaved" or (quirk == "sum" and text.startswith("=")):
        help = "Open the workbook in a spreadsheet, and save it again."
        return Doubt("holds a formula that has not been worked out", help)
    return None


def read_number(cell: Cell, typed: str) -> Scalar | Doubt:
    """`typed` is the cell's text as a message quotes it."""
    text = _plain_digits(cell.text)
    if means_nothing(text):
        return Scalar("none", cell.span)
    if _GROUPED.fullmatch(text):
        cause = f"holds {typed}, which is a different number in different countries"
        return Doubt(cause, "Write a whole number with digits only, such as 1000.", True)
    if _SHORTENED.fullmatch(text):
        help = "Set the column's format to show all the digits, and save the table again."
        return Doubt(f"holds {typed}, a number that the spreadsheet has shortened", help, True)
    if not (whole := _WHOLE.fullmatch(text)):
        help = "Write digits only, with - before a negative number, or leave the cell empty."
        return Doubt(f"holds {typed}, where a whole number belongs", help, True)
    if len(whole[1]) > 30 or abs(int(whole[1])) > limits.INTEGER:
        return Doubt(f"holds a number beyond ±{limits.INTEGER:,}", "", True)
    return spelt(cell, numeric=True)


def read_declared_number(cell: Cell, typed: str) -> Scalar | Doubt:
    """Where numbers are asked for, `007` is one too."""
    value = read_number(cell, typed)
    if isinstance(value, Doubt) or value.text == "none":
        return value
    return Scalar(str(int(value.text)), cell.span)


def read_tick(cell: Cell, typed: str) -> Scalar | Doubt:
    if truth := truth_in(cell.text) or _TICKS.get(cell.text.lower()):
        return Scalar(truth, cell.span)
    return Doubt(f"holds {typed}, where yes or no belongs", "Write yes, no, x or nothing.", True)


def read_copies(cell: Cell, typed: str, options: frozenset[str]) -> Scalar | Doubt:
    """A number, or a size that the checker works out from the options and the players."""
    words = set(re.findall(r"[^\W\d]\w*", cell.text))
    if not words & options and (copies := copies_in(cell.text)) is not None:
        return Scalar(str(copies), cell.span)
    help = "Write a whole number, or 0 for none. An empty cell counts as 1."
    terms = cell.text.replace(" ", "")
    if _SUM.fullmatch(terms) and sum(map(int, re.findall("[-+]?[0-9]+", terms))) < 0:
        return Doubt(f"holds {typed}, which as arithmetic gives fewer than no copies", help)
    if names_a_size(cell.text, options) or is_arithmetic(cell.text):
        return Scalar(cell.text, cell.span)
    return Doubt(f"holds {typed}, where a number of copies belongs", help)


def is_doubtful_anywhere(text: str) -> bool:
    """A number that could be misread, even with no plain one beside it."""
    text = _plain_digits(text)
    too_long = len(text) > 15 and _WHOLE.fullmatch(text)
    return bool(too_long or _GROUPED.fullmatch(text) or _SHORTENED.fullmatch(text))

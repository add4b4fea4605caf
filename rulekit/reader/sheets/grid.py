"""Delimited text to rows of located cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rulekit.model import limits
from rulekit.model.source import CellSpan, Source, Span
from rulekit.reader.budget import Reading, Refusal
from rulekit.reader.sheets.sheet import LINE_BREAK, Cell, Row, column_letters
from rulekit.reader.yaml.locators import Lines

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)
_SAMPLED_ROWS = 100
_SAMPLED_CHARACTERS = 100_000
_SPACES = re.compile(" *")
# Stands in for a quote that is part of a cell. No sheet's text can hold this character.
_KEPT_QUOTE = "\x01"


def read_rows(source: Source, of_workbook: bool, reading: Reading) -> list[Row]:
    """Leaves out empty rows. Text that was typed has the delimiter that fits it best."""
    text, lines = source.text, Lines(source)
    declared = _DECLARED.match(text)
    at = declared.end() if declared else 0
    delimiter = declared[1] if declared else "," if of_workbook else _best_delimiter(text)
    text = text[:at] + _with_quotations_kept(text[at:], delimiter)
    rows: list[Row] = []
    after_gap = False
    try:
        for number, fields in enumerate(_records(text[at:], delimiter, strict=True), 1):
            cells = {}
            for column, field in enumerate(fields):
                # The csv module gives no positions, but a field's length tells where it ends.
                if text.startswith(" ", at) and (spaces := _SPACES.match(text, at)):
                    at = spaces.end()
                in_quotes = text.startswith('"', at)
                end = at + len(field) + (field.count('"') + 2 if in_quotes else 0)
                typed = field.replace(_KEPT_QUOTE, '"')
                typed = typed.replace(LINE_BREAK, "\n") if of_workbook else typed
                if words := " ".join(typed.replace("\u200b", "").split()):
                    place = cell_span(lines.span(at, end), number, column)
                    cells[column] = Cell(words, place, typed, at + in_quotes, in_quotes)
                at = end + 1
            at += not fields
            if cells:
                rows.append(Row(number, cells, len(fields), after_gap))
                reading.spend("cells", len(cells), rows[-1].first.span)
            if len(rows) > limits.TABLE_ROWS:
                message = f"a table may have at most {limits.TABLE_ROWS:,} rows"
                raise Refusal("too-large", rows[-1].first.span, message)
            after_gap = not cells
    except csv.Error as error:
        span = lines.span(at, len(text))
        if "limit" in str(error):
            raise Refusal("too-large", span, "a cell of this row is too long") from None
        message = "a cell of this row starts with a quote, but does not end with one"
        help = 'Put quotes around the whole cell, and double those inside it: "a ""big"" dog".'
        raise Refusal("bad-table", span, message, help) from None
    return rows


def cell_span(span: Span, row: int, column: int) -> CellSpan:
    name = f"{column_letters(column)}{row}"
    return CellSpan(span.source, span.line, span.column, span.length, name)


def _with_quotations_kept(text: str, delimiter: str) -> str:
    """Hides from the csv module the quote that opens a cell such as `"Hi" he said`.

    The quotation must close before any separator, so a quote that was left open is still refused.
    """
    if '"' not in text:
        return text
    end = re.escape(delimiter) + "\n"
    plain = f'[^"{end}]'
    quoted = f'"(?:[^"]|"")*+"(?![^{end}])'
    quotation = f'"{plain}++"(?!\\w) *+{plain}++(?:"{plain}*+"{plain}*+)*+(?![^{end}])'
    cell = re.compile(f" *+(?:{quoted}|({quotation})|[^{end}]*+)")
    return cell.sub(lambda found: found[0].replace('"', _KEPT_QUOTE, bool(found[1])), text)


def _records(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _best_delimiter(text: str) -> str:
    """The one that splits the most rows, and then the one that splits them most alike."""

    def fit(delimiter: str) -> tuple[int, int, int]:
        records = _records(text[:_SAMPLED_CHARACTERS], delimiter, strict=False)
        widths = Counter(len(row) for row in islice(records, _SAMPLED_ROWS) if len(row) > 1)
        width, rows = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
        return widths.total(), rows, width

    return max(_DELIMITERS, key=fit)

"""One sheet of an .xlsx workbook as comma-separated text, with a line for each row.

As text it goes the way of every other table, can be quoted in messages, and fits in a record.
"""

import csv
import datetime
import io
import re
import warnings
import zipfile
from typing import Any

import openpyxl

from rulekit.model import limits
from rulekit.model.diagnostics import RuleError
from rulekit.model.source import Source, Span
from rulekit.model.wording import choices_help, listed
from rulekit.reader.decoding import tidy
from rulekit.reader.reading import Reading, Refusal, shown

_MERGED = re.compile(rb"""mergeCell ref=["'](([A-Z]+)(\d{1,7}):([A-Z]+)(\d{1,7}))""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_DATES = (datetime.date, datetime.time, datetime.timedelta)

_Rows = list[tuple[Any, ...]]


def sheet_as_text(name: str, data: bytes, sheet: str | None, at: Span, reading: Reading) -> Source:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that do not bear on the values.
            warnings.simplefilter("ignore")
            return _convert(name, data, sheet, at, reading)
    except (Refusal, RuleError):
        raise
    except Exception:  # A damaged workbook raises whatever the zip or XML code happens to meet.
        help = "Save it again from your spreadsheet, as .xlsx with no password or as .csv."
        raise Refusal("bad-table", at, "this file cannot be read as a workbook", help) from None


def _convert(name: str, data: bytes, wanted: str | None, at: Span, reading: Reading) -> Source:
    archive = zipfile.ZipFile(io.BytesIO(data))
    reading.spend("workbook", sum(part.file_size for part in archive.infolist()), at)
    for part in archive.infolist():
        # Either of these could unpack to far more than the size just counted.
        is_plain = part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_plain or b"<!ENTITY" in _unpack(archive, part).replace(b"\0", b""):
            raise zipfile.BadZipFile
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    sheet, rows = _choose(book, wanted, at, reading)

    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    width = max((i + 1 for row in rows for i, cell in enumerate(row) if _text(cell)), default=0)
    if width * len(rows) > reading.left("cells"):
        reading.exceed("cells", at)
    for row in rows:
        writer.writerow([_text(cell) for cell in row[:width]] + [""] * (width - len(row)))
        if out.tell() > limits.FILE_BYTES:
            raise Refusal("too-large", at, f"this sheet is larger than {limits.FILE_BYTES:,} bytes")
    reading.spend("bytes", out.tell(), at)
    source = tidy(f"{name}#{sheet.title}" if wanted else name, out.getvalue())

    # openpyxl tells neither of merged cells nor of formulas when it only reads values.
    xml = archive.read(sheet._worksheet_path)
    _check_dates(source, rows)
    _check_merged(source, rows, xml)
    if _FORMULA.search(xml):
        formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
        _check_formulas(source, rows, _rows(formulas[sheet.title], at, reading))
    return source


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def _choose(book: Any, wanted: str | None, at: Span, reading: Reading) -> tuple[Any, _Rows]:
    if wanted is not None:
        for sheet in book.worksheets:
            if sheet.title.strip().casefold() == wanted.casefold():
                return sheet, _rows(sheet, at, reading)
        help = choices_help("sheet", wanted, book.sheetnames)
        raise Refusal("bad-table", at, f"there is no sheet called {shown(wanted)}", help)
    filled: list[tuple[Any, _Rows]] = []
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible[: limits.TABLES]:
        rows = _rows(sheet, at, reading)
        if rows and filled:
            help = (
                f"The sheets are {listed(other.title for other in visible)}. "
                f"Name one after the file, like cards.xlsx#{filled[0][0].title}"
            )
            raise Refusal("bad-table", at, "this workbook has more than one sheet", help)
        if rows:
            filled.append((sheet, rows))
    return filled[0] if filled else (book.worksheets[0], [])


def _rows(sheet: Any, at: Span, reading: Reading) -> _Rows:
    # The size that a sheet declares may be wrong, and would cut it short.
    sheet.reset_dimensions()
    rows, left = [], reading.left("cells")
    for row in sheet.iter_rows():
        left -= max(1, len(row))
        if left < 0:
            reading.exceed("cells", at)
        rows.append(tuple(row))
    while rows and all(cell.value is None and cell.data_type != "str" for cell in rows[-1]):
        rows.pop()
    return rows


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float):
        # Fifteen digits are all that a spreadsheet shows, and hide a formula's rounding.
        return f"{value:.15g}"
    return "" if value is None else " ".join(str(value).replace("_x000D_", "").split())


def _row_span(source: Source, number: int) -> Span:
    return Span(source, number, 1, max(1, len(source.line(number))))


def _check_dates(source: Source, rows: _Rows) -> None:
    # A date may stand by the title, before any row fills the table's width.
    widest = max((sum(cell.value is not None for cell in row) for row in rows), default=0)
    in_table = False
    for row in rows:
        in_table = in_table or sum(cell.value is not None for cell in row) == widest
        for cell in row if in_table else ():
            if isinstance(cell.value, _DATES):
                message = f"the spreadsheet has turned cell {cell.coordinate} into a date or time"
                help = "Set the cell's format to Text, and type its value again."
                raise Refusal("bad-cell", _row_span(source, cell.row), message, help)


def _check_merged(source: Source, rows: _Rows, xml: bytes) -> None:
    """Only the first of the merged cells holds the value. A merged title does no harm."""
    crowded = (n for n, row in enumerate(rows, 1) if sum(c.value is not None for c in row) > 1)
    header = next(crowded, 1)
    for found in _MERGED.finditer(xml):
        if int(found[5]) >= header and int(found[3]) <= len(rows):
            message = f"the cells {found[1].decode()} are merged"
            help = "Unmerge them, and write the value in each."
            raise Refusal("bad-cell", _row_span(source, int(found[3])), message, help)


def _check_formulas(source: Source, rows: _Rows, formulas: _Rows) -> None:
    for number, row in enumerate(formulas, 1):
        saved = rows[number - 1] if number <= len(rows) else ()
        for column, cell in enumerate(row):
            result = saved[column] if column < len(saved) else None
            # A formula that gives empty text is saved with the type "str".
            has_result = result and (result.value is not None or result.data_type == "str")
            if cell.data_type == "f" and not has_result:
                message = f"the formula in cell {cell.coordinate} has not been worked out"
                help = "Open the workbook in a spreadsheet, and save it again."
                raise Refusal("bad-cell", _row_span(source, number), message, help)

"""Bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import re
import unicodedata

from rulekit.model.source import Source, Span
from rulekit.reader.reading import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF", b"\x1f\x8b")
_RESAVE = 'Save the file again as plain text in UTF-8 ("CSV UTF-8" in Excel).'
# What Mac, DOS, Cyrillic and Asian encodings look like when read as Windows-1252.
_GARBLED = re.compile("[a-z][ŠŽŸŒ]|[^\\W\\d][‡ˆ‰†ƒ„‚¤§]+[a-z]|[^\x00-\x7f]{4}")
_UTF8_LETTER = re.compile(b"[\xc3-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
# Includes the characters that YAML takes for line ends, and editors do not.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
# Short runs, because composing a long run of accents takes quadratic time.
_ACCENTED = re.compile("[\x00-\x7f]?[^\x00-\x7f]{1,200}")


def decode(name: str, data: bytes) -> Source:
    if data.startswith(_NOT_TEXT):
        raise Refusal("bad-encoding", Span(Source(name)), "this is not a plain text file", _RESAVE)
    declared = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = declared or _unmarked_encoding(data)
    try:
        return tidy(name, data.decode(encoding))
    except UnicodeDecodeError as error:
        text = _western(data) if encoding == "utf-8" and not declared else None
        if text is not None:
            return tidy(name, text)
        source = Source(name, _one_line_end(data.decode(encoding, "replace")))
        before = _one_line_end(data[: error.start].decode(encoding, "replace"))
        message = "this character is saved in an encoding that cannot be told for certain"
        raise Refusal("bad-encoding", span_of(source, len(before)), message, _RESAVE) from None


def tidy(name: str, text: str) -> Source:
    """One kind of line end and one spelling of each accent, so that equal words compare equal."""
    text = _one_line_end(text).rstrip("\x1a")
    if not text.isascii():
        text = _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
    source = Source(name, text)
    if found := _FORBIDDEN.search(text):
        message = f"there is an invisible character here (U+{ord(found[0]):04X})"
        help = "Delete it, or type the line again. It may have come with pasted text."
        raise Refusal("bad-character", span_of(source, found.start()), message, help)
    return source


def span_of(source: Source, offset: int, length: int = 1) -> Span:
    line_start = source.text.rfind("\n", 0, offset) + 1
    return Span(source, source.text.count("\n", 0, offset) + 1, offset - line_start + 1, length)


def _one_line_end(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _unmarked_encoding(data: bytes) -> str:
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def _western(data: bytes) -> str | None:
    """The text as Windows-1252, unless it shows signs of being something else."""
    # Only "CSV (Macintosh)" ends its lines so, and its accents differ from those of Windows.
    if b"\r" in data and b"\n" not in data:
        return None
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        return None
    return None if _GARBLED.search(text) or _UTF8_LETTER.search(data) else text

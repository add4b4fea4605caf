"""Bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import re
import unicodedata
from collections.abc import Callable

from rulekit.model.diagnostics import Report
from rulekit.model.source import Source, Span
from rulekit.reader.budget import Refusal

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
_GARBLED = re.compile("[a-z][ŠŽŸŒ]|[^\\W\\d][‡ˆ‰†ƒ„‚¤§]+[a-z]|[^\x00-\x7f]{4}|ƒ\\Sƒ")
_GARBLED_ANYHOW = re.compile("[a-z][ŠŽŚŹŤ]|[^\\W\\d][‡ˆ‰†ƒ„‚¤§]+[a-z]|[^\x00-\x7f]{6}")
# And what Polish looks like: a sign in the middle of a word, or for its capital.
_SIGN_IN_A_WORD = re.compile(r"[a-zA-Z][³¹¿¯£¥¼¾±¶]+[a-zA-Zæêñóœ]|(?<![\w£])[£¯][a-zó³¹]{2}")
# Czech and Hungarian give letters that are Western, but in runs that no Western word has.
_ODD_RUN = re.compile(
    r"è[kn]í|èk|[aeiou]è[aeiou]|\bÈ(?!ve|re)[a-z]|[a-z][ìù][a-z]|õ(?![eE])|ø[íáéìù]|\b[pt]ø[ei]"
    r"|[èøìùòï]\w{0,9}[šž]|[šž]\w{0,9}[èøìùòï]|[áí]\w{0,9}û|û\w{0,9}[áí]|[áí][èø]"
)
# As DOS has its umlauts where Windows has these signs.
_ODD_SIGN = re.compile(r"(?<=[^\W\d])[”“›¢¡¨¬¦]+(?=[^\W\d])")
# A guess from one such word is often Czech or Polish, where these bytes are letters too.
_ONLY_FRENCH_ACCENTS = re.compile("[\x00-\x7fàâçèéëîô]*")
_SURE_ENOUGH = 0.1
_WESTERN = "cp1252"
_LATIN_PAGES = {
    _WESTERN: "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1254": "Windows-1254 (Turkish)",
}
_PAGES = _LATIN_PAGES | {
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
_Tidier = Callable[[str, str], Source]
_UTF8_LETTER = re.compile(b"[\xc3-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
# Includes the characters that YAML takes for line ends, and editors do not.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
# Short runs, because composing a long run of accents takes quadratic time.
_ACCENTED = re.compile("[\x00-\x7f]?[^\x00-\x7f]{1,200}")


def decode(name: str, data: bytes, report: Report, tidier: _Tidier | None = None) -> Source:
    tidier = tidier or tidy
    if data.startswith(_NOT_TEXT):
        raise Refusal("bad-encoding", Span(Source(name)), "this is not a plain text file", _RESAVE)
    declared = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = declared or _unmarked_encoding(data)
    try:
        return tidier(name, data.decode(encoding))
    except UnicodeDecodeError as error:
        page = _likely_page(data) if encoding == "utf-8" and not declared else None
        if page and (source := _in_latin_letters(name, data, page, tidier, report)):
            return source
        source = Source(name, _one_line_end(data.decode(encoding, "replace")))
        before = _one_line_end(data[: error.start].decode(encoding, "replace"))
        message = "this character is saved in an encoding that cannot be told for certain"
        page = _page_of_foreign_words(data) if page == _WESTERN else page
        if page in _PAGES and page != _WESTERN:
            message += f", perhaps {_PAGES[page]}"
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


def tidy_cells(name: str, text: str) -> Source:
    """A cell may hold anything that was pasted into it, so nothing in it stops the reading."""
    return tidy(name, _FORBIDDEN.sub(_harmless, _one_line_end(text).rstrip("\x1a")))


def _harmless(found: re.Match[str]) -> str:
    # A zero byte is the sign of a file that is no text at all.
    return {"\0": "\0", "\ufeff": ""}.get(found[0], " " if found[0].isspace() else "\ufffd")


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


def _likely_page(data: bytes) -> str:
    import chardet  # Slow to import, and most files are UTF-8.

    guess = chardet.detect(data, include_encodings=_PAGES)["encoding"]
    return codecs.lookup(guess or _WESTERN).name


def _page_of_foreign_words(data: bytes) -> str:
    """One name is outweighed by a sheet of English. Alone, only another script can be told."""
    import chardet

    words = b" ".join(word for word in re.split(rb"[\s,;]", data) if not word.isascii())
    guess = chardet.detect(words, include_encodings=_PAGES)
    is_sure = guess["encoding"] and guess["confidence"] >= _SURE_ENOUGH
    return codecs.lookup(guess["encoding"] or "").name if is_sure else _WESTERN


def _in_page(data: bytes, page: str) -> str | None:
    try:
        return data.decode(page)
    except UnicodeDecodeError:
        return None


def _in_latin_letters(
    name: str, data: bytes, likely: str, tidier: _Tidier, report: Report
) -> Source | None:
    """As Windows-1252, unless that is plainly garbled: a guess from a few words may be wrong."""
    # Only "CSV (Macintosh)" ends its lines so, and its accents differ from those of Windows.
    if (b"\r" in data and b"\n" not in data) or _UTF8_LETTER.search(data):
        return None
    western = _in_page(data, _WESTERN)
    other = _in_page(data, likely) if likely in _LATIN_PAGES else None
    odd = western and (_SIGN_IN_A_WORD.search(western) or _ODD_RUN.search(western))
    if odd and other in (None, western):
        likely, other = "cp1250", _in_page(data, "cp1250")
    elif western and not odd and _ONLY_FRENCH_ACCENTS.fullmatch(western):
        other = western
    garbled = western is None or _GARBLED.search(western) or _SIGN_IN_A_WORD.search(western)
    if garbled and (other in (None, western) or _GARBLED_ANYHOW.search(other or "")):
        return None
    text, rival = (other, western) if garbled else (western, other)
    source = tidier(name, text or "")
    if rival != text and (garbled or rival):
        pairs = zip(text or "", rival or data.decode(_WESTERN, "replace"), strict=True)
        at = next(at for at, (ours, theirs) in enumerate(pairs) if ours != theirs)
        message = f"this file is read as {_PAGES[likely if garbled else _WESTERN]}"
        if not garbled:
            message += f', but in {_PAGES[likely]} this letter would be "{(rival or "")[at]}"'
        span = span_of(source, len(_one_line_end((text or "")[:at])))
        report.advise("unsure-encoding", span, message, _RESAVE)
    elif sign := _ODD_SIGN.search(source.text):
        message = f"this file is read as {_PAGES[_WESTERN]}, which puts a sign inside this word"
        report.advise("unsure-encoding", span_of(source, sign.start()), message, _RESAVE)
    return source

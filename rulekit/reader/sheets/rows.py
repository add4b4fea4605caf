"""Tells the rows that are pieces from totals, sections' titles, footnotes and repeated headers."""

import re
from collections import Counter
from statistics import median
from typing import Literal

from rulekit.reader.sheets import vocabulary
from rulekit.reader.sheets.cells import copies_in, number_in, says_nothing
from rulekit.reader.sheets.columns import usual_name
from rulekit.reader.sheets.sheet import Cell, Column, Grid, Row, Verdict, is_workbook
from rulekit.reader.sheets.totals import Numbers, Sums

TOTAL, SECTION, NOTE = "a total", "a section's title", "a note"
_Finding = tuple[str, Literal["plain", "likely", "unreadable"]] | None

_DECORATED = re.compile(r"(?:[-=–—─*_~]{2,}|[#§▶►]|[-–—] ).*|\[.+\]|.+:")
_FOOTNOTE = re.compile(
    r"[*†‡¹²³]+.*\s.*|//.*|.*©.*|\(.+\s.+\)|.*https?://.*|.*\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.*"
    r"|(?:notes?|n\.?b\.?|todo|source|key|legend|hinweis|remarque|nota) ?:.*"
    r"|(?:version|rev\.?|v) ?\d[\d.]*\b.*|(?:last )?(?:updated|edited|exported|saved)\b.+",
    re.IGNORECASE,
)
_FACT = re.compile(r"(?:notes?|version|(?:last )?updated|date|author|designer|source):?", re.I)
_MOST_KINDS = 30


class Sieve:
    """Judges each row of a sheet's body by the look of the others."""

    def __init__(
        self,
        grid: Grid,
        header: Row,
        body: list[Row],
        naming: Column | None,
        copies: Column | None,
    ) -> None:
        self._grid, self._header, self._body = grid, header, body
        named = sum(naming is not None and naming.index in row.cells for row in body)
        self._naming = naming.index if naming and 2 * named >= len(body) else None
        self._few_are_nameless = len(body) - named <= max(2, len(body) // 4)
        self._copies = copies.index if copies else None
        filled = Counter(column for row in body for column in row.cells)
        self._own = {*header.cells, *(c for c, times in filled.items() if 2 * times > len(body))}
        self._headings = {usual_name(cell.text) for cell in header.cells.values()}
        self._numbers = [self._numbers_of(row) for row in body]
        self._lone = [len(row.cells) == 1 < len(self._own) for row in body]
        own_words = self._own_words()
        self._totalling = [self._title_of_total(at, own_words) for at in range(len(body))]
        self._ordinary = [at for at in range(len(body)) if self._is_ordinary(at)]
        self._learn_from_ordinary_rows()
        self._bare = [self._is_bare(at) for at in range(len(body))]
        self._shouting = sum(self._shouts(at) for at in range(len(body)) if self._bare[at])
        self._opening = sum(self._opens_block(at) for at in range(len(body)) if self._bare[at])
        addends: list[Numbers | None] = [None] * len(body)
        for at in self._ordinary:
            addends[at] = self._numbers[at]
        self._sums = Sums(addends, [row.after_gap for row in body], self._copies)

    def called(self, row: Row) -> str:
        """What `rows` may call it besides its label."""
        if self._naming in row.cells:
            return row.cells[self._naming].text
        is_lone_word = len(row.cells) == 1 < len(self._own) and number_in(row.first.text) is None
        return row.first.text if is_lone_word else f"row {row.number}"

    def verdicts(self) -> list[Verdict]:
        findings = [self._judge(at) for at in range(len(self._body))]
        self._drop_summary(findings)
        return [
            Verdict(row, self.called(row), *finding)
            for row, finding in zip(self._body, findings, strict=True)
            if finding
        ]

    def _numbers_of(self, row: Row) -> Numbers:
        found = {
            column: copies_in(cell.text) if column == self._copies else number_in(cell.text)
            for column, cell in row.cells.items()
            if column in self._own
        }
        return {column: number for column, number in found.items() if number is not None}

    def _texts(self, at: int) -> list[Cell]:
        return [c for column, c in self._body[at].cells.items() if column not in self._numbers[at]]

    def _own_words(self) -> frozenset[str]:
        """Those of the headings, of the lone cells, and of the columns that have a few values."""
        values: dict[int, set[str]] = {}
        texts = [cell.text for cell in self._header.cells.values()]
        for row, lone in zip(self._body, self._lone, strict=True):
            texts += [row.first.text] * lone
            for column, cell in row.cells.items():
                if column != self._naming and not vocabulary.totalling(cell.text, frozenset()):
                    values.setdefault(column, set()).add(cell.text)
        kinds = (text for few in values.values() if len(few) <= _MOST_KINDS for text in few)
        texts += [text for text in kinds if " " not in text]
        return frozenset(w.removesuffix("s") for text in texts for w in vocabulary.words_of(text))

    def _title_of_total(self, at: int, own_words: frozenset[str]) -> int:
        row, texts = self._body[at], self._texts(at)
        title = row.cells[self._naming] if self._naming in row.cells else next(iter(texts), None)
        rank = vocabulary.totalling(title.text, own_words) if title else 0
        # A lone cell gives its own words, so it proves nothing by them.
        return (
            min(rank, vocabulary.totalling(row.first.text, frozenset())) if self._lone[at] else rank
        )

    def _is_nameless(self, at: int) -> bool:
        return self._naming is not None and self._naming not in self._body[at].cells

    def _is_ordinary(self, at: int) -> bool:
        odd = self._lone[at] or self._totalling[at] == 2 or self._is_nameless(at)
        return not odd and not self._echoes(self._body[at])

    def _learn_from_ordinary_rows(self) -> None:
        rows = [self._body[at] for at in self._ordinary]
        filled = Counter(column for row in rows for column in row.cells if column in self._own)
        numeric = Counter(column for at in self._ordinary for column in self._numbers[at])
        usually = max(1, min(len(rows) - 1, 3 * len(rows) // 4), len(rows) // 2 + 1)
        self._usual = {column for column, times in filled.items() if times >= usually}
        self._usual_numbers = {column for column in self._usual if 2 * numeric[column] > len(rows)}
        first = min(self._own) if self._naming is None else self._naming
        names = [row.cells[first].text for row in rows if first in row.cells]
        self._quiet_names = 2 * sum(name.isupper() for name in names) < len(names)
        self._name_words = median([name.count(" ") + 1 for name in names] or [100])
        counts = sorted(self._numbers[at].get(self._copies or 0, 0) for at in self._ordinary)
        self._most_copies = counts[-1] if counts and self._copies is not None else 0

    def _lacks(self, at: int) -> int:
        return len(self._usual - self._body[at].cells.keys())

    def _is_bare(self, at: int) -> bool:
        """Words alone, where a piece has more."""
        return not self._numbers[at] and (self._lone[at] or bool(self._usual_numbers))

    def _shouts(self, at: int) -> bool:
        text = self._body[at].first.text
        return self._quiet_names and text.isupper() and len(text) > 2

    def _opens_block(self, at: int) -> bool:
        return (at == 0 or self._body[at].after_gap) and self._leads_pieces(at)

    def _leads_pieces(self, at: int) -> bool:
        return any(not bare or self._echoes(row) for bare, row in self._following(at))

    def _following(self, at: int) -> list[tuple[bool, Row]]:
        return list(zip(self._bare[at + 1 : at + 3], self._body[at + 1 : at + 3], strict=True))

    def _echoes(self, row: Row) -> int:
        """2 for the header again, and 1 for a row with some of its headings."""
        names = {column: usual_name(cell.text) for column, cell in row.cells.items()}
        known = [column for column, name in names.items() if name in self._headings]
        if len(known) < 2 or 2 * len(known) < len(names):
            return 0
        own = self._header.cells
        same = [c for c in known if c in own and usual_name(own[c].text) == names[c]]
        # A section's title may stand in the place of the first heading.
        return 2 if names.keys() - {min(names)} <= set(same) else 1

    def _judge(self, at: int) -> _Finding:
        row = self._body[at]
        if echo := self._echoes(row):
            return ("the header again", "plain") if echo == 2 else ("another header", "unreadable")
        if self._own.isdisjoint(row.cells):
            return NOTE, "plain"
        if len(self._own) == 1:
            return None
        quirks = {self._grid.sheet.quirks.get((row.number, column)) for column in row.cells}
        if "sum" in quirks:
            is_plain = self._totalling[at] or self._lacks(at) or len(self._texts(at)) < 2
            return TOTAL, "plain" if is_plain else "likely"
        if self._numbers[at] and (total := self._as_total(at)):
            return total
        if self._is_nameless(at):
            return self._as_nameless(at)
        if self._lacks(at) and _FACT.fullmatch(row.first.text) and len(row.cells) == 2:
            apart = row.after_gap or row.first.text.endswith(":")
            if apart and self._copies not in self._numbers[at]:
                return NOTE, "plain"
        return self._as_words(at, "merged" in quirks) if self._bare[at] else None

    def _is_large(self, at: int) -> bool:
        """More copies than any piece has, as in a total that was not kept up to date."""
        return (
            self._copies is not None and self._numbers[at].get(self._copies, 0) > self._most_copies
        )

    def _as_total(self, at: int) -> _Finding:
        title, lacks, row = self._totalling[at], self._lacks(at), self._body[at]
        texts = len(self._texts(at))
        last = at == len(self._body) - 1
        if not (title or lacks or (last and texts < 2 < len(row.cells))):
            return None
        addends = self._sums.addends(at, self._numbers[at], averages=False)
        if not addends and (title == 2 or (title and lacks)):
            addends = self._sums.addends(at, self._numbers[at], averages=True)
        if title == 2:
            uncounted = lacks and self._copies not in self._numbers[at]
            if addends or self._is_large(at) or (uncounted and (last or row.after_gap)):
                return TOTAL, "plain"
            one_word = " " not in self.called(row)
            return TOTAL, "unreadable" if last and one_word else "likely"
        if addends < 2:
            return None
        throughout = self._sums.addends(at, self._numbers[at], averages=True)
        apart = self._naming is not None or addends > 2 or row.after_gap or last
        if not texts and throughout and apart:
            return TOTAL, "plain"
        if lacks and texts == 1 and (title or self._shouts(at)):
            return TOTAL, "plain"
        return (TOTAL, "likely") if texts < 2 or title else None

    def _as_nameless(self, at: int) -> _Finding:
        row, numbers = self._body[at], self._numbers[at]
        unsaved = {
            c for c in row.cells if self._grid.sheet.quirks.get((row.number, c)) == "unsaved"
        }
        telling = {c for c, cell in row.cells.items() if not says_nothing(cell.text)} - unsaved
        numbered_only = telling <= {min(self._own)} - {self._copies} and len(self._own) > 2
        if not telling or (numbers and numbered_only):
            return "an empty row", "plain"
        if self._bare[at] and self._lacks(at) > 1:
            return NOTE, "plain"
        if self._is_large(at) and not self._texts(at) and at == len(self._body) - 1:
            return TOTAL, "plain"
        return (
            ("something else, since it has no name", "likely") if self._few_are_nameless else None
        )

    def _as_words(self, at: int, merged: bool) -> _Finding:
        row, lone = self._body[at], self._lone[at]
        text, leads = row.first.text[:400], self._leads_pieces(at)
        words = text.count(" ") + 1
        sentence = words >= (4 if text.endswith(".") else 7) and words > 2 * self._name_words
        if _FOOTNOTE.fullmatch(text) or (lone and sentence):
            return NOTE, "plain"
        if not lone and self._lacks(at) < max(1, len(self._usual_numbers)):
            return None
        if self._totalling[at] == 2 and not leads:
            return TOTAL, "plain"
        what = SECTION if leads else NOTE
        if merged or (_DECORATED.fullmatch(text) and (leads or lone)):
            return what, "plain"
        opens = self._opens_block(at)
        if leads and self._shouts(at) and (opens or self._shouting > 1):
            return what, "plain"
        if any(self._echoes(below) == 2 for _, below in self._following(at)[:1]):
            return what, "plain"
        if lone and opens and self._opening > 1 and self._bare[0]:
            return what, "plain"
        if row.width == 1 and not is_workbook(self._grid.text):
            return what, "plain" if row.after_gap and not leads and words > 1 else "unreadable"
        # Where pieces have only one more cell, a name alone is most likely a piece without it.
        unusual = (self._usual_numbers and leads) or len(self._usual) > 2 or self._shouts(at)
        return (what, "likely") if unusual and (lone or self._shouts(at)) else None

    def _drop_summary(self, findings: list[_Finding]) -> None:
        """Under the last total stand only further figures, unless a whole piece follows."""
        end = len(findings)
        while end and (findings[end - 1] or self._lacks(end - 1)):
            end -= 1
        below_total = False
        for at, finding in enumerate(findings[end:] if end else (), end):
            if below_total and not (finding and finding[1] == "plain"):
                findings[at] = "a figure under the total", "plain"
            below_total = below_total or finding == (TOTAL, "plain")

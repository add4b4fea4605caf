"""Tells the rows that are pieces from totals, sections' titles, footnotes and repeated headers."""

import re

from rulekit.reader.sheets import cells, vocabulary
from rulekit.reader.sheets.looks import Looks
from rulekit.reader.sheets.sections import find_sections
from rulekit.reader.sheets.sheet import Certainty, Grid, Verdict, is_workbook
from rulekit.reader.sheets.totals import Sums

TOTAL, SECTION, NOTE = "a total", "a section's title", "a note"
FIGURE, LEGEND = "a figure about the others", "a description of the columns"
_Finding = tuple[str, Certainty] | None

_DECORATED = re.compile(r"(?:[-=–—─*_~]{2,}|#(?!\d)|[§▶►]|[-–—] ).*|\[.+\]|.+:")
_FOOTNOTE = re.compile(
    r"[*†‡¹²³]+.*\s.*|//.*|.*©.*|\(.+\s.+\)|.*https?://.*|.*\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.*"
    r"|(?:notes?|n\.?b\.?|todo|source|key|legend|hinweis|remarque|nota) ?:.*"
    r"|(?:version|rev\.?|v(?= ?\d+\.\d)) ?\d[\d.]*\b.*"
    r"|last (?:updated|edited|saved)\b.+|(?:updated|edited|exported|saved)\b.*\d.*",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[vV#] ?\d.*")
_FACT = re.compile(r"(?:notes?|version|(?:last )?updated|date|author|designer|source):?", re.I)
_RULED_LINE = re.compile(r":?[-=–—─_]{2,}:?")
_LONG_SENTENCE = 7


class Sieve:
    """Judges each row of a sheet's body by the look of the others. `options` are the game's."""

    def __init__(self, grid: Grid, looks: Looks, options: frozenset[str]) -> None:
        self._grid, self._looks, self._options, self._body = grid, looks, options, looks.body
        self._sections = find_sections(looks)
        addends = [
            numbers if looks.ordinary[at] and at not in self._sections else None
            for at, numbers in enumerate(looks.numbers)
        ]
        self._sums = Sums(addends, [row.after_gap for row in self._body], looks.copies)

    def verdicts(self) -> list[Verdict]:
        findings = [self._judge(at) for at in range(len(self._body))]
        self._drop_breakdown(findings)
        self._drop_summary(findings)
        return [
            Verdict(row, self._looks.called(row), *finding)
            for row, finding in zip(self._body, findings, strict=True)
            if finding
        ]

    def _judge(self, at: int) -> _Finding:
        row, looks = self._body[at], self._looks
        if echo := looks.echoes(at):
            return ("the header again", "plain") if echo == 2 else ("another header", "unreadable")
        if looks.own.isdisjoint(row.cells):
            return NOTE, "plain"
        if len(looks.own) == 1:
            return None
        quirks = {self._grid.sheet.quirks.get((row.number, column)) for column in row.cells}
        if "sum" in quirks:
            is_plain = looks.totalling[at] or looks.lacks(at) or len(looks.texts(at)) < 2
            return TOTAL, "plain" if is_plain else "likely"
        if at in self._sections:
            return SECTION, "plain" if "merged" in quirks else self._sections[at]
        if looks.is_nameless(at) and self._is_unfilled(at):
            return "an empty row", "plain"
        if looks.numbers[at] and (figure := self._as_total(at) or self._as_figure(at)):
            return figure
        if looks.is_nameless(at):
            return self._as_nameless(at, "merged" in quirks)
        if found := self._as_fact(at) or (self._as_legend() if at == 0 else None):
            return found
        return self._as_words(at, "merged" in quirks) if looks.bare[at] else None

    def _as_total(self, at: int) -> _Finding:
        row, looks = self._body[at], self._looks
        title, lacks, numbers = looks.totalling[at], looks.lacks(at), looks.numbers[at]
        texts, last = len(looks.texts(at)), at == len(self._body) - 1
        if not (title or lacks or (last and texts < 2 < len(row.cells))):
            return None
        addends = self._sums.addends(at, numbers, averages=False)
        if not addends and (title == 2 or (title and lacks)):
            addends = self._sums.addends(at, numbers, averages=True)
        if title == 2:
            uncounted = lacks and looks.copies not in numbers
            if addends or looks.is_large(at) or (uncounted and (last or row.after_gap)):
                return TOTAL, "plain"
            is_refused = last and vocabulary.is_only_ever_a_total(looks.title(at))
            return TOTAL, "unreadable" if is_refused else "likely"
        if addends < 2:
            return None
        if not texts and self._sums.addends(at, numbers, averages=True):
            apart = looks.naming is not None or addends > 2 or last
            # That one cost is the sum of two or three others happens all the time.
            telling = looks.copies in numbers or len(numbers) > 1 or addends > 3
            if row.after_gap or (apart and telling):
                return TOTAL, "plain"
        if title and looks.is_sparse(at) and looks.names_a_figure(at):
            return TOTAL, "plain"
        return (TOTAL, "likely") if texts < 2 or title else None

    def _as_figure(self, at: int) -> _Finding:
        """`Max` may be a card. It is in doubt where it is set apart, or stands by `Min`."""
        looks = self._looks
        if not looks.names_a_figure(at):
            return None
        is_odd = looks.lacks(at) or self._body[at].after_gap or " " in looks.title(at)
        in_company = looks.names_a_figure(at - 1) or looks.names_a_figure(at + 1)
        return (FIGURE, "likely") if is_odd or in_company else None

    def _as_fact(self, at: int) -> _Finding:
        """Such as `Version,3`."""
        row, looks = self._body[at], self._looks
        if len(row.cells) != 2 or not _FACT.fullmatch(row.first.text):
            return None
        if any(cells.is_date(cell.text) for cell in row.cells.values()):
            return NOTE, "plain" if looks.usual_numbers else "likely"
        if not looks.lacks(at) or looks.copies in looks.numbers[at]:
            return None
        return NOTE, "plain" if row.after_gap or row.first.text.endswith(":") else "likely"

    def _as_legend(self) -> _Finding:
        """The row under the header, if it has words wherever the pieces have numbers."""
        row, looks = self._body[0], self._looks
        texts = [cell.text for cell in row.cells.values()]
        if len(texts) > 1 and all(map(_RULED_LINE.fullmatch, texts)):
            return "a line under the header", "plain"
        if looks.numbers[0] or not looks.usual_numbers or looks.usual_numbers - row.cells.keys():
            return None
        if all(map(vocabulary.names_a_type, texts)):
            return LEGEND, "plain"
        words = {column: row.cells[column].text for column in looks.usual_numbers}
        if not all(map(cells.is_wording, words.values())):
            return None
        if looks.copies in words and not cells.names_a_size(words[looks.copies], self._options):
            return LEGEND, "presumed"
        return (LEGEND, "likely") if len(words) > 1 or " " in "".join(words.values()) else None

    def _is_unfilled(self, at: int) -> bool:
        """It has only its number, or what formulas show before anything is typed."""
        row, looks, quirks = self._body[at], self._looks, self._grid.sheet.quirks
        telling = {
            column
            for column, cell in row.cells.items()
            if not cells.says_nothing(cell.text) and quirks.get((row.number, column)) != "unsaved"
        }
        numbered_only = telling <= {min(looks.own)} - {looks.copies} and len(looks.own) > 2
        return not telling or (bool(looks.numbers[at]) and numbered_only)

    def _as_nameless(self, at: int, merged: bool) -> _Finding:
        row, looks = self._body[at], self._looks
        if looks.bare[at] and looks.lacks(at) > 1:
            text = row.first.text[:400]
            is_marked = merged or _FOOTNOTE.fullmatch(text) or _DECORATED.fullmatch(text)
            is_like_a_piece = not is_marked and any(map(looks.holds_wording, row.cells))
            return NOTE, "likely" if is_like_a_piece else "plain"
        if looks.is_large(at) and not looks.texts(at) and at == len(self._body) - 1:
            return TOTAL, "plain"
        return (
            ("something else, since it has no name", "likely") if looks.few_are_nameless else None
        )

    def _as_words(self, at: int, merged: bool) -> _Finding:
        row, looks = self._body[at], self._looks
        text, lone, leads = row.first.text[:400], looks.lone[at], looks.leads_pieces(at)
        if _FOOTNOTE.fullmatch(text):
            return NOTE, "plain"
        if not lone and looks.lacks(at) < max(1, len(looks.usual_numbers)):
            return None
        if looks.totalling[at] == 2 and not leads:
            return TOTAL, "plain"
        words = text.count(" ") + 1
        is_sentence = lone and words >= (4 if text.endswith(".") else _LONG_SENTENCE)
        what = SECTION if leads and not is_sentence else NOTE
        if merged or (_DECORATED.fullmatch(text) and (leads or lone)):
            return what, "plain"
        if at + 1 < len(self._body) and looks.echoes(at + 1) == 2:
            return what, "plain"
        is_footer, is_wordy = row.after_gap and not leads, words > 2 * looks.name_words
        if row.width == 1 and not is_workbook(self._grid.text):
            is_plain = (is_footer and words > 1) or (is_sentence and is_wordy)
            return what, "plain" if is_plain else "unreadable"
        if is_sentence and is_wordy and words >= _LONG_SENTENCE and not looks.is_narrow:
            return what, "plain" if is_footer else "presumed"
        is_marked = looks.shouts(at) or is_sentence or _NUMBERED.fullmatch(text)
        stands_out = lone and ((looks.usual_numbers and leads) or not looks.is_narrow)
        return (what, "likely") if is_marked or stands_out else None

    def _drop_breakdown(self, findings: list[_Finding]) -> None:
        """Over a total may stand its parts, such as `Units 4`, which the total does not count."""
        looks = self._looks
        copies = [
            0 if finding and finding[1] != "likely" else looks.copies_of(at) or 0
            for at, finding in enumerate(findings)
        ]
        everything = sum(copies)
        for end in (at for at, finding in enumerate(findings) if finding == (TOTAL, "plain")):
            total, parts, at = looks.copies_of(end), 0.0, end - 1
            while total and at > 0 and copies[at] and looks.is_name_and_copies(at):
                parts += copies[at]
                if everything - parts == total and (parts == total or self._body[at].after_gap):
                    findings[at:end] = [("a part of the total", "plain")] * (end - at)
                    break
                at -= 1

    def _drop_summary(self, findings: list[_Finding]) -> None:
        """Under the last total stand only further figures, unless a whole piece follows."""
        end = len(findings)
        while end and (findings[end - 1] or self._looks.lacks(end - 1)):
            end -= 1
        below_total = False
        for at, finding in enumerate(findings[end:] if end else (), end):
            if below_total and not (finding and finding[1] == "plain"):
                findings[at] = "a figure under the total", "plain"
            below_total = below_total or finding == (TOTAL, "plain")

"""What the ordinary rows of a sheet look like, and how each row differs from them."""

from collections import Counter
from statistics import median

from rulekit.reader.sheets import vocabulary
from rulekit.reader.sheets.cells import copies_in, number_in
from rulekit.reader.sheets.columns import usual_name
from rulekit.reader.sheets.sheet import Cell, Column, Row
from rulekit.reader.sheets.totals import Numbers

_MOST_KINDS = 30


class Looks:
    """Rows go by their positions in `body`, and columns by their indexes."""

    def __init__(
        self, header: Row, body: list[Row], naming: Column | None, copies: Column | None
    ) -> None:
        self.header, self.body = header, body
        positions = range(len(body))
        named = sum(naming is not None and naming.index in row.cells for row in body)
        self.naming = naming.index if naming and 2 * named >= len(body) else None
        self.few_are_nameless = len(body) - named <= max(2, len(body) // 4)
        self.copies = copies.index if copies else None
        filled = Counter(column for row in body for column in row.cells)
        # The table's own columns, as against scribbles beside it.
        self.own = {*header.cells, *(c for c, times in filled.items() if 2 * times > len(body))}
        self._headings = {usual_name(cell.text) for cell in header.cells.values()}
        self.numbers = [self._numbers_of(row) for row in body]
        self.lone = [len(row.cells) == 1 < len(self.own) for row in body]
        self._own_words = self._gather_own_words()
        self.totalling = [self._rank_as_total(at) for at in positions]
        self.ordinary = [self._is_ordinary(at) for at in positions]
        self._learn_from([at for at in positions if self.ordinary[at]])
        # Words alone, where a piece has more.
        self.bare = [
            not self.numbers[at] and (self.lone[at] or bool(self.usual_numbers)) for at in positions
        ]

    def _numbers_of(self, row: Row) -> Numbers:
        found = {
            column: copies_in(cell.text) if column == self.copies else number_in(cell.text)
            for column, cell in row.cells.items()
            if column in self.own
        }
        return {column: number for column, number in found.items() if number is not None}

    def _gather_own_words(self) -> frozenset[str]:
        """Those of the headings, of the lone cells, and of the columns that have a few values."""
        values: dict[int, set[str]] = {}
        texts = [cell.text for cell in self.header.cells.values()]
        for row, lone in zip(self.body, self.lone, strict=True):
            texts += [row.first.text] * lone
            for column, cell in row.cells.items():
                if column != self.naming and not vocabulary.totalling(cell.text, frozenset()):
                    values.setdefault(column, set()).add(cell.text)
        kinds = (text for few in values.values() if len(few) <= _MOST_KINDS for text in few)
        texts += [text for text in kinds if " " not in text]
        return frozenset(w.removesuffix("s") for text in texts for w in vocabulary.words_of(text))

    def _words_for(self, at: int) -> frozenset[str]:
        """A lone cell gives its own words, so it proves nothing by them."""
        return frozenset() if self.lone[at] else self._own_words

    def _rank_as_total(self, at: int) -> int:
        return vocabulary.totalling(self.title(at), self._words_for(at))

    def _is_ordinary(self, at: int) -> bool:
        odd = self.lone[at] or self.totalling[at] == 2 or self.is_nameless(at)
        return not odd and not self.echoes(at)

    def _learn_from(self, ordinary: list[int]) -> None:
        rows = [self.body[at] for at in ordinary]
        filled = Counter(column for row in rows for column in row.cells if column in self.own)
        numeric = Counter(column for at in ordinary for column in self.numbers[at])
        usually = max(1, min(len(rows) - 1, 3 * len(rows) // 4), len(rows) // 2 + 1)
        self.usual = {column for column, times in filled.items() if times >= usually}
        self.usual_numbers = {column for column in self.usual if 2 * numeric[column] > len(rows)}
        # Where pieces have only one more cell, a name alone is most likely a piece without it.
        self.is_narrow = len(self.usual) <= 2
        first = min(self.own) if self.naming is None else self.naming
        names = [row.cells[first].text for row in rows if first in row.cells]
        self._quiet_names = 2 * sum(name.isupper() for name in names) < len(names)
        self.name_words = median([name.count(" ") + 1 for name in names] or [100])
        self._most_copies = max((self.copies_of(at) or 0 for at in ordinary), default=0)

    def called(self, row: Row) -> str:
        """What `rows` may call it besides its label."""
        if self.naming in row.cells:
            return row.cells[self.naming].text
        is_lone_word = len(row.cells) == 1 < len(self.own) and number_in(row.first.text) is None
        return row.first.text if is_lone_word else f"row {row.number}"

    def texts(self, at: int) -> list[Cell]:
        return [c for column, c in self.body[at].cells.items() if column not in self.numbers[at]]

    def title(self, at: int) -> str:
        """Its name, or else its first words."""
        cells = self.body[at].cells
        cell = cells[self.naming] if self.naming in cells else next(iter(self.texts(at)), None)
        return cell.text if cell else ""

    def copies_of(self, at: int) -> float | None:
        return None if self.copies is None else self.numbers[at].get(self.copies)

    def is_nameless(self, at: int) -> bool:
        return self.naming is not None and self.naming not in self.body[at].cells

    def is_large(self, at: int) -> bool:
        """More copies than any piece has, as in a total that was not kept up to date."""
        return (self.copies_of(at) or 0) > self._most_copies

    def is_sparse(self, at: int) -> bool:
        """One title and some numbers, where a piece has more."""
        return bool(self.numbers[at] and self.lacks(at)) and len(self.texts(at)) == 1

    def is_name_and_copies(self, at: int) -> bool:
        is_short = len(self.body[at].cells) == 2 < len(self.own)
        return is_short and list(self.numbers[at]) == [self.copies]

    def holds_wording(self, column: int) -> bool:
        """Whether the pieces have words of their own there, as against numbers or notes."""
        heading = self.header.cells.get(column)
        is_notes = heading is None or vocabulary.means_notes(heading.text)
        return column in self.usual and column not in self.usual_numbers and not is_notes

    def names_a_figure(self, at: int) -> bool:
        is_there = 0 <= at < len(self.body)
        return is_there and vocabulary.names_a_figure(self.title(at), self._words_for(at))

    def lacks(self, at: int) -> int:
        return len(self.usual) - len(self.usual.intersection(self.body[at].cells))

    def shouts(self, at: int) -> bool:
        text = self.body[at].first.text
        return self._quiet_names and text.isupper() and len(text) > 2

    def leads_pieces(self, at: int) -> bool:
        following = range(at + 1, min(at + 3, len(self.body)))
        return any(not self.bare[below] or self.echoes(below) for below in following)

    def opens_block(self, at: int) -> bool:
        return (at == 0 or self.body[at].after_gap) and self.leads_pieces(at)

    def echoes(self, at: int) -> int:
        """2 for the header again, and 1 for a row with some of its headings."""
        names = {column: usual_name(cell.text) for column, cell in self.body[at].cells.items()}
        known = [column for column, name in names.items() if name in self._headings]
        if len(known) < 2 or 2 * len(known) < len(names):
            return 0
        own = self.header.cells
        same = [c for c in known if c in own and usual_name(own[c].text) == names[c]]
        # A section's title may stand in the place of the first heading.
        return 2 if names.keys() - {min(names)} <= set(same) else 1

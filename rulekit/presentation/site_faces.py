"""Works out what is printed on the sites of a board, so that unlike ground looks unlike."""

from collections.abc import Collection, Mapping, Sequence

from rulekit.language.box.faces import FaceEntry
from rulekit.presentation.colours import TINTS
from rulekit.presentation.faces import Face, written
from rulekit.presentation.palette import Palette
from rulekit.presentation.short_names import abbreviations
from rulekit.presentation.things import (
    Json,
    facts_in,
    numbers_in,
    printed_on,
    seat_named,
    sites_of,
    spoken,
    telling,
    words_in,
)

_LETTERS = 2


class Ground:
    """Serves one board as it now lies. `entries` are those of `look.faces`, by a site's name."""

    def __init__(
        self,
        board: Json,
        palette: Palette,
        hidden: Collection[str],
        entries: Mapping[str, Sequence[FaceEntry]],
    ) -> None:
        self._palette, self._hidden, self._entries = palette, hidden, entries
        self._faces: dict[str, Face | None] = {}
        marked = [site for site in sites_of(board) if site["attributes"] or site["variables"]]
        kinds = {repr(values): values for values in map(self._values, marked)}.values()
        firsts = sorted({word for values in kinds for word in words_in(values)[:1]})
        # What is printed comes first, so that it keeps its colour while variables change.
        printed = {word for site in marked for word in words_in(site["attributes"])}
        flags = {name for values in kinds for name, value in values.items() if value is True}
        tinted = sorted((w for w in firsts if w not in flags), key=lambda word: word not in printed)
        self._tints = {word: TINTS[at % len(TINTS)] for at, word in enumerate(tinted)}
        self._firsts = firsts
        every = sorted({word for values in kinds for word in words_in(values)})
        self.short = abbreviations(map(spoken, every), _LETTERS)

    def _values(self, site: Json) -> Json:
        values = printed_on(site) | telling(site["variables"])
        return {name: value for name, value in values.items() if name not in self._hidden}

    def face(self, site: Json) -> Face | None:
        """None for a plain site."""
        entries = self._entries.get(site["name"], ())
        if not (entries or site["attributes"] or site["variables"]):
            return None
        values = self._values(site)
        if (key := repr(values)) not in self._faces:
            self._faces[key] = self._default(values) if values else None
        face = self._faces[key]
        own = {name: site[name] for name in ("name", "column", "row")}
        for entry in entries:
            face = written(
                face or Face("site"), entry, own | site["variables"] | site["attributes"]
            )
        return face

    def _default(self, values: Json) -> Face:
        palette, words = self._palette, words_in(values)
        side = next((seat for seat in map(seat_named, values.values()) if seat is not None), None)
        art = palette.art([*words, *values])
        colour = palette.colour([*words, *values])
        colour = colour or ("" if side is None else palette.seat_colour(side))
        tint = "" if colour or not words else self._tints.get(words[0], "")
        unsaid = [spoken(word) for word in words if word != art.word]
        return Face(
            "site",
            title=" ".join(unsaid),
            short="".join(self.short[word] for word in unsaid),
            pictures=(art.picture,) if art.picture else (),
            symbol=art.symbol,
            colour=colour or tint,
            is_tinted=bool(tint),
            side=side,
            figures=tuple((spoken(name), value) for name, value in numbers_in(values).items()),
            facts=tuple(facts_in(values)),
        )

    @property
    def legend(self) -> list[Json]:
        """Each kind of ground, with what stands for it."""
        return [
            {
                "word": spoken(word),
                "colour": self._palette.colour([word]) or self._tints.get(word, ""),
                "short": self.short[spoken(word)],
                "pictures": [art.picture] if (art := self._palette.art([word])).picture else [],
                "symbol": art.symbol,
            }
            for word in self._firsts
        ]

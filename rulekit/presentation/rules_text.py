"""A game's "How to play": the rules.md of its base and its overlays, for its variants."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulekit.api import Game, rulebook_of
from rulekit.language.box.faces import GAP
from rulekit.language.box.inventory import spec_of, word_at
from rulekit.language.box.options import option_text
from rulekit.model import limits
from rulekit.model.diagnostics import Report
from rulekit.model.source import Source, Span
from rulekit.model.wording import did_you_mean
from rulekit.presentation.folder import Folder, Unusable, contents, inside
from rulekit.presentation.things import Json, spoken
from rulekit.reader.budget import Refusal, shown
from rulekit.reader.encodings import decode

FILE = "rules.md"
_CONDITION = re.compile(r"\((with|without) ([^()]+)\)$")
_DROPPED = {
    "html": ("HTML is shown as it is typed", "Write it in Markdown."),
    "link": ("this link is shown as plain words", "Only http and https links are followed."),
}


@dataclass
class _Section:
    """A heading with all that stands under it. The whole text is one without a heading."""

    heading: Json | None = None
    blocks: list[Json] = field(default_factory=list)
    parts: list["_Section"] = field(default_factory=list)
    # The variants for whose sake it is shown.
    variants: tuple[str, ...] = ()

    @property
    def level(self) -> int:
        return self.heading["level"] if self.heading else 0

    @property
    def title(self) -> str:
        return _words(self.heading["spans"]).casefold() if self.heading else ""

    def every(self) -> Iterator["_Section"]:
        yield self
        for part in self.parts:
            yield from part.every()


class RulesText:
    """`report` has what is wrong with the files, and `pictures` where each one is first named."""

    def __init__(self, game: Game, folder: Folder) -> None:
        self._game, self._folder = game, folder
        self._rulebook = rulebook_of(game)
        self.report = Report()
        self.pictures: dict[str, Span] = {}
        self._whole = _Section()
        files = self._rulebook.files
        every = [files.rules, *(spec_of(entry.value) for entry in files.variants)]
        self._switches = [
            *files.changes,
            *(o for rules in every for o in rules.mapping("options").entries),
        ]
        sources = [self._read(path) for path in folder.paths]
        self.is_written, self._overlay_is_written = any(sources), any(sources[1:])
        for source in filter(None, sources):
            self._add(source)

    def _read(self, folder: Path) -> Source | None:
        file, here = folder / FILE, Path.cwd()
        name = file.relative_to(here).as_posix() if file.is_relative_to(here) else str(file)
        try:
            if path := inside(folder, FILE):
                return decode(name, contents(path, limits.RULES_BYTES), Report())
        except Unusable as error:
            message = f"{FILE} {error}, so it is not shown"
            self.report.advise(error.code, Span(Source(name)), message)
        except Refusal as refusal:
            found = refusal.diagnostic
            self.report.advise(found.code, found.span, found.message, found.help)
        return None

    def _add(self, source: Source) -> None:
        # Only now, since most matches start without anyone asking for the rules.
        from rulekit.presentation.markdown import blocks_in

        def note(kind: str, text: str, line: int) -> None:
            span = _span_of(source, line, text)
            if kind == "picture":
                self.pictures.setdefault(text, span)
            elif not text.startswith(("#", "</")):
                self.report.advise("no-effect", span, *_DROPPED[kind])

        own = _sections(blocks_in(source.text, note))
        self._choose(own, source)
        # A file's one top heading is its title, so that the sections of all files are on a level.
        if len(own.parts) == 1 and own.parts[0].level == 1 and not own.parts[0].variants:
            top = own.parts[0]
            own = _Section(top.heading, own.blocks + top.blocks, top.parts)
        self._whole.heading = own.heading or self._whole.heading
        self._whole.blocks += own.blocks
        for part in own.parts:
            _put(part, self._whole)

    def _choose(self, section: _Section, source: Source) -> None:
        """Drops the parts that are for other variants, and lets a variant's replace their twins."""
        parts, section.parts = section.parts, []
        for part in parts:
            wanted, names = self._condition(part, source)
            in_play = tuple(name for name in names if self._holds(name))
            self._choose(part, source)
            if in_play and wanted:
                part.variants = in_play
                _put(part, section)
            elif not in_play and not wanted:
                section.parts.append(part)

    def _holds(self, name: str) -> bool:
        """For a variant, a yes/no option, or `option=value`."""
        option, _, value = (part.strip() for part in name.partition("="))
        chosen = self._rulebook.values.get(option)
        return (
            option_text(chosen) == value if value else name in self._game.variants or chosen is True
        )

    def _condition(self, section: _Section, source: Source) -> tuple[bool, list[str]]:
        """Takes `(with …)` or `(without …)` off its heading, and gives which, with the names."""
        heading = section.heading or {}
        last = heading["spans"][-1] if heading["spans"] else {"text": ""}
        if not (found := _CONDITION.search(last["text"])):
            return False, []
        known, names = self._switches, re.split(", | or ", found[2])
        for name in (n for name in names if (n := name.partition("=")[0].strip()) not in known):
            # Any other words in brackets are just part of the heading.
            if advice := did_you_mean(name, known):
                message = (
                    f"there is no variant or option called {shown(name)}, so this is always shown"
                )
                span = _span_of(source, heading["line"], name)
                self.report.advise("unknown-name", span, message, advice)
            return False, []
        last["text"] = last["text"][: found.start()].rstrip()
        return found[1] == "with", names

    def blocks(self) -> list[Json]:
        """An overlay or a variant that has no section of its own is told by its `about`."""
        found = [] if self.is_written else _paragraphs(self._game.about)
        for section in self._whole.every():
            found += [section.heading, *section.blocks] if section.heading else section.blocks
        own = self._rulebook.rules.scalar("about")
        is_overlays = own and own.span.source is not self._rulebook.files.layers[0].source
        if is_overlays and self.is_written and not self._overlay_is_written:
            found += _headed(self._game.name, self._game.about)
        told = {name for section in self._whole.every() for name in section.variants}
        for entry in self._rulebook.files.variants:
            name, about = entry.key.text, word_at(spec_of(entry.value), "about")
            if name in self._game.variants and name not in told and about.strip():
                found += _headed(f"Variant: {spoken(name)}", about)
        usable = {name for name in self.pictures if self._folder.picture(name)}
        finished: list[Json] = _finished(found, self._filled, usable)
        return finished

    def _filled(self, text: str) -> str:
        values = self._rulebook.values
        return GAP.sub(lambda gap: option_text(values.get(gap[1], gap[0])), text)


def rules_text(game: Game, folder: Folder | None = None) -> list[Json]:
    """As the blocks of `markdown`. Without a rules.md they hold the game's `about`."""
    return RulesText(game, folder or Folder.of(game)).blocks()


def _sections(blocks: list[Json]) -> _Section:
    open_ones = [_Section()]
    for block in blocks:
        if block["kind"] != "heading":
            open_ones[-1].blocks.append(block)
            continue
        while open_ones[-1].level >= block["level"]:
            open_ones.pop()
        open_ones[-1].parts.append(_Section(block))
        open_ones.append(open_ones[-1].parts[-1])
    return open_ones[0]


def _put(part: _Section, into: _Section) -> None:
    """It takes the place of a section with the same heading. An empty one only removes that."""
    for section in into.every():
        for at, twin in enumerate(section.parts):
            if twin.title == part.title and twin.level == part.level:
                section.parts[at : at + 1] = [part] if part.blocks or part.parts else []
                return
    into.parts.append(part)


def _finished(data: Any, fill: Callable[[str], str], usable: Collection[str]) -> Any:
    if isinstance(data, list):
        return [_finished(item, fill, usable) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key: fill(value) if key == "text" else _finished(value, fill, usable)
        for key, value in data.items()
        if key != "line" and (key != "picture" or value in usable)
    }


def _paragraphs(text: str) -> list[Json]:
    parts = (" ".join(part.split()) for part in text.split("\n\n"))
    return [{"kind": "paragraph", "spans": [{"text": part}]} for part in parts if part]


def _headed(heading: str, text: str) -> list[Json]:
    return [{"kind": "heading", "level": 2, "spans": [{"text": heading}]}, *_paragraphs(text)]


def _words(spans: list[Json]) -> str:
    return "".join(span["text"] for span in spans).strip()


def _span_of(source: Source, line: int, text: str) -> Span:
    at = source.line(line).find(text)
    return Span(source, line, at + 1, len(text)) if at >= 0 else Span(source, line)

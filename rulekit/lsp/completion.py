"""Finds what may be typed at the cursor, by checking the game with a made-up word there."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulekit.api.examples import examples_of
from rulekit.language.checker.effects import TEST_ONLY
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.keywords import STATEMENT_FORMS
from rulekit.language.syntax.parser import Syntax
from rulekit.lsp.analysis import Analysis, KeepingParser
from rulekit.lsp.declarations import index_keys, kinds_named_at
from rulekit.lsp.documents import lines_of, read_game, read_mended
from rulekit.lsp.half_lines import HalfLine
from rulekit.lsp.outline import LETTER, Spot
from rulekit.lsp.positions import tidied
from rulekit.lsp.recording import Sighting
from rulekit.lsp.suggestions import Suggestion, suggestions_for
from rulekit.lsp.symbols import Index, Place
from rulekit.model.diagnostics import Report, RuleError
from rulekit.plugins.registry import registry
from rulekit.reader import GameFiles, Node, Scalar
from rulekit.reader.origin import Desk
from rulekit.reader.schema.keys import GAME
from rulekit.reader.schema.shapes import Choice, Fields, Named, Single

PROBE = "ꙮcursor"
_BEFORE = re.compile(rf"(?<!{LETTER}){LETTER}*+$")
_AFTER = re.compile(f"{LETTER}*")
_BEFORE_A_KEY = re.compile(r"^[\s-]*$|[{,]\s*$")
# What YAML or a sheet may be missing at the end of a line that is still being typed.
_CLOSINGS = ("", "}", "]", '"', "]}", "}}", "'")
_UNREAD = ("yaml-syntax", "yaml-trap", "bad-table")


def complete(game: Path, cursor: Place, desk: Desk) -> tuple[Place, list[Suggestion]]:
    """The part of a word that is typed already, and what may replace it."""
    lines = lines_of(desk.unsaved[cursor.path])
    lines += [""] * (cursor.line + 1 - len(lines))
    line = tidied(lines[cursor.line])
    before = _BEFORE.sub("", line[: cursor.start], 1)
    after = _AFTER.sub("", line[cursor.start :], 1)
    typed = cursor._replace(start=len(before))

    def with_line(text: str) -> Desk:
        changed = "\n".join([*lines[: cursor.line], text, *lines[cursor.line + 1 :]])
        return replace(desk, unsaved={**desk.unsaved, cursor.path: changed})

    if game == cursor.path and _BEFORE_A_KEY.search(before):
        colon = "" if after.lstrip().startswith(":") else ": none"
        for analysis in _readings(
            game, [with_line(f"{before}{PROBE}{colon}{after}{c}") for c in _CLOSINGS]
        ):
            if spot := next(
                (s for s in analysis.spots if s.parent and s.scalar.text == PROBE), None
            ):
                return typed, [*_keys(spot, bool(colon)), *_names(analysis, spot)]
    for analysis in _readings(game, [with_line(f"{before}{PROBE}{after}{c}") for c in _CLOSINGS]):
        spot = next((s for s in analysis.spots if PROBE in s.scalar.text and not s.parent), None)
        if spot or game != cursor.path:
            in_rule = _in_rule(analysis, spot)
            return typed, in_rule if in_rule or not spot else [
                *_values(spot),
                *_names(analysis, spot),
            ]
    if game == cursor.path and not before:
        # A file that is no game yet.
        return typed, [
            Suggestion(k, "key", help=s.help, text=f"{k}: ") for k, s in GAME.fields.items()
        ]
    return typed, []


def _readings(game: Path, desks: list[Desk]) -> Iterator[Analysis]:
    """The first that can be read whole, or else the first that can without some other lines."""

    def keeps_probe(files: GameFiles | None) -> bool:
        faults = [d for d in files.diagnostics if d.code in _UNREAD] if files else []
        return bool(files) and not any(PROBE in d.span.source.line(d.line) for d in faults)

    for desk in desks:
        with suppress(RuleError):
            if keeps_probe(files := read_game(game, desk)):
                yield Analysis(files, desk.folder)
                return
    if mended := read_mended(game, desks[0])[0]:
        yield Analysis(mended, desks[0].folder)


def _keys(spot: Spot, adds_colon: bool) -> Iterator[Suggestion]:
    assert spot.parent
    mapping, shape = spot.parent
    for key, inner in (shape.fields if isinstance(shape, Fields) else shape.sections).items():
        if key not in mapping.entries:
            yield Suggestion(key, "key", help=inner.help, text=key + ": " * adds_colon)


def _values(spot: Spot) -> Iterator[Suggestion]:
    words: tuple[str, ...] = ()
    match spot.shape, spot.keys:
        case Choice(words=allowed), _:
            words = allowed
        case Single(kind="yes/no"), _:
            words = ("yes", "no")
        case _, ("extends",):
            words = tuple(registry().games)
        case _, ("triggers", _, "after") if spot.scalar.text == PROBE:
            words = ("turn begins", "turn ends", "do")
        case _, ("triggers", _, "after") if not spot.scalar.text.startswith("do "):
            words = (
                ("begins", "ends") if spot.scalar.text.startswith("turn ") else ("enters", "leaves")
            )
    return (Suggestion(word, "keyword") for word in words)


def _names(analysis: Analysis, spot: Spot) -> Iterator[Suggestion]:
    """What the files declare, where a key or a plain value names one of those."""
    index_keys(analysis.spots, index := Index(analysis.folder))
    kinds = kinds_named_at(spot) if spot.scalar.text in (PROBE, f"do {PROBE}") else ()
    yield from (Suggestion(s.name, s.kind) for s in index.symbols if s.kind in kinds)
    if spot.parent and isinstance(spot.parent[1], Named):
        # An overlay or a variant changes what is declared elsewhere.
        home = spot.keys[:-1]
        home = (*home[:2], "choose") if home[::2] == ("actions", "prompts") else home
        others = (s for s in analysis.spots if s.is_own_key and s.keys[:-1] == home)
        for name in dict.fromkeys(other.keys[-1] for other in others):
            if name not in {key.partition("(")[0] for key in spot.parent[0].entries}:
                yield Suggestion(name, "key")


class _FinishingParser(KeepingParser):
    """Parses the rule with the cursor in it as if its line were finished."""

    def __init__(self, report: Report, met: list[HalfLine]) -> None:
        super().__init__(report)
        self._met = met
        self._finished: dict[tuple[Scalar, str], Scalar] = {}

    def finished(self, node: Node, start: str) -> Node:
        if not isinstance(node, Scalar) or PROBE not in node.text:
            return node
        if (node, start) not in self._finished:
            self._met.append(line := HalfLine(node.text, PROBE, start))
            self._finished[node, start] = Scalar(line.finished(), node.span)
        return self._finished[node, start]

    def statements(self, node: Node | None) -> list[Syntax]:
        return super().statements(node and self.finished(node, "statement"))

    def value(self, node: Node, start: str = "value") -> list[Syntax]:
        return super().value(self.finished(node, start), start)

    def sentence(self, scalar: Scalar) -> list[str | Syntax]:
        _, brace, rule = scalar.text.partition(PROBE)[0].rpartition("{")
        if PROBE not in scalar.text or not brace or "}" in rule:
            return super().sentence(scalar)
        if (scalar, "sentence") not in self._finished:
            self._finished[scalar, "sentence"] = Scalar(rule + PROBE, scalar.span)
        return [*self.value(self._finished[scalar, "sentence"], "choice")]


def _in_rule(analysis: Analysis, spot: Spot | None) -> list[Suggestion]:
    files, met = analysis.files, list[HalfLine]()
    homes: list[tuple[str, ...]] = [(spot.variant,) if spot and spot.variant else ()]
    if spot is None:
        homes += [(name,) for name in files.changes]
    test = next((e for e in examples_of(files) if _holds_probe(e.spec.get("do"))), None)
    for home in [test.variants] if test else homes:
        setting = analysis.plainest(tuple(name for name in home if name in files.changes))
        index = Index(analysis.folder)
        game, recording = analysis.check(setting, index, lambda r: _FinishingParser(r, met), PROBE)
        if game and test and (script := test.spec.get("do")):
            with suppress(RuleError):
                game.check_test(_FinishingParser(Report(), met).finished(script, "statement"))
        if not met:
            continue
        line = met[0]
        if line.is_comment:
            return []
        found: list[Suggestion] = []
        if game and not recording.sightings and "NUMBER" in line.following:
            # The checker never sees a size, nor a new word as a variable's first value.
            if spot and spot.keys[-1] == "start":
                recording.sightings.append(Sighting(Scope(game.names)))
            else:
                found = [Suggestion(name, "option") for name in game.names.options]
        found += suggestions_for(recording, line.in_quotes)
        if spot and spot.keys[::2] == ("pieces", "start"):
            found += _names(analysis, spot)
        return _without_repeats(
            [*found, *_keywords(line, test is not None or bool(spot and spot.keys[0] == "steps"))]
        )
    return []


def _holds_probe(node: Node | None) -> bool:
    return isinstance(node, Scalar) and PROBE in node.text


def _keywords(line: HalfLine, may_test: bool) -> Iterator[Suggestion]:
    opens_line = "shuffle" in line.following
    for word in sorted(word for word in line.following if word[0].islower()):
        if may_test or word not in TEST_ONLY:
            form = f"`{STATEMENT_FORMS[word]}`" if opens_line and word in STATEMENT_FORMS else ""
            yield Suggestion(word, "keyword", help=form, rank=4)


def _without_repeats(found: list[Suggestion]) -> list[Suggestion]:
    firsts: dict[str, Suggestion] = {}
    for suggestion in sorted(found, key=lambda suggestion: suggestion.rank):
        firsts.setdefault(suggestion.label, suggestion)
    return list(firsts.values())

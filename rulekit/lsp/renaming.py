"""Renames a thing wherever it is written, or refuses if the meaning of a game might change.

Every word that is spelt like the old name must be accounted for. Then the edits are tried on a
copy, in which each word has to stand for the same thing as before, in a box with the same contents.
"""

import re
from dataclasses import replace
from pathlib import Path

from rulekit.api.examples import ExampleRunner, examples_of
from rulekit.language.checker.scope import RESERVED, Names
from rulekit.language.syntax.parser import unquoted
from rulekit.lsp.analysis import Analysis
from rulekit.lsp.documents import MOST_FOLDERS, Documents, lines_of, read_game
from rulekit.lsp.half_lines import keywords
from rulekit.lsp.outline import words_in
from rulekit.lsp.positions import tidied
from rulekit.lsp.symbols import INNER, Mention, Place, Symbol, written_at
from rulekit.model.diagnostics import RuleError
from rulekit.model.source import Span
from rulekit.model.wording import listed, with_article

_ON_PIECES = "players read it on pieces and type it in moves"
_FIXED = {
    "type": _ON_PIECES,
    "attribute": "labels, sheets and names in square brackets may depend on it",
    "value": _ON_PIECES,
    "cell": "it is a part of the board",
    "variant": "commands and other files choose it by name",
    "function": "this game does not declare it",
    "effect": "this game does not declare it",
    "built-in": "it is a part of the language",
}
_GIVEN = ("player", "this", "origin", "destination", "skip")
# Moves are spelt with these.
_IN_MOVES = ("action", "answer", "zone", "board", "team")
# No plugin can reach these by name.
_PRIVATE = ("definition", "step", "parameter", "local")
# Values of which only a part is a rule.
_HALF_RULES = (("boards", "grid"), ("boards", "hexes"), ("triggers", "after"))


class Unsure(Exception):
    """Why a name is left as it is."""


def renameable(mention: Mention) -> Symbol:
    symbol, *others = mention.symbols
    if symbol.kind in _FIXED:
        raise Unsure(f"{symbol.name} cannot be renamed here, because {_FIXED[symbol.kind]}.")
    if symbol.name in _GIVEN:
        raise Unsure(f"{symbol.name} has a meaning of its own in rules.")
    if others:
        raise Unsure(f"At {mention.span}, {symbol.name} stands for several things at once.")
    return symbol


def rename(documents: Documents, path: Path, symbol: Symbol, new: str) -> list[Place]:
    """The places that get the new name. Raises Unsure."""
    if new == symbol.name:
        return []
    _check_spelling(symbol, new)
    games = _sound_family(documents, path)
    edits: dict[Place, Mention] = {}
    for game in games:
        edits |= game.index.of(symbol)
    # What an overlay replaces is settled where its base is checked alone.
    settled = {place for game in games for place in game.index.mentions}
    games = [game for game in games if not edits.keys().isdisjoint(game.index.mentions)]
    for game in games:
        _check_free(game, symbol, new)
        for place in sorted(edits.keys() & game.index.mentions.keys()):
            _check_editable(game.index.mentions[place], symbol, place, documents.home_of(path))
        for word in _look_alikes(game, symbol):
            if game.index.place(word) not in settled:
                raise Unsure(f"It cannot be told what {symbol.name} stands for at {word}.")
    texts = _edited(edits, new)
    for game in games:
        assert game.files.path
        desk = documents.desk_for(game.files.path)
        try:
            files = read_game(game.files.path, replace(desk, unsaved={**desk.unsaved, **texts}))
        except RuleError as error:
            raise Unsure(f"With that name, {error.diagnostics[0].message}.") from None
        _compare(game, Analysis(files, desk.folder), symbol)
    return sorted(edits)


def _check_spelling(symbol: Symbol, new: str) -> None:
    if not new.isidentifier() or tidied(new) != new:
        raise Unsure(f'"{new}" cannot be a name: rules need one word of letters, digits and _.')
    is_keyword = new in keywords() and symbol.kind not in ("action", "step")
    if is_keyword or new in (*RESERVED, *_GIVEN):
        raise Unsure(f"{new} already has a meaning in rules.")


def _sound_family(documents: Documents, path: Path) -> list[Analysis]:
    everyone, is_whole = documents.all_games(path)
    if not is_whole:
        raise Unsure(
            f"The workspace has over {MOST_FOLDERS:,} folders, too many to search for games that "
            "extend this one. Open a smaller folder."
        )
    family = documents.family(path)
    for opened in (documents.game(other) for other in everyone):
        # An overlay that cannot be read may be one of this game.
        if opened.analysis is None and "extends" in documents.ascii_of(opened.path):
            family.append(opened)
    games: list[Analysis] = []
    for opened in family:
        if game := opened.analysis:
            game.finish()
        faults = opened.refusals or (game.diagnostics if game else ())
        if fault := next((found for found in faults if found.severity == "error"), None):
            raise Unsure(f"Mend this first: {fault.span}: {fault.message}.")
        games += filter(None, [game])
    return games


def _check_free(game: Analysis, symbol: Symbol, new: str) -> None:
    """Stricter than each setting needs, since variants can be combined in any way."""
    if game.uses_plugins and symbol.kind not in _PRIVATE:
        raise Unsure(f"This game has a plugin, whose Python may use the name {symbol.name}.")
    if symbol.kind in INNER:
        declared = [
            word.text
            for s in game.spots
            if s.variant and s.is_own_key
            for word in words_in(s.scalar)
        ]
        if new in declared:
            raise Unsure(f"A variant has something called {new}.")
    elif symbol.kind == "definition" and new in game.functions:
        raise Unsure(f"There is a function called {new}, which this would hide.")
    for other in game.index.symbols:
        if other == symbol:
            continue
        opens_moves = {symbol.kind, other.kind} <= {"action", "answer"}
        is_rival = other.name == new and (
            (other.kind, other.owner) == (symbol.kind, symbol.owner)
            or (
                symbol.kind not in (*INNER, "action", "step")
                and other.kind not in ("action", "step")
            )
        )
        if is_rival or (opens_moves and other.name.casefold() == new.casefold()):
            what = "named value" if other.kind == "local" else other.kind
            raise Unsure(f"There is already {with_article(what)} called {other.name}.")


def _check_editable(mention: Mention, symbol: Symbol, place: Place, home: Path) -> None:
    if written_at(mention.span).casefold() != symbol.name.casefold():
        raise Unsure(f"At {mention.span}, {symbol.name} is reached without being spelt out.")
    if list(mention.symbols) != [symbol]:
        raise Unsure(f"At {mention.span}, {symbol.name} may also stand for something else.")
    if place.is_in_workbook:
        raise Unsure(f"{symbol.name} is used in {mention.span.source.name}, which is not text.")
    if not place.path.is_relative_to(home):
        raise Unsure(f"{symbol.name} is used in {place.path}, outside the workspace.")


def _look_alikes(game: Analysis, symbol: Symbol) -> list[Span]:
    """The words that are spelt like the name, and stand where they could mean it."""
    name, suspects = symbol.name, list[Span]()
    # Rules can also compare what a piece carries with a text in quotes.
    carried = {r.scalar.text for r in game.rules if any(w.text == name for w in words_in(r.scalar))}
    for rule in game.rules:
        texts = (node for node in rule.nodes if node.kind == "text")
        suspects += (node.span for node in texts if " " in node.text and unquoted(node) in carried)
        words = [node.span for node in rule.nodes if node.kind == "word" and node.text == name]
        if symbol.kind not in ("local", "answer") or symbol.owner in map(str, words):
            suspects += words
        for move in rule.moves if symbol.kind in _IN_MOVES else ():
            suspects += (w.span for w in words_in(move) if w.text.casefold() == name.casefold())
    for spot in game.spots if symbol.kind not in INNER else ():
        if not spot.parent and spot.keys[::2] in _HALF_RULES:
            words = [w.span for w in words_in(spot.scalar) if w.text == name]
            suspects += () if re.fullmatch(r"turn\s+\w+", spot.scalar.text) else words
    return suspects


def _edited(edits: dict[Place, Mention], new: str) -> dict[Path, str]:
    texts = {place.path: lines_of(mention.span.source.text) for place, mention in edits.items()}
    for path, number, start, end in sorted(edits, reverse=True):
        line = texts[path][number]
        texts[path][number] = line[:start] + new + line[end:]
    return {path: "\n".join(lines) for path, lines in texts.items()}


def _compare(before: Analysis, after: Analysis, symbol: Symbol) -> None:
    after.finish()
    if fault := next((found for found in after.diagnostics if found.severity == "error"), None):
        raise Unsure(f"With that name there would be a mistake: {fault.span}: {fault.message}.")
    old, new = _meanings(before), _meanings(after)
    for (span, meant), (_, now) in zip(old, new, strict=False):
        if meant != now:
            raise Unsure(f"With that name, {written_at(span)} at {span} would mean something else.")
    if len(old) != len(new) or _boxes(before) != _boxes(after):
        raise Unsure("With that name, the game's sheets or sizes would be read differently.")
    if symbol.kind in _IN_MOVES and (broken := _failing(after) - _failing(before)):
        raise Unsure(f"With that name, these tests would fail: {listed(sorted(broken))}.")


def _meanings(game: Analysis) -> list[tuple[Span, set[tuple[str, int]]]]:
    """Each word in order, with what it stands for. Things go by where they are first met."""
    mentions = [mention for _, mention in sorted(game.index.mentions.items(), key=lambda p: p[0])]
    firsts: dict[Symbol, int] = {}
    return [
        (mention.span, {(s.kind, firsts.setdefault(s, number)) for s in mention.symbols})
        for number, mention in enumerate(mentions)
    ]


def _boxes(game: Analysis) -> list[str]:
    """All the settings' pieces and places, in no order, since a new name sorts differently."""
    return sorted({repr(_contents(checked.names)) for checked in game.games.values() if checked})


def _contents(names: Names) -> object:
    pieces = [piece.attributes for piece in names.layout.pieces]
    places = [(place.key, place.attributes) for place in names.layout.places]
    # Rules can ask whether two pieces carry the same text.
    return pieces, places, [alike for _, alike in names.carried.values()]


def _failing(game: Analysis) -> set[str]:
    """A test's move may be cut short or worked out, which only playing it shows."""
    runner = ExampleRunner(game.files, optimise=False)
    return {example.name for example in examples_of(game.files) if runner.run(example)}

"""Says what a word or a key is, for hovering and for completion."""

import re
from collections.abc import Iterator

from lsprotocol import types as lsp

from rulekit.language.box.inventory import spec_of, word_at
from rulekit.language.box.options import option_text
from rulekit.language.checker.calls import FORMS
from rulekit.language.checker.scope import Names
from rulekit.language.syntax.keywords import STATEMENT_FORMS
from rulekit.lsp.analysis import Analysis
from rulekit.lsp.symbols import SECTIONS, Place, Symbol
from rulekit.model.source import Span
from rulekit.model.types import Type
from rulekit.model.wording import listed
from rulekit.reader import Scalar

_SECTION_OF = {kind: section for section, kind in SECTIONS.items()}
_MOST_LINES = 12
BUILT_IN = {
    "player": "The mover in an action and its triggers. Elsewhere, the one whose turn it is.",
    "players": "Everyone who is not eliminated, clockwise.",
    "seats": "Everyone, clockwise.",
    "it": "The element of the innermost `where` or `by`.",
    "this": "The piece that carries this rule.",
    "origin": "The place that the piece has left.",
    "destination": "The place that the piece has entered.",
    "owner": "A piece's own player, or else that of its place.",
    "place": "Where the piece lies.",
    "label": "How players read and type the piece.",
    "type": "The entry under `pieces` that the piece comes from.",
    "empty": "Whether no piece lies there.",
}


def _plain(text: str) -> str:
    """An author's text stays text in Markdown."""
    return re.sub(r"[\\`*_\[\]<>&#!|~]", r"\\\g<0>", text)


def _code(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def markdown(text: str) -> lsp.MarkupContent:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text)


def heading(symbol: Symbol, names: Names) -> str:
    """The name, with any parameters."""
    name, parameters = symbol.name, tuple[str, ...]()
    if symbol.kind in ("function", "effect"):
        if name in names.functions:
            return names.functions[name].usage
        parameters = FORMS[name][0] if name in FORMS else ()
    elif routine := names.routines.get(_SECTION_OF.get(symbol.kind, ""), {}).get(name):
        parameters = routine.parameters
    elif symbol.kind == "attribute" and name in names.box.carried:
        parameters = names.box.carried[name].parameters
    return f"{name}({', '.join(parameters)})" if parameters else name


def role(symbol: Symbol) -> str:
    if symbol.kind == "variable" and symbol.owner != "game":
        return f"variable of each {symbol.owner}"
    if symbol.kind in ("parameter", "choice"):
        return f"{symbol.kind} of the {symbol.owner}"
    return {"type": "type of piece", "local": "named value"}.get(symbol.kind, symbol.kind)


def explanation(symbol: Symbol, names: Names) -> str:
    """In Markdown."""
    name = symbol.name
    routine = names.routines.get(_SECTION_OF.get(symbol.kind, ""), {}).get(name)
    match symbol.kind:
        case "function" | "effect" if function := names.functions.get(name):
            return _plain(function.help) if function.plugin else function.help
        case "function" if name in FORMS:
            return FORMS[name][1]
        case "built-in":
            return BUILT_IN.get(name, "")
        case "option" if name in names.options:
            option = names.options[name][0]
            values = (
                f"It can be {option.allowed_text}, and is {option_text(option.default)} by default."
            )
            return _plain(f"{option.help}\n\n{values}".strip())
        case "action" if routine:
            return _plain(word_at(spec_of(routine.body), "about"))
        case "definition" | "step" | "team" if routine and isinstance(routine.body, Scalar):
            lines = routine.body.text.strip().splitlines()
            return _code("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)))
        case "zone" if zone := names.layout.zones.get(name):
            whose = "team" if zone.per_team else "player"
            return f"Each {whose} has one. " * zone.per_player + f"Seen by: {zone.seen_by}."
        case "type" if kind := names.layout.piece_types.get(name):
            has = f", with {listed(kind.attributes)}" if kind.attributes else ""
            return _plain(f"{len(kind.pieces)} in the box{has}.")
    return ""


def declared_type(symbol: Symbol, names: Names) -> Type | None:
    match symbol.kind:
        case "variable" if variable := names.variables.get((symbol.owner, symbol.name)):
            return None if variable in names.keys else variable.type
        case "attribute":
            return names.layout.attributes.get(symbol.name)
        case "option" if symbol.name in names.options:
            return names.options[symbol.name][0].type
    return None


def _types_text(kinds: list[Type]) -> str:
    known = [kind for kind in kinds if kind.kind != "unknown"]
    words = list(dict.fromkeys(map(str, known)))
    if any(kind.optional for kind in known) and "none" not in words:
        words.append("none")
    return listed(words, "or")


def hover(analysis: Analysis, cursor: Place) -> tuple[Place, str] | None:
    index = analysis.index
    games = [game.names for game in analysis.games.values() if game]
    if games and (found := index.at(cursor)):
        place, mention = found
        symbol = next(iter(mention.symbols))
        # What only a variant declares is known to that variant alone.
        names = next(
            (n for n in games if explanation(symbol, n) or declared_type(symbol, n)), games[0]
        )
        kinds = list(mention.types) or list(filter(None, [declared_type(symbol, names)]))
        kinds = kinds or [kind for _, use in index.of(symbol) for kind in use.types]
        told = _types_text(kinds)
        parts = [_code(f"({role(symbol)}) {heading(symbol, names)}{': ' * bool(told)}{told}")]
        parts.append(explanation(symbol, names))
        if members := next((k.innermost.members for k in kinds if k.innermost.kind == "name"), ()):
            parts.append(_plain(f"The names are {listed(members)}."))
        return place, "\n\n".join(filter(None, parts))
    helps = ((index.place(span), text) for span, text in _fixed_words(analysis))
    return next((pair for pair in helps if pair[0].touches(cursor)), None)


def _fixed_words(analysis: Analysis) -> Iterator[tuple[Span, str]]:
    """The keys of the format and the words that open statements, each with its help."""
    for spot in analysis.spots:
        if spot.parent and spot.shape and spot.shape.help and not spot.is_own_key:
            yield spot.scalar.span, spot.shape.help
    for node in (n for rule in analysis.rules if rule.start == "statement" for n in rule.nodes):
        opening = node.text.partition(" ")[0].rstrip(":")
        if opening in STATEMENT_FORMS:
            yield node.scalar.span_at(node.start, len(opening)), f"`{STATEMENT_FORMS[opening]}`"

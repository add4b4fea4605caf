"""Checks the names that a game declares: that rules can spell them, and that none is doubled."""

from collections.abc import Iterator

from rulekit.language.box.inventory import spec_of
from rulekit.language.checker.scope import Names, Routine, Scope
from rulekit.language.checker.variables import variable_entries
from rulekit.language.checker.words import is_unknown_word
from rulekit.language.mistakes import give_up
from rulekit.language.syntax.parser import Syntax, unquoted
from rulekit.model import limits, types
from rulekit.model.diagnostics import Report
from rulekit.model.source import Span
from rulekit.reader import Mapping, Node, Scalar

_BUILT_IN = {"piece": ("type", "place", "owner", "label"), "cell": ("empty", "owner")}


def read_routines(names: Names) -> None:
    names.read_routines("define")
    names.read_routines("steps")
    names.read_routines("actions")
    names.routines["legality"] = {
        name: Routine("legality", name, action.parameters, action.span, action.body)
        for name, action in names.routines["actions"].items()
    }
    for section, parameters in (("scoring", ("player",)), ("triggers", ()), ("teams", ())):
        names.routines[section] = {
            entry.key.text: Routine(
                section, entry.key.text, parameters, entry.key.span, entry.value
            )
            for entry in names.game.mapping(section)
        }


def _declared(names: Names) -> Iterator[tuple[str, Scalar]]:
    """Each name, after the namespace that it is looked up in."""
    game = names.game
    for entry in game.mapping("boards"):
        yield "player" if names.layout.boards[entry.key.text].per_player else "game", entry.key
    for section in ("options", "teams"):
        yield from (("game", entry.key) for entry in game.mapping(section))
    for entry in game.mapping("zones"):
        yield "player" if names.layout.zones[entry.key.text].per_player else "game", entry.key
    for holder, entry in variable_entries(game):
        yield "player" if holder == "team" else holder, entry.key
    yield from (("types", entry.key) for entry in game.mapping("pieces"))


def check_declarations(names: Names) -> None:
    layout, report = names.layout, names.report
    first: dict[tuple[str, str], Span] = {}
    attributes = {
        "piece": {name for kind in layout.piece_types.values() for name in kind.attributes},
        "cell": {name for place in layout.places for name in place.attributes},
    }
    declared = [(space, key.text, key.span) for space, key in _declared(names)]
    declared += [
        ("game", r.name, r.span) for r in names.routines["define"].values() if not r.parameters
    ]
    for _, key in _declared(names):
        names.check_name(key, key.text)
    for space, name, span in declared:
        if name in (*_BUILT_IN.get(space, ()), *attributes.get(space, ()), "player"):
            message = f'"{name}" already has a meaning for every {space}'
            advice = f"Choose another name.\n{names.sheets.help_for_clash(name)}".strip()
            report.error("reserved-name", span, message, advice)
        elif first.setdefault((space, name), span) is not span:
            notes = [(first[space, name], "the other one is here")]
            report.error(
                "duplicate-name", span, f"two things are called {name}", "Rename one.", notes
            )
    typed: dict[str, Routine] = {}
    for action in names.routines["actions"].values():
        if (other := typed.setdefault(action.name.casefold(), action)) is not action:
            message = f"moves are typed in any letter case, so this clashes with {other.name}"
            notes = [(other.span, "the other one is here")]
            report.error("duplicate-name", action.span, message, "Rename one.", notes)


def check_numbers(game: Mapping, report: Report) -> None:
    """Refuses a section with too many entries, before any work is done on them."""
    sections = {entry.key.text: list(spec_of(entry.value)) for entry in game}
    sections["variables"] = [entry for _, entry in variable_entries(game)]
    for section, entries in sections.items():
        if len(entries) > limits.DECLARATIONS:
            message = f"`{section}` has over {limits.DECLARATIONS:,} entries"
            give_up(report, "too-large", entries[limits.DECLARATIONS].key.span, message)


def declare_listed_names(scope: Scope) -> None:
    """A choice or a definition that lists only new words declares them, as in `[heads, tails]`."""
    names = scope.names
    lists: list[tuple[str, Node, str, tuple[str, ...]]] = [
        (routine.name, routine.body, "value", routine.parameters)
        for routine in names.routines["define"].values()
    ]
    for action in names.routines["actions"].values():
        choose = spec_of(action.body).mapping("choose")
        own = (*action.parameters, *choose.entries)
        lists += [(entry.key.text, entry.value, "choice", own) for entry in choose]
    for noun, node, start, own in lists:
        *lets, listing = names.parser.value(node, start)
        if not lets:
            declare_if_new(scope, noun, listing, own)


def declare_if_new(scope: Scope, noun: str, listing: Syntax, own: tuple[str, ...] = ()) -> None:
    """`own` are the names of values that the scope does not have yet."""
    listing = listing.parts[1] if listing.kind == "some_of" else listing
    bare = [part for part in listing.parts if part.kind != "text"]
    if listing.kind != "list" or not bare:
        return
    members = tuple(dict.fromkeys(p.text if p in bare else unquoted(p) for p in listing.parts))
    is_new = all(is_unknown_word(scope, p) and p.text not in (*own, "player") for p in bare)
    if is_new and all(e.key.text not in members for _, e in variable_entries(scope.names.game)):
        scope.names.declare_names(types.names(noun, members))

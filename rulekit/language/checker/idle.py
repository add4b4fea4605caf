"""Finds what a game declares or says that would silently do nothing."""

import re
from collections import Counter
from collections.abc import Iterator

from rulekit.language.box.inventory import spec_of
from rulekit.language.checker.faces import idle_faces
from rulekit.language.checker.scope import Names
from rulekit.language.checker.variables import variable_entries
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.layout import seat_name
from rulekit.model.wording import did_you_mean
from rulekit.reader import Mapping, Scalar, Table

Key = tuple[str, str]
_NOUNS = {"define": "definition"}
_COPIES = ("copies", "qty", "quantity", "amount", "number_of_copies", "how_many")
_MOST_SUGGESTIONS = 20
_TITLED = ("pieces", "options", "scoring", "end")


def never_used(names: Names) -> dict[Key, Diagnostic]:
    """Warnings that hold only if no other variant, option or test uses the name either."""
    declared = {
        (section, routine.name): routine.span
        for section in ("define", "steps", "actions")
        for routine in names.routines[section].values()
    }
    for section in ("options", "zones", "boards"):
        declared |= {(section, e.key.text): e.key.span for e in names.game.mapping(section)}
    declared |= {("variables", e.key.text): e.key.span for _, e in variable_entries(names.game)}
    idle = {}
    for (section, name), span in declared.items():
        message = f"the {_NOUNS.get(section, section.removesuffix('s'))} {name} is never used"
        advice = "Offer it with `ask`" if section == "actions" else "Use it in a rule"
        idle[section, name] = Diagnostic(
            "unused", message, span, f"{advice}, or remove it.", "warning"
        )
    for name, carried in names.box.carried.items():
        use = f"`do card.{name}`" if carried.kind == "step" else f"`card.{name}`"
        message = f"pieces carry {name}, but no rule ever uses it"
        advice = f"Use it with {use}, or remove it from `holds`."
        idle["carried", name] = Diagnostic("unused", message, carried.span, advice, "warning")
    idle |= _idle_looks(names)
    idle |= idle_faces(names)
    return {key: warning for key, warning in idle.items() if key not in names.used}


def _idle_looks(names: Names) -> Iterator[tuple[Key, Diagnostic]]:
    layout, look = names.layout, names.game.mapping("look")
    known = dict.fromkeys([*layout.attributes, *layout.zones, *layout.boards])
    known |= dict.fromkeys([*(name for _, name in names.variables), *names.routines["teams"]])
    known |= dict.fromkeys(word for kind in names.name_sets for word in kind.members)
    known |= dict.fromkeys(map(seat_name, range(names.most_players)))
    wanted = [
        (entry.key, entry.key.text, known, "nothing in the game")
        for section in ("colours", "symbols")
        for entry in look.mapping(section)
    ]
    wanted += [
        (item, item.text, known, "nothing in the game")
        for item in look.items("hide")
        if isinstance(item, Scalar)
    ]
    titled = known | dict.fromkeys(
        name for section in _TITLED for name in names.game.mapping(section).entries
    )
    for action in names.routines["actions"].values():
        titled |= dict.fromkeys([action.name, *spec_of(action.body).mapping("choose").entries])
    wanted += [
        (entry.key, entry.key.text, titled, "nothing in the game")
        for entry in look.mapping("titles")
    ]
    numbers = dict.fromkeys(n for n, kind in layout.attributes.items() if kind.kind == "number")
    for entry in look.mapping("pips"):
        name = entry.key.text
        wanted.append(
            (entry.key, f"pips {name}", dict.fromkeys(layout.piece_types), "no piece type")
        )
        if name in layout.piece_types and isinstance(entry.value, Scalar):
            kind = layout.piece_types[name]
            own = {
                n: None for n in (*kind.attributes, *["value"] * bool(kind.sides)) if n in numbers
            }
            wanted.append((entry.value, f"pips of {name}", own, f"no number that {name} has"))
    seats = dict.fromkeys(map(seat_name, range(names.most_players)))
    tiled = {
        name: None
        for name, board in layout.boards.items()
        if board.shape.kind in ("grid", "map", "hexes")
    }
    for entry in look.mapping("rims"):
        wanted.append((entry.key, f"rims {entry.key.text}", tiled, "no board of squares or hexes"))
        wanted += [
            (rim.value, f"rim of {rim.value.text}", seats, "no seat")
            for rim in spec_of(entry.value)
            if isinstance(rim.value, Scalar)
        ]
    suggestions = 0
    for word, key, choices, nothing in wanted:
        if word.text in choices:
            names.used.add(("look", key))
            continue
        suggestions += 1
        advice = did_you_mean(word.text, choices) if suggestions <= _MOST_SUGGESTIONS else ""
        message = f'{nothing} is called "{word.text}", so this changes nothing'
        yield ("look", key), Diagnostic("unused", message, word.span, advice, "warning")


def warn_of_no_effect(names: Names) -> None:
    game, warn = names.game, names.report.warn
    fallbacks = [e.key for e in game.mapping("end") if _lacks_when(e.value)]
    for key in fallbacks[1:]:
        message = f'this ending never applies, because "{fallbacks[0].text}" has no `when` either'
        warn("no-effect", key.span, message, "Give it a `when`, or remove one of them.")
    for action in game.mapping("actions"):
        for entry in spec_of(action.value).mapping("require"):
            if found := re.search(r"\{[\w.]+\}", entry.key.text):
                message = f"a refused player reads {found[0]} as it stands"
                span = entry.key.span_at(found.start(), len(found[0]))
                warn(
                    "no-effect", span, message, "The sentence of a requirement fills in no values."
                )
    if not any(owner is not None for owner in names.layout.own_owners):
        _warn_of_missing_owners(names)
    for entry in game.mapping("pieces"):
        _warn_of_stray_attributes(names, spec_of(entry.value))
        _warn_of_copies(names, spec_of(entry.value))


def _lacks_when(ending: object) -> bool:
    return isinstance(ending, Mapping) and ending.get("when") is None


def _warn_of_missing_owners(names: Names) -> None:
    for section in ("zones", "boards"):
        for entry in names.game.mapping(section):
            seen_by, zone = (
                spec_of(entry.value).scalar("seen_by"),
                names.layout.zones.get(entry.key.text),
            )
            if (
                seen_by
                and seen_by.text in ("owner", "others", "team")
                and not (zone and zone.per_player)
            ):
                message = f"{entry.key.text} has no owner, so nobody sees what lies there"
                advice = "Add `per_player: true`, or write `seen_by: nobody`."
                names.report.warn("no-effect", seen_by.span, message, advice)


def _warn_of_copies(names: Names, spec: Mapping) -> None:
    """For rows that are written in the file. A sheet's headings are understood."""
    table = () if isinstance(spec.get("table"), Table) else spec.items("table")
    rows = [row for row in (*spec.items("list"), *table) if isinstance(row, Mapping)]
    for name in _COPIES:
        entry = next((row.entries[name] for row in rows if name in row.entries), None)
        if entry and ("attributes", name) not in names.used:
            message = f'"{name}" is only an attribute, so each row makes one piece'
            names.report.warn("no-effect", entry.key.span, message, "Did you mean `count`?")


def _warn_of_stray_attributes(names: Names, spec: Mapping) -> None:
    """A misspelt attribute in one row of a list would be taken for a new one."""
    rows = [row for row in spec.items("list") if isinstance(row, Mapping)]
    uses = Counter(name for row in rows for name in row.entries)
    usual = [name for name, number in uses.items() if number > 1][:_MOST_SUGGESTIONS]
    rare = [(row, e.key) for row in rows for e in row if uses[e.key.text] == 1]
    for row, key in rare[:_MOST_SUGGESTIONS]:
        advice = did_you_mean(key.text, [name for name in usual if name not in row.entries])
        if advice and ("attributes", key.text) not in names.used:
            message = f'only this row has "{key.text}", and no rule reads it'
            names.report.warn("no-effect", key.span, message, advice)

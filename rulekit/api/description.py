"""Describes a game's components, options and variants as JSON-ready data."""

from collections import Counter
from typing import Any

from rulekit.api.rulebook import Rulebook
from rulekit.language.box.inventory import spec_of, word_at
from rulekit.language.box.lists import flattened
from rulekit.model.layout import Layout, PieceType
from rulekit.reader import Mapping, Scalar, Table


def look(rulebook: Rulebook) -> dict[str, dict[str, str]]:
    hints = rulebook.rules.mapping("look")
    turn = hints.scalar("turn")
    turning = (
        {"turn": dict.fromkeys(rulebook.rules.mapping("pieces").entries, turn.text)} if turn else {}
    )
    return turning | {
        section: {
            entry.key.text: entry.value.text
            for entry in hints.mapping(section)
            if isinstance(entry.value, Scalar)
        }
        for section in ("colours", "symbols", "pips")
    }


def _attribute_values(layout: Layout, kind: PieceType) -> dict[str, list[Any]]:
    """Of an attribute that holds lists, the items."""
    fronts = dict.fromkeys(layout.fronts[piece] for piece in kind.pieces)
    printed = [layout.pieces[front].printed for front in fronts]
    found = {
        name: [item for front in printed for item in flattened(front[name])]
        for name in kind.attributes
    }
    if kind.sides:
        found["value"] = list(kind.sides)
    return {
        name: [value for value in dict.fromkeys(values) if value is not None]
        for name, values in found.items()
    }


def _rows(layout: Layout, kind: PieceType, spec: Mapping) -> list[dict[str, Any]]:
    """Each different piece of a type whose pieces were written one by one."""
    copies = Counter(layout.fronts[piece] for piece in kind.pieces)
    return [
        {
            "label": layout.labels[front],
            "count": count,
            "attributes": layout.pieces[front].printed,
            "rules": dict(layout.pieces[front].rules),
        }
        for front, count in (copies.items() if spec.get("list") or spec.get("table") else ())
    ]


def _left_out(spec: Mapping) -> list[dict[str, str]]:
    """The rows of its sheet that are no pieces, and the columns that are no attributes."""
    if not isinstance(table := spec.get("table"), Table):
        return []
    rows = [
        {"part": f"row {row.number}", "why": f"{what} ({row.first.text})"}
        for row, _, what, certainty in table.verdicts
        if certainty in ("plain", "presumed")
    ]
    unread = [c for c in table.columns if c.cells and (c.doubts or not (c.name or c.settled))]
    causes = {c: c.doubts[0].message if c.doubts else "it has no name in `columns`" for c in unread}
    return rows + [{"part": column.heading, "why": why} for column, why in causes.items()]


def describe(rulebook: Rulebook, players: int) -> dict[str, Any]:
    checked, rules = rulebook.checked(players), rulebook.rules
    layout = checked.rules.layout
    return {
        "name": layout.title,
        "about": word_at(rules, "about").strip(),
        "players": [rulebook.players[0], rulebook.players[-1]],
        "options": [
            {
                "name": name,
                "value": rulebook.values[name],
                "default": option.default,
                "allowed": option.allowed_text,
                "help": option.help,
            }
            for name, option in rulebook.options.items()
        ],
        "variants": [
            {"name": entry.key.text, "about": word_at(spec_of(entry.value), "about").strip()}
            for entry in rulebook.files.variants
        ],
        "pieces": [
            {
                "name": name,
                "count": len(kind.pieces),
                "attributes": _attribute_values(layout, kind),
                "rules": dict(
                    Counter(name for piece in kind.pieces for name, _ in layout.pieces[piece].rules)
                ),
                "rows": _rows(layout, kind, rules.mapping("pieces").mapping(name)),
                "left_out": _left_out(rules.mapping("pieces").mapping(name)),
            }
            for name, kind in layout.piece_types.items()
        ],
        "zones": [
            {
                "name": name,
                "places": sum(map(len, zone.places)),
                "per_player": zone.per_player,
                "seen_by": zone.seen_by,
                "per_team": zone.per_team,
                "keys": list(zone.keys.members) if zone.keys else [],
            }
            for name, zone in layout.zones.items()
        ],
        "boards": [
            {
                "name": name,
                "kind": board.kind,
                "per_player": board.per_player,
                "cells": len(board.places("cell", 0)),
                "edges": len(board.places("edge", 0)),
                "corners": len(board.places("corner", 0)),
                "columns": board.columns,
                "rows": board.rows,
            }
            for name, board in layout.boards.items()
        ],
        "actions": [
            {
                "name": name,
                "about": word_at(spec_of(action.body), "about").strip(),
                "arguments": list(spec_of(action.body).mapping("choose").entries),
                "seen_by": word_at(spec_of(action.body), "seen_by") or "everyone",
            }
            for name, action in checked.names.routines["actions"].items()
        ],
        "teams": dict.fromkeys(checked.rules.teams)
        | {name: sorted(seats) for name, seats in layout.teams.items()},
        "secret_variables": {
            variable.name.partition("[")[0]: variable.seen_by
            for variable in layout.variables
            if variable.seen_by != "everyone"
        },
        "scoring": list(checked.rules.scoring),
        "endings": [ending.name for ending in checked.rules.endings],
    }

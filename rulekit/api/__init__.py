"""The one place that joins the stages: `load`, `Game`, `State` and records.

A name, a path or a record goes in, and a `Game` or a `State` comes out. A move that fails leaves
its state as it was. The methods of those classes are public, so whatever else the package needs of
them is a function beside them.
"""

from rulekit.api.company import forced_move, resealed, secrets_seen, see_alike, unsealed
from rulekit.api.game import (
    Game,
    describe,
    merged_rules,
    program_for,
    rulebook_of,
    seats_for,
    sheet_advice,
)
from rulekit.api.history import Mark
from rulekit.api.journal import Journal
from rulekit.api.loader import installed_games, load, summary
from rulekit.api.records import Record, read_record, resume
from rulekit.api.seating import names_of
from rulekit.api.state import (
    State,
    draft_of,
    latest_marks,
    marked,
    moves_if_few,
    play_unwatched,
    program_of,
    table_of,
    taken_back,
    understand,
)
from rulekit.api.stills import filmed_start, filming
from rulekit.engine.notation.drafts import Draft
from rulekit.engine.notation.moves import Argument, Move
from rulekit.engine.random_play import Result

__all__ = [
    "Argument",
    "Draft",
    "Game",
    "Journal",
    "Mark",
    "Move",
    "Record",
    "Result",
    "State",
    "describe",
    "draft_of",
    "filmed_start",
    "filming",
    "forced_move",
    "installed_games",
    "latest_marks",
    "load",
    "marked",
    "merged_rules",
    "moves_if_few",
    "names_of",
    "play_unwatched",
    "program_for",
    "program_of",
    "read_record",
    "resealed",
    "resume",
    "rulebook_of",
    "seats_for",
    "secrets_seen",
    "see_alike",
    "sheet_advice",
    "summary",
    "table_of",
    "taken_back",
    "understand",
    "unsealed",
]

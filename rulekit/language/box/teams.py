"""Finds the teams whose seats are known before the game starts."""

import re

from rulekit.language.box.inventory import Box
from rulekit.language.syntax.parser import Parser, Syntax
from rulekit.model.layout import seat_name
from rulekit.model.source import Span
from rulekit.reader import Mapping


def fix_teams(game: Mapping, parser: Parser, box: Box) -> None:
    """If one team goes by a rule, none is fixed."""
    teams = {e.key: _seats(parser.value(e.value)[0], box) for e in game.mapping("teams")}
    if None in teams.values():
        return
    taken: dict[int, Span] = {}
    for key, seats in teams.items():
        for seat in seats or ():
            if taken.setdefault(seat, key.span) is not key.span:
                message = f"{seat_name(seat)} is in two teams"
                notes = [(taken[seat], "the other one is here")]
                box.report.error("bad-value", key.span, message, "Take the seat out of one.", notes)
        box.layout.teams[key.text] = tuple(sorted(set(seats or ())))


def _seats(node: Syntax, box: Box) -> list[int] | None:
    """A seat that is empty with this number of players is left out."""
    players = box.layout.players
    match node.kind:
        case "word" if node.text in ("seats", "players"):
            return list(range(players))
        case "word" if re.fullmatch("P[1-9][0-9]?", node.text):
            return [seat for seat in [int(node.text[1:]) - 1] if seat < players]
        case "list" | "group":
            parts = [_seats(part, box) for part in node.parts]
            return None if None in parts else [seat for part in parts for seat in part or ()]
        case "if" if all(map(box.constants.is_known, node.parts[:-1:2])):
            pairs = zip(node.parts[:-1:2], node.parts[1::2], strict=True)
            held = (value for test, value in pairs if box.constants.holds(test))
            return _seats(next(held, node.parts[-1]), box)
    return None


def need_fixed_teams(what: str, span: Span, game: Mapping, box: Box) -> bool:
    """Reports it if the game has none."""
    if box.layout.teams:
        return True
    message = f"`{what}` needs fixed teams, but this game has none"
    advice = "Add a line such as `teams: {us: [P1, P3], them: [P2, P4]}`."
    if game.mapping("teams").entries:
        message = f"`{what}` needs fixed teams, but this game's go by a rule"
        advice = "List each team's seats, or use `per_player` and `show … to team_of(player)`."
    box.report.error("no-team", span, message, advice)
    return False


def check_seen_by_team(section: Mapping, game: Mapping, box: Box) -> None:
    """Looks through all that is declared under a section."""
    for entry in section:
        if isinstance(spec := entry.value, Mapping):
            if (seen_by := spec.scalar("seen_by")) and seen_by.text == "team":
                need_fixed_teams("seen_by: team", seen_by.span, game, box)
            if entry.key.text.startswith("per_"):
                check_seen_by_team(spec, game, box)

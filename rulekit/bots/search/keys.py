"""Names for positions and moves that hold only what the mover sees, so samples can share them."""

from rulekit.engine import asking
from rulekit.engine.knowledge import sight
from rulekit.engine.table import Table
from rulekit.model.program import Answer, Ask
from rulekit.model.types import Type, Value


def position_key(table: Table, seat: int) -> Value:
    """The position as this waiting seat sees it. Nothing in it tells of a sealed move."""
    assert table.asking is not None
    ask, waiting, given, _ = table.asking
    # With the move count in it, no line of play comes back to a position.
    public = (seat, ask, waiting, table.move_count, table.turn, table.next_turn, table.players)
    if not table.layout.has_secrets:
        return public, tuple(table.at), tuple(table.values), tuple(table.variables), table.frame
    places = []
    for place, pieces in enumerate(table.at):
        if pieces:
            outsides = [_outside(table, seat, piece) for piece in pieces]
            if table.layout.places[place].is_hand:
                outsides.sort()
            places.append((place, *outsides))
    variables = [
        _named(table, seat, value, variable.type)
        for variable in table.layout.variables
        if variable.holder != "piece"  # Those are part of each piece's outside.
        for value in table.variables[variable.offset : variable.offset + variable.size]
    ]
    named = [_named(table, seat, value, kind) for value, kind in zip(given, ask.given, strict=True)]
    return public, tuple(places), tuple(variables), tuple(named)


def keyed_answers(table: Table, seat: int) -> dict[Value, Answer]:
    """The seat's legal answers, each under a key that means the same move in every sample."""
    assert table.asking is not None
    ask, _, given, _ = table.asking
    table.refuel()
    answers = asking.answers(table, ask, seat, given)
    if not table.layout.has_secrets:
        return dict(zip(answers, answers, strict=True))
    keyed: dict[Value, Answer] = {}
    names: dict[int, Value] = {}
    for answer in answers:
        key = _answer_key(table, seat, ask, answer, names)
        while key in keyed:  # Pieces that look alike in a hand.
            key = (key,)
        keyed[key] = answer
    return keyed


def _answer_key(
    table: Table, seat: int, ask: Ask, answer: Answer, names: dict[int, Value]
) -> Value:
    key = list(answer)
    for index, choice in enumerate(ask.offers[answer[0]].choices, 1):
        if choice.type.kind == "piece":
            pieces = answer[index] if choice.sizes else (answer[index],)
            for piece in pieces:
                if piece not in names:
                    names[piece] = _piece_key(table, seat, piece)
            key[index] = tuple(sorted([names[piece] for piece in pieces]))
    return tuple(key)


def _outside(table: Table, seat: int, piece: int) -> Value:
    layout = table.layout
    seen = sight.viewers(table, piece) >> seat & 1
    face = layout.fronts[piece] if seen else -1 - layout.backs[piece]
    value = table.values[piece] if seen and piece in layout.dice else None
    return face, value, sight.look(table, piece) if layout.piece_variables else None


def _piece_key(table: Table, seat: int, piece: int) -> Value:
    place = table.where[piece]
    if table.layout.places[place].is_hand:
        return place, _outside(table, seat, piece)
    return place, table.at[place].index(piece)


def _named(table: Table, seat: int, value: Value, kind: Type) -> Value:
    if value is None or kind.innermost.kind != "piece":
        return value
    if kind.kind == "list":
        return tuple([_named(table, seat, item, kind.element) for item in value])
    return _piece_key(table, seat, value)

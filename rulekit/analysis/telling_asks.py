"""Finds the asks at which a secret decides who is asked, which everyone then sees."""

from collections.abc import Iterator

from rulekit.language.checked import statements as s
from rulekit.language.checked import values as v
from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import Procedure, Statement
from rulekit.language.checked.values import Expr, Local
from rulekit.language.syntax.parser import Syntax
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.layout import Layout
from rulekit.runtime import primitives

_ASK_ALL = (
    "Ask everyone, make the actions secret with `seen_by: owner`, and say under `require` who may\n"
    "take each: `ask players together to act otherwise rest`."
)
_ASK_ANYWAY = "Add `if willing`, which asks even a player who has nothing to choose."


def telling_asks(rules: Rules) -> list[Diagnostic]:
    if not rules.layout.has_secrets:
        return []
    found, secrets = [], _Secrets(rules.layout)
    for statement in _as_written(rules):
        secrets.note_shown(statement)
        if isinstance(statement, s.Asked) and (advice := _advice(statement, secrets)):
            found.append(advice)
    return found


def _as_written(rules: Rules) -> Iterator[Statement]:
    """Each statement once, with those of a step or an action where it is first called."""
    met: set[Procedure] = set()
    pending = [*rules.script, *(part for firing in rules.firings for part in firing.parts)]
    pending += [statement for ending in rules.endings for statement in ending.body]
    pending.reverse()
    while pending:
        yield (statement := pending.pop())
        called = [statement.procedure] if isinstance(statement, s.Run) else []
        if isinstance(statement, s.Asked):
            called = [o.procedure for tier in statement.tiers for o in tier if o.procedure]
        parts = [part for procedure in called if procedure not in met for part in procedure.parts]
        met.update(called)
        pending += reversed([*parts, *statement.inner])


def _advice(ask: s.Asked, secrets: "_Secrets") -> Diagnostic | None:
    offers = [offered for tier in ask.tiers for offered in tier]
    candidates = [choice.candidates for offered in offers for choice in offered.legality.choices]
    deciding = secrets.read_by(ask.seats)
    if ask.mode == "one" and candidates:
        # Whoever holds a certain card and must play from that hand is about to show it anyway.
        deciding -= set().union(*map(secrets.places_in, candidates))
    if deciding:
        message = f"who is asked here gives away a secret: it depends on {min(deciding)}"
        return Diagnostic("telling-ask", message, ask.at.span, _ASK_ALL, "advice")
    # A player's own card may go on to ask for another. Only a response is worth hiding.
    is_own = isinstance(ask.seats.at, Syntax) and ask.seats.at.text == "player"
    if len(offers) == 1 and offers[0].into and not is_own:
        filters = [part for part in candidates[0].walk() if isinstance(part, v.Where)]
        if deciding := set().union(*map(secrets.read_by, filters)):
            message = (
                f"whether anyone is asked here gives away a secret: it depends on {min(deciding)}"
            )
            return Diagnostic("telling-ask", message, ask.at.span, _ASK_ANYWAY, "advice")
    return None


class _Secrets:
    """The zones and variables that are hidden, less those of which a rule has shown something."""

    def __init__(self, layout: Layout) -> None:
        self._zones = {name for name, zone in layout.zones.items() if zone.seen_by != "everyone"}
        self._variables = {
            variable for variable in layout.variables if variable.seen_by != "everyone"
        }
        kinds = layout.piece_types.values()
        self._on_fronts = {a for kind in kinds for a in kind.attributes if a not in kind.back}

    def note_shown(self, statement: Statement) -> None:
        match statement:
            case s.ShowVariable() if statement.manner != "hide" and _is_for_all(statement.audience):
                self._variables.discard(statement.variable)
            case s.Hint() if _is_for_all(statement.audience):
                self._zones -= self.places_in(statement.pieces)
            case s.Change(arguments=(pieces, *audience)) if statement.primitive in (
                primitives.reveal,
                primitives.show,
            ) and all(map(_is_for_all, audience)):
                self._zones -= self.places_in(pieces)

    def places_in(self, pieces: Expr) -> set[str]:
        """The hidden zones that a value's pieces are taken from."""
        kinds = (part.type.innermost for part in _parts(pieces, "piece"))
        places = (set(kind.members) for kind in kinds if kind.kind == "place")
        return {name for names in places if names <= self._zones for name in names}

    def read_by(self, value: Expr) -> set[str]:
        """The names of the hidden zones and variables that a value reads."""
        found: set[str] = set()
        parts = list(_parts(value, "player"))
        # A piece that is named further out may have been moved or shown since.
        inner = {local for part in parts for local in part.binds}
        for part in parts:
            if isinstance(part, v.VariableOf) and part.variable in self._variables:
                found.add(part.variable.name.partition("[")[0])
            elif self._reads_front(part) and _is_picked_here(part.parts[0], inner):
                found |= self.places_in(part.parts[0])
        return found

    def _reads_front(self, part: Expr) -> bool:
        if isinstance(part, v.FixedAttribute):
            return part.subject.type.kind == "piece" and part.name in self._on_fronts
        return isinstance(part, v.Lookup) and part.what in ("value", "label")


def _is_for_all(audience: Expr | None) -> bool:
    return audience is None or isinstance(audience, v.Players)


def _is_picked_here(piece: Expr, inner: set[Local]) -> bool:
    reads = (part.local for part in piece.walk() if isinstance(part, v.Read))
    return all(local in inner for local in reads if local.type.innermost.kind == "piece")


def _parts(value: Expr, kind: str) -> Iterator[Expr]:
    """All that goes into a value, through definitions and through the names of values of a kind."""
    pending, met = [value], set[Expr]()
    while pending:
        if (part := pending.pop()) not in met:
            met.add(part)
            yield part
            pending += part.parts
            if isinstance(part, v.Define):
                pending.append(part.definition.body)
            elif (
                isinstance(part, v.Read) and part.local.origin and part.type.innermost.kind == kind
            ):
                pending.append(part.local.origin)

"""Tells the observer how a rule picks the pieces that it moves, which decides what seats forget."""

from collections.abc import Iterator

from rulekit.language.checked import Expr, Local

_ENDS = ("top", "first", "last")
_PUBLIC_OPS = (
    *("constant", "players", "variable", "list", "lone", "range", "needed", "present"),
    *("if", "otherwise", "and", "or", "not", "equal", "order", "in", "arithmetic", "negate"),
    *("rank", "on_turn", "table_field", "index", "join", "without", "compact", "each", "where"),
    *("empty",),
)


def _unwrapped(pieces: Expr) -> Expr:
    """The list that a pick by position is made from."""
    while True:
        at_an_end = pieces.op == "call" and pieces.data.name in _ENDS and not pieces.data.plugin
        by_index = pieces.op == "index" and _is_public(pieces.args[1])
        if not (at_an_end or by_index or pieces.op in ("lone", "compact")):
            return pieces
        pieces = pieces.args[0]


def is_by_position(pieces: Expr, alone: bool = True) -> bool:
    source = _unwrapped(pieces)
    if source.op in ("join", "list"):
        return all(is_by_position(part, alone and len(source.args) == 1) for part in source.args)
    if source.op == "contents" and alone:
        return True
    # An event names the places, but not the order in which a rule went through them.
    return source.op in ("contents", "all_contents") and _is_public(source.args[0])


def public_filter(pieces: Expr) -> tuple[Expr, tuple[str, ...]] | None:
    """The filter that picks the pieces and the fixed attributes it reads, if all could apply it."""
    source = _unwrapped(pieces)
    if source.op != "where" or source.args[0].op not in ("contents", "all_contents"):
        return None
    read = list(_attributes_read(source.args[1], source.data))
    if None in read:
        return None
    return source, tuple(name for name in read if name)


def _attributes_read(test: Expr, element: Local) -> Iterator[str | None]:
    """Gives None for any part that may depend on a secret besides the element's fixed front."""
    if test.op == "fixed" and test.args[0].op == "local" and test.args[0].data is element:
        yield test.data[0]
    elif test.op in _PUBLIC_OPS:
        for part in test.args:
            yield from _attributes_read(part, element)
    elif not _is_public(test):
        yield None


def _is_public(value: Expr) -> bool:
    """Whether no piece has a part in it. Each part is looked at once, however often it is named."""
    pending, met = [value], set()
    while pending:
        part = pending.pop()
        if part in met:
            continue
        met.add(part)
        if part.type.innermost.kind == "piece":
            return False
        if part.op == "local":
            local: Local = part.data
            if local.reassigned and local.declared:
                return False
            pending += [local.origin] if local.origin else []
        elif part.op == "define":
            pending.append(part.data.body)
        elif part.data.plugin if part.op == "call" else part.op not in (*_PUBLIC_OPS, "fixed"):
            return False
        pending += part.args
    return True

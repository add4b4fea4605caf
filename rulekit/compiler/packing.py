"""Writes values into flat words, and reads them back."""

from collections.abc import Iterable, Iterator

from rulekit.compiler.writer import Writer
from rulekit.language.checked.values import Expr
from rulekit.model.types import Type


def push(words: str, value: str, kind: Type) -> str:
    return f"put({words}, {value})" if kind.of else f"{words}.append({value})"


def packed(w: Writer, values: Iterable[Expr]) -> str:
    texts = [(w.atom(value), value.type) for value in values]
    if not any(kind.of for _, kind in texts):
        return f"[{', '.join(text for text, _ in texts)}]" if texts else "NOTHING"
    w.emit(f"{(words := w.fresh())}: list[W0] = []")
    for text, kind in texts:
        w.emit(push(words, text, kind))
    w.charge(f"len({words}) >> 3", w.origin)
    return words


def unpacked(words: str, kinds: Iterable[Type], start: int = 0) -> Iterator[str]:
    """Code for each of a few values that lie one after another."""
    base, offset = "", start
    for kind in kinds:
        at = f"{base}{offset}"
        yield f"take{kind.depth}({words}, {at})" if kind.of else f"{words}[{at}]"
        base, offset = (
            (f"skip({words}, {at}, {kind.depth}) + ", 0) if kind.of else (base, offset + 1)
        )

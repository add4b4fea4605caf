"""Sorts the pieces into the kinds that reports tell of."""

from rulekit.model.layout import Layout, PieceType

_MOST_LABELS = 500


def _has_labels(layout: Layout, kind: PieceType, fewest: int) -> bool:
    """A die's label changes as it is rolled."""
    return not kind.sides and fewest <= len({layout.labels[n] for n in kind.pieces}) <= _MOST_LABELS


def held_kinds(layout: Layout) -> list[tuple[str, ...]]:
    """For each piece its type, and its label too if that sorts the type into groups."""
    kinds: list[tuple[str, ...]] = [()] * len(layout.pieces)
    for name, kind in layout.piece_types.items():
        labelled = _has_labels(layout, kind, 2)
        for piece in kind.pieces:
            kinds[piece] = (name, f"{name} {layout.labels[piece]}") if labelled else (name,)
    return kinds


def chosen_kinds(layout: Layout) -> list[str]:
    """For each piece its label, or its type if it is a die or one of very many labels."""
    kinds = [""] * len(layout.pieces)
    for name, kind in layout.piece_types.items():
        labelled = _has_labels(layout, kind, 1)
        for piece in kind.pieces:
            kinds[piece] = layout.labels[piece] if labelled else name
    return kinds


def kindred(layout: Layout, chosen: set[str]) -> list[str]:
    """Every kind of each type of which some kind was chosen: those that moves can name."""
    kinds = chosen_kinds(layout)
    by_type = ([kinds[piece] for piece in kind.pieces] for kind in layout.piece_types.values())
    return list(dict.fromkeys(name for names in by_type if chosen & set(names) for name in names))

"""Which part of a large board is worth drawing."""

from collections import Counter

from rulekit.presentation.things import Json

_LARGEST_WHOLE = 19


def sites_in_use(board: Json) -> list[Json] | None:
    """Those that hold something, or differ from most of their kind. None if it is drawn whole."""
    if max(board["columns"], board["rows"]) <= _LARGEST_WHOLE or board["rows"] == 1:
        return None
    found: list[Json] = []
    for sites in (board[kind] for kind in ("cells", "edges", "corners") if board[kind]):
        looks = [repr((site["attributes"], site["variables"])) for site in sites]
        ((usual, _),) = Counter(looks).most_common(1)
        pairs = zip(sites, looks, strict=True)
        found += [site for site, look in pairs if site["pieces"] or look != usual]
    return found

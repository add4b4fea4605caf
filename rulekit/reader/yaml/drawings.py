"""Lets a `map: |` begin with a row that is indented further than a later one.

YAML takes a block's margin from its first line, and would refuse the top of a hexagon.
"""

import re

# Holds the margin's place while YAML is parsed, and is a space again afterwards.
MARGIN = "\ue000"
_MAP = re.compile(r"^( *+)map: \|[-+]?[ ]*+(?:#.*)?\n((?:\1 .*+(?:\n|\Z)| *+\n)++)", re.MULTILINE)


def with_margins(text: str) -> str:
    """Of the same length, so that every position stays."""
    return text if MARGIN in text else _MAP.sub(_marked, text)


def _marked(found: re.Match[str]) -> str:
    rows = list(re.finditer(r"^( *+)[^ \n]", found[2], re.MULTILINE))
    # A line that starts with # left of the first is a comment to YAML, and may be meant as one.
    if not any(len(row[1]) < len(rows[0][1]) and row[0][-1] != "#" for row in rows):
        return found[0]
    at = found.start(2) - found.start() + rows[0].start() + min(len(row[1]) for row in rows)
    return found[0][:at] + MARGIN + found[0][at + 1 :]

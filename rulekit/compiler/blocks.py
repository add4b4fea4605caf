"""Numbers a procedure's blocks, joining those that nothing jumps between."""

import re

from rulekit.compiler.unit import SourceLine

# Until the blocks are numbered, a line names the one that it jumps to like this.
TARGET = re.compile(r"@(\d+)@")
_LEAVING = re.compile(r"b = @\d+@; continue|(end_game\(t\); )?return .*")


def _leaves(lines: list[SourceLine]) -> bool:
    last = lines[-1] if lines else None
    return bool(last and not last.depth and _LEAVING.fullmatch(last.text))


def blocks_in_order(
    written: list[tuple[int, list[SourceLine]]], entries: list[str]
) -> tuple[list[list[SourceLine]], dict[int, int]]:
    """The lines of each block, and the number that each name of a block stands for."""
    texts = entries + [line.text for _, lines in written for line in lines if "@" in line.text]
    targets = {int(name) for text in texts for name in TARGET.findall(text)}
    blocks: list[list[SourceLine]] = [[]]
    numbers = {}
    for name, lines in written:
        current = blocks[-1]
        if name in targets and current:
            last = current[-1]
            if not last.depth and last.text == f"b = @{name}@; continue":
                current.pop()
            if not _leaves(current):
                current.append(SourceLine(0, f"b = @{name}@", last.origin))
            blocks.append([])
        elif _leaves(current):
            continue
        numbers[name] = len(blocks) - 1
        blocks[-1] += lines
    # Names in code that cannot be reached still need some number.
    return blocks, dict.fromkeys(targets, 0) | numbers

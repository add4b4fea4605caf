"""Games at their usual size and at ten times the cells or cards."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import rulekit

_LARGER = {
    "connect-four": "options: {columns: {default: 21, from: 4..21}, rows: {default: 20, from: 4..20}}",
    "breakthrough": "options: {columns: {default: 26, from: 2..26}, rows: {default: 25, from: 4..25}}",
    "othello": "options: {size: {default: 26, from: 4..26}}",
    "goofspiel": "options: {cards: {default: 130, from: 2..130}}",
    "zahlen-zauber": "options: {highest: {default: 100, from: 5..100}}",
}


def pairs() -> Iterator[tuple[str, tuple[rulekit.Game, rulekit.Game]]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, change in _LARGER.items():
            overlay = Path(folder, f"{name}.yaml")
            overlay.write_text(f"rulekit: 1\nextends: {name}\n{change}\n")
            yield name, (rulekit.load(name), rulekit.load(overlay))

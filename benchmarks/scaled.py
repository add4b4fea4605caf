"""Games at their usual size and at ten times the cells or cards."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml

import rulekit

_LARGER = {
    "connect-four": {"columns": 21, "rows": 20},
    "breakthrough": {"columns": 26, "rows": 25},
    "othello": {"size": 26},
    "goofspiel": {"cards": 130},
    "zahlen-zauber": {"highest": 100},
}


def pairs() -> Iterator[tuple[str, tuple[rulekit.Game, rulekit.Game]]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, sizes in _LARGER.items():
            options = {option: {"default": size, "from": [size]} for option, size in sizes.items()}
            overlay = Path(folder, f"{name}.yaml")
            overlay.write_text(yaml.safe_dump({"rulekit": 1, "extends": name, "options": options}))
            yield name, (rulekit.load(name), rulekit.load(overlay))

"""What a study plays, as plain data from which any process can load the same games."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from rulekit.api import Game, rulebook_of
from rulekit.api.rulebook import Rulebook
from rulekit.engine.chance import derive_seed
from rulekit.model.diagnostics import Report
from rulekit.model.source import Source, Span
from rulekit.reader import open_bundle

MOST_SIDES = 24


@dataclass(frozen=True)
class Side:
    """One set of rules. `packed` is JSON, with the text of every file that they come from.

    `tag` heads its column, and `label` says what the tag stands for.
    """

    tag: str
    label: str
    packed: str

    @staticmethod
    def of(tag: str, label: str, game: Game) -> "Side":
        rulebook = rulebook_of(game)
        bundle = rulebook.files.bundle()
        # A bundle shortens paths, but an error must name the file as its author did.
        for packed, layer in zip(bundle["files"], rulebook.files.layers, strict=True):
            packed["name"] = layer.source.name
        folders = rulebook.files.folders if rulebook.allow_code else []
        recipe = {
            "bundle": bundle,
            "variants": rulebook.variants,
            "options": rulebook.values | rulebook.cells,
            "code": [str(folder.resolve()) for folder in folders],
        }
        return Side(tag, label, json.dumps(recipe))

    @property
    def game(self) -> Game:
        return _kept(self.packed)

    def fresh_game(self) -> Game:
        """One that nobody shares, so that its rules may be rewritten."""
        return _unpacked(self.packed)


def _unpacked(packed: str) -> Game:
    recipe, report = json.loads(packed), Report()
    files = open_bundle(recipe["bundle"], Span(Source("the study")), report)
    code = [Path(folder) for folder in recipe["code"]]
    return Game(Rulebook(files, recipe["variants"], recipe["options"], report, bool(code), code))


_kept = lru_cache(maxsize=MOST_SIDES)(_unpacked)


@dataclass(frozen=True)
class Plan:
    """Every side plays the games numbered from 1 to `games`, on the same seeds."""

    sides: tuple[Side, ...]
    seats: tuple[str, ...]
    rotate: bool
    seed: int
    games: int
    max_moves: int

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.seats))

    def seed_of(self, number: int) -> int:
        return derive_seed("study", self.seed, number)

    def seats_in(self, number: int) -> tuple[str, ...]:
        """With rotation, every bot moves one seat clockwise after each game."""
        shift = (1 - number) % self.players if self.rotate else 0
        return self.seats[shift:] + self.seats[:shift]

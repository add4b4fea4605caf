"""The games on offer, each kept in step with its files. All of this runs in the loader's thread."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from rulekit.api import Game, describe, installed_games, load, rulebook_of, sheet_advice, summary
from rulekit.api.loader import find_game, open_files
from rulekit.bots import installed_bots
from rulekit.model.diagnostics import Report, RuleError, UsageError

Json = dict[str, Any]
_RULE_FILES = (".yaml", ".yml", ".csv", ".tsv", ".tab", ".txt", ".xlsx")
_MOST_WATCHED = 1_000
_log = logging.getLogger("rulekit.web")


class Offer:
    """One game. `revision` names the texts of its files, and `problem` is their diagnostics."""

    def __init__(self, key: str, path: Path, allow_code: bool) -> None:
        self.key, self.path = key, path
        self.revision = self.problem = ""
        self.opened = False
        self._allow_code = allow_code
        self._folders = {path if path.is_dir() else path.parent}
        self._stamps: object = None
        self._card: Json | None = None
        self._load = lru_cache(maxsize=16)(self._loaded)

    def _loaded(self, variants: tuple[str, ...], options: str) -> Game:
        return load(self.path, variants, json.loads(options), self._allow_code)

    def _stamp(self) -> object:
        """Whole folders, because a file that is missing or broken cannot say what it reads."""
        found = {}
        for folder in self._folders:
            with suppress(OSError):
                files = (file for file in folder.iterdir() if file.suffix.lower() in _RULE_FILES)
                for file in islice(files, _MOST_WATCHED):
                    with suppress(OSError):
                        status = file.stat()
                        found[file] = status.st_mtime_ns, status.st_size, status.st_ino
        return found

    def refresh(self) -> None:
        """Reads the game again if a file near it was saved."""
        stamps = self._stamp()
        if stamps == self._stamps:
            return
        self._stamps, self._card, self.opened = stamps, None, True
        self._load.cache_clear()
        try:
            files = open_files(self.path, Report())
            tables = (table for layer in files.layers for table in layer.tables.values())
            self._folders |= {*files.folders, *(Path(table.name).parent for table in tables)}
            game = self._load((), "{}")
            self.revision, self.problem = revision_of(game), ""
            for found in sheet_advice(game):
                _log.warning("%s", found)
        except RuleError as error:
            self.problem = str(error)

    def game(self, variants: Sequence[str], options: Mapping[str, object]) -> Game:
        self.refresh()
        return self._load(tuple(variants), json.dumps(options, sort_keys=True))

    def card(self) -> Json:
        """What the list of games shows, which needs no checking of the rules."""
        if self._card is None:
            try:
                name, players, about = summary(self.path)
            except RuleError:
                name, players, about = self.key, "", ""
            self._card = {"key": self.key, "name": name, "players": players, "about": about}
        return self._card

    def form(self, variants: Sequence[str]) -> Json:
        """What can be chosen for a new table, once these variants are."""
        try:
            game = self.game(variants, {})
        except RuleError as error:
            return self.card() | {"problem": str(error)}
        described = describe(game)
        for option in described["options"]:
            allowed = rulebook_of(game).options[option["name"]].allowed
            listed = allowed is not None and not isinstance(allowed, range)
            option["choices"] = list(allowed or ()) if listed else None
        return self.card() | {
            "problem": "",
            "revision": self.revision,
            "seats": described["players"],
            "variants": described["variants"],
            "options": described["options"],
            "bots": list(installed_bots(game)),
        }


def revision_of(game: Game) -> str:
    return hashlib.sha256(json.dumps(rulebook_of(game).files.bundle()).encode()).hexdigest()[:16]


def offers_for(sources: Sequence[str], allow_code: bool) -> dict[str, Offer]:
    """With no sources, every installed game."""
    if not sources:
        return {game.name: Offer(game.name, game.path, allow_code) for game in installed_games()}
    offers: dict[str, Offer] = {}
    for source in dict.fromkeys(sources):
        path = find_game(source).absolute()
        if not path.exists():
            raise UsageError(f'there is no file or folder called "{source}"')
        name = path.resolve().parent.name if path.name == "game.yaml" else path.resolve().stem
        names = (name, *(f"{name}-{number}" for number in range(2, len(sources) + 2)))
        key = next(key for key in names if key not in offers)
        offers[key] = Offer(key, path, allow_code)
    return offers

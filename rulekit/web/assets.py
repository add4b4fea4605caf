"""Hands browsers a game's look, its "How to play" and its pictures."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from rulekit.api import Game, rulebook_of
from rulekit.api.loader import open_files
from rulekit.model.diagnostics import Report, RuleError
from rulekit.presentation.folder import Folder, Unusable
from rulekit.presentation.look import look_of
from rulekit.presentation.pictures import SHEET, SVG
from rulekit.presentation.rules_text import RulesText
from rulekit.web.catalogue import Offer
from rulekit.web.limits import Refusal

# Only a picture that a game's own files name has an address. No request can name a file.
_offered: dict[str, tuple[Folder, str]] = {}
# Whoever opens one's address gets a file to save, and never a page.
_NEVER_A_PAGE = {"Content-Disposition": "attachment"}


def introduction(game: Game, players: int, offer: Offer | None) -> dict[str, Any]:
    """The same for every viewer. A game that was read from a record uses its offer's folders."""
    folder = Folder.of(game)
    if offer and not rulebook_of(game).files.folders:
        folder = _folder_of(offer.path, offer.revision)
    look, rules = look_of(game, players), RulesText(game, folder)
    names = [*(name for _, name in look.pictures_named()), *rules.pictures]
    addresses = {}
    for name, picture in folder.gather(sorted(names)):
        if not isinstance(picture, Unusable):
            # A picture that is redrawn gets a new address, so that no page keeps the old one.
            key = hashlib.sha256(ascii((folder, name, picture.digest)).encode()).hexdigest()[:32]
            _offered[key] = folder, name
            addresses[name] = f"/pictures/{key}"
    return {"look": look.json | {"pictures": addresses}, "rules": rules.blocks()}


@lru_cache(maxsize=256)
def _folder_of(path: Path, _revision: str) -> Folder:
    try:
        return Folder(tuple(dict.fromkeys(open_files(path, Report()).folders)))
    except RuleError:
        return Folder((path if path.is_dir() else path.parent,))


def _sheet(_request: Request) -> Response:
    return FileResponse(SHEET, media_type=SVG, headers=_NEVER_A_PAGE)


def _picture(request: Request) -> Response:
    folder, name = _offered.get(request.path_params["key"], (Folder(), ""))
    if (picture := folder.picture(name)) is None:
        raise Refusal("There is no such picture.", 404)
    return Response(picture.data, media_type=picture.media_type, headers=_NEVER_A_PAGE)


ROUTES = (Route("/pictures/built-in.svg", _sheet), Route("/pictures/{key}", _picture))

"""The addresses that the server answers."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import lru_cache, partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rulekit.model.diagnostics import UsageError
from rulekit.web import assets, limits
from rulekit.web.connection import attend
from rulekit.web.guard import Guard
from rulekit.web.hall import Hall
from rulekit.web.limits import Allowance, Refusal
from rulekit.web.threads import loading

_STATIC = Path(__file__).parent / "static"


def _json(data: object, status: int = 200) -> Response:
    # Escaped to ASCII, because JSON from a browser may hold half of a character.
    return Response(json.dumps(data), status, media_type="application/json")


async def _refused(_request: Request, error: Exception) -> Response:
    return _json({"reason": str(error)}, error.status if isinstance(error, Refusal) else 400)


async def _body(request: Request) -> object:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal("Send JSON, with the content type application/json.", 415)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.MESSAGE_BYTES:
            raise Refusal(f"A request has at most {limits.MESSAGE_BYTES:,} bytes.", 413)
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Refusal("This request is not JSON.") from None


class _Api:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._allowance = lru_cache(maxsize=1_000)(
            lambda _address: Allowance(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        )

    def _count(self, request: Request) -> None:
        if not self._allowance(request.client and request.client.host).spend():
            reason = f"Too fast: send at most {limits.REQUESTS_A_SECOND} requests a second."
            raise Refusal(reason, 429)

    async def games(self, request: Request) -> Response:
        self._count(request)
        offers = self._hall.house.offers.values()
        return _json(await loading(lambda: [offer.card() for offer in offers]))

    async def game(self, request: Request) -> Response:
        self._count(request)
        offer = self._hall.offer(request.path_params["key"])
        return _json(await loading(partial(offer.form, request.query_params.getlist("variant"))))

    async def open(self, request: Request) -> Response:
        self._count(request)
        ticket = await self._hall.open(await _body(request))
        return _json({"links": ticket.links, "watch": ticket.watch, "host": ticket.host}, 201)

    async def remove(self, request: Request) -> Response:
        self._count(request)
        await self._hall.remove(request.path_params["host"])
        return _json({})

    async def record(self, request: Request) -> Response:
        self._count(request)
        room, _ = self._hall.find(request.path_params["link"])
        if not room.ticket.over:
            raise Refusal("A record holds every secret, so it waits until the game is over.", 403)
        if not room.path.is_file():
            raise Refusal("This table's record is gone from the server's folder.", 404)
        name = f"{room.ticket.setup['game']}-{room.ticket.id[:6]}.jsonl"
        return FileResponse(room.path, media_type="application/jsonl", filename=name)


def application(hall: Hall, names: Iterable[str]) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(hall.watch_files())
        yield
        watcher.cancel()
        await hall.close()

    async def page(request: Request) -> Response:
        return FileResponse(_STATIC / ("table.html" if request.path_params else "lobby.html"))

    # Some Windows registries call these plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    api = _Api(hall)
    routes = [
        Route("/", page),
        Route("/t/{link}", page),
        Route("/api/games", api.games),
        Route("/api/games/{key}", api.game),
        Route("/api/tables", api.open, methods=["POST"]),
        Route("/api/tables/{host}", api.remove, methods=["DELETE"]),
        Route("/api/records/{link}", api.record),
        WebSocketRoute("/ws/{link}", partial(attend, hall=hall)),
        *assets.ROUTES,
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    app = Starlette(routes=routes, lifespan=lifespan)
    for error in (Refusal, UsageError, ClientDisconnect):
        app.add_exception_handler(error, _refused)
    return Guard(app, names)

"""The addresses that the server answers."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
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
from rulekit.web.invitations import qr_code
from rulekit.web.limits import Allowance, Refusal
from rulekit.web.standings import standing, standing_at
from rulekit.web.threads import loading, playing

_STATIC = Path(__file__).parent / "static"
_LONGEST_ADDRESS = 300


def _json(data: object, status: int = 200) -> Response:
    # Escaped to ASCII, because JSON from a browser may hold half of a character.
    return Response(json.dumps(data), status, media_type="application/json")


async def _refused(_request: Request, error: Exception) -> Response:
    return _json({"reason": str(error)}, error.status if isinstance(error, Refusal) else 400)


async def _bytes(request: Request, noun: str, content_type: str, most: int) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0].strip() != content_type:
        raise Refusal(f"Send a {noun} with the content type {content_type}.", 415)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refusal(f"A {noun} has at most {most:,} bytes.", 413)
    return bytes(body)


async def _body(request: Request) -> object:
    body = await _bytes(request, "request", "application/json", limits.MESSAGE_BYTES)
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Refusal("This request is not JSON.") from None


class _Api:
    def __init__(self, hall: Hall, elsewhere: Callable[[], list[str]]) -> None:
        self._hall, self._elsewhere = hall, elsewhere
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
        secrets = {"watch": ticket.watch, "host": ticket.host, "invite": ticket.invite}
        return _json({"links": ticket.links} | secrets, 201)

    async def upload(self, request: Request) -> Response:
        self._count(request)
        record = await _bytes(request, "record", "application/jsonl", limits.UPLOAD_BYTES)
        ticket = await self._hall.upload(record)
        return _json({"watch": ticket.watch, "host": ticket.host}, 201)

    async def standings(self, request: Request) -> Response:
        self._count(request)
        most = limits.LINKS_IN_A_REQUEST
        match await _body(request):
            case {"links": list(links)} if len(links) <= most and set(map(type, links)) <= {str}:
                return _json([await standing_at(self._hall, link) for link in links])
        raise Refusal(f'"links" is a list of at most {most} links.')

    async def invitation(self, request: Request) -> Response:
        self._count(request)
        room = self._hall.inviting(request.path_params["invite"])
        return _json(await standing(room))

    async def addresses(self, request: Request) -> Response:
        self._count(request)
        return _json(await playing(self._elsewhere))

    async def sit_down(self, request: Request) -> Response:
        self._count(request)
        match await _body(request):
            case {"name": str(name), **rest} if type(seat := rest.get("seat")) is int or not seat:
                wanted = seat if type(seat) is int else None
                link = await self._hall.seat_guest(request.path_params["invite"], wanted, name)
                return _json({"link": link}, 201)
        raise Refusal('A guest sends a "name", and may send the number of a "seat".')

    async def code(self, request: Request) -> Response:
        self._count(request)
        invite = self._hall.inviting(request.path_params["invite"]).ticket.invite
        own = [f"{scheme}://{request.headers['host']}" for scheme in ("http", "https")]
        address = request.query_params.get("address", own[0])
        if len(address) > _LONGEST_ADDRESS or address not in own + await playing(self._elsewhere):
            raise Refusal("That is not an address of this server.")
        picture = await playing(partial(qr_code, f"{address}/i/{invite}"))
        return Response(picture, media_type="image/svg+xml")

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
        name = f"{room.ticket.setup['game'] or 'record'}-{room.ticket.id[:6]}.jsonl"
        return FileResponse(room.path, media_type="application/jsonl", filename=name)


def _page(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def page(_request: Request) -> Response:
        return FileResponse(_STATIC / f"{name}.html")

    return page


def application(hall: Hall, names: Iterable[str], elsewhere: Callable[[], list[str]]) -> ASGIApp:
    """`elsewhere` gives the addresses at which other devices may reach this server."""

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(hall.watch_files())
        yield
        watcher.cancel()
        await hall.close()

    # Some Windows registries call these plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    api = _Api(hall, elsewhere)
    routes = [
        Route("/", _page("lobby")),
        Route("/t/{link}", _page("table")),
        Route("/i/{invite}", _page("guest")),
        Route("/api/games", api.games),
        Route("/api/games/{key}", api.game),
        Route("/api/tables", api.open, methods=["POST"]),
        Route("/api/tables/{host}", api.remove, methods=["DELETE"]),
        Route("/api/addresses", api.addresses),
        Route("/api/standings", api.standings, methods=["POST"]),
        Route("/api/invitations/{invite}", api.invitation),
        Route("/api/invitations/{invite}", api.sit_down, methods=["POST"]),
        Route("/api/invitations/{invite}/code", api.code),
        Route("/api/records", api.upload, methods=["POST"]),
        Route("/api/records/{link}", api.record),
        WebSocketRoute("/ws/{link}", partial(attend, hall=hall)),
        *assets.ROUTES,
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    app = Starlette(routes=routes, lifespan=lifespan)
    for error in (Refusal, UsageError, ClientDisconnect):
        app.add_exception_handler(error, _refused)
    return Guard(app, names)

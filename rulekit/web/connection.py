"""One browser's WebSocket. Its link alone decides its seat: no message can name another."""

import asyncio
import json
import logging
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.web import limits
from rulekit.web.frames import Json
from rulekit.web.hall import Hall
from rulekit.web.limits import Allowance, Refusal
from rulekit.web.room import Browser, Room

_log = logging.getLogger("rulekit.web")


def _seat_of(browser: Browser) -> int:
    if browser.seat is None:
        raise Refusal("A spectator cannot move.")
    return browser.seat


async def _answer(room: Room, browser: Browser, text: str) -> Json:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("A message is a JSON object, sent as text.") from None
    match message:
        case {"seat": seat} if seat != browser.seat:
            raise Refusal("This link is not for that seat.")
        case {"type": "move", "move": str(move), "at": int(at)}:
            return {"type": "accepted", "at": await room.play(_seat_of(browser), move, at)}
        case {"type": "why", "move": str(move)}:
            return {"type": "why", "reason": await room.objection(_seat_of(browser), move)}
        case {"type": "draft", "picked": list(picked)} if all(type(w) is str for w in picked):
            return {"type": "draft"} | await room.draft(_seat_of(browser), picked)
        case {"type": "review", "at": int(at)}:
            return await room.review(browser.seat, at)
        case {"type": "ping"}:
            return {"type": "pong"}
    raise Refusal('This message is not understood. A move has "type", "move" and "at".')


async def _listen(socket: WebSocket, room: Room, browser: Browser) -> None:
    allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            if not allowance.spend():
                raise Refusal(
                    f"Too fast: send at most {limits.MESSAGES_A_SECOND} messages a second."
                )
            browser.send(await _answer(room, browser, message.get("text") or ""))
        except (Refusal, IllegalMove) as refusal:
            browser.send({"type": "refused", "reason": str(refusal)})
        except RuleError as error:
            _log.error("The rules failed at the table in %s:\n%s", room.path, error)
            reason = "The rules fail on this move, so it was not made."
            browser.send({"type": "refused", "reason": reason, "fault": str(error)})
        await asyncio.sleep(0)  # A flood of refused messages would never yield otherwise.


async def _speak(socket: WebSocket, browser: Browser) -> None:
    # Starlette raises RuntimeError for a socket that the other side has closed meanwhile.
    with suppress(WebSocketDisconnect, RuntimeError):
        while (frame := await browser.outbox.get()) is not None:
            await socket.send_text(frame)
        await socket.close()


async def attend(socket: WebSocket, hall: Hall) -> None:
    await socket.accept()
    try:
        room, seat = hall.find(socket.path_params["link"])
        browser = Browser(seat)
        await room.join(browser)
    except Refusal as refusal:
        browser = Browser(None)
        browser.send({"type": "closed", "reason": str(refusal)})
        browser.hang_up()
        await _speak(socket, browser)
        return
    speaker = asyncio.create_task(_speak(socket, browser))
    try:
        await _listen(socket, room, browser)
    finally:
        room.leave(browser)
        speaker.cancel()

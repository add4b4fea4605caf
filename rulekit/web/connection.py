"""One browser's WebSocket. Its link alone decides its seats: no message can name another."""

import asyncio
import json
import logging
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.web import company, frames, limits
from rulekit.web.browser import Browser
from rulekit.web.frames import Json
from rulekit.web.hall import Hall
from rulekit.web.limits import Allowance, Refusal
from rulekit.web.room import Room
from rulekit.web.threads import playing

_log = logging.getLogger("rulekit.web")


def _parsed(text: str, browser: Browser) -> object:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("A message is a JSON object, sent as text.") from None
    if isinstance(message, dict):
        if message.get("seat", browser.seat) != browser.seat:
            raise Refusal("This link is not for that seat.")
        if type(message.setdefault("for", None)) not in (int, type(None)):
            raise Refusal('"for" is the number of a seat, counted from 0.')
    return message


async def _about_the_game(room: Room, browser: Browser, message: object) -> Json | None:
    match message:
        case {"type": "move", "move": str(move), "at": int(at)}:
            async with room.turn() as match:
                seat = company.mover_at(match, browser)
                try:
                    await room.move(match, seat, move, at)
                except IllegalMove as error:
                    why = await playing(
                        partial(frames.refusal, match.faced_by(seat), seat, move, error)
                    )
                    return {"type": "refused"} | why
                return {"type": "accepted", "at": match.state.move_count}
        case {"type": "why", "move": str(move)}:
            async with room.turn() as match:
                seat = company.seat_of(browser)
                why = await playing(lambda: frames.objection(match.faced_by(seat), seat, move))
                return {"type": "why"} | why
        case {"type": "draft", "picked": list(picked)} if all(type(w) is str for w in picked):
            async with room.turn() as match:
                seat = company.seat_of(browser)
                draft = await playing(lambda: frames.draft(match.faced_by(seat), seat, picked))
                return {"type": "draft"} | draft
        case {"type": "review", "at": int(at)}:
            return await room.review(browser.seat, at)
        case {"type": "outline"}:
            return await room.outline(browser.seat)
    return None


async def _about_the_company(room: Room, browser: Browser, message: object) -> Json:
    match message:
        case {"type": "name", "name": str(name), "for": seat}:
            await company.rename(room, browser, seat, name)
        case {"type": "resign", "for": seat}:
            await company.resign(room, browser, seat)
        case {"type": "takeover", "for": int(seat), "by": str(kind), **rest}:
            await company.hand_over(room, browser, seat, kind, rest.get("host"))
        case {"type": "vacate", "for": int(seat), **rest}:
            await company.vacate(room, seat, rest.get("host"))
        case {"type": "takeback"}:
            await company.ask_takeback(room, browser)
        case {"type": "consent", "agree": bool(agrees)}:
            await company.answer_takeback(room, browser, agrees)
        case {"type": "change" | "keep" as wish}:
            await company.reconsider(room, browser, wish == "change")
        case {"type": "look", "for": seat}:
            await company.look(room, browser, seat)
        case {"type": "cover"}:
            await company.cover(room, browser)
        case _:
            raise Refusal('This message is not understood. A move has "type", "move" and "at".')
    return {"type": "done"}


async def _answer(hall: Hall, room: Room, browser: Browser, text: str) -> Json | None:
    match message := _parsed(text, browser):
        case {"type": "ping"}:
            return {"type": "pong"}
        case {"type": "ready"}:
            browser.is_ready = True
            room.settle()
            return None
        case {"type": "seen", "at": int(at)}:
            room.note_seen(browser, at)
            return None
        case {"type": "rematch", **rest}:
            return {"type": "rematch"} | await hall.rematch(room, browser, rest)
    answer = await _about_the_game(room, browser, message)
    return answer or await _about_the_company(room, browser, message)


async def _listen(socket: WebSocket, hall: Hall, room: Room, browser: Browser) -> None:
    allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            if not allowance.spend():
                raise Refusal(
                    f"Too fast: send at most {limits.MESSAGES_A_SECOND} messages a second."
                )
            if answer := await _answer(hall, room, browser, message.get("text") or ""):
                browser.send(answer)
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


def _browser_for(link: str, seats: tuple[int, ...], pane: str | None) -> Browser:
    """A pane of a shared screen plays just one of the link's seats."""
    if pane is not None and not (seats := tuple(seat for seat in seats if str(seat) == pane)):
        raise Refusal("This link is not for that seat.")
    return Browser(link, seats, seats[0] if len(seats) == 1 else None)


async def attend(socket: WebSocket, hall: Hall) -> None:
    await socket.accept()
    link = socket.path_params["link"]
    try:
        room, seats = hall.find(link)
        browser = _browser_for(link, seats, socket.query_params.get("pane"))
        browser.is_ready = "loading" not in socket.query_params
        await room.join(browser)
    except Refusal as refusal:
        browser = Browser(link)
        browser.send({"type": "closed", "reason": str(refusal)})
        browser.hang_up()
        await _speak(socket, browser)
        return
    speaker = asyncio.create_task(_speak(socket, browser))
    try:
        await _listen(socket, hall, room, browser)
    finally:
        room.leave(browser)
        speaker.cancel()

"""Checks what is asked of a new table, and gives out its links."""

from typing import Any

from rulekit.api import Game, program_for
from rulekit.bots import seat_bot
from rulekit.model.wording import printable
from rulekit.web import limits
from rulekit.web.catalogue import Offer
from rulekit.web.frames import Json
from rulekit.web.limits import Refusal
from rulekit.web.store import HUMAN, new_secret

# Where a person sits. One who is neither gets a link of their own at once.
HERE, INVITED = "here", "invited"


def checked_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name has at most {limits.NAME_LENGTH} characters.")
    return printable(name).strip()


def _sitter(given: object) -> Json:
    match {"kind": given} if isinstance(given, str) else given:
        case {"kind": str(kind), **rest} if isinstance(name := rest.get("name", ""), str):
            sitter = {"kind": kind, "name": checked_name(name)}
            if (sits := rest.get("sits")) is None:
                return sitter
            if kind != HUMAN or sits not in (HERE, INVITED):
                raise Refusal(f'"sits" is for a person, and is "{HERE}" or "{INVITED}".')
            return sitter | {"sits": sits}
    raise Refusal('A seat is "human", the name of a bot, or an object with "kind" and "name".')


def _pace(given: Json) -> Json:
    clock, forced = given.get("clock") or 0, given.get("forced", False)
    if type(clock) is not int or not 0 <= clock <= limits.CLOCK_SECONDS:
        raise Refusal(f'"clock" is the seconds for a move, from 1 to {limits.CLOCK_SECONDS:,}.')
    if not isinstance(forced, bool):
        raise Refusal('"forced" is true or false.')
    return {key: value for key, value in (("clock", clock), ("forced", forced)) if value}


def checked_setup(given: Any) -> Json:
    """A request for a table, in full and with nothing else in it."""
    if not isinstance(given, dict) or not isinstance(given.get("game"), str):
        raise Refusal('A new table needs a JSON object with "game" and "seats".')
    seats, variants, options = (
        given.get("seats"),
        given.get("variants", []),
        given.get("options", {}),
    )
    if not isinstance(seats, list):
        raise Refusal('"seats" is a list that says who sits in each.')
    if not isinstance(variants, list) or not all(isinstance(name, str) for name in variants):
        raise Refusal('"variants" is a list of names.')
    if not isinstance(options, dict) or not all(isinstance(v, str | int) for v in options.values()):
        raise Refusal('"options" maps names to numbers, words, true or false.')
    sitters = [_sitter(seat) for seat in seats]
    chosen = {"game": given["game"], "variants": variants, "options": options, "seats": sitters}
    return chosen | _pace(given)


def prepared(offer: Offer, setup: Json) -> Game:
    """Runs in the loader's thread."""
    game = offer.game(setup["variants"], setup["options"])
    program_for(game, len(setup["seats"]))
    for kind in {seat["kind"] for seat in setup["seats"]} - {HUMAN}:
        seat_bot(kind, game, also_known=(HUMAN,))
    return game


def new_links(setup: Json) -> list[str | None]:
    shared = {HERE: new_secret(), INVITED: None}
    return [
        shared.get(sitter.get("sits"), new_secret()) if sitter["kind"] == HUMAN else None
        for sitter in setup["seats"]
    ]

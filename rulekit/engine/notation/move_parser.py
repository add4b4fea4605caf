"""Reads a typed move, or says why it is refused, without listing all legal moves."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import itemgetter

from rulekit.engine.answers import Answer, Question
from rulekit.engine.knowledge import sight
from rulekit.engine.notation.moves import Describer, Move, listed_at
from rulekit.engine.notation.names import spoken_form
from rulekit.engine.notation.phrases import SET_DIVIDER, Words
from rulekit.engine.notation.refusals import Refuser, quoted
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.functions import Fault
from rulekit.model.layout import Layout, seat_name
from rulekit.model.types import Value
from rulekit.model.wording import did_you_mean, listed, printable
from rulekit.runtime.program import Choice
from rulekit.runtime.table import Table, refuel

Typed = tuple[str, ...]
_MOST_READINGS = 20_000
_MOST_MEANINGS = 200


def _words(text: str) -> Typed:
    return tuple(unicodedata.normalize("NFC", text).replace(",", " ").split())


def _folded(words: Typed) -> Typed:
    return tuple(word.casefold() for word in words)


def check_waiting(table: Table, seat: int, words: Words | None = None) -> None:
    if table.ask is None:
        raise IllegalMove("The game is over.")
    if seat in table.waiting:
        return
    player = words.player if words else seat_name
    if table.sealed[seat]:
        raise IllegalMove(f"{player(seat)} has already sealed a move.")
    waiting = listed(map(player, table.waiting))
    raise IllegalMove(f"It is not {player(seat)}'s move: the game is waiting for {waiting}.")


def is_stale(table: Table, move: Move) -> bool:
    """Whether others have moved in a race since this move was listed."""
    return (stamp := listed_at(move)) is not None and stamp < table.move_count


def check_in_time(table: Table, move: Move) -> None:
    """Refuses a move from a race whose target has changed since the move was listed."""
    if table.observer is None or not is_stale(table, move):
        return
    places = {place.id: number for number, place in enumerate(table.layout.places)}
    for argument in move.arguments:
        for target in argument.targets:
            name, _, position = target.rpartition("[")
            by_position = not {target, name}.isdisjoint(argument.text.split())
            if not by_position or name not in places or target in places:
                continue
            place = places[name]
            slot = int(position[:-1]) if table.layout.places[place].spread else None
            if table.observer.changed.get((place, slot), 0) > (listed_at(move) or 0):
                said = target if target in argument.text else name
                raise IllegalMove(f"Too late: {said} has changed meanwhile.")


def read_move(table: Table, seat: int, text: str, wording: Words | None = None) -> Answer:
    """`wording` puts the names into a refusal."""
    refuel(table)
    question = Question(table, seat)
    ask, tier = question.ask, [offer.number for offer in question.open_offers()]
    offered = list(dict.fromkeys(ask.offers[number].action.name for number in tier))
    advice = f"You can {listed(offered, 'or')}." if offered else "You have no legal move."
    words = _words(text)
    if not words:
        raise IllegalMove(f"The move is empty. {advice}")
    verb = words[0].casefold()
    named = [n for n, offer in enumerate(ask.offers) if offer.action.name.casefold() == verb]
    if not named:
        suggestion = did_you_mean(words[0], offered)
        raise IllegalMove(f"{quoted(words[0])} is not a move now. {advice} {suggestion}".strip())
    reader = _Reader(table, seat, wording)
    allowed = [number for number in named if number in tier or (tier and number < tier[0])]
    found = (answer for number in allowed for answer in reader.readings((number,), words[1:]))
    if answers := list(dict.fromkeys(islice(found, _MOST_MEANINGS))):
        return answers[0] if len(answers) == 1 else reader.settle(answers, text)
    raise IllegalMove(
        reader.reason or f"You may {verb} only if you cannot {listed(offered, 'or')}."
    )


class _Reader:
    """Names may hold spaces and sets may vary in size, so it tries each way to split the words."""

    def __init__(self, table: Table, seat: int, wording: Words | None) -> None:
        self._table, self._seat, self._wording = table, seat, wording
        self._describer = Describer(table, seat)
        self._question = self._describer.question
        self._furthest = (-_MOST_READINGS, 0)
        self._tries = 0
        self._reason: str | Callable[[], str] = ""

    @property
    def reason(self) -> str:
        return self._reason if isinstance(self._reason, str) else self._reason()

    def settle(self, answers: list[Answer], typed: str) -> Answer:
        """Of several readings, the one that prints as the move was typed."""
        printed: dict[str, Answer] = {}
        for answer in answers:
            printed.setdefault(str(self._describer.ranked(answer)[1]), answer)
        for form in (str.strip, _words, spoken_form):
            alike = [answer for text, answer in printed.items() if form(text) == form(typed)]
            if len(alike) == 1 or len(printed) == 1:
                return (alike or answers)[0]
        meanings = listed((f'"{printable(text)}"' for text in sorted(printed)), "or")
        raise IllegalMove(f"That could mean {meanings}.")

    def _refuse(self, left: Typed, reason: str | Callable[[], str], weight: int = 0) -> None:
        """Keeps the reason of the reading that got furthest. A costly one is worded when needed."""
        if not self._reason or (-len(left), weight) > self._furthest:
            self._furthest, self._reason = (-len(left), weight), reason

    def readings(self, so_far: Answer, left: Typed) -> Iterator[Answer]:
        question = self._question
        sentence = question.objection(so_far)
        to_come = question.action(so_far).choices[len(so_far) - 1 :]
        if sentence is not None:
            self._refuse(left, printable(sentence), weight=2)
        elif to_come:
            choice, sizes = to_come[0], question.sizes(so_far)
            candidates = question.candidates(so_far)
            divided = choice.sizes and any(later.sizes for later in to_come[1:])
            for values, rest in self._members(choice, so_far, candidates, sizes, left):
                if divided and SET_DIVIDER in rest:
                    if rest[0] != SET_DIVIDER:
                        continue
                    rest = rest[1:]
                if (whole := question.as_listed(so_far, values)) is None:
                    self._refuse(rest, partial(self._not_listed, so_far))
                    continue
                yield from self.readings((*so_far, whole if choice.sizes else values[0]), rest)
        elif left:
            self._refuse(left, f"The move is complete before {quoted(left[0])}.")
        else:
            yield so_far

    def _vocabulary(
        self, choice: Choice, so_far: Answer, candidates: list[Value]
    ) -> tuple[dict[Value, str], dict[Typed, list[Value]]]:
        namer, names = self._describer.namer, self._describer.names(so_far)
        texts = {value: names[value].text for value in sorted(names, key=lambda v: names[v].rank)}
        meanings: dict[Typed, list[Value]] = {}
        for value in texts if choice.type.kind == "piece" else candidates:
            meanings.setdefault(_folded(_words(texts[value])), []).append(value)
        aliases: dict[Typed, list[Value]] = {}
        own: dict[Typed, list[Value]] = {}
        mine = f"{seat_name(self._seat)}."
        for value, text in texts.items():
            others = [value] if isinstance(value, str) else []
            if choice.type.kind == "piece":
                others = namer.aliases(value, names[value])
            if choice.type.kind in ("place", "piece"):
                short = _short_names(text) if choice.type.kind == "place" else []
                others = _site_names(self._table.layout, text, self._seat, [*short, *others])
            for alias in dict.fromkeys(map(str.casefold, others)):
                aliases.setdefault(_folded(_words(alias)), []).append(value)
                if alias.startswith(mine.casefold()):
                    own.setdefault(_words(alias[len(mine) :]), []).append(value)
            if choice.type.kind == "place" and text.startswith(mine):
                own[_folded(_words(text[len(mine) :]))] = [value]
        return texts, aliases | own | meanings

    def _members(
        self,
        choice: Choice,
        so_far: Answer,
        candidates: list[Value],
        sizes: tuple[int, int],
        words: Typed,
    ) -> Iterator[tuple[tuple[Value, ...], Typed]]:
        texts, meanings = self._vocabulary(choice, so_far, candidates)
        longest = max(map(len, meanings), default=1)
        least, most = sizes
        pending: list[tuple[tuple[Value, ...], Typed]] = [((), words)]
        while pending and self._tries < _MOST_READINGS:
            self._tries += 1
            taken, left = pending.pop()
            if len(taken) >= least:
                yield self._in_order(taken, so_far, choice, candidates), left
            if len(taken) >= most:
                continue
            if not left:
                if len(taken) < least:
                    self._refuse(left, partial(self._short, so_far, texts, least - len(taken)), 1)
                continue
            self._refuse(left, partial(self._not_a_choice, left, so_far, texts), 1)
            for length in range(1, min(longest, len(left)) + 1):
                meant = meanings.get(_folded(left[:length]), [])
                exact = [value for value in meant if _words(texts[value]) == left[:length]]
                meant = exact or meant
                free = [value for value in meant if taken.count(value) < meant.count(value)]
                distinct = list(dict.fromkeys(texts[value] for value in meant))
                if len(distinct) > 1 and exact:
                    # They differ only in commas, so the move as a whole must tell.
                    firsts = {texts[value]: value for value in reversed(free)}.values()
                    pending += [((*taken, value), left[length:]) for value in firsts]
                elif len(distinct) > 1:
                    said = quoted(" ".join(left[:length]))
                    self._refuse(left, f"{said} could mean {listed(distinct, 'or')}.", 2)
                elif free:
                    pending.append(((*taken, free[0]), left[length:]))
                elif meant:
                    self._refuse(left, f"{distinct[0]} is named too often.", 2)

    def _in_order(
        self, taken: tuple[Value, ...], so_far: Answer, choice: Choice, candidates: list[Value]
    ) -> tuple[Value, ...]:
        """As the list of legal moves has this set, in whatever order it was typed."""
        if len(taken) < 2:
            return taken
        if choice.type.kind != "piece":
            return tuple(sorted(taken, key=candidates.index))
        return tuple(sorted(taken, key=list(self._describer.names(so_far)).index))

    def _advice(self, so_far: Answer, texts: dict[Value, str]) -> str:
        """Names the choices, less those that lead to no legal move where that is cheap to tell."""
        offer, level = self._question.ask.offers[so_far[0]], len(so_far)
        usable: Container[Value] = texts
        if self._question.choice(so_far).sets:
            return self._example(so_far)
        if not any(choice.sizes for choice in offer.action.choices):
            refuel(self._table)
            with suppress(Fault):
                moves = self._question.answers_to(offer)
                usable = {move[level] for move in moves if move[:level] == so_far}
        options = dict.fromkeys(text for value, text in texts.items() if value in usable)
        return f"Choose {listed(options, 'or')}." if options else "There is nothing to choose."

    def _example(self, so_far: Answer) -> str:
        """A legal move that begins like this."""
        refuel(self._table)
        with suppress(Fault):
            answers = self._question.answers_to(self._question.ask.offers[so_far[0]])
            if fitting := [answer for answer in answers if answer[: len(so_far)] == so_far]:
                move = min(map(self._describer.ranked, fitting), key=itemgetter(0))[1]
                return f'You could play "{printable(str(move))}".'
        return "Choose something else before it."

    def _not_listed(self, so_far: Answer) -> str:
        return f"Those do not go together. {self._example(so_far)}"

    def _short(self, so_far: Answer, texts: dict[Value, str], missing: int) -> str:
        if dead_end := self._refuser(so_far).dead_end():
            return printable(dead_end)
        needed = f"{missing} more" if self._question.choice(so_far).sizes else "more"
        return f"The move needs {needed}. {self._advice(so_far, texts)}"

    def _not_a_choice(self, left: Typed, so_far: Answer, texts: dict[Value, str]) -> str:
        table, word = self._table, left[0]
        named = re.fullmatch(r"(.+)\[(\d{1,9})\]", word.casefold())
        if named and table.observer and self._question.ask.mode == "race":
            for place, slot in table.observer.changed:
                if (table.layout.places[place].id.casefold(), slot) == (named[1], int(named[2])):
                    return f"Too late: {printable(word)} has gone."
        refuser = self._refuser(so_far)
        return printable(
            refuser.dead_end() or f"{refuser.why_not(left)} {self._advice(so_far, texts)}"
        )

    def _refuser(self, so_far: Answer) -> Refuser:
        words = self._wording or Words(self._table.layout, self._seat)
        return Refuser(words, self._question, so_far, self._place_names)

    def _place_names(self, place: int) -> list[str]:
        text = self._table.layout.places[place].id
        return [text, *_site_names(self._table.layout, text, self._seat, _short_names(text))]


def _short_names(name: str) -> list[str]:
    """`3` for `path[3]`, and `hand` for `P1.hand`."""
    found = re.search(r"\[(-?\d+)\]$", name)
    return [name.rpartition(".")[2], *([found[1]] if found else [])]


def _site_names(layout: Layout, text: str, seat: int, usual: list[str]) -> list[str]:
    """What else may be typed for the site with this id. Only a board's owner may leave it out."""
    number = layout.site_numbers.get(text)
    if number is None or not (found := layout.site(number)):
        return usual
    site, owner = found[0], layout.places[number].owner
    has_names = layout.boards[layout.places[number].group].shape.has_names
    if owner is None and not site.aliases and not has_names:
        return usual
    stems = [text.removesuffix(site.name)]
    if owner in (None, seat):
        stems += [stems[0].removeprefix(f"{seat_name(seat)}."), ""]
    names = [stem + name for stem in stems for name in (site.name, *site.aliases)]
    return names + (_short_names(text)[1:] if owner == seat else [])


def pick_blindly(table: Table, seat: int, answer: Answer) -> Answer:
    """Replaces each unseen piece picked from a hand by a random one that looks the same."""
    if not table.box.has_secrets:
        return answer
    assert table.chance is not None
    question = Question(table, seat)
    choices = question.action(answer).choices
    swapped: dict[int, int] = {}
    picked = list(answer)
    for index, choice in enumerate(choices, 1):
        if choice.type.kind != "piece":
            continue
        members = answer[index] if choice.sizes else (answer[index],)
        for piece in members:
            place = table.where[piece]
            in_hand = table.layout.places[place].is_hand
            if in_hand and piece not in swapped and not sight.sees(table, seat, piece):
                alike = [
                    other
                    for other in question.candidates(tuple(picked[:index]))
                    if other not in swapped.values()
                    and table.where[other] == place
                    and sight.look(table, other) == sight.look(table, piece)
                    and not sight.sees(table, seat, other)
                ]
                swapped[piece] = alike[table.chance.below(len(alike))] if alike else piece
        members = tuple(swapped.get(piece, piece) for piece in members)
        picked[index] = members if choice.sizes else members[0]
    if swapped and question.is_legal(tuple(picked)):
        return tuple(picked)
    return answer

"""Explains a line that does not parse, knowing what newcomers bring from other languages."""

import re

from lark import UnexpectedInput, UnexpectedToken

from rulekit.language.syntax.keywords import STATEMENT_FORMS
from rulekit.language.syntax.logical_lines import Line
from rulekit.model.wording import did_you_mean, listed

Explanation = tuple[int, int, str, str]

_BORROWED_OPENINGS = {
    "elif": "Write `else if`.",
    "elseif": "Write `else if`.",
    "elsif": "Write `else if`.",
    "otherwise": "After an `if` block, write `else:`.",
    "while": "Write `repeat until` and the condition that ends the loop.",
    "foreach": "Write `for name in list:`.",
    "break": "Write `stop`.",
    "return": "A definition's last line is its value. To leave a step or an action, write `stop`.",
    "print": 'Write `say "text"`.',
    "wait": 'To hold the table while something is read, write `pause "text"`.',
    "var": "Write `let name = value`.",
    "call": "Write `do step(values)`.",
    "put": "Write `move pieces to place`.",
    "discard": "Write `move pieces to place`, or `ask player to discard` if it is an action.",
    "draw": "Write `deal 1 from deck to player.hand`, or `ask player to draw` if it is an action.",
    "swap": "To exchange what two places hold, write `rotate [a, b]`.",
    "win": "Name the winners under `end`. To stop at once, write `end game`.",
}
_BORROWED_SIGNS = [
    (r"===?", "Write a single `=` to compare."),
    (r"<>|=/=|≠|~=", "Write `!=`."),
    (r"=<|≤", "Write `<=`."),
    (r"=>|≥", "Write `>=`."),
    (r"\+=|\+\+", "Write `add 1 to variable`."),
    (r"-=", "Write `subtract 1 from variable`."),
    (r"&&?", "Write `and`."),
    (r"\|\|?", "Write `or`."),
    (r"!(?!=)", "Write `not`."),
    (r"%", "Write `mod` for the remainder."),
    (r"\*\*", "Write `^` for a power."),
    (r"//", "A comment starts with `#`, and `/` already rounds down."),
    (r"[×·]", "Write `*`."),
    (r"÷", "Write `/`."),
    (r"[−–—]", "That is a typographic dash. Write a plain `-`."),
    (r"[“”„‘’«»]", 'That is a curly quote. Write a straight one: ".'),
    (r"'s\b", "Write a dot, as in `player.hand`."),
    (r"'", 'Text stands in double quotes: "like this".'),
    (r";", "Each statement has a line of its own, with nothing at its end."),
    (r"(?<![.\d])\d+\.\d+", "Numbers are whole. Count in smaller units instead."),
    (r"(?<![,\d])\d{1,3}(?:,\d{3})+", "Write a number with digits only."),
    (r"…|\.\.\.", "A range has two dots: `1..6`."),
    (r"\bis not\b", "Write `!=`."),
    (
        r"\b(?:is|equals)\b",
        "Write `=`. For a yes/no attribute, write it after a dot: `hand.empty`.",
    ),
    (r"[{}]", "Blocks are indented, and lists stand in [square brackets]."),
]
_QUOTE_IN_BRACES = re.compile(r'[^"]*"(?:[^"\\{]|\\.|\{[^"{}]*+\})*+\{[^"{}]*+(?<!\\)"(?=.*\})')
_OPENERS = ("if", "else", "for", "repeat", "take")
_SIGNS = {"COLON": ":", "RPAR": ")", "RSQB": "]", "COMMA": ",", "EQUAL": "="}
_KEYWORDS = {"TO", "FROM", "THEN", "ELSE", "TIMES", "TURN", "TURNS", "GAME", "GOES", "ABLE", "IN"}


def explain(line: Line, error: UnexpectedInput, start: str) -> Explanation:
    """An offset into the line, a length, a message and advice."""
    statement = start == "statement"
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(line.text) if ended else error.pos_in_stream or 0
    opening = re.match(r"\w*", line.bare)
    first = opening[0] if opening else ""
    if statement and first not in STATEMENT_FORMS:
        return _not_a_statement(line, first)
    if statement and first in _OPENERS and (colon := re.match(r"[^:]*: *(?=\w)", line.bare)):
        inner, skipped = re.match(r"\w+", line.bare[colon.end() :]), colon.end()
        if inner and at >= skipped and inner[0] not in _OPENERS:
            first = inner[0]
            if first not in STATEMENT_FORMS:
                rest = Line(0, 0, line.text[skipped:], line.bare[skipped:])
                return skipped, *_not_a_statement(rest, first)[1:]
    if statement and (inner := _QUOTE_IN_BRACES.match(line.text)) and at >= inner.end() - 1:
        advice = 'Inside a text, write each quote as \\", or name the value first with `let`.'
        return inner.end() - 1, 1, "this quote ends the text, though its braces are open", advice
    for glued in re.finditer(r"(?<!\w)\d+[^\W\d]\w*", line.bare[: at + 20]):
        if glued.start() < at < glued.end():
            message = "a name that starts with a digit stands in quotes"
            return glued.start(), len(glued[0]), message, f'Write "{glued[0]}".'
    if start == "choice" and line.bare.startswith("let "):
        return 0, 3, "a choice cannot have `let` lines", "Give the value a name under `define`."
    if not statement and (
        first in _BORROWED_OPENINGS or first in STATEMENT_FORMS.keys() - {"if", "let"}
    ):
        advice = _BORROWED_OPENINGS.get(
            first, "Only `setup`, `turns`, steps and `do` hold statements."
        )
        if re.match(r"\w+ +[\w\"]", line.bare) and at <= len(first) + 1:
            return 0, len(first), f"a value belongs here, but `{first}` starts a statement", advice
    for pattern, advice in _BORROWED_SIGNS:
        for found in re.finditer(pattern, line.bare):
            if found.start() - 1 <= at <= found.end():
                message = f"`{found[0]}` is not part of the rule language"
                return found.start(), len(found[0]), message, advice
    if seat := re.search(r"\b(next|previous) player\b", line.bare):
        advice = "Write `left_of(player)`, or `last(others(player))` for the one on the right."
        return seat.start(), len(seat[0]), f"`{seat[0]}` is not part of the language", advice
    if filler := re.search(r"\b(the|each|all|every|an?) +$", line.bare[max(0, at - 12) : at]):
        advice = "Leave it out, as in `shuffle deck` or `for p in players:`."
        offset = at - len(filler[0])
        return offset, len(filler[1]), f"rules do without the word `{filler[1]}` here", advice
    if line.text[at : at + 1] == '"' and line.bare.count('"') % 2:
        return at, 1, "this text is never closed", 'End it with " on the same line.'
    accepted = set(error.accepts or ()) if isinstance(error, UnexpectedToken) else set()
    form = f"Write it as `{STATEMENT_FORMS[first]}`." if statement else ""
    if not statement and first == "if":
        form = "A value is chosen with `if condition then a else b`."
    if ended or (line.bare[at:] == ":" and accepted & {"RPAR", "RSQB"}):
        return _cut_short(line, accepted, statement and first in _OPENERS, form)
    if not statement and re.fullmatch(r"[A-Z][a-z]*(?: [\w']+){2,}[.!]?", line.bare):
        advice = "Under `require` the sentence comes first, and the condition after its colon."
        return 0, len(line.text), "a rule belongs here, but this looks like a sentence", advice
    if inner := re.search(r"(?:[-+*/=<>]|\b(?:and|or|not|where)) *(if) +$", line.bare[:at]):
        advice = "Write it as `(if condition then a else b)`."
        return inner.start(1), 2, "an `if` inside a longer rule needs brackets", advice
    word = re.match(r"\w+|\"[^\"]*\"|\S", line.text[at:])
    found_text = word[0] if word else ""
    if found_text in ("=", "<", ">") and "COMPARE" not in accepted and "AND" in accepted:
        form = "Compare two values at a time, and join comparisons with `and`."
    elif found_text == "," and statement and first in ("ask", "reset"):
        form = "Join actions with `or`." if first == "ask" else "Write a list: `reset [a, b]`."
    elif "FROM" in accepted and first == "ask":
        form = "Say what to choose from, as in `from player.hand` or `from [yes, no]`."
    elif found_text == "of":
        form = "`2 of …` stands only under `choose`. To take the top two, write `deal 2 from …`."
    elif found_text in _OPENERS and line.bare[:at].rstrip().endswith(":"):
        form = "A block inside a block starts on a line of its own, indented."
    elif found_text in (")", "]"):
        form = "Check that every bracket has its partner."
    elif found_text == "then" and statement and first in ("if", "else"):
        form = "A statement's `if` ends in a colon, and its lines follow indented."
    elif found_text.lower() != found_text and found_text.upper() in accepted:
        form = f"Keywords are written in lower case: `{found_text.lower()}`."
    elif not form and "NAME" not in accepted and found_text[:1].isalpha():
        form = 'A name of several words is written "in quotes", or with under_scores.'
    wanted = _wanted(accepted)
    message = (
        f"{wanted} belongs here, not `{found_text}`"
        if wanted
        else f"`{found_text}` makes no sense here"
    )
    return at, len(found_text), message, form


def _wanted(accepted: set[str]) -> str:
    if "NAME" in accepted:
        return "a value" if "NUMBER" in accepted else "a name"
    if accepted == {"TEXT"}:
        return '"text in quotes"'
    words = sorted(accepted & _KEYWORDS - ({"IN"} if "PLUS" in accepted else set()))
    signs = [sign for name, sign in _SIGNS.items() if name in accepted]
    if "PLUS" in accepted and "=" in signs:
        signs.remove("=")
    return listed((f"`{word.lower()}`" for word in words + signs), "or")


def _cut_short(line: Line, accepted: set[str], opens_block: bool, form: str) -> Explanation:
    last = len(line.text) - 1
    if opens_block and "COLON" in accepted:
        return last, 1, "this line needs a colon at its end", form
    unclosed = []
    for offset, letter in enumerate(line.bare):
        if letter in "([":
            unclosed.append(offset)
        elif letter in ")]" and unclosed:
            unclosed.pop()
    if unclosed:
        return unclosed[-1], 1, "this bracket is never closed", ""
    return max(last, 0), 1, f"the line ends where {_wanted(accepted) or 'more'} should follow", form


def _not_a_statement(line: Line, first: str) -> Explanation:
    length = len(first) or 1
    if first.lower() in _BORROWED_OPENINGS:
        advice = _BORROWED_OPENINGS[first.lower()]
    elif re.match(r"[\w.\[\]]+\s*(\+=|\+\+)", line.bare):
        advice = "Write `add 1 to variable`."
    elif re.match(r"[\w.\[\]]+\s*(-=|--)", line.bare):
        advice = "Write `subtract 1 from variable`."
    elif re.match(r"[\w.\[\]]+\s*:?=", line.bare):
        advice = "Write `set` before it to change a variable, or `let` to name a new value."
    else:
        advice = did_you_mean(first, STATEMENT_FORMS)
        if not advice and re.fullmatch(r"\w+(\(.*\))?", line.bare):
            advice = f"To run a step, write `do {first}`."
    advice = advice or "A statement starts with a word such as move, set, ask, if or for."
    return 0, length, f"no statement starts with `{line.text[:length]}`", advice

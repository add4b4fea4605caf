"""Asks the grammar what may follow a half-typed line, and finishes the line so that it parses."""

import re
from functools import cache

from lark import UnexpectedInput

from rulekit.language.syntax.grammar import grammar
from rulekit.language.syntax.logical_lines import logical_lines

END = "$END"
# Whatever brings a line nearest to its end comes first.
_CLOSERS = (")", "]", ":", "then", "else", "times", "to", "from", "NAME", "TEXT", "=", "in")
_STAND_INS = {"NAME": "none", "TEXT": '""'}
_MOST_CLOSERS = 40
_OPEN_TEXT = re.compile(r'(?:[^"]|"(?:[^"\\]|\\.)*+")*+"((?:[^"\\]|\\.)*+)', re.DOTALL)
_OPEN_BRACE = re.compile(r"(?<!\\)\{([^{}]*)$")


@cache
def _spellings() -> dict[str, str]:
    terminals = grammar().terminals
    fixed = {each.name: each.pattern.value for each in terminals if each.pattern.type == "str"}
    return fixed | {"_IN_A_RACE": "in a race"}


@cache
def keywords() -> frozenset[str]:
    return frozenset(w for text in _spellings().values() for w in text.split() if w.isalpha())


def may_follow(text: str, start: str) -> set[str]:
    """Keywords and signs as they are spelt, and NAME, NUMBER, TEXT or END."""
    try:
        parser = grammar().parse_interactive(text, start=start)
        parser.exhaust_lexer()
    except UnexpectedInput:
        return set()
    accepted = parser.accepts()  # type: ignore[no-untyped-call]
    return {_spellings().get(name, name) for name in accepted}


def _ending(text: str, start: str) -> str:
    added = ""
    for _ in range(_MOST_CLOSERS):
        following = may_follow(text + added, start)
        closer = next((closer for closer in _CLOSERS if closer in following), None)
        if END in following or closer is None:
            break
        added += f" {_STAND_INS.get(closer, closer)}"
    return added


class HalfLine:
    """A rule up to the word that is being typed, for which `probe` stands."""

    def __init__(self, rule: str, probe: str, start: str) -> None:
        self._rule = rule[: rule.index(probe) + len(probe)]
        lines = logical_lines(self._rule)
        self._line = lines[-1].text if lines else ""
        self._start = start
        self.is_comment = not self._line.endswith(probe)
        text = _OPEN_TEXT.fullmatch(self._line)
        self._braces = text and _OPEN_BRACE.search(text[1])
        self.in_quotes = bool(text) and not self._braces
        before, start = (self._braces[1], "choice") if self._braces else (self._line, start)
        is_free = self.is_comment or self.in_quotes
        self.following = set() if is_free else may_follow(before.removesuffix(probe), start)

    def finished(self) -> str:
        """What follows the cursor is left out: it cannot change what may be written there."""
        added = _ending(self._braces[1], "choice") + '}"' if self._braces else '"' * self.in_quotes
        added += _ending(self._line + added, self._start)
        needs_value = self._start == "value" and re.match(r"let\s+\w+\s*=", self._line)
        return self._rule + added + "\nnone" * bool(needs_value)

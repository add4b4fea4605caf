"""Splits a rule's text into logical lines: comments go, and a broken line is joined again."""

import re
from dataclasses import dataclass

from rulekit.language.syntax.keywords import STATEMENT_FORMS

_TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*+(?P<closed>")?|#[^\n]*')
_JOINING_WORDS = "and|or|where|otherwise|then|by|mod|in"
_OPEN_END = re.compile(rf"(?:[-+*/^=<>,]|\.\.|(?<![\w.])(?:{_JOINING_WORDS}|else|not|to))$")
_CARRIES_ON = re.compile(rf"[+*/^=<>.]|!=|(?:{_JOINING_WORDS}|to|until)\b")
# A line that starts with one of these may as well go on with the line above.
_AMBIGUOUS = ("if", "else", "stop", "rig", "pause")
_OPENING_WORDS = "|".join(word for word in STATEMENT_FORMS if word not in _AMBIGUOUS)
_STATEMENT = re.compile(
    rf"(?:{_OPENING_WORDS}) +(?!(?:{_JOINING_WORDS}|to)\b)[\w\"]|(?:if|else)\b.*:|pause +\""
)


@dataclass(slots=True)
class Line:
    """`text` starts at offset `start` of the rule. `bare` is the same with quoted text blanked."""

    start: int
    indent: int
    text: str
    bare: str
    tab: int | None = None


@dataclass(slots=True)
class _Unfinished:
    """The physical lines that have been joined so far."""

    first: re.Match[str]
    last: re.Match[str]
    open_brackets: int = 0
    open_thens: int = 0

    def extend(self, found: re.Match[str]) -> None:
        self.last, text = found, found[2]
        self.open_brackets += sum(map(text.count, "([")) - sum(map(text.count, ")]"))
        for word in re.findall(r"\b(?:then|else)\b", text):
            self.open_thens += 1 if word == "then" else -1

    def continues_with(self, found: re.Match[str]) -> bool:
        so_far, following = self.last[2], found[2]
        indented = len(found[1]) > len(self.first[1])
        if so_far.endswith(":") or (_STATEMENT.match(following) and not indented):
            return False
        if self.open_brackets > 0:
            return True
        if re.match(r"else\b", following):
            return self.open_thens > 0
        if following.startswith("-"):
            return indented or not self.first[2].startswith("let ")
        if _CARRIES_ON.match(following):
            return True
        return self.open_thens >= 0 and bool(_OPEN_END.search(so_far[-12:]))


def _blank(found: re.Match[str], keep_text: bool) -> str:
    if found[0].startswith("#"):
        return " " * len(found[0])
    return f'"{"_" * (len(found[0]) - 2)}"' if found["closed"] and not keep_text else found[0]


def logical_lines(rule: str) -> list[Line]:
    text = _TEXT_OR_COMMENT.sub(lambda found: _blank(found, True), rule)
    bare = _TEXT_OR_COMMENT.sub(lambda found: _blank(found, False), rule)
    joined: list[_Unfinished] = []
    for found in re.finditer(r"^([^\S\n]*+)(\S(?:[^\n]*\S)?)", bare, re.MULTILINE):
        if not joined or not joined[-1].continues_with(found):
            joined.append(_Unfinished(found, found))
        joined[-1].extend(found)
    lines = []
    for line in joined:
        start, end, margin = line.first.start(2), line.last.end(2), line.first[1]
        tab = line.first.start() + margin.index("\t") if "\t" in margin else None
        lines.append(Line(start, len(margin), text[start:end], bare[start:end], tab))
    return lines

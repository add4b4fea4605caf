"""Splits a rule's text into logical lines: comments go, and a broken line is joined again."""

import re
from dataclasses import dataclass

_TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|#[^\n]*')
_JOINING_WORDS = "and|or|where|otherwise|then|by|mod|in"
_OPEN_END = re.compile(rf"(?:[-+*/^=<>,]|\.\.|(?<![\w.])(?:{_JOINING_WORDS}|else|not|to))$")
_CARRIES_ON = re.compile(rf"[+*/^=<>.]|!=|(?:{_JOINING_WORDS}|to|until)\b")
_STATEMENT = re.compile(
    r"(?:let|set|add|subtract|do|ask|for|repeat|take|move|deal|shuffle|roll|say|play|expect)"
    r" +[\w\"]"
)


@dataclass(slots=True)
class Line:
    """`text` starts at offset `start` of the rule. `bare` is the same with quoted text blanked."""

    start: int
    indent: int
    text: str
    bare: str
    tab: int | None = None


def _blank(found: re.Match[str], keep_text: bool) -> str:
    if found[0].startswith("#"):
        return " " * len(found[0])
    return found[0] if keep_text else f'"{"_" * (len(found[0]) - 2)}"'


def logical_lines(rule: str) -> list[Line]:
    text = _TEXT_OR_COMMENT.sub(lambda found: _blank(found, True), rule)
    bare = _TEXT_OR_COMMENT.sub(lambda found: _blank(found, False), rule)
    lines: list[Line] = []
    for found in re.finditer(r"^([^\S\n]*)(\S(?:[^\n]*\S)?)", bare, re.MULTILINE):
        start, end = found.span(2)
        if lines and _continues(lines[-1], found[2], len(found[1])):
            start = lines[-1].start
            lines[-1].text, lines[-1].bare = text[start:end], bare[start:end]
            continue
        tab = found.start() + found[1].index("\t") if "\t" in found[1] else None
        lines.append(Line(start, len(found[1]), text[start:end], found[2], tab))
    return lines


def _continues(line: Line, following: str, indent: int) -> bool:
    so_far = line.bare
    if so_far.endswith(":") or (_STATEMENT.match(following) and not _CARRIES_ON.match(following)):
        return False
    if sum(map(so_far.count, "([")) > sum(map(so_far.count, ")]")):
        return True
    if re.match(r"else\b", following):
        return len(re.findall(r"\bthen\b", so_far)) > len(re.findall(r"\belse\b", so_far))
    if following.startswith("-"):
        return indent > line.indent or not so_far.startswith("let ")
    return bool(
        _CARRIES_ON.match(following) or (so_far != "else" and _OPEN_END.search(so_far[-12:]))
    )

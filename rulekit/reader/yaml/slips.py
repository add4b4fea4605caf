"""Explains, in a designer's words, why YAML could not parse a file or split it wrongly."""

import re

import yaml

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Source, Span
from rulekit.reader.budget import Reading, shown
from rulekit.reader.encodings import span_of
from rulekit.reader.nodes import Entry, Node, Scalar
from rulekit.reader.yaml.locators import Blank, WrittenScalar

TOO_DEEP = f"this is nested more than {limits.YAML_DEPTH} levels deep"
USE_BAR = "Write | after the key, and put the rule on the next line, indented."
USE_QUOTES = "If it is meant as text, put it in straight quotes."
_BAR_OR_QUOTES = f"{USE_BAR}\nIf it is not a rule but text, put all of it in straight quotes."
_UNBRACE = "Give each key its own line, without the { }. A rule may then follow a |, indented."

_KEY_AND_VALUE = re.compile(
    r"""(?P<lead>[ ]*(?:-[ ]+)*)
        (?:(?:"[^"]*"|'[^']*'|[^\s#\[{"'](?:(?!:\s).)*):(?:\s+|$))?
        (?P<value>.*)""",
    re.VERBOSE,
)
_ODD_SPACE = re.compile(r"^ *+(?:\w[\w ()]*+:)?[\xa0\u2000-\u200b\u202f]", re.MULTILINE)
_COMMENTED_KEY = re.compile(r"^ +(#): *\{", re.MULTILINE)
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'""")
_LONGEST_EXAMINED = 2_000

# A mistake, and the value to mask if reading can go on without it.
Finding = tuple[Diagnostic, Span | None]


def check_indentation(source: Source, reading: Reading) -> None:
    """Finds what YAML would accept, but not as it was meant."""
    if found := _ODD_SPACE.search(source.text):
        message = "this is a special kind of space, which does not count as a space here"
        help = "It may have come from a web page. Replace all of them with ordinary spaces."
        reading.stop(Diagnostic("bad-character", message, span_of(source, found.end() - 1), help))
    if found := _COMMENTED_KEY.search(source.text):
        message = "# starts a comment, so this line is left out"
        help = 'To use it as a key, write "#" in quotes.'
        reading.warn("yaml-trap", span_of(source, found.start(1)), message, help)


def mask(text: str, start: int) -> str:
    """Blanks out a value and the lines indented under it, and moves no other character."""
    line_start = text.rfind("\n", 0, start) + 1
    indent = start - line_start - len(text[line_start:start].lstrip(" -"))
    pattern = re.compile(rf"[^\n]*(?:\n+ {{{indent + 1}}}[^\n]*)*")
    found = pattern.match(text, start)
    end = found.end() if found else start + 1
    return text[:start] + "~" + re.sub("[^\n]", " ", text[start + 1 : end]) + text[end:]


def split_by_comma(previous: Entry | None, key: Scalar, value: Node) -> bool:
    """Whether a key inside { } is really a part of something that held a comma."""
    if not isinstance(value, Blank) or not isinstance(key, WrittenScalar) or not key.locate:
        return False
    if key.locate.rest_of_line.lstrip().startswith(":") or re.match(r"\w+:", key.text):
        return False
    follows_text = previous and isinstance(previous.value, Scalar) and not previous.value.quoted
    return bool(follows_text) or "(" in key.text


def comma_trap(key: Scalar) -> Diagnostic:
    message = f"inside {{ }} a comma ends a value, so {shown(key.text)} is cut off from the rest"
    help = f"{_UNBRACE}\nA list needs [ ] around it, and a key needs a colon and a value."
    return Diagnostic("yaml-trap", message, key.span, help)


def explain(parsed: Source, source: Source, error: yaml.MarkedYAMLError) -> Finding:
    """`parsed` is `source` with earlier mistakes masked."""
    mark = error.problem_mark or error.context_mark
    at = Span(source, mark.line + 1, mark.column + 1) if mark else Span(source)
    opened = error.context_mark
    since = Span(source, opened.line + 1, opened.column + 1) if opened else at
    problem, context = error.problem or "", error.context or ""
    line = parsed.line(at.line)

    if re.match("<{7}|={7}|>{7}", parsed.line(since.line)):
        message = "this line was left by a merge that is not finished"
        return _syntax(since, message, "Keep one of the two versions, and delete the markers.")
    if "nesting depth" in problem:
        # Some builds of libyaml look ahead to a limit of their own before ours is met.
        return Diagnostic("too-large", TOO_DEEP, at), None
    if line.startswith("```"):
        return _syntax(at, "this line of ``` is not a part of the game", "Delete it.")
    if "\t" in line[: len(line) - len(line.lstrip())] or line[at.column - 1 : at.column] == "\t":
        tab = Span(source, at.line, line.index("\t") + 1)
        help = "Use spaces instead, two for each level."
        return Diagnostic("tab", "this line is indented with a tab", tab, help), None
    if "escape" in problem or "hexdecimal" in problem:
        help = "Use single quotes around this text, or write the backslash twice."
        return _trap(at, "inside double quotes a backslash has a special meaning", help, None)
    if "quoted scalar" in context:
        return _syntax(since, "this quote is never closed", "Add the same quote at the end.")
    if "simple key" in context:
        return _missing_colon(parsed, since)
    if "flow" in context:
        return _in_brackets(parsed, since, at)
    return _in_value(parsed, at, problem) or _misplaced(parsed, at, problem)


def _syntax(span: Span, message: str, help: str) -> Finding:
    return Diagnostic("yaml-syntax", message, span, help), None


def _trap(span: Span, message: str, help: str, value: Span | None) -> Finding:
    return Diagnostic("yaml-trap", message, span, help), value


def _value_on(parsed: Source, at: Span) -> tuple[str, Span, bool]:
    """What follows the key on a line, its place, and whether there is a key."""
    found = _KEY_AND_VALUE.match(parsed.line(at.line)[:_LONGEST_EXAMINED])
    assert found is not None  # Every part of the pattern may be empty.
    value = found["value"].rstrip()
    span = Span(at.source, at.line, found.start("value") + 1, max(1, len(value)))
    return value, span, found.start("value") > found.end("lead")


def _missing_colon(parsed: Source, at: Span) -> Finding:
    line = parsed.line(at.line)
    if tight := re.match(r"\s*+[\w ()]+:(?=\S)", line):
        colon = Span(at.source, at.line, tight.end())
        return _syntax(colon, "a space is missing after this colon", "Write key: value.")
    whole = Span(at.source, at.line, at.column, max(1, len(line.rstrip()) - at.column + 1))
    help = "Write key: value. If the line belongs to the rule above, indent it as far as that rule."
    return _syntax(whole, "this line needs a colon after its key", help)


def _in_brackets(parsed: Source, since: Span, at: Span) -> Finding:
    value, place, _ = _value_on(parsed, since)
    bare = _QUOTED.sub("", value)
    masked = place if value[:1] in ("[", "{") else None
    balanced = bare.count("[") + bare.count("{") == bare.count("]") + bare.count("}")
    if balanced and " #" in bare and at.line != since.line:
        cut = Span(at.source, since.line, parsed.line(since.line).rfind(" #") + 2)
        return _trap(cut, "# starts a comment, so the bracket is not closed", USE_QUOTES, masked)
    if at.line != since.line and not balanced:
        help = "Close it, and check that there is a comma between each two items."
        return _syntax(since, "this bracket is not closed where it should be", help)
    if value.startswith("["):
        help = f"Check the commas and brackets. If this is a rule: {USE_BAR}"
        return _trap(at, "this cannot stand inside a [ ] list", help, masked)
    help = f"Check that a comma stands before each key.\n{_UNBRACE}"
    return _trap(at, "this cannot stand inside { }", help, masked)


def _in_value(parsed: Source, at: Span, problem: str) -> Finding | None:
    value, place, has_key = _value_on(parsed, at)
    if not value or at.column < place.column:
        return None
    first = value[0]
    if not has_key and at.column == place.column and first not in "@`%":
        return None
    masked = place if has_key else None
    if first in "|>":
        message = f"nothing may follow {first} on its line"
        return _trap(place, message, f"Start the text on the next line.\n{USE_QUOTES}", masked)
    if first in "\"'":
        message = "this starts with a quote, so it has to end at the matching quote"
        return _trap(place, message, USE_BAR, masked)
    if first in "[{":
        message = f"this starts with {first}, so it has to end at the matching bracket"
        return _trap(place, message, _BAR_OR_QUOTES, masked)
    if first in "*&!%@`,]}" or value[:2].strip() in ("-", "?"):
        return _trap(place, f'a value cannot start with "{first}"', _BAR_OR_QUOTES, masked)
    if has_key and "mapping values" in problem:
        message = "a second colon on this line would start another key"
        help = _BAR_OR_QUOTES
        if first in "“”„‘’«":
            help = f'Curly quotes do not count as quotes. Use straight ones: "…".\n{USE_BAR}'
        return _trap(at, message, help, masked)
    return None


def _misplaced(parsed: Source, at: Span, problem: str) -> Finding:
    """The line is sound by itself, so the cause is its indentation or a line above."""
    line = parsed.line(at.line)
    indent = len(line) - len(line.lstrip())
    here = Span(at.source, at.line, indent + 1, max(1, len(line.strip())))
    earlier = (n for n in range(at.line - 1, 0, -1) if parsed.line(n).strip()[:1] not in ("", "#"))
    above = Span(at.source, next(earlier, at.line))
    value, place, has_key = _value_on(parsed, above)
    if "mapping values" in problem and value and above.line < at.line:
        if has_key:
            message = "this line is indented under a key that already has its value"
            help = f"Line it up with the keys beside it. If both lines are one rule: {USE_BAR}"
            return _syntax(here, message, help)
        if not line.rstrip().endswith(":") or place.column <= indent:
            return _missing_colon(parsed, place)
        help = "A rule of several lines needs | after its key. A key needs a colon after it."
        return _trap(at, "this colon starts a key in the middle of a value", help, None)
    help = (
        "Lines that belong together must start in the same column.\n"
        "A rule of several lines needs | after its key."
    )
    return _syntax(here, "this line does not fit with the lines above it", help)

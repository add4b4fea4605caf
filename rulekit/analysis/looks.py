"""Finds the pictures, fonts and colours that a game names in vain, and faults in its rules.md."""

from collections import defaultdict
from collections.abc import Iterator

from rulekit.api import Game, rulebook_of
from rulekit.model.diagnostics import Diagnostic, Severity
from rulekit.model.source import Span
from rulekit.model.wording import did_you_mean, listed
from rulekit.presentation.colours import COMMON, colour_named
from rulekit.presentation.folder import Folder, Unusable
from rulekit.presentation.look import look_of
from rulekit.presentation.pictures import built_in, is_file
from rulekit.presentation.rules_text import RulesText
from rulekit.reader import Scalar
from rulekit.reader.budget import shown

_MOST_TOLD = 12


def look_faults(game: Game, players: int) -> Iterator[Diagnostic]:
    """None of them is an error, since a game can be played without its pictures."""
    folder, look = Folder.of(game), rulebook_of(game).rules.mapping("look")
    rules = RulesText(game, folder)
    yield from rules.report.diagnostics
    symbols = {entry.value for entry in look.mapping("symbols")}
    # A symbol and a rules.md could always be anything, so these must not fail a strict check.
    named: list[tuple[str, Span, Severity]] = [
        (name, text.span, "advice" if text in symbols else "warning")
        for text, name in look_of(game, players).pictures_named()
    ]
    named += [(name, span, "advice") for name, span in rules.pictures.items()]
    yield from _picture_faults(named, folder)
    for font in (item for item in look.items("font") if isinstance(item, Scalar)):
        try:
            folder.font(font.text)
        except Unusable as error:
            message = f"the font {shown(font.text)} {error}"
            yield Diagnostic(error.code, message, font.span, "", "warning")
    for colour in (entry.value for entry in look.mapping("colours")):
        if isinstance(colour, Scalar) and not colour_named(colour.text):
            message = f"there is no colour called {shown(colour.text)}, so this changes nothing"
            advice = did_you_mean(colour.text, COMMON) or 'Give a CSS name, or "#rrggbb".'
            yield Diagnostic("no-effect", message, colour.span, advice, "advice")


def _picture_faults(
    named: list[tuple[str, Span, Severity]], folder: Folder
) -> Iterator[Diagnostic]:
    found = dict(folder.gather(sorted(name for name, _, _ in named)))
    faults: dict[tuple[Span, Severity, str], dict[str, str]] = defaultdict(dict)
    for name, span, severity in named:
        if isinstance(picture := found.get(name), Unusable):
            faults[span, severity, picture.code][name] = str(picture)
        elif picture and picture.disarmed:
            why = "has a script or refers to something outside itself, which is left out"
            faults[span, "advice", "no-effect"][name] = why
    for (span, severity, code), whys in faults.items():
        (first, why), *others = whys.items()
        lines = [_advice(first, folder) if code == "missing-file" else ""]
        if alike := [shown(name) for name, own in others if own == why]:
            lines.append(f"The same goes for {listed(alike)}.")
        lines += [f"{shown(name)} {own}." for name, own in others if own != why][:_MOST_TOLD]
        message = f"the picture {shown(first)} {why}"
        yield Diagnostic(code, message, span, "\n".join(filter(None, lines)), severity)


def _advice(name: str, folder: Folder) -> str:
    return did_you_mean(name, folder.names_beside(name) if is_file(name) else built_in())

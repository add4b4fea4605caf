"""Checks that each gap in `look.faces` names something that its piece or site has."""

from collections.abc import Iterator

from rulekit.language.box.faces import GAP, FaceEntry, face_entries, site_meant
from rulekit.language.checker.scope import Names
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.wording import choices_help, did_you_mean
from rulekit.reader import Scalar


def idle_faces(names: Names) -> Iterator[tuple[tuple[str, str], Diagnostic]]:
    """Those for something that this game lacks, though another variant of it may not."""
    layout = names.layout
    options = {name: value for name, (_, value) in names.options.items()}
    for entry in face_entries(names.game):
        board, key = layout.boards.get(entry.name), ("look", f"face {entry.key.text}")
        if board is None and entry.name not in layout.piece_types:
            why = f'no piece type or board is called "{entry.name}"'
            advice = did_you_mean(entry.name, [*layout.piece_types, *layout.boards])
        elif entry.site and board is None:
            why = f"{entry.name} is no board"
            advice = 'All pieces of a type have one face. Fill it from attributes, as in "{art}".'
        elif entry.site and board and site_meant(entry.site, board, options) is None:
            why = f'{entry.name} has no site called "{entry.site}"'
            advice = "Give a site's name or number, or an option that holds one."
        else:
            names.used.update([key, *[("options", entry.site)] * (entry.site in options)])
            continue
        message = f"{why}, so this changes nothing"
        yield key, Diagnostic("unused", message, entry.key.span, advice, "warning")


def check_faces(names: Names) -> None:
    for entry in face_entries(names.game):
        if len(entry.pictures or ()) > limits.PICTURES_ON_A_FACE:
            message = f"a face has at most {limits.PICTURES_ON_A_FACE} pictures"
            names.report.error("too-large", entry.key.span, message)
        printed, changing = entry.names(names.layout)
        for template in entry.templates if printed else ():
            _check_gaps(template, entry, printed, changing, names)


def _check_gaps(
    template: Scalar, entry: FaceEntry, printed: list[str], changing: list[str], names: Names
) -> None:
    error, sheets = names.report.error, names.box.sheets
    if len(template.text) > limits.FACE_LETTERS:
        message = f"a text on a face has at most {limits.FACE_LETTERS:,} characters"
        error("too-large", template.span, message)
        return
    is_file = template in (entry.pictures or ()) and "." in template.text
    for gap in GAP.finditer(template.text):
        name, span = gap[1], template.span_at(gap.start(), len(gap[0]))
        if name in printed:
            names.used.add(("attributes", name))
        elif name in changing and is_file:
            message = f"a picture's file cannot go by {name}, which changes in play"
            error(
                "bad-value", span, message, "All files are loaded at the start. Use an attribute."
            )
        elif name in changing or template.span.source is not names.game.span.source:
            continue  # An overlay may take away an attribute that its base's face shows.
        elif not name.isidentifier():
            message = "a gap in a face holds one attribute's name, and no rule"
            last = name.rpartition(".")[2]
            advice = f"Write {{{last}}}." if last in printed + changing else ""
            error("bad-value", span, message, advice or choices_help("attribute", name, printed))
        elif not sheets.report_doubts(name, span, names.report):
            advice = f"{choices_help('attribute', name, printed + changing)}\n"
            message = f'{entry.name} has no attribute called "{name}"'
            error(
                "unknown-attribute", span, message, (advice + sheets.help_for_unknown(name)).strip()
            )
    bare = GAP.sub(lambda gap: " " * len(gap[0]), template.text)
    if "{" in bare:
        span = template.span_at(bare.index("{"), 1)
        names.report.warn("no-effect", span, "this { is never closed, so it is drawn as it stands")

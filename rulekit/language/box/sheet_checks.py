"""What can be said about a game's sheets once it is known which columns the rules read."""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import pairwise

from rulekit.language.box.inventory import Box
from rulekit.language.box.pieces import PiecePlan
from rulekit.model.diagnostics import Diagnostic, Report, Severity
from rulekit.model.source import CellSpan, Span
from rulekit.model.wording import listed
from rulekit.reader import Table
from rulekit.reader.sheets.cells import is_placeholder, number_in
from rulekit.reader.sheets.columns import columns_line, proposed_name
from rulekit.reader.sheets.row_messages import rows_line
from rulekit.reader.sheets.sheet import Column
from rulekit.reader.yaml.emitter import yaml_text

Used = Container[tuple[str, str]]
_LEADING_NUMBER = re.compile(r"[$€£ ]*(-?\d{1,15}(?:[.,]\d{1,15})?)")


def check_sheets(plans: list[PiecePlan], box: Box, used: Used, report: Report) -> None:
    # What `rows` calls each row that may be no piece, by where its cells are.
    doubtful: dict[Span, str] = {}
    for plan in plans:
        if isinstance(table := plan.spec.get("table"), Table):
            for row, called, _, _ in table.verdicts:
                doubtful |= {cell.span: called for cell in row.cells.values()}
            for column in table.columns:
                _check_column(plan, column, used, report)
            if not _advise_of_names(plan, table, report):
                _advise_of_like_labels(plan, box, report)
    for name in box.layout.attributes:
        if ("ordered", name) in used and name not in box.held:
            _check_order(name, box, doubtful, report)
    for name, (span, near) in box.new_attributes.items():
        if ("attributes", name) not in used:
            message = f'only `rows` gives pieces "{name}", and no rule reads it'
            advice = f"{near} If it is meant, add: holds: {{{name}: text}}".strip()
            severity: Severity = "error" if near else "advice"
            report.add(Diagnostic("unknown-attribute", message, span, advice, severity))


def _check_column(plan: PiecePlan, column: Column, used: Used, report: Report) -> None:
    heading = f'"{column.heading}"'
    if column.name and ("attributes", column.name) in used:
        report.extend(column.doubts)
    elif column.may_be_copies:
        message = f"each row makes one piece, but {heading} may be meant as the number of copies"
        other = columns_line(column, column.name or proposed_name(column.heading))
        advice = f"If so, add: {columns_line(column, 'count')}\nIf not, add: {other}"
        report.advise("unsure-copies", column.span, message, advice)
    built_in = column.heading.lower()
    is_read = ("attributes", built_in) in used or built_in in plan.label.attributes
    if is_read and built_in in ("type", "place", "owner") and not column.settled:
        message = f"in rules and labels, {built_in} is the piece's own and not this column"
        advice = (
            f"To read the column, add: {columns_line(column, proposed_name(built_in))}\n"
            f"To leave it out, add: {columns_line(column, 'none')}"
        )
        report.advise("unsure-column", column.span, message, advice)


def _advise_of_names(plan: PiecePlan, table: Table, report: Report) -> bool:
    """Pieces that go by all their attributes, though one column would name them."""
    naming, shown = table.naming, plan.label.attributes
    if naming is None or naming.settled or plan.spec.get("label") or shown == (naming.name,):
        return False
    if {"name", "label"} & set(shown):
        return False
    message = f'pieces are labelled with all their attributes, but "{naming.heading}" may name them'
    other = columns_line(naming, naming.name or proposed_name(naming.heading))
    advice = f"If so, add: {columns_line(naming, 'name')}\nIf not, add: {other}"
    report.advise("unsure-label", naming.span, message, advice)
    return True


def _advise_of_like_labels(plan: PiecePlan, box: Box, report: Report) -> None:
    """Only the first pair is pointed out, since one change of the label mends them all."""
    first: dict[str, tuple[dict[str, object], Span]] = {}
    for front in (front for front in plan.fronts if front.final_copies and front.spans):
        values = {k: v for k, v in front.final_values.items() if v is not None and v is not False}
        values = {k: v for k, v in values.items() if v != ()}
        values |= {name: rule.text.strip() for name, rule in front.rules.items() if rule}
        label, span = plan.label.of(values, plan.name), next(iter(front.spans.values()))
        other, place = first.setdefault(label.casefold(), (values, span))
        if differing := [name for name in other | values if other.get(name) != values.get(name)]:
            message = f'two pieces that differ in {listed(differing)} are both labelled "{label}"'
            telling = " ".join(f"{{{name}}}" for name in dict.fromkeys(plan.label.attributes[:1]))
            telling += f" {differing[0]} {{{differing[0]}}}"
            advice = (
                f'Rename one, or tell them apart with a line such as: label: "{telling.strip()}"'
            )
            report.advise("unsure-label", span, message, advice, [(place, "the other one is here")])
            return


def _check_order(name: str, box: Box, doubtful: dict[Span, str], report: Report) -> None:
    """Names are ordered as first listed, which may surprise where most of them are numbers."""
    seen = {str(value): span for (_, value), span in box.values[name].items()}
    if box.layout.attributes[name].kind != "name" or name in box.enumerated:
        return
    leading = {text: found[1] for text in seen if (found := _LEADING_NUMBER.match(text))}
    strays = [text for text in seen if not re.fullmatch(r"-?\d+", text)]
    if not leading or not strays:
        return
    whole = [text for text in seen if text not in strays]
    numbers = [number_in(leading[text]) or 0 for text in (whole if whole[1:] else leading)]
    disordered = any(earlier > later for earlier, later in pairwise(numbers))
    placeholders = [text for text in strays if is_placeholder(text)]
    if not (disordered or (placeholders and whole)):
        return
    stray = (placeholders or strays)[0]
    span = seen[stray]
    where = f"the cell {span.cell} holds" if isinstance(span, CellSpan) else "this is"
    message = f'{where} "{stray}", so {name} is ordered as listed: {listed(seen)}'
    is_numeric = whole or number_in(stray) is not None
    wrong = (
        isinstance(span, CellSpan)
        and disordered
        and is_numeric
        and (placeholders or not strays[1:])
    )
    lines = []
    if span in doubtful:
        lines.append(f"If its row is no piece, add: {rows_line(doubtful[span], 'count: 0')}")
    if isinstance(span, CellSpan) and whole:
        lines.append(f"If it means none, add: blank: [{', '.join(map(yaml_text, strays[:8]))}]")
    if not _is_needed_as_numbers(name, box, report):
        lines.append(f"If that order is meant, add: holds: {{{name}: word}}")
    found_here = Diagnostic("mixed-column", message, span, "\n".join(lines))
    report.add(found_here if wrong else replace(found_here, severity="advice"))


def _is_needed_as_numbers(name: str, box: Box, report: Report) -> bool:
    """A rule that fails for want of numbers points at the word that made names of them."""
    errors = (found for found in report.diagnostics if found.severity == "error")
    return any(span == box.mixed.get(name) for found in errors for span, _ in found.notes)

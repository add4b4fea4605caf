"""Lays one conformed mapping over another."""

from itertools import islice

from rulekit.model.diagnostics import Report
from rulekit.model.wording import did_you_mean, listed
from rulekit.reader.budget import shown
from rulekit.reader.nodes import Entry, Invalid, Mapping, Null, Scalar

_MOST_COMPARED = 200


def merge(base: Mapping, overlay: Mapping, report: Report | None, in_rows: bool = False) -> Mapping:
    """Mappings merge by key, `null` removes, and anything else replaces.

    Without a report both sides are overlays, so a `null` is kept instead of acted on.
    """
    entries = dict(base.entries)
    for name, entry in overlay.entries.items():
        old, value = entries.get(name), entry.value
        if isinstance(value, Null) and report is not None:
            if entries.pop(name, None) is None:
                nothing_to_remove(name, entry.key, base, report, in_rows)
        elif not isinstance(value, Mapping):
            entries[name] = Entry(_key(old, entry), value)
        elif old is None or not isinstance(old.value, Invalid):
            under = old.value if old and isinstance(old.value, Mapping) else Mapping(value.span)
            merged = merge(under, value, report, in_rows or name == "rows")
            entries[name] = Entry(_key(old, entry), merged)
    return Mapping(base.span, entries)


def without(mapping: Mapping, *keys: str) -> Mapping:
    return Mapping(mapping.span, {k: e for k, e in mapping.entries.items() if k not in keys})


def nothing_to_remove(
    name: str, key: Scalar, base: Mapping, report: Report, in_rows: bool = False
) -> None:
    known = list(islice(base.entries, _MOST_COMPARED))
    help = f"Here the game has {listed(known) or 'nothing'}. {did_you_mean(name, known)}"
    if in_rows:
        help = 'To empty a cell write "", and to take a piece out write {count: 0}.'
    message = f"there is no {shown(name)} to remove"
    report.error("nothing-to-remove", key.span, message, help.strip())


def _key(old: Entry | None, new: Entry) -> Scalar:
    """The key that declares the parameters, or else the one that stands by the newest value."""
    if old is None or "(" in new.key.text:
        return new.key
    return old.key if "(" in old.key.text or isinstance(new.value, Mapping) else new.key

"""Writes the manual's page on the library from its own table: python tests/docs/library_page.py"""

from pathlib import Path

from rulekit.language.checker.calls import FORMS, KEYED_FORMS
from rulekit.runtime.library import SHELVES

PAGE = Path(__file__).parents[2] / "docs/reference/library.md"
OPENING = """\
# The library

These are the functions that any [rule](language.md#values) can call. A game can add its own under
`define`, or through a [plugin](../programming/plugins.md). Either hides its namesake here.

Where a function shows `by key`, the key is worked out for each element, as in
`best(players by count(hand))`. Without `by`, each element is its own key. A place stands for its
pieces wherever a list is due, and a board for its cells.

This page is generated from the library's table by `python tests/docs/library_page.py`.
"""


def in_words(kind):
    words = str(kind).removeprefix("an ").removeprefix("a ").replace("yes/no value", "yes/no")
    return words + " or none" * kind.optional


def function_row(function):
    takes = ", ".join(in_words(kind) for _, kind in function.parameters)
    gives = in_words(function.returns)
    if function.keyed == "gives keys":
        gives = gives.replace("value", "key").replace("list", "list of keys")
    return f"`{function.usage}`", takes, gives, function.help


def table(topic, *rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    lines.insert(1, "|" + "---|" * len(rows[0]))
    return f"\n## {topic}\n\n" + "\n".join(lines) + "\n"


def page():
    heading = ("Function", "Takes", "Gives", "Means")
    shelves = [table(s.topic, heading, *map(function_row, s.functions)) for s in SHELVES]
    forms = [
        (f"`{name}({', '.join(takes)}{' by key' * (name in KEYED_FORMS)})`", help)
        for name, (takes, help) in FORMS.items()
    ]
    return (
        OPENING
        + "".join(shelves)
        + table("Rules, teams and connections", ("Function", "Means"), *forms)
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

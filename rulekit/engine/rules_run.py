"""Finds out which of the rules that pieces carry have been run on a table."""

from itertools import compress, product

from rulekit.runtime.table import Table


def watch_rules(table: Table) -> None:
    table.ran = [False] * (len(table.program.carried) * table.box.pieces)


def rules_run(table: Table) -> set[tuple[str, str]]:
    """Each rule's name, with the label of the piece."""
    return set(compress(product(table.program.carried, table.layout.labels), table.ran))

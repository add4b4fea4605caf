"""A table that could be read in two ways is refused, with its cause."""

import pytest

import rulekit

GAME = """\
rulekit: 1
name: Cards
players: 2
zones: {deck: {}}
pieces: {card: {table: cards.csv, start: deck}}
turns: shuffle deck
"""


@pytest.mark.parametrize(
    ("table", "code", "line"),
    [
        (b"name,cost\nbear,3\nelf,2\n\n,5\n", "bad-table", 5),
        ("name,cost\rBär,3\relf,2\r".encode("mac_roman"), "bad-encoding", 2),
    ],
    ids=["a row of totals", "Macintosh"],
)
def test_it_is_refused_at_its_line(tmp_path, table, code, line):
    (tmp_path / "game.yaml").write_text(GAME)
    (tmp_path / "cards.csv").write_bytes(table)
    with pytest.raises(rulekit.RuleError) as refusal:
        rulekit.load(tmp_path)
    assert [(found.code, found.line) for found in refusal.value.diagnostics] == [(code, line)]

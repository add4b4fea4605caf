"""The grammar, and the reference that describes it."""

import logging
import re
from pathlib import Path

import pytest
from lark import Lark, logger

from rulekit.language.syntax.grammar import STARTS, grammar, grammar_text


@pytest.fixture
def conflicts_in(caplog):
    """Lark settles a conflict by itself, and tells only its log."""

    def build(source):
        with caplog.at_level(logging.DEBUG, logger.name):
            Lark(source, parser="lalr", start=STARTS, debug=True)
        return [
            record.getMessage() for record in caplog.records if "onflict" in record.getMessage()
        ]

    return build


def test_the_grammar_has_no_conflict(conflicts_in):
    assert conflicts_in(grammar_text()) == []


def test_a_conflict_would_be_noticed(conflicts_in):
    assert conflicts_in(grammar_text().replace("sum adding product", "sum adding sum"))


def test_the_reference_shows_every_keyword():
    reference = (Path(__file__).parents[2] / "docs/reference/language.md").read_text(
        encoding="utf-8"
    )
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", reference))))
    keywords = {found.pattern.value for found in grammar().terminals}
    assert {word for word in keywords if word.isalpha()} - shown == set()


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "rulekit"


def parsed_afresh():
    return grammar.__wrapped__().parse("add total to gold", start="statement")


def test_the_tables_are_kept_and_made_again_if_damaged(cache_folder):
    built = parsed_afresh()
    (saved,) = cache_folder.iterdir()
    first_copy = saved.stat().st_ino
    assert cache_folder.stat().st_mode & 0o777 == 0o700
    assert parsed_afresh() == built
    assert saved.stat().st_ino == first_copy
    saved.write_bytes(saved.read_bytes()[:100])
    assert parsed_afresh() == built
    assert saved.stat().st_size > 100


def test_a_folder_that_others_can_write_is_not_used(cache_folder):
    cache_folder.mkdir()
    cache_folder.chmod(0o777)
    assert parsed_afresh().data == "add"
    assert list(cache_folder.iterdir()) == []


def test_parsing_works_where_no_folder_can_be_made(cache_folder):
    cache_folder.write_text("in the way")
    assert parsed_afresh().data == "add"

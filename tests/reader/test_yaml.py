"""YAML's traps, positions inside scalars, and files as editors save them."""

import re
import unicodedata

import pytest
import yaml

from rulekit.reader.yaml import composer


@pytest.fixture(autouse=True, params=["fastest", "pure"])
def parser(request, monkeypatch):
    if request.param == "pure":
        monkeypatch.setattr(composer, "PARSER", yaml.BaseLoader)


@pytest.mark.parametrize(
    ("body", "code", "line", "column", "words"),
    [
        ('setup: say "you are #1"', "yaml-trap", 4, 21, "Write |"),
        ("end:\n  a: {when: f(a, b, c)}", "yaml-trap", 5, 18, "comma"),
        ("setup: if x: do y", "yaml-trap", 4, 12, "Write |"),
        ("setup: if x:\n  do y", "yaml-trap", 4, 12, "Write |"),
        ("define:\n  a: [1] + b", "yaml-trap", 5, 6, "Write |"),
        ("define:\n  a: [x[1], y]", "yaml-trap", 5, 8, "Write |"),
        ('define:\n  a: "x" = b', "yaml-trap", 5, 6, "Write |"),
        ("turns:\n  take turns:\n    ask a to b", "yaml-trap", 5, 3, "Write |"),
        ("setup:\n  shuffle a\n  move b to c", "yaml-trap", 5, 3, "joined"),
        ("setup: >\n  shuffle a\n  move b to c", "yaml-trap", 5, 3, "joined"),
        ("boards:\n  a:\n    map:\n      ..\n      ..", "yaml-trap", 7, 7, "joined"),
        ("setup: | shuffle a", "yaml-trap", 4, 8, "next line"),
        ("pieces:\n  a: {start: path[0]}", "yaml-trap", 5, 18, "its own line"),
        ("pieces:\n  a:\n    label: {rank}{suit}", "yaml-trap", 6, 12, "quotes"),
        ("pieces:\n  a:\n    label: {rank}", "yaml-trap", 6, 12, "quotes"),
        ("end:\n  a:\n    when: !done", "yaml-trap", 6, 11, "not instead of !"),
        ("about: !!python/name:os.getcwd x", "yaml-trap", 4, 8, '"!"'),
        ("about: *bold* words", "yaml-trap", 4, 8, "quotes"),
        ("plugins: &a [*a]", "yaml-trap", 4, 14, "&a"),
        ("about: “a: b”", "yaml-trap", 4, 10, "Curly"),
        ("look:\n  colours:\n    red: #f00", "missing-value", 6, 5, "starts a comment"),
        ("zones:\n\tdeck: {}", "tab", 5, 1, "spaces"),
        ("zones:\n\xa0\xa0deck: {}", "bad-character", 5, 1, "space"),
        ("about:\xa0x", "bad-character", 4, 7, "space"),
        ("about: a\u2028b", "bad-character", 4, 9, "U+2028"),
        ("zones\n  deck: {}", "yaml-syntax", 4, 1, "needs a colon"),
        ("zones:\n  deck\n  hand: {}", "yaml-syntax", 5, 3, "needs a colon"),
        ("about:x\nzones: {}", "yaml-syntax", 4, 6, "space is missing"),
        ("zones:\n  a: {count: 3\n  b: {}", "yaml-syntax", 5, 6, "not closed"),
        ('about: "abc', "yaml-syntax", 4, 8, "never closed"),
        ("zones:\n  a: {}\n b: {}", "yaml-syntax", 6, 2, "same column"),
        ("---\nname: b", "yaml-syntax", 4, 1, "second document"),
    ],
)
def test_traps_are_explained(desk, body, code, line, column, words):
    outcome = desk.game(body)
    assert outcome.found == [(code, line, column)]
    assert outcome.only.severity == "error"
    assert words in str(outcome.only)


@pytest.mark.parametrize(
    "body",
    ["about: Game #2", "about: “Hi”", "boards:\n  a:\n    legend:\n      #: {wall: yes}"],
)
def test_likely_misreadings_are_warned_of(desk, body):
    assert (desk.game(body).only.code, desk.game(body).only.severity) == ("yaml-trap", "warning")


def test_comments_and_wrapped_rules_are_no_traps(desk):
    game = desk.game('about: Fun  # really\nsetup: say "a" #why\nturns: move a\n  to b\n---').clean
    assert (game["about"], game["setup"], game["turns"]) == ("Fun", 'say "a"', "move a to b")


def test_reading_goes_on_after_a_trap(desk):
    outcome = desk.game("setup: if x: do y\nturns: [a] + b\nzone: {}")
    assert outcome.found == [("yaml-trap", 4, 12), ("yaml-trap", 5, 8), ("unknown-key", 6, 1)]


def test_aliases_and_merge_keys(desk):
    game = desk.game("zones:\n  a: &z {count: 2, layout: spread}\n  b: {<<: *z, count: 3}\n  c: *z")
    assert game.clean["zones"]["b"] == {"count": 3, "layout": "spread"}
    assert game.clean["zones"]["c"] == game.clean["zones"]["a"]


@pytest.mark.parametrize(
    "written",
    [
        "one + 𝄞é + two",
        "one\n    +   two\n\n    + three",
        "'one ''𝄞'' two\n    three'",
        r'"one \"\t\u00e9\x20\" two \n three ' + '\\\n    four"',
        "| # header\n    one\n\n      two 𝄞  three\n",
        "|2-\n      one\n    two",
        ">\n    one\n    two\n\n    three",
        "&mark |\n    one two",
        "&mark one two",
        "[one,\n    two]",
    ],
)
def test_every_word_of_a_rule_is_found_in_its_file(desk, written):
    rule = desk.game(f"define:\n  é𝄞: {written}").game.mapping("define").scalar("é𝄞")
    words = list(re.finditer("[a-z]{3,}", rule.text))
    assert len(words) >= 2
    for word in words:
        span = rule.span_at(word.start(), len(word[0]))
        assert span.source.line(span.line)[span.column - 1 :][: span.length] == word[0]


def test_blanks_and_the_end_of_a_rule_have_places(desk):
    rule = desk.game("setup: |\n  if a\n    b\n").game.scalar("setup")
    spans = [rule.span_at(offset, 1) for offset in (2, 4, 5, len(rule.text))]
    assert [(span.line, span.column) for span in spans] == [(5, 5), (5, 7), (6, 3), (6, 6)]
    assert rule.span_at(0, 100).length == len("if a")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_files_as_people_save_them(desk, sample, save):
    assert desk.read(save(sample)).clean == desk.read(sample).clean


@pytest.mark.parametrize(
    ("about", "encoding"), [("Schätze", "mac-roman"), ("Карты", "cp1251"), ("Schätze", "cp850")]
)
def test_other_encodings_are_refused_not_garbled(desk, about, encoding):
    outcome = desk.read(f"{desk.head}about: {about}".encode(encoding))
    assert (outcome.only.code, outcome.only.line) == ("bad-encoding", 4)

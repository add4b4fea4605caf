"""Conforming to the schema, the editors' schema, and writing a game back out."""

import json

import jsonschema
import pytest
import yaml

from rulekit.model.resources import bundled_folder
from rulekit.model.source import Source, Span
from rulekit.reader import Scalar, json_schema, plain_value, to_yaml


def test_short_forms_are_expanded(desk, sample):
    game = desk.read(sample).clean
    assert game["plugins"] == ["hexes"]
    assert game["options"]["goal"] == {"default": 10}
    assert game["variables"] == {
        "round": {"start": 1},
        "seen": {"start": "[]"},
        "per_player": {"pawn": {"holds": "figure"}},
    }
    assert game["triggers"]["bonus"]["after"] == ["draw"]
    assert game["tests"]["short"] == {"do": "expect round = 1"}
    assert game["zones"]["box"] == game["actions"]["pass"] == {}
    assert game["define"]["kinds"] == "[a, b]"
    assert "variants" not in game


def test_yaml_does_not_retype_values(desk, sample):
    pieces = desk.read(sample).clean["pieces"]
    assert pieces["card"]["every"] == {"rank": [2, "3", "J", "010"], "suit": "red"}
    assert pieces["figure"] == {"list": [{"name": "elf", "flies": "on"}], "per_player": True}


@pytest.mark.parametrize(
    ("text", "value"),
    [("0", 0), ("-12", -12), ("Yes", True), ("false", False), ("none", None)]
    + [(text, text) for text in ("010", "on", "1:30", "+2", "1_000", "0x1F", "1.0", "٣", "y")],
)
def test_plain_value(text, value):
    span = Span(Source("x"))
    result = plain_value(Scalar(text, span))
    assert (result, type(result)) == (value, type(value))
    assert plain_value(Scalar(text, span, quoted=True)) == text


@pytest.mark.parametrize(
    ("body", "code", "line", "column", "words"),
    [
        ("zone: {}", "unknown-key", 4, 1, "Did you mean zones?"),
        ("zones:\n  a: {hidden: yes}", "unknown-key", 5, 7, "Did you mean seen_by?"),
        ("zones:\n  a: {count:3}", "unknown-key", 5, 7, "space after the colon"),
        ("variants:\n  a: {extends: b}", "unknown-key", 5, 7, "top level"),
        ("triggers:\n  a: {after: x, doo: y}", "unknown-key", 5, 17, "Did you mean do?"),
        ("tests:\n  a:\n    repeat 2 times: x", "unknown-key", 6, 5, "write |"),
        ("triggers:\n  a: {after: x}", "missing-key", 5, 3, '"do"'),
        ("variants:\n  v:\n    tests:\n      a: {seed: 1}", "missing-key", 7, 7, '"do"'),
        ("zones: [a, b]", "wrong-shape", 4, 8, "not a list"),
        ("zones:\n  a: 3", "wrong-shape", 5, 6, "per_player"),
        ("pieces:\n  a: {list: [x]}", "wrong-shape", 5, 14, "attributes"),
        ("pieces:\n  a: {sides: [[1]]}", "wrong-shape", 5, 15, "one value"),
        ("zones:\n  a: {per_player: on}", "bad-value", 5, 19, "yes or no"),
        ("zones:\n  a: {seen_by: ownr}", "bad-value", 5, 16, "Did you mean owner?"),
        ("setup:", "missing-value", 4, 1, "no value"),
        ("end:\n  a: {winners: null}", "missing-value", 5, 7, "write none"),
        ("pieces:\n  a: {list: [{flies}]}", "missing-value", 5, 15, "flies"),
        ("name: Again", "duplicate-key", 4, 1, "game.yaml:2:1: first written here"),
        ("define:\n  f(a): 1\n  f(b): 2", "duplicate-key", 6, 3, '"f"'),
        ("options:\n  a: " + "9" * 5000, "number-too-large", 5, 6, "beyond"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_mistake_gives_one_diagnostic(desk, body, code, line, column, words):
    outcome = desk.game(body)
    assert outcome.found == [(code, line, column)]
    assert words in str(outcome.only)


def test_misspelt_keys_and_wrong_values_are_marked(desk):
    outcome = desk.game("zones:\n  a: {cuont: 1, layout: heap}\n  b: [1]")
    assert outcome.data["zones"] == {"a": {"count": "Invalid", "layout": "Invalid"}, "b": "Invalid"}
    assert len(outcome.diagnostics) == 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "not-a-game"),
        ("- a\n", "not-a-game"),
        ("name: a\nplayers: 2\n", "format-version"),
        ("rulekit: yes\nname: a\nplayers: 2\n", "format-version"),
        ("rulekit: 2\nhoverboards: 3\n", "format-version"),
        ("rulekit: 1\nname: a\n", "missing-key"),
    ],
)
def test_what_every_game_needs(desk, text, code):
    assert desk.read(text).only.code == code


@pytest.mark.parametrize("variants", [(), ("quick",)])
def test_written_rules_read_back_the_same_without_other_files(desk, sample, variants):
    first = desk.read(sample, *variants)
    (desk.folder / "heroes.csv").unlink()
    again = desk.read(to_yaml(first.game))
    assert json.dumps(again.clean) == json.dumps(first.clean)


def test_the_published_schema_is_current():
    published = (bundled_folder("grammar") / "game.schema.json").read_text(encoding="utf-8")
    assert json.loads(published) == json_schema(), (
        "run: python -m rulekit.reader > grammar/game.schema.json"
    )


def test_editors_accept_what_the_reader_accepts(sample):
    jsonschema.Draft7Validator.check_schema(json_schema())
    validator = jsonschema.Draft7Validator(json_schema())
    validator.validate(yaml.safe_load(sample.replace("flies: on", "flies: yes")))
    validator.validate({"rulekit": 1, "extends": "base", "end": {"castle": None}})


@pytest.mark.parametrize(
    "body", ["zone: {}", "zones: {a: {seen_by: ownr}}", "variants: {v: {zones: {a: {cuont: 1}}}}"]
)
def test_editors_refuse_what_the_reader_refuses(desk, body):
    assert not jsonschema.Draft7Validator(json_schema()).is_valid(yaml.safe_load(desk.head + body))

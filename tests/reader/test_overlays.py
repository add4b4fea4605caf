"""`extends` and `variants`."""

import pytest

import rulekit
from rulekit.model.diagnostics import UsageError


@pytest.fixture
def extend(desk, sample):
    desk.installed["base"] = desk.write("base.yaml", sample)
    return lambda body, *variants: desk.read(f"rulekit: 1\nextends: base\n{body}\n", *variants)


def test_an_override_keeps_its_position_and_a_new_key_goes_last(extend):
    zones = extend("zones:\n  new: {}\n  deck: {count: 3, layout: null}\n  box: {}").clean["zones"]
    assert list(zones) == ["deck", "box", "new"]
    assert zones["deck"] == {"seen_by": "nobody", "count": 3}


def test_lists_are_replaced_and_short_forms_merge(extend):
    game = extend("pieces: {card: {every: {rank: [A]}}}\noptions: {size: 7}").clean
    assert game["pieces"]["card"]["every"] == {"rank": ["A"], "suit": "red"}
    assert game["options"]["size"] == {"default": 7, "from": "3..9", "help": "How wide: in cells"}


def test_keys_with_parameters_match_by_name(extend):
    assert list(extend("define: {best: 1}").clean["define"]) == ["kinds", "best(p, q)"]
    assert list(extend("define:\n  best(z): z").clean["define"]) == ["kinds", "best(z)"]
    assert list(extend("actions: {draw: null}").clean["actions"]) == ["pass"]


def test_values_point_into_the_file_that_wrote_them(extend):
    ending = extend("end: {done: {when: x}}").game.mapping("end").mapping("done")
    assert ending.scalar("when").span.source.name == "game.yaml"
    assert ending.scalar("winners").span.source.name == "base.yaml"


def test_tests_are_not_inherited(extend):
    game = extend("").clean
    assert not {"tests", "extends", "variants"} & game.keys()
    assert list(extend("tests: {mine: expect x}").clean["tests"]) == ["mine"]


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("end: {dome: null}", "nothing-to-remove", "Did you mean done?"),
        ("zones: {new: {count: null}}", "nothing-to-remove", "count"),
        ("variants: {quik: null}", "nothing-to-remove", "Did you mean quick?"),
        ("scoring:\n  # rounds: 2", "missing-value", "Write null to remove it"),
        ("triggers: {bonus: {do: null}}", "missing-key", '"do"'),
    ],
)
def test_mistakes_in_an_overlay(extend, body, code, words):
    found = extend(body).only
    assert found.code == code
    assert words in str(found)


def test_variants_apply_in_order_and_leave_the_game_alone(desk):
    body = (
        "about: Game\noptions: {n: 1}\nvariants:\n"
        "  a: {about: A, options: {n: 2}, tests: {t: expect x}}\n  b: {options: {n: 3}}"
    )
    assert desk.game(body, "a", "b").clean["options"]["n"] == {"default": 3}
    outcome = desk.game(body, "b", "a")
    assert outcome.clean["options"]["n"] == {"default": 2}
    assert outcome.clean["about"] == "Game"
    assert "tests" not in outcome.clean
    assert desk.plain(outcome.files.variants)["a"]["tests"] == {"t": {"do": "expect x"}}
    assert desk.plain(outcome.files.rules)["options"]["n"] == {"default": 1}


def test_variants_merge_through_extends(extend):
    outcome = extend("variants: {quick: {options: {size: 3}}}", "quick")
    assert [option["default"] for option in outcome.clean["options"].values()] == [3, 3]
    assert "triggers" not in outcome.clean
    assert outcome.files.variants.mapping("quick").scalar("about").text == "Shorter."
    assert not extend("variants: {quick: null}").files.variants.entries


def test_an_unknown_variant_is_a_usage_error(extend):
    with pytest.raises(UsageError, match=r"Did you mean quick\?"):
        extend("", "quik")


def test_a_table_is_found_beside_the_file_that_names_it(desk):
    desk.write("base/game.yaml", desk.head + "pieces: {a: {table: t.csv}}")
    desk.write("base/t.csv", "n\n1")
    desk.write("mine/t.csv", "n\n2")
    text = "rulekit: 1\nextends: ../base\nvariants: {v: {pieces: {b: {table: t.csv}}}}"
    outcome = desk.open(desk.write("mine/game.yaml", text).parent, "v")
    assert outcome.clean["pieces"] == {"a": {"table": [{"n": 1}]}, "b": {"table": [{"n": 2}]}}
    assert outcome.files.folders == [desk.folder / "base", desk.folder / "mine"]


def test_a_cycle_is_reported_where_it_closes(desk):
    desk.write("other.yaml", "rulekit: 1\nextends: game.yaml")
    found = desk.read("rulekit: 1\nextends: other.yaml").only
    assert (found.code, found.file, found.line) == ("cycle", "other.yaml", 2)


def test_an_unknown_base_gets_a_suggestion(desk, extend):
    found = desk.read("rulekit: 1\nextends: bsae").only
    assert found.code == "unknown-game"
    assert "Did you mean base?" in found.help


def test_null_for_a_cell_says_how_to_empty_one(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text("rulekit: 1\nextends: draft\npieces: {card: {rows: {Any: {text: null}}}}\n")
    with pytest.raises(rulekit.RuleError, match='To empty a cell write ""'):
        rulekit.load(path)

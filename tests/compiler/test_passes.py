"""What each pass does to the generated source. `test_agreement` shows that the game is the same."""

import re

import pytest
from compiler.games import compiled

from rulekit.api import program_for
from rulekit.model.diagnostics import RuleError

GAME = """\
rulekit: 1
name: Passes
players: 2
boards: {field: {grid: 3x3}}
zones: {pool: {}}
pieces: {stone: {per_player: true, count: 2, start: pool}}
variables: {total: 7, spot: {holds: cell}}
define:
  plus(n): n + 4444
scoring:
  row: |
    <expression>
actions: {pass: }
turns: ask P1 to pass
"""


@pytest.fixture
def game_scoring(tmp_path):
    def game(expression, optimise=True):
        path = tmp_path / "game.yaml"
        path.write_text(GAME.replace("<expression>", expression))
        return compiled(path, optimise=optimise)

    return game


@pytest.fixture
def printed(game_scoring):
    """The function that scores the row."""

    def source(expression):
        program = program_for(game_scoring(expression), 2)
        heading = f"def {program.scoring['row'].__name__}("
        return next(source for source in program.sources if heading in source)

    return source


@pytest.fixture
def all_printed(game_scoring):
    return lambda *how: "\n".join(program_for(game_scoring(*how), 2).sources)


def around_the_loop(source):
    before, inside = re.split(r"\n *for ", source, maxsplit=1)
    return before, inside


def test_rewriting_inlines_a_small_definition(printed):
    assert "+ 4444" in printed("plus(total)")


def test_rewriting_drops_the_branch_that_is_never_taken(all_printed):
    expression = "if 1 < 2 then total else 5555"
    assert "5555" in all_printed(expression, False)
    assert "5555" not in all_printed(expression, True)


def test_rewriting_unrolls_a_test_of_a_few_known_values(printed):
    source = printed("if any([1111, 2222] by it = total) then 1 else 0")
    assert re.search(r"1111 == .* or .*2222 == ", source)
    assert "for " not in source


def test_rewriting_leaves_only_the_changing_part_of_a_filter(printed):
    source = printed("count(field where row * 1111 = 2222 and count(it) < total)")
    assert "t.at[" in source
    assert "1111" not in source


def test_rewriting_counts_players_who_are_never_eliminated(printed):
    assert printed("count(players) * 1111").endswith("return 2222")


def test_tables_fold_what_depends_on_nothing(printed, all_printed):
    expression = "1000 * sum(field by row)"
    assert printed(expression).endswith("return 18000")
    assert "18000" not in all_printed(expression, False)


def test_tables_list_what_depends_on_one_cell(printed):
    source = printed("count(neighbours(spot) where row > 1)")
    assert "for " not in source
    assert re.search(r"k\d+\[v\d+\]", source)


def test_tables_remember_what_depends_on_two_cells(printed, all_printed):
    expression = "count(between(spot, top(pool).place) where row > 1)"
    assert "for " not in printed(expression)
    assert "@remembered(10, 10)" in all_printed(expression, True)
    assert "@remembered" not in all_printed(expression, False)


def test_tables_leave_a_fault_for_when_it_is_reached(game_scoring):
    assert game_scoring("if total = 7 then 5 else 1 / (1 - 1)").start().estimate(0) == 5
    with pytest.raises(RuleError, match="divides by zero"):
        game_scoring("total + 1 / (1 - 1)").start().estimate(0)


def test_tables_do_not_fold_what_takes_long(all_printed):
    assert "4444" in all_printed("sum(1..90000 by sum(1..90000 by it mod 4444))", True)


def test_hoisting_takes_what_stays_the_same_out_of_a_loop(printed, all_printed):
    expression = "count(field where count(it) > total + 5555)"
    before, inside = around_the_loop(printed(expression))
    assert "5555" in before
    assert "5555" not in inside
    assert re.search(r"for [^@]*5555", all_printed(expression, False))


@pytest.mark.parametrize("risky", ["5555 / total", "5555 * total", "count(total..5555)"])
def test_hoisting_leaves_what_may_fail_behind_its_guard(printed, risky):
    before, inside = around_the_loop(printed(f"count(field where not empty and row > {risky})"))
    assert "5555" in inside
    assert "5555" not in before


def test_fusion_writes_a_count_out_as_one_loop(printed):
    source = printed("count(field where empty)")
    assert "+= 1" in source and "yield" not in source


def test_fusion_leaves_a_search_at_its_first_find(printed):
    source = printed("first(field where empty).row")
    assert "break" in source and "yield" not in source


def test_a_table_takes_a_small_number_as_its_key(all_printed):
    assert "@remembered(32)" in all_printed("count(field where row = total and empty)", True)


def test_a_number_outside_the_table_gives_the_same(game_scoring):
    game = game_scoring("count(field where row = total * 1000 - 6999 and empty)")
    assert next(game.playouts(1)).scores == (3, 3)


GROUP = "reach([spot otherwise a1] by neighbours(it) where not empty)"


@pytest.mark.parametrize(
    "test",
    [
        f"any(neighbours({GROUP}) where empty)",
        f"count(neighbours({GROUP}) where empty) = 0",
        f"P1 in neighbours({GROUP}).owner",
    ],
)
def test_a_search_of_a_regions_neighbours_ends_before_the_region_does(printed, test):
    source = printed(f"if {test} then 1 else 0")
    assert "break" in source[source.index("while ") :]
    assert "(box, " not in source


def test_a_count_that_may_fail_is_finished(game_scoring):
    game = game_scoring("if count(field where 1 / (total + 2 - row - 6) >= 0) > 0 then 1 else 0")
    with pytest.raises(RuleError, match="divides by zero"):
        game.start().estimate(0)


def test_a_long_list_in_a_table_is_asked_by_its_bits(printed):
    source = printed("if top(pool).place in (field where it != spot) then 1 else 0")
    assert " & 31" in source

"""A limit is met at the same line whatever runs the rules, and costs grow no faster than work."""

import subprocess
import sys
from textwrap import indent

import pytest
from click.testing import CliRunner
from compiler.games import compiled, played_out, running_on, whole

import rulekit
from rulekit.api import program_for
from rulekit.api.state import table_of
from rulekit.cli.app import rulekit as command_line
from rulekit.engine import driver
from rulekit.model import limits
from rulekit.model.diagnostics import RuleError
from rulekit.native import memory

GAME = """\
rulekit: 1
name: Limits
players: 1
variables: {one: 1, big: 1000000000000000, total: 0}
define:
  twice(n): n + n
  times4(n): twice(twice(n))
  times16(n): times4(times4(n))
  times256(n): times16(times16(n))
  times65536(n): times256(times256(n))
  doubled(items): items + items
actions:
  go:
    do: |
<body>
turns: ask P1 to go
"""
# The rules, the code, and a piece of the line that is blamed.
FAULTS = {
    "a sum": ("set total = big + one", "number-too-large", "big + one"),
    "a product that wraps to 0": (
        "let n = 4294967296 * one\nset total = n * n",
        "number-too-large",
        "n * n",
    ),
    "a power": ("set total = (one + 1) ^ 64", "number-too-large", "^ 64"),
    "doubling that wraps to 0": (
        "set total = times65536(times65536(times65536(times65536(one))))",
        "number-too-large",
        "n + n",
    ),
    "doubling downwards": ("set total = times65536(0 - big) mod 7", "number-too-large", "n + n"),
    "doubling in a loop": (
        "set total = 1\nrepeat 70 times:\n  add total to total",
        "number-too-large",
        "add total",
    ),
    "the sum of a list": (
        "set total = sum(1..(one * 90000) by big) mod 7",
        "number-too-large",
        "sum(",
    ),
    "division by zero": ("set total = one / total", "division-by-zero", "one / total"),
    "a long range": ("set total = last(one..big)", "list-too-long", "one..big"),
    "a list that doubles": (
        "let items = [one]\nrepeat 40 times:\n  set items = doubled(items)",
        "list-too-long",
        "items + items",
    ),
    "lists in a list": (
        "let row = one..1000\nlet rows = each(row by row)\nset total = count(flatten(rows))",
        "list-too-long",
        "each(row",
    ),
    "a loop without end": ("repeat until one = 2:\n  set total = 1", "endless-loop", "repeat"),
    "loops in loops": (
        "set total = count(one..9000 where count(one..(it + 9000) where it mod 2 = one) > one)",
        "endless-loop",
        "count(",
    ),
    "lists without end": (
        "repeat until one = 2: set total = last(one..(90000 + total mod 2))",
        "endless-loop",
        "repeat",
    ),
}


@pytest.fixture
def written(tmp_path):
    def write(rules):
        path = tmp_path / "game.yaml"
        path.write_text(rules)
        return path

    return write


def doing(body):
    return GAME.replace("<body>", indent(body, " " * 6))


def fault_of(work):
    with pytest.raises(RuleError) as failure:
        work()
    found = failure.value.diagnostics[0]
    return found.code, found.line


@pytest.mark.parametrize(("body", "code", "blamed"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_the_same_on_every_path(written, body, code, blamed):
    path = written(doing(body))
    game = compiled(path)
    with running_on("native", may_give_up=True) as reasons:
        native = fault_of(lambda: next(game.playouts(1, seed=1)))
    assert reasons
    assert native[0] == code
    assert blamed in doing(body).splitlines()[native[1] - 1]
    assert fault_of(lambda: game.start(seed=1).play(0, "go")) == native
    if code != "endless-loop":
        plain = compiled(path, optimise=False)
        assert fault_of(lambda: plain.start(seed=1).play(0, "go")) == native


def test_a_game_that_fills_the_arena_goes_on_in_cpython(written, monkeypatch):
    monkeypatch.setattr(memory, "ARENA_START", memory.KEPT_START - 65536)
    rules = doing("let items = one..(90000 + total)\nadd last(items) mod 2 + 1 to total")
    game = compiled(written(rules.replace("ask P1 to go", "|\n  repeat 3 times: ask P1 to go")))
    with running_on("native", may_give_up=True) as reasons:
        table = played_out(program_for(game, 1), 1, 1000)
    assert reasons
    with running_on("python"):
        assert whole(table) == whole(played_out(program_for(game, 1), 1, 1000))


def chain_of_steps(depth):
    steps = "".join(f"  step{n}: do step{n + 1}\n" for n in range(depth))
    return doing("add 1 to total").replace(
        "turns: ask P1 to go", f"steps:\n{steps}  step{depth}: ask P1 to go\nturns: do step0"
    )


def test_the_deepest_chain_of_steps_waits_and_goes_on(written):
    """No rule may lead back to itself, so depth is limited before anything runs."""
    assert fault_of(lambda: compiled(written(chain_of_steps(200))))[0] == "too-complex"
    state = compiled(written(chain_of_steps(90))).start(seed=1)
    for name in ("native", "python"):
        with running_on(name):
            assert state.playout(seed=1).finished


CUBES = """\
rulekit: 1
name: Supply
players: 2
zones: {supply: {}, hand: {per_player: true}}
pieces:
  cube: {every: {colour: [red, blue, green, gold]}, count: <each>, start: supply}
actions:
  take:
    choose: {cube: supply}
    do: move cube to player.hand
turns: |
  repeat 10 times:
    for p in players:
      ask p to take
"""


def test_work_is_linear_in_equal_pieces(written):
    work = []
    for each in (250, 2500):
        game = compiled(written(CUBES.replace("<each>", str(each))))
        with running_on("native"):
            table = played_out(program_for(game, 2), 1, 1000)
        assert table.over
        work.append(table.work)
    assert 0 < work[1] <= 12 * work[0]
    state = game.start(seed=1)
    assert len(state.moves(0)) == 4
    state.play(0, state.moves(0)[0])


def test_a_move_costs_the_same_drawn_chosen_or_native(written):
    body = "repeat 20 times:\n  let items = one..(9000 + total)\n  set total = last(items) mod 2"
    game = compiled(written(doing(body)))
    program, costs = program_for(game, 1), set()
    for name in ("native", "python"):
        with running_on(name):
            table = played_out(program, 1, 10)
        costs.add(table.budget - table.fuel)
    for watched in (True, False):
        table = table_of(game.start(seed=1))
        table = table if watched else table.unobserved_copy()
        driver.answer(table, 0, (0,))
        costs.add(table.budget - table.fuel)
    assert len(costs) == 1
    assert costs.pop() > 20 * 1000


DEAR_TO_LIST = """\
rulekit: 1
name: Dear
players: 1
variables: {effort: 1}
actions:
  wait:
    do: set effort = 9000
  pick:
    choose: {n: 1..9000}
    require: {Never in the way: "sum(1..effort by it mod n) >= 0"}
turns: |
  ask P1 to wait
  ask P1 to pick
"""


def test_validate_finds_moves_that_are_cheap_to_draw_but_too_dear_to_list(written, monkeypatch):
    monkeypatch.setattr(limits, "STEPS_BETWEEN_MOVES", 200_000)
    path = written(DEAR_TO_LIST)
    state = rulekit.load(path).start(seed=1)
    assert state.playout(seed=1).finished
    state.play(0, "wait")
    assert fault_of(lambda: state.moves(0))[0] == "endless-loop"
    checked = CliRunner().invoke(command_line, ["validate", str(path)])
    assert checked.exit_code == 1
    assert "endless-loop" in checked.output


WITHOUT_WASMTIME = """\
import sys
sys.modules["wasmtime"] = None
from rulekit.cli.app import rulekit
for command in sys.argv[1:]:
    assert not rulekit(command.split(), standalone_mode=False)
"""


def test_without_wasmtime_commands_run_and_warn_once(monkeypatch):
    monkeypatch.setenv("RULEKIT_RUNNER", "native")
    commands = [
        "validate tic-tac-toe --playouts 5",
        "simulate tic-tac-toe --games 2 --seed 1 --jobs 1 --seats mcts:iterations=10,greedy",
    ]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_WASMTIME, *commands], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("wasmtime cannot be imported") == 1

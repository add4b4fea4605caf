"""The library gives the same on both runners, and what a plain search gives."""

import random
from itertools import product

import pytest

import rulekit
from rulekit.analysis import validate_game

HOLES = '{map: "' + "\\n".join(["." * 21] * 10 + [" " * 20 + "."] + ["." * 21] * 10) + '"}'
BOARDS = [
    "{grid: 4x3, with: [edges, corners]}",
    "{hexes: 2, with: [edges, corners]}",
    "{lines: [[a1, d1, g1], [a1, a4, d4, d7], [g1, d4]], with: edges}",
    "{links: [[A, B], [B, C], [A, B], [D, E]]}",
    HOLES,
]
SUMS = """\
variables: {total: 0}
define:
  sites: board + edges(board) + corners(board)
  weight(some): sum(each(1..count(some) by it * count(lines(some[it])) + count(edges(some[it]))))
  lists(a, b): |
    rays(a) + lines(a) + lines(board where empty) + placements("XX/X.", neighbours(a) + [a]) +
      rotations(if b.empty then "X" else "XX", cells([a, b])) +
      [cells(a), edges(a), corners(a), neighbours([a, b]), edges([a, b]), corners([a, b]),
      diagonals(a), between(a, b), walks(a, 2, sites, sites),
      [edge_between(a, b), beyond(a, b), offset(a, 1, -1)] where it != none]
triggers:
  sums:
    after: put
    do: |
      for b in [first(sites), last(sites)] + neighbours(site):
        add sum(lists(site, b) by weight(it)) + (distance(site, b) otherwise 7) to total
      if has_line(board, player, 2): add 1000 to total
scoring: {all: total}
"""


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board[1:5])
def test_both_runners_agree(write, monkeypatch, board):
    path, scores = write(board, "sites", more=SUMS), []
    for runner in ("python", "native"):
        monkeypatch.setenv("RULEKIT_RUNNER", runner)
        state = rulekit.load(path).start(seed=0)
        scores.append([state.playout(seed).scores[0] for seed in range(12)])
    assert scores[0] == scores[1]
    assert len(set(scores[0])) > 3


@pytest.mark.parametrize(("shape", "side"), list(product(["grid", "hexes"], [4, 9])))
def test_has_line_is_what_a_search_finds(write, shape, side):
    ways = [(1, 0), (0, 1), (-1, 1)] + [(1, 1)] * (shape == "grid")
    chance, cells, tests = random.Random(side), list(product(range(side), repeat=2)), []
    for number in range(15):
        near = [cell for cell in cells if side < 5 or (cell[0] in (0, 1, 7, 8) and cell[1] < 4)]
        stones = chance.sample(near, chance.randint(1, 9))
        longest = max(
            length
            for (x, y), (right, up), length in product(stones, ways, range(1, side + 1))
            if all((x + right * n, y + up * n) in stones for n in range(length))
        )
        names = ", ".join(f"{'abcdefghi'[x]}{y + 1}" for x, y in stones)
        tests.append(
            f"  case {number}: |\n    deal 1 from P1.supply to [{names}]\n"
            f"    expect has_line(board, P1, {longest})\n"
            f"    expect not has_line(board, P1, {longest + 1})\n"
        )
    path = write(f"{{{shape}: {side}x{side}}}", more="tests:\n" + "".join(tests))
    assert not [each for each in validate_game(path, playouts=0) if each.severity == "error"]


def test_distance_goes_round_a_gap_on_a_large_map(errors):
    assert not errors(HOLES, "board", more="tests: {far: 'expect distance(a10, a12) = 42'}")

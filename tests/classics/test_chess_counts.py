"""Chess against the published counts of move sequences, known as perft."""

import json

import pytest

import rulekit

KINDS = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
CORNERS = {"Q": "a1", "K": "h1", "q": "a8", "k": "h8"}
# White is to move in each. Beside it are the counts for one move, two moves and so on.
POSITIONS = {
    "the start": (
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR KQkq",
        [20, 400, 8_902, 197_281, 4_865_609],
    ),
    "castling": (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R KQkq",
        [48, 2_039, 97_862, 4_085_603],
    ),
    "en passant": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 -", [14, 191, 2_812, 43_238, 674_624]),
    "promotion": (
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 kq",
        [6, 264, 9_467, 422_333],
    ),
    "promotion by capture": (
        "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R KQ",
        [44, 1_486, 62_379, 2_103_487],
    ),
}


def arranged(folder, position):
    men, rights = position.split()
    setup = [f"set castling = [{', '.join(CORNERS[side] for side in rights.strip('-'))}]"]
    for row, rank in zip(range(8, 0, -1), men.split("/"), strict=True):
        squares = "".join("." * int(sign) if sign.isdigit() else sign for sign in rank)
        for column, man in zip("abcdefgh", squares, strict=True):
            if man != ".":
                box = "P1.box" if man.isupper() else "P2.box"
                setup.append(f"move top({box} where kind = {KINDS[man.lower()]}) to {column}{row}")
    path = folder / "position.yaml"
    path.write_text(f"rulekit: 1\nextends: chess\nsetup: {json.dumps(chr(10).join(setup))}\n")
    # A sample keeps no history, so it is cheaper to copy.
    return rulekit.load(path).start(seed=1).sample(0, seed=1)


def sequences(state, depth):
    """A move and its promotion count as one."""
    if state.over:
        return 0
    (seat,) = state.waiting
    total = 0
    for move in state.moves(seat):
        if depth == 1 and not (move.action == "move" and move.args[1][1] in "18"):
            total += 1
            continue
        after = state.copy()
        after.play(seat, move)
        if after.waiting == (seat,):
            total += sequences(after, depth)
        else:
            total += sequences(after, depth - 1) if depth > 1 else 1
    return total


@pytest.mark.parametrize("name", POSITIONS)
def test_the_moves_add_up_to_the_published_counts(tmp_path, name):
    position, counts = POSITIONS[name]
    state, shallow = arranged(tmp_path, position), [count for count in counts if count < 10_000]
    assert [sequences(state, depth) for depth in range(1, len(shallow) + 1)] == shallow

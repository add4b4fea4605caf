"""Chess, Go, Hex and Quoridor, each played in rulekit and OpenSpiel at once."""

import re

import pyspiel
from classics.lockstep import Lockstep

KINDS = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}


def stones(state):
    (board,) = state.view(None)["boards"]
    return {cell["name"]: cell["pieces"][0] for cell in board["cells"] if cell["pieces"]}


class Chess(Lockstep):
    """In OpenSpiel White is the second player, and a promotion is one move instead of two."""

    def our_words(self, action, their_words):
        move = pyspiel.chess.action_to_move(action, self.theirs.board()).to_lan()
        if their_words.startswith("O-O"):
            return f"castle {'a' if their_words.startswith('O-O-O') else 'h'}{move[1]}"
        promotion = f", promote {KINDS[move[4]]}" if move[4:] else ""
        return f"move {move[:2]} {move[2:4]}{promotion}"

    def compare_results(self, result, returns):
        super().compare_results(result, returns[::-1])

    def decide(self):
        assert not self.theirs.is_terminal(), str(self.theirs)
        seat = 1 - self.theirs.current_player()
        assert self.ours.waiting == (seat,)
        theirs = self.their_moves(1 - seat)
        beginnings = {move.split(", ")[0] for move in theirs}
        assert sorted(map(str, self.ours.moves(seat))) == sorted(beginnings), str(self.theirs)
        move = self.random.choice(sorted(theirs))
        first, *promotion = move.split(", ")
        self.ours.play(seat, first)
        if promotion:
            offered = sorted(f"{first}, {one}" for one in self.ours.moves(seat))
            assert offered == sorted(one for one in theirs if one.startswith(first))
            self.ours.play(seat, promotion[0])
        self.theirs.apply_action(theirs[move])


class Go(Lockstep):
    """OpenSpiel lets a longer cycle than a ko be closed, and ends a long game by counting."""

    def run(self):
        self.positions = {self.position(self.theirs)}
        while not self.theirs.is_terminal():
            assert not self.ours.over
            self.decide()
            self.positions.add(self.position(self.theirs))
        assert len(stones(self.ours)) == sum(map(self.position(self.theirs).count, "XO"))
        if len(self.theirs.history()) < self.theirs.get_game().max_game_length():
            assert self.ours.over
        while not self.ours.over:
            self.ours.play(self.ours.waiting[0], "pass")
        self.compare_results(self.ours.result, self.theirs.returns())

    @staticmethod
    def position(state):
        return "".join(re.findall(r"^ ?\d+ (\S+)", str(state), re.MULTILINE))

    def our_words(self, action, their_words):
        size = self.ours.game.options["size"]
        row, column = divmod(action, size)
        return "pass" if row == size else f"place {chr(ord('a') + column)}{row + 1}"

    def their_moves(self, seat):
        theirs = super().their_moves(seat)
        for move in theirs.keys() - set(map(str, self.ours.moves(seat))):
            assert self.position(self.theirs.child(theirs.pop(move))) in self.positions
        return theirs


class Hex(Lockstep):
    def our_words(self, action, their_words):
        return "swap" if their_words == "swap" else f"place {their_words}"


class Quoridor(Lockstep):
    """OpenSpiel's first player starts on its last row. It draws a game at the last move allowed,
    even if that move wins."""

    def compare_results(self, result, returns):
        if result.move_count < self.theirs.get_game().max_game_length() or result.draw:
            super().compare_results(result, returns)
        else:
            assert returns == [0, 0]

    def our_words(self, action, their_words):
        column, row, way = re.fullmatch(r"([a-z])(\d+)([hv]?)", their_words).groups()
        row = self.ours.game.options["size"] + 1 - int(row)
        if not way:
            return f"step {column}{row}"
        return f"build {column}{row - 1}:ne {'across' if way == 'h' else 'upright'}"

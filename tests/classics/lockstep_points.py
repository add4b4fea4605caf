"""Translations for nine men's morris, dots and boxes and backgammon."""

import re
from collections import Counter

from classics.lockstep import Lockstep, values, zone


def owners(view):
    """For each cell of the only board, who owns each of its pieces."""
    (board,) = view["boards"]
    return {cell["id"]: [piece["owner"] for piece in cell["pieces"]] for cell in board["cells"]}


class NineMensMorris(Lockstep):
    """OpenSpiel calls a draw after 200 turns, whatever they did. Ours is compared up to there."""

    ROWS = ("adg", "bdf", "cde", "abcefg", "cde", "bdf", "adg")
    POINTS = tuple(f"{column}{7 - down}" for down, row in enumerate(ROWS) for column in row)

    def run(self):
        while not self.theirs.is_terminal():
            self.decide()
            drawing = str(self.theirs).partition("Current")[0]
            marks = [{"W": [0], "B": [1], ".": []}[mark] for mark in re.findall("[WB.]", drawing)]
            assert owners(self.ours.view(None)) == dict(zip(self.POINTS, marks, strict=True))
        if any(self.theirs.returns()):
            self.compare_results(self.ours.result, self.theirs.returns())
        else:
            assert "Turn number: 200" in str(self.theirs) and not self.ours.over

    def our_words(self, action, their_words):
        points = " ".join(self.POINTS[int(number)] for number in re.findall(r"\d+", their_words))
        if their_words.startswith("Move"):
            return f"move {points}"
        return f"{'take' if 'Capture' in str(self.theirs) else 'place'} {points}"


class DotsAndBoxes(Lockstep):
    def our_words(self, action, their_words):
        way, down, right = their_words[3:-1].split(",")
        row, column = self.ours.game.options["rows"] - int(down), int(right)
        if way == "h":
            return f"draw {'abcdefghi'[column]}{max(row, 1)}-{'n' if row else 's'}"
        return f"draw {'abcdefghi'[max(column - 1, 0)]}{row}-{'e' if column else 'w'}"

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        assert result.scores[0] - result.scores[1] == returns[0]


class Backgammon(Lockstep):
    """Ours moves a die at a time and OpenSpiel two, so whole turns are compared.

    A position is each player's checkers on the points 1 to 24 as P1 counts them, and on the bar.
    Every turn that wins counts as the same position, since we let a last checker be borne off at
    once where OpenSpiel makes it use the other die on the way.
    """

    WON = "won"

    def run(self):
        self.events_read = 0
        while not self.ours.over:
            *passed, (seat, dice) = self.new_turns()
            for turn in passed:
                self.throw(*turn)
                before = self.their_position(self.theirs)
                ((after, self.theirs),) = self.their_turns().items()
                assert after == before
            self.throw(seat, dice)
            assert self.ours.waiting == (seat,)
            ours, theirs = self.our_turns(), self.their_turns()
            assert ours.keys() == theirs.keys(), str(self.theirs)
            chosen = self.random.choice(list(ours))
            self.ours, self.theirs = ours[chosen], theirs[chosen]
        self.compare_results(self.ours.result, self.theirs.returns())

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        assert max(returns) == sum(result.scores)

    def new_turns(self):
        """The seat and dice of each turn begun since the last call. Only the last has a move."""
        events = self.ours.events(None, since=self.events_read)
        self.events_read += len(events)
        turns = []
        for event in events:
            if event["kind"] == "turn":
                turns.append((event["seat"], values(zone(self.ours, "cup"))))
            elif event["kind"] == "roll" and turns:
                turns[-1] = (turns[-1][0], values(event["pieces"]))
        return turns

    def throw(self, seat, dice):
        for outcome, _ in self.theirs.chance_outcomes():
            words = self.theirs.action_to_string(outcome)
            thrown = sorted(map(int, re.search(r"roll: (\d\d)", words)[1]))
            if thrown == sorted(dice) and f"{'OX'[seat]} starts" not in words:
                self.theirs.apply_action(outcome)
                break
        assert self.theirs.current_player() == seat

    def our_position(self, state):
        if state.over:
            return self.WON
        view = state.view(None)
        points = owners(view).values()
        bars = [len(place["pieces"]) for place in view["zones"] if place["name"] == "bar"]
        return tuple((*(point.count(seat) for point in points), bars[seat]) for seat in self.seats)

    def their_position(self, state):
        if state.is_terminal():
            return self.WON
        bar = Counter(re.search("Bar:(.*)", str(state))[1])
        return tuple(
            (*(state.board(seat, 23 - point) for point in range(24)), bar["xo"[seat]])
            for seat in self.seats
        )

    def our_turns(self):
        """A state for each position in which this turn can end."""
        (seat,) = self.ours.waiting
        ends, under_way = {}, {(): self.ours}
        while under_way:
            # The same moves in another order lead to the same position, so one order is played.
            further = {
                tuple(sorted([*made, str(move)])): (state, move)
                for made, state in under_way.items()
                for move in state.moves(seat)
            }
            under_way = {}
            for made, (state, move) in further.items():
                after = state.copy()
                after.play(seat, move)
                kinds = [event["kind"] for event in after.events(None, since=self.events_read)]
                if after.over or "turn" in kinds:
                    ends[self.our_position(after)] = after
                else:
                    under_way[made] = after
        return ends

    def their_turns(self):
        ends, under_way = {}, [self.theirs]
        while under_way:
            further = {}
            for state in under_way:
                for action in state.legal_actions():
                    after = state.child(action)
                    is_done = after.is_terminal() or after.is_chance_node()
                    (ends if is_done else further)[self.their_position(after)] = after
            under_way = list(further.values())
        return ends


class Hypergammon(Backgammon):
    def compare_results(self, result, returns):
        """OpenSpiel's returns are always 0 here, so the checkers borne off name the winner."""
        (winner,) = result.winners
        assert f"{'XO'[winner]}: 3" in str(self.theirs).partition("Scores")[2]

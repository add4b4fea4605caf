"""Hanabi in step with OpenSpiel, whose hands close up where ours keep their positions."""

import re

from classics.lockstep import Lockstep, zone

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
CARDS = [f"{colour}{number}" for colour in COLOURS.values() for number in range(1, 6)]


class Hanabi(Lockstep):
    def __init__(self, game, their_name, players, seed):
        super().__init__(game, their_name, players, seed)
        self.oldest_first = [[] for _ in self.seats]
        self.care = self.random.choice([0, 0.9, 1, 1])

    def hand(self, seat):
        cards = zone(self.ours, f"P{seat + 1}.hand", (seat + 1) % len(self.seats))
        return {card["id"]: card for card in cards}

    def outcomes(self):
        for seat, known in enumerate(self.oldest_first):
            for position, card in self.hand(seat).items():
                if position not in known:
                    known.append(position)
                    yield CARDS.index(card["label"])

    def our_words(self, action, their_words):
        seat = self.theirs.current_player()
        if hint := re.fullmatch(r"\(Reveal player \+(\d) \w+ (\w)\)", their_words):
            friend, told = f"P{(seat + int(hint[1])) % len(self.seats) + 1}", hint[2]
            if told in COLOURS:
                return f"hint_colour {friend} {COLOURS[told]}"
            return f"hint_number {friend} {told}"
        verb, index = their_words.strip("()").lower().split()
        return f"{verb} {self.oldest_first[seat][int(index)]}"

    def pick(self, seat, moves):
        """Often peeks, since blind play never gets to a five or to the end of the deck."""
        if self.random.random() >= self.care:
            return self.random.choice(moves)
        built = re.findall(r"(\w)(\d)", str(self.theirs).partition("Fireworks:")[2].split("\n")[0])
        wanted = [f"{COLOURS[colour]}{int(height) + 1}" for colour, height in built]
        fits = [f"play {at}" for at, card in self.hand(seat).items() if card["label"] in wanted]
        return self.random.choice(fits or [move for move in moves if not move.startswith("play")])

    def decide(self):
        seat = self.theirs.current_player()
        assert self.ours.waiting == (seat,)
        theirs = self.their_moves(seat)
        assert sorted(map(str, self.ours.moves(seat))) == sorted(theirs), str(self.theirs)
        move = self.pick(seat, sorted(theirs))
        self.ours.play(seat, move)
        self.theirs.apply_action(theirs[move])
        if not move.startswith("hint"):
            self.oldest_first[seat].remove(move.split()[1])
        tokens = self.ours.view(None)["variables"]
        counts = f"Life tokens: {tokens['fuses']}\nInfo tokens: {tokens['hints']}\n"
        assert str(self.theirs).startswith(counts)

    def compare_results(self, result, returns):
        assert list(result.scores) == returns

"""Plays one game in rulekit and OpenSpiel at once, comparing them at every decision.

rulekit draws the chance. A subclass reads it from the seats' views and feeds it to OpenSpiel.
"""

import random
from itertools import combinations

import pyspiel


def zone(state, place, seat=None):
    return next(found["pieces"] for found in state.view(seat)["zones"] if found["id"] == place)


def values(pieces):
    return [piece["attributes"]["value"] for piece in pieces]


class Lockstep:
    def __init__(self, game, their_name, players, seed):
        self.ours = game.start(players=players, seed=seed)
        self.theirs = pyspiel.load_game(their_name).new_initial_state()
        self.random = random.Random(seed)
        self.seats = range(players)

    def run(self):
        while not self.ours.over:
            self.feed_chance()
            self.decide()
        self.feed_chance()
        assert self.theirs.is_terminal()
        self.compare_results(self.ours.result, self.theirs.returns())

    def our_words(self, action, their_words):
        """One of OpenSpiel's actions, as a rulekit player types it."""
        raise NotImplementedError

    def outcomes(self):
        """What chance gave in rulekit and OpenSpiel has yet to hear, in OpenSpiel's numbers."""
        raise NotImplementedError

    def feed_chance(self):
        if self.theirs.is_chance_node():
            for outcome in self.outcomes():
                assert outcome in dict(self.theirs.chance_outcomes())
                self.theirs.apply_action(outcome)

    def their_moves(self, seat):
        return {
            self.our_words(action, self.theirs.action_to_string(seat, action)): action
            for action in self.theirs.legal_actions(seat)
        }

    def agreed_move(self, seat):
        """Plays a random move in rulekit, and gives OpenSpiel's number for it."""
        theirs = self.their_moves(seat)
        assert sorted(map(str, self.ours.moves(seat))) == sorted(theirs), str(self.theirs)
        move = self.random.choice(sorted(theirs))
        self.ours.play(seat, move)
        return theirs[move]

    def decide(self):
        seat = self.theirs.current_player()
        assert self.ours.waiting == (seat,)
        self.theirs.apply_action(self.agreed_move(seat))

    def compare_results(self, result, returns):
        best = tuple(seat for seat in self.seats if returns[seat] == max(returns))
        assert (tuple(self.seats) if result.draw else result.winners) == best


class TicTacToe(Lockstep):
    def our_words(self, action, their_words):
        return f"mark {'abc'[action % 3]}{3 - action // 3}"


class ConnectFour(Lockstep):
    def our_words(self, action, their_words):
        return f"drop {action + 1}"


class Othello(Lockstep):
    def our_words(self, action, their_words):
        return "pass" if their_words == "pass" else f"place {their_words}"

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        board = str(self.theirs).split()
        assert result.scores == (board.count("x"), board.count("o"))


class Breakthrough(Lockstep):
    def our_words(self, action, their_words):
        # OpenSpiel's first player starts at the top.
        flip = self.ours.game.options["rows"] + 1
        column, row, next_column, next_row = their_words.rstrip("*")
        return f"move {column}{flip - int(row)} {next_column}{flip - int(next_row)}"


class Kalah(Lockstep):
    def our_words(self, action, their_words):
        return f"sow {'bcdefg'[action - 1]}1" if action < 7 else f"sow {'gfedcb'[action - 8]}3"

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        rows = str(self.theirs).splitlines()[:3]
        top, stores, bottom = ([int(seeds) for seeds in row.split("-") if seeds] for row in rows)
        assert result.scores == (sum(bottom) + stores[1], sum(top) + stores[0])


class Pig(Lockstep):
    def our_words(self, action, their_words):
        return {"roll": "roll", "stop": "hold"}[their_words]

    def outcomes(self):
        return [value - 1 for value in values(zone(self.ours, "table"))]

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        assert str(self.theirs).startswith(f"Scores: {' '.join(map(str, result.scores))},")


class KuhnPoker(Lockstep):
    def our_words(self, action, their_words):
        facing_a_bet = "b" in str(self.theirs)
        return (("check", "bet"), ("fold", "call"))[facing_a_bet][action]

    def outcomes(self):
        hands = [zone(self.ours, f"P{seat + 1}.hand", seat) for seat in self.seats]
        return ["JQK".index(card["label"]) for (card,) in hands]

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        assert list(result.scores) == returns


class LiarsDice(Lockstep):
    def our_words(self, action, their_words):
        return "liar" if their_words == "Liar" else f"bid {their_words.replace('-', ' ')}"

    def outcomes(self):
        cups = [zone(self.ours, f"P{seat + 1}.cup", seat) for seat in self.seats]
        return [value - 1 for cup in cups for value in values(cup)]


class Goofspiel(Lockstep):
    def our_words(self, action, their_words):
        return f"bid {action + 1}"

    def outcomes(self):
        return [value - 1 for value in values(zone(self.ours, "on_offer"))]

    def decide(self):
        assert self.ours.waiting == tuple(self.seats)
        if self.theirs.is_terminal():
            # OpenSpiel plays the last cards unasked.
            for seat in self.seats:
                (forced,) = self.ours.moves(seat)
                self.ours.play(seat, forced)
        else:
            self.theirs.apply_actions([self.agreed_move(seat) for seat in self.seats])

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        points = str(self.theirs).partition("Points:")[2].split()
        assert result.scores == tuple(map(int, points))


class Hearts(Lockstep):
    RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
    CARDS = tuple(rank + suit for rank in RANKS for suit in "CDHS")

    def our_words(self, action, their_words):
        return f"play {self.CARDS[action]}"

    def outcomes(self):
        (direction,) = values(zone(self.ours, "cards_go"))
        hands = [zone(self.ours, f"P{seat + 1}.hand", seat) for seat in self.seats]
        deal = [self.CARDS.index(card["label"]) for lap in zip(*hands, strict=True) for card in lap]
        return [("nowhere", "left", "across", "right").index(direction), *deal]

    def decide(self):
        if self.ours.view(None)["actions"] == ["pass"]:
            self.pass_cards()
        else:
            super().decide()

    def pass_cards(self):
        """One rulekit move is three of OpenSpiel's, which passes a card at a time."""
        seat = self.theirs.current_player()
        assert self.ours.waiting == tuple(range(seat, 4))
        hand = [self.CARDS[action] for action in self.theirs.legal_actions()]
        ours = [sorted(move.args[0]) for move in self.ours.moves(seat)]
        assert sorted(ours) == sorted(map(sorted, combinations(hand, 3)))
        cards = self.random.sample(hand, 3)
        self.ours.play(seat, f"pass {' '.join(cards)}")
        for card in cards:
            assert self.theirs.current_player() == seat
            self.theirs.apply_action_with_legality_check(self.CARDS.index(card))

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        assert [26 + score for score in result.scores] == returns


class Incomparable(Exception):
    """This deal meets a known difference between the two games."""


def refereed(games, match_for):
    """Plays the match for each seed, and gives those that could be compared."""
    matches = []
    for seed in range(games):
        try:
            (match := match_for(seed)).run()
        except Incomparable:
            continue
        except AssertionError as disagreement:
            disagreement.add_note(f"The seed is {seed}.")
            raise
        matches.append(match)
    return matches

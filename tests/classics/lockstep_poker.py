"""Leduc poker and hold'em in step with OpenSpiel, which plays one hand at a time."""

import random
import re
from collections import Counter

import pyspiel
from classics.lockstep import Lockstep, zone


def labels(state, place, seat=None):
    return [card["label"] for card in zone(state, place, seat)]


class LeducPoker(Lockstep):
    CARDS = tuple(rank + suit for rank in "JQKA" for suit in "SH")

    def our_words(self, action, their_words):
        facing_a_bet = 0 in self.theirs.legal_actions()
        return (("", "check", "bet"), ("fold", "call", "raise"))[facing_a_bet][action]

    def outcomes(self):
        if self.theirs.history():
            cards = labels(self.ours, "board")
        else:
            cards = [labels(self.ours, f"P{seat + 1}.hand", seat)[0] for seat in self.seats]
        return map(self.CARDS.index, cards)

    def compare_results(self, result, returns):
        # OpenSpiel halves an odd chip.
        assert all(abs(a - b) <= 0.5 for a, b in zip(result.scores, returns, strict=True))
        assert sum(result.scores) == 0


class Holdem:
    """Each hand is a new `universal_poker` game, with the stacks and the button as they stand.

    The next hand is dealt as soon as one ends, so cards and chips are read from the events.
    """

    RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
    CARDS = tuple(rank + suit for rank in RANKS for suit in "CDHS")

    def __init__(self, game, players, seed):
        self.ours = game.start(players=players, seed=seed)
        self.random = random.Random(seed)
        self.blind = game.options["small_blind"]
        self.chips = [game.options["stack"]] * players
        self.seen = Counter()
        self.heard = len(self.ours.events(None))

    def run(self):
        while not self.ours.over and self.play_hand():
            self.seen["hands"] += 1
        return self.seen

    def play_hand(self):
        view = self.ours.view(None)
        button = int(view["variables"]["button"][1:]) - 1
        clockwise = [(button + step) % len(self.chips) for step in range(1, len(self.chips) + 1)]
        self.order = [seat for seat in clockwise if self.chips[seat]]
        blinds = [2, 1] if len(self.order) == 2 else [1, 2] + [0] * (len(self.order) - 2)
        blinds = [self.blind * share for share in blinds]
        stacks = [self.chips[seat] for seat in self.order]
        if any(stack <= blind for stack, blind in zip(stacks, blinds, strict=True)):
            return False  # OpenSpiel has no all-in by a blind.
        self.theirs = self.their_game(stacks, blinds).new_initial_state()
        for seat in self.order:
            self.deal(labels(self.ours, f"P{seat + 1}.hand", seat))
        while not self.theirs.is_terminal():
            self.decide()
        return self.compare_chips(stacks)

    def their_game(self, stacks, blinds):
        return pyspiel.load_game(
            "universal_poker",
            {
                "betting": "nolimit",
                "bettingAbstraction": "fullgame",
                "numPlayers": len(stacks),
                "stack": " ".join(map(str, stacks)),
                "blind": " ".join(map(str, blinds)),
                "firstPlayer": f"{min(3, len(stacks))} 1 1 1",
                "numRounds": 4,
                "numRanks": 13,
                "numSuits": 4,
                "numHoleCards": 2,
                "numBoardCards": "0 3 1 1",
            },
        )

    def deal(self, cards):
        if self.theirs.current_player() >= 0 and self.theirs.legal_actions() == [1]:
            # OpenSpiel asks the big blind to check even when everyone else is all in.
            self.theirs.apply_action(1)
        for card in cards:
            assert self.theirs.is_chance_node()
            self.theirs.apply_action_with_legality_check(self.CARDS.index(card))

    def their_moves(self, seat):
        """OpenSpiel counts a raise over the whole hand, and we over the round."""
        seats = self.ours.view(None)["player_variables"]
        actions = self.theirs.legal_actions()
        earlier = seats[seat]["staked"] - seats[seat]["wager"]
        words = {0: "fold", 1: "call" if 0 in actions else "check"}
        verb = "raise" if any(own["wager"] for own in seats) else "bet"
        return {words.get(action, f"{verb} {action - earlier}"): action for action in actions}

    def pick(self, moves):
        """Mostly calls and small raises, so that hands go deep and stacks grow uneven."""
        calm = [move for move in moves if move in ("check", "call")]
        raises = [move for move in moves if " " in move]
        folds = [move for move in moves if move == "fold"]
        kinds = [calm] * 12 + [folds] * 3 + [raises[:4]] * 3 + [raises, raises[-1:]]
        return self.random.choice(self.random.choice([kind for kind in kinds if kind]))

    def decide(self):
        seat = self.order[self.theirs.current_player()]
        assert self.ours.waiting == (seat,), str(self.theirs)
        moves = self.their_moves(seat)
        assert sorted(map(str, self.ours.moves(seat))) == sorted(moves), str(self.theirs)
        move = self.pick(moves)
        self.ours.play(seat, move)
        self.theirs.apply_action(moves[move])
        self.events = self.ours.events(None, since=self.heard)
        self.heard += len(self.events)
        for event in self.events:
            if event["kind"] == "shuffle":
                break
            if event["kind"] == "deal":
                self.deal(card["label"] for card in event["pieces"])

    def compare_chips(self, stacks):
        if re.search("shuffle.*reveal", " ".join(event["kind"] for event in self.events)):
            return False  # The blinds put players all in, so another hand has played itself.
        chips = [own["chips"] + own["staked"] for own in self.ours.view(None)["player_variables"]]
        said = [event["text"] for event in self.events if event["kind"] in ("say", "pause")]
        pots = [text for text in said if re.search(r"(wins|split|the pot of) \d", text)]
        splits = sum("split" in text for text in pots)
        for seat, stack, won in zip(self.order, stacks, self.theirs.returns(), strict=True):
            # OpenSpiel shares odd chips out in fractions.
            assert abs(chips[seat] - stack - won) < max(splits, 0.001), str(self.theirs)
        self.chips = chips
        self.seen.update(re.findall(r"shows .*: ([\w ]+)", "\n".join(said)))
        self.seen.update({"side pots": len(pots) > 1, "split pots": splits > 0})
        self.seen["all-ins"] += sum("all in" in text for text in said)
        return True

"""Gin rummy in step with OpenSpiel, which splits some of our moves in two."""

from collections import Counter

import pyspiel
from classics.lockstep import Lockstep, zone

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
WORDS = {TAKE: "take", DRAW: "draw", PASS: "pass"}
LONGEST_MELD = 5
Phase = pyspiel.gin_rummy.Phase
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def in_order(move):
    action, *cards = str(move).split()
    return " ".join([action, *sorted(cards, key=CARDS.index)])


class GinRummy(Lockstep):
    def __init__(self, game, their_name, players, seed):
        super().__init__(game, their_name, players, seed)
        self.care = self.random.choice([0, 0.6, 0.9, 1, 1])
        self.eagerness = self.random.choice([0, 0.1, 1, 1])
        self.seen = Counter()

    def held(self, seat):
        return [CARDS.index(card["label"]) for card in zone(self.ours, f"P{seat + 1}.hand", seat)]

    def outcomes(self):
        if not self.theirs.history():
            return [*self.held(0), *self.held(1), CARDS.index(zone(self.ours, "pile")[0]["label"])]
        seat = self.ours.waiting[0]
        return set(self.held(seat)) - set(self.theirs.hands()[seat])

    def their_moves(self, seat):
        """Each of our moves, with the actions that it takes in OpenSpiel."""
        phase, actions = self.theirs.current_phase(), self.theirs.legal_actions()
        if phase in (Phase.FIRST_UPCARD, Phase.DRAW):
            return {WORDS[action]: [action] for action in actions}
        if phase == Phase.WALL:
            return {"take" if action == KNOCK else "pass": [action] for action in actions}
        if phase == Phase.DISCARD:
            knocks = self.theirs.child(KNOCK).legal_actions() if KNOCK in actions else []
            discards = {f"discard {CARDS[card]}": [card] for card in actions if card != KNOCK}
            return discards | {f"knock {CARDS[card]}": [KNOCK, card] for card in knocks}
        if phase == Phase.KNOCK and len(self.theirs.hands()[seat]) == 11:
            return {f"knock {CARDS[card]}": [card] for card in actions}
        if phase == Phase.LAYOFF and not self.theirs.finished_layoffs():
            lay_offs = {f"lay_off {CARDS[card]}": [card] for card in actions if card != PASS}
            return lay_offs | self.melds(self.theirs.child(PASS), [PASS])
        return self.melds(self.theirs, [])

    def melds(self, state, before):
        def words(action):
            if action == PASS:
                return "done"
            cards = sorted(UTILS.int_to_meld[action - FIRST_MELD])
            return " ".join(["meld", *(CARDS[card] for card in cards)])

        return {words(action): [*before, action] for action in state.legal_actions()}

    def our_moves(self, seat):
        moves = [in_order(move) for move in self.ours.moves(seat)]
        return [move for move in moves if not self.they_lack(seat, *move.split())]

    def they_lack(self, seat, action, *cards):
        """OpenSpiel has no long runs, no lay-off after a meld, and none three cards from a run."""
        if action != "lay_off":
            return len(cards) > LONGEST_MELD
        card, laid = CARDS.index(cards[0]), self.theirs.layed_melds()
        in_reach = any(
            card // 13 == meld[0] // 13 and min(meld) - 2 <= card <= max(meld) + 2
            if UTILS.is_suit_meld(meld)
            else card % 13 == meld[0] % 13
            for meld in map(UTILS.int_to_meld.get, laid[1 - seat])
        )
        return bool(laid[seat]) or not in_reach

    def pick(self, seat, moves):
        """Often plays to lower its deadwood, since aimless play hardly ever gets to knock."""
        if self.random.random() >= self.care:
            return self.random.choice(moves)
        hand = self.theirs.hands()[seat]
        if self.theirs.current_phase() == Phase.WALL:
            return moves[-1]
        if "take" in moves and len(moves) > 1:
            helps = UTILS.min_deadwood([*hand, self.theirs.upcard()]) < UTILS.min_deadwood(hand) - 3
            return "take" if helps else moves[0]
        verbs = ["lay_off", "meld", "discard"]
        verbs.insert(0 if self.random.random() < self.eagerness else 3, "knock")

        def left_after(move):
            gone = map(CARDS.index, move.split()[1:])
            return UTILS.min_deadwood(list(set(hand) - set(gone)))

        for verb in verbs:
            if fitting := [move for move in moves if move.startswith(verb)]:
                return min(fitting, key=left_after)
        return moves[0]

    def decide(self):
        seat = self.theirs.current_player()
        assert self.ours.waiting == (seat,), str(self.theirs)
        theirs = self.their_moves(seat)
        assert sorted(self.our_moves(seat)) == sorted(theirs), str(self.theirs)
        move = self.pick(seat, sorted(theirs))
        self.seen[move.split()[0]] += 1
        self.seen["last discard taken"] += move == "take" and theirs[move] == [KNOCK]
        self.ours.play(seat, move)
        for action in theirs[move]:
            self.theirs.apply_action_with_legality_check(action)

    def compare_results(self, result, returns):
        first, second = result.scores
        assert [first - second, second - first] == returns
        said = " ".join(
            event["text"] for event in self.ours.events(None) if event["kind"] == "pause"
        )
        counts = self.ours.view(None)["variables"]
        self.seen.update(
            {"put back twice": counts["put_back"] == 2, "fifty takes": counts["takes"] >= 50}
        )
        self.seen.update(word for word in ("Gin", "undercuts", "void") if word in said)

"""Translations between rulekit and OpenSpiel for games with the standard pack."""

from collections import Counter

from classics.lockstep import Incomparable, Lockstep, zone

SUITS = "CDHS"
RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")


class CardGame(Lockstep):
    def labels(self, place, seat=None):
        return [card["label"] for card in zone(self.ours, place, seat)]

    def hand(self, seat):
        return self.labels(f"P{seat + 1}.hand", seat)

    def dealt_round(self, seats):
        """The hands as one card after another, for these seats in turn."""
        return [card for lap in zip(*map(self.hand, seats), strict=True) for card in lap]


class Spades(CardGame):
    CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)

    def our_words(self, action, their_words):
        if action < len(self.CARDS):
            return f"play {self.CARDS[action]}"
        return "nil" if their_words == "Nil" else f"bid {their_words}"

    def outcomes(self):
        return map(self.CARDS.index, self.dealt_round(self.seats))

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        assert list(result.scores) == returns


class Euchre(CardGame):
    CARDS = tuple(rank + suit for rank in RANKS[-6:] for suit in SUITS)
    DEALER = 3

    def our_words(self, action, their_words):
        if action < len(self.CARDS):
            # The upcard's suit has just been named, and nobody has said whether they go alone.
            discarding = self.theirs.history()[-1] in range(25, 29)
            return f"{'discard' if discarding else 'play'} {self.CARDS[action]}"
        if their_words in ("Clubs", "Diamonds", "Hearts", "Spades"):
            first_round = len(self.theirs.legal_actions()) == 2
            return "order_up" if first_round else f"call {their_words[0]}"
        return {"Pass": "pass", "Alone": "alone", "Partner": "together"}[their_words]

    def outcomes(self):
        cards = self.dealt_round((self.DEALER, 0, 1, 2)) + self.labels("upcard")
        return [self.DEALER, *map(self.CARDS.index, cards)]

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        # OpenSpiel also takes the points from the other side.
        ours, theirs = result.scores[:2]
        assert min(result.scores) == 0
        assert [ours - theirs, theirs - ours] * 2 == returns


class CrazyEights(CardGame):
    CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
    DRAW = 52
    drawn = None

    def our_words(self, action, their_words):
        if action < self.DRAW:
            return f"play {self.CARDS[action]}"
        return f"call {their_words[-1]}" if action > self.DRAW + 1 else their_words.lower()

    def outcomes(self):
        if self.drawn is not None:
            return map(self.CARDS.index, self.drawn.elements())
        cards = self.dealt_round(self.seats) + self.labels("pile")
        return [self.DRAW + self.seats[-1], *map(self.CARDS.index, cards)]

    def decide(self):
        seat = self.theirs.current_player()
        before = Counter(self.hand(seat))
        super().decide()
        self.drawn = Counter(self.hand(seat)) - before

    def compare_results(self, result, returns):
        """The hands must be the same, but each game prices them in its own way."""
        for seat in self.seats:
            hand = self.hand(seat)
            assert returns[seat] == -sum(map(self.their_price, hand))
            assert result.scores[seat] == -sum(map(self.our_price, hand))

    def our_price(self, card):
        rank = card[:-1]
        return {"8": 50, "A": 1, "J": 10, "Q": 10, "K": 10}.get(rank) or int(rank)

    def their_price(self, card):
        """For pips, OpenSpiel takes the card's number in the pack, plus two."""
        rank = card[:-1]
        return 50 if rank == "8" else self.CARDS.index(card) + 2 if rank.isdigit() else 10


class GoFish(CardGame):
    out_of_the_pond = frozenset()

    def our_words(self, action, their_words):
        rival, rank = divmod(action, len(RANKS))
        return f"ask P{rival + 1} {RANKS[rank]}"

    def books(self, seat):
        return self.labels(f"P{seat + 1}.books")

    def outcomes(self):
        held = [self.books(seat) + self.hand(seat) for seat in self.seats]
        new = [[card for card in cards if card not in self.out_of_the_pond] for cards in held]
        dealing = not self.out_of_the_pond
        self.out_of_the_pond = {card for cards in held for card in cards}
        if dealing:
            if any(map(self.books, self.seats)):
                raise Incomparable("OpenSpiel replaces the cards of a book that is dealt.")
            yield from (RANKS.index(card[:-1]) for cards in new for card in cards)
            return
        while self.theirs.is_chance_node():
            drawer = int(str(self.theirs).splitlines()[1])
            yield RANKS.index(new[drawer].pop(0)[:-1])
        assert not any(new)

    def compare_results(self, result, returns):
        super().compare_results(result, returns)
        rows = str(self.theirs).splitlines()[2:]
        assert result.scores == tuple(int(rows[seat].partition(":")[2]) for seat in self.seats)

"""Small games as a narrator tells them."""

from textwrap import dedent

from engine.matches import small

from rulekit.api import filmed_start, filming
from rulekit.presentation.narrator import Narrator, told
from rulekit.presentation.sentences import text_of

CARDS = """
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  played: {per_player: true}
  down: {per_player: true, seen_by: owner}
  table: {}
  bin: {seen_by: nobody}
pieces:
  card: {every: {name: [Ant, Bee, Cat, Dog, Elk]}, start: deck}
setup: deal 2 from deck to players.hand
"""


class Table:
    """With `CARDS`, Ann holds Elk and Cat, Bob holds Dog and Bee, and Ant is left in the deck."""

    def __init__(self, folder, *texts, players=2):
        self.game = small(folder, "".join(map(dedent, texts)), players)
        self.state = filmed_start(self.game, players, 1)
        self.narrator = Narrator(self.game, players, ["Ann", "Bob"])
        self._before = None

    def play(self, *moves):
        for move in moves:
            self._before = self.state.copy()
            with filming(self.state):
                self.state.play(self.state.waiting[0], move)
        return self

    def beats(self, viewer=None, **how):
        """Of the last move."""
        since = told(self._before, viewer) if self._before else 0
        return self.narrator.beats(self.state, viewer, since, **how)

    def lines(self, viewer=None):
        return [
            " ".join(filter(None, (text_of(passage["words"]), text_of(passage["outcome"]))))
            for passage in self.narrator.log(self.state, viewer)
            if passage["kind"] != "end"
        ]


def shown(view, place):
    return [p["label"] for zone in view["zones"] if zone["id"] == place for p in zone["pieces"]]

"""One search: each iteration walks down the tree in a sample, and learns from where it ends."""

from rulekit.api import Move, program_of, table_of
from rulekit.bots.search.judging import Judge, Worths, too_dear_to_retry
from rulekit.bots.search.keys import keyed_answers, position_key
from rulekit.bots.search.tree import Edge, Node, Proof
from rulekit.bots.turn import Turn
from rulekit.engine import asking, driver
from rulekit.engine.chance import Chance
from rulekit.engine.notation.moves import legal_moves
from rulekit.engine.table import Table
from rulekit.model.functions import Fault
from rulekit.model.program import Answer
from rulekit.model.types import Value

# A sample costs more than an iteration.
_ITERATIONS_A_SAMPLE = 6
_MOST_NODES = 50_000
_MOST_TRIED_FOR_A_WIN = 16

# A move in the tree, and whether it always leads to the same position.
_Step = tuple[Node, Edge, bool]


class Search:
    def __init__(self, turn: Turn) -> None:
        self.root = Node(turn.seat)
        self._turn = turn
        self._nodes: dict[Value, Node] = {}
        self._legal = {move: move for move in turn.moves}
        self._moves: dict[Value, Move | None] = {}
        self._options: dict[Value, Answer] = {}
        self._iterations = 0
        self._by_chance = False
        self._chance = Chance(self._noticed_random)
        world = turn.sample()
        self._program, self._world = program_of(world), table_of(world)
        self._secrets = self._world.layout.has_secrets
        self._judge = Judge(self._program, self._world, Chance(turn.random.random))

    def best(self) -> Move | None:
        return self._moves.get(self.root.best())

    def iterate(self) -> None:
        """Raises Fault, and learns nothing, if play in the sample breaks a rule."""
        stale = self._secrets and self._iterations % _ITERATIONS_A_SAMPLE == 0
        self._iterations += 1
        if stale or not self._options:
            self._take_sample()
        if not self._options:
            return
        table = self._world.unobserved_copy()
        table.chance, table.random = self._chance, self._chance.random
        path: list[_Step] = []
        worths, proof = self._descend(table, path)
        for node, edge, certain in reversed(path):
            node.learn(edge, worths)
            if proof and certain:
                node.prove(edge, proof)
            proof = node.proof

    def _noticed_random(self) -> float:
        self._by_chance = True
        return self._turn.random.random()

    def _take_sample(self) -> None:
        seat, self._options = self._turn.seat, {}
        if self._secrets and self._iterations > 1:
            self._world = table_of(self._turn.sample())
        self._judge.begin(self._world)
        answers = keyed_answers(self._world, seat)
        if not answers.keys() <= self._moves.keys():
            listed = {a: move for move, a in zip(*legal_moves(self._world, seat), strict=True)}
            for key, answer in answers.items():
                self._moves[key] = self._legal.get(listed[answer]) if answer in listed else None
        # A rule that reads a secret may allow in a sample what it forbids in truth.
        self._options = {key: answer for key, answer in answers.items() if self._moves[key]}
        self.root.answers = self._options

    def _descend(self, table: Table, path: list[_Step]) -> tuple[Worths, Proof | None]:
        node, answers = self.root, self._options
        # A lone player always wins, and wants the best score instead.
        provable = not self._secrets and table.layout.players > 1
        while True:
            assert table.asking is not None
            alone = table.asking.ask.mode == "one"
            key = node.select(answers, self._turn.random)
            self._by_chance = False
            driver.answer(self._program, table, node.seat, answers[key])
            following = self._mover(table)
            path.append((node, node.edges[key], provable and alone and not self._by_chance))
            if table.outcome:
                worths = self._judge.as_it_stands(table)
                return worths, Proof(worths, table.outcome.winners, table.move_count)
            position = position_key(table, following)
            if position not in self._nodes:
                if len(self._nodes) < _MOST_NODES:
                    self._nodes[position] = Node(following)
                return self._judge.worths(table), None
            node = self._nodes[position]
            if node.proof:
                return node.proof.worths, node.proof
            answers = self._answers(table, node)
            if provable and not node.edges and (win := self._instant_win(table, node, answers)):
                node.proof = win
                return win.worths, win

    def _instant_win(self, table: Table, node: Node, answers: dict[Value, Answer]) -> Proof | None:
        """Looks for a move that wins at once, which would else take many visits to come upon."""
        assert table.asking is not None
        if table.asking.ask.mode != "one" or len(answers) > _MOST_TRIED_FOR_A_WIN:
            return None
        after = table.unobserved_copy()
        for answer in answers.values():
            after.restore(table)
            self._by_chance = False
            try:
                driver.answer(self._program, after, node.seat, answer)
            except Fault as fault:
                if too_dear_to_retry(fault):
                    raise
                continue
            if after.outcome and after.outcome.winners == (node.seat,) and not self._by_chance:
                return Proof(self._judge.as_it_stands(after), (node.seat,), after.move_count)
        return None

    def _mover(self, table: Table) -> int:
        if table.asking is None:
            return self.root.seat
        ask, waiting, _, _ = table.asking
        return waiting[self._chance.below(len(waiting))] if ask.mode == "race" else waiting[0]

    def _answers(self, table: Table, node: Node) -> dict[Value, Answer]:
        assert table.asking is not None
        answers = node.answers or keyed_answers(table, node.seat)
        if not answers:
            asking.no_legal_move(table.asking.ask, node.seat)
        if not self._secrets:
            node.answers = answers
        return answers

"""The bots called `easy`, `normal` and `hard`: `mcts` with ready-made settings."""

from dataclasses import dataclass

from rulekit.bots.mcts import MctsBot


@dataclass(frozen=True)
class Level:
    """`patience` is the most seconds for which it keeps a person waiting."""

    iterations: int
    practice: int
    forget: float
    slow: float
    patience: float

    def __call__(
        self,
        *,
        iterations: float | None = None,
        seconds: float | None = None,
        practice: float | None = None,
    ) -> MctsBot:
        return MctsBot(
            iterations=self.iterations if iterations is None else iterations,
            seconds=seconds,
            practice=self.practice if practice is None else practice,
        )


LEVELS = {
    "easy": Level(iterations=20, practice=50, forget=0.9, slow=3, patience=1),
    "normal": Level(iterations=300, practice=250, forget=0.25, slow=1, patience=1),
    "hard": Level(iterations=5000, practice=600, forget=0, slow=0.5, patience=4),
}

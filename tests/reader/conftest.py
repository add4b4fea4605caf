"""Reads games written to a scratch folder, and gives the results as plain data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from rulekit.model.diagnostics import Diagnostic, Report, RuleError
from rulekit.reader import (
    GameFiles,
    Invalid,
    Mapping,
    Node,
    Scalar,
    Sequence,
    assemble,
    open_game,
    plain_value,
)

HEAD = "rulekit: 1\nname: Sample\nplayers: 2\n"


def plain(node: Node) -> Any:
    match node:
        case Mapping():
            return {entry.key.text: plain(entry.value) for entry in node}
        case Sequence():
            return [plain(item) for item in node.items]
        case Scalar():
            return plain_value(node)
    return type(node).__name__ if isinstance(node, Invalid) else "Null"


@dataclass
class Outcome:
    diagnostics: list[Diagnostic]
    files: GameFiles | None = None
    game: Mapping | None = None

    @property
    def data(self) -> Any:
        assert self.game is not None, self.diagnostics
        return plain(self.game)

    @property
    def clean(self) -> Any:
        assert not self.diagnostics, "\n".join(map(str, self.diagnostics))
        return self.data

    @property
    def found(self) -> list[tuple[str, int, int]]:
        return [(found.code, found.line, found.column) for found in self.diagnostics]

    @property
    def only(self) -> Diagnostic:
        assert len(self.diagnostics) == 1, "\n".join(map(str, self.diagnostics))
        return self.diagnostics[0]


@dataclass
class Desk:
    folder: Path
    installed: dict[str, Path] = field(default_factory=dict)
    head = HEAD
    plain = staticmethod(plain)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def open(self, path: Path, *variants: str) -> Outcome:
        report = Report()
        try:
            files = open_game(path, lambda: self.installed, report)
            game = assemble(files, variants, report)
        except RuleError as error:
            assert error.diagnostics
            return Outcome(list(error.diagnostics))
        return Outcome(report.diagnostics, files, game)

    def read(self, content: str | bytes, *variants: str) -> Outcome:
        return self.open(self.write("game.yaml", content), *variants)

    def game(self, body: str, *variants: str) -> Outcome:
        """The body starts on line 4."""
        return self.read(HEAD + body + "\n", *variants)

    def table(self, content: str | bytes, name: str = "cards.csv") -> Outcome:
        self.write(name.partition("#")[0], content)
        return self.game(f"pieces:\n  card:\n    table: {name}")

    def rows(self, content: str | bytes, name: str = "cards.csv") -> Any:
        return self.table(content, name).clean["pieces"]["card"]["table"]


@pytest.fixture
def desk(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Desk:
    folder = tmp_path.resolve() / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return Desk(folder)


@pytest.fixture
def sample(desk: Desk) -> str:
    """A game that uses every key, with its table in place."""
    desk.write("heroes.csv", 'Name,Hit points\nelf,3\n"null",-1\n"a, b: c",\n')
    return (Path(__file__).parent / "every_key.txt").read_text(encoding="utf-8")

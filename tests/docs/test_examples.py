"""Runs each page's examples in order, in one folder, as a reader would."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pytest
from click.testing import CliRunner
from docs.manual import PAGES, ROOT, blocks

from rulekit.cli.app import rulekit

# Its examples are faulty on purpose, and the language's own tests run them.
RUN_ELSEWHERE = {"diagnostics.md"}
LAUNCHER = re.compile(r"(?:rulekit|python3? run\.py|python3? -m rulekit) +(?!test\b)(.*)")


def invoke(words):
    """With no input, a command that would wait for a person saves and leaves."""
    return CliRunner().invoke(rulekit, words, "", catch_exceptions=False)


def run_game(block, where):
    path = Path(block.file or f"example-{block.line}.yaml")
    path.write_text(block.text, encoding="utf-8")
    result = invoke(["validate", str(path), "--strict", "--allow-code", "--playouts", "1"])
    assert result.exit_code == 0, f"{where}\n{result.output}"


def run_python(block, page, module):
    known = set(vars(module))
    exec(compile("\n" * block.line + block.text, page, "exec"), vars(module))
    for name in [name for name in vars(module) if name.startswith("test_") and name not in known]:
        getattr(module, name)()


def commands(block):
    """Each command, with the lines of output that the page shows for it."""
    text = block.text.replace("\\\n", "")
    if block.language == "sh":
        return [(line, []) for line in text.splitlines()]
    entries = (entry.splitlines() for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:])
    return [(command, shown) for command, *shown in entries]


def run_commands(block, where):
    for command, shown in commands(block):
        if not (found := LAUNCHER.fullmatch(command.strip())):
            continue
        result = invoke(shlex.split(found[1], comments=True))
        failure = f"{where}: {command}\n{result.output}"
        assert result.exit_code == any("error[" in line for line in shown), failure
        for line in shown:
            assert all(part.strip() in result.output for part in line.split("…")), failure


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in RUN_ELSEWHERE], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, brief_validation):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEKIT_COMMAND", raising=False)
    (tmp_path / "games").symlink_to(ROOT / "games")
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for block in blocks(page):
        where = f"{page.name}:{block.line}"
        if block.file:
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.text, encoding="utf-8")
        if block.language == "yaml" and block.text.startswith("rulekit:"):
            run_game(block, where)
        elif block.language == "python":
            run_python(block, page, module)
        elif block.language == "console":
            run_commands(block, where)
        elif block.language == "sh":
            # It shows no output, so a long game among bots may be cut short and saved.
            with monkeypatch.context() as patch:
                patch.setattr("rulekit.cli.terminal.session.MOVES_IN_A_GAME", 40)
                run_commands(block, where)

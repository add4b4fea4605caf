"""Installs plugins as pip would: a module, and metadata with an entry point, on the path."""

import importlib
import shlex
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from rulekit.cli.app import rulekit
from rulekit.plugins.registry import registry

GAME = """\
rulekit: 1
name: Sandbox
players: 2
zones:
  deck: {seen_by: nobody}
  tray: {}
  hand: {per_player: true, seen_by: owner}
  piles: {per_player: true, count: 2}
boards:
  board: {grid: 2x2}
pieces:
  card: {every: {holder: [ant, bee, cat, dog, eel, fox]}, start: deck}
  die: {sides: 6, count: 2, start: tray}
variables:
  total: 0
  per_player: {gold: 3}
  per_piece: {marked: no}
  per_cell: {visits: 0}
turns: |
  repeat 4 times:
    for p in players:
      ask p to go
"""


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("RULEKIT_COMMAND", raising=False)
    return folder


@pytest.fixture
def install(tmp_path, monkeypatch):
    site, modules = tmp_path / "site", []
    site.mkdir()
    monkeypatch.syspath_prepend(site)

    def install(name, code, version="1.0"):
        """Gives the name of its module."""
        module = f"sample_plugin_{len(modules)}"
        modules.append(module)
        (site / f"{module}.py").write_text("import rulekit\n" + dedent(code))
        metadata = site / f"{module}-{version}.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {module}\nVersion: {version}\n")
        (metadata / "entry_points.txt").write_text(f"[rulekit]\n{name} = {module}\n")
        # The folder's time of change may be too coarse to tell of a second install.
        importlib.metadata.FastPath.__new__.cache_clear()
        importlib.invalidate_caches()
        registry.cache_clear()
        return module

    yield install
    for module in modules:
        sys.modules.pop(module, None)
    registry.cache_clear()


@pytest.fixture
def write_game():
    def write_game(rule="set total = 1", plugins="extra", folder="sandbox", more=""):
        """A game whose one action, `go`, does the rule."""
        path = Path(folder, "game.yaml")
        path.parent.mkdir(exist_ok=True)
        listed = f"plugins: [{plugins}]\n" if plugins else ""
        script = "".join(f"      {line}\n" for line in rule.splitlines())
        path.write_text(f"{GAME}{listed}actions:\n  go:\n    do: |\n{script}{more}")
        return path

    return write_game


@pytest.fixture
def offering():
    def offering(body, takes=(), returns="number", name="probe"):
        """The code of a plugin with one function, or with `returns=None` one effect."""
        takes, kind = dict(takes), "Function" if returns else "Effect"
        parameters = ", ".join(takes if returns else ["context", *takes])
        result = f"returns={returns!r}, " if returns else ""
        lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
        return (
            f"import rulekit\nkept = []\ndef call({parameters}):\n{lines}"
            f"@rulekit.hookimpl\ndef rulekit_{kind.lower()}s():\n"
            f"    yield rulekit.{kind}(name={name!r}, takes={takes}, {result}help='', call=call)\n"
        )

    return offering


@pytest.fixture
def run():
    def run(command, status=0):
        words = shlex.split(command) if isinstance(command, str) else command
        result = CliRunner().invoke(rulekit, words, "", catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run

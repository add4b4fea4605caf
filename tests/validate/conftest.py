import json
import shlex
import textwrap

import pytest
from click.testing import CliRunner

from rulekit.cli.app import rulekit


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEKIT_COMMAND", raising=False)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture
def write(tmp_path):
    def write(text, name="game.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def validate():
    return lambda *words: CliRunner().invoke(rulekit, ["validate", *words], catch_exceptions=False)


@pytest.fixture
def findings(validate):
    return lambda *words: json.loads(validate(*words, "--format", "json").stdout)["diagnostics"]


@pytest.fixture
def reproduced(findings):
    """Whether a finding's own command shows the same mistake at the same place."""

    def reproduced(found):
        program, command, *words = shlex.split(found["reproduce"])
        assert (program, command) == ("rulekit", "validate")
        keys = ("file", "line", "column", "code", "message")
        return any(all(again[key] == found[key] for key in keys) for again in findings(*words))

    return reproduced

import json
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulekit.cli.app import rulekit


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in its own folder, which holds the rule files from `rules`."""
    shutil.copytree(Path(__file__).parent / "rules", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RULEKIT_COMMAND", raising=False)
    return tmp_path


@pytest.fixture
def run():
    def run(command, status=0):
        words = shlex.split(command)
        if words[0] in ("simulate", "compare", "weigh") and not {"--jobs", "--cluster"} & set(
            words
        ):
            words += ["--jobs", "1"]
        result = CliRunner().invoke(rulekit, words, "", catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def figures(run):
    return lambda command: json.loads(run(f"{command} --format json").stdout)

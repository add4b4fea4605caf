"""Writes games to a scratch folder, beside a sound one that they may extend."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulekit.cli.app import rulekit


@pytest.fixture
def folder(tmp_path, monkeypatch):
    work = tmp_path.resolve() / "work"
    work.mkdir()
    shutil.copy(Path(__file__).with_name("sound.yaml"), work)
    monkeypatch.chdir(work)
    return work


@pytest.fixture
def overlay(folder):
    def write(changes):
        path = Path("game.yaml")
        path.write_text(f"rulekit: 1\nextends: sound.yaml\n{changes}\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def command(folder):
    def run(*words):
        return CliRunner().invoke(rulekit, words, prog_name="rulekit", catch_exceptions=False)

    return run


@pytest.fixture
def diagnose(command):
    def run(*flags):
        result = command("validate", "game.yaml", "--format", "json", *flags)
        return json.loads(result.stdout)["diagnostics"]

    return run

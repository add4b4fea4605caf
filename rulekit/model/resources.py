"""Finds the folders that lie beside the package in a checkout and inside it in a wheel."""

from pathlib import Path
from typing import Literal


def bundled_folder(name: Literal["games", "grammar"]) -> Path:
    package = Path(__file__).resolve().parent.parent
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parent / name

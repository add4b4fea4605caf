"""The `rulekit` command: arguments and keys in, screens and an exit status out."""

from rulekit.cli.app import main

__all__ = ["main"]

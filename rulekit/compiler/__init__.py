"""Checked rules to a program: functions over a table, written in the dialect.

An author's text reaches those functions only as its number, or as a constant with a generated name.
The source is made of fixed templates, generated names and whole numbers, and `unit` refuses to run
any that holds a quote. Each generated line knows the rule that it came from.
"""

from rulekit.compiler.program import compile_game, compile_test

__all__ = ["compile_game", "compile_test"]

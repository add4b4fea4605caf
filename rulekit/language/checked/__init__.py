"""Checked rules: what the language hands the compiler. Each kind of node is a class."""

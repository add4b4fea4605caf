"""Syntax trees to checked rules, with every name resolved and every type known."""

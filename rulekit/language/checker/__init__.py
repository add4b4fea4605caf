"""Syntax trees to checked rules, with every name resolved and every type known.

`whole_game` is the way in, and `scope` holds what every check is handed. A mistake is reported and
gives a value of unknown type, so that the checking goes on.
"""

"""Optimisations. Each is general, and a program compiled without them plays the same game.

`rewriting` turns an expression into a simpler one. The others are faster ways to lower one, and
give None where they do not apply.
"""

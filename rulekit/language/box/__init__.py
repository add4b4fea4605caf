"""What is in the box: a game's options, pieces and places, settled before any rule.

The merged game and a player count go in, and the pieces and places of a `Layout` come out.
"""

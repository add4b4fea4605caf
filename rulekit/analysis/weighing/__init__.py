"""Weighs pieces and actions by restricted play: how many wins does a seat lose without one?

A deal is a numbered game of a study. It is played once freely, and for each thing once more for
each seat, with that seat barred from the thing. What to play next is decided between rounds, from
whole numbers alone, so the result is the same however the games are shared out.
"""

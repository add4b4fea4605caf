"""Plays many games and says what they show: a plan in, figures and findings out.

A game depends only on the plan's seed and its own number, and tallies hold only whole numbers.
So the figures are the same however the games are shared out.
"""

"""Habits: a playout policy that is learnt from games against itself, before any search.

A move has traits, each trait a weight, and the policy is the softmax of their sums. It learns by
Williams's REINFORCE. Traits hold only what the mover knows, so no seat in a playout peeks.
"""

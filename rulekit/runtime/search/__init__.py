"""Information-set Monte Carlo tree search, after Cowling, Powley and Whitehouse (2012).

Positions and moves go by keys that hold only what the mover sees, so all samples share one tree.
Without secrets, proven results are passed up as in Winands, Björnsson and Saito's MCTS-Solver.
"""

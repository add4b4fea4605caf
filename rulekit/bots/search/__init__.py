"""The parts of the `mcts` bot.

They work on unobserved copies of the tables inside samples, which is many times quicker than
`State.play`. Nothing here is ever handed the true table.
"""

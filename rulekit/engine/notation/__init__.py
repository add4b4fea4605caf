"""The text of moves and of values, as one seat reads and types it.

Legal answers become `Move`s, and typed text becomes an answer or a refusal. All of these hold only
what the seat can see. `runtime.legality` decides what is legal, and nothing here does.
"""

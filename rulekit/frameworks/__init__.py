"""What the adapters for PettingZoo and OpenSpiel share. It imports neither of them.

A `Setting` holds all that the rule file fixes: `numbering` gives each step of a move its number,
`observations` lays out what a seat knows as one array, and `rewards` turns a result into pay.
`steps` says which numbers are legal as a move is built, and `tree` adds chance as nodes.
"""

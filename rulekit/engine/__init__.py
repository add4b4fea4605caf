"""Interprets any program: the table, asking, chance, views, events, memory and samples.

Only `primitives` changes the table. It tells the table's observer, which holds events and memory
and is absent in playouts. Whatever a seat is told about a piece passes through `sight`.
"""

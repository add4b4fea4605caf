"""What a match adds to the runtime: recorded chance, notation, views, events and memory.

The runtime's primitives tell the table's observer, which holds events and memory and is absent in
playouts. Whatever a seat is told about a piece passes through `sight`.
"""

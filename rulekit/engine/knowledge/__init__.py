"""What each seat sees and remembers, and the worlds that it could take for the true one.

The observer reports each change of the table here. A sample depends on nothing but what its seat
knows: two games that the seat cannot tell apart give the same one.
"""

"""All that is written in the dialect by hand: the table, its primitives, the library and search.

CPython runs these functions as they stand, and `rulekit.native` translates the same ones. Code
under `if t.observer:` or `if t.chance:` is CPython's alone, and so is every method of a class.
`table` opens with the specification of the machine.
"""

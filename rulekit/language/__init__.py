"""Located data to checked rules: parse, resolve names and check types.

The input is a merged game, its options, a player count and the signatures of the functions that it
may call. The output has no unresolved word in it. A step or an action becomes one procedure for
each set of argument types and constant arguments. Every independent mistake is reported once: what
a mistake would have given has the type `UNKNOWN`, which fits everywhere.
"""

"""What the stages hand each other: sources, diagnostics, types, the layout and the program.

Plain data only. Nothing here reads a rule file or runs a rule.
"""

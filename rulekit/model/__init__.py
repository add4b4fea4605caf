"""What the stages hand each other: sources, diagnostics, types and the layout.

Plain data only. Nothing here reads a rule file or runs a rule.
"""

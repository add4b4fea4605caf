"""The language server: an editor's texts and positions to findings, names and edits.

Meaning comes from the real checker, which a recorder follows. Nothing is compiled or played as
one types, and the Python beside a game is only ever read as text.
"""

"""What can go wrong. Importing this costs nothing, and does not need wasmtime."""


class Refused(Exception):
    """The code is outside the dialect. The message has the file, the line and the cause."""


class Unavailable(Exception):
    """wasmtime is missing, or cannot start here."""


class GaveUp(Exception):
    """Native code stopped short. CPython can tell why."""


class Misfit(Exception):
    """The cause of a refusal, on its way up to whoever knows the line."""

"""`rulekit lsp`"""

import click


@click.command("lsp")
# Many editors add this by habit.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Serve an editor, on standard input and output.

    An editor starts this by itself, to check, complete, explain and rename as you type.
    """
    from rulekit.lsp.server import serve  # Slow to import, and `--help` does not need it.

    serve()

"""The list of commands, and the one place where errors become messages and exit statuses."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from rulekit.cli.exit_status import INTERRUPTED
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.model.wording import choices_help, printable
from rulekit.system.shell import program

# Each module defines `command`. Only the one asked for is imported, to start quickly.
COMMANDS = {
    "list": "rulekit.cli.listing",
    "show": "rulekit.cli.show",
    "play": "rulekit.cli.play",
    "resume": "rulekit.cli.resume",
    "replay": "rulekit.cli.replay",
    "new": "rulekit.cli.new",
    "validate": "rulekit.cli.validate",
    "simulate": "rulekit.cli.simulate",
    "compare": "rulekit.cli.compare",
    "weigh": "rulekit.cli.weigh",
    "print": "rulekit.cli.print",
    "serve": "rulekit.cli.serve",
    "lsp": "rulekit.cli.lsp",
}


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            known = choices_help("command", cmd_name, COMMANDS)
            ctx.fail(printable(f'there is no command called "{cmd_name}". {known}'))
        command: click.Command = import_module(COMMANDS[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RuleError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)
        except UsageError as error:
            click.echo("\n".join(map(printable, f"Error: {error}".splitlines())), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has gone.
        except OSError as error:
            named = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(printable(named)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulekit-games", message="rulekit %(version)s")
def rulekit() -> None:
    """Write a tabletop game down, then play it, check it and balance it."""


def run() -> None:
    # Loading makes many objects and little garbage, and frequent collections slow the start.
    gc.set_threshold(50_000)
    # Nor is there any use in a last collection as the process ends.
    atexit.register(gc.freeze)
    # A terminal that lacks a letter, or a stray byte typed, must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    rulekit(prog_name=program())

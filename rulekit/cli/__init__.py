"""The `rulekit` command: arguments and keys in, screens and an exit status out."""


def main() -> None:
    # Importing takes long enough for a Ctrl-C to arrive, so this module does none before here.
    try:
        from rulekit.cli.app import run

        run()
    except KeyboardInterrupt:
        from rulekit.cli.exit_status import INTERRUPTED

        raise SystemExit(INTERRUPTED) from None

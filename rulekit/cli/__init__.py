"""The `rulekit` command: arguments and keys in, screens and an exit status out."""

INTERRUPTED = 130


def main() -> None:
    # Importing takes long enough for a Ctrl-C to arrive, so this module does none before here.
    try:
        from rulekit.cli.app import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None

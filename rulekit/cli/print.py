"""`rulekit print`"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulekit.cli.common import game_options, load_game, warn
from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import counted, listed, printable
from rulekit.printing.paper import PAPERS, card_size
from rulekit.system.storage import write_whole

if TYPE_CHECKING:
    from rulekit.printing.parts import Part, Parts
    from rulekit.printing.press import Press


@click.command("print")
@game_options
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.pdf",
    help="Where to write it. With --format png, a folder.",
)
@click.option(
    "--players", type=int, help="Print the box for this many players. [default: the most]"
)
@click.option(
    "--size",
    default="63x88",
    show_default=True,
    metavar="WxH",
    help="Of a card, in mm, or as in 2.5x3.5in.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option(
    "--changed-since", metavar="OLD", help="Only the cards that differ from this other version."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["pdf", "png"], case_sensitive=False),
    default="pdf",
    show_default=True,
    help="Pages to cut up, or pictures for a virtual tabletop.",
)
def command(
    source: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    allow_code: bool,
    output: Path,
    players: int | None,
    size: str,
    paper: str,
    changed_since: str | None,
    form: str,
) -> None:
    """Make a prototype to cut out: cards, boards, tokens, dice and the rules.

    --variant and --set apply to GAME, and not to OLD.
    """
    # Only now, because `rulekit --help` imports every command, and these are slow to load.
    from rulekit.api import seats_for
    from rulekit.printing.parts import Parts
    from rulekit.printing.press import press_for

    card = card_size(size, PAPERS[paper] if form == "pdf" else None)
    _check_output(output, form)
    game = load_game(source, variants, settings, allow_code)
    seats = game.players[-1] if players is None else seats_for(game, players)
    parts, changed = Parts(game, seats, card, PAPERS[paper]), None
    if changed_since is not None:
        old = load_game(changed_since, (), (), allow_code)
        nearest = min(old.players, key=lambda count: abs(count - seats))
        if not (changed := _changed_cards(parts, Parts(old, nearest, card, PAPERS[paper]))):
            _say(f"No card is new or different, so {output} was not written.")
            return
    with press_for(parts) as press:
        (_write_pdf if form == "pdf" else _write_pictures)(parts, changed, press, output)
        for warning in press.warnings:
            click.echo("\n".join(map(printable, f"Warning: {warning}".split("\n"))), err=True)


def _say(line: str) -> None:
    click.echo(printable(line))


def _check_output(output: Path, form: str) -> None:
    """Before the work is done, and so that a slip never replaces a rule file."""
    if form == "png":
        if os.path.lexists(output) and not output.is_dir():
            raise UsageError(f"With --format png, -o names a folder, and {output} is a file.")
    elif output.is_dir():
        raise UsageError(f"{output} is a folder. Name a file, such as {output / 'game.pdf'}.")
    elif output.suffix.lower() == ".png":
        raise UsageError("For pictures, add --format png, and name a folder after -o.")
    elif output.suffix.lower() != ".pdf" and output.is_file():
        raise UsageError(f"{output} would be replaced by a PDF. Name a file that ends in .pdf.")
    elif not output.parent.is_dir():
        raise UsageError(f"There is no folder {output.parent} to write {output.name} in.")


def _changed_cards(new: "Parts", old: "Parts") -> list["Part"]:
    from rulekit.printing.changes import changes

    found = changes(new, old)
    if found.to_print:
        _say(f"New or different: {_named(found.to_print)}.")
    if found.to_remove:
        _say(f"Take out of the old prototype: {_named(found.to_remove)}.")
    if found.others:
        _say(f"Also different, but no cards, and so not printed: {listed(found.others)}.")
    return found.to_print


def _named(cards: Iterable["Part"]) -> str:
    return ", ".join(f"{card.count} × {card.label}" for card in cards)


def _write_pdf(
    parts: "Parts", changed: Sequence["Part"] | None, press: "Press", output: Path
) -> None:
    from rulekit.printing.booklet import rules_of
    from rulekit.printing.prototype import only_cards, whole_box

    if changed:
        prototype = only_cards(changed, parts, press)
    else:
        rules, problems = rules_of(parts)
        warn(problems)
        prototype = whole_box(parts, rules, press)
    write_whole(output, prototype.pdf)
    _say(f"Wrote {output}, for {counted(parts.players, 'player')}.")
    width = max(len(pages) for _, pages in prototype.contents)
    for what, pages in prototype.contents:
        _say(f"  {pages:<{width}}  {what}")
    _say(prototype.how_to_print)


def _write_pictures(
    parts: "Parts", changed: Sequence["Part"] | None, press: "Press", folder: Path
) -> None:
    from rulekit.printing.prototype import amounts
    from rulekit.printing.tabletop import COLUMNS, ROWS, own_pictures, pictures_of

    cards, others = (changed, []) if changed else (parts.cards, [*parts.small, *parts.boards])
    files = pictures_of(cards, others, parts.card_size)
    if not files:
        raise UsageError("The game has no pieces and no boards to make pictures of.")
    own = own_pictures(parts)
    if name := next((name for name in files if Path(os.path.realpath(folder / name)) in own), None):
        raise UsageError(f"{folder / name} is one of the game's own pictures. Name another folder.")
    # All are drawn before any is written, so that a failure in drawing leaves the folder alone.
    pictures = press.pictures(list(files.values()))
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in zip(files, pictures, strict=True):
        write_whole(folder / name, picture)
    players = counted(parts.players, "player")
    _say(f"Wrote {counted(len(files), 'picture')} to {folder}, for {players}.")
    if cards:
        _say(f"The sheets hold {amounts(cards)}, in {COLUMNS} columns and {ROWS} rows.")
    if left := sorted(path.name for path in folder.glob("*.png") if path.name not in files):
        _say(f"These were there before, and were left as they are: {listed(left)}.")

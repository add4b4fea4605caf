"""`rulekit new`"""

import contextlib
import os
import re
import tempfile
import unicodedata
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import NamedTuple

import click

from rulekit.api import describe, load, rulebook_of, sheet_advice
from rulekit.cli.common import allow_code_option, load_game
from rulekit.cli.new_overlay import base_of, suggestions
from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import counted, printable
from rulekit.plugins.registry import registry
from rulekit.reader.yaml.emitter import yaml_text
from rulekit.system.shell import program, quoted


class Starter(NamedTuple):
    """The files to write, by their paths in the new folder, and the commands to try next."""

    contents: dict[str, str | bytes]
    commands: list[str]
    note: str = ""


@click.command("new")
@click.argument("name")
@click.option("--from", "base", metavar="GAME", help="Write a variant of this game.")
@click.option(
    "--from-sheet",
    "sheet",
    metavar="FILE",
    help="Write a game round the cards in this CSV file or workbook. FILE#NAME picks a sheet.",
)
@click.option("--plugin", is_flag=True, help="Write a Python package with a game and a function.")
@allow_code_option
def command(name: str, base: str | None, sheet: str | None, plugin: bool, allow_code: bool) -> None:
    """Write a working game in a new folder called NAME."""
    if plugin + (base is not None) + (sheet is not None) > 1:
        raise UsageError("Give only one of --from, --from-sheet and --plugin.")
    folder = Path(name)
    title = " ".join(printable(Path(os.path.realpath(folder)).name).split())
    if not name.strip() or not title:
        raise UsageError("NAME must be the name of a folder to make, such as my-game.")
    _require_unused(folder)
    if plugin:
        starter = _package(folder, title)
    elif sheet is not None:
        starter = _round_a_sheet(folder, title, sheet)
    elif base is not None:
        starter = _overlay(folder, title, base, allow_code)
    else:
        starter = Starter(
            {"game.yaml": _filled("starter.yaml", title=yaml_text(title))}, _try_out(_typed(folder))
        )
    _write(folder, starter.contents)
    lines = [f"Wrote {folder / path}" for path in starter.contents]
    lines += [*starter.note.splitlines(), "", "Next:", *(f"  {c}" for c in starter.commands)]
    click.echo("\n".join(map(printable, lines)))


def _require_unused(folder: Path) -> None:
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise UsageError(
            printable(
                f'"{folder}" already exists, and nothing is overwritten. Choose another name.'
            )
        )


def _filled(template: str, **values: str) -> str:
    text = (files("rulekit.cli") / "new_templates" / f"{template}.in").read_text(encoding="utf-8")
    return Template(text).substitute(values)


def _typed(folder: Path) -> str:
    """With ./ in front, no command takes the folder for an installed game or an option."""
    return quoted(os.path.join(os.curdir, folder))  # noqa: PTH118


def _try_out(game: str) -> list[str]:
    return [f"{program()} play {game}", f"{program()} validate {game}"]


def _overlay(folder: Path, title: str, source: str, allow_code: bool) -> Starter:
    game = load_game(source, (), (), allow_code)
    base = base_of(game, folder)
    text = _filled(
        "overlay.yaml",
        title=yaml_text(title),
        base=yaml_text(base.reference),
        suggestions=suggestions(game),
    )
    has_own_code = any(p not in registry().plugins.values() for p in rulebook_of(game).plugins)
    commands = _try_out(_typed(folder) + " --allow-code" * has_own_code)
    note = f"A game reads nothing outside the working folder, so {source} was copied."
    return Starter(
        {"game.yaml": text, **base.copies},
        [f"{program()} show {_typed(folder)} --rules{' --allow-code' * has_own_code}", *commands],
        note if base.copies else "",
    )


def _round_a_sheet(folder: Path, title: str, written: str) -> Starter:
    from rulekit.cli.new_from_sheet import draft_game

    draft = draft_game(written)
    text = _filled("sheet_game.yaml", title=yaml_text(title), **draft.parts)
    contents: dict[str, str | bytes] = {"game.yaml": text, draft.path.name: draft.path.read_bytes()}
    # Tried in a scratch folder, so that a sheet with a fault leaves nothing behind.
    with tempfile.TemporaryDirectory() as scratch:
        _write(Path(scratch), contents)
        with contextlib.chdir(scratch):
            game = load("./game.yaml")
    (pieces,) = describe(game)["pieces"]
    made = (
        f"The deck has {counted(pieces['count'], 'card')}, {len(pieces['rows'])} of them different."
    )
    lines = ["", *draft.account, "", made, f"Edit the copy in {folder} from now on."]
    lines += [line for found in sheet_advice(game) for line in ("", *str(found).splitlines())]
    typed = _typed(folder)
    commands = [
        *_try_out(typed),
        *(f"{program()} {verb} {typed}" for verb in ("simulate", "weigh")),
    ]
    commands.append(f"{program()} print {typed} -o cards.pdf")
    return Starter(contents, commands, "\n".join(lines))


def _package(folder: Path, title: str) -> Starter:
    name = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", title)).strip("-_")
    if not name:
        raise UsageError("A plugin's name needs a letter or a digit.")
    game = registry().games.get(name)
    if not game.gives_way if game else name in registry().plugins:
        raise UsageError(f'A game or a plugin called "{name}" is installed. Choose another name.')
    # Packaging allows only ASCII. The prefix keeps a name such as `random` from hiding a module.
    in_ascii = name if name.isascii() else name.encode("punycode").decode()
    package = "_".join(["rulekit", "plugin", *re.findall("[a-z0-9]+", in_ascii.lower())])
    names = {"name": name, "package": package, "distribution": package.replace("_", "-")}
    rules = _filled("plugin_game.yaml", title=yaml_text(title), yaml_name=yaml_text(name))
    contents: dict[str, str | bytes] = {
        "pyproject.toml": _filled("pyproject.toml", **names),
        f"{package}/__init__.py": "",
        f"{package}/game.yaml": rules,
        f"{package}/plugin.py": _filled("plugin.py", **names),
        "tests/test_game.py": _filled("test_game.py", **names),
    }
    return Starter(contents, [f"pip install -e {_typed(folder)}", *_try_out(quoted(name))])


def _write(folder: Path, contents: dict[str, str | bytes]) -> None:
    """Writes every file or none, and never over one that has appeared meanwhile."""
    try:
        with contextlib.ExitStack() as undo:
            for relative, content in contents.items():
                path = folder / relative
                for parent in reversed(path.parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(content.encode() if isinstance(content, str) else content)
            undo.pop_all()
    except OSError as error:
        raise UsageError(printable(f'"{folder}" cannot be written: {error.strerror}.')) from None

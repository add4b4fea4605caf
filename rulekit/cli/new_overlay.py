"""What `rulekit new --from` says about the game that it extends."""

import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rulekit.api import Game, installed_games, rulebook_of
from rulekit.language.box.inventory import spec_of, word_at
from rulekit.model.diagnostics import Report
from rulekit.model.wording import listed, printable
from rulekit.plugins.registry import PLUGIN_FILE
from rulekit.reader import Entry, Mapping, Scalar, assemble, to_yaml
from rulekit.reader.sheets.sheet import Grid, split_sheet
from rulekit.reader.yaml.emitter import NOT_TEXT, yaml_text

_COMMENT_WIDTH = 100


class Base(NamedTuple):
    """What to write after `extends`, and any files that must come along for it."""

    reference: str
    copies: dict[str, str | bytes]


def _as_written(scalar: Scalar) -> str:
    is_literal = scalar.text in NOT_TEXT or re.fullmatch(r"-?\d+", scalar.text)
    return scalar.text if is_literal and not scalar.quoted else yaml_text(scalar.text.strip())


def base_of(game: Game, folder: Path) -> Base:
    files = rulebook_of(game).files
    assert files.path is not None
    homes = []
    for name, path, _ in installed_games():
        file = (path / "game.yaml" if path.is_dir() else path).resolve()
        if file == files.path:
            return Base(name, {})
        homes.append(file.parent)
    if files.path.suffix.lower() in (".yaml", ".yml") and all(
        any(read.is_relative_to(home) for home in (Path.cwd().resolve(), *homes))
        for read in files.folders
    ):
        return Base(Path(os.path.relpath(files.path, folder.resolve())).as_posix(), {})
    whole = dict(files.rules.entries)
    if files.variants.entries:
        whole["variants"] = Entry(Scalar("variants", files.span), files.variants)
    sheets: dict[Path, str] = {}

    def copied(grid: Grid) -> str:
        """Two files that the game reads from different folders may have one name."""
        path = grid.sheet.path
        assert path is not None
        name = f"{len(sheets)}-{path.name}" if path.name in sheets.values() else path.name
        title = split_sheet(grid.text)[1]
        return sheets.setdefault(path, name) + ("" if title is None else f"#{title}")

    copies: dict[str, str | bytes] = {"base/game.yaml": to_yaml(Mapping(files.span, whole), copied)}
    copies |= {f"base/{name}": path.read_bytes() for path, name in sheets.items()}
    code = files.path.parent / PLUGIN_FILE
    if rulebook_of(game).allow_code and code.is_file():
        copies["base/plugin.py"] = code.read_bytes()
    return Base("base/game.yaml", copies)


def suggestions(game: Game) -> str:
    """Each is one line for a key of its own, so that any choice of them can be switched on."""
    blocks = []
    for *remarks, line in _suggested(game):
        wrapped = (textwrap.wrap(printable(remark), _COMMENT_WIDTH - 3) for remark in remarks)
        comments = "".join(f"## {part}\n" for parts in wrapped for part in parts)
        blocks.append(f"\n{comments}# {line}\n")
    return "".join(blocks)


def _is_public(action: Entry) -> bool:
    """No trigger can follow a secret action."""
    return not isinstance(action.value, Mapping) or "seen_by" not in action.value.entries


def _suggested(game: Game) -> Iterator[tuple[str, ...]]:
    rulebook = rulebook_of(game)
    rules, files = rulebook.rules, rulebook.files
    variants = [assemble(files, [name], Report()) for name in files.changes]

    def lasting(section: str) -> list[Entry]:
        """The entries that no variant removes."""
        return [
            entry
            for name, entry in rules.mapping(section).entries.items()
            if all(name in variant.mapping(section).entries for variant in variants)
        ]

    def inventory(section: str, noun: str) -> str:
        names = list(rules.mapping(section).entries)
        return f"The game's {noun}: {listed(names)}." if names else ""

    yield "What players are told about the game.", "about: The usual game with our house rules."
    yield "How many can play.", f"players: {yaml_text(word_at(rules, 'players'))}"
    if rulebook.options:
        remarks = [
            f"{name} may be {option.allowed_text}. {option.help}"
            for name, option in rulebook.options.items()
        ]
        values = [
            f"{yaml_text(entry.key.text)}: {_as_written(default)}"
            for entry in rules.mapping("options")
            if (default := spec_of(entry.value).scalar("default"))
        ]
        yield "The options, as they stand.", *remarks, f"options: {{{', '.join(values)}}}"
    definitions = [
        f"{yaml_text(entry.key.text)}: {_as_written(entry.value)}"
        for entry in rules.mapping("define")
        if isinstance(entry.value, Scalar)
    ]
    if definitions:
        line = f"define: {{{min(definitions, key=len)}}}"
        yield "A definition, as it stands.", inventory("define", "definitions"), line
    yield (
        "A new row on the score sheet: a point for everyone who does not start.",
        inventory("scoring", "rows"),
        "scoring: {late start: if player = P1 then 0 else 1}",
    )
    for entry in list(filter(_is_public, lasting("actions")))[:1]:
        action = yaml_text(entry.key.text.partition("(")[0].strip())
        yield (
            "A further condition for an action. Put yours in place of `yes`.",
            inventory("actions", "actions"),
            f"actions: {{{action}: {{require: {{Say here why a move is refused: yes}}}}}}",
        )
        yield (
            "A rule on top of an action.",
            f'triggers: {{applause: {{after: {action}, do: say "Well played!"}}}}',
        )
    yield _other_winners(rules, inventory("end", "endings"))
    yield "Colours and symbols.", "look: {colours: {P1: purple}}"
    if files.changes:
        line = f"variants: {{{yaml_text(next(iter(files.changes)))}: null}}"
        yield f"Removes a variant. The game's variants: {listed(files.changes)}.", line


def _other_winners(rules: Mapping, inventory: str) -> tuple[str, str, str]:
    name, ending = "last turn played", Mapping(rules.span)
    for entry in list(rules.mapping("end"))[:1]:
        name, ending = entry.key.text, spec_of(entry.value)
    if word_at(ending, "winners") == "player":
        remark, winners = "Whoever brings this ending about loses.", "others(player)"
    elif rules.mapping("scoring").entries:
        remark, winners = "The lowest score wins.", "worst(players by score(it))"
    else:
        remark, winners = "This ending is a draw.", "none"
    return remark, inventory, f"end: {{{yaml_text(name)}: {{winners: {winners}}}}}"

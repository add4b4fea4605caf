"""`rulekit show`"""

from collections.abc import Sequence

import click
from rich.text import Text

from rulekit.api import describe, merged_rules
from rulekit.cli.common import game_options, load_game
from rulekit.cli.drawing.lines import definitions, paragraph, plain, ranges
from rulekit.cli.drawing.prose import prose
from rulekit.cli.output import Output
from rulekit.model.layout import seat_name
from rulekit.model.wording import counted, listed, printable
from rulekit.presentation.folder import Folder
from rulekit.presentation.rules_text import RulesText
from rulekit.presentation.things import Json, spoken

_MOST_ROWS = 20
_SEEN_BY = {
    "team": "seen by the team",
    "everyone": "face up",
    "owner": "seen by its owner",
    "others": "seen by all but its owner",
    "nobody": "face down",
}


@click.command("show")
@game_options
@click.option("--players", type=int, help="Count the components for this many players.")
@click.option("--rules", is_flag=True, help="Print the rule file, with its variants merged in.")
def command(
    source: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    allow_code: bool,
    players: int | None,
    rules: bool,
) -> None:
    """Show a game's components, options and variants, and how to play."""
    game = load_game(source, variants, settings, allow_code)
    if rules:
        lines = merged_rules(game).rstrip("\n").split("\n")
        # As bytes, since a rule file is UTF-8 whatever the output's own encoding may be.
        click.echo("\n".join(map(printable, lines)).encode())
    else:
        output, described = Output(), describe(game, players)
        output.print(_description(described, players or described["players"][0], output.width))
        if (text := RulesText(game, Folder.of(game))).is_written:
            output.print(
                [Text(), plain("How to play", "bold"), *prose(text.blocks(), output.width)]
            )


def _description(game: Json, players: int, width: int) -> list[Text]:
    low, high = game["players"]
    seats = counted(low, "player") if low == high else f"{low} to {high} players"
    lines = [plain(game["name"], "bold") + plain(f", for {seats}")]
    if game["about"]:
        lines += paragraph(game["about"], width)
    sections = {
        "Pieces" if low == high else f"Pieces, with {counted(players, 'player')}": [
            line for piece in game["pieces"] for line in _pieces(piece)
        ],
        "Left out of the tables": [
            (f"{piece['name']}: {each['part']}", each["why"])
            for piece in game["pieces"]
            for each in piece["left_out"]
        ],
        "Boards": [(board["name"], _board(board)) for board in game["boards"]],
        "Zones": [(zone["name"], _zone(zone)) for zone in game["zones"]],
        "Teams": [
            (spoken(name), "found by a rule" if seats is None else listed(map(seat_name, seats)))
            for name, seats in game["teams"].items()
        ],
        "Secret variables": [
            (name, "seen by nobody" if seen_by == "nobody" else _SEEN_BY[seen_by])
            for name, seen_by in game["secret_variables"].items()
        ],
        "Moves": [
            (" ".join([action["name"], *map(str.upper, action["arguments"])]), _action(action))
            for action in game["actions"]
        ],
        "Scoring": [(name, "") for name in game["scoring"]],
        "Endings": [(name, "") for name in game["endings"]],
        "Options (--set NAME=VALUE)": [
            (f"{option['name']}={_value(option['value'])}", _option(option))
            for option in game["options"]
        ],
        "Variants (--variant NAME)": [(each["name"], each["about"]) for each in game["variants"]],
    }
    for heading, rows in sections.items():
        if rows:
            terms = [(plain(term, "cyan"), plain(" ".join(told.split()))) for term, told in rows]
            lines += [Text(), plain(heading, "bold"), *definitions(terms, width)]
    return lines


def _value(value: object) -> str:
    return value if isinstance(value, str) else spoken(value)


def _values(values: Sequence[object]) -> str:
    numbers = [value for value in values if type(value) is int and value >= 0]
    if len(numbers) == len(values):
        return ranges(numbers)
    return listed(map(_value, values), "or")


def _pieces(piece: Json) -> list[tuple[str, str]]:
    """A line for a type, and one for each of its pieces if they are few enough to read."""
    heading, rows = f"{piece['count']} × {piece['name']}", piece["rows"]
    if not 0 < len(rows) <= _MOST_ROWS:
        ranges_told = (f"{name}: {_values(values)}" for name, values in piece["attributes"].items())
        carried = (f"{name}: on {count}" for name, count in piece["rules"].items())
        return [(heading, "; ".join([*ranges_told, *carried]))]
    return [(heading, ""), *((f"  {row['count']} × {row['label']}", _facts(row)) for row in rows)]


def _facts(row: Json) -> str:
    facts = [
        name if value is True else f"{name}: {_items(value)}"
        for name, value in row["attributes"].items()
        if value is not False and value not in (None, [], row["label"])
    ]
    rules = (f"{name}: {' / '.join(text.splitlines())}" for name, text in row["rules"].items())
    return "; ".join([*facts, *rules])


def _items(value: object) -> str:
    if not isinstance(value, list):
        return str(value)
    return ", ".join(f"[{_items(item)}]" if isinstance(item, list) else str(item) for item in value)


def _action(action: Json) -> str:
    secrecy = {"owner": "A secret move.", "team": "Only the team learns of it."}
    return f"{action['about']} {secrecy.get(action['seen_by'], '')}"


def _board(board: Json) -> str:
    if board["kind"] == "track":
        words = [f"a track of {counted(board['cells'], 'field')}"]
    elif board["kind"] == "links":
        words = [counted(board["cells"], "point"), counted(board["edges"], "link")]
    else:
        noun = {"hexes": "hex", "lines": "point"}.get(board["kind"], "cell")
        words = [f"{board['columns']} by {board['rows']}", counted(board["cells"], noun)]
        words += [counted(board[f"{n}s"], n) for n in ("edge", "corner") if board[f"{n}s"]]
    return ", ".join(words + ["for each player"] * board["per_player"])


def _zone(zone: Json) -> str:
    words = [f"for each {'team' if zone['per_team'] else 'player'}"] * zone["per_player"]
    if zone["keys"]:
        words.append(f"a place each for {listed(zone['keys'])}")
    elif not zone["per_player"] and zone["places"] != 1:
        words.append(counted(zone["places"], "place"))
    return ", ".join([*words, _SEEN_BY[zone["seen_by"]]])


def _option(option: Json) -> str:
    told = f"{option['help'].strip().rstrip('.')}. " if option["help"] else ""
    allowed = f"Allowed: {option['allowed']}. " if option["allowed"] else ""
    return f"{told}{allowed}Default: {_value(option['default'])}."

"""What can be typed at the prompt besides a move, and the help that lists it."""

from collections.abc import Collection

from rich.text import Text

from rulekit.api import State, describe, moves_if_few
from rulekit.bots import seat_bot
from rulekit.cli.drawing.lines import columns, definitions, paragraph, plain

COMMANDS = {
    "help": "show this",
    "rules": "tell how the game is played",
    "log": "tell all that came of the last few moves",
    "moves": "list every legal move",
    "hint": "suggest a move, from what you have seen",
    "details": "tell all about the pieces in sight",
    "back": "take back the last part of a move being chosen",
    "undo": "take back the last move by a person, and the bots' moves since",
    "resign": "give up. If other people can play on, a bot takes your seat",
    "save": "save now and after every move; save FILE names the file",
    "quit": "save and leave, as Ctrl-C and Ctrl-D do",
}
_ALIASES = {"?": "help", "exit": "quit"}
_MOST_LISTED = 300
_ADVISER = "mcts:iterations=2000:seconds=1"


def parse_command(line: str, actions: Collection[str]) -> tuple[str, str] | None:
    """A command and the rest of its line. An action of the same name wins, unless after a /."""
    word, _, rest = line.strip().partition(" ")
    if word.casefold() in actions:
        return None
    word = word.casefold().removeprefix("/")
    word = _ALIASES.get(word, word)
    return (word, rest.strip()) if word in COMMANDS else None


def help_lines(state: State, seat: int, width: int) -> list[Text]:
    view = state.view(seat)
    asked, written = view["actions"], describe(state.game, state.players)["actions"]
    actions = [
        (
            plain(" ".join([action["name"], *map(str.upper, action["arguments"])]), "bold"),
            plain(" ".join(action["about"].split())),
        )
        for action in written
        if action["name"] in asked
    ]
    # A card's own choice is no action, and has only its prompt to explain it.
    actions += [
        (plain(name, "bold"), plain("choose nothing" if name == "skip" else view.get("prompt", "")))
        for name in asked
        if all(action["name"] != name for action in written)
    ]
    commands = [
        (plain(f"/{name}" if name in asked else name, "bold"), plain(meaning))
        for name, meaning in COMMANDS.items()
    ]
    moves = moves_if_few(state, seat)
    typed = f'a move such as "{moves[0]}"' if moves else "a whole move"
    how = f"Type a number from the list, or {typed}, in any case."
    return [Text(), *paragraph(how, width), *definitions(actions + commands, width), Text()]


def hint_lines(state: State, seat: int, width: int) -> list[Text]:
    move = seat_bot(_ADVISER, state.game).move(state, seat)
    return paragraph(f"Hint: {move}", width, "green")


def move_lines(state: State, seat: int, width: int) -> list[Text]:
    moves = moves_if_few(state, seat)
    if moves is None:
        return paragraph("There are too many moves to list. Choose one part at a time.", width)
    lines = columns([plain(move) for move in moves[:_MOST_LISTED]], width)
    if len(moves) > _MOST_LISTED:
        lines.append(plain(f"and {len(moves) - _MOST_LISTED} more", "dim"))
    return [Text(), *lines, Text()]

"""Spoils a game's text as a slip of the hand might, and plays whatever still loads."""

import json
import re

import rulekit
from rulekit.analysis.validation import validate_game

_TOKEN = re.compile(r'\w+|"[^"\n]*"|\S')
_WORD = re.compile(r"\w+")
_ODD_TOKENS = [
    *'()[]{}:,."#-=<+*/^|\\\t01',
    *("..", "&a", "*a", "-1", "99999", "[]", "[none]", "[[]]", "none", "yes", "null", "it"),
    *("player", "players", "seats", "where", "otherwise", "if", "not", "and", "of", "by", "stop"),
]
_FUNCTIONS = ("first", "count", "max", "sum", "any", "unique", "sorted", "groups", "flatten")
_ODD_VALUES = ["", "null", "{}", "[]", "[[a]]", "{a: b}", "[{a: 1}]", "none", "0", "-1", "x", "|"]
_WRAPPERS = [
    *(f"{name}(@)" for name in _FUNCTIONS),
    "[@]",
    "[@][2]",
    "first([@] where no)",
    "(@ otherwise none)",
    "(none otherwise @)",
    "(if yes then none else @)",
    "(if no then [] else @)",
    "(@ + [])",
    "(@ + @)",
    "(@ where it = it)",
    "best([@, @] by it)",
    "@.owner",
]


def _replace(text, found, new):
    return text[: found.start()] + new + text[found.end() :]


def _token(text, random):
    tokens = list(_TOKEN.finditer(text))
    found = random.choice(tokens)
    others = ["", random.choice(tokens)[0], random.choice(_ODD_TOKENS)]
    return _replace(text, found, random.choice(others) + random.choice(["", " " + found[0]]))


def _word(text, random):
    words = list(_WORD.finditer(text))
    return _replace(text, random.choice(words), random.choice(words)[0])


def _operand(text, random):
    """Keeps the syntax sound, so that the slip reaches the checker and the compiler."""
    operands = list(re.finditer(r"(?:(?<=[=(+<>] )|(?<=\()|(?<=to |in ))[\w.]++(?![(:])", text))
    found = random.choice(operands or list(_WORD.finditer(text)))
    others = [random.choice(operands or [found])[0], random.choice(["none", "[]", "0", "P2"])]
    return _replace(text, found, random.choice(_WRAPPERS + others * 8).replace("@", found[0]))


def _line(text, random):
    lines = text.split("\n")
    at, other = random.randrange(len(lines)), random.choice(lines)
    line = lines[at]
    margin = line[: len(line) - len(line.lstrip())]
    lines[at : at + 1] = random.choice(
        [[], [line, line], [line[2:]], ["  " + line], [other], [margin + other.strip(), line]]
    )
    return "\n".join(lines)


def _structure(text, random):
    """Gives a key another value, in place of everything under it."""
    key = random.choice(list(re.finditer(r"^( *)[^\s:#][^:\n]*:", text, re.MULTILINE)))
    value = re.compile(rf".*(?:\n+{key[1]} .*)*").match(text, key.end())
    return _replace(text, value, " " + random.choice(_ODD_VALUES))


def mutate(text, random):
    head, tests = re.split(r"(?=^tests:)|\Z", text, maxsplit=1, flags=re.MULTILINE)
    change = random.choice([_token, _word, _operand, _operand, _operand, _line, _structure])
    return change(head, random) + tests if random.random() < 0.8 else change(text, random)


def outcome(path, random, moves=20):
    """`played`, or the first code. Anything else that goes wrong is raised."""
    try:
        game = rulekit.load(path, allow_code=True)
        players = random.choice(game.players)
        state = game.start(players, seed=1)
        while not state.over and state.move_count < moves:
            seat = random.choice(state.waiting)
            state.play(seat, random.choice(state.moves(seat)))
        json.dumps([state.view(0), state.events(0)])
        next(game.playouts(1, players, seed=1, max_moves=10 * moves))
    except rulekit.RuleError as error:
        diagnostics, result = error.diagnostics, error.diagnostics[0].code
    else:
        diagnostics, result = (
            validate_game(path, 0, True) if random.random() < 0.2 else [],
            "played",
        )
    for found in diagnostics:
        assert found.line >= 1 and found.column >= 1 and found.code in str(found)
    return result

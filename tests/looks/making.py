"""Small games and pictures for the tests of looks."""

import io
from textwrap import dedent

from PIL import Image

import rulekit
from rulekit.analysis import validate_game

CARDS = """
    zones:
      hand: {per_player: true, seen_by: owner}
      pile: {}
    pieces:
      card:
        list:
          - {name: Fire, cost: 2, power: 3, art: art/fire.png, words: Burn it.}
          - {name: Ice, cost: 1, power: 4, art: water, words: Chill it.}
        back: [cost]
        start: P1.hand
    actions:
      play: {choose: {card: player.hand}, do: move card to pile}
    turns: ask P1 to play
    """
FACE = """
    look:
      faces:
        card: {title: "Spell of {name}", corner: "{cost}", text: "{words}", picture: "{art}"}
    """


def write(folder, *parts, head="name: Small\nplayers: 2"):
    folder.mkdir(parents=True, exist_ok=True)
    text = f"rulekit: 1\n{head}\n" + "".join(map(dedent, parts))
    (folder / "game.yaml").write_text(text, encoding="utf-8")
    return folder


def load(folder, *parts, **settings):
    return rulekit.load(write(folder, *parts), **settings)


def faults(folder):
    return validate_game(folder, playouts=0)


def image(kind="PNG", size=(4, 4), colour="red"):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind)
    return data.getvalue()


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else dedent(data).encode())
    return path


def svg(inside, attributes='viewBox="0 0 9 9"'):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {names} {attributes}>{inside}</svg>".encode()

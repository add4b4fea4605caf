"""Writes small games, prints them, and reads the PDF back in millimetres."""

import io
from functools import cached_property
from pathlib import Path

import pdfplumber
import yaml
from click.testing import CliRunner

from rulekit.cli.app import rulekit

MM = 25.4 / 72
FACE = {"title": "name", "text": "text", "picture": "art"}


def write_game(name="game", **keys):
    rules = {"rulekit": 1, "name": "Trial", "players": 2, "zones": {"deck": {"seen_by": "nobody"}}}
    rules |= {"actions": {"rest": {}}, "turns": "ask P1 to rest", "scoring": {"nothing": 0}}
    Path(name).mkdir(exist_ok=True)
    text = yaml.safe_dump(rules | keys, allow_unicode=True, sort_keys=False)
    Path(name, "game.yaml").write_text(text, encoding="utf-8")


def write_deck(cards, name="game", look=None, spec=None, **keys):
    used = {key for card in cards for key in card}
    card = {"list": cards, "holds": dict.fromkeys(sorted(used & {"text", "art"}), "text")}
    card |= {"label": "{name}", "start": "deck"} | (spec or {})
    face = {part: f"{{{key}}}" for part, key in FACE.items() if key in used}
    pieces = {"card": card} | keys.pop("pieces", {})
    write_game(name, pieces=pieces, look={"faces": {"card": face}} | (look or {}), **keys)


def run(words, status=0):
    result = CliRunner().invoke(rulekit, ["print", *words.split()], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def printed(words="game"):
    """The command's result, and the pages."""
    result = run(f"{words} -o out.pdf")
    pdf = pdfplumber.open(io.BytesIO(Path("out.pdf").read_bytes()))
    return result, [Page(page) for page in pdf.pages]


class Page:
    """It is read only when asked, since that is slow."""

    def __init__(self, page):
        self._page = page
        self.size = page.width * MM, page.height * MM

    @property
    def letters(self):
        return self._page.chars

    @cached_property
    def text(self):
        """In the order of drawing, which keeps each card's words together."""
        return "".join(letter["text"] for letter in self.letters)

    @cached_property
    def lines(self):
        return list(map(box, self._page.lines))

    @cached_property
    def shapes(self):
        """A shape's fill and its outline may be drawn apart."""
        return list(dict.fromkeys(map(box, self._page.rects + self._page.curves)))

    @property
    def images(self):
        return list(map(box, self._page.images))

    @property
    def pixels(self):
        return [image["srcsize"] for image in self._page.images]

    @property
    def links(self):
        return [link["uri"] for link in self._page.hyperlinks]

    def find(self, word):
        """The letters of each place where it stands."""
        letters = [each for each in self.letters for _ in each["text"]]
        starts = (at for at in range(len(self.text)) if self.text.startswith(word, at))
        return [letters[at : at + len(word)] for at in starts]

    def centre(self, word):
        (letters,) = self.find(word)
        return middle(around(letters))

    def cuts(self):
        """Where the ticks in the margins stand, across and down."""
        ticks = [line for line in self.lines if 3.5 < max(sides(line)) < 4.5]
        xs = {round(left, 2) for left, _, right, _ in ticks if right - left < 0.01}
        ys = {round(top, 2) for _, top, _, bottom in ticks if bottom - top < 0.01}
        return sorted(xs), sorted(ys)

    def cell(self, point):
        """The column and the row of the card that lies at a point."""
        return tuple(
            sum(cut < at for cut in cuts) for cuts, at in zip(self.cuts(), point, strict=True)
        )


def box(thing):
    return tuple(thing[key] * MM for key in ("x0", "top", "x1", "bottom"))


def around(letters):
    lefts, tops, rights, bottoms = zip(*map(box, letters), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def sides(of):
    return of[2] - of[0], of[3] - of[1]


def middle(of):
    return (of[0] + of[2]) / 2, (of[1] + of[3]) / 2

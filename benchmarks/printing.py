"""Times `rulekit print` on 500 different cards, as CPU time of the whole command.

python benchmarks/printing.py
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

CARDS, MOST_SECONDS = 500, 20
GAME = """\
rulekit: 1
name: Five hundred
players: 2
zones: {deck: {seen_by: nobody}}
pieces: {card: {table: cards.csv, holds: {text: text, art: text}, label: "{name}", start: deck}}
actions: {rest: {}}
turns: ask P1 to rest
scoring: {cost: sum(deck.cost)}
look:
  faces: {card: {title: "{name}", corner: "{cost}", text: "{text}", picture: "{art}"}}
"""
WORDS = "draw two cards then discard one whenever a rival attacks you gain 3 coins".split()  # noqa: SIM905
BUILT_IN = ("castle", "dragon", "potion", "ship", "wizard")


def _write_game(folder: Path, has_photographs: bool) -> None:
    """The texts have 5 to 90 words, so that most of them have to shrink."""
    chance, rows = random.Random(1), [["name", "cost", "power", "text", "art"]]
    grain = Image.effect_noise((600, 450), 30)
    for number in range(CARDS):
        art = BUILT_IN[number % len(BUILT_IN)]
        if has_photographs:
            art = f"{number}.jpg"
            grain.point(lambda grey, by=number: (grey + by) % 256).convert("RGB").save(folder / art)
            grain = grain.rotate(1, fillcolor=128)
        text = " ".join(chance.choices(WORDS, k=chance.randint(5, 90)))
        rows.append([f"Card {number}", number % 9, number % 5, text, art])
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    (folder / "game.yaml").write_text(GAME, encoding="utf-8")


def _seconds(*arguments: object) -> float:
    before = os.times()
    command = [sys.executable, "-m", "rulekit", "print", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    print(f"| {CARDS} cards with | PDF | PNG |\n|---|---|---|")
    slowest = 0.0
    for pictures, has_photographs in (("built-in pictures", False), ("a JPEG each", True)):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            _write_game(folder, has_photographs)
            pdf = _seconds(folder, "-o", folder / "cards.pdf")
            png = _seconds(folder, "--format", "png", "-o", folder / "pictures")
        print(f"| {pictures} | {pdf:.1f} s | {png:.1f} s |")
        slowest = max(slowest, pdf)
    sys.exit(f"A PDF took more than {MOST_SECONDS} s." if slowest > MOST_SECONDS else 0)


if __name__ == "__main__":
    main()

"""Times the loading of a card sheet, and of one with ten times the rows.

python benchmarks/sheets.py
"""

import csv
import itertools
import shutil
import tempfile
import time
from pathlib import Path

import openpyxl

import rulekit

ROWS = 1_500
GAME = """\
rulekit: 1
name: Sheet
players: 2
zones: {deck: {}}
pieces: {card: {table: SHEET, start: deck}}
actions: {rest: {}}
turns: ask P1 to rest
scoring: {cost: sum(deck.cost)}
"""


def _rows(count: int) -> list[list[object]]:
    cards = [[f"Card {n}", "Spell" if n % 3 else "Unit", n % 7, 1] for n in range(count)]
    total = ["Total", None, None, count]
    return [["My cards"], [], ["Name", "Class", "Cost", "Qty"], *cards, total]


def _write(path: Path, rows: list[list[object]]) -> None:
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def _seconds(sheet: Path, count: int) -> float:
    _write(sheet, _rows(count))
    game = sheet.with_name("game.yaml")
    game.write_text(GAME.replace("SHEET", sheet.name), encoding="utf-8")
    times = []
    for _ in range(3):
        began = time.process_time()
        rulekit.load(game)
        times.append(time.process_time() - began)
    return min(times)


def _with_effects(folder: Path) -> float:
    """The bundled deck-builder with 500 more kinds of action card, up to its first moves."""
    shutil.copytree(Path(__file__).parents[1] / "games" / "deck-builder", folder)
    sheet = next(folder.glob("*.csv"))
    with sheet.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    actions = itertools.cycle([row for row in rows if row["Effect"]])
    for number, row in zip(range(500), actions, strict=False):
        effect = f'{row["Effect"]}\nsay "{number}"'
        rows.append(row | {"Name": f"{row['Name']} {number}", "Effect": effect})
    _write(sheet, [list(rows[0]), *(list(row.values()) for row in rows)])
    began = time.process_time()
    rulekit.load(folder).start(seed=1).moves(0)
    return time.process_time() - began


def main() -> None:
    print(f"| Seconds to load | {ROWS:,} rows | {10 * ROWS:,} rows | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("csv", "xlsx"):
            small, large = (_seconds(Path(folder, f"cards.{suffix}"), n * ROWS) for n in (1, 10))
            print(f"| {suffix} | {small:.2f} | {large:.2f} | {large / small:.1f} |")
        print(f"\n500 cards with effects: {_with_effects(Path(folder, 'large')):.2f} s")


if __name__ == "__main__":
    main()

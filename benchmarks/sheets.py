"""Times the loading of a card sheet, and of one with ten times the rows.

python benchmarks/sheets.py
"""

import csv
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


def main() -> None:
    print(f"| Seconds to load | {ROWS:,} rows | {10 * ROWS:,} rows | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("csv", "xlsx"):
            small, large = (_seconds(Path(folder, f"cards.{suffix}"), n * ROWS) for n in (1, 10))
            print(f"| {suffix} | {small:.2f} | {large:.2f} | {large / small:.1f} |")


if __name__ == "__main__":
    main()

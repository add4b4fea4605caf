"""Times `rulekit lsp` from a change to its diagnostics, through a real client.

    python benchmarks/editor.py [GAME ...]

Each change puts a new misspelt word in the game's `turns`, so no answer can be an earlier one.
"""

import os
import statistics
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# In this script's own folder, `editor` would be this file.
sys.path[0] = str(ROOT / "tests")

from lsp.editor import CURSOR, Editor  # noqa: E402

CHANGES = 21
PROCESS_TIMES = "/proc/{}/task/{}/schedstat"


def waited(editor: Editor) -> float:
    """Seconds in which the server was ready to run but other work had the cores. Linux only."""
    pid = editor.client._server.pid
    path = Path(PROCESS_TIMES.format(pid, pid))
    return int(path.read_text().split()[1]) / 1e9 if path.exists() else 0.0


def measure(editor: Editor, game: str) -> str:
    name = f"{game}/game.yaml"
    text = editor.text(name)
    editor.type(text, name)
    times: dict[str, list[tuple[float, float]]] = {"first": [], "all": [], "completion": []}

    def note(what: str, since: tuple[float, float]) -> None:
        times[what].append((time.perf_counter() - since[0], waited(editor) - since[1]))

    for number in range(CHANGES):
        line = f"turns: |\n  shuffle {CURSOR}slip{number}\n"
        start = time.perf_counter(), waited(editor)
        editor.type(text.replace("\nturns: |\n", f"\n{line}"), name, until="published")
        note("first", start)
        assert ("unknown-name", f"slip{number}") in editor.faults(name)
        editor.wait_for("checked")
        note("all", start)
        start = time.perf_counter(), waited(editor)
        assert "players" in editor.offered()
        note("completion", start)
    editor.close(name)
    cells = []
    for pairs in times.values():
        own = [1000 * (clock - queued) for clock, queued in pairs]
        clock = statistics.median(1000 * clock for clock, _ in pairs)
        cells.append(f"{statistics.median(own):.0f} (worst {max(own):.0f}, clock {clock:.0f})")
    return f"| `{game}` | {' | '.join(cells)} |"


def main() -> None:
    editor = Editor()
    editor.work_in(ROOT / "games")
    print("| Milliseconds | First diagnostics | Every setting | Completion |\n|---|---|---|---|")
    for game in sys.argv[1:] or ("tschak",):
        print(measure(editor, game), flush=True)
    editor.stop()
    if hasattr(os, "getloadavg"):
        print(f"\nThe load was {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()

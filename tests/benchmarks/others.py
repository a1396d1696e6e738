"""Start-up and traffic beside other Textual apps, in turn in one run. Each must open with the focus in a text box.

python -m tests.benchmarks.others ROUNDS COMMAND TEXT [COMMAND TEXT ...]     (TEXT shows that it has started)
"""

import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.speed import BARE
from tests.support.terminal import NN_TUTOR, Terminal


def measure(command, text):
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with Terminal(command, home, HOME=home) as terminal:
            seconds = terminal.wait_for(text) - started
            terminal.settle(0.3)
            first_screen = terminal.received
            terminal.send("7")
            terminal.settle(0.15)
            before = terminal.received
            terminal.send("8")
            terminal.wait_for("78")
            terminal.settle(0.1)
            return 1000 * seconds, first_screen, terminal.received - before


def main(rounds, *others):
    apps = {
        "Bare": ([sys.executable, "-c", BARE], "ready"),
        "nn-tutor, a drill": ([NN_TUTOR, "drill", "backprop.hidden", "--seed", "1"], "menu"),
        **{Path(command).name: ([command], text) for command, text in zip(others[::2], others[1::2], strict=True)},
    }
    results = defaultdict(list)
    for _ in range(int(rounds)):
        for name, app in apps.items():
            results[name].append(measure(*app))
    print("| | Start, ms | First screen, bytes | A key, bytes |\n|---|--:|--:|--:|")
    for name, rows in results.items():
        print(f"| {name} | " + " | ".join(f"{median(column):,.0f}" for column in zip(*rows, strict=True)) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
